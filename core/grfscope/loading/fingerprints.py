"""Tell from their declarations whether two dumps come from one compile.

The finalizer numbers a kernel's variables once, and every `.g4` file and the `.asm` repeat those
numbers with a size and a type. The `.visaasm` shares the names `V0032`, `V0033` and so on.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import compress
from operator import eq, itemgetter

from grfscope.loading.formats import Format, Found
from grfscope.loading.names import LAST_STAGE
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex

GLANCE = 16 * 1024
"""The bytes that are compared of files whose names already say that they belong together."""
WHOLE = -1

_DECLARE = regex(
    r"//\.declare (\S*+) \((\d{1,9}+)\)\s++rf=\w++\s++size=(\d{1,9}+) type=(\w++)"
    r"( alias=\S++)? align=\d++ words(?: \(([^\n)]*+)\))?+[^\n]*+\n"
)
_VISA_DECLARE = regex(r"\.decl (V\d++)\s++v_type=G\s++type=(\w++)\s++num_elts=(\d{1,9})\s")
_VISA_NAME = regex(r"V\d{4,}")
_CONSTANT = regex(r"\s0x([0-9a-fA-F]+):")
_TYPE_BYTES = {"b": 1, "ub": 1, "w": 2, "uw": 2, "hf": 2, "bf": 2, "q": 8, "uq": 8, "df": 8}
_MOST_WIDENED = 0.2

_Sized = dict[str, tuple[int, str]]
"""The size and the type of each variable that the vISA names."""


class _Fingerprint:
    """The declarations of a `.g4` or `.asm` file. Most comparisons need few of its tables."""

    def __init__(self, dump: Found, text: str) -> None:
        self._dump = dump
        self._rows = _before_callees(_DECLARE.findall(text))

    @cached_property
    def numbered(self) -> dict[str, tuple[str, str, str]]:
        return {number: (name, size, type_) for name, number, size, type_, _, _ in self._rows}

    @cached_property
    def locations(self) -> dict[str, str]:
        """Of the variables that are no alias. It is empty text where none is assigned yet."""
        return {number: place for _, number, _, _, alias, place in self._rows if not alias}

    @cached_property
    def named(self) -> _Sized:
        rows = compress(self._rows, map(_VISA_NAME.fullmatch, map(itemgetter(0), self._rows)))
        return {name: (int(size), type_) for name, _, size, type_, _, _ in rows}

    @cached_property
    def is_allocated(self) -> bool:
        if self._dump.format is Format.ASM or (stage := self._dump.name.stage) == LAST_STAGE:
            return True
        return not stage and sum(map(bool, self.locations.values())) > len(self.locations) / 2


def _before_callees(rows: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The declarations of a callee follow those of its caller, and use the same numbers again."""
    seen = set()
    for at, row in enumerate(rows):
        if row[1] in seen:
            return rows[:at]
        seen.add(row[1])
    return rows


class Comparer:
    """Compares dumps by their first bytes, or whole. What cannot be read contradicts nothing."""

    def __init__(self, first_bytes: int) -> None:
        self._first_bytes = first_bytes
        self._gen = lru_cache(maxsize=64)(lambda dump: _Fingerprint(dump, self._text(dump)))
        self._visa = lru_cache(maxsize=64)(lambda dump: _visa_variables(dump, self._text(dump)))

    def same_input(self, a: Found, b: Found) -> bool:
        """Return whether the finalizer was given the same code for both."""
        if a.format is Format.VISAASM:
            a, b = b, a
        if b.format is not Format.VISAASM:
            return _agree(self._gen(a).numbered, self._gen(b).numbered)
        if a.format is Format.VISAASM:
            return _agree(self._visa(a), self._visa(b))
        ours, theirs = self._gen(a).named, self._visa(b)
        if self._first_bytes == WHOLE and theirs and not ours.keys() <= theirs.keys():
            return False
        return _is_lowered_from(ours, theirs)

    def same_compile(self, a: Found, b: Found) -> bool:
        """Return whether they also show the same allocation, as far as both show one."""
        if not self.same_input(a, b):
            return False
        if Format.VISAASM in (a.format, b.format):
            return True
        early, late = sorted((self._gen(a), self._gen(b)), key=lambda each: each.is_allocated)
        if early.is_allocated:
            return _agree(early.locations, late.locations)
        return not late.is_allocated or all(
            "spilled" in late.locations.get(number, place)
            for number, place in early.locations.items()
            if "spilled" in place
        )

    def _text(self, dump: Found) -> str:
        with suppress(InputError):
            return read_dump(dump.path, self._first_bytes)
        return ""


def _agree(ours: Mapping[str, object], theirs: Mapping[str, object]) -> bool:
    """Return whether they have the same value for every key that both have."""
    return all(map(eq, map(theirs.get, ours, ours.values()), ours.values()))


def shared_constants(a: Found, b: Found) -> float:
    """Return how alike the immediates are, from 0 to 1. Programs can differ in nothing else."""
    with suppress(InputError):
        ours, theirs = (
            {int(digits, 16) for digits in _CONSTANT.findall(read_dump(each.path))}
            for each in (a, b)
        )
        return len(ours & theirs) / max(len(ours), 1)
    return 0


def _visa_variables(dump: Found, text: str) -> _Sized:
    # An `.isaasm` goes on with the callees, which use the same names again.
    own = text if dump.is_function else text.partition(".global_function")[0]
    return {
        name: (_TYPE_BYTES.get(type_.lower(), 4) * int(elements), type_.lower())
        for name, type_, elements in reversed(_VISA_DECLARE.findall(own))
    }


def _is_lowered_from(gen: _Sized, visa: _Sized) -> bool:
    """The finalizer keeps each type. It widens variables of bytes, and a few others."""
    shared = gen.keys() & visa.keys()
    widened = 0
    for name in shared:
        (size, type_), (visa_size, visa_type) = gen[name], visa[name]
        if type_ != visa_type or size < visa_size:
            return False
        widened += size > visa_size and type_ not in ("b", "ub")
    return widened <= 2 + _MOST_WIDENED * len(shared)
