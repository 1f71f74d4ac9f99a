"""Describe the variables of a run as values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from grfscope.gen.analyses.pressure import weight
from grfscope.gen.ir import Kind, Program, Variable
from grfscope.view import Fate, Value

THREAD_HEADER = "r0_copy"


def describe_values(
    programs: Iterable[Program],
    fates: Mapping[int, Fate],
    names: Mapping[int, str] | None = None,
) -> dict[int, Value]:
    """Return every variable of these stages by id. `names` overrides their labels."""
    programs, names = list(programs), names or {}
    lines = _defining_lines(programs)
    aliases: dict[Variable, dict[str, None]] = defaultdict(dict)
    values = {}
    taken: set[str] = set()
    for program in programs:
        for alias, root in program.aliases:
            if alias.name:
                aliases[root][alias.name] = None
        for variable in program.variables:
            if variable.id not in values:
                name = names.get(variable.id) or _name(variable)
                # Each round of a compiler that keeps names gives its temporaries the same ones.
                name = f"%{variable.number}" if name in taken else name
                taken.add(name)
                values[variable.id] = Value(
                    variable.id,
                    name,
                    variable.file,
                    variable.size,
                    weight(variable, variable.align, program.machine),
                    fates.get(variable.id, Fate.REGISTER),
                    lines.get(variable.origin) or lines.get(variable),
                    variable.parent and variable.parent.id,
                    tuple(aliases.get(variable, ())),
                )
    return values


def _name(variable: Variable) -> str:
    if variable.kind is Kind.THREAD_HEADER and not variable.name:
        return THREAD_HEADER if variable.home is None else "r0"
    return variable.label


def _defining_lines(programs: list[Program]) -> dict[Variable | None, int]:
    lines: dict[Variable | None, int] = {}
    for program in programs:
        for instruction in program.instructions():
            if instruction.source_line and instruction.is_real:
                if instruction.dst is not None:
                    lines.setdefault(instruction.dst.direct, instruction.source_line)
                if instruction.condition is not None:
                    lines.setdefault(instruction.condition.var, instruction.source_line)
    return lines
