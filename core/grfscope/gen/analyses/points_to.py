"""What each address variable may point to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from grfscope.gen.ir import Form, Instruction, Operand, Program, Variable
from grfscope.target.types import File


class PointsTo:
    """Follows addresses through moves and arithmetic, wherever in the program they stand."""

    def __init__(self, program: Program, takers: Iterable[Instruction] | None = None) -> None:
        """`takers` are the instructions that take an address, if the caller knows them."""
        self._targets: dict[Variable, dict[Variable, None]] = defaultdict(dict)
        self.addressed: dict[Variable, None] = {}
        """The variables whose address is taken, as an ordered set."""
        self._partners: dict[Variable, set[Variable]] = defaultdict(set)
        address = Form.ADDRESS
        for instruction in program.instructions() if takers is None else takers:
            for source in instruction.srcs:
                if source.form is address and source.var is not None:
                    self.addressed[source.var] = None
                    if instruction.dst is not None and instruction.dst.var is not None:
                        self._targets[instruction.dst.var][source.var] = None
        if self.addressed:
            self._propagate(program)

    def of(self, operand: Operand) -> tuple[Variable, ...]:
        """Return what an indirect operand may touch: everything addressed, if nothing is known."""
        return self.through(operand.var)

    def through(self, pointer: Variable | None) -> tuple[Variable, ...]:
        known = self._targets.get(pointer) if pointer is not None else None
        return tuple(known or self.addressed)

    def families(self) -> dict[Variable, Variable]:
        """Map each variable that holds an address to one of those that it exchanges them with."""
        family: dict[Variable, Variable] = {}
        for first in (holder for holder, targets in self._targets.items() if targets):
            pending = [first]
            while pending:
                if (holder := pending.pop()) not in family:
                    family[holder] = first
                    pending += self._partners[holder]
        return family

    def _propagate(self, program: Program) -> None:
        flows: dict[Variable, dict[Variable, None]] = defaultdict(dict)
        for instruction in program.instructions():
            target = instruction.dst and instruction.dst.direct
            if target and target.file is not File.FLAG and not instruction.is_send:
                for source in instruction.srcs:
                    if source.direct and source.direct is not target:
                        flows[source.direct][target] = None
        for variable in program.variables:
            # An address that went through scratch memory comes back in another temporary.
            if variable.parent is not None:
                flows[variable][variable.parent] = flows[variable.parent][variable] = None
        pending = list(self._targets)
        while pending:
            source_variable = pending.pop()
            targets = self._targets[source_variable]
            for target in flows.get(source_variable, ()):
                self._partners[source_variable].add(target)
                self._partners[target].add(source_variable)
                if not targets.keys() <= self._targets[target].keys():
                    self._targets[target] |= targets
                    pending.append(target)
