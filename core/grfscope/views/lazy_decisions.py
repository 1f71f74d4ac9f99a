"""The decisions of a recorded run. Those of a replay cost a pass, and a report reads none."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from grfscope.support.lazy import LazyList
from grfscope.views.decisions import Decision
from grfscope.views.runs import Run


class WithReplay(LazyList[Decision]):
    def __init__(self, own: Sequence[Decision], replay: Callable[[], Iterable[Decision]]) -> None:
        super().__init__(lambda: [*own, *replay()])
        self.own = own


def own_decisions(run: Run) -> list[Decision]:
    """Return what the run itself decided, and replay nothing."""
    return [each for each in known_decisions(run) if each.origin is run.origin]


def known_decisions(run: Run) -> Sequence[Decision]:
    """Return all but those that `WithReplay` leaves for later."""
    return run.decisions.own if isinstance(run.decisions, WithReplay) else run.decisions
