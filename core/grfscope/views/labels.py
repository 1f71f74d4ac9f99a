"""What a kernel is called on screen: its demangled name, shortened to what tells it apart."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import groupby

from msgspec import Struct

from grfscope.support.grouping import grouped
from grfscope.support.patterns import regex

_LONGEST_MANGLED = 8192  # The demangler recurses as deep as a name is long.
LABEL_WIDTH = 60
_DEEPEST = 40
_GAP = "…"
_NAMESPACE = regex(r"\b\w+::")
_PUNCTUATION = regex(r"[<(,)>]")
_TYPE_NAME = "typeinfo name for "


@cache
def demangle(name: str) -> str:
    """Return a kernel's name as its source spells it. SYCL names a kernel after a type."""
    if not name.startswith("_Z") or len(name) > _LONGEST_MANGLED:
        return name.removeprefix(_TYPE_NAME)
    import pycxxfilt

    try:
        return (pycxxfilt.demangle(name) or name).removeprefix(_TYPE_NAME)
    except ValueError:
        return name


def name_key(name: str) -> str:
    """Return what a name has in common with its mangled, demangled and wrapped spellings."""
    return "".join(demangle(name).split())


def abbreviate(name: str, width: int = LABEL_WIDTH) -> str:
    """Shorten a C++ name that stands alone: first its namespaces go, then its middle."""
    return _cut(_NAMESPACE.sub("", name) if len(name) > width else name, width)


def labels(names: Iterable[str], width: int = LABEL_WIDTH) -> dict[str, str]:
    """Give each demangled name a short label of its own.

    Long instances of one template show the arguments in which they differ, and `…` for the rest.
    """
    families = defaultdict(list)
    for name in sorted(set(names)):
        families[_PUNCTUATION.split(_NAMESPACE.sub("", name), maxsplit=1)[0]].append(name)
    short: dict[str, str] = {}
    for family in families.values():
        short |= _family_labels(family, width)
    alike = grouped((label, name) for name, label in short.items())
    return {
        name: f"{label} #{number}" if len(group) > 1 else label
        for label, group in alike.items()
        for number, name in enumerate(group, 1)
    }


def find_names(wanted: str, names: Collection[tuple[str, str]]) -> set[tuple[str, str]]:
    """Choose among pairs of a name and its demangled form: by name, by label, or else by a part.

    In a part, `*`, `…` and `...` match any text, and namespaces may be left out.
    """
    if named := {each for each in names if wanted in each}:
        return named
    wanted = wanted.replace("...", _GAP)
    short = labels(demangled for _, demangled in names)
    if labelled := {each for each in names if short[each[1]] == wanted}:
        return labelled
    parts = re.split(f"[*{_GAP}]+", wanted)
    return {
        each
        for each in names
        if any(_holds(spelling, parts) for spelling in (*each, _NAMESPACE.sub("", each[1])))
    }


def _holds(name: str, parts: Sequence[str]) -> bool:
    at = 0
    for part in parts:
        if (at := name.find(part, at)) < 0:
            return False
        at += len(part)
    return True


def _cut(text: str, width: int) -> str:
    """The last arguments of a template are the likeliest to tell its instances apart."""
    end = width // 3
    return text if len(text) <= width else text[: width - end - 1] + _GAP + text[-end:]


def _family_labels(names: Sequence[str], width: int) -> dict[str, str]:
    if len(names) == 1 or all(len(name) <= width for name in names):
        return {name: abbreviate(name, width) for name in names}
    texts = {name: _NAMESPACE.sub("", name) for name in names}
    if len(set(texts.values())) < len(names):
        texts = {name: name for name in names}  # Some differ only in a namespace.
    if all(len(text) <= width for text in texts.values()):
        return texts
    differences = _differences(set(texts.values()), _DEEPEST)
    return {name: _cut(differences[text], 2 * width) for name, text in texts.items()}


class _Parts(Struct, frozen=True):
    """`Tile<8, 4>::run` has the head `Tile<`, two arguments, and the tail `>::run`."""

    head: str
    arguments: list[str]
    tail: str


def _split(text: str) -> _Parts | None:
    depth, start, head, arguments = 0, 0, "", []
    for mark in _PUNCTUATION.finditer(text):
        if mark[0] in "<(":
            depth += 1
            if depth == 1:
                head, start = text[: mark.end()], mark.end()
            continue
        if depth == 1:
            arguments.append(text[start : mark.start()].strip())
            start = mark.end()
            if mark[0] != ",":
                return _Parts(head, arguments, text[mark.start() :])
        if depth and mark[0] != ",":
            depth -= 1
    return None


def _without_echoes(
    columns: Sequence[dict[str, str]], instances: Sequence[Sequence[str]]
) -> list[dict[str, str]]:
    """Blank a nested type that follows from earlier arguments, as one built from them does."""
    kept = []
    for at, column in enumerate(columns):
        before, after = (len({tuple(each[:end]) for each in instances}) for end in (at, at + 1))
        is_echo = before == after and all("<" in text for text in column)
        kept.append(dict.fromkeys(column, _GAP) if is_echo else column)
    return kept


def _differences(texts: set[str], depth: int) -> dict[str, str]:
    """Return each text with gaps for what it shares with the others of its shape."""
    if len(texts) == 1:
        return {text: text and _GAP for text in texts}
    shown = {text: text for text in texts}
    shapes: dict[tuple[str, int], dict[str, _Parts]] = defaultdict(dict)
    for text in texts if depth else ():
        if parts := _split(text):
            shapes[parts.head, len(parts.arguments)][text] = parts
    heads = [head for head, _ in shapes]
    for (head, arity), alike in shapes.items():
        if len(alike) == 1 and (
            heads.count(head) > 1 or len(next(iter(alike))) <= LABEL_WIDTH // 3
        ):
            continue
        columns = [
            _differences({each.arguments[at] for each in alike.values()}, depth - 1)
            for at in range(arity)
        ]
        columns = _without_echoes(columns, [each.arguments for each in alike.values()])
        tails = _differences({each.tail[1:] for each in alike.values()}, depth - 1)
        for text, parts in alike.items():
            arguments = (
                column[each] for column, each in zip(columns, parts.arguments, strict=True)
            )
            runs = ([_GAP] if key == _GAP else list(run) for key, run in groupby(arguments))
            listed = ", ".join(each for run in runs for each in run)
            shown[text] = f"{head}{listed}{parts.tail[0]}{tails[parts.tail[1:]]}"
    return shown
