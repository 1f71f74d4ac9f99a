"""Read the first dump of a series that lacks the allocator's input."""

from __future__ import annotations

from itertools import count

from msgspec.structs import replace

from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.dump import Dump
from grfscope.gen.g4.operands import is_unresolved
from grfscope.gen.g4.reader import assemble, build_blocks, read_input
from grfscope.gen.g4.scopes import find_scopes
from grfscope.gen.ir import Form, Kind, Program
from grfscope.gen.recorded.link import Linked
from grfscope.gen.recorded.messages import scratch_role
from grfscope.support.patterns import regex
from grfscope.target.machine import Machine
from grfscope.target.types import File
from grfscope.views.stage import Role

_CARRIER = regex(r"(?:SP|FL|TM)_(?:GRF|Send)_(\w+)_\d+")


def read_later(dump: Dump, machine: Machine, is_allocated: bool, is_remat: bool) -> Linked:
    program = _read_allocated(dump, machine) if is_allocated else read_input(dump, machine).program
    lines = dump.lines
    copies = (dump.additions() if is_remat else None) or ()
    for at, (each, line) in enumerate(zip(program.instructions(), lines, strict=True)):
        each.role = scratch_role(line) or each.role
        if at in copies and each.is_real:
            each.role = Role.REMAT
    roots = {each.name: each for each in program.variables}
    roots |= {alias.name: root for alias, root in program.aliases}
    for variable in program.variables:
        if (name := _CARRIER.fullmatch(variable.name)) and name[1] in roots:
            variable.kind, variable.parent = Kind.TRANSIENT, roots[name[1]]
    added = [each for each in program.instructions() if each.role in (Role.SPILL, Role.FILL)]
    spilled = list(program.slots)
    if is_remat:
        program = replace(program, slots={v: None for v in spilled if v.file is not File.GRF})
    return Linked(program, lines, added, (), spilled)


def _read_allocated(dump: Dump, machine: Machine) -> Program:
    declarations = Declarations(dump, machine, find_scopes(dump)[0], {})
    program = assemble(dump, declarations, build_blocks(dump, declarations, count(), True))
    for each in program.instructions():
        for operand in filter(is_unresolved, each.operands()):
            operand.form = Form.ARCHITECTURE
    return program
