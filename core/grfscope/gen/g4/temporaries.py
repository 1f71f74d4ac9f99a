"""Give the nameless temporaries of a dump their identities.

Release compilers print every temporary as `(0,0)`. Each read is matched with the writes that it
most likely sees; writes that meet in a read are one variable; and that variable takes the next
nameless declaration of its shape. `$` numbers help most: the scheduler moves instructions apart,
but a temporary's writes and reads come from the same vISA instruction or from neighbouring ones.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grfscope.gen import opcodes
from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.operands import bind, is_unresolved
from grfscope.gen.ir import Block, Form, Instruction, Operand, Variable
from grfscope.target.types import TYPE_SIZES, WORD
from grfscope.view import File

_NEAR = 2  # vISA instructions between the pieces of one expansion
_REACH = 512  # writes that are searched for a read with no near one
SCRATCH_OFFSET_MASK = "0xfffffc00:ud"


@dataclass(slots=True, eq=False)
class _Access:
    instruction: Instruction
    operand: Operand
    position: int
    block: int
    visa: int
    file: File | None
    """None for a plain operand, which can be in any file."""
    writes: bool
    readers: list[_Access] = field(default_factory=list)
    web: list[_Access] = field(default_factory=list)
    """All the accesses to its variable, as one list that they share."""
    missing: int = 0
    """Of a read: the bytes for which no write is known yet."""

    @property
    def bytes(self) -> int:
        """The operand's extent. A flag counts as a whole."""
        if self.file is File.FLAG:
            return 1
        return self.operand.touched << self.operand.start if self.operand.touched else 1

    @property
    def name(self) -> str:
        """Old compilers give one name to the spill temporaries of all nameless variables."""
        name = self.operand.text.partition("(")[0].lstrip("-~")
        return name if "_GRF_" in name or "_Send_" in name else ""


def resolve_temporaries(blocks: Sequence[Block], declarations: Declarations) -> int:
    """Bind every operand that lacks its variable. Return how many reads had to be guessed."""
    accesses = _collect(blocks, declarations)
    writes = [access for access in accesses if access.writes]
    reads = [access for access in accesses if not access.writes]
    by_visa = defaultdict(list)
    for write in writes:
        by_visa[write.visa].append(write)
    for distance in range(_NEAR + 1):
        for read in reads:
            near = (w for visa in range(read.visa - distance, read.visa + 2) for w in by_visa[visa])
            if read.missing:
                _match(read, [w for w in near if not w.readers and w.block == read.block])
    earlier = _earlier_writes(accesses)
    for read in reads:
        if read.missing and not _may_read_r0(read):
            _match(read, [write for write in earlier[read] if not write.readers])
    guesses = sum(_match_again(read, earlier[read]) for read in reads if len(read.web) == 1)
    for write in writes:
        if not write.readers:
            _join_unread(write, by_visa)
    _declare({id(access.web): access.web for access in accesses}.values(), declarations)
    return guesses


def _collect(blocks: Sequence[Block], declarations: Declarations) -> list[_Access]:
    accesses = []
    reserved = [v for v in declarations.fresh if v.is_input and v.is_output]
    position = visa = 0
    for index, block in enumerate(blocks):
        for instruction in block.instructions:
            position += 1
            visa = visa if instruction.visa is None else instruction.visa
            dst, condition = instruction.dst, instruction.condition
            for operand in (instruction.predicate, *instruction.srcs, dst, condition):
                if operand is None or not is_unresolved(operand):
                    continue
                if instruction.opcode == opcodes.FLAG_RESERVE and reserved:
                    fits = (v for v in reserved if v.size == operand.end)
                    reserved.remove(variable := next(fits, reserved[0]))
                    bind(operand, variable)
                    continue
                file = None
                if operand is condition or operand is instruction.predicate:
                    file = File.FLAG
                elif operand.form is Form.INDIRECT:
                    file = File.ADDRESS
                writes = (operand is dst and file is None) or operand is condition
                access = _Access(instruction, operand, position, index, visa, file, writes)
                access.web, access.missing = [access], 0 if writes else access.bytes
                accesses.append(access)
    return accesses


def _earlier_writes(accesses: list[_Access]) -> dict[_Access, list[_Access]]:
    seen: list[_Access] = []
    earlier = {}
    for access in accesses:
        if access.writes:
            seen.append(access)
        elif access.missing:
            earlier[access] = seen[-_REACH:]
    return earlier


def _fits(write: _Access, read: _Access) -> bool:
    if write.position >= read.position or write.name != read.name:
        return False
    if write.file is read.file:
        return bool(write.bytes & read.missing)
    plain = read if write.file else write
    if plain.file is not None or plain.instruction.is_send:
        return False
    if read.file is File.ADDRESS:
        return write.operand.type in ("uw", "w") and bool(write.bytes & read.missing)
    return plain.instruction.lanes == 1 and plain.operand.type in ("uw", "ud")


def _mismatch(write: _Access, read: _Access) -> tuple[int, ...]:
    """Rank a write as the source of a read. Less is better."""
    source, sink = write.instruction, read.instruction
    is_block = sink.is_send or sink.opcode in opcodes.DPAS
    masked = not (source.no_mask or sink.no_mask or is_block)
    return (
        write.file is not read.file and read.file is not File.ADDRESS,
        masked and source.lanes == sink.lanes and source.first_lane != sink.first_lane,
        not is_block and write.operand.type_size != read.operand.type_size,
        bool(write.bytes & ~read.bytes),
        abs(read.visa - write.visa) + (write.visa > read.visa),
        not is_block and write.operand.type != read.operand.type,
        write.position,
    )


def _match(read: _Access, candidates: list[_Access]) -> None:
    """Take writes, the likeliest first, until they cover the read."""
    fitting = [write for write in candidates if _fits(write, read)]
    for write in sorted(fitting, key=lambda write: _mismatch(write, read)):
        is_further = len(read.web) > 1
        if is_further and write.bytes & ~read.missing:
            continue
        if read.missing and (is_further or not _belongs_elsewhere(write, read)):
            _connect(write, read)


def _belongs_elsewhere(write: _Access, read: _Access) -> bool:
    """Tell whether a write is too unlike a read to be its only source."""
    _, other_lanes, other_size, *_ = _mismatch(write, read)
    return bool(other_lanes) or (
        _may_read_r0(read)
        and bool(other_size or read.missing & ~write.bytes)
        and not read.instruction.is_send
    )


def _connect(write: _Access, read: _Access) -> None:
    write.readers.append(read)
    read.missing &= ~write.bytes if write.file is read.file else 0
    _merge(write, read)


def _merge(first: _Access, second: _Access) -> None:
    if first.web is not second.web:
        small, large = sorted((first.web, second.web), key=len)
        large += small
        for access in small:
            access.web = large


def _may_read_r0(read: _Access) -> bool:
    instruction, operand = read.instruction, read.operand
    if read.file is not None or operand.form is not Form.DIRECT or operand.end > 64 or read.name:
        return False
    if instruction.is_send:
        return (
            instruction.no_mask and operand is instruction.srcs[0] and not instruction.ends_thread
        )
    if operand.type not in ("ud", "d", "uw", "w", "ub"):
        return False
    if operand.touched.bit_length() <= 4:
        return operand.start > 0
    return instruction.no_mask and instruction.opcode == "mov" and operand.start == 0


def _signature(read: _Access) -> tuple[object, ...]:
    others = (op.text for op in read.instruction.srcs if op is not read.operand)
    return read.instruction.mnemonic, read.bytes, *others


def _match_again(read: _Access, candidates: list[_Access]) -> bool:
    """Find the variable of a read that is not its first. Tell whether that was a guess."""
    if _may_read_r0(read):
        near = [w for w in candidates if read.visa == w.visa and w.bytes == read.bytes]
        candidates = [w for w in near if not w.instruction.no_mask or w.instruction.lanes == 1]
    fitting = [write for write in candidates if _fits(write, read)]
    if not fitting:
        return False
    signature = _signature(read)

    def unlikeliness(write: _Access) -> tuple[int, ...]:
        *shape, distance, other_type, _ = _mismatch(write, read)
        # The same computation on the same value would have been done only once.
        repeats = any(_signature(reader) == signature for reader in write.readers)
        other_line = write.instruction.source_line != read.instruction.source_line
        return *shape[:3], distance > _NEAR, other_type, repeats, other_line, distance

    best = min(fitting, key=unlikeliness)
    _connect(best, read)
    return abs(read.visa - best.visa) > _NEAR and len(fitting) > 1


def _join_unread(write: _Access, by_visa: dict[int, list[_Access]]) -> None:
    """Attach a write that no read needed: a header field, or a predicated part of a value."""
    instruction = write.instruction

    def shares_variable(other: _Access) -> bool:
        if other.web is write.web or other.file is not write.file or other.block != write.block:
            return False
        if not any(reader.position > write.position for reader in other.readers):
            return False
        if instruction.writes_some_lanes or other.instruction.writes_some_lanes:
            return bool(other.bytes & write.bytes)
        if instruction.no_mask and other.instruction.no_mask:
            return other.bytes != write.bytes and any(r.instruction.is_send for r in other.readers)
        return False

    near = range(write.visa - _NEAR, write.visa + _NEAR + 1)
    partners = [other for visa in near for other in by_visa[visa] if shares_variable(other)]
    if partners:
        _merge(
            write,
            min(
                partners, key=lambda o: (abs(o.visa - write.visa), abs(o.position - write.position))
            ),
        )


def _declare(webs: Iterable[list[_Access]], declarations: Declarations) -> None:
    """Bind each web to a declaration. The compiler declares temporaries in program order."""
    pool: dict[tuple[File, int, str], list[Variable]] = defaultdict(list)
    for variable in reversed(declarations.fresh):
        if not variable.is_output and variable.number > 39:
            pool[variable.file, variable.size, variable.type].append(variable)
    outputs = [v for v in declarations.fresh if v.is_output and not v.is_input]

    def order(web: list[_Access]) -> tuple[int, int, int]:
        return min((a.visa, a.instruction.first_lane, a.position) for a in web)

    for web in sorted(webs, key=order):
        written = [access for access in web if access.writes]
        if not written and web[0].file is None:
            variable = declarations.thread_header
        elif outputs and any(_sets_scratch_offset(access.instruction) for access in written):
            variable = outputs.pop(0)
        else:
            variable = _take_declaration(web, written or web, pool, declarations)
        for access in web:
            bind(access.operand, variable)


def _sets_scratch_offset(instruction: Instruction) -> bool:
    return instruction.opcode == "and" and instruction.srcs[-1].text == SCRATCH_OFFSET_MASK


def _take_declaration(
    web: list[_Access],
    written: list[_Access],
    pool: dict[tuple[File, int, str], list[Variable]],
    declarations: Declarations,
) -> Variable:
    file = next((access.file for access in web if access.file), File.GRF)
    first = written[0].operand
    type_ = "uw" if file is not File.GRF else first.type or "ud"
    if file is File.FLAG:
        size = 2 * WORD if any(a.file and a.operand.end > 16 for a in web) else WORD
    else:
        stride = first.type_size * (int(first.region) if first.region.isdecimal() else 1) or 1
        size = max(a.operand.end for a in web if a.writes or a.file or not a.instruction.is_send)
        size = size if written[0].instruction.lanes == 1 else -(-size // stride) * stride
    row = declarations.machine.grf_bytes

    def misfit(shape: tuple[File, int, str]) -> tuple[int, ...]:
        return abs(shape[1] - size), shape[2] != type_, TYPE_SIZES[shape[2]] != TYPE_SIZES[type_]

    # A send writes whole registers, even into a smaller variable.
    least = size - row + 1 if written[0].instruction.is_send else size
    shapes = [
        s
        for s, left in pool.items()
        if left and s[0] is file and least <= s[1] <= 2 * max(size, row)
    ]
    if shapes:
        return pool[min(shapes, key=misfit)].pop()
    align = row if size >= row and file is File.GRF else TYPE_SIZES[type_]
    return declarations.invent(file, max(size, 1), type_, max(align, WORD))
