"""Describe the variables of a run as values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property

from msgspec import Struct

from grfscope.gen.analyses.pressure import weight
from grfscope.gen.ir import Kind, Program, Variable
from grfscope.gen.present.operations import VariableDescriptions
from grfscope.gen.present.places import DefiningLocations
from grfscope.gen.present.source import Source
from grfscope.views.lazy_values import LazyValues
from grfscope.views.stage import Fate, Value

THREAD_HEADER = "r0_copy"


class _Outline(Struct, frozen=True):
    id: int
    name: str
    fate: Fate
    aliases: tuple[str, ...]
    variable: Variable
    aliases_of_origin: tuple[str, ...]


def describe_values(
    programs: Iterable[Program],
    fates: Mapping[int, Fate],
    source: Source,
    names: Mapping[int, str] | None = None,
) -> LazyValues:
    """Return every variable of these stages by id. `names` overrides their labels."""
    programs = list(programs)
    outlines, describer = _outlines(programs, fates, names or {}), _Describer(programs, source)
    return LazyValues(outlines, lambda id_: describer.value(outlines[id_]))


class _Describer:
    def __init__(self, programs: Sequence[Program], source: Source) -> None:
        self._programs, self._source = programs, source
        self._parts_of = cache(source.parts_of)
        """The temporaries of a variable share its source names."""

    def value(self, outline: _Outline) -> Value:
        variable, origin = outline.variable, outline.variable.origin
        return Value(
            variable.id,
            outline.name,
            variable.file,
            variable.size,
            weight(variable, variable.align, self._programs[0].machine),
            outline.fate,
            self._locations.of(variable),
            variable.parent.id if variable.parent else None,
            outline.aliases,
            parts=self._parts_of((origin.name, *outline.aliases_of_origin)),
            description=self._descriptions.of(origin),
        )

    @cached_property
    def _locations(self) -> DefiningLocations:
        return DefiningLocations(self._programs, self._source)

    @cached_property
    def _descriptions(self) -> VariableDescriptions:
        return VariableDescriptions.of_code(self._programs[0], self._source)


def _outlines(
    programs: Sequence[Program], fates: Mapping[int, Fate], names: Mapping[int, str]
) -> dict[int, _Outline]:
    outlines: dict[int, _Outline] = {}
    aliases: dict[Variable, tuple[str, ...]] = defaultdict(tuple)
    taken: set[str] = set()
    kept, noted = Fate.REGISTER, None
    for program in programs:
        for alias, root in program.aliases if program.aliases is not noted else ():
            if alias.name and alias.name not in aliases[root]:
                aliases[root] += (alias.name,)
        noted = program.aliases
        for variable in program.variables:
            if (id_ := variable.id) not in outlines:
                name = names.get(id_) or _name(variable)
                # Each round of a compiler that keeps names gives its temporaries the same ones.
                name = f"%{variable.number}" if name in taken else name
                taken.add(name)
                own = aliases.get(variable, ())
                inherited = aliases.get(variable.origin, ()) if variable.parent else own
                outlines[id_] = _Outline(id_, name, fates.get(id_, kept), own, variable, inherited)
    return outlines


def _name(variable: Variable) -> str:
    if not variable.name and variable.kind is Kind.THREAD_HEADER:
        return THREAD_HEADER if variable.precoloured is None else "r0"
    return variable.label
