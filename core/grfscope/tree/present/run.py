"""What oneDNN's run and the model's have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property

from grfscope.support.collector import collector_paused
from grfscope.support.errors import GrfscopeError
from grfscope.tree.cse.counting import CseCandidate
from grfscope.tree.cse.lets import PASS
from grfscope.tree.expressions import Expr
from grfscope.tree.ir import round_up
from grfscope.tree.logs import CSE_PASS
from grfscope.tree.present.cse_input import INPUT, CseInput
from grfscope.tree.present.stage import Canvas, TreeListing, build_view
from grfscope.tree.present.values import expression_values, variable_values
from grfscope.tree.present.why import TreeFacts
from grfscope.tree.printer import print_body
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import CseFigures, Explanation, Outcome, Section, Stage, TreeFigures
from grfscope.views.stage import Origin, StageView, Value

_OVER = "The result is {:,} B over the limit: the pass gives up only the lets that it makes."


class TreeRun(ABC):
    """Implements `runs.Run`."""

    def __init__(
        self, origin: Origin, cse_input: CseInput, stages: Sequence[Stage], final: str
    ) -> None:
        self.origin, self.stages = origin, stages
        self.main_stage, self.final_stage = cse_input.name, final
        self._cse_input = cse_input
        self._views: dict[str, StageView] = {}

    @property
    @abstractmethod
    def outcome(self) -> Outcome: ...

    @property
    @abstractmethod
    def decisions(self) -> Sequence[Decision]: ...

    @property
    def effects(self) -> Mapping[str, str]:
        figures = self.outcome.cse
        return {PASS: f"{figures.shared:,} shared, {figures.skipped:,} skipped"} if figures else {}

    @cached_property
    def values(self) -> dict[int, Value]:
        sharing, free = self._cse_input.sharing, self._cse_input.reading.free
        path = self._cse_input.source_name
        values = variable_values(sharing.body, free, sharing.numbering, sharing.sizes, path)
        skipped = {each.value for each in self._own(Verdict.SKIPPED)}
        return values | expression_values(sharing, self._held, skipped, path)

    @property
    def costliest_spill(self) -> int | None:
        """CSE spills nothing, so return the costliest skipped expression or the best shared."""
        for verdict, figure in ((Verdict.SKIPPED, "cost"), (Verdict.SHARED, "operations_saved")):
            if decisions := self._own(verdict):
                return max(decisions, key=lambda each: dict(each.numbers)[figure]).value
        return None

    @collector_paused()
    def view(self, stage: str) -> StageView:
        if stage not in self._views:
            listing, canvas = self._listing(stage), self._canvas
            own = variable_values(
                listing.body, listing.free, canvas.numbering, canvas.sizes, canvas.source_name
            )
            self.values = own | self.values  # Other passes have variables of their own.
            self._views[stage] = build_view(stage, listing, canvas, self.values)
        return self._views[stage]

    def explain(self, value: int, stage: str | None = None) -> Explanation:
        facts = TreeFacts(self.values[value], self.view(stage or self.main_stage))
        candidate = self._cse_input.sharing.candidates.get(value)
        if candidate is None:
            return facts.of_variable()
        return facts.of_expression(candidate, *self._reasons(candidate, facts))

    def text(self, stage: str) -> str:
        names = [each.name for each in self.stages]
        stage = {INPUT: self.main_stage, CSE_PASS: PASS}.get(stage, stage)
        if stage not in names:
            raise GrfscopeError(f"there is no stage {stage!r}; the stages are {', '.join(names)}")
        return print_body(self._listing(stage).body)

    @abstractmethod
    def _listing(self, stage: str) -> TreeListing: ...

    @property
    @abstractmethod
    def _held(self) -> Mapping[Expr, CseCandidate]:
        """The expression of each temporary."""

    @abstractmethod
    def _reasons(
        self, candidate: CseCandidate, facts: TreeFacts
    ) -> tuple[list[Decision], list[Section]]:
        """Return the decisions about an expression, and the sections that tell them."""

    def _own(self, verdict: Verdict) -> list[Decision]:
        return [d for d in self.decisions if d.verdict is verdict and d.origin is self.origin]

    def _figures(self, *notes: str, has_run: bool) -> Outcome:
        cse_input, limit = self._cse_input, self._cse_input.budget.limit
        body, register = self._listing(self.final_stage).body, cse_input.sharing.sizes.alloc
        usage = body.usage(cse_input.sharing.sizes)
        peak = round_up(max(usage), register)
        operations, excess = body.operations, max(max(usage) - limit, 0)
        skipped, saved = len(self._own(Verdict.SKIPPED)), cse_input.body.operations - operations
        sharing = CseFigures(len(self._held), skipped, saved, limit)
        return Outcome(
            pressure=tuple(-(-used // register) for used in usage),
            peak=peak // register,
            tree=TreeFigures(peak, operations, excess, sharing if has_run else None),
            notes=(*notes, *[_OVER.format(excess)] * bool(excess and has_run), *cse_input.notes),
        )

    @cached_property
    def _canvas(self) -> Canvas:
        cse_input, final = self._cse_input, self._listing(self.final_stage).body
        lets = (each for each in final.statements if each.variable in self._held)
        return Canvas(
            self.origin,
            cse_input.sharing.numbering.seeing_through(lets),
            {each.value for each in self.decisions},
            cse_input.sharing.sizes,
            cse_input.budget.limit,
            cse_input.source_name,
            cse_input.reading.source,
        )
