"""Make the blocks of a stage. Those that a pass left alone are shared with the stage before."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen.g4.dump import Dump
from grfscope.gen.g4.reader import join_blocks
from grfscope.gen.g4.syntax import BlockLine
from grfscope.gen.ir import Block, Instruction, Variable


class _Contents(Struct, frozen=True):
    code: Sequence[Instruction]
    variables: set[Variable]


class SharedBlocks:
    """Serves one series, a stage after the other."""

    def __init__(self) -> None:
        self._heads: list[BlockLine] = []
        self._blocks: list[Block] = []
        self._contents: dict[int, _Contents] = {}
        """Of the latest stage, by the number of the block."""

    def advance(self, dump: Dump, code: Sequence[Sequence[Instruction]]) -> list[Block]:
        """Return the blocks of the next dump, given the finished instructions of each."""
        heads = [block.head for block in dump.blocks]
        if heads == self._heads:
            self._blocks = [
                old if old.instructions == new else replace(old, instructions=new)
                for old, new in zip(self._blocks, code, strict=True)
            ]
        else:
            self._heads, self._blocks = heads, join_blocks(dump, code)
        self._contents = {block.number: self._contents_of(block) for block in self._blocks}
        return self._blocks

    def variables(self) -> set[Variable]:
        """Return those that the latest stage mentions."""
        return set().union(*[each.variables for each in self._contents.values()])

    def _contents_of(self, block: Block) -> _Contents:
        code, known = block.instructions, self._contents.get(block.number)
        if known is not None and known.code == code:
            return known
        return _Contents(code, {op.var for each in code for op in each.operands() if op.var})
