"""Tidy the labels, and decide which gotos become scalar jumps and where lanes join again."""

from __future__ import annotations

from bisect import insort
from collections.abc import Sequence

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.ir import Block, Form, Instruction, Program
from grfscope.gen.visa.emitter import Emitter


def without_redundant_labels(code: Sequence[Instruction]) -> list[Instruction]:
    """Drop the jumps to the next instruction, and the labels that start no block of their own."""
    kept: list[Instruction] = []
    following: dict[str, str] = {}
    successor: dict[str, str] = {}
    for each in reversed(code[1:]):
        if each.opcode == opcodes.LABEL:
            last = next(iter(following), each.mnemonic)
            successor[each.mnemonic] = following[each.mnemonic] = last
        elif (
            each.opcode in ("goto", "jmpi")
            and _targets(each)[0] in following
            and len(each.srcs) == 1
        ):
            continue
        else:
            following = {}
        kept.append(each)
    targets = set()
    for each in kept:
        if each.opcode in ("goto", "jmpi"):
            each.srcs = tuple(
                replace(s, text=successor.get(s.text, s.text)) if s.form is Form.LABEL else s
                for s in each.srcs
            )
            targets.update(_targets(each))
    result = [code[0]]
    for each in reversed(kept):
        is_idle = each.opcode == opcodes.LABEL and each.mnemonic not in targets
        starts_block = (
            result[-1].opcode in opcodes.FLOW and successor.get(each.mnemonic) == each.mnemonic
        )
        if not is_idle or starts_block:
            result.append(each)
    return result


def _targets(jump: Instruction) -> list[str]:
    return [each.text for each in jump.srcs if each.form is Form.LABEL] or [""]


def place_joins(program: Program, out: Emitter) -> Program:
    """A uniform goto becomes a scalar jump, unless it would pass lanes that wait to join."""
    blocks, machine = program.blocks, program.machine
    labelled = {block.instructions[0].mnemonic: at for at, block in enumerate(blocks)}
    gotos = {
        at: (block.instructions[-1], labelled[_targets(block.instructions[-1])[0]])
        for at, block in enumerate(blocks)
        if block.last_opcode == "goto"
    }
    may_jump = not machine.has("-noScalarJmp")
    waiting: list[int] = []
    joins = set()

    def join_at(target: int, goto: Instruction) -> None:
        if goto.opcode == "goto" and goto.lanes == 1:
            goto.lanes, goto.first_lane, goto.no_mask = machine.simd, 0, False
        if target not in joins and target < len(blocks):
            joins.add(target)
            insort(waiting, target)

    for at, block in enumerate(blocks):
        if waiting and waiting[0] == at:
            waiting.pop(0)
        for latch in (pred for pred in block.preds if pred >= at and pred in gotos):
            goto, target = gotos[latch]
            if target != at:
                continue
            if not (may_jump and _is_uniform(goto)):
                join_at(latch + 1, goto)
                continue
            _make_scalar(goto)
            if (exit_ := _first_join_after(gotos, waiting, at, latch)) is not None:
                join_at(exit_, goto)
        if at in gotos and gotos[at][1] > at:
            goto, target = gotos[at]
            if may_jump and _is_uniform(goto) and (not waiting or waiting[0] > target):
                _make_scalar(goto)
            else:
                join_at(target, goto)
    return program.with_code(
        _with_join(block, out) if at in joins else block.instructions
        for at, block in enumerate(blocks)
    )


def _is_uniform(goto: Instruction) -> bool:
    return goto.lanes == 1 or goto.predicate is None


def _make_scalar(goto: Instruction) -> None:
    goto.opcode = goto.mnemonic = "jmpi"
    goto.lanes, goto.first_lane, goto.no_mask = 1, 0, True


def _first_join_after(
    gotos: dict[int, tuple[Instruction, int]], waiting: list[int], header: int, latch: int
) -> int | None:
    """Return the first block beyond a loop at which lanes that left it early will wait."""
    pending = list(waiting)
    for at in range(header, latch):
        pending = [each for each in pending if each != at]
        if at in gotos and gotos[at][1] > at:
            goto, target = gotos[at]
            if not (_is_uniform(goto) and min(pending, default=target) >= target):
                pending.append(target)
    return min((each for each in pending if each != latch), default=None)


def _with_join(block: Block, out: Emitter) -> list[Instruction]:
    label, *rest = block.instructions
    id_, lanes = next(out.ids), out.machine.simd
    location = rest[0].location if rest else None
    return [label, Instruction(id_, id_, "join", "join", lanes, location=location), *rest]
