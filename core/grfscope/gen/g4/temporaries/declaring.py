"""Find the declaration of each variable that matching has put together.

Declarations are numbered as they are made. Each pass makes them in program order: first the
translation of messages, then the merging of scalars, then legalization. So among the declarations
of one size and type, the n-th belongs to the n-th variable in that order.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.operands import bind
from grfscope.gen.g4.temporaries.accesses import Expected, Maker, Order, TempAccess
from grfscope.gen.ir import Instruction, Variable
from grfscope.target.types import TYPE_SIZES, WORD, File

SCRATCH_OFFSET_MASK = "0xfffffc00:ud"
_A64_BLOCKS = ("a64 block", "t.a64")
_BARRIER_BYTES = 32
_LAST_PREDEFINED = 39


class _Shape(NamedTuple):
    file: File
    size: int
    type: str
    no_spill: bool = False
    """Only where the dump prints that mark."""


class _Claim(NamedTuple):
    order: Order
    web: list[TempAccess]
    """Empty for a copy that value numbering removed. Its declaration is still there."""


def declare(
    webs: Iterable[list[TempAccess]], declarations: Declarations, taken: set[Variable]
) -> None:
    """Bind each web to a declaration."""
    pool: dict[_Shape, list[Variable]] = defaultdict(list)
    for each in declarations.fresh:
        is_free = not (each.is_output or each.is_input or each in taken)
        if is_free and each.number > _LAST_PREDEFINED:
            pool[_Shape(each.file, each.size, each.type, each.no_spill)].append(each)
    outputs = [v for v in declarations.fresh if v.is_output and not v.is_input]
    claims = []
    for web in webs:
        written = [access for access in web if access.writes]
        if not written and web[0].file is None and _expected(web) is None:
            _bind(web, declarations.thread_header)
        elif outputs and any(_sets_scratch_offset(access.instruction) for access in written):
            _bind(web, outputs.pop(0))
        else:
            claims.append(_Claim(_order(web), web))
    claims = _declare_third_sources(claims, pool, declarations.machine.grf_bytes)
    queues = _queue_up(claims, pool, declarations)
    # The kernel's own variables are declared before any pass after translation runs.
    translated = max(
        (v.number for v in declarations.roots.values() if v.name[:1] == "V"), default=0
    )
    for shape, queue in queues.items():
        _hand_out(queue, pool[shape], translated)


def _bind(web: list[TempAccess], variable: Variable) -> None:
    if expected := _expected(web):
        variable.no_spill |= expected.no_spill
    for access in web:
        bind(access.operand, variable)


def _sets_scratch_offset(instruction: Instruction) -> bool:
    return instruction.opcode == "and" and instruction.srcs[-1].text == SCRATCH_OFFSET_MASK


def _expected(web: list[TempAccess]) -> Expected | None:
    return next((access.expected for access in web if access.expected), None)


def _order(web: list[TempAccess]) -> Order:
    if expected := _expected(web):
        return expected.order
    is_early = any(a.file or a.instruction.is_send or a.instruction.opcode == "madm" for a in web)
    made_by = Maker.TRANSLATION if is_early else Maker.LEGALIZATION
    return min((made_by, a.visa, a.instruction.first_lane, a.position) for a in web)


def _declare_third_sources(
    claims: list[_Claim], pool: dict[_Shape, list[Variable]], row: int
) -> list[_Claim]:
    """Give the copies of scalar third sources their declarations, and return the other claims.

    Where that source has no region, they start a register. A copy that value numbering uses in
    place of such a one does so too.
    """
    queues: dict[_Shape, list[_Claim]] = defaultdict(list)
    served = set()
    for claim in claims:
        thirds = [read for read in _reads_of_copy(claim).values() if _is_third_scalar(read)]
        if thirds:
            queue = queues[_shape(claim.web, row, has_marks=False)]
            queue.append(claim)
            queue += (_Claim(_order_of_copy(e), []) for e in thirds if e.visa != claim.order[1])
    for shape, queue in queues.items():
        aligned = [each for each in pool[shape] if each.size < row <= each.align]
        if len(aligned) < len(queue):
            queue[:] = (claim for claim in queue if claim.web)
        for claim, variable in zip(sorted(queue, key=lambda c: c.order), aligned, strict=False):
            pool[shape].remove(variable)
            served.add(id(claim.web))
            _bind(claim.web, variable)
    return [claim for claim in claims if id(claim.web) not in served]


def _is_third_scalar(read: TempAccess) -> bool:
    return _is_ternary(read) and read.operand is read.instruction.srcs[2]


def _queue_up(
    claims: list[_Claim], pool: dict[_Shape, list[Variable]], declarations: Declarations
) -> dict[_Shape, list[_Claim]]:
    """Give each web the nearest shape that has declarations left. Exact fits choose first."""
    queues: dict[_Shape, list[_Claim]] = defaultdict(list)
    row, misfits = declarations.machine.grf_bytes, []
    has_marks = any(shape.no_spill for shape in pool)
    for claim in sorted(claims, key=lambda claim: claim.order):
        shape = _shape(claim.web, row, has_marks)
        if len(queues[shape]) < len(pool[shape]):
            queues[shape].append(claim)
        else:
            misfits.append((claim, shape))
    for claim, shape in misfits:
        free = [each for each in pool if len(queues[each]) < len(pool[each])]
        if nearest := _nearest(shape, free, claim.web, row):
            queues[nearest].append(claim)
        else:
            file, size, type_, _ = shape
            align = row if size >= row and file is File.GRF else TYPE_SIZES[type_]
            _bind(claim.web, declarations.invent(file, max(size, 1), type_, max(align, WORD)))
    return queues


def _shape(web: list[TempAccess], row: int, has_marks: bool) -> _Shape:
    if expected := _expected(web):
        return _Shape(File.GRF, expected.size, expected.type, expected.no_spill and has_marks)
    file = next((access.file for access in web if access.file), File.GRF)
    write = next((access for access in web if access.writes), web[0])
    first = write.operand
    if file is File.FLAG:
        is_wide = any(access.file and access.operand.end > 16 for access in web)
        return _Shape(file, 2 * WORD if is_wide else WORD, "uw")
    size = max(a.operand.end for a in web if a.writes or a.file or not a.instruction.is_send)
    if write.instruction.lanes > 1:
        stride = first.type_size * (int(first.region) if first.region.isdecimal() else 1) or 1
        size = -(-size // stride) * stride
    sent = [a.instruction.message for a in web if a.instruction.message and a.file is None]
    if sent and size == 8 and any(each in sent[0].description for each in _A64_BLOCKS):
        return _Shape(file, row, "ud")  # A header that holds only the address.
    if first.start and sent:
        # A message header, of which only some fields are set.
        if "gateway" in sent[0].description:
            return _Shape(file, max(size, _BARRIER_BYTES), "ud")
        size = max(size, row)
    return _Shape(file, size, first.type or "ud")


def _nearest(shape: _Shape, free: list[_Shape], web: list[TempAccess], row: int) -> _Shape | None:
    sends = [access for access in web if access.instruction.is_send]
    # A send writes whole registers, even into a smaller variable.
    least = shape.size - row + 1 if any(access.writes for access in sends) else shape.size
    most = 2 * max(shape.size, row) if sends else 4 * shape.size

    def misfit(other: _Shape) -> tuple[int, ...]:
        other_width = TYPE_SIZES[other.type] != TYPE_SIZES[shape.type]
        # An address is declared unsigned, though its sum may be written as signed.
        is_no_payload = bool(sends) and other.type not in (shape.type, f"u{shape.type}", "ud")
        distance, other_mark = abs(other.size - shape.size), other.no_spill != shape.no_spill
        return is_no_payload, distance, other.type != shape.type, other_width, other_mark

    fitting = (each for each in free if each.file is shape.file and least <= each.size <= most)
    return min(fitting, key=misfit, default=None)


def _hand_out(queue: list[_Claim], declared: list[Variable], translated: int) -> None:
    """Declarations that nothing uses are those of removed copies, or else of the translation."""
    removed = sorted(order for claim in queue for order in _removed_copies(claim))
    queue += [_Claim(order, []) for order in removed[: len(declared) - len(queue)]]
    for at, (order, web) in enumerate(queue[:]):
        if len(queue) < len(declared) and any(each.instruction.ends_thread for each in web):
            # A workaround has replaced the last message, and declared its payload last of all.
            queue[at] = _Claim(order, [])
            queue.append(_Claim((Maker.WORKAROUND, 0, 0, 0), web))
    spare, at = len(declared) - len(queue), 0
    for claim in sorted(queue, key=lambda claim: claim.order):
        while spare and claim.order[0] > Maker.TRANSLATION and declared[at].number < translated:
            spare, at = spare - 1, at + 1
        if spare and any(map(_is_ternary, claim.web)):
            padded = (n for n in range(spare + 1) if declared[at + n].align > declared[at].size)
            skipped = next(padded, 0)
            spare, at = spare - skipped, at + skipped
        _bind(claim.web, declared[at])
        at += 1


def _is_ternary(access: TempAccess) -> bool:
    """Return whether an access is a scalar of a three-source instruction, which is padded."""
    is_scalar = access.operand.touched.bit_length() == access.operand.type_size
    return is_scalar and len(access.instruction.srcs) == 3 and not access.instruction.is_send


def _removed_copies(claim: _Claim) -> Iterator[Order]:
    """Each later statement that reads a legalizing copy had one of its own."""
    for visa, read in _reads_of_copy(claim).items():
        if visa != claim.order[1] and not _is_third_scalar(read):
            yield _order_of_copy(read)


def _reads_of_copy(claim: _Claim) -> dict[int, TempAccess]:
    """Return each statement's first read of a legalizing copy, and nothing for another variable."""
    made_by, visa, *_ = claim.order
    reads = {a.visa: a for a in reversed(claim.web) if not a.writes}
    is_copy = all(a.instruction.opcode == "mov" for a in claim.web if a.writes)
    return reads if made_by is Maker.LEGALIZATION and is_copy and visa in reads else {}


def _order_of_copy(read: TempAccess) -> Order:
    return Maker.LEGALIZATION, read.visa, read.instruction.first_lane, read.position
