"""Put the parts of a message into the one or two payloads that a send can read."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen.g4.operands import bind
from grfscope.gen.ir import Operand, region_operand
from grfscope.gen.visa.emitter import Emitter
from grfscope.gen.visa.operands import PACKED_REGION, source_of
from grfscope.target.regions import span
from grfscope.target.types import TYPE_SIZES


def gather(
    out: Emitter, parts: list[Operand], headed: bool = False, split: bool = True
) -> list[Operand]:
    """Parts that lie side by side stay where they are; the others are copied into a temporary.

    Each part starts a register. `headed` means that the first is a header, copied under NoMask.
    Without `split`, the result is one payload.
    """
    parts = [part for part in parts if part.var is not None]
    if not parts:
        return [out.header()]
    runs = [[parts[0]]]
    for part in parts[1:]:
        last = runs[-1][-1]
        if part.var is last.var and part.start == last.start + _padded(out, last):
            runs[-1].append(part)
        else:
            runs.append([part])
    kept = 1 if split and out.machine.platform.has_split_sends else 0
    if len(runs) <= kept + 1:
        return [_joined(run) for run in runs]
    rest = [part for run in runs[kept:] for part in run]
    return [*map(_joined, runs[:kept]), _copied(out, rest, headed and not kept)]


def computed(out: Emitter, mnemonic: str, addresses: Operand, type_: str, by: Operand) -> Operand:
    """Return a payload of each lane's address, combined with a scalar."""
    if addresses.var is None:
        return addresses
    lanes = out.statement.lanes or 1
    target = out.vector_temporary(type_, lanes * TYPE_SIZES[type_])
    assert target.var is not None
    source = source_of(replace(addresses, type=type_, region="1"), lanes)
    bind(source, addresses.var)
    out.emit(mnemonic, target, source, by)
    return out.whole(target.var)


def _padded(out: Emitter, part: Operand) -> int:
    return out.machine.rows(part.end - part.start) * out.machine.grf_bytes


def _joined(run: list[Operand]) -> Operand:
    return replace(run[0], touched=span(run[-1].end - run[0].start))


def _copied(out: Emitter, parts: list[Operand], headed: bool) -> Operand:
    payload = out.symbols.temporary(sum(_padded(out, part) for part in parts), "ud")
    row, at = out.machine.grf_bytes, 0
    for part in parts:
        assert part.var is not None
        is_header = headed and part is parts[0]
        lanes = row // part.type_size if is_header else out.statement.lanes or 1
        for offset in range(0, part.end - part.start, max(lanes * part.type_size, row)):
            dst = region_operand(payload, at + offset, part.type, "1", lanes)
            source = region_operand(part.var, part.start + offset, part.type, PACKED_REGION, lanes)
            bind(dst, payload)
            bind(source, part.var)
            if is_header:
                out.unmasked("mov", dst, source, lanes=lanes)
            else:
                out.emit("mov", dst, source).predicate = None
        at += _padded(out, part)
    return out.whole(payload)
