"""How a source file is compiled."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grfscope.loading.formats import Found
from grfscope.views.runs import Overrides


@dataclass(frozen=True)
class CompileSettings:
    """What is None is chosen, and the choice is stated."""

    compiler: Path | None = None
    device: str | None = None
    """As for ocloc's `-device`. Commas separate several."""
    build_options: str = ""


class Recipe(NamedTuple):
    """All that is needed to compile a kernel again."""

    file: Found
    label: Path
    settings: CompileSettings
    overrides: Overrides
