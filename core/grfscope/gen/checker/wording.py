"""How the checker's sentences name instructions and parts of variables."""

from __future__ import annotations

from collections.abc import Collection

from grfscope.gen.checker.bits import lowest, whole
from grfscope.gen.ir import Form, Instruction, Variable
from grfscope.target.types import File


def name(instruction: Instruction) -> str:
    """Say `add (instruction 12, to V7)`. Inserted code is named by the instruction it serves."""
    number = f"instruction {instruction.anchor}"
    if instruction.id != instruction.anchor:
        number = f"inserted for {number}"
    dst = instruction.dst
    target = f", to {dst.var.label}" if dst and dst.var and dst.form is Form.DIRECT else ""
    return f"the {instruction.mnemonic.removeprefix('intrinsic.')} ({number}{target})"


def first_of(instructions: Collection[Instruction]) -> str:
    first, more = min(instructions, key=lambda each: each.anchor), len(instructions) - 1
    return name(first) + f" and {more:,} more" * bool(more)


def part(variable: Variable, mask: int) -> str:
    if mask == whole(variable):
        return variable.label
    unit, bits = ("bits", 1) if variable.file is File.FLAG else ("bytes", 8)
    return f"{unit} {lowest(mask) // bits}–{(mask.bit_length() - 1) // bits} of {variable.label}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
