"""Choose the suggestions from what the two searches have tried."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from grfscope.loading.kernels import DumpedKernel
from grfscope.loading.toolchain.patches import Patch, patch_for
from grfscope.options.settings import Options
from grfscope.support.grouping import grouped
from grfscope.target.machine import Machine
from grfscope.target.switches import NO_RETRY
from grfscope.tuning.changes import REGISTERS, SIMD, Change
from grfscope.tuning.compiler_search import CompilerSearch
from grfscope.tuning.figures import Figures
from grfscope.tuning.prices import price
from grfscope.tuning.results import Confirmation, Prediction, Suggestion, Tuning, Verdict
from grfscope.tuning.search import ModelSearch
from grfscope.tuning.spelling import spell
from grfscope.views.runs import Kernel, no_progress

_ALIKE = 0.05
"""A change must cut this share of the traffic to count as better than another, or than none."""
_PER_GROUP = 4
_MOST_FAILURES = 3


class Offers:
    def __init__(
        self,
        kernel: Kernel,
        machine: Machine,
        options: Options,
        model: ModelSearch | None,
        compiler: CompilerSearch,
        first_attempt: Kernel | None,
    ) -> None:
        self._kernel, self._machine, self._options = kernel, machine, options
        self._model, self._compiler, self._first_attempt = model, compiler, first_attempt
        self._patches: dict[Change, Patch] = {}

    def result(self) -> Tuning:
        model, compiler = self._model, self._compiler
        measured = [each for each in compiler.tried if self._is_worth_offering(each)]
        predicted = [each for each in (model.best() if model else ()) if not self._is_beaten(each)]
        everything = map(self._suggestion, dict.fromkeys([*measured, *predicted]))
        ranked = sorted(_folded(everything), key=lambda each: (each.is_refuted, *_rank(each)))
        listed = grouped((each.group, each.change) for each in ranked)
        kept = (each for each in ranked if each.change in listed[each.group][:_PER_GROUP])
        suggestions = tuple(replace(each, patch=self._patch(each.change)) for each in kept)
        failures = "; ".join(compiler.failures[:_MOST_FAILURES])
        failures += "; and others" * (len(compiler.failures) > _MOST_FAILURES)
        failed = [f"The compiler failed, took too long or ignored: {failures}."] * bool(failures)
        base = model.base if model else None
        is_compiled_spill = compiler.base is not None and compiler.base.figures.has_spills
        return Tuning(
            base=base.figures if base else None,
            failure=base.failure if base else None,
            suggestions=suggestions,
            runs=len(model.trials) if model else 0,
            notes=tuple(dict.fromkeys([*(model.notes if model else ()), *compiler.notes, *failed])),
            doubt=model.doubt if model else None,
            spills=bool(suggestions or is_compiled_spill or (model and model.spills)),
            compiled=(compiler.name, compiler.base.figures) if compiler.base else None,
            compiles=compiler.compiles,
        )

    def _is_worth_offering(self, change: Change) -> bool:
        outcome = self._compiler.outcome(change)
        assert outcome
        _, before, after = outcome
        is_less = _is_clearly_less(after.figures, before.figures)
        is_affordable = after.figures.is_affordable(before.figures)
        return is_less and is_affordable and not self._is_beaten(change)

    def _is_beaten(self, change: Change) -> bool:
        """Whether the compiler does as well with a part of it, or only moves the data to memory."""
        if (outcome := self._compiler.outcome(change)) is None:
            return False
        _, before, after = outcome
        parts = (each for each in self._compiler.tried if each.is_less_than(change))
        return after.moves_to_memory(before) or any(
            part.figures.is_affordable(before.figures)
            and not part.moves_to_memory(before)
            and not _is_clearly_less(after.figures, part.figures)
            for _, _, part in filter(None, map(self._compiler.outcome, parts))
        )

    def _suggestion(self, change: Change) -> Suggestion:
        kernel, machine, model = self._kernel, self._machine, self._model
        prediction, confirmation, recomputed, sizes = None, None, 0, (0, 0)
        if model and model.base and (trial := model.trials.get(change)) and trial.figures:
            prediction = Prediction(trial.figures, model.tuned.kernel_for(change, no_progress))
            recomputed = trial.recomputed - model.base.recomputed
            if model.base.figures:
                sizes = model.base.figures.spill_bytes, trial.figures.spill_bytes
        is_costly = bool(change.value(REGISTERS) or change.value(SIMD))
        measured = None
        if outcome := self._compiler.outcome(change):
            name, before, after = outcome
            verdict = _verdict(before.figures, after.figures, prediction)
            confirmation = Confirmation(name, before.figures, after.figures, verdict)
            measured, is_costly = (before, after), is_costly or after.costs_occupancy(before)
            sizes = before.figures.spill_bytes, after.figures.spill_bytes
        return Suggestion(
            change, is_costly, prediction, confirmation,
            change.target(machine, is_compiled=kernel.is_compiled), change.options(self._options),
            self._words(change), spell(change, machine, kernel.summary.device),
            tuple(price(change, machine, measured, recomputed, sizes)),
            measured[1].resources if measured else None,
        )  # fmt: skip

    def _words(self, change: Change) -> tuple[str, ...]:
        if (first := self._first_attempt) and NO_RETRY in change.early:
            return (f"--kernel={first.facts.short_name}@{first.facts.path.name}",)
        return ("--replay",) * bool(change.early and not self._kernel.is_compiled)

    def _patch(self, change: Change) -> Patch | None:
        if change.hints and change not in self._patches:
            assert isinstance(self._kernel, DumpedKernel) and self._kernel.recipe
            self._patches[change] = patch_for(self._kernel.recipe, change.hints)
        return self._patches.get(change)


def _verdict(before: Figures, after: Figures, prediction: Prediction | None) -> Verdict:
    if after == before:
        return Verdict.NO_EFFECT
    if after > before or not after.is_affordable(before):
        return Verdict.WORSE
    if prediction is None:
        return Verdict.COMPILED
    return Verdict.CONFIRMED if after.is_near(prediction.figures) else Verdict.UNLIKE


def _is_clearly_less(one: Figures, other: Figures) -> bool:
    return one.traffic < (1 - _ALIKE) * other.traffic


def _rank(suggestion: Suggestion) -> tuple[object, ...]:
    return suggestion.expected, *_effort(suggestion)


def _effort(suggestion: Suggestion) -> tuple[object, ...]:
    """Of changes that gain alike, the smallest wins, and of those the one that unrolls the most."""
    change = suggestion.change
    return change.size, suggestion.expected, -sum(h.count for h in change.hints), change.title


def _folded(suggestions: Iterable[Suggestion]) -> Iterator[Suggestion]:
    """Let one suggestion stand for those of its kind that gain about as much."""

    def kind(each: Suggestion) -> tuple[object, ...]:
        change = each.change
        target = change.value(REGISTERS), change.value(SIMD)
        return each.group, each.confirmation is None, bool(change.hints), target

    for same_kind in grouped((kind(each), each) for each in suggestions).values():
        waiting = sorted(same_kind, key=_rank)
        while waiting:
            best = waiting[0].expected
            alike = [each for each in waiting if not _is_clearly_less(best, each.expected)]
            del waiting[: len(alike)]
            chosen, *others = sorted(alike, key=_effort)
            yield replace(chosen, alike=tuple(each.change.title for each in others))
