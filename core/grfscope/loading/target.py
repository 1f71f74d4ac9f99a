"""Work out what a kernel was compiled for: from the user, the headers, or else the code."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from grfscope.gen.visa import header as visa
from grfscope.loading.attempts import Attempt
from grfscope.loading.names import FIRST_STAGE
from grfscope.support.errors import GrfscopeError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.target.compilers import IGC_2_40, IGC_2022, CompilerRules, identify
from grfscope.target.machine import Machine
from grfscope.target.platforms import USUAL_GRF_COUNT, Platform, find_platform
from grfscope.target.vector import find_target
from grfscope.views.runs import Overrides

SIMD_WIDTHS = (1, 2, 4, 8, 16, 32)
GRF_COUNTS = range(8, 513)

_COUNT = "register count"
_AUTOMATIC = "-autoGRFSelection -GRFBumpUpNumber 2"  # What the OpenCL driver passes.
_SAMPLE = 2_000_000  # Characters of code that are searched for telling instructions.
_START = 10_000  # Bytes of a dump that hold its first declarations.
_SPILL_ALLOWANCE = regex(r" ?-abortOnSpill \d+")
_KEEPS_R0 = regex(r"-enablePreemption|-preserver0")
_SIMD_COMMENT = regex(r"// simdSize = (\d\d?)\b")
_MASKED_G4 = regex(r"^[ \t]*(?:\((?!W)\S*\) +)?[a-z]\S* +\((\d\d?)(?:\|M(\d\d?))?\)", re.M)
_MASKED_VISA = regex(r"\(M([1-8]), ?(\d\d?)\)")
_FIRST_INPUT = regex(r"\.input \S+ +offset=(\d{1,5})")
_XE_HPG = regex(r"\s(?:add3|bfn|dpas|lsc_)|\{EOT\}[^\n]*; gateway")
_REGISTER = regex(r" words \(r(\d{1,3})\.")
_GRF_OPTION = regex(r"-TotalGRFNum[ =,]+([1-9]\d{0,2})\b")
_LATER_OPTION = regex(r"-(freqBasedSpillCost|PVCSendWARWA)")  # IGC 1.0.12504 rejects these.
_PLATFORM_OPTION = regex(r"-platform[ =,]+(\w+)")

_Fact = TypeVar("_Fact", int, str)


def check_overrides(overrides: Overrides) -> None:
    if overrides.platform is not None:
        find_target(overrides.platform)  # It knows the vector compiler's names as well.
    if overrides.simd not in (None, *SIMD_WIDTHS):
        raise GrfscopeError(f"the SIMD width must be 1, 2, 4, 8, 16 or 32, not {overrides.simd}")
    if overrides.grf_count is not None and overrides.grf_count not in GRF_COUNTS:
        raise GrfscopeError(f"the register count must be from 8 to 512, not {overrides.grf_count}")


def work_out_machine(
    attempt: Attempt, overrides: Overrides, *, is_lowered: bool = False
) -> tuple[Machine, list[str]]:
    """Return the machine, and a sentence for each fact that was assumed or overruled.

    What the files state wins, unless all that there is `is_lowered` by us, for any target.
    """
    evidence = _Evidence(attempt, overrides, is_lowered)
    return evidence.machine(), evidence.assumed


def wanted_instead(machine: Machine, overrides: Overrides) -> Overrides:
    """Return the register count and the options that were given, if they are not the machine's."""
    wanted = machine.varied(_given_count(overrides), overrides.finalizer_options)
    return Overrides(
        grf_count=None if wanted.grf_count == machine.grf_count else wanted.grf_count,
        finalizer_options=None if wanted.has_options_of(machine) else wanted.finalizer_options,
    )


class _Evidence:
    """Files are read only as far as the cheaper ones leave a fact open."""

    def __init__(self, attempt: Attempt, overrides: Overrides, is_lowered: bool) -> None:
        self._is_lowered = is_lowered
        self.assumed: list[str] = []
        self._attempt, self._given = attempt, overrides
        self._kin = [attempt]
        while relative := self._kin[-1].relative:
            self._kin.append(relative)
        self._asm = next((each.header for each in self._kin if each.header), None)
        self._named_simd = next((each.name.simd for each in self._kin if each.name.simd), None)

    def machine(self) -> Machine:
        platform = self._platform()
        rules = self._rules()
        if platform.version >= 20 and not rules.supports_xe2:
            rules = IGC_2_40
        if rules is IGC_2022 and not (self._asm or self._attempt.g4):
            self.assumed.append(
                "Nothing in the file shows a current compiler; that of 2022 is assumed "
                "(--set compiler.profile=current changes it)."
            )
        is_cm = any(each.name.module.startswith("VC_") for each in self._kin)
        machine = Machine(
            platform=platform,
            simd=self._simd(),
            grf_count=USUAL_GRF_COUNT,
            finalizer_options=self._options(platform),
            is_count_given=_given_count(self._given) is not None,
            rules=rules,
            is_cm=is_cm or bool(self._visa and self._visa.is_cm),
            private_bytes=self._private_bytes(),
        )
        return replace(machine, grf_count=self._grf_count(machine))

    def _private_bytes(self) -> int:
        if self._attempt.is_abandoned and self._attempt.visaasm:  # The size follows the width.
            return visa.header_of(self._attempt.visaasm.path).private_bytes
        return header.private_bytes if (header := self._asm or self._visa) else 0

    @cached_property
    def _visa(self) -> visa.Header | None:
        if self._asm and self._named_simd:
            return None
        found = next((each.visaasm for each in reversed(self._kin) if each.visaasm), None)
        return visa.header_of(found.path) if found else None

    @cached_property
    def _code(self) -> str:
        g4 = self._attempt.g4
        return read_dump((g4[-1] if g4 else self._attempt.dumps[0]).path)

    @cached_property
    def _g4_simd(self) -> int | None:
        match = _SIMD_COMMENT.search(self._code) if self._attempt.g4 else None
        return int(match[1]) if match and int(match[1]) in SIMD_WIDTHS else None

    @property
    def _has_only_input(self) -> bool:
        return all(each.name.stage == FIRST_STAGE for each in self._attempt.g4)

    def _rules(self) -> CompilerRules:
        if self._asm:
            return self._asm.rules
        has_new_syntax = self._g4_simd or (self._visa and self._visa.has_new_syntax)
        has_new_options = self._is_lowered and _in_options(self._given, _LATER_OPTION)
        # A later `.g4` file may have dropped the built-in variables.
        dump = read_dump(self._attempt.g4[0].path, _START) if self._attempt.g4 else self._code
        return identify(bool(has_new_syntax or has_new_options), dump=dump)

    def _settle(self, what: str, given: _Fact | None, stated: _Fact | None) -> _Fact | None:
        if not given or not stated or given == stated:
            return given or stated
        if self._is_lowered:
            self.assumed.append(f"The {what} is {given}, as given. The file states {stated}.")
            return given
        if what != _COUNT:  # The model takes that.
            self.assumed.append(
                f"The given {what}, {given}, is ignored: the code was compiled for {stated}."
            )
        return stated

    def _platform(self) -> Platform:
        written = (self._asm and self._asm.platform) or (self._visa and self._visa.platform)
        given = _known(self._given.platform or _in_options(self._given, _PLATFORM_OPTION))
        if name := self._settle("platform", given, _known(written or None)):
            return find_platform(name)
        offsets = [int(offset) for offset in _FIRST_INPUT.findall(self._code)]
        if self._asm and self._asm.clues:
            name, reason = self._asm.clues.platform, self._asm.clues.reason
        elif "align=32 words" in self._code or min(offsets, default=0) == 64:
            name, reason = "XE2" if self._rules().supports_xe2 else "PVCXT", "64-byte registers"
        elif _XE_HPG.search(self._code[-_SAMPLE:]):
            name, reason = "DG2", "32-byte registers and Xe-HPG instructions"
        else:
            name, reason = "TGLLP", "32-byte registers"
        lack = f"The platform {written} is unknown" if written else "No file states the platform"
        self.assumed.append(f"{lack}; {name} is assumed, from {reason} (--platform sets it).")
        return find_platform(name)

    def _simd(self) -> int:
        stated = self._named_simd or (self._visa.simd if self._visa else None) or self._g4_simd
        if simd := self._settle("SIMD width", self._given.simd, stated):
            return simd
        simd = (self._asm.simd if self._asm else None) or self._widest_code()
        self.assumed.append(
            f"No file states the SIMD width; SIMD{simd} is assumed, from the execution sizes "
            "(--simd sets it)."
        )
        return simd

    def _widest_code(self) -> int:
        code = self._code[-_SAMPLE:]
        ends = [int(lanes) + int(first or 0) for lanes, first in _MASKED_G4.findall(code)]
        ends += [int(lanes) + 4 * (int(mask) - 1) for mask, lanes in _MASKED_VISA.findall(code)]
        return next((width for width in (8, 16) if max(ends, default=0) <= width), 32)

    def _grf_count(self, machine: Machine) -> int:
        platform = machine.platform
        stated = (self._asm and self._asm.grf_count) or (self._visa and self._visa.grf_count)
        clues, entry = self._asm and self._asm.clues, self._attempt.entry
        stated = entry.grf_count if clues and entry else stated
        stated = stated if stated and stated in GRF_COUNTS else None
        if count := self._settle(_COUNT, _given_count(self._given), stated):
            return count
        if machine.chooses_grf_count and (self._is_lowered or self._has_only_input):
            return machine.grf_count  # The model chooses.
        highest = max(map(int, _REGISTER.findall(self._code)), default=0)
        highest = clues.highest_register if clues else highest
        count, reason = USUAL_GRF_COUNT, f"as is usual on {platform.name}"
        if highest >= count:
            count = min(
                (each for each in (*platform.grf_counts, 256) if each > highest), default=512
            )
            reason = f"as r{highest} is in use"
        self.assumed.append(
            f"No file states the register count; {count} is assumed, {reason} (--grf sets it)."
        )
        return count

    def _options(self, platform: Platform) -> str:
        given = self._given.finalizer_options
        stated = self._visa.options if self._visa else None
        stated = (self._asm.full_options if self._asm else None) or stated
        if stated and self._attempt.is_abandoned:
            # With 32-byte registers, the driver allows no width but SIMD8 any spills.
            stated = _SPILL_ALLOWANCE.sub("", stated) if platform.grf_bytes == 32 else stated
            stated += " -abortonspill" * ("-abortonspill" not in stated)
        if (
            given is not None
            and not _KEEPS_R0.search(given)
            and _KEEPS_R0.search(stated or platform.driver_options)
        ):
            self.assumed.append(
                "The given finalizer options are taken as complete, although the driver also "
                f"passes {platform.driver_options}, which reserves registers."
            )
        choices = (given, stated) if self._is_lowered else (stated, given)
        if (options := next((each for each in choices if each is not None), None)) is not None:
            return options
        options = platform.driver_options
        if platform.chooses_grf_count and not _given_count(self._given):
            options += f" {_AUTOMATIC}"
        if self._asm and self._asm.clues:
            return options  # Only the model needs them, and a disassembly has none.
        self.assumed.append(
            f"No file states the finalizer's options; the driver's {options} is "
            "assumed (--finalizer-options sets them)."
        )
        return options


def _in_options(given: Overrides, pattern: re.Pattern[str]) -> str | None:
    return next(reversed(pattern.findall(given.finalizer_options or "")), None)


def _given_count(given: Overrides) -> int | None:
    count = given.grf_count or int(_in_options(given, _GRF_OPTION) or 0)
    return count if count in GRF_COUNTS else None


def _known(platform: str | None) -> str | None:
    try:
        return find_platform(platform).name if platform else None
    except GrfscopeError:
        return None
