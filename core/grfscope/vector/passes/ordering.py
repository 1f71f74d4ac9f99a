"""Arrange the code so that a vector which is written in place need not be copied first."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.baling import Bale, Baling
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import Flow, Index, index_of
from grfscope.vector.ir import Block, Function, Instruction, Local, Operand, is_undefined, plain
from grfscope.vector.passes.addresses import NAME
from grfscope.vector.passes.cleanup import without_dead
from grfscope.vector.regions.access import access_of
from grfscope.vector.regions.sequences import MoveSequence, sequence_of
from grfscope.vector.types import LABEL
from grfscope.views.decisions import Verdict


def split_critical_edges(function: Function, context: Context) -> Function:
    """Split the critical edges into blocks with phis, so that the phi copies have a block."""
    flow, editor = Flow(function), Editor(context, function)
    edges: dict[tuple[Local, Local], Local] = {}
    for block, succs in zip(function.blocks, flow.succs, strict=True):
        last = block.instructions[-1]
        for succ in succs if last.op == "br" and len(succs) > 1 else ():
            if len(flow.preds[succ]) > 1:
                target = function.blocks[succ].label
                suffix = f"{plain(target.name)}_crit_edge"
                edges[block.label, target] = editor.fresh(LABEL, suffix, block.label)
    blocks = []
    for block, succs in zip(function.blocks, flow.succs, strict=True):
        *code, last = block.instructions
        for at, phi in enumerate(block.phis):
            pairs = (
                (value, edges.get((label, block.label), label)) for value, label in phi.incoming()
            )
            code[at] = phi.with_operands(each for pair in pairs for each in pair)
        targets: dict[Operand, Local] = {to: edges.get((block.label, to), to) for to in last.labels}
        branch = last.with_operands(targets.get(each, each) for each in last.operands)
        blocks.append(Block(block.label, [*code, branch]))
        editor.near = last
        for target in (function.blocks[succ].label for succ in succs):
            if targets[target] is not target:
                jump = editor.emit("br", "br", None, [target], "br label ", "")
                blocks.append(Block(targets[target], [jump]))
    return replace(function, blocks=blocks)


def rejoin_messages(function: Function, context: Context) -> Function:
    """Let a message work in place on a region that is only copied out for it, and back in."""
    index, editor = index_of(function), Editor(context, function)
    found: dict[Instruction, tuple[Instruction, MoveSequence]] = {}
    for message in function.instructions():
        at = None if message.op in ops.WRITES else ops.merged_operand(message)
        last = None if at is None else index.definitions.get(message.operands[at])
        users = index.users(message)
        out = last and users and sequence_of(last, index)
        back = out and sequence_of(users[0][0], index)
        if not out or not back or out.writes[-1] is not last or back.source is not message.result:
            continue
        is_round_trip = out.read == back.written and out.source is back.old
        is_whole = out.written.is_whole(message.type) and back.read.is_whole(message.type)
        is_aligned = out.read.is_contiguous and not out.read.offset % context.target.grf_bytes
        is_raw = is_whole and is_aligned and out.read.index is None
        if is_round_trip and is_raw and back.is_only_use_of_source(index):
            found[message] = found[back.writes[-1]] = message, back

    def step(each: Instruction) -> Instruction | Operand:
        if each not in found or each.result is None:
            return each
        message, back = found[each]
        if each is not message:
            return editor.write(each.result, back.old, back.source, back.written)
        text = (
            f"{each.result} works in place on {back.written} of {back.old.text}: the "
            f"{len(back.writes)} moves back into it, and those out of it, are not needed."
        )
        context.decide(NAME, "message-in-place", Verdict.REWRITTEN, text, each.result, each)
        old = editor.read(editor.fresh(each.type, "old"), back.old, back.written)
        return each.with_operand(len(each.operands) - 1, old)

    return editor.rewrite(step) if found else function


def reuse_inputs(function: Function, context: Context) -> Function:
    """Let a series of writes read the vector that it builds, so that the old one can end early."""
    baling, editor = Baling(function, context.target, for_code=True), Editor(context, function)
    inputs: dict[Instruction, Operand] = {}
    starts: dict[Instruction, Operand] = {}
    for writes in _series(function, baling.index):
        old = writes[0].operands[0]
        vector = _dying_input(writes, baling) if is_undefined(old) else old
        if isinstance(vector, Local) and (readers := _readers(writes, vector, baling)):
            inputs |= dict.fromkeys(readers, vector)
            starts[writes[0]] = vector

    def redirected(bale: Bale, old: Operand, new: Operand) -> Instruction:
        operands = list(bale.instruction.operands)
        if bale.instruction.op == ops.READ and operands[0] is old:
            operands[0] = new
        for at, part in bale.parts.items():
            if _reads_of(part, old):
                editor.keep(made := editor.copy(redirected(part, old, new)))
                operands[at] = made.result or operands[at]
        return bale.instruction.with_operands(operands)

    def step(each: Instruction) -> Instruction:
        if each in inputs:
            return redirected(baling.bale(each), inputs[each], each.operands[0])
        return each.with_operand(0, starts[each]) if each in starts else each

    return without_dead(editor.rewrite(step)) if inputs else function


def _series(function: Function, index: Index) -> Iterator[list[Instruction]]:
    """Yield the runs of writes in which each is the only user of the one before."""
    series: dict[Operand | None, list[Instruction]] = {}
    for each in function.instructions():
        if each.op == ops.WRITE:
            old = each.operands[0]
            is_next = isinstance(old, Local) and len(index.uses[old]) == 1
            series[each.result] = series.pop(old, []) if is_next else []
            series[each.result].append(each)
    return (writes for writes in series.values() if len(writes) > 1)


def _reads_of(bale: Bale, vector: Operand) -> list[Instruction]:
    members = (each.instruction for each in bale.members())
    return [each for each in members if each.op == ops.READ and each.operands[0] is vector]


def _dying_input(writes: list[Instruction], baling: Baling) -> Operand | None:
    """Return a vector of the same type that the first write reads, and nothing after the last."""
    index, vector = baling.index, None
    for member in baling.bale(writes[0]).members():
        source = member.instruction.operands[0] if member.instruction.op == ops.READ else None
        if isinstance(source, Local) and source.type == writes[0].type:
            vector = source
            phi = index.made_by(source, "phi")
            if phi and writes[-1].result in phi.operands:
                break
    if vector is None or index.made_by(vector, ops.READ_PREDEFINED):
        return None
    heads = (head for user, _ in index.uses[vector] for head in baling.heads_of(user))
    return vector if all(index.position[h] <= index.position[writes[-1]] for h in heads) else None


def _readers(writes: list[Instruction], vector: Local, baling: Baling) -> list[Instruction]:
    """Return the later writes that read the vector, unless one wants what was overwritten."""
    written, readers = set[int](), []
    for write in writes:
        reads = _reads_of(baling.bale(write), vector) if written else []
        for region in map(access_of, reads):
            if region is None or region.index or not written.isdisjoint(region.elements()):
                return []
        region = access_of(write)
        if region is None or region.index:
            return []
        written.update(region.elements())
        readers += [write] * bool(reads)
    return readers
