"""Build a program from a dump."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.dump import Dump
from grfscope.gen.g4.operands import InstructionBuilder
from grfscope.gen.g4.scopes import find_scopes
from grfscope.gen.g4.syntax import LineError
from grfscope.gen.g4.temporaries import VisaLines, resolve_temporaries
from grfscope.gen.ir import Block, Instruction, Kind, Program
from grfscope.support.errors import InputError
from grfscope.target.machine import Machine


class Reading(Struct, frozen=True):
    program: Program
    notes: tuple[str, ...]
    """What makes figures from this program approximate."""


def read_input(dump: Dump, machine: Machine, visa_lines: VisaLines | None = None) -> Reading:
    """Read the dump that a run starts from. Its instructions are numbered from 0."""
    scopes, in_doubt = find_scopes(dump)
    declarations = Declarations(dump, machine, scopes)
    blocks = build_blocks(dump, declarations, count(), allocated=False)
    guesses = resolve_temporaries(blocks, declarations, visa_lines)
    program = assemble(dump, declarations, blocks)
    fit_call_registers(program)
    notes = unknown_opcodes(dump)
    if in_doubt:
        notes.append(
            f"Names that are declared more often than they are used: {in_doubt}. Which declaration "
            "each use means is a guess."
        )
    if guesses:
        notes.append(
            f"Reads of nameless temporaries that fit more than one value: {guesses}. Live ranges "
            "and the model's figures are therefore estimates."
            + " The kernel's .visaasm, put beside the dump, may settle them."
            * (not visa_lines)
        )
    return Reading(program, tuple(notes))


def unknown_opcodes(dump: Dump) -> list[str]:
    return [
        f"Unknown opcode {opcode} ({times}×): taken to read every source and to write only "
        "part of its destination, and never recomputed."
        for opcode, times in dump.opcode_counts.items()
        if opcode not in opcodes.KNOWN
    ]


def fit_call_registers(program: Program) -> None:
    """Stack calls take only the registers that they use, however large the aliases are declared."""
    ends = {each: 1 for each in program.variables if each.kind is Kind.CALL_ARGUMENTS}
    for each in program.instructions() if ends else ():
        for operand in each.operands():
            if operand.var in ends and each.is_real:
                ends[operand.var] = max(ends[operand.var], operand.end)
    for variable, end in ends.items():
        variable.size = program.machine.rows(end) * program.machine.grf_bytes


def build_blocks(
    dump: Dump, declarations: Declarations, ids: Iterator[int], allocated: bool
) -> list[Block]:
    code, build = [], InstructionBuilder(declarations, allocated).build
    for block in dump.blocks:
        instructions = []
        for each, offset, path in zip(block.instructions, block.offsets, block.paths, strict=True):
            try:
                instructions.append(build(each, next(ids), path))
            except LineError as error:
                raise InputError(dump.path, block.line + offset, str(error)) from None
        code.append(instructions)
    return join_blocks(dump, code)


def join_blocks(dump: Dump, code: Iterable[Sequence[Instruction]]) -> list[Block]:
    """Give each block of the dump its instructions."""
    index = {block.head.number: at for at, block in enumerate(dump.blocks)}
    blocks, find = [], index.__getitem__
    for at, (block, instructions) in enumerate(zip(dump.blocks, code, strict=True)):
        if index[block.head.number] != at:
            raise InputError(dump.path, block.line, f"BB{block.head.number} appears twice")
        number, tags, preds, succs = block.head
        blocks.append(Block(number, instructions, (*map(find, preds),), (*map(find, succs),), tags))
    return blocks


def assemble(dump: Dump, declarations: Declarations, blocks: list[Block]) -> Program:
    variables = sorted(declarations.roots.values(), key=lambda variable: variable.number)
    return Program(
        dump.name, declarations.machine, variables, blocks, declarations.aliases,
        declarations.places, declarations.slots,
    )  # fmt: skip
