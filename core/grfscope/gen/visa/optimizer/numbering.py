"""Local value numbering: drop a move, shift or mask whose result another one still holds."""

from __future__ import annotations

from collections import defaultdict, deque

from msgspec.structs import replace

from grfscope.gen.ir import Instruction, Operand, Program, Variable
from grfscope.gen.visa.immediates import INTEGERS, bits_of
from grfscope.gen.visa.optimizer.block import OpenBlock
from grfscope.gen.visa.traits import (
    bytes_of,
    is_general,
    is_optimization_barrier,
    is_private,
    stride_of,
)
from grfscope.target.types import FLOAT_TYPES, File

_NUMBERED = ("mov", "shl", "shr", "and")
_REUSE_DISTANCE = 250
_HOLDERS_KEPT = 4


def never_numbered(program: Program) -> set[Variable]:
    """Return the general variables whose def-use chains no pass of this module needs."""
    general = {each for each in program.variables if each.file is File.GRF}
    return general - {e.dst.var for e in program.instructions() if e.opcode in _NUMBERED and e.dst}


def number_values(block: OpenBlock) -> None:
    numbered = _NUMBERED if block.machine.rules.lowering.numbers_masks else _NUMBERED[:-1]
    holders: dict[object, deque[Instruction]] = defaultdict(lambda: deque(maxlen=_HOLDERS_KEPT))
    for each in block:
        if holders and is_optimization_barrier(each):
            holders.clear()
        if each.opcode not in numbered or not _has_value(block, each):
            continue
        assert each.dst is not None and each.dst.var is not None
        value = _value(block, each, each.srcs)
        if not (block.flow.is_global(each.dst) or each.dst.var.is_input):
            holder, is_negated = _latest(block, holders[value], each), False
            if holder is None and (negative := _negative(each)):
                holder = _latest(block, holders[_value(block, each, (negative,))], each)
                is_negated = True
            if holder is not None and _reuse(block, holder, each, is_negated):
                continue
        holders[value].appendleft(each)


def drop_repeated_sampler_settings(block: OpenBlock) -> None:
    """All sampler messages share one header, which keeps what the last one set in it."""
    header = block.out.shared_sampler_header
    held = None
    for each in block if header else ():
        if each.dst is not None and each.dst.var is header:
            setting = each.opcode, each.dst.start, bits_of(each.srcs[0])
            if setting == held and setting[2] is not None:
                block.remove(each)
            held = setting


def drop_repeated_descriptors(block: OpenBlock) -> None:
    """A message may take its surface from one of the last few address variables that were set."""
    recent: deque[Instruction] = deque(maxlen=_HOLDERS_KEPT)
    for each in block:
        variable = each.dst.direct if each.dst else None
        if (
            variable is None
            or variable.file is not File.ADDRESS
            or variable.precoloured is not None
        ):
            continue
        uses = list(block.flow.uses(each))
        if variable.type != "ud" or not uses or not all(user.is_send for user, _ in uses):
            recent.clear()
            continue
        value = _value(block, each, each.srcs)
        same = (other for other in recent if _value(block, other, other.srcs) == value)
        holder = next((other for other in same if block.keeps(other.srcs, other, each)), None)
        if holder is None or holder.dst is None or holder.dst.var is None:
            recent.append(each)
            continue
        for user, slot in uses:
            descriptor = user.srcs[slot].moved(holder.dst.var, 0)
            user.srcs = (*user.srcs[:slot], descriptor, *user.srcs[slot + 1 :])
        block.flow.transfer_uses(each, holder)
        block.remove(each)


def _has_value(block: OpenBlock, each: Instruction) -> bool:
    dst = each.dst
    if dst is None or dst.modifier or each.predicate or each.condition:
        return False
    if not is_general(dst) or not is_private(dst) or dst.var in block.flow.addressed:
        return False
    return not block.clobbers(each, each.srcs) and all(
        bits_of(source) is not None
        or (source.var and is_general(source) and not source.var.is_output)
        for source in each.srcs
    )


def _value(block: OpenBlock, each: Instruction, srcs: tuple[Operand, ...]) -> object:
    ignores_lanes = each.no_mask and any(source.var for source in srcs)
    lanes = None if block.all_active or ignores_lanes else (each.no_mask, each.first_lane)
    sources = (
        (
            source.var,
            bits_of(source) or bytes_of(source),
            source.type,
            source.region,
            source.modifier,
        )
        for source in srcs
    )
    return each.opcode, lanes, *sources


def _negative(move: Instruction) -> Operand | None:
    """Return the negative of the float constant that it moves."""
    source = move.srcs[0]
    bits = bits_of(source)
    if move.opcode != "mov" or not bits or source.type not in ("f", "hf", "df"):
        return None
    return replace(source, text=f"{bits ^ 1 << 8 * source.type_size - 1:#x}:{source.type}")


def _latest(block: OpenBlock, holders: deque[Instruction], new: Instruction) -> Instruction | None:
    for each in holders:
        if block.distance(each, new) <= _REUSE_DISTANCE and block.keeps(each.operands(), each, new):
            return each
    return None


def _reuse(block: OpenBlock, holder: Instruction, repeat: Instruction, is_negated: bool) -> bool:
    """Let the readers of `repeat` read what `holder` wrote. Return whether all of them can."""
    flow, old, new, row = block.flow, repeat.dst, holder.dst, block.machine.grf_bytes
    assert old is not None and new is not None and new.var is not None and old.var is not None
    uses = list(flow.uses(repeat))
    is_same_type = old.type == new.type or (
        {old.type, new.type} <= INTEGERS and old.type_size == new.type_size
    )
    if not uses or not is_same_type or old.region != new.region or holder.lanes < repeat.lanes:
        return False
    if repeat.lanes > 1 and old.start % row != new.start % row:
        return False
    allows_parts = (old.type, old.start) == (new.type, new.start)
    for user, slot in uses:
        use = user.srcs[slot]
        is_in_step = repeat.lanes == 1 or stride_of(use, user.lanes) == int(old.region)
        is_exact = bytes_of(use) == bytes_of(old) and is_in_step
        if (
            flow.single_def(user, slot) is not repeat
            or not (is_exact or (allows_parts and not bytes_of(use) & ~bytes_of(old)))
            or (user.dst is not None and user.dst.var is new.var)
            or (user.is_send and any(source.var is new.var for source in user.srcs))
            or (user.is_send and (is_negated or not block.out.symbols.try_to_align(new, row)))
            or (is_negated and (use.type != new.type or use.type not in FLOAT_TYPES))
            or (is_negated and use.modifier not in ("", "-"))
        ):
            return False
    if not block.keeps([new], repeat, block.last_user(uses)):
        return False
    new.var.align = max(new.var.align, old.var.align)
    for user, slot in uses:
        use = user.srcs[slot]
        moved = use.moved(new.var, new.start + use.start - old.start)
        if is_negated:
            moved.modifier = "" if use.modifier else "-"
        user.srcs = (*user.srcs[:slot], moved, *user.srcs[slot + 1 :])
        flow.set_defs(user, slot, [holder])
    block.remove(repeat)
    return True
