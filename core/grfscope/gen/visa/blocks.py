"""Cut the code of a kernel and its subroutines into blocks, and connect them."""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from msgspec import Struct, field

from grfscope.gen import opcodes
from grfscope.gen.ir import Block, Form, Instruction
from grfscope.gen.visa.emitter import Emitter
from grfscope.support.errors import InputError

_JUMPS = ("goto", "jmpi")


class _Draft(Struct, eq=False):
    instructions: list[Instruction]
    function: str
    succs: list[_Draft] = field(default_factory=list)
    """Within the function: they step over calls."""
    callee: _Draft | None = None

    @property
    def last(self) -> Instruction:
        return self.instructions[-1]


def leaves(instruction: Instruction) -> bool:
    """Return whether the next instruction can never follow this one."""
    if instruction.opcode in _JUMPS:
        return instruction.predicate is None
    return instruction.opcode in ("return", opcodes.STACK_RETURN) or instruction.ends_thread


def build_blocks(
    out: Emitter, functions: list[list[Instruction]], lines: dict[Instruction, int], path: Path
) -> list[Block]:
    """Each function starts with its label. `lines` says where each branch stands in the file."""
    drafts = [draft for code in functions for draft in _cut(out, code, code is functions[0])]
    labelled = {draft.instructions[0].mnemonic: draft for draft in drafts}
    exits = {draft.function: draft for draft in drafts if draft.last.opcode == "return"}
    for draft, following in zip(drafts, [*drafts[1:], None], strict=True):
        if following and not leaves(draft.last):
            draft.succs.append(following)
        branches = draft.last.opcode in (*_JUMPS, "call")
        if branches and (problem := _connect(draft, labelled, exits)):
            raise InputError(path, lines.get(draft.last), problem)
    _refuse_recursion(drafts, lines, path)
    reached = _reached(drafts[0], exits)
    return _numbered([draft for draft in drafts if draft in reached], exits)


def _cut(out: Emitter, code: list[Instruction], is_kernel: bool) -> list[_Draft]:
    function = code[0].mnemonic
    drafts = [_Draft([code[0]], function)]

    def start() -> None:
        drafts.append(_Draft([out.new_label(f"{function}.{len(drafts)}")], function))

    for instruction in code[1:]:
        last = drafts[-1].last
        is_label = instruction.opcode == opcodes.LABEL
        if last.opcode in opcodes.CALLS or (
            not is_label and (last.opcode in opcodes.FLOW or last.ends_thread)
        ):
            start()
        if is_label:
            drafts.append(_Draft([instruction], function))
            continue
        # A block has one role: it enters a subroutine, calls, is returned to, or returns.
        # Of two roles, the first gets an empty block.
        has_role = drafts[-2].last.opcode == "call" if len(drafts) > 1 else not is_kernel
        if has_role and instruction.opcode in ("call", "return"):
            label, *rest = drafts[-1].instructions
            drafts[-1].instructions = [label]
            start()
            drafts[-1].instructions += rest
        drafts[-1].instructions.append(instruction)
    return drafts


def _connect(draft: _Draft, labelled: dict[str, _Draft], exits: dict[str, _Draft]) -> str | None:
    """Add the edges of a branch or a call. Return what is wrong with it, if anything."""
    for name in (source.text for source in draft.last.srcs if source.form is Form.LABEL):
        target = labelled.get(name)
        if target is None:
            return f"the label {name} is missing; the file may be cut off"
        if draft.last.opcode == "call":
            if name not in exits:
                return f"{name} is not a subroutine that returns"
            draft.callee = target
        elif target.function != draft.function or target.function == name:
            return f"{name} is no label inside this function"
        elif target not in draft.succs:
            draft.succs.append(target)
    return None


def _refuse_recursion(drafts: list[_Draft], lines: dict[Instruction, int], path: Path) -> None:
    calls = {(draft.function, draft.callee.function): draft for draft in drafts if draft.callee}
    order: TopologicalSorter[str] = TopologicalSorter()
    for caller, callee in calls:
        order.add(callee, caller)
    try:
        order.prepare()
    except CycleError as error:
        caller, callee, *_ = error.args[1]
        line = lines.get(calls[caller, callee].last)
        raise InputError(path, line, f"the subroutine {callee} calls itself") from None


def _reached(entry: _Draft, exits: dict[str, _Draft]) -> set[_Draft]:
    reached, pending = {entry}, [entry]
    while pending:
        draft = pending.pop()
        called = (draft.callee, exits[draft.callee.function]) if draft.callee else ()
        for other in (*draft.succs, *called):
            if other not in reached:
                reached.add(other)
                pending.append(other)
    return reached


def _numbered(drafts: list[_Draft], exits: dict[str, _Draft]) -> list[Block]:
    """As in the compiler's dumps, a call leads to its callee, whose exit leads back."""
    index = {draft: at for at, draft in enumerate(drafts)}
    succs: list[list[int]] = [[] for _ in drafts]
    tags: list[set[str]] = [set() for _ in drafts]
    for at, draft in enumerate(drafts):
        if draft.callee is None:
            succs[at] += [index[succ] for succ in draft.succs]
            if draft.last.opcode == opcodes.STACK_CALL:
                tags[at].add("FCALL")
        else:
            entry, exit_ = index[draft.callee], index[exits[draft.callee.function]]
            succs[at].append(entry)
            succs[exit_].append(at + 1)
            for block, tag in ((at, "CALL"), (at + 1, "RETURN"), (entry, "INIT"), (exit_, "EXIT")):
                tags[block].add(tag)
    preds: list[list[int]] = [[] for _ in drafts]
    for at in reversed(range(len(drafts))):
        for succ in succs[at]:
            preds[succ].append(at)
    return [
        Block(at, draft.instructions, tuple(preds[at]), tuple(succs[at]), tuple(sorted(tags[at])))
        for at, draft in enumerate(drafts)
    ]
