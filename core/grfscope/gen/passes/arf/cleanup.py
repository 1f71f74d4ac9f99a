"""After allocation, drop fills of values that are still in their register, and dead spills."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from grfscope.gen import opcodes
from grfscope.gen.ir import Instruction, Kind, Operand, Program, Variable
from grfscope.gen.passes.arf.spill_code import FILLS, PASS_NAMES
from grfscope.gen.passes.context import Context
from grfscope.target.types import File
from grfscope.views.decisions import Verdict
from grfscope.views.stage import Role


class _Held(NamedTuple):
    """A register that equals a part of a slot."""

    slot: Variable
    start: int
    temporary: Variable


def clean_up(program: Program, file: File, context: Context) -> Program:
    code = [block.instructions for block in program.blocks]
    fill, store = FILLS[file], Role.FLAG_SPILL
    for at, block in enumerate(program.blocks):
        roles = [each.role for each in block.instructions]
        if fill in roles:
            code[at] = _drop_reloads(code[at], at, program, file, context)
        if file is File.FLAG and store in roles:
            code[at] = _drop_stores(code[at], at, context)
    return program.with_code(code)


def _written(instruction: Instruction) -> list[Variable]:
    if instruction.opcode == opcodes.KILL:
        return []
    return [op.direct for op in (instruction.dst, instruction.condition) if op and op.direct]


def _drop_reloads(
    block: Sequence[Instruction], at: int, program: Program, file: File, context: Context
) -> list[Instruction]:
    writes = Counter(variable for instruction in block for variable in _written(instruction))
    renamed: dict[Variable | None, Variable] = {}
    held: list[_Held] = []
    kept = []
    fill, store = FILLS[file], Role.FLAG_SPILL

    def rename(operand: Operand) -> Operand:
        return (
            operand.moved(renamed[operand.var], operand.start)
            if operand.var in renamed
            else operand
        )

    for instruction in block:
        transfer = _transfer(instruction, file) if instruction.role in (fill, store) else None
        if transfer and instruction.role is fill and writes[transfer.temporary] == 1:
            same = next((each for each in held if _serves(each, transfer, program)), None)
            if same is not None:
                renamed[transfer.temporary] = same.temporary
                context.decide(
                    PASS_NAMES[file], "still-loaded", Verdict.REMOVED,
                    "A reload is dropped: its register still holds the value.", transfer.slot,
                    instruction, at,
                )  # fmt: skip
                continue
        for variable in _written(instruction) if held else ():
            held = [each for each in held if not _spoils(variable, each, program)]
        if transfer:
            held.append(transfer)
        kept.append(instruction)
    if not renamed:
        return kept
    is_kill = opcodes.KILL.__eq__
    return [
        each.mapped(rename)
        for each in kept
        if not (is_kill(each.opcode) and each.dst and each.dst.var in renamed)
    ]


def _transfer(instruction: Instruction, file: File) -> _Held | None:
    """Describe a move between a slot and the whole of a temporary."""
    if instruction.dst is None:
        return None
    slot, register = instruction.srcs[0], instruction.dst
    if instruction.role is Role.FLAG_SPILL:
        slot, register = register, slot
    if slot.var is None or register.var is None or slot.var.kind is not Kind.SLOT:
        return None
    is_whole = register.var.file is file and slot.end - slot.start == register.var.size
    return _Held(slot.var, slot.start, register.var) if is_whole else None


def _serves(held: _Held, wanted: _Held, program: Program) -> bool:
    return (
        held[:2] == wanted[:2]
        and held.temporary.size == wanted.temporary.size
        and program.place(held.temporary) == program.place(wanted.temporary)
    )


def _spoils(written: Variable, held: _Held, program: Program) -> bool:
    if written.file is not held.temporary.file:
        return written is held.slot
    first, second = program.place(written), program.place(held.temporary)
    if first is None or second is None:
        return True
    # IGC treats adjacent flags as overlapping.
    reach = written.file is File.FLAG
    return first < second + held.temporary.size + reach and second < first + written.size + reach


def _drop_stores(block: Sequence[Instruction], at: int, context: Context) -> list[Instruction]:
    overwritten: set[Variable | None] = set()
    kept = []
    for instruction in reversed(block):
        if instruction.role is Role.FLAG_SPILL and instruction.dst is not None:
            slot = instruction.dst.var
            if slot in overwritten:
                text = "A store is dropped: another follows before anything reads it."
                context.decide(
                    "flag-spill", "overwritten", Verdict.REMOVED, text, slot, instruction, at
                )
                continue
            overwritten.add(slot)
        if overwritten:
            overwritten.difference_update(source.var for source in instruction.srcs)
        kept.append(instruction)
    return kept[::-1]
