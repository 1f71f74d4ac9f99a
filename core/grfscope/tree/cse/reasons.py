"""The pass's decisions, each with its sentence."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from grfscope.support.numbers import count
from grfscope.tree.cse.costs import boolean_costs
from grfscope.tree.cse.counting import CseCandidate, Exclusion, is_left_alone
from grfscope.tree.cse.lets import PASS, abridged, shared_decisions
from grfscope.tree.cse.run import CseResult, Sharing
from grfscope.tree.cse.skipper import Skip
from grfscope.tree.expressions import Op, variables_in
from grfscope.views.decisions import Decision, Verdict

LIMIT_OPTION = "cse.limit_bytes"

_FORMS = {
    Op.CAST: "a cast",
    Op.SELECT: "a conditional",
    Op.TERNARY: "a three-operand call",
    Op.POINTER: "a pointer into a buffer",
    Op.SLICE: "a slice of a variable",
}


class CseReasons:
    """A statement's id is its position in the input."""

    def __init__(self, sharing: Sharing, result: CseResult) -> None:
        self._sharing, self._result = sharing, result
        self._body, self._options = sharing.body, sharing.options
        self._depths = sharing.body.loop_depths()
        final = result.final
        self._shared = shared_decisions(
            final.body, final.origins, {name: t.candidate for name, t in final.temporaries.items()}
        )

    @cached_property
    def decisions(self) -> list[Decision]:
        """Return the decisions about the expressions that are shown to the user."""
        candidates = self._sharing.candidates.values()
        return [each for c in candidates if self._is_notable(c) for each in self.about(c)]

    def about(self, candidate: CseCandidate, *, search: bool = False) -> list[Decision]:
        """With `search`, try limits until a skipped expression stays, which takes a while."""
        stores = list(self._stores(candidate))
        if shared := self._shared.get(candidate):
            return [shared, *stores]
        if skip := self._result.skips.get(candidate):
            return [self._skipped(skip, search), *stores]
        return [*self._excluded(candidate), *stores]

    def _is_notable(self, candidate: CseCandidate) -> bool:
        expr = candidate.expr
        is_trivial = expr.op in (Op.POINTER, Op.SLICE) or (
            expr.op is Op.BROADCAST and expr.args[0].op is Op.CONSTANT
        )
        return candidate in self._shared or (
            not is_trivial and (candidate.uses > 1 or candidate in self._result.skips)
        )

    def _decision(self, candidate: CseCandidate, rule: str, text: str, at: int = -1) -> Decision:
        at = candidate.positions[0] if at < 0 else at
        return Decision(
            PASS, rule, Verdict.EXCLUDED, text, candidate.number, at, at,
            (("uses", candidate.uses),), loop_depth=self._depths[at],
        )  # fmt: skip

    def _skipped(self, skip: Skip, search: bool) -> Decision:
        candidate, limit, first = skip.temporary.candidate, self._result.limit, self._sharing.first
        cause = first.body.statements[skip.position]
        new = first.temporaries.get(cause.variable) if cause.variable else None
        if new is skip.temporary:
            where = "its own let"
        elif new:
            where = f"the let of {abridged(new.candidate.expr.text)}"
        else:
            where = f"{cause.variable} (line {cause.line})"
        rank = f"of the {skip.rivals:,} shared expressions held there it was the cheapest per byte"
        if skip.rivals == 1:
            rank = "it was the only shared expression held there"
        if search and self._sharing.is_searchable:
            flip = self._sharing.limit_to_keep(candidate, limit)
            stays = f"It stays at a limit of {flip:,} B."
        else:
            flip = self._sharing.safe_limits[candidate]
            stays = f"It stays at any limit from {flip:,} B."
        ratio = skip.cost / skip.size
        text = (
            f"Given up: cost {skip.cost:,} for {skip.size:,} B, or {ratio:.3g} per byte. "
            f"At {where}, {skip.usage:,} B were in use against a limit of {limit:,} B, "
            f"and {rank}. {stays}"
        )
        numbers = {"cost": skip.cost, "size": skip.size, "cost_per_byte": ratio}
        numbers |= {"usage": skip.usage, "limit": limit}
        return replace(
            self._decision(candidate, "limit", text),
            verdict=Verdict.SKIPPED,
            numbers=tuple(numbers.items()),
            option=LIMIT_OPTION,
            flip=flip,
        )

    def _excluded(self, candidate: CseCandidate) -> Iterator[Decision]:
        options, uses = self._options, candidate.uses
        option, flip = None, None
        if candidate.exclusion:
            rule, text = candidate.exclusion.value, _exclusion(candidate)
            if candidate.exclusion is Exclusion.BROADCAST and not options.broadcasts:
                option, flip = "cse.broadcasts", 1
        elif (cost := self._result.final.cheap_booleans.get(candidate)) is not None:
            shared, repeated = boolean_costs(cost, uses, options)
            rule, option = "boolean-cost", "cse.flag_load_cost"
            text = (
                f"A boolean is kept in an integer, and moved to a flag at each use. That costs "
                f"{shared:,}, which is no less than {repeated:,} for computing it {uses:,} times."
            )
        elif uses == 1 and candidate.inside:
            rule = "inside-a-repeat"
            text = (
                f"It counts as one use: it recurs only inside larger expressions that recur too, "
                f"such as {abridged(candidate.inside.expr.text)}."
            )
        elif uses < options.min_uses:
            rule, option, flip = "too-few-uses", "cse.min_uses", uses if uses > 1 else None
            text = f"It has {count(uses, 'use')}, and sharing takes {options.min_uses}."
        else:
            return
        yield replace(self._decision(candidate, rule, text), option=option, flip=flip)

    def _stores(self, candidate: CseCandidate) -> Iterator[Decision]:
        if candidate.exclusion or candidate.uses < self._options.min_uses:
            return
        text = "A store that holds a three-operand call is counted, and left as it is."
        for position in dict.fromkeys(candidate.positions):
            if is_left_alone(self._body.statements[position], self._options):
                decision = self._decision(candidate, "three-operand-store", text, position)
                yield replace(decision, option="cse.ternary_stores", flip=1)


def _exclusion(candidate: CseCandidate) -> str:
    expr = candidate.expr
    match candidate.exclusion:
        case Exclusion.LOAD:
            return "It reads a buffer, which may be written between two uses."
        case Exclusion.MUTABLE:
            name = next(each for each in variables_in(expr) if each.type.is_mutable)
            return f"It reads the mutable variable {name}, which may change between two uses."
        case Exclusion.BROADCAST:
            return "A broadcast is never shared: an instruction can read its scalar directly."
    return f"It is {_FORMS[expr.op]}. Only unary and binary operations and shuffles are shared."
