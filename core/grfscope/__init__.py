"""Inspect register allocation on Intel GPUs.

The names here, the command line and its JSON are the public interface; docs/api.md lists their
attributes. All submodules are internal.
"""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from grfscope.support.errors import GrfscopeError, InputError

if TYPE_CHECKING:
    from grfscope.options.settings import Options
    from grfscope.views.runs import Opened
else:

    def __getattr__(name: str) -> object:
        """The command line starts here too, and imports the rest with the collector off."""
        if name != "Options":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from grfscope.options.settings import Options

        return Options


__version__ = "0.1.0"
__all__ = ["GrfscopeError", "InputError", "Options", "__version__", "load"]


def load(
    *paths: str | PathLike[str],
    platform: str | None = None,
    simd: int | None = None,
    grf_count: int | None = None,
    source_dirs: Iterable[str | PathLike[str]] = (),
) -> Opened:
    """Find the kernels in files or folders, the worst spill first; with no path, in a sample."""
    from grfscope import loading
    from grfscope.views.runs import Overrides

    chosen = [Path(path) for path in paths] or [loading.default_sample()]
    folders = [Path(each) for each in source_dirs]
    return loading.load(chosen, Overrides(platform, simd, grf_count), source_dirs=folders)
