"""The allocator's input alone: what can be shown while a large kernel's run is worked out."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from grfscope.gen.g4.printer import print_program
from grfscope.gen.ir import Program, Variable
from grfscope.gen.present.run import GenRun
from grfscope.gen.present.source import Source
from grfscope.gen.present.stage import StageCode
from grfscope.views.decisions import Decision
from grfscope.views.runs import Outcome, Stage
from grfscope.views.stage import Origin

_INPUT = "input"
_NOTE = "This is the allocator's input alone. What was spilled is not known yet."


class PreviewRun(GenRun):
    def __init__(self, program: Program, source: Source) -> None:
        super().__init__(Origin.MODEL, [Stage(_INPUT, None)], _INPUT, source)
        self._program = program

    @property
    def outcome(self) -> Outcome:
        return Outcome(notes=(_NOTE,))

    def text(self, stage: str) -> str:
        return print_program(self._program)

    def _code(self, stage: str) -> StageCode:
        return StageCode(self._program)

    @property
    def _programs(self) -> Sequence[Program]:
        return [self._program]

    @property
    def _own_decisions(self) -> Sequence[Decision]:
        return ()

    @property
    def _spilled(self) -> Collection[Variable]:
        return ()
