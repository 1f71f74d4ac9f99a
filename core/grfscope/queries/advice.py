"""What an author can do about a variable that holds registers."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import pairwise

from msgspec import Struct

from grfscope.queries.variables import LiveVariable
from grfscope.support.grouping import grouped
from grfscope.views.stage import LiveRange, StageView, Value
from grfscope.views.variables import VariableKind

_LEAST_WORTH_NAMING = 2
"""Fewer registers than this are not worth an edit of the source."""
_MOST_ESTIMATES = 4
_FAR_APART = 50
"""Uses with more instructions between them are not served by one reload."""
_LEAST_SHARE_BESIDE_SHRINKING = 0.25
"""Where an array must shrink anyway, an edit that frees less of the excess only distracts."""


class Action(StrEnum):
    RELOAD = "reload"
    LOAD_LATER = "load later"
    RECOMPUTE = "recompute"
    SHRINK = "shrink"


class Advice(Struct, frozen=True):
    action: Action
    variable: LiveVariable
    values: tuple[Value, ...]
    """Those that the edit takes out of the registers."""
    registers: float
    """What that frees where the variable holds the most."""

    @property
    def elements_left(self) -> int | None:
        """For an array that must shrink, how many of its elements may stay."""
        source = self.variable.source
        if self.action is not Action.SHRINK or source is None or not source.dimensions:
            return None
        share = 1 - self.registers / self.variable.registers
        return max(math.floor(math.prod(source.dimensions) * share + 1e-6), 0)


def action_for(variable: LiveVariable) -> Action:
    """A value that is carried round a loop cannot be made again, so its variable must shrink."""
    if variable.kind is VariableKind.LOOP_CARRIED:
        return Action.SHRINK
    loaded = sum(each.registers for each in variable.values if each.description.is_load)
    if 2 * loaded <= variable.registers:
        return Action.RECOMPUTE
    is_read_again = any(len(live.uses) > 1 for live in variable.ranges)
    is_invariant = variable.kind is VariableKind.INVARIANT
    return Action.RELOAD if is_invariant or is_read_again else Action.LOAD_LATER


def in_part(action: Action, variable: LiveVariable, registers: float) -> Advice:
    """Take the variable's last values, until they make up that many registers."""
    values, freed = list[Value](), 0.0
    for value in reversed(variable.values):
        if freed < registers:
            values.append(value)
            freed += value.registers
    return Advice(action, variable, tuple(reversed(values)), freed)


def carried_values(view: StageView, ranges: Iterable[LiveRange]) -> set[int]:
    """Return the ids of those values that any loop carries from one iteration to the next."""
    starts = grouped(
        (at, view.blocks[loop.header].start) for loop in view.loops for at in loop.reach
    )
    carried = set()
    for live in ranges:
        around = {start for at in live.defs for start in starts[view.block_at(at)]}
        if any(live.covers(start) and start not in live.defs for start in around):
            carried.add(live.value.id)
    return carried


def estimate_advice(
    view: StageView, variables: Sequence[LiveVariable], excess: int
) -> list[Advice]:
    """Choose edits at one position by arithmetic alone, until they free `excess` registers."""
    worthy = [each for each in variables if _can_be_edited(each)]
    carried = carried_values(view, (live for each in worthy for live in each.ranges))
    must_shrink = [
        each
        for each in worthy
        if each.kind is VariableKind.LOOP_CARRIED or any(v.id in carried for v in each.values)
    ]
    others = [each for each in worthy if each not in must_shrink]
    if must_shrink and sum(each.registers for each in others) < excess:
        least = _LEAST_SHARE_BESIDE_SHRINKING * excess
        others = [each for each in others if each.registers >= least]
    # Of two that are equally large, the one that lives longer is the better one to take out.
    others.sort(key=lambda each: (-each.registers, -max(r.segments[-1][1] for r in each.ranges)))
    advice: list[Advice] = []
    for variable in others[:_MOST_ESTIMATES]:
        if (missing := excess - freed_by(advice)) > 0:
            # One edit serves all of a variable or a line, but not values that are merely alike.
            is_one_edit = variable.location is not None
            wanted = variable.registers if is_one_edit else missing
            advice.append(in_part(action_for(variable), variable, wanted))
    missing = excess - sum(each.registers for each in others)
    for variable in must_shrink[:_MOST_ESTIMATES]:
        if missing > 0:
            advice.append(in_part(Action.SHRINK, variable, missing))
            missing -= advice[-1].registers
    return sorted(advice, key=lambda each: -each.registers)


def reload_points(view: StageView, advice: Advice) -> list[int]:
    """Return the first position of each run of uses that needs a reload of its own."""
    variable = advice.variable
    if advice.action is not Action.RELOAD:
        return []
    uses = sorted({at for live in variable.ranges for at in live.uses})
    if variable.loop and variable.kind is VariableKind.INVARIANT:
        reach = variable.loop.reach
        uses = [at for at in uses if view.block_at(at) in reach]
    return uses[:1] + [at for before, at in pairwise(uses) if at - before > _FAR_APART]


def freed_by(advice: Iterable[Advice]) -> float:
    return sum(each.registers for each in advice)


def _can_be_edited(variable: LiveVariable) -> bool:
    """What the thread gets on entry, such as an argument, is made by no line of the kernel."""
    is_made = any(live.defs for live in variable.ranges)
    return is_made and variable.registers >= _LEAST_WORTH_NAMING
