"""Variables, operands, instructions and blocks.

Nothing here changes once a program is built. A pass builds a new one, and shares with its input
every block and instruction that it leaves alone. Objects compare by identity.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.target.machine import Machine
from grfscope.target.regions import Region, footprint, parse_region, span
from grfscope.target.types import TYPE_SIZES, File
from grfscope.views.locations import Location
from grfscope.views.stage import Role


class Kind(Enum):
    """Where a variable comes from, as far as the allocator treats it differently."""

    ORDINARY = auto()
    THREAD_HEADER = auto()  # r0, or the copy of it
    RETURN_ADDRESS = auto()
    CALL_ARGUMENTS = auto()  # the fixed registers in which stack calls pass values
    CALL_CLOBBER = auto()  # stands for the registers that a stack call may overwrite
    SAVED_FLAGS = auto()  # holds the flag registers during a stack call
    REMAT = auto()
    SPLIT = auto()  # replaces its parent in a part of the parent's live range
    SLOT = auto()  # holds a spilled flag or address variable
    RELOADED = auto()  # a flag or address register, filled from a slot for one instruction
    TRANSIENT = auto()  # carries one spill or fill
    STAGING = auto()  # takes a result on its way to a transient, or mirrors a spilled array
    COALESCED = auto()  # carries several merged spills or fills
    SCRATCH_SETUP = auto()  # the header and offsets that scratch messages need


class Variable(Struct, eq=False):
    """A root variable: storage of its own."""

    id: int
    """Unique among the variables of all runs of a kernel."""
    number: int
    """The number in its declaration. Every run counts on from the input's."""
    name: str
    file: File
    size: int
    type: str
    align: int
    """Bytes, as declared. The allocator may ask for more."""
    bits: int = 0
    """Of a flag variable."""
    precoloured: int | None = None
    """For a precoloured variable, the byte in its register file at which it must lie."""
    is_input: bool = False
    is_output: bool = False
    no_spill: bool = False
    kind: Kind = Kind.ORDINARY
    parent: Variable | None = None
    name_is_unique: bool = True
    is_even: bool = False
    """Whether it is declared to start at an even register, which a dump does not show."""

    @property
    def label(self) -> str:
        return self.name if self.name and self.name_is_unique else f"%{self.number}"

    @property
    def elements(self) -> int:
        return self.size // TYPE_SIZES[self.type]

    @property
    def origin(self) -> Variable:
        """The variable of the program that this temporary was made for, or itself."""
        variable = self
        while variable.parent is not None:
            variable = variable.parent
        return variable

    def __repr__(self) -> str:
        return self.label


class Alias(Struct, frozen=True):
    """Another name and type for a part of a root variable."""

    name: str
    offset: int
    number: int = 0
    size: int = 0
    type: str = ""
    align: int = 0


class Form(Enum):
    DIRECT = auto()
    INDIRECT = auto()  # `var` is the address variable
    ADDRESS = auto()  # `&var+start`
    IMMEDIATE = auto()
    NULL = auto()
    ARCHITECTURE = auto()  # the accumulator, control registers, and flags named outright
    PHYSICAL = auto()  # a general register that no variable is known for; `start` is its byte
    LABEL = auto()
    SCRATCH = auto()  # `start` and `end` are bytes of scratch memory


# Looking an enum's member up is slow.
_DIRECT, _ARCHITECTURE, _FLAG = Form.DIRECT, Form.ARCHITECTURE, File.FLAG


class Operand(Struct, eq=False, gc=False):
    form: Form
    var: Variable | None = None
    start: int = 0
    """The first byte in the root variable; for a flag variable, the first bit."""
    touched: int = 0
    """The bytes (or bits) that it covers, as a bit set counted from `start`."""
    type: str = ""
    region: str = ""
    """As printed between the angle brackets."""
    modifier: str = ""
    alias: Alias | None = None
    displacement: int = 0
    """Of an indirect operand: bytes added to the address."""
    text: str = ""
    """As it was read. Empty for an operand that a pass made."""

    @property
    def end(self) -> int:
        return self.start + self.touched.bit_length()

    @property
    def type_size(self) -> int:
        return TYPE_SIZES.get(self.type, 4)

    @property
    def layout(self) -> Region | None:
        return parse_region(self.region) if self.region else None

    @property
    def is_relocation(self) -> bool:
        """Whether it is a constant that the loader fills in, such as a global's address."""
        return self.var is None and self.text.startswith(("reloc", "@R_"))

    @property
    def is_contiguous(self) -> bool:
        """Of a destination: whether its elements lie side by side."""
        return self.region in ("1", "")

    @property
    def direct(self) -> Variable | None:
        return self.var if self.form is _DIRECT else None

    @property
    def is_accumulator(self) -> bool:
        return self.form is _ARCHITECTURE and "acc" in self.text

    def moved(self, var: Variable, start: int) -> Operand:
        """Return the same access to another place."""
        return replace(self, var=var, start=start, alias=None, text="")

    def overlaps(self, other: Operand) -> bool:
        """Compare extents, as the compiler does: the gaps of a strided region count."""
        if self.var is not other.var:
            return False
        return -other.touched.bit_length() < other.start - self.start < self.touched.bit_length()


def region_operand(var: Variable, start: int, type_: str, region: str, lanes: int) -> Operand:
    """Build a direct operand. `start` is in bytes, also for a flag."""
    touched = _footprint(region, lanes, type_)
    if var.file is _FLAG:
        start, touched = start * 8, span(min(touched.bit_length() * 8, var.bits - start * 8))
    return Operand(_DIRECT, var, start, touched, type_, region)


@cache
def _footprint(region: str, lanes: int, type_: str) -> int:
    layout = parse_region(region)
    assert layout is not None
    return footprint(layout, lanes, TYPE_SIZES[type_])


_FENCE_DESCRIPTOR = re.compile(r"0x[0-9a-f]*[159d]f:ud")


class SendMessage(NamedTuple):
    """What a send's comment says. Lengths are in registers."""

    description: str
    dst: int
    src0: int
    src1: int
    element: int = 0
    """Of a lowered message, which has no descriptor: a lane's bytes in each channel returned."""
    blocks: tuple[int, int] | None = None
    """Of a lowered gather: the size and number of the blocks that its descriptor would state."""

    @property
    def registers(self) -> int:
        return self.dst + self.src0 + self.src1


class Instruction(Struct, eq=False, gc=False):
    id: int
    anchor: int
    """The id of the input instruction that it serves; its own if it is one."""
    opcode: str
    mnemonic: str
    """With suffixes. For a label, the label."""
    lanes: int = 1
    """The execution size. 0 where none is printed."""
    first_lane: int = 0
    no_mask: bool = False
    dst: Operand | None = None
    srcs: tuple[Operand, ...] = ()
    predicate: Operand | None = None
    """`modifier` is `!` if inverted; `region` is a control such as `any16h`."""
    condition: Operand | None = None
    """The flag that a conditional modifier writes. `modifier` is the comparison."""
    options: str = ""
    message: SendMessage | None = None
    location: Location | None = None
    visa: int | None = None
    role: Role = Role.CODE
    note: str = ""
    """The comment after the ids."""
    copy_of: int | None = None
    """For a recomputation: the id of the instruction that it repeats."""

    @property
    def is_real(self) -> bool:
        """Whether the compiler counts it as an instruction."""
        return self.opcode not in opcodes.UNCOUNTED

    @property
    def is_send(self) -> bool:
        return self.opcode in opcodes.SENDS

    @property
    def loads(self) -> bool:
        """Whether a message writes its destination."""
        return self.opcode in opcodes.SENDS or self.opcode == opcodes.FILL

    @property
    def writes_block(self) -> bool:
        """Whether the destination is whole registers, whatever its region says."""
        return self.loads or self.opcode in opcodes.DPAS

    @property
    def is_sampler(self) -> bool:
        return self.message is not None and (
            self.message.description.startswith("sampler") or self.mnemonic.endswith(".smpl")
        )

    @property
    def is_fence(self) -> bool:
        if self.message is None:
            return False
        if self.message.description:
            return "fence" in self.message.description
        # IGC 2.x gives a fence no description. Its descriptor ends in the opcode.
        return bool(self.srcs) and _FENCE_DESCRIPTOR.fullmatch(self.srcs[-1].text) is not None

    @property
    def ends_thread(self) -> bool:
        return "EOT" in self.options

    @property
    def writes_some_lanes(self) -> bool:
        """Whether lanes that are active may keep the old value of the destination."""
        if self.predicate is not None and self.opcode != "sel":
            return True
        return self.opcode == "smov" or self.opcode not in opcodes.KNOWN

    @property
    def merges_lanes(self) -> bool:
        """Whether it is the move of a read-modify-write, which keeps the inactive lanes."""
        source = self.srcs[0].var if self.role is Role.COPY and not self.no_mask else None
        return source is not None and source.kind is Kind.STAGING

    @property
    def has_effects(self) -> bool:
        """Whether it may do more than write its destination."""
        is_plain = self.opcode in opcodes.KNOWN and not self.is_send and self.condition is None
        return not is_plain or self.uses_accumulator

    @property
    def is_plain_move(self) -> bool:
        return (
            self.mnemonic == "mov"
            and self.condition is None
            and self.dst is not None
            and len(self.srcs) == 1
            and self.dst.type == self.srcs[0].type
            and not self.dst.modifier
            and not self.srcs[0].modifier
        )

    @property
    def reads_accumulator(self) -> bool:
        for source in self.srcs:  # noqa: SIM110 (a generator takes three times as long)
            if source.var is None and source.is_accumulator:
                return True
        return False

    @property
    def uses_accumulator(self) -> bool:
        if self.opcode in opcodes.IMPLICIT_ACCUMULATOR or "AccWrEn" in self.options:
            return True
        return (self.dst is not None and self.dst.is_accumulator) or self.reads_accumulator

    def operands(self) -> tuple[Operand, ...]:
        rest = self.srcs if self.dst is None else (self.dst, *self.srcs)
        if self.condition is not None:
            rest = (self.condition, *rest)
        return rest if self.predicate is None else (self.predicate, *rest)

    def names_any(self, variables: Container[Variable | None]) -> bool:
        """Return whether its destination or a source names one of them."""
        for source in self.srcs:
            if source.var in variables:
                return True
        return self.dst is not None and self.dst.var in variables

    def with_operands(self, dst: Operand | None, srcs: Iterable[Operand]) -> Instruction:
        return replace(self, dst=dst, srcs=tuple(srcs))

    def mapped(self, change: Callable[[Operand], Operand]) -> Instruction:
        """Apply `change` to every operand. Return this instruction if nothing changes."""
        dst = self.dst and change(self.dst)
        srcs = tuple(map(change, self.srcs))
        predicate = self.predicate and change(self.predicate)
        condition = self.condition and change(self.condition)
        before = self.dst, self.srcs, self.predicate, self.condition
        if (dst, srcs, predicate, condition) == before:
            return self
        return replace(self, dst=dst, srcs=srcs, predicate=predicate, condition=condition)


class Block(Struct, eq=False):
    number: int
    instructions: Sequence[Instruction]
    preds: tuple[int, ...]
    succs: tuple[int, ...]
    """Indices into the program's blocks, in printed order."""
    tags: tuple[str, ...] = ()

    @property
    def last_opcode(self) -> str:
        return self.instructions[-1].opcode if self.instructions else ""


class Program(Struct, frozen=True, eq=False, weakref=True, dict=True):
    name: str
    machine: Machine
    variables: Sequence[Variable]
    """In the order of their declarations, which breaks ties in allocation."""
    blocks: Sequence[Block]
    aliases: Sequence[tuple[Alias, Variable]] = ()
    places: Mapping[Variable, int] = field(default_factory=dict)
    """The byte in its file that allocation gave to a variable."""
    slots: Mapping[Variable, int | None] = field(default_factory=dict)
    """The spilled variables, each with its byte in scratch memory if it has one."""
    scheduled_peak: int | None = None
    """The pressure that the scheduler saw. Only a program lowered from vISA knows it."""

    def instructions(self) -> Iterator[Instruction]:
        return chain.from_iterable([block.instructions for block in self.blocks])

    def with_code(
        self, code: Iterable[Sequence[Instruction]], added: Iterable[Variable] = ()
    ) -> Program:
        """Return the program with new instructions for each block, and more variables."""
        blocks = [
            old
            if new is old.instructions
            else Block(old.number, new, old.preds, old.succs, old.tags)
            for old, new in zip(self.blocks, code, strict=True)
        ]
        return replace(self, blocks=blocks, variables=[*self.variables, *added])

    def with_replacements(
        self,
        replaced: Mapping[Instruction, Sequence[Instruction]],
        added: Iterable[Variable] = (),
    ) -> Program:
        """Return the program with others, or none, in place of some instructions."""
        old = replaced.keys()
        code = [
            block
            if old.isdisjoint(block)
            else [new for each in block for new in replaced.get(each, (each,))]
            for block in (block.instructions for block in self.blocks)
        ]
        return self.with_code(code, added)

    def place(self, variable: Variable) -> int | None:
        return self.places.get(variable, variable.precoloured)

    @property
    def input_registers(self) -> int:
        """The whole registers up to the end of the last input."""
        ends = (v.precoloured + v.size for v in self.variables if v.is_input and v.precoloured)
        return max(ends, default=0) // self.machine.grf_bytes

    @cached_property
    def uses_stack(self) -> bool:
        ends = {block.instructions[-1].opcode for block in self.blocks if block.instructions}
        return opcodes.STACK_CALL in ends or opcodes.STACK_RETURN in ends
