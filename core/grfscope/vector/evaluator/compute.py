"""The operations without effects.

Integer arithmetic is exact, and floats compare as their bits do. Any other operation on a lane is a
hash of its name and inputs, so two programs agree only if they do the same to the same lanes.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import chain
from zlib import crc32

from grfscope.vector import operations as ops
from grfscope.vector.constants import float_bits, signed
from grfscope.vector.evaluator.values import Lane, Lanes, recast
from grfscope.vector.ir import Instruction
from grfscope.vector.types import FLOATS

_INTEGER: dict[str, Callable[[int, int], int]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "and": operator.and_,
    "or": operator.or_, "xor": operator.xor, ops.ADD_ADDRESS: operator.add,
    ops.TO_ADDRESS: operator.add,
}  # fmt: skip
_ORDERS = {"eq": operator.eq, "ne": operator.ne, "lt": operator.lt, "le": operator.le,
           "gt": operator.gt, "ge": operator.ge}  # fmt: skip
_UNCHANGED = frozenset({"freeze", ops.CONSTANT, ops.CONSTANT_PREDICATE, ops.CONVERT})
_RESIZES = frozenset({"trunc", "zext", "ptrtoint", "inttoptr", "addrspacecast"})


def compute(instruction: Instruction, inputs: list[Lanes]) -> Lanes:
    op, type_, first = instruction.op, instruction.type, instruction.operands[0].type
    if op in _UNCHANGED:
        return inputs[0]
    if op in ops.READS or op in ops.WRITES:
        return _region(instruction, inputs)
    if op == "bitcast":
        return recast(inputs[0], first, type_)
    if op in ("extractelement", "insertelement", "shufflevector"):
        return _elements(op, inputs)
    if op in ops.REDUCTIONS:
        return [None if None in inputs[0] else int((any if op == "genx.any" else all)(inputs[0]))]
    inputs = [each * type_.count if len(each) < type_.count else each for each in inputs]
    if op == "select":
        return [None if c is None else a if c else b for c, a, b in zip(*inputs, strict=False)]
    apply = _function(
        op, instruction.head.rpartition(" ")[2] if op in ops.COMPARES else "", first.bits
    )
    mask = (1 << type_.bits) - 1
    if set(map(type, chain.from_iterable(inputs))) == {int}:
        return [lane & mask for lane in map(apply, *inputs)]
    return [
        apply(*lanes) & mask if all(type(each) is int for each in lanes) else None
        for lanes in zip(*inputs, strict=True)
    ]


@cache
def _function(op: str, comparison: str, bits: int) -> Callable[..., int]:
    if op in _INTEGER:
        return _INTEGER[op]
    if op in _RESIZES:
        return lambda a: a
    if op == "sext":
        return lambda a: signed(a, bits)
    if op in ops.SHIFTS:
        shift = operator.lshift if op == "shl" else operator.rshift
        return lambda a, b: shift(signed(a, bits) if op == "ashr" else a, b % bits)
    if op in (ops.INTEGER_MAD, ops.ADD3):
        join = operator.add if op == ops.ADD3 else operator.mul
        return lambda a, b=0, c=0, *_: join(a, b) + c
    if op == ops.ROTATE:
        return lambda a, b=0, *_: a << b % bits | a >> -b % bits
    if op == ops.BFN:
        return _boolean_function
    if op in ops.COMPARES and (order := _ORDERS.get(comparison[-2:])):
        flip = 1 << bits - 1 if comparison[0] == "s" else 0
        return lambda a, b: order(a ^ flip, b ^ flip)
    name = crc32(f"{op} {comparison}".encode())
    sign = 1 << bits - 1
    if op == "fneg":
        return lambda a: a ^ sign
    if op == "fadd":
        return lambda a, b: a ^ b ^ sign if sign in (a, b) else hash((name, *sorted((a, b)))) >> 3
    if op == "fsub":
        return lambda a, b: _function("fadd", "", bits)(a, b ^ sign)
    if op == "fmul":
        ones = {float_bits(each, 1.0) for each in FLOATS.values() if each.bits == bits}

        def multiply(a: int, b: int) -> int:
            factors = sorted(each & ~sign for each in (a, b) if each & ~sign not in ones)
            size = hash((name, *factors)) >> 3 if len(factors) == 2 else max(factors or ones)
            return size ^ (a ^ b) & sign

        return multiply
    if op in ("genx.smin", "genx.smax", "genx.umin", "genx.umax", "genx.fmin", "genx.fmax"):
        pick, flip = min if op.endswith("min") else max, sign * (op[5] == "s")
        return lambda *lanes: pick(lane ^ flip for lane in lanes) ^ flip
    if op == ops.FMA:
        add, product = _function("fadd", "", bits), _function("fmul", "", bits)
        return lambda a, b=0, c=0, *_: add(product(a, b) & (1 << bits) - 1, c)
    return lambda *lanes: hash((name, *lanes)) >> 3


def _boolean_function(a: int, b: int = 0, c: int = 0, table: int = 0, *_: int) -> int:
    rows = (row for row in range(8) if table >> row & 1)
    return sum((a if r & 1 else ~a) & (b if r & 2 else ~b) & (c if r & 4 else ~c) for r in rows)


def _elements(op: str, inputs: list[Lanes]) -> Lanes:
    vector, picks = inputs[0], inputs[-1]
    choices = vector + inputs[1] if op == "shufflevector" else vector
    valid = [pick if isinstance(pick, int) and pick < len(choices) else None for pick in picks]
    if op != "insertelement":
        return [None if pick is None else choices[pick] for pick in valid]
    at = valid[0]
    return [None] * len(vector) if at is None else [*vector[:at], *inputs[1], *vector[at + 1 :]]


def _region(instruction: Instruction, inputs: list[Lanes]) -> Lanes:
    vector, is_read = inputs[0], instruction.op in ops.READS
    count = instruction.type.count if is_read else len(inputs[1])
    mask: Lanes = [1]
    if instruction.op in (ops.READ_PREDICATE, ops.WRITE_PREDICATE):
        places = _places(count, [[0], [count], [1], inputs[-1]], 1, False, len(vector))
    else:
        at, mask = (1, mask) if is_read else (2, inputs[7])
        index = instruction.operands[at + 3].type
        size = instruction.type.element_bytes
        places = _places(count, inputs[at : at + 4], size, index.is_vector, len(vector))
    if is_read:
        return [None if place is None else vector[place] for place in places]
    result = list(vector)
    for lane, (place, new) in enumerate(zip(places, inputs[1], strict=True)):
        if place is None:
            return [None] * len(vector)
        enabled = mask[lane % len(mask)]
        result[place] = None if enabled is None else new if enabled else result[place]
    return result


def _places(
    count: int, shape: list[Lanes], size: int, per_row: bool, limit: int
) -> list[int | None]:
    vertical, width, stride = (_number(each[0], 32) for each in shape[:3])
    if count == 1:
        vertical, width, stride = 0, 1, 0
    if vertical is None or stride is None or width is None or width <= 0:
        return [None] * count
    starts = tuple(_number(each, 16) for each in shape[3])
    return _lanes(count, vertical, width, stride, starts, size, per_row, limit)


@lru_cache(maxsize=1024)
def _lanes(
    count: int,
    vertical: int,
    width: int,
    stride: int,
    starts: tuple[int | None, ...],
    size: int,
    per_row: bool,
    limit: int,
) -> list[int | None]:
    places: list[int | None] = []
    for lane in range(count):
        row, column = divmod(lane, width)
        start = starts[row % len(starts)]
        if start is None or start % size:
            places.append(None)
        else:
            place = start // size + (0 if per_row else row * vertical) + column * stride
            places.append(place if 0 <= place < limit else None)
    return places


def _number(lane: Lane, bits: int) -> int | None:
    return signed(lane, bits) if isinstance(lane, int) else None
