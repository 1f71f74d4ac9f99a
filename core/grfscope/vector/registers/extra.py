"""Extra coalescing, which gives the finalizer fewer variables, and accumulator splitting."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant
from grfscope.vector.editor import Context
from grfscope.vector.ir import Instruction, Local, is_undefined
from grfscope.vector.registers.coalescing import describe_point
from grfscope.vector.registers.code import Category
from grfscope.vector.registers.liveness import Range, VectorLiveness
from grfscope.vector.registers.spans import Spans
from grfscope.views.decisions import Verdict

EXTRA, ACC_SPLIT = "extra-coalescing", "acc-split"
_ALU_INTRINSICS = (ops.ARITHMETIC - ops.ABSOLUTE) | {ops.READ, ops.WRITE, ops.CONSTANT}


class ExtraCoalescer:
    def __init__(self, liveness: VectorLiveness, context: Context) -> None:
        self._liveness, self._context = liveness, context
        self._states: dict[Category, Local] = {}
        self._count = 0
        code = liveness.code
        passed = (each for function in code.group.functions[1:] for each in function.arguments)
        self._arguments = [*code.inputs, *passed]

    def run(self) -> None:
        for each in self._liveness.code.bales:
            own = self._liveness.range_of.get(each.result) if each.result else None
            if own is None or each.result is None or each.op in (ops.WRITE, ops.WRITE_CONSTANT):
                continue
            if own.category in (Category.SURFACE, Category.SAMPLER):
                self._share_state(each, each.result, own)
            elif own.category is Category.GENERAL:
                self._reuse_operand(each, each.result, own)

    def _share_state(self, load: Instruction, result: Local, own: Range) -> None:
        """All constant surfaces take turns in one variable, as there are only 256."""
        if load.op not in (ops.CONVERT, ops.CONSTANT) or not isinstance(load.operands[0], Constant):
            return
        liveness, first = self._liveness, self._states.setdefault(own.category, result)
        common = liveness.range_of[first]
        if common is own:
            return
        if (number := liveness.clash(common, own)) is None:
            liveness.merge(common, own)
            verdict, text = Verdict.SHARED, f"{result} takes its turn in the variable"
        else:
            point = describe_point(liveness, number)
            verdict, text = Verdict.REFUSED, f"At {point}, {result} finds another in the variable"
        text += f" that all constant {own.category}s share."
        self._context.decide(EXTRA, f"constant-{own.category}", verdict, text, result, load)

    def _reuse_operand(self, each: Instruction, result: Local, own: Range) -> None:
        liveness, context = self._liveness, self._context
        operands = [
            (at, operand, other)
            for at, operand in enumerate(each.operands)
            if isinstance(operand, Local) and operand.type == result.type
            if (other := liveness.range_of.get(operand)) and other is not own
            if other.category is Category.GENERAL
        ]
        refuse = partial(context.decide, EXTRA, verdict=Verdict.REFUSED, value=result, at=each)
        if operands and (objection := self._objection(each, result)):
            text = f"{result} reuses no operand's register, because {objection[1]}."
            refuse(objection[0], text=text, other=operands[0][1])
            return
        for at, operand, other in operands:
            if objection := self._operand_objection(each, at, own, other):
                text = f"{result} cannot reuse the register of {operand}, because {objection[1]}."
                refuse(objection[0], text=text, other=operand)
                continue
            self._count += 1
            limit = context.options.extra_coalescing.limit
            if self._count > limit:
                text = f"{result} could reuse the register of {operand}, but the limit is {limit}."
                refuse("limit", text=text, option=f"{EXTRA}.limit", flip=self._count, other=operand)
                continue
            liveness.merge(own, other)
            text = f"{result} reuses the register of {operand}, which is not needed afterwards."
            context.decide(EXTRA, "operand-dies", Verdict.SHARED, text, result, each, other=operand)
            return

    def _objection(self, each: Instruction, result: Local) -> tuple[str, str] | None:
        for user, _ in self._liveness.code.uses.get(result, ()):
            is_intrinsic = user.op.startswith(("genx.", "llvm."))
            if user.result is None or (is_intrinsic and user.op not in _ALU_INTRINSICS):
                name = user.op.removeprefix("genx.")
                return "used-by-message", f"it goes into {name}, where sharing could cost a move"
        message = ops.message_of(each.op)
        if message and message.merges and is_undefined(each.operands[-1]):
            return "undefined-old-value", "its lifetime must start with this message"
        return None

    def _operand_objection(
        self, each: Instruction, at: int, own: Range, other: Range
    ) -> tuple[str, str] | None:
        liveness = self._liveness
        if each.op in ops.DPAS and at in ((0, 1) if each.op.endswith("nosrc0") else (1, 2)):
            return "dpas-overlap", "the result of dpas may not overlap a matrix that it multiplies"
        if each.op == "asm" and self._context.target.rules.inline_assembly_clobbers_early:
            return "inline-assembly", "inline assembly may write its result before it reads"
        assert each.result is not None
        in_kernel = liveness.function_of[each.result] is liveness.code.group.head
        held = (each for each in self._arguments if liveness.range_of.get(each) is other)
        if in_kernel and (argument := next(held, None)):
            return "argument", f"that holds the argument {argument}, whose alignment is fixed"
        if stored := own.volatile or other.volatile:
            return "volatile", f"the global {stored} keeps its register all the time"
        if (number := liveness.clash(own, other)) is not None:
            return "interference", f"both are in use at {describe_point(liveness, number)}"
        return None


def split_for_accumulator(liveness: VectorLiveness, context: Context) -> Iterator[Range]:
    """The finalizer can only keep a variable in the accumulator if it stays inside one block."""
    code, least = liveness.code, context.options.acc_split.min_chain
    for each in liveness.ranges():
        blocks: dict[tuple[object, int], list[Instruction]] = defaultdict(list)
        for value in each.values if each.category is Category.GENERAL else ():
            if definition := code.definitions.get(value):
                index = code.baling_of[definition].index
                blocks[index, index.block_of[definition]].append(definition)
        for members in blocks.values():
            members.sort(key=liveness.numbering.of.__getitem__)
            chain = [at for at, member in enumerate(members) if member.op == ops.FMA]
            if not chain or not _crosses_block(members, each, liveness):
                continue
            first, last = members[chain[0]], members[chain[-1]]
            if len(chain) < least:
                text = f"{first.result} starts a chain of {len(chain)} fma; {least} are needed."
                about = first.result, first, f"{ACC_SPLIT}.min_chain", len(chain)
                context.decide(ACC_SPLIT, "short-chain", Verdict.REFUSED, text, *about)
                continue
            # The last one stays, so that no copy has to take the result out.
            results = (member.result for member in members[chain[0] : chain[-1]])
            moved = [value for value in results if value and value in liveness.range_of]
            if moved:
                local = Range(Category.GENERAL, moved[0], moved, Spans())
                liveness.range_of |= dict.fromkeys(moved, local)
                for value in moved:
                    text = (
                        f"{value} is in a chain of {len(chain)} fma up to {last.result}, and "
                        "moves to a variable of this block alone, which may become the accumulator."
                    )
                    context.decide(
                        ACC_SPLIT, "chain", Verdict.SPLIT, text, value, code.definitions[value]
                    )
                yield local
        each.values = [value for value in each.values if liveness.range_of[value] is each]


def _crosses_block(members: list[Instruction], whole: Range, liveness: VectorLiveness) -> bool:
    top, bottom = members[0], members[-1]
    index = liveness.code.baling_of[top].index
    block = index.block_of[top]
    leaves = any(
        user.op == "phi" or index.block_of[user] != block for user, _ in index.users(bottom)
    )
    inputs = (index.definitions.get(o) for o in top.operands if liveness.range_of.get(o) is whole)
    return leaves or any(each is not None and index.block_of[each] != block for each in inputs)
