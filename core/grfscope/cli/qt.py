"""Only the commands that draw import Qt, which may be missing its system libraries."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from grfscope.support.errors import GrfscopeError


@contextmanager
def needing_qt() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise GrfscopeError(
            f"Qt cannot be loaded ({error}). On Debian and Ubuntu, install its libraries with "
            "`sudo apt install libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 "
            "libxkbcommon0`. `grfscope report` does without them"
        ) from None
