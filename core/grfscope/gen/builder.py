"""Make the instructions and variables that passes add."""

from __future__ import annotations

from functools import cache
from itertools import filterfalse

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, Variable, region_operand
from grfscope.target.regions import span
from grfscope.target.types import File
from grfscope.views.stage import Role

# Ids of what each run adds start here, so that two runs never give one id to different things.
RECORDED_IDS = 1 << 26
REPLAY_IDS = 2 << 26
MODEL_IDS = 3 << 26
DISPLAY_IDS = 4 << 26


class Builder:
    """The source of fresh ids for one run. A copy counts on by itself."""

    def __init__(self, program: Program, first_id: int) -> None:
        self._first_id = first_id
        self._last_id = first_id - 1
        declared = [v.number for v in program.variables] + [a.number for a, _ in program.aliases]
        self._last_number = max([39, *declared])

    def next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def variable(
        self,
        kind: Kind,
        parent: Variable | None,
        size: int,
        type_: str,
        align: int,
        name: str = "",
        file: File = File.GRF,
    ) -> Variable:
        number = self._last_number = self._last_number + 1
        id_ = self._first_id + number
        return Variable(id_, number, name, file, size, type_, align, kind=kind, parent=parent)

    def instruction(
        self,
        near: Instruction,
        role: Role,
        mnemonic: str,
        lanes: int,
        dst: Operand | None,
        srcs: tuple[Operand, ...],
        masked: bool = False,
    ) -> Instruction:
        """Make an instruction that serves `near`. If masked, it runs on the lanes of `near`."""
        return Instruction(
            self.next_id(), near.anchor, _opcode(mnemonic), mnemonic, lanes,
            near.first_lane * masked, near.no_mask or not masked, dst, srcs,
            location=near.location, visa=near.visa, role=role,
        )  # fmt: skip

    def move(
        self,
        near: Instruction,
        role: Role,
        target: tuple[Variable, int],
        source: tuple[Variable, int],
        type_: str,
        lanes: int,
    ) -> Instruction:
        """Copy consecutive elements between two variables, from the given bytes, under NoMask."""
        dst = region_operand(*target, type_, "1", lanes)
        src = region_operand(*source, type_, "0;1,0" if lanes == 1 else "1;1,0", lanes)
        return self.instruction(near, role, "mov", lanes, dst, (src,))

    def kill(self, variable: Variable, before: Instruction, lasting: bool = False) -> Instruction:
        dst = Operand(Form.DIRECT, variable, 0, span(variable.bits or variable.size), "ud", "1")
        source = _LASTING if lasting else _INSERTED
        return self.instruction(before, Role.MARKER, opcodes.KILL, 1, dst, (source,))

    def use(self, variable: Variable, after: Instruction) -> Instruction:
        source = region_operand(variable, 0, "f", "0;1,0", 1)
        return self.instruction(after, Role.MARKER, opcodes.USE, 1, None, (source,))

    def repeat(self, original: Instruction, near: Instruction, dst: Operand | None) -> Instruction:
        id_, root = self.next_id(), original.id if original.copy_of is None else original.copy_of
        return replace(original, id=id_, anchor=near.anchor, dst=dst, role=Role.REMAT, copy_of=root)


@cache
def _opcode(mnemonic: str) -> str:
    return ".".join(mnemonic.split(".")[:2])


def immediate(value: int, type_: str) -> Operand:
    return Operand(Form.IMMEDIATE, type=type_, text=f"{value:#x}:{type_}")


def without_inserted_kills(program: Program) -> Program:
    """Take out the markers that liveness put in. They hold only for the code that it saw."""
    kill = opcodes.KILL
    kills = {each for each in program.instructions() if each.opcode == kill}
    inserted = set(filter(is_inserted_kill, kills))
    if not inserted:
        return program
    return program.with_code(
        code if inserted.isdisjoint(code) else list(filterfalse(inserted.__contains__, code))
        for code in (block.instructions for block in program.blocks)
    )


def is_inserted_kill(instruction: Instruction) -> bool:
    sources = instruction.srcs
    return (
        instruction.opcode == opcodes.KILL and bool(sources) and sources[0].text == _INSERTED.text
    )


_INSERTED, _LASTING = immediate(1, "ud"), immediate(3, "ud")
