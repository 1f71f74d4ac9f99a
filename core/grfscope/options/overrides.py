"""Overrides for single values: pin one to a register, force its spill, or waive a remat rule."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from grfscope.options.gen import HEURISTICS
from grfscope.support.errors import GrfscopeError

KINDS = ("keep", "spill", "waive")
_MOST_PARTS = 4


class ValueOverrides(Struct, frozen=True):
    """Each set holds names of values, such as `V0212` or `%345`."""

    keep: frozenset[str] = frozenset()
    spill: frozenset[str] = frozenset()
    waive: frozenset[str] = frozenset()
    """`V0212:too-close` waives one heuristic, and `V0212` all of them."""

    @property
    def names(self) -> set[str]:
        return {each.partition(":")[0] for each in self.keep | self.spill | self.waive}

    def with_override(self, kind: str, subject: str) -> Self:
        """Add an override, and drop those that contradict it."""
        name, _, rule = subject.partition(":")
        if kind not in KINDS or not name or (rule and kind != "waive"):
            raise GrfscopeError(f"{kind} {subject!r} does not name a value")
        if rule and rule not in HEURISTICS:
            raise GrfscopeError(
                f"{rule} cannot be waived; only heuristics can: {', '.join(HEURISTICS)}"
            )
        others = self.without(name)
        kept = self.waive if kind == "waive" else getattr(others, kind)
        return replace(others, **{kind: kept | {subject}})

    def without(self, name: str) -> Self:
        waive = frozenset(each for each in self.waive if each.partition(":")[0] != name)
        return replace(self, keep=self.keep - {name}, spill=self.spill - {name}, waive=waive)

    def waives(self, name: str, rule: str) -> bool:
        return rule in HEURISTICS and (name in self.waive or f"{name}:{rule}" in self.waive)

    def arguments(self) -> list[str]:
        pairs = ((kind, subject) for kind in KINDS for subject in sorted(getattr(self, kind)))
        return [word for kind, subject in pairs for word in (f"--{kind}", subject)]


def no_such_value(name: str, known: Sequence[str]) -> GrfscopeError:
    """Suggest a close name, or the parts of a split vector value, such as `%sum.split0`."""
    from difflib import get_close_matches

    parts = [each for each in known if each.startswith(f"{name}.")][:_MOST_PARTS]
    close = parts or get_close_matches(name.upper(), known, n=1, cutoff=0.8)
    hint = f"; did you mean {' or '.join(close)}?" if close else ""
    if name.removeprefix("%").isdecimal():
        hint = "; for a temporary of the allocator, name the value that it was made for"
    return GrfscopeError(f"the allocator's input has no value {name}{hint}")
