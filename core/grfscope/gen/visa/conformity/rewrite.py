"""The edits that the conformity rules are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from grfscope.gen.ir import Form, Instruction, Operand, region_operand
from grfscope.gen.visa.emitter import Emitter
from grfscope.gen.visa.immediates import PACKED
from grfscope.gen.visa.operands import source_of
from grfscope.gen.visa.traits import COMPUTATIONS, execution_type, is_uniform
from grfscope.target.types import TYPE_SIZES


class Rewrite:
    """The computation at hand, which rules change in place, and what they add around it."""

    __slots__ = ("after", "before", "instruction", "machine", "native_lanes", "out", "row")

    instruction: Instruction

    def __init__(self, out: Emitter) -> None:
        self.out, self.machine = out, out.machine
        self.row = out.machine.grf_bytes
        self.native_lanes = self.row // 4
        self.before: list[Instruction] = []
        self.after: list[Instruction] = []

    @property
    def dst(self) -> Operand:
        assert self.instruction.dst is not None
        return self.instruction.dst

    def align(self, operand: Operand, boundary: int) -> bool:
        return self.out.symbols.try_to_align(operand, boundary)

    def set_source(self, index: int, operand: Operand) -> None:
        srcs = self.instruction.srcs
        self.instruction.srcs = (*srcs[:index], operand, *srcs[index + 1 :])

    def swap(self, first: int, second: int) -> None:
        srcs = list(self.instruction.srcs)
        srcs[first], srcs[second] = srcs[second], srcs[first]
        self.instruction.srcs = tuple(srcs)

    def temporary(self, type_: str, lanes: int, stride: int = 1, align: int = 0) -> Operand:
        """Return a new destination, whose variable is aligned to its size."""
        stride = min(stride, 4) if lanes > 1 else 1
        variable = self.out.symbols.temporary(lanes * stride * TYPE_SIZES[type_], type_)
        variable.align = min(max(variable.align, variable.size, align), self.row)
        return region_operand(variable, 0, type_, str(stride), lanes)

    def copy_source(self, index: int, type_: str = "", stride: int = 0, align: int = 0) -> None:
        """Read a source through a temporary of this type. A uniform source needs just one lane."""
        each, source = self.instruction, self.instruction.srcs[index]
        type_ = type_ or {"v": "w", "uv": "uw", "vf": "f"}.get(source.type, source.type)
        lanes = 1 if is_uniform(source) else each.lanes
        if not stride and source.type not in PACKED:
            is_byte_copy = source.type_size == 1 and type_ == source.type
            stride = 2 if is_byte_copy else source.type_size // TYPE_SIZES[type_]
        kept = source.modifier if source.modifier == "~" or source.type == "bf" else ""
        copy = self.temporary(type_, lanes, stride or 1, align)
        move = self.out.like(each, "mov", copy, replace(source, modifier="") if kept else source)
        if lanes == 1:
            move.lanes, move.first_lane, move.no_mask = 1, 0, True
        self.before.append(move)
        self.set_source(index, replace(source_of(copy, lanes), modifier=kept))

    def copy_result(self, type_: str = "", align: int = 0, stride: int = 0) -> None:
        """Write to a temporary of this type, and move it to the destination."""
        each, dst = self.instruction, self.dst
        type_ = type_ or dst.type
        if dst.form is Form.NULL:
            return
        computed = dst.type if each.is_plain_move else execution_type(each)
        mixed = "bf" if self.machine.platform.version >= 12.5 else "hf"
        if not stride and (computed, type_) != ("f", mixed):
            stride = TYPE_SIZES[computed] // TYPE_SIZES[type_]
        is_per_lane = each.opcode in ("sel", "cmp") or each.uses_accumulator or each.condition
        lanes = each.lanes if is_per_lane or not all(map(is_uniform, each.srcs)) else 1
        result = self.temporary(type_, lanes, stride or 1, max(align, TYPE_SIZES[computed]))
        saturates_first = type_ == dst.type
        move = self.out.like(
            each,
            "mov",
            replace(dst, modifier="") if saturates_first else dst,
            source_of(result, lanes),
        )
        if each.opcode != "sel":
            move.predicate, each.predicate = each.predicate, None
        self.after.insert(0, move)
        each.dst = replace(result, modifier=dst.modifier) if saturates_first else result
        if lanes == 1 and each.predicate is None:
            each.lanes, each.first_lane, each.no_mask = (
                1,
                each.first_lane * bool(each.condition),
                True,
            )


Rule = Callable[[Rewrite], None]


def apply_rules(code: Iterable[Instruction], out: Emitter, *rules: Rule) -> list[Instruction]:
    """Apply the rules in turn to each computation. None of them sees what they add."""
    rewrite, result = Rewrite(out), []
    for each in code:
        if each.opcode not in COMPUTATIONS or each.opcode == "madm" or each.dst is None:
            result.append(each)
            continue
        rewrite.instruction = each
        for rule in rules:
            rule(rewrite)
        if rewrite.before or rewrite.after:
            result += (*rewrite.before, each, *rewrite.after)
            rewrite.before, rewrite.after = [], []
        else:
            result.append(each)
    return result
