"""Vectorize equal scalar operations on the elements of one vector."""

from __future__ import annotations

from collections import defaultdict

from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant, constant
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import index_of
from grfscope.vector.ir import Function, Instruction, Operand
from grfscope.vector.passes.cleanup import without_dead
from grfscope.vector.passes.moves import NAME
from grfscope.vector.regions.access import RegionAccess, access_of, fitted, whole

_FEWEST = 4
_MOST_ROUNDS = 8


def vectorize_extracts(function: Function, context: Context) -> Function:
    for _ in range(_MOST_ROUNDS):
        groups = _groups(function)
        if not groups:
            break
        function = without_dead(_vectorized(function, context, groups))
    return function


_Group = tuple[Operand, RegionAccess, tuple[Instruction, ...]]


def _groups(function: Function) -> list[_Group]:
    """Find the equal operations of one block on evenly spaced elements."""
    singles = [e for e in function.instructions() if e.op == ops.READ and not e.type.is_vector]
    if len(singles) < _FEWEST:
        return []
    index = index_of(function)
    alike: dict[tuple[Operand, object], list[tuple[int, Instruction]]] = defaultdict(list)
    for read in singles:
        access, users = access_of(read), index.users(read)
        if access and access.index is None and len(users) == 1:
            user = users[0][0]
            last = user.operands[-1]
            has_number = user.op in ops.BINARY and isinstance(last, Constant) and last.lanes
            is_cast = user.op in ops.CASTS and user.type.bits > 1 and not ops.is_copy(user)
            if has_number or is_cast:
                key = read.operands[0], (user.op, user.type, index.block_of[user])
                alike[key].append((access.elements()[0], user))
    groups = []
    for (vector, _), members in alike.items():
        elements, operations = zip(*sorted(members, key=lambda each: each[0]), strict=True)
        region = fitted(elements, vector.type.element_bytes)
        if len(members) >= _FEWEST and region and not region.is_2d:
            groups.append((vector, region, operations))
    return groups


def _vectorized(function: Function, context: Context, groups: list[_Group]) -> Function:
    editor = Editor(context, function)
    place = {each: (at, lane) for at, g in enumerate(groups) for lane, each in enumerate(g[2])}
    made: dict[int, Operand] = {}

    def step(each: Instruction) -> Instruction | Operand:
        if each not in place or each.result is None:
            return each
        at, lane = place[each]
        vector, region, members = groups[at]
        type_ = each.type.times(region.count)
        if at not in made:
            operands: list[Operand] = [editor.part(vector, region, "elements")]
            if each.op in ops.BINARY:
                numbers = (member.operands[1] for member in members)
                lanes = [n.splat for n in numbers if isinstance(n, Constant)]
                operands.append(constant(type_, lanes))
            made[at] = editor.operation(editor.fresh(type_, "lanes"), each.op, *operands)
        text = f"is lane {lane} of one {each.op} on {region.count} elements of {vector.text}"
        editor.say(NAME, "vectorized", text)
        one = replace(whole(each.type), offset=lane * each.type.element_bytes)
        return editor.read(each.result, made[at], one)

    return editor.rewrite(step)
