"""Final code: instructions on physical registers, and the variables that were declared for them."""

from __future__ import annotations

from bisect import bisect_right
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from grfscope.gen import opcodes
from grfscope.gen.asm.header import AsmHeader
from grfscope.gen.asm.space import Space
from grfscope.gen.g4.quotes import Quotes
from grfscope.target.machine import Machine
from grfscope.target.types import File
from grfscope.views.locations import Location


class Reach(Enum):
    """How much of the storage that an operand names is really read or written."""

    ALL = auto()
    SOME_LANES = auto()  # a write that may leave old values in place
    RECENT = auto()  # a read of each register's last write, and of what nothing else reads
    UNREAD = auto()  # a read of only what nothing else reads


class RegAccess(Struct, frozen=True):
    text: str
    """As it stands in the line. Empty for an implied operand."""
    bits: int
    units: int
    """The same, widened to whole registers."""
    element: int
    reach: Reach = Reach.ALL


class Indirect(NamedTuple):
    """An operand such as `r[a0.2, 32]`."""

    text: str
    address: int
    """The first bit of the address register that it uses."""
    element: int
    writes: bool


class SpillComment(Struct, frozen=True):
    """A message that the compiler's comment calls a spill or a fill."""

    is_store: bool
    on_stack: bool
    offset: int
    size: int
    """Both in bytes."""
    temporary: str
    """The name in the comment. Release drivers give none."""
    data: str
    """The operand that is stored or loaded."""


class AsmOp(Struct, eq=False):
    """An instruction or a label."""

    opcode: str
    head: str
    """The text before the operands, or the name of a label."""
    operands: tuple[str, ...] = ()
    options: str = ""
    comment: str = ""
    lanes: int = 0
    no_mask: bool = False
    predicate: str = ""
    writes: tuple[RegAccess, ...] = ()
    reads: tuple[RegAccess, ...] = ()
    indirect: tuple[Indirect, ...] = ()
    transfer: SpillComment | None = None
    visa: int | None = None
    location: Location | None = None

    @property
    def is_label(self) -> bool:
        return self.opcode == opcodes.LABEL


class Declared(NamedTuple):
    """A root variable of the allocator's last round."""

    number: int
    name: str
    file: File
    size: int
    element: int
    start: int | None
    """Its first bit, if it has a register."""
    is_spilled: bool
    slot: int | None
    """Its first byte in the spill area."""

    @property
    def extent(self) -> int:
        return self.size * 8 if self.file is File.FLAG else self.size


class CodeBlock(Struct):
    name: str
    start: int
    end: int
    tags: str
    succs: tuple[int, ...] = ()
    """Indices into the blocks."""
    is_prologue: bool = False
    """Whether it only loads the kernel's inputs."""


class Listing(Struct):
    path: Path
    header: AsmHeader
    machine: Machine
    space: Space
    text: str = ""
    """The dump without the log around it."""
    ops: list[AsmOp] = field(default_factory=list)
    blocks: list[CodeBlock] = field(default_factory=list)
    declared: list[Declared] = field(default_factory=list)
    named: dict[str, list[Declared]] = field(default_factory=dict)
    """The root variables for each name or alias. Inline assembly can repeat a name."""
    inputs: list[tuple[str, int]] = field(default_factory=list)
    """The name and the bits of each row of the input table."""
    quotes: Quotes = field(default_factory=Quotes)
    notes: list[str] = field(default_factory=list)

    def block_at(self, position: int) -> int:
        return bisect_right(self.blocks, position, key=lambda block: block.start) - 1

    def label(self, variable: Declared) -> str:
        """Return the name that the command line takes."""
        is_unique = len(self.named.get(variable.name, ())) == 1
        return variable.name if is_unique else f"%{variable.number}"
