"""Fold constants: in one instruction, along a chain of two, and into a message's offset."""

from __future__ import annotations

import operator
from collections.abc import Callable
from itertools import combinations

from msgspec.structs import replace

from grfscope.gen.ir import Instruction, Operand
from grfscope.gen.visa.immediates import INTEGERS, SIGNED, integer_of, narrowest, typed, wrapped
from grfscope.gen.visa.lsc import takes_offset
from grfscope.gen.visa.optimizer.block import OpenBlock
from grfscope.gen.visa.optimizer.dataflow import Dataflow, Use
from grfscope.gen.visa.traits import SHIFTS, bytes_of, is_general, is_private, is_scalar
from grfscope.target.regions import span

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add, "mul": operator.mul, "and": operator.and_, "or": operator.or_,
    "xor": operator.xor,
    "shl": lambda value, count: value % (1 << 32) << count % 32,
    "shr": lambda value, count: value % (1 << 32) >> count % 32,
    "asr": lambda value, count: value >> count % 32,
}  # fmt: skip
_NEUTRAL = {"add": 0, "mul": 1, **dict.fromkeys(SHIFTS, 0)}
_MOST_FORCED_ALIGNMENTS = 2


def fold(instruction: Instruction, flow: Dataflow) -> None:
    """Compute what has constant sources."""
    srcs = instruction.srcs
    if instruction.dst is None or instruction.dst.modifier:
        return
    if instruction.opcode == "add3":
        for first, second in combinations(range(3), 2):
            if total := _folded("add", srcs[first], srcs[second]):
                _become(instruction, "add", flow, (instruction, 3 - first - second), total)
                break
    if instruction.opcode in _OPERATIONS and (
        result := _folded(instruction.opcode, *instruction.srcs)
    ):
        _become(instruction, "mov", flow, result)


def simplify(instruction: Instruction, flow: Dataflow) -> None:
    """Turn an operation with a neutral or annihilating constant into a move."""
    opcode = instruction.opcode
    if opcode not in _NEUTRAL and opcode != "and":
        return
    values = [integer_of(each) for each in instruction.srcs]
    if opcode in ("mul", "and") and 0 in values:
        _become(instruction, "mov", flow, typed(0, "w"))
    elif opcode != "and" and values[1] == _NEUTRAL[opcode]:
        _become(instruction, "mov", flow, (instruction, 0))
    elif opcode in ("add", "mul") and values[0] == _NEUTRAL[opcode]:
        _become(instruction, "mov", flow, (instruction, 1))


def reassociate(block: OpenBlock) -> None:
    """Turn `(x + a) + b` into `x + (a + b)`, and products likewise."""
    flow = block.flow
    for each in block:
        if each.opcode not in ("add", "mul") or not _has_constant_last(each, flow):
            continue
        first, source = flow.single_def(each, 0), each.srcs[0]
        if first is None or first.opcode != each.opcode or not _has_constant_last(first, flow):
            continue
        assert first.dst is not None and each.dst is not None
        is_plain = not (first.dst.modifier or first.predicate or first.condition or source.modifier)
        if (
            is_plain
            and first.first_lane == each.first_lane
            and first.dst.type_size == source.type_size >= each.dst.type_size
            and bytes_of(first.dst) == bytes_of(source)
            and (first.lanes == each.lanes or is_scalar(source))
            and not block.clobbers(first, first.srcs[:1])
            and block.keeps((first.dst, first.srcs[0]), first, each)
            and (constant := _folded(each.opcode, first.srcs[1], each.srcs[1]))
        ):
            flow.set_sources(each, [(first, 0), constant])
            if not flow.uses(first) and not flow.is_global(first.dst) and is_private(first.dst):
                block.remove(first)


class OffsetFolding:
    """From Xe2 on, a message adds a constant to its addresses itself."""

    def __init__(self) -> None:
        self._alignments_left = _MOST_FORCED_ALIGNMENTS

    def __call__(self, block: OpenBlock) -> None:
        flow, offsets = block.flow, block.out.offsets
        for each in block:
            fold(each, flow)
            simplify(each, flow)
            uses = list(flow.uses(each)) if each.opcode == "add" else ()
            if not uses or not all(user in offsets and slot == 0 for user, slot in uses):
                continue
            if not _has_constant_last(each, flow) or not self._can_fold(block, each, uses):
                continue
            for user, _ in uses:
                base, added = each.srcs[0], integer_of(each.srcs[1]) or 0
                assert base.var is not None
                offsets[user] = replace(offsets[user], value=offsets[user].value + added)
                payload = user.srcs[0].moved(base.var, base.start)
                payload.touched &= span(base.var.size - base.start)
                user.srcs = (payload, *user.srcs[1:])
                flow.set_defs(user, 0, flow.defs(each, 0))
            block.remove(each)

    def _can_fold(self, block: OpenBlock, add: Instruction, uses: list[Use]) -> bool:
        dst, base, added = add.dst, add.srcs[0], integer_of(add.srcs[1])
        assert dst is not None
        row = block.machine.grf_bytes
        if add.predicate or add.condition or dst.modifier or base.modifier or added is None:
            return False
        if base.var is None or not is_general(base) or not is_private(dst) or base.start % row:
            return False
        if block.flow.is_global(dst) or not block.keeps([base], add, block.last_user(uses)):
            return False
        is_uniform = add.no_mask and add.lanes == 1
        for user, _ in uses:
            offset = block.out.offsets[user]
            same_lanes = (add.lanes, add.first_lane) == (user.lanes, user.first_lane)
            if not (
                offset.address_type == dst.type
                and dst.type_size == base.type_size
                and block.flow.single_def(user, 0) is add
                and ((same_lanes and add.no_mask == user.no_mask) or is_uniform)
                and (offset.is_transposed or base.region == "1;1,0")
                and takes_offset(offset.value + added, block.machine)
            ):
                return False
        if base.var.align < row:
            if not self._alignments_left or base.var.precoloured is not None:
                return False
            self._alignments_left -= 1
            base.var.align = row
        return True


def _has_constant_last(instruction: Instruction, flow: Dataflow) -> bool:
    """Return whether just one source of an integer operation is constant, and make it the last."""
    constant = [each.var is None and not each.touched for each in instruction.srcs]
    if instruction.dst is None or instruction.dst.type not in INTEGERS or sum(constant) != 1:
        return False
    if constant[0]:
        flow.set_sources(instruction, [(instruction, 1), (instruction, 0)])
    return True


def _folded(opcode: str, *srcs: Operand) -> Operand | None:
    """Return the result for two constants of up to 32 bits, unless it overflows."""
    values = [integer_of(each) for each in srcs if each.type_size <= 4]
    if len(values) != 2 or values[0] is None or values[1] is None:
        return None
    if opcode in SHIFTS:
        type_ = "d" if srcs[0].type in SIGNED else "ud"
    else:
        type_ = "ud" if "ud" in (srcs[0].type, srcs[1].type) else "d"
    result = _OPERATIONS[opcode](values[0], values[1])
    return narrowest(result, type_) if wrapped(result, type_) == result else None


def _become(instruction: Instruction, opcode: str, flow: Dataflow, *srcs: Operand | Use) -> None:
    instruction.opcode = instruction.mnemonic = opcode
    flow.set_sources(instruction, srcs)
