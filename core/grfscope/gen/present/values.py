"""Describe the variables of a run as values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from grfscope.gen.analyses.pressure import weight
from grfscope.gen.ir import Instruction, Kind, Program, Variable
from grfscope.gen.present.operations import describe_variables
from grfscope.gen.present.source import Source, computed_at
from grfscope.views.locations import Location
from grfscope.views.stage import Fate, Role, Value

THREAD_HEADER = "r0_copy"


def describe_values(
    programs: Iterable[Program],
    fates: Mapping[int, Fate],
    source: Source,
    names: Mapping[int, str] | None = None,
) -> dict[int, Value]:
    """Return every variable of these stages by id. `names` overrides their labels."""
    programs, names = list(programs), names or {}
    locations = _defining_locations(programs, source)
    descriptions = describe_variables(programs, source)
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
                origin = variable.origin
                values[variable.id] = Value(
                    variable.id,
                    name,
                    variable.file,
                    variable.size,
                    weight(variable, variable.align, program.machine),
                    fates.get(variable.id, Fate.REGISTER),
                    locations.get(origin) or locations.get(variable),
                    variable.parent.id if variable.parent else None,
                    tuple(aliases.get(variable, ())),
                    parts=source.parts_of((origin.name, *aliases.get(origin, ()))),
                    description=descriptions[variable.id],
                )
    return values


def _name(variable: Variable) -> str:
    if variable.kind is Kind.THREAD_HEADER and not variable.name:
        return THREAD_HEADER if variable.precoloured is None else "r0"
    return variable.label


def _defining_locations(programs: list[Program], source: Source) -> dict[Variable, Location | None]:
    """Take each from the first stage that has it. For one without, guess the location before it."""
    stated: dict[Variable, Location | None] = {}
    guessed: dict[Variable, Location | None] = {}
    taken: dict[Instruction, Location] = {}  # The stages share most of their instructions.
    for program in programs:
        definitions: dict[Variable, list[tuple[Location, str]]] = defaultdict(list)
        previous = None
        for each in program.instructions():
            if each in taken:
                previous = taken[each]
                continue
            if location := source.locate(each.location, each.visa):
                previous = taken[each] = location
            for operand in (each.dst, each.condition):
                if operand is None or (variable := operand.var) is None or variable in stated:
                    continue
                if not (operand.direct and each.is_real):
                    continue
                if location:
                    definitions[variable].append((location, each.opcode))
                elif previous and each.role is not Role.FILL and variable.origin not in guessed:
                    guessed[variable.origin] = previous.as_guess()
        stated |= {variable: computed_at(own) for variable, own in definitions.items()}
    return guessed | stated
