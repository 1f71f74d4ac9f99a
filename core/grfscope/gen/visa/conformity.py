"""Rewrite what the hardware cannot execute, where that takes registers or ends ranges earlier."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from grfscope.gen.analyses.points_to import PointsTo
from grfscope.gen.ir import Form, Instruction, Operand, Program, Variable, region_operand
from grfscope.gen.visa.copies import COMPUTATIONS
from grfscope.gen.visa.emitter import Emitter
from grfscope.gen.visa.operands import (
    PACKED_IMMEDIATES,
    architecture,
    is_scalar,
    source_of,
    value_of,
)
from grfscope.target.regions import footprint, span
from grfscope.target.types import FLOAT_TYPES, TYPE_SIZES, File

_WIDEST_OPERAND = 2  # registers
_HALVED_VARIABLE = 4
_DWORDS = ("d", "ud")


def conform(program: Program, out: Emitter) -> Program:
    rules = _Rules(out)
    for rule in (rules.expand_mad, rules.split, rules.multiply, rules.align):
        program = program.with_code(
            [
                piece
                for each in block.instructions
                for piece in (rule(each) if _is_regular(each) else (each,))
            ]
            for block in program.blocks
        )
    return replace(program, variables=out.symbols.variables())


def halve_variables(program: Program, out: Emitter) -> Program:
    """Replace each variable of four registers that is only accessed by halves with two of two."""
    machine = program.machine
    if machine.is_cm or machine.simd == 8:
        return program
    half = _HALVED_VARIABLE // 2 * machine.grf_bytes
    whole = {root for alias, root in program.aliases if alias.offset}
    whole.update(PointsTo(program).addressed)
    found: dict[Variable, None] = {}
    for instruction in program.instructions():
        for operand in instruction.operands():
            if operand.var is not None and operand.var.size == 2 * half:
                found[operand.var] = None
                if instruction.is_send or operand.start < half < operand.end:
                    whole.add(operand.var)
    halves = {
        each: [out.symbols.temporary(half, each.type, each.name + part) for part in ("Lo", "Hi")]
        for each in found
        if each not in whole and each.precoloured is None and not each.is_output
    }

    def change(operand: Operand) -> Operand:
        if operand.var not in halves:
            return operand
        return operand.moved(halves[operand.var][operand.start // half], operand.start % half)

    program = program.with_code(
        [each.mapped(change) for each in block.instructions] for block in program.blocks
    )
    variables = [each for each in out.symbols.variables() if each not in halves]
    aliases = [(alias, root) for alias, root in program.aliases if root not in halves]
    return replace(program, variables=variables, aliases=aliases)


def _is_regular(instruction: Instruction) -> bool:
    """Return whether it computes lane by lane on operands whose places are known."""
    return (
        instruction.opcode in COMPUTATIONS
        and instruction.opcode not in ("madw", "addc", "subb")
        and instruction.dst is not None
        and all(map(_is_plain, (instruction.dst, *instruction.srcs)))
    )


def _is_plain(operand: Operand) -> bool:
    if operand.direct is not None:
        return operand.direct.file is File.GRF
    return operand.form in (Form.IMMEDIATE, Form.NULL) and operand.type not in PACKED_IMMEDIATES


def _is_dword(operand: Operand) -> bool:
    """An immediate counts by its value."""
    value = value_of(operand)
    fits_word = value is not None and (-(1 << 15) <= value < 1 << 16 or value >> 15 == 0x1FFFF)
    return operand.type in _DWORDS and not fits_word


class _Rules:
    """Each rule turns one instruction into those that replace it."""

    def __init__(self, out: Emitter) -> None:
        self._out = out
        self._row = out.machine.grf_bytes
        self._multiplies_dwords = out.machine.platform.version < 11

    def expand_mad(self, mad: Instruction) -> Iterator[Instruction]:
        """An integer mad needs a factor of 16 bits, and before Gen11 there is none."""
        assert mad.dst is not None
        if mad.opcode != "mad" or mad.dst.type in FLOAT_TYPES:
            yield mad
        elif self._multiplies_dwords or all(map(_is_dword, mad.srcs[1:])):
            product = self._temporary(mad.dst.type, mad.lanes)
            yield self._like(mad, "mul", product, *mad.srcs[1:])
            addition = self._like(mad, "add", mad.dst, source_of(product, mad.lanes), mad.srcs[0])
            yield replace(addition, predicate=mad.predicate)
        else:
            yield mad

    def split(self, instruction: Instruction) -> Iterator[Instruction]:
        """No operand may span over two registers, and the accumulator holds one."""
        is_wide = any(
            operand.start % self._row + operand.touched.bit_length() > _WIDEST_OPERAND * self._row
            for operand in (instruction.dst, *instruction.srcs)
            if operand is not None
        )
        is_wide |= self._needs_accumulator(instruction) and instruction.lanes * 4 > self._row
        if not is_wide or instruction.lanes == 1:
            yield instruction
            return
        low, high = (self._half(instruction, index) for index in (0, 1))
        if low is None or high is None:
            yield instruction
            return
        assert low.dst is not None
        if any(low.dst.var and low.dst.overlaps(source) for source in high.srcs):
            pieces = list(self._through_temporary(instruction, 1))
        else:
            pieces = [low, high]
        for piece in pieces:
            yield from self.split(piece)

    def multiply(self, instruction: Instruction) -> Iterator[Instruction]:
        """A product of dwords goes through the accumulator, so it is never recomputed."""
        if not self._needs_accumulator(instruction):
            yield instruction
            return
        assert instruction.dst is not None
        accumulator = architecture("acc0", 0, "d", "1", instruction.lanes)
        yield replace(self._like(instruction, "mul", accumulator, *instruction.srcs), no_mask=True)
        name = "mach" if instruction.opcode == "mulh" else "macl"
        if instruction.dst.var is not None and instruction.dst.var.precoloured is None:
            instruction.dst.var.align = self._row
        yield replace(instruction, opcode=name, mnemonic=name)

    def align(self, instruction: Instruction) -> Iterator[Instruction]:
        """Each lane of the result must lie where the lane of the widest operand does."""
        dst = instruction.dst
        assert dst is not None
        if dst.var is None or instruction.lanes == 1:
            yield instruction
            return
        pitch = dst.type_size * int(dst.region)
        widest = max((each.type_size for each in instruction.srcs if each.var), default=0)
        is_mixed_float = dst.type in ("hf", "bf") and self._out.machine.platform.version < 11
        if widest > pitch and widest <= 4 * dst.type_size and not is_mixed_float:
            yield from self._through_temporary(instruction, widest // dst.type_size)
            return
        srcs = list(instruction.srcs)
        for index, source in enumerate(srcs if dst.type_size == 8 and self._row == 64 else ()):
            if source.var and source.type_size == 4 and source.region == "1;1,0":
                spread = self._temporary(source.type, instruction.lanes, stride=2)
                yield self._like(instruction, "mov", spread, source)
                srcs[index] = source_of(spread, instruction.lanes)
        yield instruction.with_operands(dst, srcs)

    def _needs_accumulator(self, instruction: Instruction) -> bool:
        return instruction.opcode == "mulh" or (
            instruction.opcode == "mul"
            and not self._multiplies_dwords
            and instruction.dst is not None
            and all(map(_is_dword, (instruction.dst, *instruction.srcs)))
        )

    def _through_temporary(self, instruction: Instruction, stride: int) -> Iterator[Instruction]:
        dst = instruction.dst
        assert dst is not None
        result = self._temporary(dst.type, instruction.lanes, stride)
        yield instruction.with_operands(replace(result, modifier=dst.modifier), instruction.srcs)
        source = source_of(result, instruction.lanes)
        move = self._like(instruction, "mov", replace(dst, modifier=""), source)
        yield replace(
            move, predicate=instruction.predicate if instruction.writes_some_lanes else None
        )

    def _temporary(self, type_: str, lanes: int, stride: int = 1) -> Operand:
        variable = self._out.symbols.temporary(lanes * stride * TYPE_SIZES[type_], type_)
        return region_operand(variable, 0, type_, str(stride), lanes)

    def _like(self, model: Instruction, name: str, dst: Operand, *srcs: Operand) -> Instruction:
        """Make an instruction on the lanes of `model`, without its flags."""
        return replace(
            model, id=next(self._out.ids), opcode=name, mnemonic=name, dst=dst, srcs=srcs,
            predicate=None, condition=None,
        )  # fmt: skip

    def _half(self, instruction: Instruction, index: int) -> Instruction | None:
        """Return the lower or upper lanes. None if an operand's variable ends before them."""
        lanes = instruction.lanes // 2
        skipped = index * lanes

        def change(operand: Operand) -> Operand:
            if operand.var is None or (operand.var.file is File.GRF and is_scalar(operand)):
                return operand
            if operand.var.file is File.FLAG:
                part = replace(operand, start=operand.start + skipped, touched=span(lanes))
                return operand if operand.region else part
            layout = operand.layout
            assert layout is not None
            start = operand.start + layout.element(skipped) * operand.type_size
            return replace(
                operand, start=start, touched=footprint(layout, lanes, operand.type_size)
            )

        half = instruction.mapped(change)
        if any(op.var and op.end > (op.var.bits or op.var.size) for op in half.operands()):
            return None
        first_lane = instruction.first_lane + skipped
        return replace(half, id=next(self._out.ids), lanes=lanes, first_lane=first_lane)
