"""Choose edits of the source, variable by variable, after which the model does not spill."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import accumulate

from msgspec.structs import replace

from grfscope.queries.advice import Action, Advice, action_for, carried_values, freed_by, in_part
from grfscope.queries.variables import (
    LiveVariable,
    StageVariables,
    Unnamed,
    VariableKey,
    variable_key,
)
from grfscope.target.types import File
from grfscope.tuning.bisection import least
from grfscope.tuning.pressure_reduction import reduction_order
from grfscope.views.stage import LiveRange, StageView

_MOST_BESIDE_SHRINKING = 4
"""Where an array must shrink anyway, only so many other edits are asked for."""

Plan = tuple[Advice, ...]


class Remedies:
    """`candidates` are the values that can be shortened, and `ends_spills` tries a set of them."""

    def __init__(
        self,
        view: StageView,
        usable: int,
        candidates: Collection[int],
        ends_spills: Callable[[Collection[int]], bool],
    ) -> None:
        self._view, self._usable, self._ends_spills = view, usable, ends_spills
        self._ranges = [live for live in view.ranges if live.value.id in candidates]
        self._variables = StageVariables(view)
        self._pressure = view.pressure[File.GRF]

    def plans(self) -> tuple[Plan, Plan]:
        """Return edits that together end the spills, and other such edits. Either may be empty."""
        order, enough = reduction_order(self._view, self._groups, self._usable)
        ranked = [self._groups[at] for at in order]

        def first(count: int) -> list[LiveRange]:
            return [live for group in ranked[:count] for live in group]

        count = least(lambda count: self._ends_spills(_ids(first(count))), enough, len(ranked))
        shrinking = self._shrinking(())
        if count:
            return self._advice(first(count)), shrinking
        if shrinking:
            return shrinking, ()
        others = self._advice(first(_MOST_BESIDE_SHRINKING))
        shrinking = self._shrinking(others) if others else ()
        return (*others, *shrinking) if shrinking else (), ()

    def for_spilled(self, names: Collection[str]) -> Plan:
        """Advise on just these values. No run of the model confirms it."""
        spilled = [live for live in self._ranges if live.value.name in names]
        carried: dict[VariableKey, list[LiveRange]] = defaultdict(list)
        for live in filter(self._is_carried, spilled):
            carried[variable_key(live.value)].append(live)
        advice = [*self._advice(live for live in spilled if not self._is_carried(live))]
        for key, ranges in carried.items():
            whole = self._at_fullest(
                [each for each in self._ranges if variable_key(each.value) == key]
            )
            lost = min(self._at_fullest(ranges).registers, whole.registers)
            advice.append(Advice(Action.SHRINK, whole, tuple(each.value for each in ranges), lost))
        return tuple(sorted(advice, key=lambda each: -each.registers))

    @cached_property
    def _carried(self) -> set[int]:
        return carried_values(self._view, self._view.ranges)

    @cached_property
    def _carried_variables(self) -> set[VariableKey]:
        values = (live.value for live in self._view.ranges if live.value.id in self._carried)
        return {value.parts[0].variable for value in values if value.parts}

    def _is_carried(self, live: LiveRange) -> bool:
        """The values that lead into and out of a carried variable are that variable too."""
        return live.value.id in self._carried or variable_key(live.value) in self._carried_variables

    @cached_property
    def _groups(self) -> list[list[LiveRange]]:
        """One edit changes a whole variable, or all the like values of a line."""
        groups: dict[VariableKey | int, list[LiveRange]] = defaultdict(list)
        for live in self._ranges:
            if not self._is_carried(live):
                key = variable_key(live.value)
                is_placeless = isinstance(key, Unnamed) and key.location is None
                groups[live.value.id if is_placeless else key].append(live)
        return list(groups.values())

    def _advice(self, ranges: Iterable[LiveRange]) -> Plan:
        by_variable = defaultdict(list)
        for live in ranges:
            by_variable[variable_key(live.value)].append(live)
        advice = []
        for own in by_variable.values():
            variable = self._at_fullest(own)
            values = tuple(live.value for live in own)
            advice.append(Advice(action_for(variable), variable, values, variable.registers))
        return tuple(sorted(advice, key=lambda each: -each.registers))

    def _at_fullest(self, ranges: Sequence[LiveRange]) -> LiveVariable:
        """Fold the ranges where they hold the most registers while the pressure is too high."""
        steps: dict[int, float] = defaultdict(float)
        for live in ranges:
            for start, end in live.segments:
                steps[start] += live.value.registers
                steps[end] -= live.value.registers
        span = range(min(steps), max(steps))
        held = dict(zip(span, accumulate(steps.get(at, 0.0) for at in span), strict=True))
        pressure, usable = self._pressure, self._usable
        at = max(span, key=lambda at: (held[at] > 0, pressure[at] > usable, held[at], pressure[at]))
        there = [live for live in ranges if live.covers(at)]
        return replace(self._variables.fold(there, at)[0], ranges=tuple(there))

    def _shrinking(self, others: Plan) -> Plan:
        """Give up the last elements of the variables that are carried at the peak."""
        peak = self._view.peak_position
        there = (live for live in self._ranges if self._is_carried(live) and live.covers(peak))
        variables = self._variables.fold(there, peak)
        values = [value for each in variables for value in reversed(each.values)]
        missing = self._pressure[peak] - self._usable - freed_by(others)
        totals = [*accumulate(each.registers for each in values)]
        if not values or totals[-1] < missing:
            return ()

        def plan(count: int) -> Plan:
            advice: list[Advice] = []
            for variable in variables:
                if (left := totals[count - 1] - freed_by(advice)) > 0:
                    advice.append(self._with_copies(in_part(Action.SHRINK, variable, left)))
            return tuple(advice)

        def ends_spills(count: int) -> bool:
            return self._ends_spills(
                {v.id for each in (*others, *plan(count)) for v in each.values}
            )

        count = least(ends_spills, 1 + sum(total < missing for total in totals), len(values))
        return plan(count) if count else ()

    def _with_copies(self, advice: Advice) -> Advice:
        """An element that is given up is gone from all of the kernel, not only from the peak."""
        gone = {part for value in advice.values for part in value.parts}
        copies = (each.value for each in self._ranges if each.value.parts)
        values = [*advice.values, *(each for each in copies if gone.issuperset(each.parts))]
        return replace(advice, values=tuple(dict.fromkeys(values)))


def _ids(ranges: Iterable[LiveRange]) -> set[int]:
    return {live.value.id for live in ranges}
