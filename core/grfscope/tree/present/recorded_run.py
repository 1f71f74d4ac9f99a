"""oneDNN's own run, from its log."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from grfscope.tree.cse.counting import CseCandidate
from grfscope.tree.cse.lets import PASS, shared_decisions
from grfscope.tree.cse.reasons import CseReasons
from grfscope.tree.expressions import Expr
from grfscope.tree.logs import LoggedSkip
from grfscope.tree.present.cse_input import CseInput
from grfscope.tree.present.run import TreeRun
from grfscope.tree.present.series import LoggedSeries
from grfscope.tree.present.stage import TreeListing
from grfscope.tree.present.why import TreeFacts
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import Outcome, Section, Stage
from grfscope.views.stage import Origin

_OUTCOMES = (Verdict.SHARED, Verdict.SKIPPED)


class TreeRecordedRun(TreeRun):
    def __init__(
        self, cse_input: CseInput, series: LoggedSeries, skips: Sequence[LoggedSkip]
    ) -> None:
        stages = [Stage(name, PASS if name == PASS else None) for name in series.names]
        final = PASS if PASS in series.names else cse_input.name
        super().__init__(Origin.RECORDED, cse_input, stages, final)
        self._series, self._skips = series, skips
        self._has_run = final != cse_input.name

    @cached_property
    def outcome(self) -> Outcome:
        return self._figures(has_run=self._has_run)

    @cached_property
    def decisions(self) -> Sequence[Decision]:
        """The log does not say why an expression was excluded. A replay of the pass does."""
        if not self._has_run:
            return ()
        replayed = (each for each in self._replay.decisions if each.verdict not in _OUTCOMES)
        return [*self._recorded.values(), *replayed]

    @property
    def _held(self) -> Mapping[Expr, CseCandidate]:
        return self._series.held

    def _listing(self, stage: str) -> TreeListing:
        return self._series.listing(stage)

    def _reasons(
        self, candidate: CseCandidate, facts: TreeFacts
    ) -> tuple[list[Decision], list[Section]]:
        if not self._has_run:
            return [], [facts.remark("Why it is not shared", "The log does not show the pass.")]
        own = [self._recorded[candidate]] if candidate in self._recorded else []
        replayed = self._replay.about(candidate, search=True)
        verdicts = [each.verdict for each in replayed if each.verdict in _OUTCOMES]
        if verdicts != [each.verdict for each in own]:
            text = (
                f"In a replay of the pass it is {verdicts[0] if verdicts else 'not shared'}, "
                "so the model cannot tell the reason. Its limit or scopes may differ from oneDNN's."
            )
            replayed = [Decision(PASS, "replay-disagrees", Verdict.REFUSED, text, candidate.number)]
        decisions = own + [each for each in replayed if each.verdict is not Verdict.SHARED]
        return decisions, facts.sections(decisions)

    @cached_property
    def _replay(self) -> CseReasons:
        sharing = self._cse_input.sharing
        return CseReasons(sharing, sharing.under(self._cse_input.budget.limit))

    @cached_property
    def _recorded(self) -> dict[CseCandidate, Decision]:
        listing, body = self._listing(PASS), self._cse_input.body
        decisions = shared_decisions(listing.body, listing.ids, self._held)
        by_text = defaultdict(list)
        for candidate in reversed(self._cse_input.sharing.candidates.values()):
            if candidate.uses > 1 and candidate not in decisions:
                by_text[candidate.expr.text].append(candidate)
        depths = body.loop_depths()
        for text, cost, size in self._skips:
            if by_text[text]:
                candidate = by_text[text].pop()
                at, ratio = candidate.positions[0], cost / size
                said = f"oneDNN gave it up: cost {cost:,} for {size:,} B, or {ratio:.3g} per byte."
                numbers = ("cost", cost), ("size", size), ("cost_per_byte", ratio)
                decisions[candidate] = Decision(
                    PASS, "limit", Verdict.SKIPPED, said, candidate.number, at, at, numbers,
                    loop_depth=depths[at],
                )  # fmt: skip
        return {key: replace(each, origin=Origin.RECORDED) for key, each in decisions.items()}
