"""Pick one compile's dumps from a series that a later compile partly overwrote.

The 2022 compiler names a `.g4` file after its kernel, so every attempt writes the same series.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from grfscope.loading.fingerprints import GLANCE, Comparer
from grfscope.loading.formats import Format, Found
from grfscope.loading.names import FIRST_STAGE, LAST_STAGE
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex

_ALLOCATION_STAGE = regex(
    r"\w+\.(?:regAlloc|remat|\w+_RA|Split_Aligned_Scalar|Spill_GRF|spillCleanup|spillFill)"
)


def last_compile(dumps: Sequence[Found]) -> tuple[list[Found], str | None]:
    """Return one compile's dumps in order, and a sentence if the allocator's input must do."""
    ordered = sorted(dumps, key=lambda each: (each.name.number or 0, each.path.name))
    inputs = [each for each in ordered if each.name.stage == FIRST_STAGE]
    comparer = Comparer(GLANCE)
    if _is_one_compile(ordered):
        allocation = around_allocation(ordered)
        if not allocation or comparer.same_input(allocation[0], allocation[-1]):
            return ordered, None
    newest_first = sorted(inputs or ordered, key=_age, reverse=True)
    for start in newest_first if inputs else ():
        # Passes outside allocation change the declarations, so theirs are not compared.
        own = [
            each
            for each in ordered
            if each is start
            or not is_of_allocation(each.name.stage)
            or (each.name.stage != FIRST_STAGE and comparer.same_input(start, each))
        ]
        # Where two compiles had the same input, only the dates are left to tell them apart.
        fresh = [each for each in own if _age(each) >= _age(start)]
        for series in (own, [each for each in own if is_of_allocation(each.name.stage)], fresh):
            if _is_one_compile(series) and _is_unbroken(around_allocation(series)):
                return series, None
    return newest_first[:1], (
        "The .g4 files mix several compiles, and nothing tells them apart, so only the "
        "allocator's input is used. `grfscope capture` keeps each compile's dumps."
    )


def around_allocation(dumps: Sequence[Found]) -> list[Found]:
    """Return the part of an ordered series that the allocator wrote."""
    stages = [each.name.stage for each in dumps]
    if FIRST_STAGE not in stages:
        return []
    end = stages.index(LAST_STAGE) + 1 if LAST_STAGE in stages else len(stages)
    return list(dumps[stages.index(FIRST_STAGE) : end])


def is_of_allocation(stage: str) -> bool:
    return _ALLOCATION_STAGE.match(stage) is not None


def gives_model(dumps: Sequence[Found]) -> bool:
    """Tell whether the allocator's input is among them, or a stage that the model printed."""
    if any(each.name.stage == FIRST_STAGE for each in dumps):
        return True
    from grfscope.gen.g4.dump import MODEL_MARK
    from grfscope.gen.recorded.series import sort_dumps

    has_input = sort_dumps(each.path for each in dumps).input is not None
    return has_input or MODEL_MARK in read_dump(dumps[0].path)


def pass_dumps(folder: Path) -> dict[Path, int]:
    """Return the files that are named as the compiler names its series, with their dates."""
    return {path: path.stat().st_mtime_ns for path in folder.glob("*.[0-9][0-9][0-9].*.g4")}


def keep_allocation_dumps(folder: Path) -> None:
    """Delete the rest: the compiler dumps around every pass, a hundred files per kernel."""
    series = defaultdict(list)
    for path in pass_dumps(folder):
        dump = Found(path, Format.G4)
        series[dump.name.stem].append(dump)
    for dumps in series.values():
        last, doubt = last_compile(dumps)
        kept = dumps if doubt else around_allocation(last) or dumps
        for dump in set(dumps) - set(kept):
            dump.path.unlink()


def _is_one_compile(dumps: Sequence[Found]) -> bool:
    numbers = [each.name.number for each in dumps if each.name.number is not None]
    stages = [each.name.stage for each in dumps if each.name.stage in (FIRST_STAGE, LAST_STAGE)]
    return len(set(numbers)) == len(numbers) and len(set(stages)) == len(stages)


def _is_unbroken(allocation: Sequence[Found]) -> bool:
    numbers = (each.name.number or 0 for each in allocation)
    is_finished = bool(allocation) and allocation[-1].name.stage == LAST_STAGE
    return is_finished and all(b == a + 1 for a, b in pairwise(numbers))


def _age(dump: Found) -> int:
    return dump.path.stat().st_mtime_ns
