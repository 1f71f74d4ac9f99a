"""What the finalizer's passes ask about an instruction or an operand."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Instruction, Kind, Operand
from grfscope.gen.visa.immediates import DWORDS, INTEGERS, PACKED
from grfscope.target.regions import span
from grfscope.target.types import FLOAT_TYPES, TYPE_SIZES, File

COMPUTATIONS = (
    opcodes.MOVES | opcodes.LOGIC | opcodes.ARITHMETIC | opcodes.COMPARES | opcodes.VECTOR
) - opcodes.DPAS
COMMUTATIVE = frozenset({"and", "or", "xor", "add", "mul", "avg", "addc", "add3", "mulh"})
SHIFTS = ("shl", "shr", "asr")
HALF_FLOATS = ("hf", "bf")
_STATE_REGISTERS = ("cr0", "sr0", "tm0", "dbg0")
_SIGN_SENSITIVE = ("mach", "fbh", "mulh", "sel", "cmp", "cmpn", "madw")
_EXACT_MATH = ("math.invm", "math.rsqtm", "madm")


def is_immediate(operand: Operand) -> bool:
    return operand.form is Form.IMMEDIATE


def is_scalar(operand: Operand) -> bool:
    """Return whether every lane reads the same element of a register."""
    if operand.form is Form.INDIRECT:
        return operand.region == "0;1,0"
    return operand.touched == span(operand.type_size)


def is_uniform(operand: Operand) -> bool:
    """Return whether every lane reads the same value."""
    if operand.form in (Form.IMMEDIATE, Form.NULL, Form.ADDRESS):
        return operand.type not in PACKED
    return is_scalar(operand)


def is_general(operand: Operand | None) -> bool:
    """Return whether it names a variable of the general register file directly."""
    variable = operand.direct if operand else None
    return variable is not None and variable.file is File.GRF


def is_flag(operand: Operand | None) -> bool:
    return operand is not None and operand.var is not None and operand.var.file is File.FLAG


def is_private(operand: Operand) -> bool:
    """Return whether nothing outside the kernel's own code sees the operand's variable."""
    variable = operand.direct
    return variable is not None and not variable.is_output and variable.kind is Kind.ORDINARY


def bytes_of(operand: Operand) -> int:
    """Return what it touches as a bit set, counted from the start of its variable."""
    return operand.touched << operand.start


def stride_of(operand: Operand, lanes: int) -> int | None:
    """Return the elements from each lane to the next, or None if that varies."""
    layout = operand.layout
    if layout is None:
        return None
    if layout.width == 1:
        return layout.vertical
    is_even = layout.width >= lanes or layout.vertical == layout.width * layout.horizontal
    return layout.horizontal if is_even else None


def is_contiguous(operand: Operand, lanes: int) -> bool:
    return lanes == 1 or stride_of(operand, lanes) == 1


def pitch_of(operand: Operand, lanes: int) -> int:
    """Return the bytes from each lane to the next, or 0 if that varies."""
    return (stride_of(operand, lanes) or 0) * operand.type_size


def execution_type(instruction: Instruction) -> str:
    """Return the type in which the instruction computes: its widest source's, a word at least."""
    found = "w"
    for source in instruction.srcs:
        type_ = {"v": "w", "uv": "w", "vf": "f"}.get(source.type, source.type)
        if TYPE_SIZES.get(type_, 0) >= TYPE_SIZES[found]:
            found = type_
    result = instruction.dst.type if instruction.dst else found
    if result == "hf" and found in ("w", "uw"):
        return "d"
    return "f" if found == "hf" and result in INTEGERS else found


def is_mixed_float(instruction: Instruction) -> bool:
    """Return whether it computes on floats of 16 and 32 bits at once."""
    dst = instruction.dst
    if dst is None or dst.type not in FLOAT_TYPES:
        return False
    return any(
        source.type in FLOAT_TYPES and (source.type in HALF_FLOATS) != (dst.type in HALF_FLOATS)
        for source in instruction.srcs
    )


def is_sign_sensitive(instruction: Instruction, index: int) -> bool:
    """Return whether the result depends on whether this source's type has a sign."""
    dst, source, opcode = instruction.dst, instruction.srcs[index], instruction.opcode
    if dst is None or dst.form is Form.NULL:
        return opcode in opcodes.COMPARES
    return (
        dst.type_size > source.type_size
        or opcode in _SIGN_SENSITIVE
        or (opcode == "asr" and index == 0)
        or (opcode == "mov" and source.type in INTEGERS and dst.type in FLOAT_TYPES)
    )


def is_dword_product(instruction: Instruction) -> bool:
    return instruction.opcode == "mul" and all(each.type in DWORDS for each in instruction.srcs)


def is_flag_logic(instruction: Instruction) -> bool:
    is_logic = instruction.opcode in ("and", "or", "xor", "not")
    return is_logic and is_flag(instruction.dst) and all(map(is_flag, instruction.srcs))


def is_optimization_barrier(instruction: Instruction) -> bool:
    """Return whether no pass may look or move across it."""
    if instruction.mnemonic in _EXACT_MATH or instruction.opcode not in opcodes.KNOWN:
        return True
    for operand in instruction.operands():
        is_state = operand.var is None and operand.text.startswith(_STATE_REGISTERS)
        if is_state and operand.form is Form.ARCHITECTURE:
            return True
    return instruction.opcode in ("join", "intrinsic.mem_fence")


def writes_accumulator(instruction: Instruction) -> bool:
    dst = instruction.dst
    return "AccWrEn" in instruction.options or (dst is not None and dst.is_accumulator)


def written(instruction: Instruction) -> Iterator[Operand]:
    return (each for each in (instruction.dst, instruction.condition) if each and each.var)


def read(instruction: Instruction) -> Iterator[Operand]:
    return (each for each in (*instruction.srcs, instruction.predicate) if each and each.var)
