"""Final code as the allocator counted it, with the spilled values back in their registers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec.structs import replace

from grfscope.queries.variables import LiveVariable, variables_at
from grfscope.target.types import File
from grfscope.views.runs import FINAL_CODE
from grfscope.views.stage import LiveRange, StageView

_Segments = tuple[tuple[int, int], ...]


def variables_at_peak(view: StageView) -> list[LiveVariable]:
    """Return what is live where the most registers are wanted, whether it is spilled or not."""
    if view.name == FINAL_CODE and any(live.value.in_memory for live in view.ranges):
        view = unspilled(view)
    return variables_at(view, view.peak_position)


def unspilled(view: StageView) -> StageView:
    """A value takes all its registers while any part of it is live, in scratch or in a temporary.

    The temporaries of spill code are left out, since they only repeat the values that they hold.
    """
    spilled = {live.value.id: live for live in view.ranges if live.value.in_memory}
    temporaries = _temporaries(view)
    kept = [
        live
        for live in view.ranges
        if not live.value.in_memory and live.value.parent not in spilled
    ]
    restored = _restored([*spilled.values()], temporaries)
    ranges = sorted((*kept, *restored), key=lambda live: live.segments[0])
    length = len(view.lines)
    counts = zip(
        view.pressure[File.GRF],
        *(_registers(each, length) for each in (temporaries, restored, ranges)),
        strict=False,
    )
    totals = [max(busy - repeated + back, whole) for busy, repeated, back, whole in counts]
    return replace(view, ranges=ranges, pressure={**view.pressure, File.GRF: totals})


def in_temporaries(view: StageView) -> Iterable[float]:
    """Return how many registers the temporaries of spill code take at each position."""
    return _registers(_temporaries(view), len(view.lines))


def _temporaries(view: StageView) -> list[LiveRange]:
    spilled = {live.value.id for live in view.ranges if live.value.in_memory}
    return [live for live in view.ranges if live.value.parent in spilled]


def _restored(spilled: Sequence[LiveRange], temporaries: Iterable[LiveRange]) -> list[LiveRange]:
    """The temporary of a merged message holds every value that the message stores or loads."""
    segments = {live.value.id: list(live.segments) for live in spilled}
    stored: dict[int, list[int]] = defaultdict(list)
    loaded: dict[int, list[int]] = defaultdict(list)
    for live in spilled:
        for moved, positions in ((stored, live.defs), (loaded, live.uses)):
            for position in positions:
                moved[position].append(live.value.id)
    for temporary in temporaries:
        held = {each for position in temporary.defs for each in loaded.get(position, ())}
        held |= {each for position in temporary.uses for each in stored.get(position, ())}
        for each in held:
            segments[each] += temporary.segments
    return [
        replace(
            live,
            value=replace(live.value, registers=live.value.in_memory),
            segments=_joined(segments[live.value.id]),
        )
        for live in spilled
    ]


def _joined(segments: Iterable[tuple[int, int]]) -> _Segments:
    joined: list[tuple[int, int]] = []
    for start, end in sorted(segments):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return tuple(joined)


def _registers(ranges: Iterable[LiveRange], length: int) -> Iterable[float]:
    """Return how many general registers the ranges take at each position."""
    steps = [0.0] * (length + 1)
    for live in ranges:
        for start, end in live.segments if live.value.file is File.GRF else ():
            steps[start] += live.value.registers
            steps[end] -= live.value.registers
    return accumulate(steps)
