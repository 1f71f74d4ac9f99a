"""Search with the model for the changes that give the least loop-weighted spill traffic.

Single edits come first. Then the best change of each list takes on one more edit, twice. Each
round waits for the last, so the result does not depend on the number of cores.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from grfscope.options.settings import passes_of
from grfscope.support.errors import GrfscopeError
from grfscope.support.grouping import grouped
from grfscope.tuning.changes import (
    AS_IT_IS,
    REGISTERS,
    SIMD,
    WITHOUT,
    Change,
    Edit,
    narrower_widths,
    target_edits,
)
from grfscope.tuning.figures import Figures
from grfscope.tuning.results import MORE_FROM_SOURCE, Doubt
from grfscope.tuning.trials import Trial, run_trial
from grfscope.tuning.tuned_kernel import TunedKernel
from grfscope.workers.pool import Pool

_SINGLE_EDITS = 18
_ADDED_EDITS = (5, 3)
"""How many edits each list's best change is tried with, round by round."""
_WORTH = 0.98
"""A further edit must leave at most this share of the traffic, or save bytes."""
_PER_LIST = 6


class ModelSearch:
    def __init__(self, tuned: TunedKernel, pool: Pool, changed: Callable[[], None]) -> None:
        """`changed` is told whenever the result so far has changed."""
        self.tuned, self._pool, self._changed = tuned, pool, changed
        self._asked: set[Change] = set()
        self.trials: dict[Change, Trial] = {}
        self.notes: list[str] = []
        self.doubt: Doubt | None = None
        self.base: Trial | None = None
        """The run of the kernel as it is, once it has been held against the record."""

    @property
    def spills(self) -> bool:
        """Whether there is something to gain: the model spills, and so did the compiler."""
        if self.base is None or (self.doubt and not self.doubt.recorded_bytes):
            return False
        return self.base.figures is None or self.base.figures.has_spills

    def start(self) -> None:
        """Run the kernel as it is, and submit the single edits."""
        self.run(AS_IT_IS)
        self._pool.finish(lambda: AS_IT_IS in self.trials)
        first = self.trials[AS_IT_IS]
        self.notes += self.tuned.notes(first.figures)
        self.doubt = self.tuned.doubt(first.figures, self._pool.meanwhile)
        self.base = first
        self._changed()
        if not self.spills:
            return
        if self.doubt:  # The candidates were drawn from the model's spills, so draw them again.
            self._asked.remove(AS_IT_IS)
            self.run(AS_IT_IS)
            self._pool.finish(lambda: self.trials[AS_IT_IS] is not first)
        edits = list(islice(self.trials[AS_IT_IS].candidates, _SINGLE_EDITS))
        targets = list(self._targets())
        # Compiling for a target takes this process a while, so the others get their work first.
        compiles = self.tuned.kernel.is_compiled
        for edit in [*edits, *targets] if compiles else [*targets, *edits]:
            self.run(AS_IT_IS.plus(edit))

    def combine(self) -> None:
        for count in _ADDED_EDITS if self.spills else ():
            self._pool.finish()
            for change in [each for today in (True, False) for each in self._next(today, count)]:
                self.run(change)

    def _targets(self) -> Iterator[Edit]:
        """Yield the edits that no decision of the allocator points to."""
        kernel, machine, options = self.tuned.kernel, self.tuned.machine, self.tuned.options
        edits = target_edits(kernel, machine)
        if kernel.is_compiled and options.overrides.names:
            self.notes.append("No other target is tried: compiling would rename the values.")
            yield from (each for each in edits if each.key == WITHOUT)
            return
        yield from edits
        passes = passes_of(kernel.facts.level)
        yield from (Edit(each.name, True) for each in passes if not options.enabled(each.name))
        if narrower_widths(machine) and not kernel.is_compiled:
            self.notes.append(MORE_FROM_SOURCE)

    def _next(self, today: bool, count: int) -> list[Change]:
        """Extend the best change that still spills with edits that helped, or with new ones."""
        ranked = self._ranked()
        unsolved = (
            each
            for each in ranked
            if self._figures(each).traffic
            and each.possible_today is today
            and not any(edit.key in (REGISTERS, SIMD) for edit in each.edits)
        )
        if (best := next(unsolved, None)) is None:
            return []
        helpful = [edit for each in ranked if len(each.edits) == 1 for edit in each.edits]
        known = self.trials[AS_IT_IS].candidates
        fresh = [edit for edit in self.trials[best].candidates if edit not in known]
        edits = [*fresh[: count // 2], *helpful, *fresh]
        changes = (
            best.plus(edit)
            for edit in edits
            if edit.key not in (REGISTERS, SIMD) and best.value(edit.key) is None
        )
        wanted = (each for each in changes if each.possible_today is today)
        return [each for each in dict.fromkeys(wanted) if each not in self._asked][:count]

    def run(self, change: Change) -> None:
        if change in self._asked:
            return
        self._asked.add(change)
        tuned = self.tuned
        try:
            bench = tuned.bench_for(change, self._pool.meanwhile)
        except GrfscopeError as error:
            self.notes.append(f"{change.title} cannot be tried: {error}.")
            return
        options, passes = change.options(tuned.options), self._passes(change)
        only = self.doubt.spilled if self.doubt else None
        work = partial(run_trial, options=options, passes=passes, only=only)
        self._pool.submit(bench, work, partial(self._note, change))

    def _passes(self, change: Change) -> int:
        simd = self.tuned.machine.simd
        return simd // int(change.value(SIMD) or simd)

    def _note(self, change: Change, trial: Trial) -> None:
        self.trials[change] = trial
        self._changed()

    def _figures(self, change: Change) -> Figures:
        figures = self.trials[change].figures
        assert figures is not None
        return figures

    def _ranked(self) -> list[Change]:
        """Return the changes that beat all their own subsets and are worth their spill size."""
        base = self.trials[AS_IT_IS].figures
        fitting = [
            change
            for change, trial in self.trials.items()
            if trial.figures and not change.early
            if base is None or trial.figures.is_affordable(base)
        ]

        def beats(change: Change, part: Change) -> bool:
            new, old = self._figures(change), self._figures(part)
            is_worth = new.traffic <= _WORTH * old.traffic or new.spill_bytes < old.spill_bytes
            return new < old and (is_worth or not part.edits)

        def gains(change: Change) -> bool:
            parts = (each for each in fitting if each.is_less_than(change))
            return bool(change.edits) and all(beats(change, part) for part in parts)

        return sorted(filter(gains, fitting), key=self._rank)

    def _rank(self, change: Change) -> tuple[object, ...]:
        """Return the sort key. Between equal figures, the less intrusive change wins."""
        return (
            self._figures(change), not change.possible_today, self._passes(change),
            change.value(REGISTERS) or 0, len(change.edits), self.trials[change].recomputed,
            change.title,
        )  # fmt: skip

    def best(self) -> list[Change]:
        """Keep one value of each threshold, and a few changes per list."""
        distinct: dict[object, Change] = {}
        for change in self._ranked() if self.spills else ():
            keys = frozenset(edit if edit.is_target else edit.key for edit in change.edits)
            distinct.setdefault(keys, change)
        lists = grouped((each.possible_today, each) for each in distinct.values())
        return [each for changes in lists.values() for each in changes[:_PER_LIST]]
