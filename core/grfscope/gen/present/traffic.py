"""The spills and fills of a program, and the values that each one moves."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.ir import Form, Instruction, Operand, Program, Variable
from grfscope.target.regions import span
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.stage import Origin, Role

STORES = frozenset({Role.SPILL, Role.FLAG_SPILL, Role.ADDRESS_SPILL})
LOADS = frozenset({Role.FILL, Role.FLAG_FILL, Role.ADDRESS_FILL})
SCRATCH = frozenset({Role.SPILL, Role.FILL})
_SLOT = Form.SCRATCH  # Looking an enum's member up is slow.


class Transfer(Struct, frozen=True):
    instruction: Instruction
    loop_depth: int
    values: tuple[int, ...]
    """More than one where clean-up merged the messages of neighbouring slots."""

    @property
    def is_load(self) -> bool:
        return self.instruction.role in LOADS

    @property
    def uses_scratch(self) -> bool:
        return self.instruction.role in SCRATCH


def slot_of(instruction: Instruction) -> Operand | None:
    if instruction.dst is not None and instruction.dst.form is _SLOT:
        return instruction.dst
    for source in instruction.srcs:
        if source.form is _SLOT:
            return source
    return None


def find_transfers(
    programs: Sequence[Program],
    flow: ControlFlow,
    slots: Mapping[Variable, int],
    decisions: Iterable[Decision],
) -> list[Transfer]:
    """A message on a shared slot is attributed to the values with spill code in its block."""
    program = programs[-1]
    if not any(each.role in STORES or each.role in LOADS for each in program.instructions()):
        return []
    block_of = {
        each.anchor: at for at, block in enumerate(program.blocks) for each in block.instructions
    }
    served: dict[int | None, int] = {}
    in_block: dict[int | None, set[int]] = defaultdict(set)
    for decision in decisions:
        if decision.verdict in (Verdict.SPILL, Verdict.FILL) and decision.value is not None:
            served[decision.instruction] = decision.value
            if decision.anchor is not None:
                in_block[block_of.get(decision.anchor)].add(decision.value)
    row = program.machine.grf_bytes
    owners: dict[int, set[int]] = defaultdict(set)
    for variable, slot in slots.items():
        for byte in range(slot, slot + variable.size, row):
            owners[byte // row].add(variable.origin.id)
    depth, rows = flow.nesting.depth, _rows_by_message(programs)
    transfers = []
    for at, block in enumerate(program.blocks):
        for each in block.instructions:
            if each.role in STORES or each.role in LOADS:
                own = {served[each.id]} if each.id in served else set()
                values = set(own)
                for index in rows.get(each.id, ()):
                    sharers = owners[index]
                    values |= (
                        sharers if len(sharers) == 1 else sharers & own or sharers & in_block[at]
                    )
                transfers.append(Transfer(each, depth[at], tuple(sorted(values) or _carried(each))))
    return transfers


def _rows_by_message(programs: Sequence[Program]) -> dict[int, list[int]]:
    """The last dump prints spills as plain sends, so take their slots from an earlier dump."""
    for program in reversed(programs):
        messages = [each for each in program.instructions() if each.role in SCRATCH]
        if any(map(slot_of, messages)):
            read, row = _bytes_read(program), program.machine.grf_bytes
            return {each.id: _rows_moved(each, read, row) for each in messages}
    return {}


def _bytes_read(program: Program) -> dict[Variable | None, int]:
    """Return the bytes that are read of each variable that a fill writes."""
    fills = (each for each in program.instructions() if each.role is Role.FILL)
    read: dict[Variable | None, int] = {e.dst.var: 0 for e in fills if e.dst and e.dst.var}
    for each in program.instructions():
        for source in each.srcs:
            if source.var in read:
                read[source.var] |= source.touched << source.start
    return read


def _rows_moved(message: Instruction, read: Mapping[Variable | None, int], row: int) -> list[int]:
    """A merged fill is rounded up to a legal size, and so may load rows that nothing reads."""
    slot, target = slot_of(message), message.dst
    if slot is None:
        return []
    used = read.get(target.var, 0) >> target.start if target else 0
    rows = range(slot.start // row, -(-slot.end // row))
    return [at for at in rows if used >> (at - rows.start) * row & span(row)] or [*rows]


def as_shipped(
    decisions: Iterable[Decision], transfers: Sequence[Transfer], last: Program, origin: Origin
) -> list[Decision]:
    """Replace the inserted spills and fills by those that remain after clean-up."""
    left = {each.id for each in last.instructions()}
    kept = [
        each
        for each in decisions
        if each.verdict not in (Verdict.SPILL, Verdict.FILL) or each.instruction in left
    ]
    told = {(d.instruction, d.value) for d in kept if d.verdict in (Verdict.SPILL, Verdict.FILL)}
    for each in transfers:
        message, slot = each.instruction, slot_of(each.instruction)
        verdict = Verdict.FILL if each.is_load else Verdict.SPILL
        values: Sequence[int | None] = each.values or [None]
        for value in values if each.uses_scratch else ():
            if (message.id, value) not in told:
                where = f"{slot.start:,}–{slot.end - 1:,}" if slot else "memory"
                text = f"A merged {verdict} of scratch {where}."
                kept.append(
                    Decision(
                        "grf-spill", "merged", verdict, text, value, message.id, message.anchor,
                        loop_depth=each.loop_depth, origin=origin,
                    )
                )  # fmt: skip
    return kept


def _carried(instruction: Instruction) -> list[int]:
    variables = (op.var for op in instruction.operands() if op.var and op.var.parent)
    return [variable.origin.id for variable in variables][:1]


def count_scratch(program: Program, flow: ControlFlow) -> tuple[int, int, int]:
    """Return the spills, the fills, and the fills in loops."""
    messages = [
        (each.role, depth)
        for block, depth in zip(program.blocks, flow.nesting.depth, strict=True)
        for each in block.instructions
        if each.role in SCRATCH
    ]
    fills = [depth for role, depth in messages if role is Role.FILL]
    return len(messages) - len(fills), len(fills), sum(depth > 0 for depth in fills)
