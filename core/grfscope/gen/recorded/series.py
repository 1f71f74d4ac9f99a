"""Sort a compile's `.g4` files into the stages before, of, and after allocation."""

from __future__ import annotations

import filecmp
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen.g4.dump import Dump, DumpMemo, parse_dump
from grfscope.gen.g4.syntax import unnumbered_lines
from grfscope.gen.history import INPUT
from grfscope.gen.present.run import ALLOCATE
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex

ADDRESS_SPILL, FLAG_SPILL = "address-spill", "flag-spill"
REMAT, GRF_SPILL, CLEANUP = "remat", "grf-spill", "spill-cleanup"
SPLIT_SCALARS, PROPAGATION = "split-scalars", "fill-propagation"

_NAME = regex(r"(?:^|\.)(?:(\d{3,6})\.)?((?:before|after|stopafter)\.(\w+)(?:\.(\d{1,4}))?)\.?\.g4")
_PASSES = {
    "Address_RA": ADDRESS_SPILL,
    "Flag_RA": FLAG_SPILL,
    "remat": REMAT,
    "Split_Aligned_Scalar": SPLIT_SCALARS,
    "Spill_GRF": GRF_SPILL,
    "spillCleanup": CLEANUP,
    "spillFillPropagation": PROPAGATION,
    "regAlloc": ALLOCATE,
}
_ORDER = (INPUT, *_PASSES.values())
_VARIABLE_OPERAND = regex(r"^[^/\n]*\(\d+,\d+\)<", re.MULTILINE)
_REGISTER_OPERAND = regex(r"^[^/\n]*\br\d+\.\d+<", re.MULTILINE)
_SPILLED = regex(r"rf=r [^\n]*spilled -> Scratch\[\d{1,6}x")


class PassDump(Struct, frozen=True):
    path: Path
    name: str
    """The stage's name. The stages of allocation are named as in the model."""
    step: str | None
    """The step of allocation that wrote it, without a round."""
    number: int | None = None
    round: int = 1


class Series(Struct, frozen=True):
    before: tuple[PassDump, ...]
    allocation: tuple[PassDump, ...]
    """From the input, if there is one, to `allocate`."""
    after: tuple[PassDump, ...]

    @property
    def input(self) -> PassDump | None:
        return self.allocation[0] if self.allocation[0].step == INPUT else None

    @property
    def is_complete(self) -> bool:
        """Whether a pass without a dump is known not to have run."""
        numbers = [each.number for each in self.allocation]
        first, last = numbers[0], numbers[-1]
        if self.input is None or self.allocation[-1].step != ALLOCATE or first is None:
            return False
        return last is not None and numbers == list(range(first, last + 1))

    @property
    def before_colouring(self) -> list[PassDump]:
        early = (INPUT, ADDRESS_SPILL, FLAG_SPILL, None)
        return list(takewhile(lambda each: each.step in early, self.allocation))

    @property
    def before_late_colouring(self) -> list[PassDump]:
        """The stages up to the splitting of scalars, if no remat came before it."""
        count = len(self.before_colouring) + 1
        stages = list(self.allocation[:count])
        return stages if count > 1 and stages[-1].step == SPLIT_SCALARS else []

    def of(self, *steps: str) -> list[PassDump]:
        return [each for each in self.allocation if each.step in steps]


def sort_dumps(paths: Iterable[Path]) -> Series:
    dumps = [_named(path) for path in paths]
    is_numbered = all(each.number is not None for each in dumps)
    dumps.sort(key=(lambda each: (each.number or 0, 0)) if is_numbered else _rank)
    if not any(each.step == INPUT for each in dumps):
        dumps = _with_missing_steps(dumps)
    steps = [at for at, each in enumerate(dumps) if each.step]
    # Within allocation, a dump that we do not know is a stage all the same.
    first, end = steps[0], steps[-1] + 1
    dumps[first:end] = _with_unique_names(dumps[first:end])
    return Series(
        tuple(_changing(dumps[:first], None)),
        tuple(dumps[first:end]),
        tuple(_changing(dumps[end:], dumps[end - 1])),
    )


def _named(path: Path) -> PassDump:
    match = _NAME.search(path.name)
    if match is None:
        return PassDump(path, path.stem, None)
    number = int(match[1]) if match[1] else None
    if match[2].startswith("before."):
        step = INPUT if match[3] == "regAlloc" else None
    else:
        step = _PASSES.get(match[3])
    from_zero = step in (ADDRESS_SPILL, FLAG_SPILL)
    return PassDump(
        path, step or match[2], step, number, int(match[4] or 1 - from_zero) + from_zero
    )


def _rank(dump: PassDump) -> tuple[int, int]:
    """Order renamed files, which have lost their numbers."""
    if dump.step in (GRF_SPILL, CLEANUP):
        return _ORDER.index(GRF_SPILL), 2 * dump.round + (dump.step == CLEANUP)
    return _ORDER.index(dump.step) if dump.step else len(_ORDER), dump.round


def _with_missing_steps(dumps: list[PassDump]) -> list[PassDump]:
    """Where the input or result dump is missing, use the nearest one outside allocation."""
    known = next((at for at, each in enumerate(dumps) if each.step), len(dumps))
    steps = [_step_by_content(each.path) for each in dumps[:known]]
    chosen = {step: at for at, step in reversed(list(enumerate(steps)))}
    if INPUT in chosen:
        chosen[INPUT] = len(steps) - 1 - steps[::-1].index(INPUT)
    for step, at in chosen.items():
        dumps[at] = replace(dumps[at], name=step, step=step)
    return dumps


def _step_by_content(path: Path) -> str:
    text = read_dump(path)
    if _REGISTER_OPERAND.search(text) and not _VARIABLE_OPERAND.search(text):
        return ALLOCATE
    return GRF_SPILL if _SPILLED.search(text) else INPUT


def _with_unique_names(dumps: Sequence[PassDump]) -> list[PassDump]:
    """Clean-up rounds count from 0 in one compiler and from 1 in the other."""
    named: list[PassDump] = []
    seen: Counter[str] = Counter()
    for each in dumps:
        round_ = each.round if each.step in (ADDRESS_SPILL, FLAG_SPILL, GRF_SPILL, CLEANUP) else 1
        if each.step == CLEANUP and named and named[-1].step == GRF_SPILL:
            round_ = named[-1].round
        round_ = seen[each.name] = max(round_, seen[each.name] + 1)
        name = each.name if round_ == 1 else f"{each.name}.{round_}"
        named.append(replace(each, name=name, round=round_))
    return named


def _changing(dumps: Sequence[PassDump], previous: PassDump | None) -> list[PassDump]:
    """Leave out the dumps of passes that changed nothing."""
    kept = [
        each
        for before, each in pairwise([previous, *dumps])
        if each and not (before and filecmp.cmp(before.path, each.path, shallow=False))
    ]
    return _with_unique_names(kept)


class DumpFiles:
    """A series, whose files are parsed when they are first needed."""

    def __init__(self, series: Series, memo: DumpMemo) -> None:
        self.series, self.memo = series, memo
        self._dumps: dict[PassDump, Dump] = {}

    def dump(self, each: PassDump) -> Dump:
        if each not in self._dumps:
            text = read_dump(each.path)
            dump = self._dumps[each] = parse_dump(text, each.path, self.memo)
            dump.unnumbered = unnumbered_lines(text) if each.step == REMAT else None
        return self._dumps[each]
