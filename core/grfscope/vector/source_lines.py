"""Where an instruction comes from: a line of the source, or else of the `.ll` file itself."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from grfscope.gen.present.source import Source
from grfscope.support.source_files import SourceSearch
from grfscope.vector.group import Group
from grfscope.vector.ir import Instruction, Module
from grfscope.vector.llvm.metadata import Metadata
from grfscope.views.locations import Location, Sources, located, names_of_namesakes

_MOST_INLINED = 1000


def named_sources(locations: Iterable[Location | None], search: SourceSearch) -> Source:
    chains = ((*reversed(each.inlined_at), each) for each in locations if each)
    return Source(quoted={each.path: {} for chain in chains for each in chain}, search=search)


class Origins:
    def __init__(
        self, group: Group, module: Module, metadata: Metadata, search: SourceSearch
    ) -> None:
        self._metadata, self._path = metadata, module.path.name
        self._locations: dict[str, Location | None] = {}
        stated = [self._stated(each.location) for each in group.instructions()]
        self._has_debug_information = any(stated)
        if self._has_debug_information:
            self.source = named_sources(stated, search)
            names = names_of_namesakes(self.source.quoted)
            self._locations = {node: at and at.named(names) for node, at in self._locations.items()}
        else:
            self.source = Source(Sources.of_one(self._path, dict(enumerate(module.lines, 1))))

    def line_of(self, instruction: Instruction) -> Location | None:
        if self._has_debug_information:
            return self._stated(instruction.location)
        return located(self._path, instruction.line)

    def _stated(self, node: str) -> Location | None:
        if node not in self._locations:
            chain = [each for place in self._chain(node) if (each := located(*place))]
            self._locations[node] = replace(chain[0], inlined_at=(*chain[1:],)) if chain else None
        return self._locations[node]

    def _chain(self, location: str) -> list[tuple[str, int]]:
        places: list[tuple[str, int]] = []
        while (place := self._metadata.place(location)) and len(places) < _MOST_INLINED:
            places.append(place)
            location = self._metadata.inlined_at(location)
        return places
