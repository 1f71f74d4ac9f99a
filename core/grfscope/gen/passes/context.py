"""What the passes of one run share."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct, field

from grfscope.gen.analyses.augmentation import Demands
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import Liveness, compute_liveness
from grfscope.gen.analyses.table import CodeTable
from grfscope.gen.builder import Builder
from grfscope.gen.ir import Instruction, Program, Variable
from grfscope.options.settings import Options
from grfscope.target.machine import Machine
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict


class CannotAllocateError(Exception):
    """The kernel does not fit under these options. The text says why."""


class Context(Struct):
    options: Options
    machine: Machine
    builder: Builder
    flow: ControlFlow
    demands: Demands = field(default_factory=Demands)
    decisions: list[Decision] = field(default_factory=list)
    table: CodeTable | None = None
    """That of the code analysed last. The next analysis reads only what has changed since."""

    def table_of(self, program: Program) -> CodeTable:
        if self.table is None or self.table.program is not program:
            self.table = CodeTable(program, self.table)
        return self.table

    def liveness(self, program: Program, file: File = File.GRF) -> Liveness:
        liveness = compute_liveness(program, file, self.flow, self.builder, self.table)
        self.table = liveness.table
        return liveness

    @property
    def loop_flow(self) -> ControlFlow:
        """The graph in which splitting and -newspillcost look for loops.

        IGC 1.0.12504 follows calls there, so it misses a loop whose callee has earlier callers.
        """
        follows_calls = self.machine.rules.loops_include_callees
        return self.flow.without_functions if follows_calls else self.flow

    def decide(
        self,
        pass_name: str,
        rule: str,
        verdict: Verdict,
        text: str,
        variable: Variable | None = None,
        at: Instruction | None = None,
        block: int | None = None,
        option: str | None = None,
        flip: float | None = None,
        **numbers: float,
    ) -> None:
        self.decisions.append(
            Decision(
                pass_name, rule, verdict, text, None if variable is None else variable.origin.id,
                None if at is None else at.id, None if at is None else at.anchor,
                tuple(numbers.items()), option, flip,
                0 if block is None else self.flow.nesting.depth[block],
            )
        )  # fmt: skip

    def is_pinned(self, variable: Variable) -> bool:
        return bool(self.pinned([variable]))

    def pinned(self, variables: Iterable[Variable]) -> set[Variable]:
        """Return those that the user has pinned or forced to spill."""
        names = self.options.overrides.keep | self.options.overrides.spill
        return {each for each in variables if each.label in names} if names else set()

    def all_lanes_on(self, block: int) -> bool:
        """Return whether no lane can be inactive. Only CM threads start with all lanes on."""
        return self.machine.is_cm and not self.flow.divergent[block]

    def switched_off(self, pass_name: str, finalizer_option: str | None = None) -> bool:
        """Return whether the user or the finalizer's options skip a pass, and record it if so."""
        if not self.options.enabled(pass_name):
            why = "It is switched off."
        elif finalizer_option and self.machine.has(finalizer_option):
            why = f"The finalizer's options include {finalizer_option}."
        else:
            return False
        if not any(d.pass_name == pass_name and d.rule == "switched-off" for d in self.decisions):
            self.decide(pass_name, "switched-off", Verdict.SKIPPED, why)
        return True
