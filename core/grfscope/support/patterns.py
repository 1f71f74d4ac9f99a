"""Regular expressions that are compiled when first used. A command needs few of the hundreds."""

from __future__ import annotations

import re
from typing import Any, AnyStr, cast

_DECLARED: list[_Uncompiled] = []


def regex(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Stand in for `re.compile` at the top of a module. It is not the `re` of its matches."""
    _DECLARED.append(pattern := _Uncompiled(source, flags))
    return cast("re.Pattern[AnyStr]", pattern)


def compile_ahead() -> None:
    """Compile those of the modules imported so far. This suits a process that has to wait."""
    for pattern in _DECLARED:
        _ = pattern.search


class _Uncompiled:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        """Keep each method of the compiled pattern, so that later calls do not come here."""
        method = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return method
