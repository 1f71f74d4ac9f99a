"""Let the regions of one vector share their address registers."""

from __future__ import annotations

from collections import defaultdict

from grfscope.decisions import Verdict
from grfscope.vector import operations as ops
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import Flow, Index
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.passes.cleanup import without_dead
from grfscope.vector.regions.access import access_of
from grfscope.vector.types import I16

NAME = "virtual-registers"
_MOST_ADDRESSES = 16


def share_addresses(function: Function, context: Context) -> Function:
    """An address is the sum of an index and a vector's place, so both must be the same."""
    index = Index(function)
    conversions = [each for each in function.instructions() if each.op == ops.TO_ADDRESS]
    if not conversions:
        return function
    roots: dict[Operand, Operand] = {}
    for each in function.instructions():
        if each.result and (each.op in ops.WRITES or each.op == "bitcast"):
            if not isinstance(old := each.operands[0], Local):
                continue
            roots[each.result] = roots.get(old, old)
    keys: dict[Instruction, tuple[Operand, ...]] = {}
    parts: dict[tuple[Operand, ...], set[Operand]] = defaultdict(set)
    for each in conversions:
        if vector := _addressed(each, index):
            source = _sliced(each.operands[0], index) or each.operands[0]
            keys[each] = source, roots.get(vector, vector), each.operands[1]
            parts[keys[each]].add(each.operands[0])
    editor, structure = Editor(context, function), Flow(function).structure
    shared: dict[tuple[Operand, ...], tuple[int, Local]] = {}

    def step(each: Instruction) -> Instruction | Operand:
        key = keys.get(editor.near)
        if key is None or each.result is None:
            return each
        is_whole = len(parts[key]) == 1 or key[0] is each.operands[0]
        if key not in shared or not structure.dominates(shared[key][0], editor.block):
            if is_whole:
                shared[key] = editor.block, each.result
                return each
            whole = editor.fresh(
                key[0].type, "address", key[0] if isinstance(key[0], Local) else None
            )
            shared[key] = editor.block, editor.typed_call(whole, ops.TO_ADDRESS, key[0], key[2])
        address = shared[key][1]
        text = (
            f"{each.result} uses the address register of {address}, which indexes the same vector."
        )
        context.decide(NAME, "shared-address", Verdict.ALLOCATED, text, each.result, each)
        access = None if is_whole else access_of(index.definitions[each.operands[0]])
        return address if access is None else editor.read(each.result, address, access)

    shared_code = editor.rewrite(step)
    return without_dead(shared_code) if len(shared) < len(keys) else shared_code


def _addressed(conversion: Instruction, index: Index) -> Operand | None:
    user = conversion
    while users := index.users(user):
        user, at = users[0]
        if at and (user.op in ops.READS or user.op in ops.WRITES):
            return user.operands[0] if user.op in ops.READS else user.result
        if user.op != ops.ADD_ADDRESS:
            break
    return None


def _sliced(value: Operand, index: Index) -> Operand | None:
    """Return the vector of indices that this is a consecutive part of."""
    read = index.made_by(value, ops.READ)
    access = access_of(read) if read else None
    if read is None or access is None or access.index is not None or not access.is_contiguous:
        return None
    source = read.operands[0].type
    is_small = source.is_vector and source.scalar == I16 and source.count <= _MOST_ADDRESSES
    return read.operands[0] if is_small and isinstance(read.operands[0], Local) else None
