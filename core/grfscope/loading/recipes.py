"""How a source file is compiled."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from grfscope.loading.formats import Format, Found
from grfscope.support.patterns import regex
from grfscope.views.runs import Kernel, Overrides

INCLUDE = regex(r'(?<!\S)-I\s*(?:"([^"]*)"|(\S+))')


class Container(StrEnum):
    ZEBIN = "zebin"
    PATCH_TOKENS = "patch tokens"


class CompileSettings(Struct, frozen=True):
    """What is None is chosen, and the choice is stated."""

    compiler: Path | None = None
    device: str | None = None
    """As for ocloc's `-device`. Commas separate several."""
    build_options: str = ""
    recompile: tuple[str, ...] = ()
    """The kernels of binaries whose modules are compiled again, named as for --kernel."""
    repeats: Container | None = None
    """Set for such a compile, which must not differ from the binary's, and so gets no -g."""


class Depth(Enum):
    PLAIN = auto()
    """Only the user's own build, whose final code gives the figures."""
    VERDICT = auto()
    """That, and the stages if the target is one that only the model can give figures for."""
    STAGES = auto()


KernelChoice = Callable[[Sequence[Kernel]], Kernel]


class Wanted(Struct, frozen=True):
    """How much the caller needs of a compile. The stages take several times as long as the rest."""

    depth: Depth = Depth.STAGES
    on_figures: Callable[[Sequence[Kernel]], None] | None = None
    """It gets the kernels of each plain compile as soon as that has ended."""
    first_read: KernelChoice | None = None
    """It picks the kernel whose stages will be read first, so that work on them can start early."""


EVERYTHING, PLAIN = Wanted(), Wanted(Depth.PLAIN)


class Recipe(NamedTuple):
    """All that is needed to compile a kernel again."""

    file: Found
    label: Path
    settings: CompileSettings
    overrides: Overrides

    @property
    def include_folders(self) -> list[Path]:
        is_source = self.file.format is Format.SOURCE
        return include_folders(self.label if is_source else None, self.settings.build_options)


def include_folders(source: Path | None, build_options: str) -> list[Path]:
    """Return those of the build options, and then the source's own."""
    named = [Path(each[1] or each[2] or "").absolute() for each in INCLUDE.finditer(build_options)]
    own = source and source.absolute().parent
    return [*named, own] if own and '"' not in str(own) else named
