"""Put a question to a run in the process that holds it, so that only the answer is sent."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from grfscope.views.runs import Run

_Answer = TypeVar("_Answer")


class RunElsewhere(ABC):
    """Stands for a run in another process. A view comes from there whole, with every line."""

    @abstractmethod
    def ask(self, question: Callable[[Run], _Answer]) -> _Answer: ...


def ask(run: Run, question: Callable[[Run], _Answer]) -> _Answer:
    """The question and its answer must be picklable."""
    return run.ask(question) if isinstance(run, RunElsewhere) else question(run)


def peak_of(run: Run, stage: str) -> float:
    return ask(run, partial(_peak, stage))


def _peak(stage: str, run: Run) -> float:
    return run.view(stage).peak
