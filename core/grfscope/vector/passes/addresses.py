"""Let the regions of one vector share their address registers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import Flow, Index, index_of
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.passes.cleanup import without_dead
from grfscope.vector.regions.access import RegionAccess, access_of, fitted
from grfscope.vector.regions.legal import floor_power
from grfscope.views.decisions import Verdict

NAME = "virtual-registers"
_WHOLE_SIZES = (2, 4, 8, 16)
_FEWEST_GROUPED, _MOST_GROUPED = 3, 8


class _Key(Struct, frozen=True):
    """Two regions share an address only if they have the same index and the same vector."""

    indices: Operand
    part: RegionAccess | None
    """Where the index lies in `indices`, if it is not all of them."""
    vector: Operand
    offset: Operand


def share_addresses(function: Function, context: Context) -> Function:
    keys = _keys(function)
    if not keys:
        return function
    groups = _groups(keys.values())
    early = {key.indices: key for own, key in groups.items() if key != own and key.part is None}
    editor, structure = Editor(context, function), Flow(function).structure
    shared: dict[_Key, tuple[int, Local]] = {}

    def convert(key: _Key) -> None:
        indices = key.indices
        assert isinstance(indices, Local)
        if key.part:
            result = editor.fresh(indices.type.times(key.part.count), "indices", indices)
            indices = editor.read(result, indices, key.part)
        result = editor.fresh(indices.type, "address", indices)
        shared[key] = editor.block, editor.typed_call(result, ops.TO_ADDRESS, indices, key.offset)

    def step(each: Instruction) -> Instruction | Operand | None:
        if each.result and each.result in early and each.op != "phi":
            editor.keep(each)
            convert(early[each.result])
            return None
        own = keys.get(editor.near)
        if own is None or each.result is None:
            return each
        key = groups.get(own, own)
        if key not in shared or not structure.dominates(shared[key][0], editor.block):
            if key == own:
                shared[key] = editor.block, each.result
                return each
            convert(key)
        address = shared[key][1]
        text = (
            f"{each.result} uses {address}, an address register that points into the same vector."
        )
        context.decide(NAME, "shared-address", Verdict.SHARED, text, each.result, each)
        if own.part is None or key == own:
            return address
        offset = own.part.offset - (key.part.offset if key.part else 0)
        return editor.read(each.result, address, replace(own.part, offset=offset))

    return without_dead(editor.rewrite(step))


def _groups(keys: Iterable[_Key]) -> dict[_Key, _Key]:
    """Find the indices that lie side by side in one vector, and become addresses together."""
    parts: dict[_Key, set[RegionAccess | None]] = defaultdict(set)
    for key in keys:
        parts[replace(key, part=None)].add(key.part)
    groups: dict[_Key, _Key] = {}
    for whole, found in parts.items():
        if _covers_most(found, whole.indices):
            groups |= {replace(whole, part=part): whole for part in found}
            continue
        singles = sorted((p for p in found if p and p.count == 1), key=lambda part: part.offset)
        while len(singles) >= _FEWEST_GROUPED:
            run = singles[: min(floor_power(len(singles)), _MOST_GROUPED)]
            joined = fitted([part.elements()[0] for part in run], run[0].element_bytes)
            if joined is None or not joined.is_contiguous:
                break
            groups |= {replace(whole, part=part): replace(whole, part=joined) for part in run}
            del singles[: len(run)]
    return groups


def _covers_most(parts: set[RegionAccess | None], indices: Operand) -> bool:
    """Return whether it pays to turn a whole vector of indices into addresses at once."""
    count = indices.type.count
    if len(parts) < 2 or count not in _WHOLE_SIZES:
        return False
    return 3 * len(parts) >= 2 * count or any(part is None or part.count > 1 for part in parts)


def _keys(function: Function) -> dict[Instruction, _Key]:
    conversions = [each for each in function.instructions() if each.op == ops.TO_ADDRESS]
    if not conversions:
        return {}
    index, keys = index_of(function), {}
    roots: dict[Operand, Operand] = {}
    for each in function.instructions():
        is_version = each.op in ops.WRITES or each.op == "bitcast"
        if is_version and each.result and isinstance(old := each.operands[0], Local):
            roots[each.result] = roots.get(old, old)
    for each in conversions:
        vector, (indices, offset) = addressed_vector(each, index), each.operands
        read = index.made_by(indices, ops.READ)
        part = access_of(read) if read and isinstance(read.operands[0], Local) else None
        if read and part and part.index is None and part.is_contiguous:
            indices = read.operands[0]
        else:
            part = None
        if vector is not None:
            keys[each] = _Key(indices, part, roots.get(vector, vector), offset)
    return keys


def addressed_vector(conversion: Instruction, index: Index) -> Operand | None:
    """Return the vector that the first region with this address lies in."""
    user = conversion
    while users := index.users(user):
        user, at = users[0]
        if at and (user.op in ops.READS or user.op in ops.WRITES):
            return user.operands[0] if user.op in ops.READS else user.result
        if user.op not in (ops.ADD_ADDRESS, ops.READ):
            break
    return None
