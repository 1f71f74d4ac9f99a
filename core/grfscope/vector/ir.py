"""Values, instructions, functions and modules.

Nothing changes once a function is built. A pass shares with its input every value and instruction
that it leaves alone. Values and instructions compare by identity.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import is_
from pathlib import PurePath

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.vector.constants import Constant, signed
from grfscope.vector.types import LABEL, VOID, Type, TypeKind

FIRST_ID = 1 << 24
"""Ids start here, above those of lowered code and below those that the Gen passes assign."""

_GLOBAL = re.compile(r'(?:(?:bitcast|addrspacecast) \([^@]*)?(@(?:[-\w$.]+|"[^"]*"))(?: to .*)?')


class Local(Struct, eq=False):
    """An argument, a result, or the label of a block."""

    id: int
    name: str
    """The name includes its `%`."""
    type: Type
    parent: Local | None = None
    """For a value that a pass made: the input value that it is a part or a copy of."""

    @property
    def origin(self) -> Local:
        return self.parent or self

    @property
    def text(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return self.name


Operand = Local | Constant


class Instruction(Struct, eq=False, weakref=True):
    id: int
    anchor: int
    """The id of the input instruction that it derives from. An input instruction has its own."""
    op: str
    """An opcode, or an intrinsic without its type suffixes: `genx.oword.ld`, `llvm.fma`."""
    result: Local | None
    operands: tuple[Operand, ...]
    """In the order of the text. A phi alternates values and labels."""
    template: tuple[str, ...]
    """The text before, between and after the operands."""
    head: str = ""
    """The opcode with its flags and comparison; for a call, the callee with its `@`."""
    indices: tuple[int, ...] = ()
    """The member indices of `extractvalue` and `insertvalue`."""
    line: int = 0
    location: str = ""
    """The node of its `!dbg` attachment, such as `!12`."""
    type: Type = VOID
    """This and `is_debug` follow from the fields above."""
    is_debug: bool = False

    def __post_init__(self) -> None:
        self.type = self.result.type if self.result else VOID
        self.is_debug = self.op.startswith(("llvm.dbg.", "#dbg"))

    @property
    def labels(self) -> list[Local]:
        return [each for each in self.operands if isinstance(each, Local) and each.type is LABEL]

    def incoming(self) -> Iterator[tuple[Operand, Local]]:
        return zip(self.operands[::2], self.labels, strict=True)

    def with_operands(self, operands: Iterable[Operand]) -> Instruction:
        """The new operands must have the types of the old ones."""
        operands = tuple(operands)
        if len(operands) == len(self.operands) and all(map(is_, operands, self.operands)):
            return self
        return Instruction(
            self.id, self.anchor, self.op, self.result, operands, self.template, self.head,
            self.indices, self.line, self.location,
        )  # fmt: skip

    def with_operand(self, index: int, operand: Operand) -> Instruction:
        return self.with_operands((*self.operands[:index], operand, *self.operands[index + 1 :]))


class Block(Struct, eq=False):
    label: Local
    instructions: Sequence[Instruction]

    @property
    def phis(self) -> list[Instruction]:
        return [each for each in self.instructions if each.op == "phi"]


class Function(Struct, frozen=True, eq=False, weakref=True):
    name: str
    """The name includes its `@`."""
    header: str
    """From `define` up to the brace."""
    result: Type
    arguments: tuple[Local, ...]
    blocks: Sequence[Block]
    line: int

    @property
    def title(self) -> str:
        return plain(self.name)

    def instructions(self) -> Iterator[Instruction]:
        return chain.from_iterable(block.instructions for block in self.blocks)

    def with_code(self, code: Iterable[Sequence[Instruction]]) -> Function:
        """Return the same object if nothing changes, so that its cached analyses stay valid."""
        blocks = [
            block if new == block.instructions else Block(block.label, new)
            for block, new in zip(self.blocks, code, strict=True)
        ]
        return self if blocks == self.blocks else replace(self, blocks=blocks)


class Module(Struct, eq=False):
    path: PurePath
    lines: list[str]
    pieces: list[str | Function] = field(default_factory=list)
    """The contents of the file, in order. All but function definitions are kept as text."""
    functions: dict[str, Function] = field(default_factory=dict)
    declared: dict[str, tuple[Type, ...]] = field(default_factory=dict)
    """The result and parameter types of every function."""
    globals: dict[str, tuple[Type, str]] = field(default_factory=dict)
    """The type of each global's value, and its whole definition."""
    nodes: Mapping[str, str] = field(default_factory=dict)
    """Metadata and attribute groups, by `!12`, `!genx.kernels` or `#0`."""
    next_id: int = FIRST_ID

    @property
    def has_kernels(self) -> bool:
        """A module without kernels is a test of one pass, and cannot be compiled as a whole."""
        return "!genx.kernels" in self.nodes

    @property
    def is_from_front_end(self) -> bool:
        """Whether the driver has yet to optimize it, add implicit arguments and number surfaces."""
        return "!genx.kernel.internal" not in self.nodes


def plain(name: str) -> str:
    """Return a name without its sigil and quotes."""
    return name[1:].strip('"')


def global_name(operand: Operand) -> str | None:
    """Return the global that a constant pointer points at the start of."""
    match = _GLOBAL.fullmatch(operand.text) if isinstance(operand, Constant) else None
    return match[1] if match else None


def number_of(operand: Operand) -> int | None:
    """Return a constant integer, or the one that all lanes of a vector hold, with its sign."""
    if isinstance(operand, Local) or not operand.lanes or operand.type.kind is not TypeKind.INTEGER:
        return None
    first = operand.lanes[0]
    is_splat = operand.lanes.count(first) == len(operand.lanes)
    return signed(first, operand.type.bits) if first is not None and is_splat else None


def is_undefined(operand: Operand) -> bool:
    return isinstance(operand, Constant) and operand.is_undefined
