"""Small readers of the compiler's files, kept apart from grfscope's so that they can judge it."""

from __future__ import annotations

import re
from pathlib import Path

from msgspec import Struct

TRACE_START = "--address RA iteration 0\n"
_OPCODE = re.compile(
    r"\s*(?:\([^)]*\)\s*)*(?P<opcode>[a-z][\w.]*)\s*(?:\(\d+(?:\|M\d+)?\))?"
    r"\s*(?:\([a-z]+\)\S*\s+)?(?P<operands>.*)"
)
_NOT_CODE = re.compile(r"\s*$|\s*//|BB\d+\s|\.kernel|\.function")
_HEADER_KEYS = (
    "kernel|platform|thread_config|full_options|RA type|spill size|spill flag store|spill flag load"
)


class MeasureError(Exception):
    """The compiler failed, or its files are not those of one compile."""


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def first(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.MULTILINE)
    return match[1] if match else ""


def numbers(pattern: str, text: str) -> list[int]:
    return [int(value) for value in re.findall(pattern, text, re.MULTILINE)]


def number(pattern: str, text: str) -> int | None:
    return next(iter(numbers(pattern, text)), None)


def header(asm: Path) -> dict[str, str]:
    """Return the "//.key value" lines above the declarations of an .asm file."""
    top = read(asm).partition("//.declare")[0]
    return dict(re.findall(rf"^//\.({_HEADER_KEYS})\s+(.*)$", top, re.MULTILINE))


def header_bytes(asm: Path) -> int:
    return int(header(asm).get("spill size", 0))


def finalizer_options(asm: Path) -> str:
    return header(asm)["full_options"].strip()[1:-1].strip()


def stage(dump: Path) -> str:
    return first(r"\.\d{3}\.(.*)\.g4$", dump.name)


def stages(folder: Path, stem: str) -> dict[str, Path]:
    """Return the .g4 dumps of one kernel or function by stage, in order."""
    return {stage(path): path for path in sorted(folder.glob(f"{stem}.[0-9][0-9][0-9].*.g4"))}


def round_allocation(dumps: dict[str, Path]) -> dict[str, Path]:
    """Return the stages from before.regAlloc to after.regAlloc."""
    names = list(dumps)
    if "after.regAlloc" not in names:
        raise MeasureError("the compiler did not finish register allocation")
    wanted = names[names.index("before.regAlloc") : names.index("after.regAlloc") + 1]
    return {name: dumps[name] for name in wanted}


class Instruction(Struct, frozen=True):
    opcode: str  # "label" for a label
    operands: str = ""
    visa_id: int | None = None  # the "$n" of the comment
    position: int | None = None  # the "&n" of the comment

    @property
    def is_real(self) -> bool:
        return self.opcode not in ("label", "intrinsic.pseudo_kill")


def instruction(line: str) -> Instruction:
    code, _, comment = line.partition("//")
    if re.fullmatch(r"\s*\S+:\s*", code):
        return Instruction("label", position=number(r"&(\d+)", comment))
    match = _OPCODE.match(code)
    if match is None:
        raise MeasureError(f"not an instruction: {line}")
    ids = number(r"\$(\d+)", comment), number(r"&(\d+)", comment)
    return Instruction(match["opcode"], match["operands"], *ids)


def code(dump: str) -> list[Instruction]:
    return [instruction(line) for line in dump.splitlines() if not _NOT_CODE.match(line)]


def real(instructions: list[Instruction]) -> list[Instruction]:
    return [inst for inst in instructions if inst.is_real]


def allocations(log: str) -> list[str]:
    """Split a -ratrace log into the parts that each kernel or function printed."""
    return [TRACE_START + part for part in log.split(TRACE_START)[1:]]


def listing(text: str) -> list[tuple[int, Instruction]]:
    """Return the first -dumpRPE listing as (pressure, instruction) rows."""
    body = text.partition("\nmax pressure: ")[0]
    rows = re.findall(r"^\[(\d+)\] (?:\[\d+\] )*(.*)$", body, re.MULTILINE)
    return [(int(pressure), instruction(line)) for pressure, line in rows]


def peak(text: str) -> int | None:
    return number(r"^max pressure: (\d+)", text)


def spill_bytes(trace: str) -> int:
    """Return the trace's last figure.  The header's is rounded, and wrong with stack calls."""
    return [0, *numbers(r"--current spill size: (\d+)", trace)][-1]


def declared(dump: str) -> list[str]:
    return re.findall(r"^//\.declare (\S+) \(", dump, re.MULTILINE)


def named_roots(dump: str, register_file: str, *, spilled: bool = False) -> set[str]:
    """Return the named variables of register file "r", "f" or "a" that are not aliases."""
    mark = r".*\(spilled" if spilled else ""
    pattern = rf"^//\.declare (\S+) \(\d+\)\s+rf={register_file}(?!.*alias=){mark}"
    return set(re.findall(pattern, dump, re.MULTILINE))


def named_spills(dumps: dict[str, Path]) -> set[str]:
    """Return the input's GRF variables that any round spilled.

    The trace names none from 100 on, and the marks in after.remat are those of a colouring that
    was thrown away, so this reads the dumps that follow spill insertion.
    """
    rounds = [read(path) for name, path in dumps.items() if name.startswith("after.Spill_GRF.")]
    marked = {name for text in rounds for name in named_roots(text, "r", spilled=True)}
    return marked & named_roots(read(dumps["before.regAlloc"]), "r")


def remat_edits(before: list[Instruction], after: list[Instruction]) -> tuple[int, int]:
    """Count the instructions that remat added to, and removed from, the pressure listing.

    The pass numbers its input from &0, so an instruction without "&n" is new and a missing number
    is a removed one.  Instructions without "$n" print no comment at all and are left out.
    """
    kept = {inst.position for inst in after}
    added = real([inst for inst in after if inst.visa_id is not None and inst.position is None])
    removed = real([i for n, i in enumerate(before) if i.visa_id is not None and n not in kept])
    if len(real(before)) + len(added) - len(removed) != len(real(after)):
        raise MeasureError("remat's additions and removals do not add up")
    return len(added), len(removed)


def address_traffic(before: str, after: str) -> tuple[int, int]:
    """Count address loads and stores, for which the compiler prints no figure.

    A load is an inserted mov.  A store inserts nothing: it is a definition of a named address
    variable that now writes to a GRF.
    """
    names = named_roots(before, "a")
    old, new = real(code(before)), real(code(after))

    def definitions(instructions: list[Instruction]) -> int:
        return sum(first(r"^(\w+)", inst.operands) in names for inst in instructions)

    return len(new) - len(old), definitions(old) - definitions(new)
