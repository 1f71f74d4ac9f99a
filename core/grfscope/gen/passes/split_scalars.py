"""Split register-aligned scalars, so that the long-lived part can share a register."""

from __future__ import annotations

from collections import defaultdict

from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.analyses.accesses import find_accesses
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, Variable
from grfscope.gen.passes.colour.colouring import Colouring
from grfscope.gen.passes.context import Context
from grfscope.support.numbers import count
from grfscope.target.machine import Machine
from grfscope.target.types import UNSIGNED_OF_SIZE, WORD, File
from grfscope.views.decisions import Verdict
from grfscope.views.stage import Role

_ANY_ALIGNMENT = (
    opcodes.LOGIC | opcodes.ARITHMETIC | opcodes.COMPARES | opcodes.MOVES
) - opcodes.DPAS
_MATH_MACROS = ("madm", "math.invm", "math.rsqtm", "math.rsqrtm")
_LARGEST_SCALAR = 8


class _Scalar(Struct):
    first_write: int = 0
    last_use: int = 0
    is_plain: bool = True
    moves: int = 0
    """The moves that splitting it would add, weighted by loop depth."""


def split_scalars(program: Program, colouring: Colouring, context: Context) -> Program | None:
    """Return None if nothing changes."""
    if context.switched_off("split-scalars", "-nosplitGRFalignedscalar"):
        return None
    loose = {
        each: context.builder.variable(Kind.SPLIT, each, each.size, each.type, max(each.size, WORD))
        for each in _choose(program, colouring, context)
    }
    if not loose:
        return None
    added = list(loose.values())
    accesses = find_accesses(program, loose, colouring.liveness.table)
    users = dict.fromkeys(each.instruction for each in accesses)
    replaced = {each: _rewrite(each, loose, added, context) for each in users}
    return program.with_replacements(replaced, added)


def _takes_any_alignment(instruction: Instruction, operand: Operand, machine: Machine) -> bool:
    writes = operand is instruction.dst
    if machine.rules.splits_scalar_pairs and (
        instruction.mnemonic.startswith(_MATH_MACROS)
        or (writes and len(instruction.srcs) == 3 and machine.platform.version < 12.5)
    ):
        return False
    others = {opcodes.KILL} if writes else {"mad", opcodes.USE}
    is_simple = instruction.opcode in _ANY_ALIGNMENT or instruction.opcode in others
    return is_simple and not instruction.uses_accumulator


def _choose(program: Program, colouring: Colouring, context: Context) -> list[Variable]:
    options, depth = context.options.split_scalars, context.flow.depth
    trips = [each * options.loop_trips or 1 for each in depth]
    scalars = _def_use(program, colouring, trips, context)
    size = sum(trips[at] * len(block.instructions) for at, block in enumerate(program.blocks))
    budget = int(size * options.move_share / 100)
    index = colouring.liveness.index
    chosen, moves = [], 0
    ranked = sorted(scalars, key=lambda v: (colouring.cost(v) if v in index else 0, v.id))
    for variable in reversed(ranked):
        scalar = scalars[variable]
        distance = abs(scalar.last_use - scalar.first_write)
        is_affordable = not scalar.moves or moves + scalar.moves < budget
        if scalar.is_plain and distance >= options.min_distance:
            if is_affordable or variable in colouring.spilled:
                chosen.append(variable)
                moves += scalar.moves
                verdict, text = Verdict.SPLIT, (
                    f"It started a register of its own for {count(distance, 'instruction')} (at "
                    f"least {options.min_distance}); now it can share one."
                )  # fmt: skip
            else:
                verdict, text = Verdict.REFUSED, (
                    f"Letting it share a register would bring the added moves to "
                    f"{moves + scalar.moves}; they must stay under {budget}."
                )  # fmt: skip
            option = "min_distance" if verdict is Verdict.SPLIT else "move_share"
            context.decide(
                "split-scalars", "aligned-scalar", verdict, text, variable,
                option=f"split-scalars.{option}", distance=distance, moves=scalar.moves,
            )  # fmt: skip
    return sorted(chosen, key=lambda variable: variable.id)


def _def_use(
    program: Program, colouring: Colouring, trips: list[int], context: Context
) -> dict[Variable, _Scalar]:
    addressed = colouring.liveness.references.points_to.addressed
    machine, takes_pairs = context.machine, context.machine.rules.splits_scalar_pairs
    aligned = {
        each
        for each in program.variables
        if each.size <= _LARGEST_SCALAR
        and each.file is File.GRF
        and (each.elements == 1 or (takes_pairs and (each.elements, each.type) == (2, "d")))
        and context.demands.align(each) == context.machine.grf_bytes
        and not (each.precoloured is not None or each.is_input or each.is_output or each.no_spill)
        and each not in addressed
        and not context.is_pinned(each)
    }
    scalars: dict[Variable, _Scalar] = defaultdict(_Scalar)
    for access in find_accesses(program, aligned, colouring.liveness.table) if aligned else ():
        instruction, operand, position = access.instruction, access.operand, access.position + 1
        assert operand.var is not None
        scalar, dst = scalars[operand.var], instruction.dst
        if not _takes_any_alignment(instruction, operand, machine):
            scalar.moves += trips[access.block]
        if operand is dst:
            scalar.first_write = scalar.first_write or position
            scalar.is_plain &= _is_plain_write(instruction, operand, takes_pairs)
        else:
            scalar.last_use = position
            same_size = dst is None or dst.type_size == operand.type_size
            is_scalar = operand.end - operand.start <= operand.type_size or not takes_pairs
            scalar.is_plain &= instruction.is_send or (same_size and is_scalar)
    return scalars


def _is_plain_write(instruction: Instruction, dst: Operand, takes_pairs: bool) -> bool:
    assert dst.var is not None
    is_whole = dst.type_size == dst.var.size >= 4
    if takes_pairs:
        is_whole = instruction.lanes == 1 and (is_whole or (dst.type_size, dst.var.size) == (4, 8))
    registers = (op for op in instruction.srcs if op.form not in (Form.IMMEDIATE, Form.ADDRESS))
    return (
        instruction.predicate is None
        and not instruction.is_send
        and is_whole
        and dst.is_contiguous
        and all(source.type_size == dst.type_size for source in registers)
    )


def _rewrite(
    instruction: Instruction,
    loose: dict[Variable, Variable],
    added: list[Variable],
    context: Context,
) -> list[Instruction]:
    """Give each access that needs the alignment a short-lived, aligned copy."""
    before: list[Instruction] = []
    after: list[Instruction] = []

    def change(operand: Operand) -> Operand:
        old = operand.direct
        if old is None or old not in loose:
            return operand
        if _takes_any_alignment(instruction, operand, context.machine):
            return operand.moved(loose[old], operand.start)
        builder, machine = context.builder, context.machine
        copy = builder.variable(Kind.SPLIT, old, old.size, old.type, machine.grf_bytes)
        added.append(copy)
        if old.is_even:
            copy.is_even = True
            context.demands.even.add(copy)
        is_half = operand is instruction.dst and operand.type_size < old.size
        at, size = (operand.start, operand.type_size) if is_half else (0, old.size)
        in_halves = size == 8 and not machine.platform.has_int64
        shape = ("ud", 2) if in_halves else (UNSIGNED_OF_SIZE[size], 1)
        ends = (loose[old], at), (copy, at)
        if operand is instruction.dst:
            after.append(builder.move(instruction, Role.COPY, *ends, *shape))
        else:
            before.append(builder.move(instruction, Role.COPY, ends[1], ends[0], *shape))
        return operand.moved(copy, operand.start)

    changed = instruction.mapped(change)
    return [*before, changed, *after]
