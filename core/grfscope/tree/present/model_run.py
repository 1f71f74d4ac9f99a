"""The model's run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from grfscope.support.collector import collector_paused
from grfscope.tree.checker import check
from grfscope.tree.cse.counting import CseCandidate
from grfscope.tree.cse.lets import PASS, let_id
from grfscope.tree.cse.reasons import CseReasons
from grfscope.tree.cse.run import CseResult
from grfscope.tree.expressions import Expr
from grfscope.tree.present.cse_input import CseInput
from grfscope.tree.present.run import TreeRun
from grfscope.tree.present.stage import TreeListing
from grfscope.tree.present.why import TreeFacts
from grfscope.views.decisions import Decision
from grfscope.views.runs import Outcome, Section, Stage
from grfscope.views.stage import Origin

_FAITHFUL = (
    "The model may have failed by repeating oneDNN's faults: it defines what a while condition or "
    "a loop's step shares inside the loop (see cse.before_while), and takes a slice of a mutable "
    "variable for constant."
)


class TreeModelRun(TreeRun):
    def __init__(self, cse_input: CseInput, result: CseResult | None) -> None:
        """There is no result if the pass is switched off."""
        stages = Stage(cse_input.name, None), Stage(PASS, PASS)
        super().__init__(Origin.MODEL, cse_input, stages, PASS)
        self._result = result

    @cached_property
    @collector_paused()
    def outcome(self) -> Outcome:
        checked = check(self._cse_input.body, self._listing(PASS).body)
        notes = [_FAITHFUL] * bool(checked.failures)
        return replace(self._figures(*notes, has_run=self._result is not None), check=checked)

    @property
    def decisions(self) -> Sequence[Decision]:
        return self.reasons.decisions if self.reasons else ()

    @cached_property
    def reasons(self) -> CseReasons | None:
        return CseReasons(self._cse_input.sharing, self._result) if self._result else None

    @cached_property
    def _held(self) -> Mapping[Expr, CseCandidate]:
        temporaries = self._result.final.temporaries if self._result else {}
        return {variable: each.candidate for variable, each in temporaries.items()}

    def _listing(self, stage: str) -> TreeListing:
        if stage != PASS or self._result is None:
            return self._cse_input.listing
        final = self._result.final
        added = {
            position: let_id(self._held[statement.variable].number)
            for position, statement in enumerate(final.body.statements)
            if statement.variable is not None and statement.variable in self._held
        }
        ids = [added[at] if origin is None else origin for at, origin in enumerate(final.origins)]
        return TreeListing(final.body, ids, self._cse_input.reading.free, set(added.values()))

    def _reasons(
        self, candidate: CseCandidate, facts: TreeFacts
    ) -> tuple[list[Decision], list[Section]]:
        if self.reasons is None:
            return [], [facts.remark("Why it is not shared", "The pass is switched off.")]
        decisions = self.reasons.about(candidate, search=True)
        return decisions, facts.sections(decisions)
