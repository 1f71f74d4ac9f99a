"""A program as columns of numbers, so that an analysis needs no loop over its instructions.

Reading the objects is the slow part. A pass shares most instructions with its input, so a table
takes their rows from the table of an earlier program, and reads only the new ones.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import chain, compress, count, islice, repeat
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from grfscope.gen import opcodes
from grfscope.gen.analyses.arrays import Booleans, Integers, booleans, integers, marked, runs
from grfscope.gen.builder import is_inserted_kill
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, Variable
from grfscope.target.types import TYPE_SIZES, File
from grfscope.views.stage import Role

PREDICATE, DESTINATION, CONDITION = -3, -2, -1
"""The slots of the operands that are no sources."""

FILE_CODES = {file: code for code, file in enumerate(File)}
_NO_VARIABLE = Variable(0, 0, "", File.GRF, 4, "ud", 4)

_Shape = tuple[int, int, int, str, str, Any]
_Columns = TypeVar("_Columns", bound=tuple[NDArray[Any], ...])


class VariableColumns(NamedTuple):
    variable: NDArray[np.object_]
    file: Integers
    kind: Integers
    size: Integers
    bits: Integers
    type_size: Integers
    align: Integers
    precoloured: Integers
    """The byte at which it must lie, or -1."""
    is_input: Booleans
    is_output: Booleans
    no_spill: Booleans

    @property
    def is_movable(self) -> Booleans:
        return self.precoloured < 0

    @property
    def elements(self) -> Integers:
        return self.size // self.type_size

    def is_kind(self, *kinds: Kind) -> Booleans:
        return _kind_marks(kinds).take(self.kind)


class InstructionColumns(NamedTuple):
    opcode: Integers
    """A number that `CodeTable.has_opcode` understands."""
    lanes: Integers
    first_lane: Integers
    no_mask: Booleans
    is_predicated: Booleans
    has_message: Booleans
    ends_thread: Booleans
    merges_lanes: Booleans
    is_inserted_kill: Booleans
    sources: Integers
    operands: Integers
    """How many rows it has among the operands."""


class OperandColumns(NamedTuple):
    """The operands that name a variable or are indirect: an instruction's sources first."""

    variable: Integers
    """Its row among the variables."""
    slot: Integers
    """The number of a source, or else `PREDICATE`, `DESTINATION` or `CONDITION`."""
    shape: Integers
    """Its row among the shapes."""


class ShapeColumns(NamedTuple):
    """Most operands differ only in their variable, so the rest of them is kept once."""

    form: Integers
    start: Integers
    length: Integers
    touched: Integers
    """A number that `CodeTable.touched` understands."""
    type_size: Integers
    stride: Integers
    """Of a destination; -1 if its region is no plain stride."""
    alias_offset: Integers


class CodeTable:
    """An instruction's position counts through all blocks, with labels and kills."""

    def __init__(self, program: Program, earlier: CodeTable | None = None) -> None:
        self.program = program
        blocks = [block.instructions for block in program.blocks]
        self.code = code = list(chain.from_iterable(blocks))
        sizes = integers(map(len, blocks))
        self.starts = np.concatenate([[0], sizes.cumsum()])
        """The position at which each block starts, and that after the last block."""
        self.block = np.repeat(np.arange(len(blocks)), sizes)
        """By position."""
        self._opcodes: dict[str, int] = dict(earlier._opcodes) if earlier else {}
        self._touched: dict[int, int] = dict(earlier._touched) if earlier else {}
        self._shapes: dict[_Shape, int] = earlier._shapes if earlier else {}
        self._rows: dict[Variable | None, int] = dict(earlier._rows) if earlier else {None: 0}
        self.declared = self._number_declared(earlier)
        """The rows of the program's variables, in the order of their declarations."""
        rows = self._positions_in(earlier) if earlier else np.full(len(code), -1)
        is_new = rows < 0
        instructions, operands = self._read(self.at(is_new.nonzero()[0]))
        added = islice(self._rows, len(earlier._rows) if earlier else 0, None)
        variables = _read_variables([each or _NO_VARIABLE for each in added])
        shapes = self._read_shapes([*self._shapes][len(earlier._shapes) if earlier else 0 :])
        if earlier:
            rows[is_new] = len(earlier.code) + np.arange(len(instructions.opcode))
            variables, shapes = joined(earlier.variables, variables), joined(earlier.shapes, shapes)
            counts = np.append(earlier.instructions.operands, instructions.operands)
            kept = runs((counts.cumsum() - counts)[rows], counts[rows])
            operands = _merged(earlier.operands, operands, kept)
            instructions = _merged(earlier.instructions, instructions, rows)
        self.variables: VariableColumns = variables
        self.instructions: InstructionColumns = instructions
        self.operands: OperandColumns = operands
        self.shapes: ShapeColumns = shapes
        self.position = np.repeat(np.arange(len(code)), instructions.operands)
        """Of each operand's instruction."""

    def has_opcode(self, *names: str) -> Booleans:
        """Return, by position, whether the opcode is one of these."""
        known = self._opcodes
        asked = [known[name] for name in known.keys() & names]
        return marked(asked, len(known)).take(self.instructions.opcode)

    def has_form(self, form: Form) -> Booleans:
        matches: Booleans = self._forms == form.value
        return matches

    def shapes_of(self, operands: Integers) -> ShapeColumns:
        return selected(self.shapes, self.operands.shape.take(operands))

    def touched(self, operands: Integers) -> NDArray[np.object_]:
        """Return the bytes that each of these operands covers, as a bit set of its variable's."""
        shapes = self.shapes_of(operands)
        from_start = np.fromiter(self._touched, object)[shapes.touched]
        touched: NDArray[np.object_] = from_start << shapes.start
        return touched

    def rows_of(self, variables: Iterable[Variable]) -> Integers:
        return integers(map(self._rows.__getitem__, variables))

    def at(self, positions: Integers) -> list[Instruction]:
        code = self.code
        return [code[position] for position in positions.tolist()]

    @cached_property
    def is_kill(self) -> Booleans:
        return self.has_opcode(opcodes.KILL)

    @cached_property
    def ordinal(self) -> Integers:
        """By position: how many instructions other than kills come before."""
        return np.append(0, (~self.is_kill).cumsum())[:-1]

    @cached_property
    def _forms(self) -> NDArray[np.int8]:
        return self.shapes.form.astype(np.int8).take(self.operands.shape)

    def _positions_in(self, earlier: CodeTable) -> Integers:
        """Return where each instruction was, or -1. Only the blocks that differ are searched."""
        pairs = zip(self.program.blocks, earlier.program.blocks, strict=False)
        same = [at for at, (new, old) in enumerate(pairs) if new.instructions == old.instructions]
        is_same = marked(same, max(len(self.starts), len(earlier.starts)))
        stays, stayed = is_same[self.block], is_same[earlier.block]
        old, new = (~stayed).nonzero()[0], (~stays).nonzero()[0]
        known = dict(zip(earlier.at(old), old.tolist(), strict=True))
        positions = np.empty(len(self.code), np.int64)
        positions[stays] = stayed.nonzero()[0]
        positions[new] = integers(map(known.get, self.at(new), repeat(-1)))
        return positions

    def _number_declared(self, earlier: CodeTable | None) -> Integers:
        """A pass usually only adds variables, after those of its input."""
        variables = self.program.variables
        if earlier and variables[: len(earlier.declared)] == earlier.program.variables:
            return np.append(earlier.declared, self._number(variables[len(earlier.declared) :]))
        return self._number(variables)

    def _number(self, variables: Sequence[Variable | None]) -> Integers:
        rows = self._rows
        return integers([rows.setdefault(variable, len(rows)) for variable in variables])

    def _read(self, code: Sequence[Instruction]) -> tuple[InstructionColumns, OperandColumns]:
        indirect = Form.INDIRECT  # Looking an enum's member up is slow.
        slots: list[Any] = []
        for each in code:
            slots += each.srcs
            slots += each.predicate, each.dst, each.condition
        is_kept = [op is not None and (op.var is not None or op.form is indirect) for op in slots]
        kept = booleans(is_kept).nonzero()[0]
        sources = integers([len(each.srcs) for each in code])
        owner = np.repeat(np.arange(len(code)), sources + 3)[kept]
        slot = kept - (sources + 3).cumsum()[owner]
        slot = np.where(slot >= PREDICATE, slot, slot + sources[owner] + 3)
        return (
            self._read_instructions(code, sources, np.bincount(owner, minlength=len(code))),
            self._read_operands(list(compress(slots, is_kept)), slot),
        )

    def _read_instructions(
        self, code: Sequence[Instruction], sources: Integers, operands: Integers
    ) -> InstructionColumns:
        known, copy, kill = self._opcodes, Role.COPY, opcodes.KILL
        return InstructionColumns(
            opcode=integers([known.setdefault(each.opcode, len(known)) for each in code]),
            lanes=integers([each.lanes for each in code]),
            first_lane=integers([each.first_lane for each in code]),
            no_mask=booleans([each.no_mask for each in code]),
            is_predicated=booleans([each.predicate is not None for each in code]),
            has_message=booleans([each.message is not None for each in code]),
            ends_thread=booleans([each.message is not None and each.ends_thread for each in code]),
            merges_lanes=booleans([each.role is copy and each.merges_lanes for each in code]),
            is_inserted_kill=booleans([e.opcode == kill and is_inserted_kill(e) for e in code]),
            sources=sources,
            operands=operands,
        )

    def _read_operands(self, operands: Sequence[Operand], slot: Integers) -> OperandColumns:
        known = defaultdict(count(len(self._shapes)).__next__, self._shapes)
        shape = [
            known[e.form._value_, e.start, e.touched, e.type, e.region, e.alias and e.alias.offset]
            for e in operands
        ]
        self._shapes = dict(known)
        return OperandColumns(self._number([each.var for each in operands]), slot, integers(shape))

    def _read_shapes(self, shapes: Iterable[_Shape]) -> ShapeColumns:
        known = self._touched
        rows = [
            (
                form, start, touched.bit_length(), known.setdefault(touched, len(known)),
                TYPE_SIZES.get(type_, 4), _stride(region), alias_offset or 0,
            )
            for form, start, touched, type_, region, alias_offset in shapes
        ]  # fmt: skip
        columns = np.array(rows, np.int64).reshape(-1, len(ShapeColumns._fields))
        return ShapeColumns(*columns.T.copy())


def selected(columns: _Columns, rows: Integers | Booleans) -> _Columns:
    if rows.dtype == np.bool_:
        rows = rows.nonzero()[0]
    return type(columns)(*[column.take(rows) for column in columns])


def joined(first: _Columns, second: _Columns) -> _Columns:
    if not len(second[0]):
        return first
    return type(first)(*map(np.concatenate, zip(first, second, strict=True)))


def _merged(old: _Columns, new: _Columns, rows: Integers) -> _Columns:
    """Select from the joined columns, without joining them. `rows` has all of `new` in turn."""
    if not len(old[0]):
        return new
    added, merged = (rows >= len(old[0])).nonzero()[0], []
    for before, fresh in zip(old, new, strict=True):
        merged.append(column := before.take(rows, mode="clip"))
        column[added] = fresh
    return type(old)(*merged)


@cache
def _kind_marks(kinds: tuple[Kind, ...]) -> Booleans:
    return marked([kind.value for kind in kinds], len(Kind) + 1)


def _read_variables(variables: Sequence[Variable]) -> VariableColumns:
    return VariableColumns(
        variable=np.fromiter(variables, object),
        file=integers([FILE_CODES[each.file] for each in variables]),
        kind=integers([each.kind._value_ for each in variables]),
        size=integers([each.size for each in variables]),
        bits=integers([each.bits for each in variables]),
        type_size=integers([TYPE_SIZES[each.type] for each in variables]),
        align=integers([each.align for each in variables]),
        precoloured=integers([-1 if e.precoloured is None else e.precoloured for e in variables]),
        is_input=booleans([each.is_input for each in variables]),
        is_output=booleans([each.is_output for each in variables]),
        no_spill=booleans([each.no_spill for each in variables]),
    )


def _stride(region: str) -> int:
    return int(region) if region.isdecimal() else -1 if region else 1
