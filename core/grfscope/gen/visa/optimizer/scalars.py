"""Merge neighbouring scalar instructions into one, and their variables into a vector."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.ir import (
    Alias,
    Form,
    Instruction,
    Kind,
    Operand,
    Program,
    Variable,
    region_operand,
)
from grfscope.gen.visa.immediates import bits_of, typed, wrapped
from grfscope.gen.visa.operands import PACKED_REGION
from grfscope.gen.visa.optimizer.block import OpenBlock
from grfscope.gen.visa.traits import is_general, is_immediate, is_mixed_float
from grfscope.target.types import TYPE_SIZES, UNSIGNED_OF_SIZE

_MERGEABLE = (opcodes.ARITHMETIC | opcodes.LOGIC | {"mov", "mad"}) - {
    "madm",
    "madw",
    "addc",
    "subb",
}
_LARGEST_BUNDLE = 4
_MERGED_ALIGNMENT = 16


class _Pattern(Enum):
    """How one operand differs from each instruction of a bundle to the next."""

    IDENTICAL = auto()
    CONTIGUOUS = auto()
    DISJOINT = auto()  # Each is a scalar variable of its own.
    PACKED = auto()  # Constants that fit one wider constant.


class _Bundle(Struct):
    code: list[Instruction]
    patterns: list[_Pattern]
    """Of the destination, then of each source."""


class ScalarMerging:
    def __init__(self) -> None:
        self.homes: dict[Variable, tuple[Variable, Alias]] = {}
        """The vector that each merged scalar has become a part of."""
        self._inputs: dict[tuple[int, str, int], Variable] = {}

    def __call__(self, block: OpenBlock) -> None:
        bundles: list[_Bundle] = []
        previous = None
        for each in block:
            if each.lanes != 1 or not self._is_candidate(block, each):
                previous = None
            elif previous is None or not self._extend(block, previous, each):
                previous = _Bundle([each], [])
                bundles.append(previous)
        for bundle in bundles:
            if len(bundle.code) > 1:
                self._merge(block, bundle.code[: len(bundle.code) // 2 * 2], bundle.patterns)

    def rehoused(self, program: Program) -> Program:
        """Let every access to a merged scalar name its vector, of which it becomes an alias."""
        for each in program.instructions() if self.homes else ():
            moved = each.mapped(self._moved)
            each.dst, each.srcs = moved.dst, moved.srcs
        aliases = [(alias, vector) for vector, alias in self.homes.values()]
        for alias, root in program.aliases:
            vector, home = self.homes.get(root, (root, None))
            aliases.append(
                (replace(alias, offset=alias.offset + home.offset) if home else alias, vector)
            )
        return replace(program, aliases=aliases)

    def _moved(self, operand: Operand) -> Operand:
        if operand.var not in self.homes:
            return operand
        vector, alias = self.homes[operand.var]
        return replace(operand.moved(vector, alias.offset + operand.start), alias=alias)

    def _is_candidate(self, block: OpenBlock, each: Instruction) -> bool:
        dst, machine = each.dst, block.machine
        if each.opcode not in _MERGEABLE or each.predicate or each.condition or not each.no_mask:
            return False
        if dst is None or dst.var is None or dst.alias or dst.var in self.homes:
            return False
        if dst.var.is_input or dst.var.is_output or is_mixed_float(each):
            return False
        if dst.type_size == 8 and not machine.platform.has_int64:
            return False
        if machine.platform.version < 12.5 and len(each.srcs) == 3:
            return False
        return all(
            operand.form is Form.NULL
            or bits_of(operand) is not None
            or (
                (operand.var and is_general(operand))
                and TYPE_SIZES[operand.var.type] == operand.type_size
            )
            for operand in (dst, *each.srcs)
        )

    def _extend(self, block: OpenBlock, bundle: _Bundle, new: Instruction) -> bool:
        code, first = bundle.code, bundle.code[0]
        if len(code) == _LARGEST_BUNDLE or first.mnemonic != new.mnemonic:
            return False
        assert new.dst is not None
        for each in code:
            assert each.dst is not None
            if any(s.var is new.dst.var for s in each.srcs) or any(
                source.var is each.dst.var for source in new.srcs
            ):
                return False
        patterns = []
        for at, operands in enumerate(
            zip(*(each.operands() for each in (*code, new)), strict=True)
        ):
            pattern = self._pattern(block, operands)
            if pattern is None or (bundle.patterns and pattern is not bundle.patterns[at]):
                is_packing = bundle.patterns and bundle.patterns[at] is _Pattern.PACKED
                if not (is_packing and pattern is _Pattern.IDENTICAL):
                    return False
                pattern = _Pattern.PACKED
            patterns.append(pattern)
        if patterns[0] is _Pattern.IDENTICAL:
            return False
        if _Pattern.PACKED in patterns:
            room = 8 if block.machine.platform.has_int64 else 7
            size = (len(code) + 1) * new.srcs[patterns.index(_Pattern.PACKED) - 1].type_size
            if patterns[0] is not _Pattern.CONTIGUOUS or size > room:
                return False
        bundle.code, bundle.patterns = [*code, new], patterns
        return True

    def _pattern(self, block: OpenBlock, operands: Sequence[Operand]) -> _Pattern | None:
        """Compare the last of the operands with the one before it."""
        last, new = operands[-2:]
        if (last.type, last.modifier, last.form) != (new.type, new.modifier, new.form):
            return None
        if last.var is None or new.var is None:
            if bits_of(last) == bits_of(new):
                return _Pattern.IDENTICAL
            packs = block.machine.has("-enableCoalesceScalarMoves") and is_immediate(new)
            return _Pattern.PACKED if packs else None
        if last.var is new.var:
            steps = {0: _Pattern.IDENTICAL, new.type_size: _Pattern.CONTIGUOUS}
            return steps.get(new.start - last.start)
        if last.var.precoloured is not None and new.var.precoloured is not None:
            first, second = last.var.precoloured + last.start, new.var.precoloured + new.start
            row = block.machine.grf_bytes
            # The finalizer compares a register's number with one that it computes for 32 bytes.
            is_next = second - first == new.type_size and first // row == second // 32
            return _Pattern.CONTIGUOUS if is_next else None
        is_new = all(each.var is not new.var for each in operands[:-1])
        is_free = self._is_free_scalar(last.var) and self._is_free_scalar(new.var)
        return _Pattern.DISJOINT if is_new and is_free else None

    def _is_free_scalar(self, variable: Variable) -> bool:
        return (
            variable.elements == 1
            and variable.align == variable.size
            and variable.precoloured is None
            and variable.kind is Kind.ORDINARY
            and not variable.is_input
            and variable not in self.homes
        )

    def _merge(self, block: OpenBlock, code: list[Instruction], patterns: list[_Pattern]) -> None:
        columns = list(zip(*(each.operands() for each in code), strict=True))
        scalars = [
            [each.var for each in column if each.var]
            for column, pattern in zip(columns, patterns, strict=True)
            if pattern is _Pattern.DISJOINT
        ]
        is_unique = len({each for group in scalars for each in group}) == len(code) * len(scalars)
        if not is_unique or not all(map(self._can_lie_together, scalars)):
            return
        first = code[0]
        if _Pattern.PACKED in patterns:
            if not _pack(block, code):
                return
        else:
            operands: list[Operand] = []
            for column, pattern in zip(columns, patterns, strict=True):
                operand = column[0]
                if operand.var is not None and pattern is not _Pattern.IDENTICAL:
                    variable = operand.var
                    if pattern is _Pattern.DISJOINT:
                        variable = self._vector(block, [each.var for each in column if each.var])
                    elif any(each.var is not variable for each in column):
                        variable = self._joint_input(block, operand, len(code))
                        operand = operand.moved(variable, 0)
                    region = PACKED_REGION if operands else "1"
                    whole = region_operand(variable, operand.start, operand.type, region, len(code))
                    operand = replace(whole, modifier=operand.modifier)
                operands.append(operand)
            first.dst, first.srcs, first.lanes = operands[0], tuple(operands[1:]), len(code)
        flow = block.flow
        for slot in range(len(first.srcs)):
            flow.set_defs(first, slot, [found for each in code for found in flow.defs(each, slot)])
        for each in code[1:]:
            flow.transfer_uses(each, first)
            block.remove(each)

    def _joint_input(self, block: OpenBlock, first: Operand, count: int) -> Variable:
        """Return a variable that covers neighbouring inputs."""
        assert first.var is not None and first.var.precoloured is not None
        key = first.var.precoloured + first.start, first.type, count
        if key not in self._inputs:
            size = count * first.type_size
            joint = self._inputs[key] = block.out.symbols.temporary(
                size, first.type, prefix="Input"
            )
            joint.precoloured, joint.is_input = key[0], True
        return self._inputs[key]

    def _can_lie_together(self, scalars: list[Variable]) -> bool:
        """Either none has been merged yet, or they already start one vector, in this order."""
        homes = [self.homes.get(each) for each in scalars]
        first = homes[0]
        return not any(homes) or all(
            first and home and (home[0], home[1].offset) == (first[0], at * scalar.size)
            for at, (home, scalar) in enumerate(zip(homes, scalars, strict=True))
        )

    def _vector(self, block: OpenBlock, scalars: list[Variable]) -> Variable:
        first = scalars[0]
        if first not in self.homes:
            symbols = block.out.symbols
            vector = symbols.temporary(first.size * len(scalars), first.type, prefix="Merged")
            vector.align = _MERGED_ALIGNMENT
            for at, each in enumerate(scalars):
                alias = Alias(
                    each.name, at * each.size, each.number, each.size, each.type, each.align
                )
                self.homes[each] = vector, alias
                if block.flow.is_global(block.out.whole(each)):
                    block.flow.make_global(self._moved(block.out.whole(each)))
        return self.homes[first][0]


def _pack(block: OpenBlock, moves: list[Instruction]) -> bool:
    """Turn moves of constants to neighbouring elements into the move of one wider constant."""
    first, dst = moves[0], moves[0].dst
    assert dst is not None and dst.var is not None
    size = dst.type_size * len(moves)
    if first.opcode != "mov" or size > (8 if block.machine.platform.has_int64 else 4):
        return False
    if not block.out.symbols.try_to_align(dst, size):
        return False
    value, element = 0, UNSIGNED_OF_SIZE[dst.type_size]
    for each in reversed(moves):
        source = each.srcs[0]
        value = value << 8 * dst.type_size | wrapped(
            wrapped(bits_of(source) or 0, source.type), element
        )
    first.dst = region_operand(dst.var, dst.start, UNSIGNED_OF_SIZE[size], "1", 1)
    first.srcs = (typed(value, first.dst.type),)
    return True
