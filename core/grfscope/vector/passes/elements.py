"""Turn LLVM's own operations on elements into the regions that the compiler works with."""

from __future__ import annotations

from itertools import groupby

from msgspec.structs import replace

from grfscope.vector.constants import Constant, constant, undefined
from grfscope.vector.editor import Editor
from grfscope.vector.ir import Instruction, Operand, is_undefined, number_of
from grfscope.vector.regions.access import RegionAccess, fitted, whole
from grfscope.vector.types import I16


def as_regions(editor: Editor, instruction: Instruction) -> bool:
    """Emit reads and writes that make the same result, and tell whether that was possible."""
    op, result = instruction.op, instruction.result
    if result is None or op not in ("extractelement", "insertelement", "shufflevector"):
        return False
    vector = instruction.operands[0]
    if vector.type.bits not in (8, 16, 32, 64):
        return False
    if op == "shufflevector":
        return _shuffle(editor, instruction)
    access = _element(editor, instruction)
    if access and op == "extractelement":
        editor.read(result, vector, access)
    elif access:
        editor.write(result, vector, instruction.operands[1], access)
    return access is not None


def _element(editor: Editor, instruction: Instruction) -> RegionAccess | None:
    vector, index = instruction.operands[0].type, instruction.operands[-1]
    one = whole(vector.scalar)
    if isinstance(index, Constant):
        number = number_of(index)
        inside = number is not None and 0 <= number < vector.count
        return replace(one, offset=(number or 0) * one.element_bytes) if inside else None
    if index.type != I16:
        cast = "trunc" if index.type.bits > I16.bits else "zext"
        index = editor.operation(editor.fresh(I16, "element"), cast, index)
    if shift := one.element_bytes.bit_length() - 1:
        index = editor.operation(editor.fresh(I16, "index"), "shl", index, constant(I16, [shift]))
    return replace(one, index=index)


def _shuffle(editor: Editor, instruction: Instruction) -> bool:
    *sources, mask = instruction.operands
    result, vector = instruction.result, sources[0].type
    if result is None or not isinstance(mask, Constant) or mask.lanes is None:
        return False
    picks = [
        (lane, *divmod(pick, vector.count))
        for lane, pick in enumerate(mask.lanes)
        if pick is not None
        and pick < 2 * vector.count
        and not is_undefined(sources[pick // vector.count])
    ]
    # Neighbouring lanes of one source make one read, or else one for each consecutive run.
    runs: list[tuple[int, Operand, RegionAccess]] = []
    for (_, source), group in groupby(enumerate(picks), lambda p: (p[1][0] - p[0], p[1][1])):
        lanes = [(lane, element) for _, (lane, _, element) in group]
        parts = [lanes]
        if not fitted([element for _, element in lanes], vector.element_bytes):
            parts = [list(run) for _, run in groupby(lanes, lambda p: p[1] - p[0])]
        for part in parts:
            access = fitted([element for _, element in part], vector.element_bytes)
            assert access is not None
            runs.append((part[0][0], sources[source], access))
    if len(runs) == 1 and runs[0][2].count == result.type.count:
        editor.read(result, *runs[0][1:])
        return True
    joined: Operand = undefined(result.type)
    for lane, operand, access in runs:
        piece = editor.part(operand, access, f"split{lane}")
        into = result if lane == runs[-1][0] else editor.fresh(result.type, f"join{lane}")
        joined = editor.write(into, joined, piece, whole(result.type).piece(lane, access.count))
    return bool(runs)
