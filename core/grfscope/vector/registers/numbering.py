"""Number the instructions of a group as the compiler does, with room for the copies it may need."""

from __future__ import annotations

from bisect import bisect_left

from grfscope.vector.flow import Flow
from grfscope.vector.group import Group
from grfscope.vector.ir import Function, Instruction, Local


class Numbering:
    def __init__(self, group: Group, inputs: int) -> None:
        """`inputs` counts the kernel's arguments, the implicit ones too."""
        self.of: dict[Instruction, int] = {}
        self.functions: dict[Function, tuple[int, int]] = {}
        self.blocks: dict[Local, tuple[int, int]] = {}
        self.phi_copies: dict[Local, int] = {}
        """The number of each block's first copy for a phi."""
        self._call_starts: dict[Instruction, int] = {}
        self.end = 0
        for function in group.functions:
            self._number(function, inputs * (function is group.head and group.entry.is_kernel))
        self._instructions, self._numbers = list(self.of), list(self.of.values())

    def at_or_after(self, number: int) -> Instruction:
        return self._instructions[min(bisect_left(self._numbers, number), len(self._numbers) - 1)]

    def argument_copy(self, call: Instruction, part: int) -> int:
        return self._call_starts[call] + 2 * part + 1

    def _number(self, function: Function, inputs: int) -> None:
        start, number = self.end, self.end + 1
        phis = [len(block.phis) for block in function.blocks]
        for block, succs in zip(function.blocks, Flow(function).succs, strict=True):
            first = number
            number += 1 + inputs * (block is function.blocks[0])
            *code, last = block.instructions
            for each in code:
                before, after = 1, 0
                if each.op in ("call", "call.indirect"):
                    arguments = each.operands[each.op != "call" :]
                    after = len(each.type.leaves)
                    before = after + sum(2 + 2 * len(o.type.leaves) for o in arguments)
                    self._call_starts[each] = number
                elif each.op.startswith("#"):  # A debug record is no instruction.
                    before, after = 0, -1
                self.of[each] = number + before
                number += before + 1 + after
            self.phi_copies[block.label] = number
            number += max((phis[succ] for succ in succs), default=0)
            number += len(function.result.leaves) if last.op == "ret" else 1
            self.of[last] = number
            number += 1
            self.blocks[block.label] = first, number
        self.functions[function] = start, number
        self.end = number
