"""Describe the variables of a run as values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from grfscope.gen.analyses.pressure import weight
from grfscope.gen.ir import Kind, Program, Variable
from grfscope.views.stage import Fate, Role, Value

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
                    variable.parent.id if variable.parent else None,
                    tuple(aliases.get(variable, ())),
                )
    return values


def _name(variable: Variable) -> str:
    if variable.kind is Kind.THREAD_HEADER and not variable.name:
        return THREAD_HEADER if variable.precoloured is None else "r0"
    return variable.label


def _defining_lines(programs: list[Program]) -> dict[Variable | None, int]:
    """An instruction without a source line inherits that of its predecessor, as in an .asm."""
    lines: dict[Variable | None, int] = {}
    inherited: dict[Variable | None, int] = {}
    for program in programs:
        line, before = None, dict[Variable | None, int]()
        for each in program.instructions():
            line = each.source_line or line
            for operand in (each.dst, each.condition) if line and each.is_real else ():
                if operand is not None and operand.direct is not None and line:
                    if each.source_line:
                        lines.setdefault(operand.direct, line)
                    elif each.role is not Role.FILL:
                        before.setdefault(operand.direct.origin, line)
        inherited |= before
    return inherited | lines
