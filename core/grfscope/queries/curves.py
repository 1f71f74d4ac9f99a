"""The pressure of one stage along the positions of another. No line is printed for it."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grfscope.queries.pairing import landmarks
from grfscope.target.types import File
from grfscope.views.asking import ask
from grfscope.views.runs import Run
from grfscope.views.stage import Origin, StageView

Floats = NDArray[np.floating[Any]]


class Curve(Struct, frozen=True, eq=False):
    """The GRF pressure of a stage that is not shown."""

    name: str
    origin: Origin
    pressure_origin: Origin
    figures: Floats
    """At the positions of the shown stage."""
    peak: float
    is_related: bool
    """The two stages have an instruction in common."""


def curve_of(run: Run, stage: str, shown: str) -> Curve:
    return ask(run, partial(_curve, stage, shown))


def arf_curves(run: Run, stage: str, shown: str) -> dict[File, Floats]:
    """Return the pressure of the flag and address files, where both stages use them."""
    return ask(run, partial(_arf_curves, stage, shown))


def stretched(other: StageView, view: StageView) -> Floats:
    """Return where each line of `other`, and its end, lies among the positions of `view`."""
    ends = len(view.lines), len(other.lines)
    there, here = np.array([(-1, -1), *landmarks(view, other), ends], np.float64).T
    return np.asarray(np.interp(np.arange(len(other.lines) + 1), here, there), np.float64)


def _curve(stage: str, shown: str, run: Run) -> Curve:
    other, view = run.view(stage), run.view(shown)
    ids = {line.id for line in view.outlines}
    return Curve(
        other.name, other.origin, other.pressure_origin, _projected(other, view, File.GRF),
        other.peak, any(line.id in ids for line in other.outlines),
    )  # fmt: skip


def _arf_curves(stage: str, shown: str, run: Run) -> dict[File, Floats]:
    other, view = run.view(stage), run.view(shown)
    files = [file for file in other.pressure if file is not File.GRF and file in view.pressure]
    return {file: _projected(other, view, file) for file in files}


def _projected(other: StageView, view: StageView, file: File) -> Floats:
    """Return the pressure of `other` at the positions of `view`. Gaps repeat the last figure."""
    figures = np.full(len(view.lines), -1.0)
    positions = stretched(other, view)[:-1].round().clip(0, len(figures) - 1).astype(np.intp)
    np.maximum.at(figures, positions, np.asarray(other.pressure[file], np.float64))
    last_known = np.maximum.accumulate(np.where(figures >= 0, np.arange(len(figures)), 0))
    return figures[last_known].clip(min=0.0)
