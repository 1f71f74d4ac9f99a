"""Give the attempts of a plain compile their pass dumps, source lines and names.

The plain compile is the user's own build, so it alone decides which attempts there are, which one
ships and what each spills. The compile that dumps the rest needs `-g`, which can change the code.
An attempt is therefore taken from it only where both agree, and else less debug information is
tried.

Dumping the passes takes several times as long as the compile. Where GenX_IR can do that for a
single attempt, the compile leaves them to `later_passes.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from enum import StrEnum
from importlib import import_module
from typing import Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from grfscope.loading.dumps import Findings
from grfscope.loading.kernels import DumpedKernel, attempts_by_kernel
from grfscope.loading.pass_dumps import NOT_REPEATED
from grfscope.loading.recipes import KernelChoice
from grfscope.loading.toolchain import finalizer
from grfscope.loading.toolchain.later_passes import identity
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.views.runs import Kernel


class DebugInfo(StrEnum):
    FULL = "-g"
    LINES = "-gline-tables-only"
    NONE = ""


_LACKS = {DebugInfo.LINES: "source names", DebugInfo.NONE: "source names or lines"}


class Tracing(Struct, frozen=True):
    """How to run a compile that dumps more than the figures."""

    debug_info: DebugInfo
    dumps_passes: bool
    may_retry: bool = True


class RunningCompile(Protocol):
    def replay_early(self, plain: DumpedKernel) -> None:
        """Start to dump the passes of this attempt as soon as the compiler has written its code."""

    def finish(self) -> Findings:
        """Wait for the compiler, and return what it dumped or raise its error."""

    def stop(self) -> None: ...


class StageCompiles:
    """Leaving the `with` block stops the compilers that still run."""

    def __init__(
        self, start: Callable[[Tracing], RunningCompile], levels: Sequence[DebugInfo]
    ) -> None:
        """`levels` are those to try, the most informative first."""
        self._start, self._levels = start, levels
        self._running: dict[Tracing, RunningCompile] = {}
        self._stops = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stops.close()

    def start_early(self) -> None:
        """Start the compile that most kernels need, to run beside the plain one."""
        self._ensure(Tracing(self._levels[0], dumps_passes=not finalizer.is_installed()))

    def add_to(self, plain: Findings, first_read: KernelChoice | None) -> Findings:
        gen = [each for each in plain.kernels if each.facts.level.records_spills]
        missing = leading = [
            first for first, *_ in attempts_by_kernel(gen) if first.summary.can_open
        ]
        retried = {each.facts.name for each in gen if each.summary.retry}
        has_vector_code = any(each.machine and each.machine.is_cm for each in gen)
        dumps_passes = has_vector_code or not any(map(finalizer.can_repeat, missing))
        early = None if dumps_passes else _worth_an_early_replay(gen, first_read)
        chosen: dict[Kernel, DumpedKernel] = {}
        richest: Findings | None = None
        for level in self._levels:
            tracings = _with_passes(level, missing, retried)
            tracings = tracings if dumps_passes else [Tracing(level, False)]
            traced = self._compile(tracings, None if early in chosen else early)
            richest = traced if richest is None else richest
            twins = {identity(k): k for k in sorted(traced.dumped, key=lambda k: bool(k.g4))}
            for kernel in gen:
                if kernel not in chosen and (twin := twins.get(identity(kernel))):
                    remark = _other_code(kernel, twin)
                    if traced is not richest:
                        remark = _why_less(kernel, level, richest)
                    chosen[kernel] = _in_place_of(kernel, twin, remark)
            if not (missing := [each for each in missing if each not in chosen]):
                break
        for kernel in missing:
            _add_remark(kernel, NOT_REPEATED)
        for discarded in chosen.keys() - leading:
            chosen[discarded].use_passes(None)
        assert richest
        # The vector compiler's own IR is among the dumps that a plain compile leaves out.
        others = [each for each in richest.kernels if not each.facts.level.records_spills]
        others = others or [each for each in plain.kernels if each not in gen]
        problems = {str(each): each for each in (*plain.problems, *richest.problems)}
        return Findings([*(chosen.get(k, k) for k in gen), *others], list(problems.values()))

    def _ensure(self, tracing: Tracing) -> None:
        if tracing not in self._running:
            self._running[tracing] = self._start(tracing)
            self._stops.callback(self._running[tracing].stop)

    def _compile(self, tracings: Sequence[Tracing], early: DumpedKernel | None) -> Findings:
        """A compiler that fails only with debug information has still given the figures."""
        for needless in self._running.keys() - set(tracings):
            self._running.pop(needless).stop()
        for tracing in tracings:
            self._ensure(tracing)
        # It will read the dumps, and there is time for it now.
        import_module("grfscope.gen.kernel")
        if early:
            self._running[tracings[0]].replay_early(early)
        found = Findings()
        for tracing in tracings:
            try:
                part = self._running.pop(tracing).finish()
            except InputError:
                continue
            found.kernels += part.kernels
            found.problems += part.problems
        return found


def _worth_an_early_replay(
    kernels: Sequence[Kernel], first_read: KernelChoice | None
) -> DumpedKernel | None:
    with suppress(GrfscopeError):  # The kernel may be in another of the files.
        kernel = first_read(kernels) if first_read else None
        if isinstance(kernel, DumpedKernel) and kernel.asm and finalizer.can_repeat(kernel):
            return kernel
    return None


def _with_passes(level: DebugInfo, missing: Sequence[Kernel], retried: set[str]) -> list[Tracing]:
    """A retry that is discarded doubles the time, and in IGC 2022 overwrites the `.g4` files."""
    lost = any(each.facts.name in retried and not each.summary.retry for each in missing)
    with_retry = not lost or any(each.summary.retry for each in missing)
    return [Tracing(level, True)] * with_retry + [Tracing(level, True, may_retry=False)] * lost


def _in_place_of(kernel: Kernel, twin: DumpedKernel, remark: str) -> DumpedKernel:
    """The twin comes from another folder, and from a compile that may have kept another attempt."""
    about = kernel.summary
    twin.facts = replace(twin.facts, shipped=kernel.facts.shipped)
    twin.summary = replace(
        twin.summary,
        build=about.build,
        spill_bytes=about.spill_bytes,
        dwords_per_lane=about.dwords_per_lane,
    )
    _add_remark(twin, remark)
    return twin


def _add_remark(kernel: Kernel, remark: str) -> None:
    if remark:
        kernel.summary = replace(kernel.summary, remarks=(remark, *kernel.summary.remarks))


def _why_less(kernel: Kernel, level: DebugInfo, with_debug: Findings) -> str:
    """Say why an attempt has less than full debug information."""
    namesakes = [each for each in with_debug.dumped if each.facts.name == kernel.facts.name]
    if not namesakes:
        effect = "makes the compiler fail"
    else:
        other = attempts_by_kernel(namesakes)[0][0].summary.spill_bytes
        is_telling = other is not None and other != kernel.summary.spill_bytes
        effect = f"changes its spills to {other:,} B" if is_telling else "changes its code"
    remark = f"This is your build without -g, so values have no {_LACKS[level]}: -g {effect}."
    return remark + " Add -g to the build options to see that build instead." * bool(namesakes)


def _other_code(kernel: Kernel, twin: Kernel) -> str:
    ours, theirs = kernel.summary.instructions, twin.summary.instructions
    if ours is None or theirs is None or ours == theirs:
        return ""
    return (
        f"The code is that of a compile with -g, which gives the source names. Your build has the "
        f"same spill size, and {ours:,} instructions instead of {theirs:,}."
    )
