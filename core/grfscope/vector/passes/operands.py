"""Put every operand into the kind of register that its instruction needs."""

from __future__ import annotations

from collections.abc import Mapping

from grfscope.vector import operations as ops
from grfscope.vector.baling import INVERT, Baling, modifier_of
from grfscope.vector.constants import Constant, constant, splat
from grfscope.vector.editor import Context, Editor, i32
from grfscope.vector.group import Group
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.passes.loads import is_loadable, load, load_for_phis
from grfscope.vector.regions.access import INDEX_OPERAND, MASK_OPERAND
from grfscope.vector.types import I16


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
    editor = Editor(context, function)
    bound: dict[Operand, Constant] = {each: i32(at) for each, at in bindings.items()}
    placed = editor.rewrite(_Placer(editor, group, bound).placed)
    return load_for_phis(placed, context, lambda _: True, bound)


class _Placer:
    def __init__(self, editor: Editor, group: Group, bound: Mapping[Operand, Constant]) -> None:
        self._editor, self._group, self._bound = editor, group, bound
        self._baling = Baling(editor.function, editor.context.target, for_code=False)
        self._converted: dict[tuple[int, Operand], Local] = {}

    def placed(self, instruction: Instruction) -> Instruction:
        if instruction.op == "phi" or instruction.is_debug:
            return instruction
        states, operands = state_operands(instruction), []
        is_region = self._baling.access(instruction) is not None
        for at, original in enumerate(instruction.operands):
            operand = self._bound.get(original, original)
            if at in states:
                operand = self._state(operand, states[at])
            elif is_region and at == INDEX_OPERAND.get(instruction.op):
                operand = self._address(operand)
            elif is_loadable(operand) and self._needs_register(instruction, at, operand):
                operand = load(self._editor, operand, instruction.result)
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
            return at == 0
        if op in ops.MULTIPLY_ADDS or op == "insertvalue" or self._group.callee(user):
            return True
        if op == "ret":
            return self._editor.function.name != self._group.head.name
        return value.type.is_vector and op not in ops.PURE

    def _state(self, operand: Operand, name: str) -> Operand:
        editor = self._editor
        if isinstance(operand, Constant):
            return editor.typed_call(editor.fresh(operand.type, name), ops.CONVERT, operand)
        if editor.made_by(operand, ops.PREDEFINED_SURFACE):
            return operand
        if operand in editor.function.arguments:
            uses = self._baling.index.uses[operand]
            is_state = all(at in state_operands(user) for user, at in uses)
            is_kernel = editor.function.name == self._group.head.name
            if self._group.kind_of(operand) if is_kernel else is_state:
                return operand
        if (editor.block, operand) not in self._converted:
            result = editor.fresh(operand.type, name, operand)
            self._converted[editor.block, operand] = editor.typed_call(result, ops.CONVERT, operand)
        return self._converted[editor.block, operand]

    def _address(self, index: Operand) -> Operand:
        editor = self._editor
        if isinstance(index, Constant):
            if not index.type.is_vector or not is_loadable(index):
                return index
            index = load(self._editor, index, editor.near.result)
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
