"""Search for the changes that give the least loop-weighted spill traffic.

Single edits come first. Then the best change of each list takes on one more edit, twice. Each
round waits for the last, so the result does not depend on the number of cores.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from grfscope import loading
from grfscope.options.settings import passes_of
from grfscope.support.errors import GrfscopeError
from grfscope.tuning.changes import REGISTERS, SIMD, WITHOUT, Change, Edit, switches
from grfscope.tuning.figures import Figures, figures_of
from grfscope.tuning.results import Confirmation, Doubt, Suggestion, Tuning
from grfscope.tuning.trials import Trial, run_trial
from grfscope.tuning.tuned_kernel import TunedKernel
from grfscope.views.runs import Progress
from grfscope.workers.pool import Pool

_AS_IT_IS = Change()
_SINGLE_EDITS = 18
_ADDED_EDITS = (5, 3)
"""How many edits each list's best change is tried with, round by round."""
_WORTH = 0.98
"""A further edit must leave at most this share of the traffic, or save bytes."""
_PER_LIST = 6
_WIDTHS = (16, 8)


class Search:
    def __init__(self, tuned: TunedKernel, pool: Pool, found: Callable[[Tuning], None]) -> None:
        """`found` is told whenever the result so far has changed."""
        self._tuned, self._pool, self._found = tuned, pool, found
        self._asked: set[Change] = set()
        self._trials: dict[Change, Trial] = {}
        self._confirmations: dict[Change, Confirmation] = {}
        self._notes: list[str] = []
        self._doubt: Doubt | None = None
        self._is_weighed = False
        """Whether the model has been held against the record. Nothing is told before that."""

    def start(self) -> None:
        """Run the kernel as it is, and submit the single edits."""
        self._try(_AS_IT_IS)
        self._try(_AS_IT_IS.plus(Edit("remat", False)))  # Keeps a second core busy.
        self._pool.finish(lambda: _AS_IT_IS in self._trials)
        start = self._trials[_AS_IT_IS].figures
        self._notes += self._tuned.notes(start)
        self._doubt = self._tuned.doubt(start, self._pool.meanwhile)
        self._is_weighed = True
        self._found(self.result)
        if not self.result.spills:
            return
        if self._doubt:  # The candidates were drawn from the model's spills, so draw them again.
            self._asked.remove(_AS_IT_IS)
            first = self._trials[_AS_IT_IS]
            self._try(_AS_IT_IS)
            self._pool.finish(lambda: self._trials[_AS_IT_IS] is not first)
        edits = list(islice(self._trials[_AS_IT_IS].candidates, _SINGLE_EDITS))
        targets = list(self._targets())
        # Compiling for a target takes this process a while, so the others get their work first.
        compiles = self._tuned.kernel.is_compiled
        for edit in [*edits, *targets] if compiles else [*targets, *edits]:
            self._try(_AS_IT_IS.plus(edit))

    def combine(self) -> None:
        for count in _ADDED_EDITS:
            self._pool.finish()
            for change in [each for today in (True, False) for each in self._next(today, count)]:
                self._try(change)

    def confirm(self) -> None:
        """Check the suggestions that need no compiler change with the real compiler."""
        kernel, progress = self._tuned.kernel, self._pool.meanwhile
        self._pool.finish(lambda: all(c in self._trials for c in self._asked if c.possible_today))
        changes = [each for each in self._best() if each.possible_today]
        if not changes:
            return
        given = self._tuned.options.arguments()
        try:
            if given:
                raise GrfscopeError("the compiler cannot follow the options that you have set")
            compiler = loading.compiler_for(kernel)
            before = self._compile(_AS_IT_IS, progress)
            if not kernel.is_compiled:
                self._notes.append(f"{compiler} is as installed, and may differ from the driver.")
            for change in changes:
                after = self._compile(change, progress)
                if before and after:
                    self._confirmations[change] = Confirmation(compiler, before, after)
                    self._found(self.result)
        except GrfscopeError as error:
            self._notes.append(f"Not checked with the real compiler: {error}.")

    @property
    def result(self) -> Tuning:
        base = self._trials[_AS_IT_IS]
        suggestions = sorted(map(self._suggestion, self._best()), key=lambda s: s.is_refuted)
        notes = tuple(dict.fromkeys(self._notes))
        runs = len(self._trials)
        return Tuning(base.figures, base.failure, tuple(suggestions), runs, notes, self._doubt)

    def _targets(self) -> Iterator[Edit]:
        """Yield the edits that no decision of the allocator points to."""
        kernel, machine = self._tuned.kernel, self._tuned.machine
        yield from (edit for edit in switches(machine) if edit.key == WITHOUT)
        if kernel.is_compiled and self._tuned.options.overrides.names:
            self._notes.append("No other target is tried: compiling would rename the values.")
            return
        for count in machine.platform.grf_counts:
            if count > machine.grf_count:
                yield Edit(REGISTERS, count)
        for spec in passes_of(kernel.facts.level):
            if not self._tuned.options.enabled(spec.name):
                yield Edit(spec.name, True)
        narrowest = machine.grf_bytes // 4
        widths = [w for w in _WIDTHS if narrowest <= w < machine.simd and not machine.is_cm]
        if kernel.is_compiled:
            yield from (Edit(SIMD, width) for width in widths)
        elif widths:
            self._notes.append("To try a narrower SIMD width too, tune the .cl or .spv file.")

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
        known = self._trials[_AS_IT_IS].candidates
        fresh = [edit for edit in self._trials[best].candidates if edit not in known]
        edits = [*fresh[: count // 2], *helpful, *fresh]
        changes = (
            best.plus(edit)
            for edit in edits
            if edit.key not in (REGISTERS, SIMD) and best.value(edit.key) is None
        )
        wanted = (each for each in changes if each.possible_today is today)
        return [each for each in dict.fromkeys(wanted) if each not in self._asked][:count]

    def _try(self, change: Change) -> None:
        if change in self._asked:
            return
        tuned = self._tuned
        try:
            bench = tuned.bench_for(change, self._pool.meanwhile)
        except GrfscopeError as error:
            self._notes.append(f"{change.title} cannot be tried: {error}.")
            return
        self._asked.add(change)
        options, passes = change.options(tuned.options), self._passes(change)
        only = self._doubt.spilled if self._doubt else None
        work = partial(run_trial, options=options, passes=passes, only=only)
        self._pool.submit(bench, work, partial(self._note, change))

    def _passes(self, change: Change) -> int:
        simd = self._tuned.machine.simd
        return simd // int(change.value(SIMD) or simd)

    def _note(self, change: Change, trial: Trial) -> None:
        self._trials[change] = trial
        if self._is_weighed:
            self._found(self.result)

    def _figures(self, change: Change) -> Figures:
        figures = self._trials[change].figures
        assert figures is not None
        return figures

    def _ranked(self) -> list[Change]:
        """Return the changes that beat all their own subsets and do not raise the spill size."""
        if self._doubt and not self._doubt.recorded_bytes:
            return []
        base = self._trials[_AS_IT_IS].figures
        fitting = [
            change
            for change, trial in self._trials.items()
            if trial.figures and not (base and trial.figures.spill_bytes > base.spill_bytes)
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
            change.value(REGISTERS) or 0, len(change.edits), self._trials[change].recomputed,
            change.title,
        )  # fmt: skip

    def _best(self) -> list[Change]:
        """Keep one value of each threshold, and a few changes per list."""
        distinct: dict[object, Change] = {}
        for change in self._ranked():
            keys = frozenset(edit if edit.is_target else edit.key for edit in change.edits)
            distinct.setdefault(keys, change)
        return list(_limited(distinct.values()))

    def _suggestion(self, change: Change) -> Suggestion:
        tuned, machine = self._tuned, self._tuned.machine
        price = change.price(machine)
        extra = self._trials[change].recomputed - self._trials[_AS_IT_IS].recomputed
        if extra > 0:
            price.append(f"Remat adds {extra:,} more instruction{'s' * (extra > 1)}.")
        return Suggestion(
            change, self._figures(change), tuned.kernel_for(change, self._pool.meanwhile),
            change.target(machine), change.options(tuned.options), tuple(change.recipe(machine)),
            tuple(price), self._confirmations.get(change),
        )  # fmt: skip

    def _compile(self, change: Change, progress: Progress) -> Figures | None:
        tuned = self._tuned
        target = change.target(tuned.machine)
        run = loading.compile_again(tuned.kernel, target, change.flags, progress)
        return figures_of(run, self._passes(change)) if run else None


def _limited(changes: Iterable[Change]) -> Iterator[Change]:
    listed: Counter[bool] = Counter()
    for change in changes:
        listed[change.possible_today] += 1
        if listed[change.possible_today] <= _PER_LIST:
            yield change
