"""Lay one kernel's results out in rows and columns, for a heat map."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod, sqrt

from msgspec import Struct

from grfscope.matrix.compiling import Matrix, Result
from grfscope.matrix.variants import Variant

_MOST_COLUMNS = 8
_PALEST = 0.15


class Grid(Struct, frozen=True):
    rows: Sequence[str]
    columns: Sequence[tuple[str, ...]]
    """A column's title has a word for each of its axes."""
    cells: Sequence[Sequence[Result | None]]
    """None where the variant is not compiled yet, or lacks the kernel."""
    most_spill_bytes: int

    def heat(self, result: Result) -> float:
        """Return 0 without spills, and 1 for the largest. The root keeps small spills apart."""
        if not result.spill_bytes:
            return 0
        share = sqrt(result.spill_bytes / self.most_spill_bytes)
        return _PALEST + (1 - _PALEST) * share


def grid_of(matrix: Matrix, kernel: str | None) -> Grid:
    variants = list(matrix.plan.axes.variants())
    sizes = [len(set(axis)) for axis in zip(*(each.words for each in variants), strict=True)]
    varied = [at for at, size in enumerate(sizes) if size > 1] or [len(matrix.plan.axes.defines)]
    # The last axes go across, as far as they fit. The first one always goes down, and so do all
    # the defines if the target varies.
    defines = sum(at < len(matrix.plan.axes.defines) for at in varied)
    cut = defines if 0 < defines < len(varied) else 1
    while prod(sizes[at] for at in varied[cut:]) > _MOST_COLUMNS and cut < len(varied) - 1:
        cut += 1
    width = prod(sizes[at] for at in varied[cut:])

    def title(variant: Variant, axes: Sequence[int]) -> tuple[str, ...]:
        return tuple(variant.words[at] or "auto" for at in axes)

    def cell(variant: Variant) -> Result | None:
        results = matrix.done.get(variant, ())
        return next((each for each in results if each.kernel in (kernel, None)), None)

    cells = list(map(cell, variants))
    return Grid(
        rows=[" ".join(title(each, varied[:cut])) for each in variants[::width]],
        columns=[title(each, varied[cut:]) for each in variants[:width]],
        cells=[cells[at : at + width] for at in range(0, len(cells), width)],
        most_spill_bytes=max((each.spill_bytes or 0 for each in cells if each), default=0),
    )
