"""Put every operand into the kind of register that its instruction needs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeGuard

from grfscope.vector import operations as ops
from grfscope.vector.baling import INVERT, Baling, modifier_of
from grfscope.vector.constants import Constant, constant, splat
from grfscope.vector.editor import Context, Editor, i32
from grfscope.vector.group import Group
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.regions.access import INDEX_OPERAND, MASK_OPERAND, Access
from grfscope.vector.types import I16, Kind

_PACKED_LANES = 8


def state_operands(instruction: Instruction) -> dict[int, str]:
    """Return the operands of a message that are a surface or a sampler."""
    message = ops.message_of(instruction.op)
    slots = {message.surface: "surface", message.sampler: "sampler"} if message else {}
    return {
        at: name
        for at, name in slots.items()
        if at is not None
        and at < len(instruction.operands)
        and instruction.operands[at].type.text == "i32"
    }


def place_operands(
    function: Function, group: Group, context: Context, bindings: Mapping[Local, int]
) -> Function:
    """`bindings` holds the index that the driver gives to each surface and sampler argument."""
    return _Placer(function, group, context, bindings).run()


class _Placer:
    def __init__(
        self, function: Function, group: Group, context: Context, bindings: Mapping[Local, int]
    ) -> None:
        self._editor, self._group, self._bindings = Editor(context, function), group, bindings
        self._baling = Baling(function, context.target, for_code=False)
        self._converted: dict[tuple[int, Operand], Local] = {}

    def run(self) -> Function:
        editor = self._editor
        phis: dict[Local, list[tuple[Instruction, Operand]]] = {}
        for block in editor.function.blocks:
            for phi in block.phis:
                for value, label in phi.incoming():
                    phis.setdefault(label, []).append((phi, self._bound(value)))
        loaded: dict[tuple[int, Local], Operand] = {}

        def step(each: Instruction) -> Instruction:
            if each.op in ops.TERMINATORS:
                label = editor.function.blocks[editor.block].label
                for phi, value in phis.get(label, ()):
                    if _is_loadable(value):
                        loaded[phi.id, label] = self._load(value, phi.result)
            return each if each.op == "phi" or each.is_debug else self._placed(each)

        def with_loads(phi: Instruction) -> Instruction:
            pairs = ((loaded.get((phi.id, label), value), label) for value, label in phi.incoming())
            return phi.with_operands(each for pair in pairs for each in pair)

        function = editor.rewrite(step)
        return function.with_code(
            [with_loads(each) if each.op == "phi" else each for each in block.instructions]
            for block in function.blocks
        )

    def _bound(self, operand: Operand) -> Operand:
        index = self._bindings.get(operand) if isinstance(operand, Local) else None
        return operand if index is None else i32(index)

    def _placed(self, instruction: Instruction) -> Instruction:
        states, operands = state_operands(instruction), []
        is_region = self._baling.access(instruction) is not None
        for at, original in enumerate(instruction.operands):
            operand = self._bound(original)
            if at in states:
                operand = self._state(operand, states[at])
            elif is_region and at == INDEX_OPERAND.get(instruction.op):
                operand = self._address(operand)
            elif _is_loadable(operand) and self._needs_register(instruction, at, operand):
                operand = self._load(operand, instruction.result)
            operands.append(operand)
        return instruction.with_operands(operands)

    def _needs_register(self, user: Instruction, at: int, value: Constant) -> bool:
        op = user.op
        if op == ops.CONSTANT or op == "shufflevector":
            return False
        if value.type.is_predicate:
            is_mask = (op in ops.WRITES and at == MASK_OPERAND) or ops.message_of(op) is not None
            if is_mask or modifier_of(user) == INVERT:
                return not value.is_all_ones and value.type.is_vector
            return op in ops.PURE or op == "br"
        if op in ops.READS or op in ops.WRITES:
            return at == 0 or not _is_immediate(value)
        if op in ops.MULTIPLY_ADDS or op == "insertvalue" or self._group.callee(user):
            return True
        if op == "ret":
            return self._editor.function.name != self._group.head.name
        return not _is_immediate(value) if op in ops.PURE else value.type.is_vector

    def _load(self, value: Constant, like: Local | None) -> Local:
        editor, type_ = self._editor, value.type
        if type_.is_predicate:
            return editor.typed_call(
                editor.fresh(type_, "constant", like), ops.CONSTANT_PREDICATE, value
            )
        is_one_move = type_.size <= 2 * editor.context.target.grf_bytes and type_.bits in (
            16,
            32,
            64,
        )
        if value.splat is not None and type_.count > 1 and is_one_move:
            one = constant(type_.times(1), [value.splat])
            scalar = editor.typed_call(editor.fresh(one.type, "constant", like), ops.CONSTANT, one)
            spread = Access(type_.count, 0, 1, 0, type_.element_bytes)
            return editor.read(editor.fresh(type_, "splat", like), scalar, spread)
        return editor.typed_call(editor.fresh(type_, "constant", like), ops.CONSTANT, value)

    def _state(self, operand: Operand, name: str) -> Operand:
        editor = self._editor
        if isinstance(operand, Constant):
            return editor.typed_call(editor.fresh(operand.type, name), ops.CONVERT, operand)
        if editor.made_by(operand, ops.PREDEFINED_SURFACE):
            return operand
        if operand in editor.function.arguments:
            uses = self._baling.index.uses[operand]
            is_state = all(at in state_operands(user) for user, at in uses)
            if (
                self._group.kind_of(operand)
                if editor.function.name == self._group.head.name
                else is_state
            ):
                return operand
        if (editor.block, operand) not in self._converted:
            result = editor.fresh(operand.type, name, operand)
            self._converted[editor.block, operand] = editor.typed_call(result, ops.CONVERT, operand)
        return self._converted[editor.block, operand]

    def _address(self, index: Operand) -> Operand:
        editor = self._editor
        if isinstance(index, Constant):
            if not index.type.is_vector or not _is_loadable(index):
                return index
            index = self._load(index, editor.near.result)
        base, offset = self._baling.index_parts(index) or (index, 0)
        like = base if isinstance(base, Local) else None
        result = editor.fresh(base.type, "address", like)
        address = editor.typed_call(result, ops.TO_ADDRESS, base, constant(I16, [0]))
        if not offset:
            return address
        moved = editor.fresh(base.type, "offset", address)
        return editor.typed_call(
            moved, ops.ADD_ADDRESS, address, splat(base.type, offset), types=[base.type]
        )


def _is_loadable(operand: Operand) -> TypeGuard[Constant]:
    return isinstance(operand, Constant) and operand.lanes is not None and not operand.is_undefined


def _is_immediate(value: Constant) -> bool:
    """One number, or up to eight small ones, fit into an instruction."""
    if value.splat is not None:
        return True
    numbers = value.numbers
    if numbers is None or value.type.kind is not Kind.INTEGER or len(numbers) > _PACKED_LANES:
        return False
    return all(-8 <= each < 8 for each in numbers) or all(0 <= each < 16 for each in numbers)
