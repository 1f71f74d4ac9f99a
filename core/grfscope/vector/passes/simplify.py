"""Fold, merge and remove region reads and writes."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant, splat, undefined
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import index_of
from grfscope.vector.ir import Function, Instruction, Local, Operand, is_undefined
from grfscope.vector.passes.algebra import NAME, combine
from grfscope.vector.passes.cleanup import without_dead, without_repeated_loads, without_repeats
from grfscope.vector.passes.control import straighten
from grfscope.vector.passes.elements import as_regions
from grfscope.vector.passes.folding import constant_elements, folded_cast, folded_region
from grfscope.vector.passes.motion import sink_into_successors
from grfscope.vector.passes.reassociate import reassociate
from grfscope.vector.regions.access import RegionAccess, access_of, fitted
from grfscope.vector.types import TypeKind
from grfscope.views.decisions import Verdict

_MOST_ROUNDS = 8


def simplify(function: Function, context: Context) -> Function:
    if context.options.simplify_regions.loads:
        function = without_repeated_loads(function, context, NAME)
    is_unoptimized = context.module.has_kernels and context.module.is_from_front_end
    if context.options.simplify_regions.optimize and is_unoptimized:
        function = optimize(without_repeats(function, context, NAME), context)
    for round_ in range(_MOST_ROUNDS):
        simplifier = _Simplifier(
            without_repeats(function, context, NAME), context, False, not round_
        )
        function = without_dead(simplifier.run())
        if not simplifier.has_changed:
            break
    return function


def optimize(function: Function, context: Context) -> Function:
    """Run the part of LLVM's optimizer that changes which values a kernel keeps in registers."""
    function = reassociate(combine(straighten(function, context), context), context)
    return sink_into_successors(combine(function, context))


def tidy(function: Function, context: Context) -> Function:
    """Simplify after legalization. This records no decisions, and never undoes a split."""
    function = _Simplifier(without_dead(function), context, True, False).run()
    return without_dead(without_repeats(function, context, None))


class _Simplifier:
    def __init__(self, function: Function, context: Context, tidies: bool, refuses: bool) -> None:
        self._editor, self._index = Editor(context, function), index_of(function)
        self._tidies, self._refuses = tidies, refuses
        self._lowers = context.module.has_kernels and not tidies
        options = context.options.simplify_regions
        self._collapses = options.collapse and not tidies
        self._makes_direct = options.constant_indices and not tidies
        self.has_changed = False

    def run(self) -> Function:
        return self._editor.rewrite(self._step)

    def _step(self, each: Instruction) -> Instruction | Operand | None:
        editor = self._editor
        if each.result is None or not self._index.users(editor.near):
            return each
        if as_regions(editor, each):
            self._say(
                "element-operation", Verdict.REWRITTEN, f"is a {each.op}, which becomes regions"
            )
            return None
        if each.op in ops.CASTS:
            return self._cast(each) or each
        access = access_of(each) if each.op != ops.WRITE_CONSTANT else None
        if access is None:
            return each
        if folded := folded_region(each, access):
            return self._becomes("constant", folded, "has only constant operands")
        if self._makes_direct and access.is_multi and isinstance(access.index, Constant):
            return self._direct(each, access) or each
        return (self._read if each.op in ops.READS else self._write)(each, access) or each

    def _say(self, rule: str, verdict: Verdict, predicate: str) -> None:
        self.has_changed |= verdict is not Verdict.REFUSED
        if not self._tidies and (self._refuses or verdict is not Verdict.REFUSED):
            self._editor.say(NAME, rule, predicate, verdict)

    def _becomes(self, rule: str, value: Operand, why: str) -> Operand:
        name = value.text if len(value.text) < 60 else "a constant"
        self._say(rule, Verdict.REMOVED, f"{why}, so {name} takes its place")
        result = self._editor.near.result
        assert result is not None
        if value.type == result.type:
            return value
        return self._editor.operation(result, "bitcast", value)

    def _cast(self, cast: Instruction) -> Operand | None:
        if folded := folded_cast(cast):
            return self._becomes("constant", folded, "casts a constant")
        source = cast.operands[0]
        if cast.op == "bitcast":
            if source.type == cast.type:
                return self._becomes("cast", source, "keeps its operand's type")
            if inner := self._editor.made_by(source, "bitcast"):
                return self._becomes("cast", inner.operands[0], "casts a cast")
        type_, size = cast.type, cast.type.element_bytes
        is_bytes = type_.bits in (8, 16, 32) and source.type.bits in (16, 32, 64)
        if cast.op == "trunc" and self._lowers and is_bytes and cast.result:
            self._say("truncation", Verdict.REWRITTEN, "reads the low part of each element")
            parts = self._editor.cast(source, type_.times(source.type.size // size))
            low = RegionAccess(type_.count, 0, type_.count, source.type.element_bytes // size, size)
            return self._editor.read(cast.result, parts, low.canonical())
        return None

    def _direct(self, each: Instruction, access: RegionAccess) -> Operand | None:
        elements = constant_elements(access, each.operands[0].type.count)
        direct = elements and fitted(elements, access.element_bytes)
        if not direct:
            why = "do not form rows of one length"
            why = why if elements else "are not all elements of its vector"
            text = f"keeps an address per row, because its constant indices {why}"
            self._say("constant-index", Verdict.REFUSED, text)
            return None
        text = f"has regular constant indices, so it becomes the direct region {direct}"
        self._say("constant-index", Verdict.REWRITTEN, text)
        return self._again(each, each.operands[0], replace(direct, mask=access.mask))

    def _again(self, each: Instruction, vector: Operand, access: RegionAccess) -> Local:
        assert each.result is not None
        if each.op in ops.READS:
            return self._editor.read(each.result, vector, access)
        return self._editor.write(each.result, vector, each.operands[1], access)

    def _is_predefined(self, value: Operand) -> bool:
        return self._editor.made_by(value, ops.READ_PREDEFINED) is not None

    def _read(self, read: Instruction, access: RegionAccess) -> Operand | None:
        source, editor = read.operands[0], self._editor
        if is_undefined(source):
            return self._becomes("read-of-undef", undefined(read.type), "reads nothing defined")
        if isinstance(source, Constant) and source.splat is not None:
            value = splat(read.type, source.splat)
            return self._becomes("read-of-splat", value, "reads a vector of equal elements")
        is_whole = access.is_whole(source.type) and _can_stand_for(source, read)
        if is_whole and not self._is_predefined(source):
            return self._becomes("whole-read", source, "reads all of its vector")
        if self._collapses and (parts := _once_and_repeated(access)):
            text = "reads each element once through its index, and repeats it from there"
            self._say("repeating-indirect", Verdict.REWRITTEN, text)
            once = editor.part(source, parts[0], "once")
            return self._again(read, once, parts[1])
        write = editor.made_by(source, ops.WRITE, ops.WRITE_PREDICATE)
        if write and access == access_of(write) and not access.repeats:
            assert isinstance(source, Local)
            is_alone = len(self._index.uses[source]) == 1
            if write.operands[1].type == read.type and is_alone:
                return self._becomes(
                    "read-of-write", write.operands[1], "reads what was just written"
                )
        outer = editor.made_by(source, read.op) if self._collapses else None
        if outer and (merged := _composed(access_of(outer, keep_parent_width=True), access)):
            text = f"reads a read, so it takes {merged} of {outer.operands[0].text} instead"
            self._say("read-of-read", Verdict.REWRITTEN, text)
            return self._again(read, outer.operands[0], merged)
        return None

    def _write(self, write: Instruction, access: RegionAccess) -> Operand | None:
        old, new = write.operands[:2]
        mask, editor = access.mask, self._editor
        if is_undefined(new) or (isinstance(mask, Constant) and mask.splat == 0):
            return self._becomes("empty-write", old, "writes nothing defined")
        read = editor.made_by(new, *ops.READS)
        source = read and read.operands[0]
        is_pinned = self._is_predefined(source or new) or any(
            user.op == ops.WRITE_PREDEFINED for user, _ in self._index.users(editor.near)
        )
        is_same_region = read is not None and access_of(read) == replace(access, mask=None)
        is_same_vector = source == old or (is_undefined(old) and source and source.type == old.type)
        if source and is_same_region and is_same_vector:
            if not is_pinned:
                return self._becomes("write-of-read", source, "puts back what was read")
            text = "stays, because it moves a part of a predefined register"
            self._say("predefined-register", Verdict.REFUSED, text)
        if access.is_whole(old.type) and _can_stand_for(new, write) and not is_pinned:
            return self._becomes("whole-write", new, "overwrites all of its vector")
        is_lone = is_undefined(old) and access.count == 1 and not read and not is_pinned
        users = self._index.users(editor.near)
        if self._lowers and is_lone and write.result and all(u.op == ops.READ for u, _ in users):
            self._say(
                "lone-element", Verdict.REWRITTEN, f"defines one element, so it repeats {new.text}"
            )
            spread = RegionAccess(old.type.count, 0, 1, 0, access.element_bytes)
            return editor.read(write.result, editor.cast(new, old.type.times(1)), spread)
        return self._collapsed_write(write, access) if self._collapses else None

    def _collapsed_write(self, write: Instruction, access: RegionAccess) -> Operand | None:
        old, new = write.operands[:2]
        editor = self._editor
        if access.mask is not None or write.result is None:
            return None
        before = editor.made_by(old, ops.WRITE)
        if before and access_of(before) == access:
            self._say("overwritten", Verdict.REWRITTEN, f"overwrites all that {old.text} wrote")
            return self._again(write, before.operands[0], access)
        inner = editor.made_by(new, ops.WRITE)
        read = inner and editor.made_by(inner.operands[0], ops.READ)
        if inner and read and read.operands[0] == old and access_of(read) == access:
            part = access_of(inner)
            if part and not access.repeats and (merged := _composed(access, part)):
                text = f"puts back a part that was only written to, so it writes {merged} itself"
                self._say("write-of-write", Verdict.REWRITTEN, text)
                merged = replace(merged, mask=part.mask)
                return editor.write(write.result, old, inner.operands[1], merged)
        return None


def _can_stand_for(value: Operand, instruction: Instruction) -> bool:
    """A cast turns a scalar into a vector of one element and back, unless it is a pointer."""
    return value.type == instruction.type or value.type.kind is not TypeKind.POINTER


def _once_and_repeated(access: RegionAccess) -> tuple[RegionAccess, RegionAccess] | None:
    """Split an indirect read of equal rows, or of rows of one element, into two reads."""
    count, width, size = access.count, access.width, access.element_bytes
    if access.index is None or count == 1 or count % width:
        return None
    if access.is_2d and not access.vertical:
        return replace(access, count=width), RegionAccess(count, 0, width, 1, size)
    if width > 1 and not access.stride:
        return replace(access, count=count // width, width=1), RegionAccess(
            count, 1, width, 0, size
        )
    return None


def _composed(outer: RegionAccess | None, inner: RegionAccess) -> RegionAccess | None:
    """Return the region `inner` of the region `outer` as one region, if there is one."""
    if outer is None or outer.is_multi:
        return None
    if inner.index is not None:
        is_slice = outer.index is None and outer.is_contiguous
        return replace(inner, offset=outer.offset, parent_width=0) if is_slice else None
    elements = outer.elements()
    merged = fitted([elements[each] for each in inner.elements()], inner.element_bytes)
    if merged is None or outer.index is None:
        return merged
    if _once_and_repeated(replace(merged, index=outer.index)):
        return None
    keeps_rows = not outer.is_2d or merged.width <= outer.width
    return replace(merged, index=outer.index, parent_width=outer.parent_width * keeps_rows)
