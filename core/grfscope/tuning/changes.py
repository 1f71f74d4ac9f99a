"""The changes that tune can suggest, and how to ask an unmodified compiler for each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grfscope.options.settings import OPTIONS, Options, Setting
from grfscope.target.machine import Machine
from grfscope.views.runs import Overrides

REGISTERS, SIMD, WITHOUT = "registers", "simd", "without"
FAIL_SAFE_ROUND = "grf-spill.fail_safe_round"

_FLAGS: dict[tuple[str, Setting], str] = {
    ("remat", False): "-noremat",
    ("remat.any_width", True): "-forceremat",
    ("split-scalars", False): "-nosplitGRFalignedscalar",
    ("split-loops", False): "-nosplitonspill",
    ("spill-cleanup", False): "-nospillcleanup",
    ("colour.local_first", False): "-nolocalra",
    ("colour.split_sends", False): "-noLocalSplit",
    ("grf-spill.fail_safe", False): "-nofailsafera",
}
_LARGE_FILE = 256


@dataclass(frozen=True)
class Edit:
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
        if isinstance(self.value, bool):
            return f"{self.key} {'on' if self.value else 'off'}"
        return f"{self.key} = {self.value}"


@dataclass(frozen=True)
class Change:
    """Edits that are tried together."""

    edits: frozenset[Edit] = frozenset()

    @property
    def title(self) -> str:
        return ", ".join(edit.title for edit in self._in_order)

    @property
    def possible_today(self) -> bool:
        return all(edit.is_target or edit.flag for edit in self.edits)

    @property
    def flags(self) -> list[str]:
        return [edit.flag for edit in self._in_order if edit.flag]

    @property
    def _in_order(self) -> list[Edit]:
        return sorted(self.edits, key=lambda edit: (not edit.is_target, edit.key))

    def value(self, key: str) -> Setting | None:
        return next((edit.value for edit in self.edits if edit.key == key), None)

    def is_less_than(self, other: Change) -> bool:
        """Whether it has only some of the other's edits, or asks for fewer registers."""
        mine, theirs = self.value(REGISTERS), other.value(REGISTERS)
        if mine and theirs and int(mine) < int(theirs):
            return self.plus(Edit(REGISTERS, theirs)).edits <= other.edits
        return self.edits < other.edits

    def plus(self, edit: Edit) -> Change:
        return Change(frozenset({edit, *(each for each in self.edits if each.key != edit.key)}))

    def options(self, base: Options) -> Options:
        for edit in self.edits:
            if edit.key in OPTIONS:
                base = base.with_value(edit.key, edit.value)
            elif not edit.is_target:
                base = base.with_pass(edit.key, bool(edit.value))
        return base

    def target(self, machine: Machine) -> Overrides:
        """Return the target settings in which this change differs from the machine."""
        target = Overrides(
            simd=int(self.value(SIMD) or 0) or None,
            grf_count=int(self.value(REGISTERS) or 0) or None,
        )
        if dropped := self.value(WITHOUT):
            kept = (word for word in machine.finalizer_options.split() if word != dropped)
            target = replace(target, finalizer_options=" ".join(kept))
        return target

    def recipe(self, machine: Machine) -> list[tuple[str, str]]:
        """Return each place to edit with its text, or nothing if the compiler must change."""
        lines: list[tuple[str, str]] = []
        if count := self.value(REGISTERS):
            lines += _register_recipe(int(count), machine)
        if width := self.value(SIMD):
            lines += [
                ("Environment", f"IGC_ForceOCLSIMDWidth={width}"),
                ("or OpenCL", f"__attribute__((intel_reqd_sub_group_size({width})))"),
                ("or SYCL", f"[[sycl::reqd_sub_group_size({width})]]"),
            ]
        if dropped := self.value(WITHOUT):
            lines.append(("Remove from IGC_VISAOptions", str(dropped)))
        if (flags := " ".join(self.flags)) and machine.is_cm:
            lines.append(("ocloc", f"-options \"-Xfinalizer '{flags}'\""))
        elif flags:
            lines.append(("Environment", f"IGC_VISAOptions='{flags}'"))
        return lines if self.possible_today else []

    def price(self, machine: Machine) -> list[str]:
        prices = []
        if count := self.value(REGISTERS):
            before, after = machine.threads_per_eu, machine.platform.threads_per_eu(int(count))
            known = f"{after} threads per EU instead of {before}"
            threads = known if before and after else "Fewer threads per EU"
            if before and before == after:
                prices.append(f"There are still {after} threads per EU.")
            else:
                prices.append(f"{threads}, so less latency is hidden.")
        if width := self.value(SIMD):
            prices.append(
                f"The same work takes {machine.simd // int(width)} times the threads; the traffic "
                "shown includes that."
            )
        if self.flags and self.possible_today:
            reach = "module" if machine.is_cm else "process, and only Linux drivers read it"
            prices.append(f"A finalizer option holds for every kernel of the {reach}.")
        return prices


def switches(machine: Machine) -> Iterator[Edit]:
    """Yield an edit for each finalizer switch: add it, or remove it if it is already set."""
    for (key, value), flag in _FLAGS.items():
        yield Edit(WITHOUT, flag) if machine.has(flag) else Edit(key, value)


def _register_recipe(count: int, machine: Machine) -> list[tuple[str, str]]:
    opencl = level_zero = f"-ze-exp-register-file-size={count}"
    if count == _LARGE_FILE:
        opencl, level_zero = "-cl-intel-256-GRF-per-thread", "-ze-opt-large-register-file"
    if count == _LARGE_FILE and machine.is_cm:
        opencl = level_zero = "-doubleGRF"
    return [
        ("ocloc", f'-options "{opencl}"'),
        ("or SYCL", f"SYCL_PROGRAM_APPEND_COMPILE_OPTIONS={level_zero}"),
    ]
