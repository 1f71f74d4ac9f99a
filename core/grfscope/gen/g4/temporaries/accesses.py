"""The reads and writes of variables that have no name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import reduce
from itertools import islice
from operator import or_

from msgspec import Struct, field

from grfscope.gen import opcodes
from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.operands import bind, is_unresolved
from grfscope.gen.ir import Block, Form, Instruction, Operand, Variable
from grfscope.target.types import File

NEAR = 2
"""The most vISA instructions between the pieces of one expansion."""


class Maker(IntEnum):
    """The passes that declare temporaries, in the order in which they run."""

    TRANSLATION = 0
    MERGING = 1
    LEGALIZATION = 2
    WORKAROUND = 3


Order = tuple[Maker, int, int, int]
"""Sorts declarations: by pass, statement, first lane, and place within the statement."""


class Expected(Struct, frozen=True):
    """What is known of a variable's declaration, beyond what its operands show."""

    order: Order
    size: int
    type: str
    no_spill: bool = False
    """The dumps of IGC 1.0.12504 do not print this mark."""


class TempAccess(Struct, eq=False):
    instruction: Instruction
    operand: Operand
    position: int
    block: int
    visa: int
    file: File | None
    """The register file, or None if the operand's syntax does not tell it."""
    writes: bool
    readers: list[TempAccess] = field(default_factory=list)
    web: list[TempAccess] = field(default_factory=list)
    """All the accesses to its variable, as one list that they share."""
    missing: int = 0
    """For a read, the bytes without a known write. For a write, the bytes not yet read."""
    is_settled: bool = False
    """Whether the vISA text has shown its whole web, so that no guess may add to it."""
    expected: Expected | None = None
    slot: int | None = None
    """For the source of a move, which operand of its statement it copies, where that is known."""
    pair_size: int = 0
    """For a write of only low or high words, the size in bytes of the whole elements."""

    @property
    def bytes(self) -> int:
        """The operand's extent. A flag counts as a whole."""
        if self.file is File.FLAG:
            return 1
        return self.operand.touched << self.operand.start if self.operand.touched else 1

    @property
    def is_named(self) -> bool:
        """Whether the operand names an alias, though not the alias's root."""
        return self.operand.alias is not None and self.operand.alias.number > 0

    @property
    def is_scalar(self) -> bool:
        """Whether all lanes read one element."""
        operand = self.operand
        return operand.region.startswith("0;") and operand.touched.bit_length() <= operand.type_size

    @property
    def is_broadcast(self) -> bool:
        return self.instruction.lanes > 1 and self.is_scalar

    @property
    def has_source(self) -> bool:
        return any(access.writes for access in self.web)

    @property
    def name(self) -> str:
        """IGC 1.0.12504 gives one name to the spill temporaries of all nameless variables."""
        name = self.operand.text.partition("(")[0].lstrip("-~")
        return name if "_GRF_" in name or "_Send_" in name else ""


def collect(
    blocks: Sequence[Block], numbers: Mapping[Instruction, int], declarations: Declarations
) -> list[TempAccess]:
    accesses = []
    reserved = [v for v in declarations.fresh if v.is_input and v.is_output]
    position = visa = 0
    for index, block in enumerate(blocks):
        for instruction in block.instructions:
            position += 1
            visa = numbers.get(instruction, visa)
            dst, condition = instruction.dst, instruction.condition
            for operand in (instruction.predicate, *instruction.srcs, dst, condition):
                if operand is None or operand.var or not is_unresolved(operand):
                    continue
                if instruction.opcode == opcodes.FLAG_RESERVE and reserved:
                    fits = (v for v in reserved if v.size == operand.end)
                    reserved.remove(variable := next(fits, reserved[0]))
                    bind(operand, variable)
                    continue
                file = None
                if operand is condition or operand is instruction.predicate:
                    file = File.FLAG
                elif operand.form is Form.INDIRECT or _is_descriptor(operand, instruction):
                    file = File.ADDRESS
                writes = (operand is dst and file is None) or operand is condition
                access = TempAccess(instruction, operand, position, index, visa, file, writes)
                access.web, access.missing = [access], access.bytes
                accesses.append(access)
    return accesses


def _is_descriptor(operand: Operand, instruction: Instruction) -> bool:
    """A send's descriptors follow its payloads. Unless constant, they are in address registers."""
    payloads = 1 + (instruction.opcode in opcodes.SPLIT_SENDS)
    return instruction.is_send and operand in instruction.srcs[payloads:]


def named_variables(blocks: Sequence[Block]) -> set[Variable]:
    """Return the variables of the operands that have one."""
    code = [each for block in blocks for each in block.instructions]
    return {operand.var for each in code for operand in each.operands() if operand.var}


def merge(first: TempAccess, second: TempAccess) -> None:
    if first.web is not second.web:
        small, large = sorted((first.web, second.web), key=len)
        large += small
        for access in small:
            access.web = large


def connect(write: TempAccess, read: TempAccess) -> None:
    """Where a variable is known to have several writes, the read sees all that it overlaps."""
    unread = [each for each in write.web if each.writes and not each.readers and each is not write]
    for each in (write, *(each for each in unread if each.bytes & read.bytes)):
        each.readers.append(read)
        each.missing &= ~read.bytes
        read.missing &= ~each.bytes if each.file is read.file else 0
    merge(write, read)


def join(accesses: Sequence[TempAccess]) -> None:
    """Make one variable of accesses that are known to belong together."""
    reads = [access for access in accesses if not access.writes]
    written = reduce(or_, (access.bytes for access in accesses if access.writes), 0)
    for access in accesses:
        merge(access, accesses[0])
        if access.writes:
            access.readers += islice((read for read in reads if read.bytes & access.bytes), 1)
        else:
            access.missing &= ~written
