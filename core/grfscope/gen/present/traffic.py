"""The spills and fills of a program, and the values that each one moves."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from grfscope.decisions import Decision, Verdict
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.ir import Form, Instruction, Operand, Program, Variable
from grfscope.view import Role

STORES = frozenset({Role.SPILL, Role.FLAG_SPILL, Role.ADDRESS_SPILL})
LOADS = frozenset({Role.FILL, Role.FLAG_FILL, Role.ADDRESS_FILL})
SCRATCH = frozenset({Role.SPILL, Role.FILL})


@dataclass(frozen=True, slots=True)
class Transfer:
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
    return next((op for op in instruction.operands() if op.form is Form.SCRATCH), None)


def find_transfers(
    program: Program, slots: Mapping[Variable, int], decisions: Iterable[Decision]
) -> list[Transfer]:
    """Values share slots, so a slot only names those that had spill code in the same block."""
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
    depth = ControlFlow(program).depth
    transfers = []
    for at, block in enumerate(program.blocks):
        for each in block.instructions:
            if each.role in STORES or each.role in LOADS:
                values = {served[each.id]} if each.id in served else set()
                covered = slot_of(each)
                if covered is not None and not values:
                    for index in range(covered.start // row, program.machine.rows(covered.end)):
                        values |= owners[index] & in_block[at]
                transfers.append(Transfer(each, depth[at], tuple(values or _carried(each))))
    return transfers


def _carried(instruction: Instruction) -> list[int]:
    variables = (op.var for op in instruction.operands() if op.var and op.var.parent)
    return [variable.origin.id for variable in variables][:1]


def count_scratch(transfers: Sequence[Transfer]) -> tuple[int, int, int]:
    """Return the spills, the fills, and the fills in loops."""
    messages = [each for each in transfers if each.uses_scratch]
    fills = [each for each in messages if each.is_load]
    return len(messages) - len(fills), len(fills), sum(each.loop_depth > 0 for each in fills)
