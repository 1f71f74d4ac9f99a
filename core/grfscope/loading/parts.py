"""Cut a file that holds several kernels into a file for each, since a reader takes one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise
from pathlib import Path

from grfscope.loading.formats import Format, Found, identify
from grfscope.loading.scratch import Scratch, shown
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.support.text import read_bytes

_DUMPS = (Format.G4, Format.ASM, Format.VISAASM)
_MENTION = regex(rb"\.kernel\s")
_START = regex(
    r"^(?:[ \t]*\.version [\d.]+\s*\n)?[ \t]*(?://)?\.kernel(?:[ \t][^\n]*)?$"
    r"|^(?:---[ \t]*\n)?(?:version:.*\n)?kernels:[ \t]*\n[ \t]*- +name:",
    re.MULTILINE,
)
"""The start of a kernel's dump, or of a `.zeinfo` that was pasted together with dumps."""


class Parts(Scratch):
    """The folder of the parts. Messages call a part by the name of the whole file."""

    def __init__(self, outer: Scratch | None) -> None:
        super().__init__(outer.label if outer else Path())
        self._outer = outer
        self.wholes: dict[Path, Path] = {}

    def shown(self, path: Path) -> Path:
        return shown(self.wholes.get(path, path), self._outer)

    def add(self, whole: Found, text: str) -> Path:
        path = self.folder / f"part{len(self.wholes)}{whole.format.value}"
        path.write_text(text, encoding="utf-8")
        self.wholes[path] = whole.path
        return path


def split_kernels(
    files: Collection[Found], outer: Scratch | None, problems: list[InputError]
) -> tuple[list[Found], Parts | None]:
    """Return the files, with its parts in the place of each that holds several kernels."""
    found: list[Found] = []
    parts = None
    series = Counter((each.path.parent, each.name.stem) for each in files if each.name.number)
    for file in files:
        # The compiler writes one kernel into each file of a series, which has most of the bytes.
        is_of_series = file.name.number and series[file.path.parent, file.name.stem] > 1
        is_whole = True
        try:
            for text in _texts(file) if file.format in _DUMPS and not is_of_series else ():
                parts, is_whole = parts or Parts(outer), False
                try:
                    found.append(identify(parts.add(file, text)))
                except InputError as error:
                    problems.append(InputError(file.path, error.line, error.cause))
        except InputError as error:
            problems.append(error)
        else:
            found += [file] * is_whole
    return found, parts


def _texts(file: Found) -> Iterator[str]:
    """Yield nothing for a single kernel. Blank lines keep the line numbers of the whole."""
    data = read_bytes(file.path)
    # UTF-16 has no mention, and must be decoded.
    if len(_MENTION.findall(data)) == 1 and b"kernels:" not in data:
        return
    text = read_dump(file.path)
    starts = [each.start() for each in _START.finditer(text)]
    if len(starts) > 1:
        lines = 0
        for start, end in pairwise([0, *starts[1:], len(text)]):
            yield "\n" * lines + text[start:end]
            lines += text.count("\n", start, end)
