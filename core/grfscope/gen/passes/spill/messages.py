"""Spill and fill instructions, and the registers that they need set up."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.gen import opcodes
from grfscope.gen.builder import immediate
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, Variable, region_operand
from grfscope.gen.passes.context import Context
from grfscope.target.regions import span
from grfscope.views.stage import Role

_SCRATCH_POINTER_BYTE = 20  # in r0
_SCRATCH_POINTER_MASK = 0xFFFFFC00
_OFFSET_BYTE = 8  # in the header of an oword block message
_OWORD = 16


def slot_of(transfer: Instruction) -> Operand:
    operand = transfer.dst if transfer.opcode == opcodes.SPILL else transfer.srcs[1]
    assert operand is not None
    return operand


def value_of(transfer: Instruction) -> Operand:
    operand = transfer.srcs[1] if transfer.opcode == opcodes.SPILL else transfer.dst
    assert operand is not None
    return operand


def overlap(first: range, second: range) -> bool:
    """Compare two runs of rows."""
    return first.start < second.stop and second.start < first.stop


class SpillSends:
    """Builds scratch messages. One object serves all rounds, so their headers are made once."""

    def __init__(self, program: Program, context: Context) -> None:
        self._context, self._row = context, context.machine.grf_bytes
        self._r0 = next((v for v in program.variables if v.kind is Kind.THREAD_HEADER), None)
        self._header = _header_operand(self._r0)
        self._has_lsc = context.machine.platform.has_lsc
        self._made: dict[str, Variable] = {}
        self._own_headers: dict[tuple[int, Variable | None], Variable] = {}
        """The messages that move one temporary for one instruction share theirs."""
        self._sets_headers = context.machine.spills_through_owords and not program.uses_stack
        self._shares_header = self._has_lsc or not (program.uses_stack or self._sets_headers)
        for variable in program.variables:
            # A replay starts from a dump that may have the header already, under its name.
            if variable.is_output and variable.name.startswith("spillHeader"):
                self._made["header"] = variable

    def set_up(self, program: Program, fail_safe: bool = False) -> Program:
        """Add the header and offset variables that spill code needs, unless they exist."""
        machine, platform = self._context.machine, self._context.machine.platform
        if not platform.has_scratch_surface:
            return program
        uses_lsc = machine.spills_through_lsc or (platform.has_lsc and program.uses_stack)
        known = len(self._made)
        code = [block.instructions for block in program.blocks]
        if "offset" not in self._made and self._r0 and not _sets_scratch_offset(program):
            first = code[0][0]
            dst = region_operand(self._variable("offset", 4), 0, "ud", "1", 1)
            pointer = region_operand(self._r0, _SCRATCH_POINTER_BYTE, "ud", "0;1,0", 1)
            sources = (pointer, immediate(_SCRATCH_POINTER_MASK, "ud"))
            mask = self._context.builder.instruction(first, Role.CODE, "and", 1, dst, sources)
            at = int(first.opcode == opcodes.LABEL)
            code[0] = [*code[0][:at], mask, *code[0][at:]]
        if fail_safe:
            self._variable("saved address", 4).is_input = True
        if uses_lsc or (fail_safe and platform.has_lsc):
            header = self._variable("header", self._row)
            header.is_input = True
            self._header = _header_operand(header) if uses_lsc else self._header
        if machine.spills_through_lsc:
            self._variable("saved address", 4).is_input = True
        return program.with_code(code, list(self._made.values())[known:])

    def _variable(self, purpose: str, align: int) -> Variable:
        if purpose not in self._made:
            made = self._context.builder.variable(Kind.SCRATCH_SETUP, None, 4, "ud", align)
            made.is_output = made.no_spill = True
            self._made[purpose] = made
        return self._made[purpose]

    def with_own_header(self, transfer: Instruction, added: list[Variable]) -> list[Instruction]:
        """Return the message, after any moves that build its header.

        Each oword block message needs one. That of a message to a stack frame is set only later.
        IGC gives that of a spill room for the payload too. The new variable joins `added`.
        """
        if self._shares_header:
            return [transfer]
        payload = value_of(transfer).touched.bit_length() * (transfer.opcode == opcodes.SPILL)
        size = self._row + payload
        use = transfer.anchor, value_of(transfer).var
        header = self._own_headers.get(use) if self._sets_headers else None
        moves = []
        if header is None:
            header = self._context.builder.variable(Kind.SCRATCH_SETUP, None, size, "ud", self._row)
            added.append(header)
            self._own_headers[use] = header
            r0 = region_operand(self._r0, 0, "ud", "8;8,1", 8) if self._r0 else immediate(0, "ud")
            moves.append((8, 0, r0))
        header.size = max(header.size, size)
        sources = (_header_operand(header), *transfer.srcs[1:])
        message = transfer.with_operands(transfer.dst, sources)
        if not self._sets_headers:
            return [message]
        owords = (self._context.machine.private_bytes + slot_of(message).start) // _OWORD
        moves.append((1, _OFFSET_BYTE, immediate(owords, "ud")))
        return [*(self._move(message, header, *each) for each in moves), message]

    def _move(
        self, near: Instruction, header: Variable, lanes: int, start: int, source: Operand
    ) -> Instruction:
        dst = region_operand(header, start, "ud", "1", lanes)
        return self._context.builder.instruction(near, Role.CODE, "mov", lanes, dst, (source,))

    def fill(
        self, near: Instruction, value: tuple[Variable, int], slot: int, rows: int
    ) -> Instruction:
        variable, start = value
        # IGC's lanes and type often do not add up to the size, and then a kill precedes the fill.
        has_words = variable.kind is Kind.COALESCED or not self._has_lsc
        is_block = has_words or near.writes_block or variable.kind is Kind.STAGING
        lanes, type_ = 16 if is_block else near.lanes, "uw" if has_words else "ud"
        dst = Operand(Form.DIRECT, variable, start, span(rows * self._row), type_, "1")
        sources = (self._header, self._scratch(slot, rows))
        mnemonic = f"{opcodes.FILL}.{rows}"
        return self._context.builder.instruction(near, Role.FILL, mnemonic, lanes, dst, sources)

    def spill(
        self,
        near: Instruction,
        value: tuple[Variable, int],
        slot: int,
        rows: int,
        masked: bool = False,
    ) -> Instruction:
        variable, start = value
        source = Operand(Form.DIRECT, variable, start, span(rows * self._row), "ud", "1;1,0")
        lanes = near.lanes if masked else min(rows * self._row // 4, 16)
        return self._context.builder.instruction(
            near, Role.SPILL, f"{opcodes.SPILL}.{rows}", lanes, self._scratch(slot, rows),
            (self._header, source), masked,
        )  # fmt: skip

    def chunks(self, rows: int) -> Iterator[tuple[int, int]]:
        """Cut a block into messages: the first byte of each, and its registers."""
        done = 0
        while done < rows:
            size = min(1 << ((rows - done).bit_length() - 1), 256 // self._row)
            yield done * self._row, size
            done += size

    def _scratch(self, slot: int, rows: int) -> Operand:
        text = f"Scratch[{slot // self._row}x{self._row}]"
        return Operand(Form.SCRATCH, start=slot, touched=span(rows * self._row), text=text)


def _header_operand(header: Variable | None) -> Operand:
    if header is None:
        return Operand(Form.NULL, type="ud", text="null:ud")
    return Operand(Form.DIRECT, header, 0, span(4), "ud", "1;1,0")


def _sets_scratch_offset(program: Program) -> bool:
    mask = immediate(_SCRATCH_POINTER_MASK, "ud").text
    return any(
        each.opcode == "and" and each.srcs[-1].text == mask and target.is_output
        for each in program.blocks[0].instructions
        if (target := each.dst and each.dst.direct)
    )
