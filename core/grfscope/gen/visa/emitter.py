"""Collect the Gen instructions that vISA statements turn into."""

from __future__ import annotations

import struct
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.builder import immediate
from grfscope.gen.ir import Form, Instruction, Operand, SendMessage, Variable, region_operand
from grfscope.gen.visa.immediates import bits_of
from grfscope.gen.visa.operands import PACKED_REGION, SCALAR_REGION, OperandReader, null, source_of
from grfscope.gen.visa.symbols import Symbols, is_predefined_state
from grfscope.gen.visa.syntax import VisaStatement
from grfscope.target.regions import span
from grfscope.target.types import TYPE_SIZES, UNSIGNED_OF_SIZE
from grfscope.views.locations import Location
from grfscope.views.stage import Role

_DESCRIPTOR_WORD = 4  # a0.2, counted in dwords


class Offset(Struct, frozen=True):
    """The constant that a message to global memory adds to its addresses."""

    value: int
    address_type: str
    is_transposed: bool


class Emitter:
    """What it emits takes lanes, mask and predicate from `statement`, unless it says otherwise."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.machine = symbols.machine
        self.operands = OperandReader(symbols)
        self.ids = count()
        self.code: list[Instruction] = []
        self.entry_code: list[Instruction] = []
        """What belongs after the kernel's first label."""
        self.statement = VisaStatement("", (), 1, 0, False, "", ())
        self.location: Location | None = None
        self.visa: int | None = None
        self.shared_sampler_header: Variable | None = None
        self.offsets: dict[Instruction, Offset] = {}
        """Of the messages that can take one."""
        self._constants: dict[tuple[float, str, int], Operand] = {}
        self._constant_states: dict[Variable, bool] = {}
        self._state_moves: list[Instruction] = []

    def emit(
        self,
        mnemonic: str,
        dst: Operand | None,
        *srcs: Operand,
        condition: Operand | None = None,
        options: str = "",
    ) -> Instruction:
        statement = self.statement
        instruction = self.unmasked(mnemonic, dst, *srcs, lanes=statement.lanes or 1)
        instruction.first_lane, instruction.no_mask = statement.first_lane, statement.no_mask
        instruction.condition, instruction.options = condition, options
        if statement.predicate:
            instruction.predicate = self.operands.flag(
                statement.predicate, statement.first_lane, statement.lanes
            )
        return instruction

    def unmasked(
        self, mnemonic: str, dst: Operand | None, *srcs: Operand, lanes: int = 1
    ) -> Instruction:
        opcode = mnemonic if mnemonic.startswith("intrinsic") else mnemonic.partition(".")[0]
        id_ = next(self.ids)
        instruction = Instruction(
            id_, id_, opcode, mnemonic, lanes, 0, True, dst, srcs, location=self.location,
            visa=self.visa,
        )  # fmt: skip
        self.code.append(instruction)
        return instruction

    def like(self, model: Instruction, opcode: str, dst: Operand, *srcs: Operand) -> Instruction:
        """Return a new instruction on the lanes of `model`, for a pass to put beside it."""
        id_ = next(self.ids)
        return Instruction(
            id_, id_, opcode, opcode, model.lanes, model.first_lane, model.no_mask, dst, srcs,
            location=model.location, visa=model.visa,
        )  # fmt: skip

    def new_label(self, name: str) -> Instruction:
        id_ = next(self.ids)
        return Instruction(id_, id_, opcodes.LABEL, name, 0, role=Role.LABEL)

    def label(self, name: str) -> None:
        self.code.append(self.new_label(name))
        self._constant_states.clear()

    def vector_temporary(self, type_: str, size: int) -> Operand:
        """Return a new variable of `size` bytes as a destination for the statement's lanes."""
        lanes = self.statement.lanes or 1
        return region_operand(self.symbols.temporary(size, type_), 0, type_, "1", lanes)

    def constant(self, value: float, type_: str, lanes: int) -> Operand:
        """Return a vector of a float constant. The kernel fills it once, on entry."""
        if (value, type_, lanes) not in self._constants:
            variable = self.symbols.temporary(lanes * TYPE_SIZES[type_], type_)
            bits = int.from_bytes(struct.pack(">f" if type_ == "f" else ">d", value))
            dst = region_operand(variable, 0, type_, "1", lanes)
            self.unmasked("mov", dst, immediate(bits, type_), lanes=lanes)
            self.entry_code.append(self.code.pop())
            self._constants[value, type_, lanes] = source_of(dst, lanes)
        return self._constants[value, type_, lanes]

    def start_lifetime(self, variable: Variable) -> None:
        dst = Operand(Form.DIRECT, variable, 0, span(variable.bits or variable.size), "ud", "1")
        self.unmasked(opcodes.KILL, dst, immediate(2, "ud")).role = Role.MARKER

    def whole(self, variable: Variable) -> Operand:
        return Operand(Form.DIRECT, variable, 0, span(variable.size), "ud")

    def header(self, from_r0: bool = False, variable: Variable | None = None) -> Operand:
        """Return a register for a message's header."""
        variable = variable or self.symbols.temporary(self.machine.grf_bytes, "ud")
        if from_r0:
            lanes = self.machine.grf_bytes // 4
            r0 = region_operand(self.symbols.built_in.thread_header, 0, "ud", PACKED_REGION, lanes)
            self.unmasked("mov", region_operand(variable, 0, "ud", "1", lanes), r0, lanes=lanes)
        return self.whole(variable)

    def sampler_header(self, is_shared: bool) -> Operand:
        """Return a sampler message's own header, or the shared one, which is filled on entry."""
        if not is_shared:
            return self.header(from_r0=True)
        variable, _ = self.symbols.built_in.find("samplerHeader")
        assert variable is not None
        if self.shared_sampler_header is None:
            self.shared_sampler_header, start = variable, len(self.code)
            self.header(True, variable)
            if self.machine.platform.version >= 11:
                # A cleared bit says that the sampler is not bindless.
                word = region_operand(variable, 12, "uw", "1", 1)
                self.unmasked("and", word, source_of(word, 1), immediate(0xFFFE, "uw"))
            self.entry_code[:0] = self.code[start:]
            del self.code[start:]
        return self.header(False, variable)

    def set_field(self, header: Operand, byte: int, value: Operand) -> None:
        assert header.var is not None
        type_ = UNSIGNED_OF_SIZE[max(value.type_size, 4)]
        self.unmasked("mov", region_operand(header.var, byte, type_, "1", 1), value)

    def set_state(self, dst: Operand, source: Operand) -> None:
        move = self.emit("mov", dst, source)
        if dst.var is not None:
            self._constant_states[dst.var] = bits_of(source) is not None
            self._state_moves.append(move)

    def state(self, text: str) -> Operand | None:
        """Read a surface or sampler. None if its index is a constant, which needs no register."""
        name = text.partition("(")[0]
        operand = self.operands.vector(text if "(" in text else f"{name}(0)", 1)
        if operand.var is None or self._constant_states.get(operand.var, is_predefined_state(name)):
            return None
        return operand

    def idle_state_moves(self) -> set[Instruction]:
        """Return the moves to surfaces and samplers whose every reader saw a constant."""
        read = {source.var for instruction in self.code for source in instruction.srcs}
        return {move for move in self._state_moves if move.dst and move.dst.var not in read}

    def send(
        self,
        description: str,
        dst: Operand | None,
        payloads: list[Operand],
        states: list[Operand | None] | None = None,
        masked: bool = True,
        element: int = 0,
        own_descriptor: bool = False,
    ) -> Instruction:
        """Send one or two payloads. Lengths follow from the operands' extents.

        A variable surface goes through a0.2, or with `own_descriptor` a new address variable.
        """
        srcs = [replace(each, type="") if each.var else each for each in payloads]
        if variable_states := [state for state in states or () if state is not None]:
            address = (
                self.symbols.descriptor()
                if own_descriptor
                else self.symbols.built_in.fixed_address(_DESCRIPTOR_WORD)
            )
            assert address is not None
            target = region_operand(address, 0, "ud", "1", 1)
            self.unmasked("or" if len(variable_states) > 1 else "mov", target, *variable_states)
            srcs += [null()] * (2 - len(srcs))
            srcs.append(region_operand(address, 0, "ud", SCALAR_REGION, 1))
        lengths = [0, 0, 0]
        for at, operand in enumerate((dst, *payloads)):
            if operand is not None and operand.var is not None:
                operand.var.align = self.machine.grf_bytes
                lengths[at] = self.machine.rows(operand.end - operand.start)
        mnemonic = "sends" if len(srcs) > 1 else "send"
        send = (self.emit if masked else self.unmasked)(mnemonic, dst or null(), *srcs)
        send.message = SendMessage(description, lengths[0], lengths[1], lengths[2], element)
        send.note = "; {}, dstLen={}, src0Len={}, src1Len={}".format(*send.message)
        return send
