"""Fill propagation: once registers are chosen, replace fills by moves from registers.

A fill is needless if some register still holds its rows of scratch, or if an earlier fill or spill
of those rows can copy them into the fill's registers at once. Spills that no fill reads go too.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Instruction, Operand, Program, Variable
from grfscope.gen.passes.context import Context
from grfscope.gen.passes.spill.messages import overlap, slot_of, value_of
from grfscope.support.numbers import count
from grfscope.target.regions import span
from grfscope.target.types import File
from grfscope.views.decisions import Verdict
from grfscope.views.stage import Role

NAME = "fill-propagation"
_CALLS = ("call", opcodes.STACK_CALL)
# Looking an enum's member up is slow.
_DIRECT, _INDIRECT, _PHYSICAL, _GRF = Form.DIRECT, Form.INDIRECT, Form.PHYSICAL, File.GRF


class _Copy(NamedTuple):
    """A register that holds a row of scratch, and the variable that names it."""

    register: int
    variable: Variable
    start: int


_Code = Sequence[Instruction]
_Held = dict[int, tuple[int, _Copy]]
"""By register: the row of scratch that it holds."""


class Propagated(Struct, frozen=True):
    program: Program
    end: int
    """The end of the last slot that is still in use."""


def propagate_fills(program: Program, context: Context) -> Propagated | None:
    """`program` has its registers. Return None if the pass does not run."""
    if not context.machine.rules.propagates_fills or context.switched_off(NAME):
        return None
    propagator = _Propagator(program, context)
    code = [propagator.hoist(at, each.instructions) for at, each in enumerate(program.blocks)]
    code = propagator.drop_dead_spills(propagator.forward(code))
    slots = (slot_of(each) for block in code for each in block if each.opcode in opcodes.TRANSFERS)
    end = max((each.end for each in slots), default=0)
    pairs = zip(code, (block.instructions for block in program.blocks), strict=True)
    is_same = all(new is old or new == list(old) for new, old in pairs)
    return Propagated(program if is_same else program.with_code(code), end)


class _Propagator:
    def __init__(self, program: Program, context: Context) -> None:
        self._program, self._context, self._row = program, context, context.machine.grf_bytes
        self._rows = cache(self._find_rows)
        self._with_transfers = {
            at
            for at, block in enumerate(program.blocks)
            for each in block.instructions
            if each.opcode in opcodes.TRANSFERS
        }
        """The blocks that have spills or fills."""

    def hoist(self, at: int, block: _Code) -> _Code:
        """Walk backwards, and serve a fill from an earlier fill or spill of its rows."""
        if at not in self._with_transfers:
            return block
        replaced: dict[int, list[Instruction]] = {}
        pending: dict[int, int] = {}
        """The positions of the later fills whose registers nothing uses before them, with those."""
        for position in reversed(range(len(block))):
            each = block[position]
            if each.opcode in opcodes.TRANSFERS:
                rows = self._rows(each)
                overlapping = [n for n in sorted(pending) if overlap(rows, self._rows(block[n]))]
                moves, clobbered = [], 0
                for later in overlapping:
                    copies = self._copies(each, self._rows(block[later]))
                    registers = pending.pop(later)
                    if not any(clobbered >> copy.register & 1 for copy in copies) and (
                        found := self._moves(at, block[later], copies, each)
                    ):
                        # The moves that the later fill has itself been given stay where they are.
                        replaced[later].pop(0)
                        moves += found
                        clobbered |= registers
                replaced[position] = [each, *moves]
            if pending and each.opcode != opcodes.KILL:
                here = replaced.get(position, [each])
                operands = (operand for new in here for operand in new.operands())
                used = -1 if _is_opaque(each) else self._registers(operands)
                pending = {n: registers for n, registers in pending.items() if not registers & used}
            if each.opcode == opcodes.FILL and each.no_mask:
                pending[position] = self._registers([value_of(each)])
        return [
            new for position, each in enumerate(block) for new in replaced.get(position, [each])
        ]

    def forward(self, code: list[_Code]) -> list[_Code]:
        """Serve fills from registers that hold their rows, also through an `if` without `else`."""
        blocks = self._program.blocks
        entering: dict[int, _Held] = {}
        skipping: dict[int, tuple[int, _Held]] = {}
        """For the body of an `if`: the block after it, and what held before it."""
        result = []
        for at, block in enumerate(blocks):
            held = entering.pop(at, {})
            result.append(self._forward_block(at, code[at], held))
            if at in skipping:
                after, before = skipping.pop(at)
                entering[after] = dict(held.items() & before.items())
            is_branch = block.last_opcode in ("goto", "jmpi") and block.instructions[-1].predicate
            if is_branch and block.succs and blocks[body := block.succs[0]].preds == (at,):
                entering[body], after = dict(held), block.succs[-1]
                if blocks[body].succs == (after,) and sorted(blocks[after].preds) == [at, body]:
                    skipping[body] = after, held
        return result

    def _forward_block(self, at: int, block: _Code, held: _Held) -> _Code:
        if not held and at not in self._with_transfers:
            return block
        code: list[Instruction] = []
        for each in block:
            moves = None
            if each.opcode == opcodes.FILL and each.no_mask:
                rows = self._rows(each)
                useful = [register for register, (row, _) in held.items() if row in rows]
                lowest = dict(held[register] for register in sorted(useful, reverse=True))
                copies = [lowest[row] for row in rows if row in lowest]
                moves = self._moves(at, each, copies, each)
            code += moves or [each]
            if each.opcode == opcodes.SPILL:
                rows = self._rows(each)
                for register in [register for register, (row, _) in held.items() if row in rows]:
                    del held[register]
            elif held and _is_opaque(each):
                held.clear()
            elif held and each.dst and each.opcode != opcodes.KILL:
                for register in self._span(each.dst):
                    held.pop(register, None)
            if each.opcode in opcodes.TRANSFERS:
                rows = self._rows(each)
                for row, copy in zip(rows, self._copies(each, rows), strict=False):
                    held[copy.register] = row, copy
        return code

    def drop_dead_spills(self, code: list[_Code]) -> list[_Code]:
        fills = (each for block in code for each in block if each.opcode == opcodes.FILL)
        filled = {row for each in fills for row in self._rows(each)}
        result = list(code)
        for at in sorted(self._with_transfers):
            kept, overwritten = [], set[int]()
            for each in reversed(code[at]):
                if each.opcode == opcodes.FILL:
                    overwritten.difference_update(self._rows(each))
                elif each.opcode == opcodes.SPILL:
                    rows = self._rows(each)
                    if overwritten.issuperset(rows) or filled.isdisjoint(rows):
                        self._record("unread", "A spill is dropped: no fill reads it.", each, at)
                        continue
                    overwritten.update(rows if each.no_mask else ())
                kept.append(each)
            result[at] = kept[::-1]
        return result

    def _copies(self, transfer: Instruction, rows: range) -> list[_Copy]:
        """Return where a spill or fill leaves these rows of scratch, if it moves them all."""
        own, value = self._rows(transfer), value_of(transfer)
        if not transfer.no_mask or rows.start < own.start or rows.stop > own.stop:
            return []
        assert value.var is not None
        first = self._span(value).start
        return [
            _Copy(first + row - own.start, value.var, value.start + (row - own.start) * self._row)
            for row in rows
        ]

    def _moves(
        self, at: int, fill: Instruction, copies: Sequence[_Copy], near: Instruction
    ) -> list[Instruction]:
        """Return what replaces a fill, or nothing if moves would overwrite each other's sources."""
        target, builder = value_of(fill), self._context.builder
        registers = self._span(target)
        if len(copies) != len(registers):
            return []
        misplaced = [n for n, copy in enumerate(copies) if copy.register != registers[n]]
        if any(copies[n].register in registers for n in misplaced):
            return []
        assert target.var is not None
        moves = []
        while misplaced:
            n = misplaced.pop(0)
            source = copies[n]
            following = _Copy(source.register + 1, source.variable, source.start + self._row)
            is_pair = misplaced[:1] == [n + 1] and copies[n + 1] == following
            del misplaced[:is_pair]
            moves.append(
                builder.move(
                    near, Role.COPY, (target.var, target.start + n * self._row), source[1:],
                    "uq" if self._row == 64 else "ud", 16 if is_pair else 8,
                )
            )  # fmt: skip
        if moves:
            text = f"A fill becomes {count(len(moves), 'move')}: registers hold the value too."
            self._record("from-registers", text, fill, at)
            return moves
        self._record("in-place", "A fill is dropped: its registers still hold the value.", fill, at)
        return [builder.kill(target.var, near, lasting=True)]

    def _find_rows(self, transfer: Instruction) -> range:
        slot = slot_of(transfer)
        return range(slot.start // self._row, slot.end // self._row)

    def _span(self, operand: Operand) -> range:
        """Return the general registers that an operand touches."""
        variable, place = operand.var, None
        if variable is None:
            place = 0 if operand.form is _PHYSICAL else None
        elif variable.file is _GRF and operand.form is _DIRECT:
            place = self._program.place(variable)
        if place is None:
            return range(0)
        return range((place + operand.start) // self._row, -(-(place + operand.end) // self._row))

    def _registers(self, operands: Iterable[Operand]) -> int:
        touched = 0
        for registers in map(self._span, operands):
            touched |= span(len(registers)) << registers.start
        return touched

    def _record(self, rule: str, text: str, transfer: Instruction, at: int) -> None:
        self._context.decide(
            NAME, rule, Verdict.REMOVED, text, value_of(transfer).var, transfer, at
        )


def _is_opaque(instruction: Instruction) -> bool:
    """Return whether it may use registers that it does not name."""
    return instruction.opcode in _CALLS or _INDIRECT in [op.form for op in instruction.operands()]
