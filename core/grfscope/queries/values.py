"""Look a value up by the name that a user types."""

from __future__ import annotations

import re
from difflib import get_close_matches

from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Run
from grfscope.views.stage import Fate, Value

_MOST_NAMED = 5


def find_value(run: Run, name: str) -> Value:
    """Take a value's name or an alias. Case and leading zeros count only where they must."""
    values = run.values.values()
    plain = _plain(name)
    matches = (
        [value for value in values if value.name == name]
        or [value for value in values if name in value.aliases]
        or [value for value in values if plain in map(_plain, (value.name, *value.aliases))]
    )
    if matches:
        return min(matches, key=lambda v: (v.parent is not None, v.fate is not Fate.SPILLED))
    spilled = [value.name for value in values if value.fate is Fate.SPILLED][:_MOST_NAMED]
    close = get_close_matches(name, [value.name for value in values], n=1, cutoff=0.8)
    hints = [f"did you mean {close[0]}?"] if close else []
    hints += [f"{', '.join(spilled)} are among the spilled"] if len(spilled) > 1 else []
    raise GrfscopeError("; ".join([f"the {run.origin} run has no value {name!r}", *hints[:1]]))


def _plain(name: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", "".join(name.split()).lower().removeprefix("%"))
