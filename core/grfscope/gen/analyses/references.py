"""Number the variables of one register file, and say where the code refers to them."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from grfscope.gen.analyses.arrays import Booleans, Integers, integers, marked
from grfscope.gen.analyses.points_to import PointsTo
from grfscope.gen.analyses.table import CONDITION, DESTINATION, FILE_CODES, CodeTable, selected
from grfscope.gen.ir import Form, Kind, Variable
from grfscope.target.types import File


class References:
    """A variable's number is its node. They are in the compiler's order, which breaks ties."""

    def __init__(self, table: CodeTable, file: File) -> None:
        program, known = table.program, table.variables
        self.file = file
        takers = table.at(table.position[table.has_form(Form.ADDRESS)])
        self.points_to = PointsTo(program, takers)
        in_message = table.instructions.has_message[table.position]
        last_sends = table.at(table.instructions.ends_thread.nonzero()[0])
        self.end_of_thread = {each.var for send in last_sends for each in send.srcs if each.var}
        count = len(known.size)
        first, last = self._find_blocks(table)
        is_kept = known.is_output & known.is_kind(Kind.THREAD_HEADER, Kind.SCRATCH_SETUP)
        in_one_block = (first == last) & ~known.is_input & ~known.is_output
        is_addressed = marked(table.rows_of(self.points_to.addressed), count)
        is_local = in_one_block & ~is_addressed & ~known.is_kind(Kind.CALL_ARGUMENTS)
        is_local[table.rows_of(self.end_of_thread)] = False
        is_used = (known.file == FILE_CODES[file]) & ((last >= 0) | is_kept)
        rows = table.declared[is_used[table.declared]]
        machine = program.machine
        if file is File.GRF and machine.rules.numbers_globals_first and not program.uses_stack:
            rows = rows[np.argsort(is_local[rows], kind="stable")]
        self.node_of = np.full(count, -1)
        """By a variable's row in the table: its node, or -1."""
        self.node_of[rows] = np.arange(len(rows))
        self.columns = selected(known, rows)
        self.variables: list[Variable] = self.columns.variable.tolist()
        self.in_one_block: Booleans = in_one_block[rows]
        self.is_addressed = is_addressed[rows]
        self.is_local: Booleans = is_local[rows]
        """Whether the whole live range lies inside one block."""
        self.is_local_input: Booleans = ((first == last) & known.is_input & ~known.is_output)[rows]
        """Whether it is an input that only one block reads."""
        self.is_in_send = marked(table.operands.variable[in_message], count)[rows]
        self.is_unmasked = marked(self._find_unmasked(table), count)[rows]
        """Whether only a NoMask write can kill it, because another one writes it."""

    @cached_property
    def index(self) -> dict[Variable, int]:
        return dict(zip(self.variables, range(len(self.variables)), strict=True))

    def pointees(self, table: CodeTable, operands: Integers) -> tuple[Integers, Integers]:
        """Pair indirect operands with the table's row of each variable that they may touch."""
        pointers = table.variables.variable[table.operands.variable[operands]].tolist()
        found = [self.points_to.through(pointer) for pointer in pointers]
        rows = table.rows_of(variable for variables in found for variable in variables)
        return np.repeat(operands, integers(map(len, found))), rows

    def _find_blocks(self, table: CodeTable) -> tuple[Integers, Integers]:
        """Return the first and the last block that refers to each variable of the table."""
        pointers, pointees = self.pointees(table, table.has_form(Form.INDIRECT).nonzero()[0])
        rows = np.concatenate([table.operands.variable, pointees])
        blocks = table.block[np.concatenate([table.position, table.position[pointers]])]
        count = len(table.variables.size)
        first, last = np.full(count, len(table.starts)), np.full(count, -1)
        np.minimum.at(first, rows, blocks)
        np.maximum.at(last, rows, blocks)
        return first, last

    def _find_unmasked(self, table: CodeTable) -> Integers:
        """A marker from the source counts as a NoMask write too. A flag's count only as results."""
        machine, code = table.program.machine, table.instructions
        applies = machine.rules.only_no_mask_kills_no_mask and not machine.is_cm
        if not applies or self.file is File.ADDRESS:
            return integers(())
        is_write = table.operands.slot == (CONDITION if self.file is File.FLAG else DESTINATION)
        is_write &= table.has_form(Form.DIRECT)
        is_write &= (code.no_mask & ~code.is_inserted_kill)[table.position]
        rows: Integers = table.operands.variable[is_write]
        return rows
