"""What a model run leaves behind: the program after each pass, the decisions, the counters."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct, field

from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.pressure import Pressure
from grfscope.gen.analyses.table import CodeTable
from grfscope.gen.ir import Program, Variable
from grfscope.gen.passes.allowance import SpillTally
from grfscope.options.settings import Options
from grfscope.views.decisions import Decision
from grfscope.views.runs import FileSpills

INPUT = "input"


class Snapshot(Struct, frozen=True):
    name: str
    """The pass's name; from its second run on, followed by the round: `grf-spill.2`."""
    pass_name: str | None
    program: Program
    aligns: Mapping[Variable, int] = field(default_factory=dict)
    """The alignments that allocation had raised by then. Pressure depends on them."""


class History(Struct):
    prepared: Program
    """The input with the blocks and variables that every allocation adds first."""
    options: Options = field(default_factory=Options)
    stages: list[Snapshot] = field(default_factory=list)
    """The input, `colour`, each pass that changed the code, and `allocate` if it was reached."""
    decisions: list[Decision] = field(default_factory=list)
    pressure: Pressure | None = None
    """Of the stage `colour`, the code that enters the colouring that the compiler lists."""
    liveness: Liveness | None = None
    """Of the same stage. Its view needs no analysis of its own."""
    spilled: list[Variable] = field(default_factory=list)
    """The general variables of all rounds."""
    spill_bytes: int = 0
    remat_added: int = 0
    remat_removed: int = 0
    flag_spill: FileSpills = field(default_factory=lambda: FileSpills((), 0, 0))
    address_spill: FileSpills = field(default_factory=lambda: FileSpills((), 0, 0))
    grf_reason: str | None = None
    """How the register count came about, if allocation chose it."""
    tally: SpillTally = field(default_factory=SpillTally)
    failure: str | None = None
    """Why no allocation was found."""
    table: CodeTable | None = None
    """That of the code analysed last, from which the views take most of their rows."""
