"""The cycles that the finalizer's scheduler expects an instruction to take."""

from __future__ import annotations

from grfscope.gen import opcodes
from grfscope.gen.ir import Instruction
from grfscope.gen.visa.lsc import CACHED
from grfscope.gen.visa.messages import LOCAL
from grfscope.gen.visa.traits import is_flag
from grfscope.target.machine import Machine
from grfscope.target.types import File

_FIRST_XE = 12
_SLOW_MATH = ("math.div", "math.pow")
_HALF_RATE = ("bfe", "bfi1", "bfi2", "bfrev", "cbit", "fbh", "fbl", "lrp", "mac", "mach")


def latency(instruction: Instruction, machine: Machine) -> int:
    """Return the cycles until its result is there."""
    message, opcode, dst = instruction.message, instruction.opcode, instruction.dst
    if opcode == opcodes.KILL:
        return 0
    if machine.platform.version < _FIRST_XE:
        if opcode == "math":
            return 30 if instruction.mnemonic in _SLOW_MATH and _is_float(instruction) else 22
        return 300 if instruction.is_sampler else 400 if message else 14
    if message is not None:
        if message.description.startswith(LOCAL):
            is_wide = instruction.lanes > 16 and machine.rules.lowering.schedule_minds_flags
            return 45 if is_wide and "lsc" in message.description else 28
        if message.description.startswith("lsc"):
            return 45 if message.description.endswith(CACHED) else 200
        return 214 if instruction.is_sampler else 146
    passes = max(instruction.lanes // 8 - 1, 0)
    if opcode == "math":
        return 17 + 4 * passes
    is_address = dst is not None and dst.direct is not None and dst.direct.file is File.ADDRESS
    if is_flag(instruction.condition) or is_flag(dst) or is_address:
        return 16
    if opcode not in opcodes.ARITHMETIC:
        return 10
    return passes + (6 if dst is not None and dst.is_accumulator else 10)


def occupancy(instruction: Instruction, machine: Machine) -> int:
    """Return the cycles until the next instruction can start."""
    opcode, dst, lanes = instruction.opcode, instruction.dst, instruction.lanes
    is_half = dst is not None and all(each.type == "hf" for each in (dst, *instruction.srcs))
    passes = max(lanes // (16 if is_half and opcode != "math" else 8), 1)
    if machine.platform.version < _FIRST_XE:
        if opcode == "math":
            is_slow = instruction.mnemonic in _SLOW_MATH and _is_float(instruction)
            return passes * (8 if is_slow else 4)
        return 1 if opcode == opcodes.LABEL else passes * (4 if opcode in _HALF_RATE else 2)
    if opcode == "math":
        return 4 * passes
    if dst is not None and dst.type_size == 8:
        return 1 if lanes <= 4 else 2
    return passes


def _is_float(instruction: Instruction) -> bool:
    return instruction.dst is not None and instruction.dst.type in ("f", "hf")
