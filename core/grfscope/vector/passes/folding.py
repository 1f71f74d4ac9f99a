"""Fold the regions and casts whose operands are all constant."""

from __future__ import annotations

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant, constant, reinterpreted
from grfscope.vector.ir import Instruction
from grfscope.vector.regions.access import RegionAccess


def constant_elements(access: RegionAccess, vector: int) -> list[int] | None:
    """Return the element of each lane, if the index is constant and they all lie in the vector."""
    if access.index is None:
        return access.elements()
    starts = access.index.numbers if isinstance(access.index, Constant) else None
    if starts is None or any(start % access.element_bytes for start in starts):
        return None
    elements = [
        starts[lane // access.width] // access.element_bytes + element
        for lane, element in enumerate(access.elements())
    ]
    return elements if all(0 <= each < vector for each in elements) else None


def folded_region(instruction: Instruction, access: RegionAccess) -> Constant | None:
    old, new = instruction.operands[:2]
    if not isinstance(old, Constant) or old.lanes is None:
        return None
    elements = constant_elements(access, old.type.count)
    if elements is None:
        return None
    if instruction.op in ops.READS:
        return constant(instruction.type, [old.lanes[each] for each in elements])
    mask = access.mask
    enabled = (1,) if mask is None else mask.lanes if isinstance(mask, Constant) else None
    if not isinstance(new, Constant) or new.lanes is None or enabled is None:
        return None
    lanes = list(old.lanes)
    for lane, element in enumerate(elements):
        if enabled[lane % len(enabled)]:
            lanes[element] = new.lanes[lane]
    return constant(instruction.type, lanes)


def folded_cast(instruction: Instruction) -> Constant | None:
    source = instruction.operands[0]
    if not isinstance(source, Constant) or source.lanes is None:
        return None
    if instruction.op == "bitcast":
        return reinterpreted(source, instruction.type)
    if instruction.op in ("trunc", "sext", "zext") and source.numbers:
        return constant(
            instruction.type, source.lanes if instruction.op == "zext" else source.numbers
        )
    is_null = instruction.op in ("inttoptr", "ptrtoint") and not any(source.lanes)
    return constant(instruction.type, source.lanes) if is_null else None
