"""Look values up by the name that a user types: a value's own, or that of a source variable."""

from __future__ import annotations

import re
from difflib import get_close_matches

from grfscope.support.errors import GrfscopeError
from grfscope.views.lazy_values import value_outlines
from grfscope.views.runs import Run
from grfscope.views.stage import Fate, Value
from grfscope.views.variables import VariablePart

_MOST_NAMED = 5
_STEP = re.compile(r"\[(\d{1,9})(?:\.\.(\d{1,9}))?\]|\.([\w$]+)")
_SOURCE_NAME = re.compile(r"([^\[.]+)((?:\[\d{1,9}(?:\.\.\d{1,9})?\]|\.[\w$]+)*)")
_COMPONENTS = re.compile(r"[xyzw]{1,4}")


def find_value(run: Run, name: str) -> Value:
    """Of a source variable's values, return the one that tells most about it."""
    return find_values(run, name)[0]


def find_values(run: Run, name: str) -> list[Value]:
    """Return one value, or all those of a source variable or of a part of it, the spilled first.

    Case and leading zeros in a value's name count only where they must.
    """
    values = value_outlines(run.values)
    exact = [value for value in values if value.name == name]
    exact = exact or [value for value in values if name in value.aliases]
    if not exact and (named := _of_variable(run, "".join(name.split()))):
        return named
    plain = _plain(name)
    found = exact or [v for v in values if plain in map(_plain, (v.name, *v.aliases))]
    if matches := [run.values[each.id] for each in found]:
        return [min(matches, key=lambda v: (v.parent is not None, v.fate is not Fate.SPILLED))]
    raise GrfscopeError(
        "; ".join([f"the {run.origin} run has no value {name!r}", *_hint(run, name)])
    )


def part_named(value: Value, name: str) -> VariablePart | None:
    """Return the source name of a value that has bits in common with a name such as `acc[3]`."""
    asked = _SOURCE_NAME.fullmatch("".join(name.split()))
    for part in value.parts if asked else ():
        is_same = asked is not None and part.variable.name == asked[1]
        if asked and is_same and (part.variable.declared == asked[0] or _meet(part.path, asked[2])):
            return part
    return None


def _of_variable(run: Run, name: str) -> list[Value]:
    """The allocator's temporaries are left out, unless one was spilled in its parent's place."""
    found = []
    for value in run.values.values():
        parent = None if value.parent is None else run.values.get(value.parent)
        is_own = parent is None or (value.fate is Fate.SPILLED and parent.fate is not Fate.SPILLED)
        if is_own and value.parts and (part := part_named(value, name)):
            found.append((part, value))
    costliest = run.costliest_spill if found else None

    def order(match: tuple[VariablePart, Value]) -> tuple[int, ...]:
        part, value = match
        fate = list(Fate).index(value.fate)
        return fate, part is not value.variable, value.id != costliest, part.offset, -value.size

    return [value for _, value in sorted(found, key=order)]


def _meet(one: str, other: str) -> bool:
    """Return whether two paths into a variable overlap, as `[4..7]` and `[5].x` do."""
    for ours, theirs in zip(_STEP.findall(one), _STEP.findall(other), strict=False):
        (first, last, member), (start, end, asked) = ours, theirs
        if first and start:
            is_shared = int(first) <= int(end or start) and int(start) <= int(last or first)
        elif _COMPONENTS.fullmatch(member) and _COMPONENTS.fullmatch(asked):
            is_shared = not set(member).isdisjoint(asked)
        else:
            is_shared = ours == theirs
        if not is_shared:
            return False
    return True


def _hint(run: Run, name: str) -> list[str]:
    values = run.values.values()
    variables = {part.variable.name for value in values for part in value.parts}
    bare = re.split(r"[\[.]", name)[0]
    if bare in variables:
        return [f"no register holds that part of {bare}"]
    names = [*sorted(variables), *(value.name for value in values)]
    if close := get_close_matches(name, names, n=1, cutoff=0.8):
        return [f"did you mean {close[0]}?"]
    if bare.isidentifier() and bare.islower():
        needs = "source names need a build with -g, and its .visa.ll and _codegen.ll files"
        return ["such a variable may be in memory, or optimized away" if variables else needs]
    spilled = (value for value in values if value.fate is Fate.SPILLED)
    named = [*dict.fromkeys(v.variable.variable.name if v.variable else v.name for v in spilled)]
    return [f"{', '.join(named[:_MOST_NAMED])} are among the spilled"] * (len(named) > 1)


def _plain(name: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", "".join(name.split()).lower().removeprefix("%"))
