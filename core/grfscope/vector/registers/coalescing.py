"""Coalesce two values into one register wherever that saves a copy."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from grfscope.vector import operations as ops
from grfscope.vector.editor import Context
from grfscope.vector.flow import Flow
from grfscope.vector.ir import Instruction, Local, Operand
from grfscope.vector.passes.addresses import NAME
from grfscope.vector.passes.cleanup import may_store
from grfscope.vector.registers.liveness import Range, VectorLiveness
from grfscope.views.decisions import Verdict

_LOOP_WEIGHT = 4
_ROLES = {
    "copy": "{target} has the same bits as {source}",
    "in-place": "{target} writes {source} in place",
    "phi": "{source} flows into the phi {target}",
    "argument": "{source} is passed as {target}",
    "result": "{source} is returned as {target}",
    "volatile": "{target} is loaded from {source}",
    "store": "{source} is stored to {target}",
}


class CopyCandidate(NamedTuple):
    rule: str
    target: Local
    source: Operand
    at: Instruction
    depth: int


def describe_point(liveness: VectorLiveness, number: int) -> str:
    """Name an instruction number by the next instruction."""
    instruction = liveness.numbering.at_or_after(number)
    place = f"line {instruction.line}" if instruction.result is None else instruction.result.name
    return f"point {number} ({place})"


def coalesce(liveness: VectorLiveness, context: Context) -> None:
    if not context.options.virtual_registers.coalesce:
        text = "Coalescing is off, so every write, cast, phi and call copies its operand."
        context.decide(
            NAME, "coalescing-off", Verdict.SKIPPED, text, None, None, f"{NAME}.coalesce", 1
        )
        return
    coalescer, candidates = _Coalescer(liveness, context), list(_candidates(liveness))
    for rule in ("volatile", "copy"):
        for each in candidates:
            if each.rule == rule:
                coalescer.attempt(each)
    others = [each for each in candidates if each.rule not in ("volatile", "copy")]
    others.sort(key=lambda each: (each.at.op == "ret", each.rule == "argument"))
    others.sort(key=lambda each: -_priority(each, context.target.grf_bytes))
    others.sort(key=lambda each: each.rule == "store")
    for each in others:
        coalescer.attempt(each)


def _priority(candidate: CopyCandidate, grf_bytes: int) -> int:
    """Estimate the moves that the copy would take."""
    registers, rest = divmod(max(candidate.target.type.size, 1), grf_bytes)
    weight: int = _LOOP_WEIGHT**candidate.depth
    return (registers + rest.bit_count()) * weight


def _candidates(liveness: VectorLiveness) -> Iterator[CopyCandidate]:
    code = liveness.code
    returns = []
    for function in code.group.functions:
        flow = Flow(function)
        depths = flow.structure.depth
        for block, depth in zip(function.blocks, depths, strict=True):
            for each in (each for each in block.instructions if each in code.bales):
                result, merged = each.result, ops.merged_operand(each)
                rule = "copy" if each not in code.accesses else "volatile" if result else "store"
                yield from (CopyCandidate(rule, *pair, each, depth) for pair in code.copies(each))
                if result and merged is not None:
                    yield CopyCandidate("in-place", result, each.operands[merged], each, depth)
                for value, label in each.incoming() if each.op == "phi" else ():
                    for pair in code.pairs(result, value) if result else ():
                        yield CopyCandidate("phi", *pair, each, depths[flow.index[label]])
                if callee := code.group.callee(each):
                    for pair in code.pairs(result, code.results[callee]) if result else ():
                        yield CopyCandidate("result", *pair, each, depth)
                    for argument, value in zip(callee.arguments, each.operands, strict=True):
                        for pair in code.pairs(argument, value) if argument in code.uses else ():
                            yield CopyCandidate("argument", *pair, each, depth)
                if each.op == "ret" and each.operands and function in code.results:
                    pairs = code.pairs(code.results[function], each.operands[0])
                    returns += [CopyCandidate("result", *pair, each, depth) for pair in pairs]
    yield from returns


class _Coalescer:
    def __init__(self, liveness: VectorLiveness, context: Context) -> None:
        self._liveness, self._context = liveness, context
        code, numbers = liveness.code, liveness.numbering.of
        self._stores = {
            stored: [
                numbers[each]
                for each in code.bales
                if may_store(each)
                and (code.accesses.get(each) is stored or code.group.callee(each))
            ]
            for stored in code.globals.values()
        }

    def attempt(self, candidate: CopyCandidate) -> None:
        liveness = self._liveness
        rule, target, source, at, _ = candidate
        kept, other = liveness.range_of.get(target), liveness.range_of.get(source)
        if kept is None or other is None or kept is other or not isinstance(source, Local):
            return
        role = _ROLES[rule].format(target=target, source=source)
        if obstacle := self._obstacle(candidate, kept, other):
            text = f"{role}, but {obstacle}. That takes a copy of {target.type.size:,} bytes."
            self._context.decide(NAME, rule, Verdict.REFUSED, text, target, at, other=source)
            return
        liveness.merge(kept, other)
        if target.origin is not source.origin:
            text = f"{role}, so they share a register and no copy is needed."
            self._context.decide(NAME, rule, Verdict.SHARED, text, target, at, other=source)

    def _obstacle(self, candidate: CopyCandidate, kept: Range, other: Range) -> str | None:
        liveness, rule = self._liveness, candidate.rule
        if kept.category is not other.category:
            return f"one needs a {kept.category} register and the other a {other.category} one"
        if rule == "store":
            return self._blocks_store(candidate, kept, other)
        if stored := kept.volatile or other.volatile:
            if problem := self._clobbers(candidate, stored, other if kept.volatile else kept):
                return problem
            if rule in ("copy", "volatile"):
                return None
        is_small = 0 < candidate.target.type.size < self._context.target.grf_bytes
        if rule == "copy" and other.argument and is_small and self._is_payload(candidate.target):
            return f"a message needs it to start a register, and {other.argument} cannot move"
        if rule == "copy":
            # Equal bits may overlap, unless a phi's copy changes one while the other is in use.
            numbers = (start for start, _ in other.phi_copies if start in kept.strong)
            number = next(numbers, None)
        else:
            number = liveness.clash(kept, other, at_writes=True)
        if number is None:
            return None
        return f"both registers are in use at {describe_point(liveness, number)}"

    def _is_payload(self, value: Local) -> bool:
        users = (user for user, _ in self._liveness.code.uses.get(value, ()))
        is_data = value.type.is_vector and not value.type.is_predicate
        return is_data and any(ops.message_of(each.op) for each in users)

    def _blocks_store(self, candidate: CopyCandidate, kept: Range, other: Range) -> str | None:
        """A value may be computed in a global's register if the store is the very next thing."""
        liveness, numbers = self._liveness, self._liveness.numbering.of
        made = liveness.code.definitions.get(other.first)
        following = made and made.op != "phi" and liveness.numbering.at_or_after(numbers[made] + 1)
        is_alone = len(other.values) == 1 and len(liveness.code.uses[other.first]) == 1
        if following is not candidate.at or not is_alone:
            return "it is not computed for that store alone, just before it"
        if (number := liveness.clash(kept, other)) is not None:
            return f"the global's old value is in use at {describe_point(liveness, number)}"
        return None

    def _clobbers(self, candidate: CopyCandidate, stored: Local, joining: Range) -> str | None:
        """A value can stay in a global's register only for as long as it is the global's value."""
        code, stores = self._liveness.code, self._stores[stored]
        if joining.volatile is not None:
            return "each belongs to a global of its own"
        for start, end in joining.strong:
            if bisect_left(stores, end) > bisect_right(stores, start):
                return f"{stored} may be stored to while it is in use"
        if candidate.rule in ("copy", "volatile"):
            return None
        if candidate.rule == "in-place" and len(joining.values) == 1:
            users = code.uses.get(candidate.target, [])
            baling = code.baling_of[candidate.at]
            block = baling.index.block_of[candidate.at]
            while len(users) == 1 and baling.index.block_of[users[0][0]] == block:
                user, at = users[0]
                if code.accesses.get(user) is stored:
                    return None
                is_next_write = user.op in ops.WRITES and not at
                users = baling.index.users(user) if is_next_write else []
        return f"that would change {stored} without a store"
