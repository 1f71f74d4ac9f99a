"""Search with the real compiler, which can also try what the model cannot: the earlier steps.

Single steps come first. Then the best change that keeps the occupancy takes on one more step,
twice. Each round waits for the last, so the result does not depend on the number of cores.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from grfscope import loading
from grfscope.loading.kernels import DumpedKernel
from grfscope.loading.toolchain.patches import UnrollHint
from grfscope.options.settings import Options
from grfscope.queries.agreement import is_far
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.target.machine import Machine
from grfscope.target.switches import NO_INLINING, NO_RETRY, SWITCHES
from grfscope.tuning.candidates import likely_edits
from grfscope.tuning.changes import AS_IT_IS, REGISTERS, SIMD, Change, Step, target_edits
from grfscope.tuning.measurements import Measurement, measure, run_job
from grfscope.tuning.results import MORE_FROM_SOURCE
from grfscope.tuning.unrolling import unroll_candidates
from grfscope.views.runs import Kernel
from grfscope.workers.pool import Pool

RECORD = "Recorded"
_ADDED_STEPS = (7, 4)
"""How many steps the best change is tried with, round by round."""
_SINGLE_HINTS = 5
_SLOWER, _SPARE_SECONDS = 10, 60
"""Unrolling can blow a kernel up, so a compile may take only so much longer than the first."""
_PARTIAL_COUNTS = (2, 4)


class CompilerSearch:
    def __init__(
        self, kernel: Kernel, machine: Machine, pool: Pool, changed: Callable[[], None]
    ) -> None:
        """`changed` is told whenever the result so far has changed."""
        self._kernel, self._machine, self._pool, self._changed = kernel, machine, pool, changed
        self._results: dict[Change, Measurement | str] = {}
        self._asked: set[Change] = set()
        self._steps: list[Step] = []
        self._all_rolled = AS_IT_IS
        self._seconds = math.inf
        self._recorded: dict[Change, tuple[Measurement, Measurement]] = {}
        self.name = ""
        self.base: Measurement | None = None
        """The kernel as it stands. None if there is no compiler to ask."""
        self.notes: list[str] = []

    @property
    def compiles(self) -> int:
        return len(self._results)

    @property
    def failures(self) -> list[str]:
        """The titles of the changes that did not compile, or not for the target asked for."""
        return sorted(
            c.title for c, got in self._results.items() if isinstance(got, str) and c.size
        )

    @property
    def tried(self) -> list[Change]:
        """The changes that have figures, without the kernel as it stands."""
        compiled = (c for c, result in self._results.items() if isinstance(result, Measurement))
        return [*self._recorded, *(each for each in compiled if each.size)]

    def outcome(self, change: Change) -> tuple[str, Measurement, Measurement] | None:
        """Return who measured it, and the measurements without and with the change."""
        if change in self._recorded:
            return RECORD, *self._recorded[change]
        result = self._results.get(change)
        if self.base is None or not isinstance(result, Measurement):
            return None
        return self.name, self.base, result

    def start(self, options: Options, first: Kernel | None, *, is_needed: bool) -> None:
        """Compile the kernel as it is, and submit the single steps."""
        kernel = self._kernel
        if kernel.summary.spill_bytes == 0 and not (kernel.facts.is_what_if or is_needed):
            return
        try:
            if options.arguments():
                raise GrfscopeError("the compiler cannot follow the options that you have set")
            if first:
                self._compare_with(first)
            self.name = loading.compiler_for(kernel)
            base = self._compile_as_it_is()
        except GrfscopeError as error:
            if is_needed and not self._recorded:
                raise
            self.notes.append(f"Not checked with the real compiler: {error}.")
            return
        self.base = base
        self.notes += self._caveats(base)
        self._changed()
        if base.figures.has_spills:
            self._steps = [*likely_edits(self._machine), *self._switches()]
            targets = target_edits(kernel, self._machine)
            self.measure(AS_IT_IS.plus(each) for each in (*self._steps, *targets))
            hints = self._hints()
            self._steps += hints[:_SINGLE_HINTS]
            self._all_rolled = AS_IT_IS.plus(*hints)
            self.measure([*(AS_IT_IS.plus(each) for each in self._steps), self._all_rolled])

    def combine(self) -> None:
        if not self._steps:
            return
        self._wait()
        other_counts = list(self._other_counts())
        self._steps += other_counts
        self.measure(AS_IT_IS.plus(each) for each in other_counts)
        self._drop_idle_hints()
        for count in _ADDED_STEPS:
            self._wait()
            self.measure(self._next()[:count])
        self._wait()

    def measure(self, changes: Iterable[Change]) -> None:
        if self.base and self.base.figures.has_spills:
            for change in changes:
                self._submit(change)

    def _submit(self, change: Change) -> None:
        if change not in self._asked:
            self._asked.add(change)
            target = change.target(self._machine, is_compiled=self._kernel.is_compiled)
            job = loading.plain_job(self._kernel, target, change.flags)
            simd = self.base.simd if self.base else 1
            per_call = NO_INLINING in change.early
            self._pool.submit(
                None,
                partial(run_job, job=job, simd=simd, seconds=self._seconds, per_call=per_call),
                partial(self._take, change),
            )

    def _take(self, change: Change, result: Measurement | str) -> None:
        if isinstance(result, Measurement) and (
            change.value(SIMD) not in (None, result.simd)
            or change.value(REGISTERS) not in (None, result.resources.grf_count)
        ):
            result = "the compiler keeps its own target"
        self._results[change] = result
        self._changed()

    def _wait(self) -> None:
        self._pool.finish(lambda: len(self._results) == len(self._asked))

    def _compile_as_it_is(self) -> Measurement:
        start = time.monotonic()
        self._submit(AS_IT_IS)
        self._wait()
        self._seconds = _SLOWER * (time.monotonic() - start) + _SPARE_SECONDS
        if isinstance(result := self._results[AS_IT_IS], str):
            raise GrfscopeError(result)
        return result

    def _compare_with(self, first: Kernel) -> None:
        """Without its retry the driver ships the first attempt, whose code is in the dumps."""
        with suppress(InputError):
            simd, progress = self._kernel.facts.simd, self._pool.meanwhile
            pair = measure(self._kernel, simd, progress), measure(first, simd, progress)
            self._recorded[AS_IT_IS.plus(NO_RETRY)] = pair

    def _caveats(self, base: Measurement) -> Iterator[str]:
        kernel, size = self._kernel, base.figures.spill_bytes
        stated = None if kernel.facts.is_what_if else kernel.summary.spill_bytes
        differs = stated is not None and is_far(stated, size)
        if differs:
            yield (
                f"The installed {self.name} spills {size:,} B where the record has {stated:,} B, "
                "so your driver may answer these changes in another way."
            )
        elif not kernel.is_compiled:
            yield f"{self.name} is as installed, and may differ from the driver."
        if not kernel.is_compiled:
            yield MORE_FROM_SOURCE

    def _switches(self) -> Iterator[Step]:
        kernel, machine = self._kernel, self._machine
        for each in () if machine.is_cm else SWITCHES:  # The vector compiler reads none of them.
            is_read = machine.rules.reads_new_switches or not each.is_new
            is_read &= machine.platform.version >= each.first_version
            is_set = machine.has(each.replay_flag or "")
            if is_read and not is_set and (kernel.is_compiled or each.replay_flag):
                yield each

    def _hints(self) -> list[UnrollHint]:
        """The lines of a source that has hints already are no longer those of the user's file."""
        kernel = self._kernel
        recipe = kernel.recipe if isinstance(kernel, DumpedKernel) else None
        if recipe is None or recipe.overrides.unroll:
            return []
        run = kernel.assembly(self._pool.meanwhile)
        return unroll_candidates(recipe, run.view(run.final_stage)) if run else []

    def _other_counts(self) -> Iterator[UnrollHint]:
        """Where keeping a loop rolled helps, try unrolling it less; where it is rolled, fully."""
        for hint in (each for each in self._steps if isinstance(each, UnrollHint)):
            result = self._results[AS_IT_IS.plus(hint)]
            if result == self.base:
                yield replace(hint, count=0)
            elif self._traffic(AS_IT_IS.plus(hint)) < self._traffic(AS_IT_IS):
                yield from (replace(hint, count=count) for count in _PARTIAL_COUNTS)

    def _drop_idle_hints(self) -> None:
        """Where rolling all loops beats rolling any one, find the few hints that it takes."""
        change, rolled = self._all_rolled, partial(self._traffic, may_move=True)
        singles = [AS_IT_IS.plus(each) for each in change.hints]
        if change.size < 2 or rolled(change) >= min(map(self._traffic, [AS_IT_IS, *singles])):
            return
        for hint in change.hints:
            fewer = replace(change, early=change.early - {hint})
            self._submit(fewer)
            self._wait()
            # A hint on a loop that indexes an array may be what moves the array to memory.
            is_usable = self._traffic(fewer) < min(map(self._traffic, (change, AS_IT_IS)))
            if is_usable or rolled(fewer) <= rolled(change):
                change = fewer

    def _traffic(self, change: Change, *, may_move: bool = False) -> float:
        """Return infinity for a change that fails, costs occupancy or moves an array to memory."""
        result, base = self._results.get(change), self.base
        if base is None or not isinstance(result, Measurement) or result.costs_occupancy(base):
            return math.inf
        return math.inf if result.moves_to_memory(base) and not may_move else result.figures.traffic

    def _next(self) -> list[Change]:
        """Extend the best change with the steps that have any effect, the most helpful first."""
        usable = (c for c, result in self._results.items() if result != self.base)
        ranked = sorted(
            (each for each in usable if self._traffic(each) < math.inf),
            key=lambda each: (self._traffic(each), each.size, each.title),
        )
        if not ranked or not self._traffic(ranked[0]):
            return []
        steps = [step for each in ranked if each.size == 1 for step in (*each.edits, *each.early)]
        extended = (ranked[0].plus(step) for step in steps)
        return [each for each in extended if each.size > ranked[0].size and each not in self._asked]


def first_attempt(kernel: Kernel, kernels: Sequence[Kernel]) -> Kernel | None:
    """Return what a dumped retry took the place of, if the files hold the final code of both."""
    facts, about = kernel.facts, kernel.summary
    if kernel.is_compiled or facts.is_what_if or facts.shipped is False or not about.retry:
        return None
    group = next((each for each in loading.attempts_by_kernel(kernels) if kernel in each), [])
    firsts = [each for each in group if not each.summary.retry and each.facts.simd == facts.simd]
    known = (each for each in firsts if each.asm and each.summary.spill_bytes is not None)
    return next(known, None) if kernel.asm and about.spill_bytes else None
