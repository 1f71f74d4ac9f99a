"""From vISA text to the program that the allocator would be given."""

from __future__ import annotations

from pathlib import Path

from msgspec import Struct

from grfscope.gen.g4.reader import fit_call_registers
from grfscope.gen.ir import Program
from grfscope.gen.visa.passes import run_passes
from grfscope.gen.visa.reader import Reader
from grfscope.target.machine import Machine

_ESTIMATE = (
    "These figures are an estimate from vISA. The compiler's passes before allocation are modelled "
    "only in part, so its own pressure and spills may differ."
)


class Lowered(Struct, frozen=True):
    program: Program
    notes: tuple[str, ...]
    """What makes figures from this program approximate."""


def lower(text: str, path: Path, machine: Machine) -> Lowered:
    """Lower the first kernel or function of the text. Its instructions are numbered from 0."""
    reader = Reader(text, path, machine)
    program = reader.read()
    fit_call_registers(program)
    program = run_passes(program, reader.out)
    for number, instruction in enumerate(program.instructions()):
        instruction.id = instruction.anchor = number
    return Lowered(program, _notes(reader))


def _notes(reader: Reader) -> tuple[str, ...]:
    notes = [_ESTIMATE]
    for name, times in reader.unknown.items():
        notes.append(
            f"Unknown vISA opcode {name} ({times}×): taken to read every operand and to write "
            "only part of the first, and never moved or recomputed."
        )
    if guessed := sorted(reader.out.symbols.guessed):
        notes.append(
            f"Inline vISA was flattened, so {len(guessed)} names such as {guessed[0]} are declared "
            "several times, and their uses were shared out evenly. The .inline.visaasm file of the "
            "same dump keeps them apart."
        )
    if reader.has_more_kernels:
        notes.append("The file holds further kernels or functions. Only the first is shown.")
    return tuple(notes)
