"""How a source file is compiled."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from grfscope.loading.formats import Format, Found
from grfscope.views.runs import Overrides

INCLUDE = re.compile(r'(?<!\S)-I\s*(?:"([^"]*)"|(\S+))')


class Container(StrEnum):
    ZEBIN = "zebin"
    PATCH_TOKENS = "patch tokens"


@dataclass(frozen=True)
class CompileSettings:
    """What is None is chosen, and the choice is stated."""

    compiler: Path | None = None
    device: str | None = None
    """As for ocloc's `-device`. Commas separate several."""
    build_options: str = ""
    recompile: tuple[str, ...] = ()
    """The kernels of binaries whose modules are compiled again, named as for --kernel."""
    repeats: Container | None = None
    """Set for such a compile, which must not differ from the binary's, and so gets no -g."""


class Recipe(NamedTuple):
    """All that is needed to compile a kernel again."""

    file: Found
    label: Path
    settings: CompileSettings
    overrides: Overrides

    @property
    def include_folders(self) -> list[Path]:
        """Those of the build options, and then the source's own."""
        named = (each[1] or each[2] or "" for each in INCLUDE.finditer(self.settings.build_options))
        own = self.label.absolute().parent
        is_searched = self.file.format is Format.SOURCE and '"' not in str(own)
        return [*(Path(each).absolute() for each in named), *[own] * is_searched]
