"""Which sources a destination may not overlap, even if the instruction is their last use."""

from __future__ import annotations

from grfscope.gen import opcodes
from grfscope.gen.analyses.augmentation import Demands
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.references import Step
from grfscope.gen.ir import Operand


class OverlapRules:
    def __init__(self, liveness: Liveness, demands: Demands) -> None:
        machine = liveness.program.machine
        self._row = row = machine.grf_bytes
        self._from_row = row if machine.rules.overlap_counts_offset else 1
        self._in_sends = machine.separates_send_operands
        self._in_others = machine.platform.separates_operands
        self._is_even = [
            variable in demands.even
            if variable.precoloured is None
            else variable.precoloured // row % 2 == 0
            for variable in liveness.variables
        ]
        self._is_native = machine.is_native_simd32
        self._is_quad = [
            variable in demands.quad
            if variable.precoloured is None
            else variable.precoloured // row % 4 == 0
            for variable in (liveness.variables if self._is_native else ())
        ]

    def sources_to_avoid(self, step: Step) -> list[int]:
        instruction, reads = step.instruction, step.reads
        if not step.writes:
            return []
        if instruction.opcode in opcodes.DPAS:
            return [index for index, source in reads if source is instruction.srcs[1]]
        if self._in_sends and instruction.loads:
            return [index for index, _ in reads]
        if not self._in_others:
            return []
        # A wide instruction runs in two halves, and the first may overwrite the second's input.
        # It cannot if both operands are sure to start on even registers, or both on odd ones.
        row, from_row, is_even = self._row, self._from_row, self._is_even
        written, dst, _ = step.writes[0]
        is_wide = dst.touched.bit_length() + dst.start % from_row > row
        parity = dst.start // row % 2 if is_wide and is_even[written] else None
        unsafe = [*step.may_read]
        for index, source in reads:
            if source.touched.bit_length() + source.start % from_row <= row:
                if is_wide:
                    unsafe.append(index)
            elif (
                not is_even[index]
                or parity != source.start // row % 2
                or (self._is_native and self._slip((written, dst), (index, source)))
            ):
                unsafe.append(index)
        return unsafe

    def _slip(self, *operands: tuple[int, Operand]) -> bool:
        """Return whether an operand of over two registers could partly overlap the other."""
        row = self._row
        spans = [op.touched.bit_length() + op.start % row > 2 * row for _, op in operands]
        is_aligned = all(self._is_quad[index] for index, _ in operands)
        is_in_step = len({op.start // row % 4 for _, op in operands}) == 1
        return any(spans) and not (all(spans) and is_aligned and is_in_step)
