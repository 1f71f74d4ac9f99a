"""Split every bale into pieces that one instruction can do."""

from __future__ import annotations

from itertools import groupby

from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.baling import Bale, Baling
from grfscope.vector.constants import constant, undefined
from grfscope.vector.editor import Context, Editor
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.passes.cleanup import without_dead
from grfscope.vector.passes.dead_lanes import without_dead_lanes
from grfscope.vector.passes.decompose import decompose
from grfscope.vector.passes.moves import NAME, read_back, reshape_moves, splat_conditions
from grfscope.vector.passes.patterns import match_patterns, predicate_pieces
from grfscope.vector.passes.plan import Plan, lane_operands, plan_of
from grfscope.vector.passes.simplify import tidy
from grfscope.vector.regions.access import MASK_OPERAND, RegionAccess, whole
from grfscope.vector.regions.pieces import Piece
from grfscope.vector.types import I16
from grfscope.views.decisions import Verdict


def legalize(function: Function, context: Context) -> Function:
    function = match_patterns(function, context)
    if context.module.has_kernels:
        function = read_back(function, context)
    function = reshape_moves(function, context)
    function = _Splitter(function, context).run()
    if context.module.has_kernels:
        function = without_dead_lanes(without_dead(function), context)
    function = tidy(function, context)
    if context.options.legalize_regions.decompose:
        decomposed = decompose(function, context)
        function = function if decomposed is function else tidy(decomposed, context)
    return predicate_pieces(splat_conditions(function, context), context)


def spell_pieces(lanes: list[int]) -> str:
    runs = ((size, len(list(run))) for size, run in groupby(lanes))
    return " + ".join(f"{n}×{size}" if n > 2 else " + ".join([str(size)] * n) for size, n in runs)


class _Splitter:
    def __init__(self, function: Function, context: Context) -> None:
        self._context, self._editor = context, Editor(context, function)
        self._baling = Baling(function, context.target, for_code=False)
        self._plans: dict[Instruction, Plan] = {}
        self._joined: Operand | None = None
        self._old: Operand | None = None

    def run(self) -> Function:
        # Users come first: what they leave out of their bale has to be split by itself.
        editor = self._editor
        code = editor.function.instructions()
        pending = [each for each in code if each.type.count > 1 or each.op in ops.WRITES]
        while pending:
            head = pending.pop()
            if self._baling.is_head(head) and (plan := self._plan(head, pending)) and plan.changes:
                self._plans[head] = plan
        return editor.rewrite(lambda each: self._split(each) if each in self._plans else each)

    def _plan(self, head: Instruction, pending: list[Instruction]) -> Plan | None:
        baling, context = self._baling, self._context
        while plan := plan_of(
            baling.bale(head), baling, context.options.legalize_regions.alignment
        ):
            obstacle = self._obstacle(plan) if plan.changes else None
            if obstacle is None:
                break
            user, at, why = obstacle
            part = baling.taken(user, at)
            baling.cut(user, at)
            if part is not None:
                pending.append(part)
                text = f"{part.result} gets a register of its own, because {why}."
                context.decide(NAME, "unbaled", Verdict.REFUSED, text, part.result, part)
        return plan

    def _obstacle(self, plan: Plan) -> tuple[Instruction, int, str] | None:
        """Find an operand that must be computed by itself before the bale can be split."""
        bale, head = plan.bale, plan.bale.instruction
        writes_result = head.op == ops.WRITE and 1 in bale.parts
        for piece in plan.pieces:
            owner = None if piece.side is None else plan.owners[piece.side]
            if piece.limit and owner and piece.lanes < plan.least_lanes:
                why = (
                    f"{piece.limit.reason}, while a predicate splits only in steps of "
                    f"{plan.least_lanes}"
                )
                for member in bale.members():
                    for at, part in member.parts.items():
                        if part.instruction is owner:
                            return member.instruction, at, why
                if writes_result and self._has_predicate(bale.parts[1]):
                    return head, 1, why
        if writes_result and self._reads_what_it_writes(plan):
            old = head.operands[0].text
            return head, 1, f"its pieces would overwrite lanes of {old} that later ones read"
        return None

    @staticmethod
    def _has_predicate(bale: Bale) -> bool:
        return any(user.operands[at].type.is_predicate for user, at in bale.inputs())

    def _reads_what_it_writes(self, plan: Plan) -> bool:
        head = plan.bale.instruction
        written = self._baling.access(head)
        assert written is not None
        for side, owner, vector in zip(plan.sides, plan.owners, plan.vectors, strict=True):
            read = self._baling.access(owner) if owner else side.access
            if read and side.is_source and vector is head.operands[0]:
                if read.index != written.index or read.is_multi:
                    return True
                is_same = read == replace(written, mask=None, parent_width=read.parent_width)
                if (not is_same or read.repeats) and set(read.elements()) & set(written.elements()):
                    return True
        return False

    def _split(self, head: Instruction) -> None:
        editor, plan = self._editor, self._plans[head]
        result, bale = head.result, plan.bale
        assert result is not None
        self._explain(plan)
        is_write = head.op in ops.WRITES
        written = self._baling.access(head) if is_write else whole(result.type)
        assert written is not None
        joined = head.operands[0] if is_write else undefined(result.type)
        # A later piece reads what the earlier ones left, so that the old vector need not be kept.
        self._old = joined if head.op == ops.WRITE and 1 in bale.parts else None
        for piece in plan.pieces:
            self._joined = joined
            value = (
                self._operand(bale, 1, plan, piece) if is_write else self._part(bale, plan, piece)
            )
            access = self._piece_of(written, piece)
            if written.mask is not None and written.mask.type.count > 1:
                access = replace(access, mask=self._operand(bale, MASK_OPERAND, plan, piece))
            is_last = piece is plan.pieces[-1]
            into = result if is_last else editor.fresh(result.type, f"join{piece.start}")
            joined = editor.write(into, joined, value, access)

    def _operand(self, bale: Bale, at: int, plan: Plan, piece: Piece) -> Operand:
        if at in bale.parts:
            return self._part(bale.parts[at], plan, piece)
        return self._editor.slice(
            self._current(bale.instruction.operands[at]), piece.start, piece.lanes
        )

    def _current(self, vector: Operand) -> Operand:
        return self._joined if vector is self._old and self._joined else vector

    def _part(self, bale: Bale, plan: Plan, piece: Piece) -> Operand:
        editor, each = self._editor, bale.instruction
        result = editor.fresh(each.type.times(piece.lanes), f"split{piece.start}", each.result)
        if access := self._baling.access(each):
            access = self._piece_of(access, piece)
            if plan.gathers(piece, each):
                access = self._gathered(access)
            return editor.read(result, self._current(each.operands[0]), access)
        operands = list(each.operands)
        for at in lane_operands(each, each.type.count):
            operands[at] = self._operand(bale, at, plan, piece)
        return editor.like(each, result, *operands)

    def _piece_of(self, access: RegionAccess, piece: Piece) -> RegionAccess:
        part = access.piece(piece.start, piece.lanes)
        if access.index is None or not access.is_multi:
            return part
        rows = self._editor.slice(
            access.index, piece.start // access.width, piece.lanes // part.width
        )
        return replace(part, index=rows)

    def _gathered(self, access: RegionAccess) -> RegionAccess:
        editor, type_ = self._editor, I16.times(access.count)
        assert access.index is not None
        one = editor.cast(access.index, I16.times(1))
        starts = editor.part(one, RegionAccess(access.count, 0, 1, 0, 2), "starts")
        size = access.element_bytes
        steps = (access.offset + size * access.step(lane) for lane in range(access.count))
        index = editor.operation(
            editor.fresh(type_, "index"), "add", starts, constant(type_, steps)
        )
        return RegionAccess(access.count, 0, 1, 0, size, 0, index)

    def _explain(self, plan: Plan) -> None:
        """Record a decision for each rule that ends a piece."""
        head, said = plan.bale.instruction, set()
        sizes = spell_pieces([piece.lanes for piece in plan.pieces])
        main = (plan.bale.main or plan.bale).instruction
        for piece in plan.pieces:
            if piece.limit is None or (piece.limit.rule, piece.side) in said:
                continue
            said.add((piece.limit.rule, piece.side))
            where = ""
            if piece.side is not None:
                owner, side = plan.owners[piece.side], plan.sides[piece.side]
                region = f"{self._baling.access(owner)} of " if owner else ""
                vector = plan.vectors[piece.side] if side.is_source else head.result
                name = vector.text if isinstance(vector, Local) else "a constant"
                where = f"in the {'read' if side.is_source else 'write'} of {region}{name}, "
            text = (
                f"{head.result} is split into {sizes} lanes. The piece from lane {piece.start} has "
                f"{piece.lanes} because {where}{piece.limit.reason}."
            )
            for each in dict.fromkeys((head, main)):
                self._context.decide(
                    NAME, piece.limit.rule, Verdict.SPLIT, text, each.result, each,
                    lane=piece.start, lanes=piece.lanes, pieces=len(plan.pieces),
                )  # fmt: skip
        if not said:
            text = f"{head.result} takes an address per lane, or it could span too many registers."
            self._context.decide(NAME, "multi-indirect", Verdict.REWRITTEN, text, head.result, head)
