"""Follow the spilled constants, which IGC 2.x sets again where they are used instead of filling."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable

from grfscope.gen.ir import Form, Instruction, Kind, Operand, Variable
from grfscope.gen.recorded.webs import DumpWeb, DumpWebs

Constant = tuple[str, str]
"""The type of a scalar, and the immediate that it is set to."""


def constants_set_by(
    code: Iterable[Instruction], among: Collection[Variable] | None = None
) -> dict[Variable, Constant]:
    moves = (each for each in code if each.lanes == 1 and each.opcode == "mov")
    return {
        variable: constant
        for each in moves
        if each.dst and (variable := each.dst.direct) and (constant := _constant(each))
        if variable.elements == 1 and (among is None or variable in among)
    }


def _constant(move: Instruction) -> Constant | None:
    is_constant = move.lanes == 1 and move.srcs[0].form is Form.IMMEDIATE
    return (move.dst.type, move.srcs[0].text) if is_constant and move.dst else None


class ConstantCopies:
    """A copy is set just before a use and serves the next few too, or is set before a loop."""

    def __init__(self, webs: DumpWebs, constants: dict[Variable, Constant]) -> None:
        self._webs, self._constants = webs, constants
        self._values = set(self._constants.values())
        self._for_use: dict[Constant, list[DumpWeb]] = defaultdict(list)
        self._for_loop: dict[Constant, list[DumpWeb]] = defaultdict(list)
        """The copies that nothing has read yet."""
        self._in_block: dict[Variable, DumpWeb] = {}
        self._in_loop: dict[Variable, DumpWeb] = {}
        self._served: dict[Constant, set[Variable]] = defaultdict(set)
        """The variables that have taken a copy since the last one was set before a loop."""

    def enter_block(self) -> None:
        self._in_block.clear()

    def take_move(self, move: Instruction) -> bool:
        """Return whether a new move sets a copy. One before a loop has no `$` number."""
        constant = _constant(move)
        if constant is None or constant not in self._values or move.dst is None or move.dst.var:
            return False
        web = self._webs.start(None, Kind.SPLIT if move.visa is None else Kind.REMAT)
        web.add(move.dst, None, True)
        web.is_read = True  # Keeps it from the reads that look for a fill.
        if move.visa is None:
            self._for_loop[constant].append(web)
            self._served[constant].clear()
        else:
            self._for_use[constant].append(web)
        return True

    def take_read(self, operand: Operand, before: Variable) -> bool:
        if (constant := self._constants.get(before)) is None:
            return False
        if self._for_use[constant]:
            self._in_block[before] = self._for_use[constant].pop(0)
        web = self._in_block.get(before)
        if web is None and self._for_loop[constant] and before not in self._served[constant]:
            self._in_loop[before] = self._for_loop[constant].pop(0)
            self._served[constant].add(before)
        if web := web or self._in_loop.get(before):
            web.add(operand, before, False)
        return web is not None
