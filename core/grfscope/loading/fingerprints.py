"""Tell from their declarations whether two dumps come from one compile.

The finalizer numbers a kernel's variables once, and every `.g4` file and the `.asm` repeat those
numbers with a size and a type. The `.visaasm` shares the names `V0032`, `V0033` and so on.
"""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache

from msgspec import Struct, field

from grfscope.loading.formats import Format, Found
from grfscope.loading.names import LAST_STAGE
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex

GLANCE = 16 * 1024
"""The bytes that are compared of files whose names already say that they belong together."""
WHOLE = -1

_DECLARE = regex(
    r"//\.declare (\S*) \((\d{1,9})\)\s+rf=\w+\s+size=(\d{1,9}) type=(\w+)"
    r"( alias=\S+)? align=\d+ words(?: \(([^\n)]*)\))?[^\n]*\n"
)
_VISA_DECLARE = regex(r"\.decl (V\d+)\s+v_type=G\s+type=(\w+)\s+num_elts=(\d{1,9})\s")
_VISA_NAME = regex(r"V\d{4,}")
_CONSTANT = regex(r"\s0x([0-9a-fA-F]+):")
_TYPE_BYTES = {"b": 1, "ub": 1, "w": 2, "uw": 2, "hf": 2, "bf": 2, "q": 8, "uq": 8, "df": 8}
_MOST_WIDENED = 0.2


class _Variable(Struct, frozen=True, gc=False):
    name: str
    size: int
    type: str


class _Fingerprint(Struct):
    numbered: dict[int, _Variable] = field(default_factory=dict)
    locations: dict[int, str] = field(default_factory=dict)
    """Of the variables that are no alias. It is empty text where none is assigned yet."""
    named: dict[str, _Variable] = field(default_factory=dict)
    is_allocated: bool = False


class Comparer:
    """Compares dumps by their first bytes, or whole. What cannot be read contradicts nothing."""

    def __init__(self, first_bytes: int) -> None:
        self._first_bytes = first_bytes
        self._of = lru_cache(maxsize=64)(self._read)

    def same_input(self, a: Found, b: Found) -> bool:
        """Return whether the finalizer was given the same code for both."""
        if a.format is Format.VISAASM:
            a, b = b, a
        ours, theirs = self._of(a), self._of(b)
        if b.format is not Format.VISAASM:
            return all(
                theirs.numbered.get(key, each) == each for key, each in ours.numbered.items()
            )
        if a.format is Format.VISAASM:
            return all(theirs.named.get(key, each) == each for key, each in ours.named.items())
        if self._first_bytes == WHOLE and theirs.named and ours.named.keys() - theirs.named.keys():
            return False
        return _is_lowered_from(ours, theirs)

    def same_compile(self, a: Found, b: Found) -> bool:
        """Return whether they also show the same allocation, as far as both show one."""
        if not self.same_input(a, b):
            return False
        early, late = sorted((self._of(a), self._of(b)), key=lambda each: each.is_allocated)
        return not late.is_allocated or all(
            late.locations.get(number, place) == place
            if early.is_allocated
            else "spilled" not in place or "spilled" in late.locations.get(number, place)
            for number, place in early.locations.items()
        )

    def _read(self, dump: Found) -> _Fingerprint:
        text = ""
        with suppress(InputError):
            text = read_dump(dump.path, self._first_bytes)
        if dump.format is Format.VISAASM:
            # An `.isaasm` goes on with the callees, which use the same names again.
            own = text if dump.is_function else text.partition(".global_function")[0]
            return _Fingerprint(named=_visa_variables(own))
        found = _Fingerprint()
        for name, digits, size, type_, alias, place in _DECLARE.findall(text):
            if (number := int(digits)) in found.numbered:
                break  # The declarations of a callee start here.
            found.numbered[number] = variable = _Variable(name, int(size), type_)
            if not alias:
                found.locations[number] = place
            if _VISA_NAME.fullmatch(name):
                found.named[name] = variable
        placed = sum(map(bool, found.locations.values()))
        found.is_allocated = dump.format is Format.ASM or (
            dump.name.stage == LAST_STAGE if dump.name.stage else placed > len(found.locations) / 2
        )
        return found


def shared_constants(a: Found, b: Found) -> float:
    """Return how alike the immediates are, from 0 to 1. Programs can differ in nothing else."""
    with suppress(InputError):
        ours, theirs = (
            {int(digits, 16) for digits in _CONSTANT.findall(read_dump(each.path))}
            for each in (a, b)
        )
        return len(ours & theirs) / max(len(ours), 1)
    return 0


def _visa_variables(text: str) -> dict[str, _Variable]:
    return {
        name: _Variable(name, _TYPE_BYTES.get(type_.lower(), 4) * int(elements), type_.lower())
        for name, type_, elements in reversed(_VISA_DECLARE.findall(text))
    }


def _is_lowered_from(gen: _Fingerprint, visa: _Fingerprint) -> bool:
    """The finalizer keeps each type. It widens variables of bytes, and a few others."""
    pairs = [(each, visa.named[name]) for name, each in gen.named.items() if name in visa.named]
    if any(ours.type != theirs.type or ours.size < theirs.size for ours, theirs in pairs):
        return False
    widened = sum(
        ours.size > theirs.size and ours.type not in ("b", "ub") for ours, theirs in pairs
    )
    return widened <= 2 + _MOST_WIDENED * len(pairs)
