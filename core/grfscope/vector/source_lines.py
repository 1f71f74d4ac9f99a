"""Where an instruction comes from: a line of the source, or else of the `.ll` file itself."""

from __future__ import annotations

from pathlib import Path, PureWindowsPath

from grfscope.gen.present.source import Source, read_source
from grfscope.support.source_files import source_beside
from grfscope.vector.group import Group
from grfscope.vector.ir import Instruction, Module
from grfscope.vector.llvm.metadata import Metadata

_MOST_INLINED = 1000


def named_source(dump: Path, name: str, kernel: str) -> Source:
    return read_source(source_beside(dump, name, kernel), Source(PureWindowsPath(name).name))


class Origins:
    def __init__(self, group: Group, module: Module, metadata: Metadata) -> None:
        self._metadata = metadata
        self._lines: dict[str, int | None] = {}
        located = next((each.location for each in group.instructions() if each.location), "")
        outermost = self._chain(located)[-1:]
        self._file = outermost[0][0] if outermost else None
        if self._file is None:
            self.source = Source(module.path.name, dict(enumerate(module.lines, 1)))
        else:
            self.source = named_source(Path(module.path), self._file, group.head.name)

    def line_of(self, instruction: Instruction) -> int | None:
        """Code that was inlined from another file belongs to the line that called it."""
        if self._file is None:
            return instruction.line
        if (location := instruction.location) not in self._lines:
            lines = (line for file, line in self._chain(location) if file == self._file and line)
            self._lines[location] = next(lines, None)
        return self._lines[location]

    def _chain(self, location: str) -> list[tuple[str, int]]:
        places: list[tuple[str, int]] = []
        while (place := self._metadata.place(location)) and len(places) < _MOST_INLINED:
            places.append(place)
            location = self._metadata.inlined_at(location)
        return places
