"""Arrange the code so that a vector which is written in place need not be copied first."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from grfscope.decisions import Verdict
from grfscope.vector import operations as ops
from grfscope.vector.baling import Baling
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import Flow, Index
from grfscope.vector.ir import Block, Function, Instruction, Local, Operand, is_undefined, plain
from grfscope.vector.passes.addresses import NAME
from grfscope.vector.regions.access import access_of
from grfscope.vector.regions.sequences import MoveSequence, sequence_of
from grfscope.vector.types import LABEL


def split_critical_edges(function: Function, context: Context) -> Function:
    """Give the copies for phis a block of their own, where a branch could go elsewhere too."""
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
        targets = {label: edges.get((block.label, label), label) for label in last.labels}
        branch = last.with_operands(
            targets.get(o, o) if isinstance(o, Local) else o for o in last.operands
        )
        blocks.append(Block(block.label, [*code, branch]))
        editor.near = last
        for target in (function.blocks[succ].label for succ in succs):
            if targets[target] is not target:
                jump = editor.emit("br", "br", None, [target], "br label ", "")
                blocks.append(Block(targets[target], [jump]))
    return replace(function, blocks=blocks)


def rejoin_messages(function: Function, context: Context) -> Function:
    """Let a message work in place on a region that is only copied out for it, and back in."""
    index, editor = Index(function), Editor(context, function)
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
    """Build a new vector on top of one that only its own pieces still read."""
    baling, editor = Baling(function, context.target, for_code=True), Editor(context, function)
    changed: dict[Instruction, Instruction] = {}
    taken: set[Operand] = set()
    for first in function.instructions():
        if first.op != ops.WRITE or not is_undefined(first.operands[0]):
            continue
        reads = (each.instruction for each in baling.bale(first).members())
        for read in (each for each in reads if each.op == ops.READ):
            vector = read.operands[0]
            if baling.index.made_by(vector, ops.WRITE) and access_of(read) != access_of(first):
                continue  # The compiler leaves a shuffle of a joined vector alone.
            if (
                vector.type == first.type
                and vector not in taken
                and (edits := _on_top_of(first, vector, baling))
            ):
                changed |= edits
                taken.add(vector)
                break
    return editor.rewrite(lambda each: changed.get(each, each)) if changed else function


def _on_top_of(
    first: Instruction, vector: Operand, baling: Baling
) -> dict[Instruction, Instruction]:
    """Return the new forms of the write and of the later reads, or nothing if one would change."""
    index, block = baling.index, baling.index.block_of[first]
    definition = index.definitions.get(vector)
    if definition is None or definition.op == "phi" or index.block_of[definition] != block:
        return {}
    edits, write, written = {first: first.with_operand(0, vector)}, first, set[int]()
    later = []
    for user, at in index.users(definition):
        if user.op != ops.READ or at or index.block_of[user] != block:
            return {}
        later += [user] * (index.position[user] > index.position[first])
    newest = vector
    for read in later:
        while index.position[write] < index.position[read]:
            region, users = access_of(write), index.users(write)
            if region is None or region.index or write.result is None or len(users) != 1:
                return {}
            written.update(region.elements())
            newest, (write, at) = write.result, users[0]
            if write.op != ops.WRITE or at or index.block_of[write] != block:
                return {}
        region = access_of(read)
        if region is None or region.index or not written.isdisjoint(region.elements()):
            return {}
        edits[read] = read.with_operand(0, newest)
    return edits


def hoist_reads(function: Function) -> Function:
    """Read the old parts of a vector before it is written, if they are less than all of it."""
    index = Index(function)
    before: dict[Instruction, list[Instruction]] = defaultdict(list)
    for write, vector in _first_writes(function):
        later = [
            user
            for user, _ in index.uses[vector]
            if index.block_of[user] == index.block_of[write]
            and index.position[user] > index.position[write]
        ]
        if _are_small_reads(later, vector):
            before[write] = later
    moved = {each for reads in before.values() for each in reads}
    return function.with_code(
        [
            each
            for kept in block.instructions
            if kept not in moved
            for each in (*before.get(kept, ()), kept)
        ]
        for block in function.blocks
    )


def unbale_reads(function: Function, baling: Baling) -> Iterator[tuple[Instruction, Instruction]]:
    """Give a read a register if its vector is written before its user. Yield it with the write."""
    index = baling.index

    def runs_at(each: Instruction) -> int:
        users = (runs_at(user) for user, at in index.users(each) if baling.taken(user, at))
        return max([index.position[each], *users])

    for write, vector in _first_writes(function):
        position, block = index.position[write], index.block_of[write]
        users = (user for user, _ in index.uses[vector] if index.block_of[user] == block)
        later = [user for user in users if runs_at(user) > position]
        if _are_small_reads(later, vector) and all(
            index.position[each] < position for each in later
        ):
            for read in later:
                for use in index.users(read):
                    baling.cut(*use)
                yield read, write


def _first_writes(function: Function) -> Iterator[tuple[Instruction, Local]]:
    for block in function.blocks:
        seen = set()
        for each in block.instructions:
            if (
                each.op == ops.WRITE
                and isinstance(old := each.operands[0], Local)
                and old not in seen
            ):
                seen.add(old)
                yield each, old


def _are_small_reads(users: list[Instruction], vector: Local) -> bool:
    accesses = [access_of(each) if each.op == ops.READ else None for each in users]
    is_direct = all(each is not None and each.index is None for each in accesses)
    return is_direct and sum(each.type.size for each in users) < vector.type.size
