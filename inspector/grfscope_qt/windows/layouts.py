"""Where the panes are by default, in each of the two layouts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from msgspec import Struct
from PySide6.QtCore import Qt

from grfscope.saved.workspace import Layout

ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_ROOMY_WIDTH = 1500
_PLOTS = ("ranges", "registers", "agreement", "sweep")


class Plan(Struct, frozen=True):
    """A place is named after the pane that is in front there."""

    splits: Sequence[tuple[str, str, Qt.Orientation]]
    """Starting from one place, each split puts a new one to the right of an old one, or below."""
    tabs: Sequence[Sequence[str]]
    """The panes that share a place."""
    widths: Sequence[Mapping[str, float]]
    """In pixels. Places within a column come before the columns."""
    heights: Mapping[str, float]
    """As shares of the whole height."""


def plan_of(layout: Layout, width: int, em: int) -> Plan:
    """`em` is the height of a line of text."""
    return _source(width) if layout is Layout.SOURCE else _allocator(width, em)


def _allocator(width: int, em: int) -> Plan:
    """In a narrow window the diff and the CFG share a place."""
    is_roomy = width >= _ROOMY_WIDTH
    left, right = max(width * 0.135, 15 * em), width * 0.225
    middle = width - left - right - 8
    shares = {"code": 0.42, "diff": 0.35, "cfg": 0.23} if is_roomy else {"code": 0.56, "cfg": 0.44}
    return Plan(
        splits=[
            ("pipeline", "code", ACROSS),
            ("code", "why", ACROSS),
            ("pipeline", "options", DOWN),
            ("why", "annotations", DOWN),
            ("why", "tradeoff", DOWN),
            ("code", "pressure", DOWN),
            ("pressure", "ranges", DOWN),
            ("code", "cfg", ACROSS),
            *[("code", "diff", ACROSS)] * is_roomy,
        ],
        tabs=[
            (*_PLOTS, "resources"),
            ("why", "cause", "tune", "distance"),
            ("annotations", "holders", "region", "history"),
            ("diff", "source") if is_roomy else ("cfg", "diff", "source"),
        ],
        widths=[
            {name: middle * share for name, share in shares.items()},
            {"pipeline": left, "why": right, "pressure": middle},
        ],
        heights={"code": 0.45, "pressure": 0.28, "ranges": 0.27, "why": 0.52, "annotations": 0.48},
    )


def _source(width: int) -> Plan:
    left, right = width * 0.31, width * 0.25
    return Plan(
        splits=[
            ("cause", "source", ACROSS),
            ("cause", "why", DOWN),
            ("source", "pressure", DOWN),
            ("source", "holders", ACROSS),
        ],
        tabs=[
            ("cause", "tune", "distance", "resources", "tradeoff"),
            ("why", "annotations"),
            ("source", "code", "diff", "cfg"),
            ("holders", "pipeline", "options", "region"),
            ("pressure", *_PLOTS, "history"),
        ],
        widths=[
            {"source": width - left - right, "holders": right},
            {"cause": left, "pressure": width - left},
        ],
        heights={"cause": 0.64, "why": 0.36, "source": 0.64, "pressure": 0.36},
    )
