"""Remove moves inside a block, as the finalizer's hoisting and copy propagation do."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grfscope.gen import opcodes
from grfscope.gen.analyses.points_to import PointsTo
from grfscope.gen.ir import Form, Instruction, Operand, Program, Variable, region_operand
from grfscope.gen.visa.operands import PACKED_IMMEDIATES, PACKED_REGION, is_scalar
from grfscope.target.types import FLOAT_TYPES, File

_HOISTING_DISTANCE = 160
_MOST_WRITES_SEARCHED = 256
_MOST_TRACKED_BYTES = 1024
COMPUTATIONS = (
    opcodes.MOVES | opcodes.LOGIC | opcodes.ARITHMETIC | opcodes.COMPARES | opcodes.VECTOR
) - opcodes.DPAS
_HOISTABLE = COMPUTATIONS - {"madw", "fcvt", "srnd"}
_SHIFTS = ("shl", "shr", "asr")
_NEED_THEIR_TYPES = ("mulh", "madw", "rol", "ror", "addc", "subb")

_Use = tuple[int, int]
"""The position of an instruction in its block, and the index of one of its sources."""


def remove_copies(program: Program, divergent: Sequence[bool]) -> Program:
    addressed = set(PointsTo(program).addressed)
    for rewrite in (_hoist, _propagate):
        chains = [_Chains(block.instructions) for block in program.blocks]
        shared = addressed.union(*(each.exposed for each in chains))
        program = program.with_code(
            rewrite(_Block(program, at, each.uses_without(shared), addressed, divergent[at]))
            for at, each in enumerate(chains)
        )
    return program


class _Chains:
    """Finds the definitions of a block whose every reader reads exactly what they wrote."""

    def __init__(self, code: Sequence[Instruction]) -> None:
        self.exposed: set[Variable] = set()
        """The variables that may carry a value into the block."""
        self._code = code
        self._uses: dict[int, list[_Use]] = {}
        self._pieces: dict[Variable, dict[int, int]] = defaultdict(dict)
        """Per variable: the bytes that each definition still provides."""
        for at, instruction in enumerate(code):
            for index, source in enumerate(instruction.srcs):
                if source.direct is not None:
                    self._read(source.direct, source, (at, index))
            if instruction.dst is not None and instruction.dst.direct is not None:
                self._write(instruction.dst.direct, instruction.dst, at)

    def uses_without(self, shared: set[Variable]) -> dict[int, list[_Use]]:
        return {
            at: uses
            for at, uses in self._uses.items()
            if uses and (dst := self._code[at].dst) and dst.var not in shared
        }

    def _read(self, variable: Variable, source: Operand, use: _Use) -> None:
        wanted = missing = source.touched << source.start
        for at, provided in self._pieces[variable].items():
            if provided & wanted:
                missing &= ~provided
                dst = self._code[at].dst
                if at in self._uses and dst and provided == wanted == dst.touched << dst.start:
                    self._uses[at].append(use)
                else:
                    self._uses.pop(at, None)
        if missing:
            self.exposed.add(variable)

    def _write(self, variable: Variable, dst: Operand, at: int) -> None:
        is_private = variable.precoloured is None and not variable.is_output
        if not is_private or variable.file is not File.GRF or variable.size > _MOST_TRACKED_BYTES:
            return
        written, pieces = dst.touched << dst.start, self._pieces[variable]
        is_partial = self._code[at].writes_some_lanes
        for earlier in [earlier for earlier, provided in pieces.items() if provided & written]:
            if is_partial:
                self._uses.pop(earlier, None)
            elif rest := pieces.pop(earlier) & ~written:
                pieces[earlier] = rest
        if not is_partial:
            pieces[at] = written
            self._uses[at] = []


class _Block:
    def __init__(
        self,
        program: Program,
        at: int,
        uses: dict[int, list[_Use]],
        addressed: set[Variable],
        is_divergent: bool,
    ) -> None:
        self.code = list(program.blocks[at].instructions)
        self.uses, self.addressed, self.is_divergent = uses, addressed, is_divergent
        self.computes_on_bytes = program.machine.grf_bytes == 32
        self.removed: set[int] = set()

    def remaining(self) -> list[Instruction]:
        return [each for at, each in enumerate(self.code) if at not in self.removed]

    def is_plain(self, operand: Operand) -> bool:
        """Return whether every access to the operand's variable is direct and known."""
        variable = operand.direct
        return (
            variable is not None
            and variable.file is File.GRF
            and variable not in self.addressed
            and (self.computes_on_bytes or operand.type_size > 1)
        )


def _hoist(block: _Block) -> list[Instruction]:
    """Let an instruction write straight to where its only reader, a move, copies the result."""
    code = block.code
    feeding = {uses[0][0]: at for at, uses in block.uses.items() if len(uses) == 1}
    for at in sorted(feeding, reverse=True):
        first, move = feeding[at], code[at]
        definition, dst = code[first], move.dst
        if (
            dst is None
            or at - first > _HOISTING_DISTANCE
            or not _can_hoist(block, definition, move)
        ):
            continue
        between = (operand for each in code[first + 1 : at] for operand in each.operands())
        if not any(dst.overlaps(operand) for operand in between):
            assert definition.dst is not None
            dst = replace(dst, type=definition.dst.type, modifier=definition.dst.modifier)
            code[first] = definition.with_operands(dst, definition.srcs)
            block.removed.add(at)
    return block.remaining()


def _can_hoist(block: _Block, definition: Instruction, move: Instruction) -> bool:
    return (
        move.is_plain_move
        and move.predicate is None
        and move.dst is not None
        and block.is_plain(move.dst)
        and definition.opcode in _HOISTABLE
        and definition.dst is not None
        and definition.dst.type_size == move.dst.type_size
        and (definition.lanes, definition.first_lane) == (move.lanes, move.first_lane)
        and (definition.no_mask == move.no_mask or not block.is_divergent)
        and (move.lanes == 1 or move.srcs[0].region == f"{definition.dst.region};1,0")
    )


def _propagate(block: _Block) -> list[Instruction]:
    """Let the readers of a move read its source, if all of them can."""
    code = block.code
    writes: dict[Variable | None, list[int]] = defaultdict(list)
    for at, instruction in enumerate(code):
        if instruction.dst is not None:
            writes[instruction.dst.direct].append(at)
    for at, uses in sorted(block.uses.items()):
        move = code[at]
        if not _can_propagate(block, move):
            continue
        source = move.srcs[0]
        later = writes[source.var] if source.var else []
        first, end = bisect_right(later, at - 1), bisect_right(later, uses[-1][0] - 1)
        if end - first > _MOST_WRITES_SEARCHED or any(
            (dst := code[other].dst) and dst.overlaps(source) for other in later[first:end]
        ):
            continue
        operands = [_forwarded(block, move, code[user], index) for user, index in uses]
        if None not in operands:
            for (user, index), operand in zip(uses, filter(None, operands), strict=True):
                srcs = list(code[user].srcs)
                srcs[index] = operand
                code[user] = code[user].with_operands(code[user].dst, srcs)
            block.removed.add(at)
    return block.remaining()


def _can_propagate(block: _Block, move: Instruction) -> bool:
    dst = move.dst
    if move.mnemonic != "mov" or dst is None or dst.modifier or not block.is_plain(dst):
        return False
    source = move.srcs[0]
    if source.form is Form.IMMEDIATE:
        return source.type == dst.type and source.type not in PACKED_IMMEDIATES
    is_conversion = source.type != dst.type and not FLOAT_TYPES.isdisjoint((source.type, dst.type))
    return block.is_plain(source) and not is_conversion


def _forwarded(block: _Block, move: Instruction, user: Instruction, index: int) -> Operand | None:
    """Return the source of the move as `user` would read it, or None if it cannot."""
    dst, source, use = move.dst, move.srcs[0], user.srcs[index]
    assert dst is not None
    in_step = user.lanes == move.lanes and use.region == f"{dst.region};1,0"
    if (
        user.opcode not in COMPUTATIONS
        or use.type_size != dst.type_size
        or not (in_step or move.lanes == 1)
        or (user.no_mask and not move.no_mask and block.is_divergent)
    ):
        return None
    if source.form is Form.IMMEDIATE:
        refuses = user.opcode == "math" or (user.opcode == "mad" and use.type in FLOAT_TYPES)
        return None if refuses or use.modifier or use.type != dst.type else source
    if source.modifier and (use.modifier or use.type != dst.type or user.opcode in opcodes.LOGIC):
        return None
    modifier = source.modifier or use.modifier
    if source.type_size == dst.type_size:
        return replace(source, type=use.type, modifier=modifier)
    if use.type in FLOAT_TYPES or user.opcode in _NEED_THEIR_TYPES:
        return None
    if source.type_size > dst.type_size:
        return _truncated(source, use, move.lanes)
    loses_sign = use.type.startswith("u") and not source.type.startswith("u")
    shifts_out = user.opcode in _SHIFTS and index == 0 and user.srcs[1].form is not Form.IMMEDIATE
    return None if loses_sign or shifts_out else replace(source, modifier=modifier)


def _truncated(source: Operand, use: Operand, lanes: int) -> Operand | None:
    """Read the low part of each element in place."""
    stride = source.type_size // use.type_size
    if source.var is None or source.modifier or stride > 4:
        return None
    if not is_scalar(source) and source.region != PACKED_REGION:
        return None
    region = source.region if is_scalar(source) else f"{stride};1,0"
    operand = region_operand(source.var, source.start, use.type, region, lanes)
    return replace(operand, modifier=use.modifier, alias=source.alias)
