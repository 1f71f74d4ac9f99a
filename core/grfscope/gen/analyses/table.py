"""A program as columns of numbers, so that an analysis needs no loop over its instructions.

Reading the objects is the slow part. A pass shares most instructions with its input, so a table
takes their rows from the table of an earlier program, and reads only the new ones.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain, compress, filterfalse, repeat
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from grfscope.gen import opcodes
from grfscope.gen.analyses.arrays import Booleans, Integers, booleans, integers, marked, runs
from grfscope.gen.builder import is_inserted_kill
from grfscope.gen.ir import Form, Instruction, Kind, Program, Variable
from grfscope.target.types import TYPE_SIZES, File
from grfscope.views.stage import Role

PREDICATE, DESTINATION, CONDITION = -3, -2, -1
"""The slots of the operands that are no sources."""

FILE_CODES = {file: code for code, file in enumerate(File)}
_NO_VARIABLE = Variable(0, 0, "", File.GRF, 4, "ud", 4)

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
        return marked([kind.value for kind in kinds], len(Kind) + 1).take(self.kind)


class InstructionColumns(NamedTuple):
    opcode: Integers
    """A number that `CodeTable.has_opcode` understands."""
    lanes: Integers
    first_lane: Integers
    no_mask: Booleans
    is_predicated: Booleans
    has_message: Booleans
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
    form: Integers
    start: Integers
    length: Integers
    touched: NDArray[np.object_]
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
        self._rows: dict[Variable | None, int] = dict(earlier._rows) if earlier else {None: 0}
        known = earlier._positions if earlier else {}
        rows = integers(map(known.get, code, repeat(-1)))
        is_new = rows < 0
        instructions, operands = self._read(list(compress(code, is_new.tolist())))
        self.declared = self._number(program.variables)
        """The rows of the program's variables, in the order of their declarations."""
        added = [*self._rows][len(earlier._rows) if earlier else 0 :]
        variables = _read_variables([each or _NO_VARIABLE for each in added])
        if earlier:
            rows[is_new] = len(earlier.code) + np.arange(len(instructions.opcode))
            variables = joined(earlier.variables, variables)
            instructions = joined(earlier.instructions, instructions)
            counts = instructions.operands
            kept = runs((counts.cumsum() - counts)[rows], counts[rows])
            operands = selected(joined(earlier.operands, operands), kept)
            instructions = selected(instructions, rows)
        self.variables: VariableColumns = variables
        self.instructions: InstructionColumns = instructions
        self.operands: OperandColumns = operands
        self.position = np.repeat(np.arange(len(code)), instructions.operands)
        """Of each operand's instruction."""

    def has_opcode(self, *names: str) -> Booleans:
        """Return, by position, whether the opcode is one of these."""
        return booleans(each in names for each in self._opcodes)[self.instructions.opcode]

    def has_form(self, form: Form) -> Booleans:
        matches: Booleans = self.operands.form == form.value
        return matches

    def rows_of(self, variables: Iterable[Variable]) -> Integers:
        return integers(map(self._rows.__getitem__, variables))

    def at(self, positions: Integers) -> list[Instruction]:
        return list(map(self.code.__getitem__, positions.tolist()))

    @cached_property
    def is_kill(self) -> Booleans:
        return self.has_opcode(opcodes.KILL)

    @cached_property
    def ordinal(self) -> Integers:
        """By position: how many instructions other than kills come before."""
        return np.append(0, (~self.is_kill).cumsum())[:-1]

    @cached_property
    def _positions(self) -> dict[Instruction, int]:
        return dict(zip(self.code, range(len(self.code)), strict=True))

    def _number(self, variables: Collection[Variable | None]) -> Integers:
        rows = self._rows
        for variable in filterfalse(rows.__contains__, variables):
            rows[variable] = len(rows)
        return integers(map(rows.__getitem__, variables))

    def _read(self, code: Sequence[Instruction]) -> tuple[InstructionColumns, OperandColumns]:
        indirect, copy = Form.INDIRECT, Role.COPY  # Looking an enum's member up is slow.
        slots = [op for e in code for op in (*e.srcs, e.predicate, e.dst, e.condition)]
        is_kept = [op is not None and (op.var is not None or op.form is indirect) for op in slots]
        kept, operands = booleans(is_kept).nonzero()[0], list(compress(slots, is_kept))
        sources = integers(map(len, _field(code, "srcs")))
        owner = np.repeat(np.arange(len(code)), sources + 3)[kept]
        slot = kept - (sources + 3).cumsum()[owner]
        touched = np.fromiter(_field(operands, "touched"), object)
        for name in set(_field(code, "opcode")):
            self._opcodes.setdefault(name, len(self._opcodes))
        return InstructionColumns(
            opcode=integers(map(self._opcodes.__getitem__, _field(code, "opcode"))),
            lanes=integers(_field(code, "lanes")),
            first_lane=integers(_field(code, "first_lane")),
            no_mask=booleans(_field(code, "no_mask")),
            is_predicated=booleans(_field(code, "predicate")),
            has_message=booleans(_field(code, "message")),
            merges_lanes=booleans([each.role is copy and each.merges_lanes for each in code]),
            is_inserted_kill=booleans(map(is_inserted_kill, code)),
            sources=sources,
            operands=np.bincount(owner, minlength=len(code)),
        ), OperandColumns(
            variable=self._number(list(_field(operands, "var"))),
            slot=np.where(slot >= PREDICATE, slot, slot + sources[owner] + 3),
            form=integers(_field(operands, "form._value_")),
            start=integers(_field(operands, "start")),
            length=integers(map(int.bit_length, touched)),
            touched=touched,
            type_size=integers(map(TYPE_SIZES.get, _field(operands, "type"), repeat(4))),
            stride=integers(map(_stride, _field(operands, "region"))),
            alias_offset=integers(
                [each.offset if each else 0 for each in _field(operands, "alias")]
            ),
        )


def selected(columns: _Columns, rows: Integers | Booleans) -> _Columns:
    if rows.dtype == np.bool_:
        rows = rows.nonzero()[0]
    return type(columns)(*(column.take(rows) for column in columns))


def joined(first: _Columns, second: _Columns) -> _Columns:
    return type(first)(*map(np.concatenate, zip(first, second, strict=True)))


def _field(objects: Iterable[object], name: str) -> Iterable[Any]:
    return map(attrgetter(name), objects)


def _read_variables(variables: Sequence[Variable]) -> VariableColumns:
    places = _field(variables, "precoloured")
    return VariableColumns(
        variable=np.fromiter(variables, object),
        file=integers(map(FILE_CODES.__getitem__, _field(variables, "file"))),
        kind=integers(_field(variables, "kind._value_")),
        size=integers(_field(variables, "size")),
        bits=integers(_field(variables, "bits")),
        type_size=integers(map(TYPE_SIZES.__getitem__, _field(variables, "type"))),
        align=integers(_field(variables, "align")),
        precoloured=integers([-1 if place is None else place for place in places]),
        is_input=booleans(_field(variables, "is_input")),
        is_output=booleans(_field(variables, "is_output")),
        no_spill=booleans(_field(variables, "no_spill")),
    )


@lru_cache(256)
def _stride(region: str) -> int:
    return int(region) if region.isdecimal() else -1 if region else 1
