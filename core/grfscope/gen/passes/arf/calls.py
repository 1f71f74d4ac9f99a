"""Keep the flag registers in a general register while a stack call runs."""

from __future__ import annotations

from grfscope.gen import opcodes
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.builder import Builder
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, region_operand
from grfscope.target.types import WORD, File
from grfscope.views.stage import Role

_FLAG_BYTES = 4


def save_flags_around_calls(program: Program, flags: Liveness, builder: Builder) -> Program:
    """Save and restore the whole flag file around each call across which any flag is live."""
    count = program.machine.size(File.FLAG) * WORD // _FLAG_BYTES
    code = [list(block.instructions) for block in program.blocks]
    added = []

    def move(call: Instruction, dst: Operand, source: Operand) -> Instruction:
        return builder.instruction(call, Role.CODE, "mov", 1, dst, (source,))

    for at, block in enumerate(program.blocks):
        if block.last_opcode != opcodes.STACK_CALL or not block.succs or not flags.live_out[at]:
            continue
        call = block.instructions[-1]
        saved = builder.variable(Kind.SAVED_FLAGS, None, count * _FLAG_BYTES, "ud", _FLAG_BYTES)
        added.append(saved)
        words = [(number, number * _FLAG_BYTES) for number in range(count)]
        before, after = code[at], code[block.succs[0]]
        start = len(before) - 1 - (len(before) > 1 and before[-2].opcode == opcodes.CALLER_SAVE)
        before[start:start] = [
            move(call, region_operand(saved, byte, "ud", "1", 1), _flag(number, "0;1,0"))
            for number, byte in words
        ]
        start = sum(each.opcode in (opcodes.LABEL, opcodes.CALLER_RESTORE) for each in after[:2])
        after[start:start] = [
            move(call, _flag(number, "1"), region_operand(saved, byte, "ud", "0;1,0", 1))
            for number, byte in words
        ]
    return program.with_code(code, added) if added else program


def _flag(number: int, region: str) -> Operand:
    return Operand(Form.ARCHITECTURE, type="ud", region=region, text=f"f{number}.0<{region}>:ud")
