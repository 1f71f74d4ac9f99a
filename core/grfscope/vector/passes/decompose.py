"""Decompose the vectors that are only ever accessed in parts."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant, constant
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import index_of
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.passes.loads import is_loadable
from grfscope.vector.passes.moves import NAME
from grfscope.vector.regions.access import RegionAccess, access_of
from grfscope.vector.regions.pieces import MOST_LANES
from grfscope.vector.types import Type
from grfscope.views.decisions import Verdict

_WRITES = (ops.WRITE, ops.WRITE_PREDICATE)
_LEAST_PART_BYTES = 32


def decompose(function: Function, context: Context) -> Function:
    return _Decomposer(function, context).run()


def _unit(type_: Type) -> int:
    """Regions count bytes, or the bits of a predicate."""
    return type_.element_bytes or 1


class _Decomposer:
    """A web is a vector with all its versions: those that writes, phis and casts make of it."""

    def __init__(self, function: Function, context: Context) -> None:
        self._editor, self._index = Editor(context, function), index_of(function)
        self._bounds: dict[Operand, list[int]] = {}
        """Where the parts of each value of a web start, and where the last ends."""
        self._parts: dict[Operand, list[Operand]] = {}

    def run(self) -> Function:
        editor = self._editor
        seen: set[Instruction] = set()
        for each in editor.function.instructions():
            if each.op in _WRITES and each not in seen and each.type.count > 1:
                self._examine(each, seen)
        if not self._bounds:
            return editor.function
        for each in editor.function.instructions():
            if each.op == "phi" and each.result in self._bounds:
                editor.near = each
                assert each.result is not None
                self._parts[each.result] = self._fresh_parts(each.result)
        late: list[Instruction] = []
        function = editor.rewrite(lambda each: self._step(each, late))
        return self._with_phis(function) if late else function

    def _examine(self, first: Instruction, seen: set[Instruction]) -> None:
        index, type_ = self._index, first.type
        granule = MOST_LANES if type_.is_predicate else _LEAST_PART_BYTES
        size = type_.count * _unit(type_)
        cuts = set(range(granule, size, granule))
        web, pending = [], [first]
        seen.add(first)
        while pending:
            member = pending.pop()
            web.append(member)
            regions = [member] if member.op in _WRITES else []
            inputs = member.operands[::2] if member.op == "phi" else member.operands[:1]
            if member.op == "phi" and not type_.is_predicate and any(map(is_loadable, inputs)):
                # The constant is loaded before, two registers at a time.
                cuts &= set(range(0, size, 2 * self._editor.context.target.grf_bytes))
            neighbours = [index.definitions.get(each) for each in inputs if not _is_known(each)]
            for user, at in index.users(member):
                if user.op in ops.READS and at == 0:
                    regions.append(user)
                else:
                    neighbours.append(user if user.op == "phi" or at == 0 else None)
            for other in neighbours:
                if other is None or not _belongs(other):
                    cuts.clear()
                elif other not in seen:
                    seen.add(other)
                    pending.append(other)
            for region in regions if cuts else ():
                low, high = _extent(access_of(region), size)
                cuts.difference_update(range(low // granule * granule + granule, high, granule))
        if cuts:
            bounds = [0, *sorted(cuts), size]
            self._bounds |= {member.result: bounds for member in web if member.result}
            self._explain(web, bounds)

    def _explain(self, web: list[Instruction], bounds: list[int]) -> None:
        sizes = sorted({end - start for start, end in pairwise(bounds)})
        unit = "bits" if web[0].type.is_predicate else "bytes"
        for member in sorted(web, key=self._index.position.__getitem__):
            assert member.result is not None
            if (origin := member.result.origin) is member.result:
                text = (
                    f"{origin} is only used piece by piece, so it becomes {len(bounds) - 1} values "
                    f"of {' or '.join(map(str, sizes))} {unit}, each with a live range of its own."
                )
                self._editor.context.decide(
                    NAME, "decomposed", Verdict.SPLIT, text, origin, member, parts=len(bounds) - 1
                )

    def _types(self, type_: Type, bounds: list[int]) -> Iterator[Type]:
        return (type_.times((end - start) // _unit(type_)) for start, end in pairwise(bounds))

    def _fresh_parts(self, value: Local) -> list[Operand]:
        types = enumerate(self._types(value.type, self._bounds[value]))
        return [self._editor.fresh(type_, f"part{at}", value.origin) for at, type_ in types]

    def _parts_of(self, value: Operand, bounds: list[int]) -> list[Operand]:
        if not isinstance(value, Constant):
            return self._parts[value]
        lanes, unit = value.lanes or (), _unit(value.type)
        pairs = zip(self._types(value.type, bounds), bounds, strict=False)
        return [constant(t, lanes[start // unit : start // unit + t.count]) for t, start in pairs]

    def _step(self, each: Instruction, late: list[Instruction]) -> Instruction | Operand | None:
        editor, result = self._editor, each.result
        is_read = each.op in ops.READS and each.operands[0] in self._bounds
        if result is None or not (is_read or result in self._bounds):
            return each
        if each.op == "phi":
            late.append(each)
            return each
        bounds = self._bounds[each.operands[0] if is_read else result]
        parts = self._parts_of(each.operands[0], bounds)
        if each.op == "bitcast":
            types = self._types(result.type, bounds)
            self._parts[result] = [editor.cast(*pair) for pair in zip(parts, types, strict=True)]
            return None
        access = access_of(each)
        assert access is not None
        at = bisect_right(bounds, _extent(access, bounds[-1])[0]) - 1
        moved = replace(access, offset=access.offset - bounds[at])
        if is_read:
            return editor.read(result, parts[at], moved)
        into = editor.fresh(parts[at].type, f"part{at}", result.origin)
        written = editor.write(into, parts[at], each.operands[1], moved)
        self._parts[result] = [*parts[:at], written, *parts[at + 1 :]]
        return None

    def _with_phis(self, function: Function) -> Function:
        """Split the phis last, when the parts of all their operands are known."""
        editor = self._editor
        editor.function = function

        def step(phi: Instruction) -> Instruction | None:
            if phi.op != "phi" or phi.result is None or phi.result not in self._bounds:
                return phi
            bounds = self._bounds[phi.result]
            incoming = [(self._parts_of(value, bounds), label) for value, label in phi.incoming()]
            for at, part in enumerate(self._parts[phi.result]):
                assert isinstance(part, Local)
                operands = (each for parts, label in incoming for each in (parts[at], label))
                editor.operation(part, "phi", *operands)
            return None

        return editor.rewrite(step)


def _is_known(operand: Operand) -> bool:
    return isinstance(operand, Constant) and operand.lanes is not None


def _belongs(instruction: Instruction) -> bool:
    if instruction.op == "bitcast":
        types = (instruction.type, instruction.operands[0].type)
        return all(each.is_vector and each.bits in (8, 16, 32, 64) for each in types)
    return instruction.op == "phi" or instruction.op in _WRITES


def _extent(access: RegionAccess | None, size: int) -> tuple[int, int]:
    if access is None or access.index is not None:
        return 0, size
    elements = access.elements()
    return min(elements) * access.element_bytes, (max(elements) + 1) * access.element_bytes
