"""One run of the model, reduced to what a search needs."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property

from msgspec import Struct

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.ir import Program
from grfscope.gen.model import Model
from grfscope.gen.present.source import Source
from grfscope.options.settings import Options
from grfscope.tuning.candidates import candidate_edits
from grfscope.tuning.changes import Edit
from grfscope.tuning.figures import Figures, count_figures
from grfscope.views.runs import Progress


class Bench:
    """A kernel's input inside a worker. Its model caches the phases that an edit leaves alone."""

    def __init__(self, program: Program, source: Source) -> None:
        self.program, self.source = program, source

    @cached_property
    def model(self) -> Model:
        return Model(self.program)


class Trial(Struct, frozen=True):
    figures: Figures | None
    """None if the kernel cannot be allocated."""
    failure: str | None
    recomputed: int
    """Instructions that remat adds, less those that it removes."""
    candidates: tuple[Edit, ...]


def run_trial(
    bench: Bench,
    progress: Progress,
    *,
    options: Options,
    passes: int = 1,
    only: Collection[str] | None = None,
) -> Trial:
    """With `only`, candidate edits are drawn from no other values than those of these names."""
    history = bench.model.run(options, progress)
    figures = None
    if history.failure is None:
        program = history.stages[-1].program
        blocks = zip(program.blocks, ControlFlow(program).nesting.depth, strict=True)
        code = ((each.role, depth) for block, depth in blocks for each in block.instructions)
        figures = count_figures(code, history.spill_bytes, passes)
    recomputed = history.remat_added - history.remat_removed
    return Trial(figures, history.failure, recomputed, candidate_edits(history, options, only))
