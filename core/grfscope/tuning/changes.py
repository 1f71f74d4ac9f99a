"""The changes that tune can suggest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from grfscope.loading.toolchain.patches import UnrollHint
from grfscope.options.settings import OPTIONS, Options, Setting
from grfscope.support.grouping import grouped
from grfscope.target.machine import Machine
from grfscope.target.switches import SWITCHES, Switch
from grfscope.views.runs import Kernel, Overrides

REGISTERS, SIMD, WITHOUT = "registers", "simd", "without"
FAIL_SAFE_ROUND = "grf-spill.fail_safe_round"

_FLAGS: dict[tuple[str, Setting], str] = {
    ("colour.new_spill_cost", True): "-newspillcost",
    ("remat", False): "-noremat",
    ("remat.any_width", True): "-forceremat",
    ("split-scalars", False): "-nosplitGRFalignedscalar",
    ("split-loops", False): "-nosplitonspill",
    ("spill-cleanup", False): "-nospillcleanup",
    ("colour.local_first", False): "-nolocalra",
    ("colour.split_sends", False): "-noLocalSplit",
    ("grf-spill.fail_safe", False): "-nofailsafera",
}
_TITLES = {
    "-newspillcost": "the new spill cost",
    "-forceremat": "remat at any width",
    "-nofailsafera": "no fail-safe round",
}
_WIDTHS = (16, 8)


class Edit(Struct, frozen=True):
    key: str
    """An option, a pass, REGISTERS, SIMD, or WITHOUT for a finalizer option to leave out."""
    value: Setting

    @property
    def flag(self) -> str | None:
        """Return the finalizer option that makes this edit, if there is one."""
        if self.key == FAIL_SAFE_ROUND:
            return f"-failSafeRALimit {int(self.value) - 1}"  # The compiler counts from 0.
        return _FLAGS.get((self.key, self.value)) if isinstance(self.value, bool) else None

    @property
    def is_target(self) -> bool:
        return self.key in (REGISTERS, SIMD, WITHOUT)

    @property
    def title(self) -> str:
        if self.is_target:
            return {REGISTERS: "{} registers", SIMD: "SIMD{}", WITHOUT: "without {}"}[
                self.key
            ].format(self.value)
        if self.flag in _TITLES:
            return _TITLES[self.flag]
        if isinstance(self.value, bool):
            return f"{self.key} {'on' if self.value else 'off'}"
        return f"{self.key} = {self.value}"


Step = Edit | Switch | UnrollHint


class Change(Struct, frozen=True):
    """Edits that are tried together."""

    edits: frozenset[Edit] = frozenset()
    early: frozenset[Switch | UnrollHint] = frozenset()
    """What changes the allocator's input, so that only a compiler can try it."""

    @property
    def title(self) -> str:
        later = [each.title for each in self._in_order] + [each.title for each in self.switches]
        return ", ".join([*_hint_titles(self.hints), *later])

    @property
    def size(self) -> int:
        return len(self.edits) + len(self.early)

    @property
    def possible_today(self) -> bool:
        return all(edit.is_target or edit.flag for edit in self.edits)

    @property
    def flags(self) -> list[str]:
        """The finalizer options for its edits. Those of its switches are not among them."""
        return [edit.flag for edit in self._in_order if edit.flag]

    @property
    def switches(self) -> list[Switch]:
        return [each for each in SWITCHES if each in self.early]

    @property
    def hints(self) -> list[UnrollHint]:
        return sorted(each for each in self.early if isinstance(each, UnrollHint))

    @property
    def _in_order(self) -> list[Edit]:
        return sorted(self.edits, key=lambda edit: (not edit.is_target, edit.key))

    def value(self, key: str) -> Setting | None:
        return next((edit.value for edit in self.edits if edit.key == key), None)

    def is_less_than(self, other: Change) -> bool:
        """Whether it has only some of the other's steps, or asks for a nearer target."""
        raised = self
        for key, direction in ((REGISTERS, 1), (SIMD, -1)):
            mine, theirs = self.value(key), other.value(key)
            if mine and theirs and direction * (int(theirs) - int(mine)) > 0:
                raised = raised.plus(Edit(key, theirs))
        return self != other and raised.edits <= other.edits and self.early <= other.early

    def plus(self, *steps: Step) -> Change:
        """A step takes the place of one with the same key."""
        keyed = {each.key: each for each in (*self.edits, *self.early, *steps)}
        return Change(
            frozenset(each for each in keyed.values() if isinstance(each, Edit)),
            frozenset(each for each in keyed.values() if not isinstance(each, Edit)),
        )

    def options(self, base: Options) -> Options:
        for edit in self.edits:
            if edit.key in OPTIONS:
                base = base.with_value(edit.key, edit.value)
            elif not edit.is_target:
                base = base.with_pass(edit.key, bool(edit.value))
        return base

    def target(self, machine: Machine, *, is_compiled: bool) -> Overrides:
        """Return the settings in which it differs from the machine. A replay takes flags only."""
        target = Overrides(
            simd=int(self.value(SIMD) or 0) or None,
            grf_count=int(self.value(REGISTERS) or 0) or None,
        )
        given = machine.finalizer_options.split()
        words = [word for word in given if word != self.value(WITHOUT)]
        if is_compiled:
            switches = tuple(each.setting for each in self.switches)
            target = replace(target, switches=switches, unroll=tuple(h.setting for h in self.hints))
        else:
            words += filter(None, (each.replay_flag for each in self.switches))
        return target if words == given else replace(target, finalizer_options=" ".join(words))


AS_IT_IS = Change()


def target_edits(kernel: Kernel, machine: Machine) -> Iterator[Edit]:
    """Yield the options to leave out, the larger register files and the narrower widths."""
    yield from (Edit(WITHOUT, flag) for flag in _FLAGS.values() if machine.has(flag))
    counts = machine.platform.grf_counts
    yield from (Edit(REGISTERS, count) for count in counts if count > machine.grf_count)
    if kernel.is_compiled:
        yield from (Edit(SIMD, width) for width in narrower_widths(machine))


def narrower_widths(machine: Machine) -> list[int]:
    narrowest = machine.grf_bytes // 4
    return [each for each in _WIDTHS if narrowest <= each < machine.simd and not machine.is_cm]


def _hint_titles(hints: Sequence[UnrollHint]) -> Iterator[str]:
    for count, alike in grouped((each.count, each) for each in hints).items():
        by_file = grouped((PurePosixPath(each.file).name, str(each.line)) for each in alike)
        places = "; ".join(f"{file}:{' and '.join(lines)}" for file, lines in by_file.items())
        loops = f"the loop{'s' * (len(alike) > 1)} at {places}"
        yield {0: f"unroll {loops} fully", 1: f"do not unroll {loops}"}.get(
            count, f"unroll {loops} by {count}"
        )
