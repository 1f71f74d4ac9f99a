"""What the user asks for single values: keep one in a register, spill one, or waive a rule."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Self

from grfscope.support.errors import GrfscopeError

KINDS = ("keep", "spill", "waive")
HEURISTICS = (
    "too-many-uses", "too-close", "loop-not-crowded", "loop-pressure", "loop-budget",
    "repeated-in-loop", "loop-needs-earlier-copy", "input-dead", "extends-vector",
    "sampler-into-loop", "sampler-no-gain",
)  # fmt: skip
"""The rules of remat that only guess at what pays. All others guard correctness."""
_MOST_PARTS = 4


@dataclass(frozen=True)
class ValueOverrides:
    """Values go by their names, such as `V0212` or `%345`."""

    keep: frozenset[str] = frozenset()
    spill: frozenset[str] = frozenset()
    waive: frozenset[str] = frozenset()
    """`V0212:too-close` waives one heuristic, and `V0212` all of them."""

    @property
    def names(self) -> set[str]:
        return {each.partition(":")[0] for each in self.keep | self.spill | self.waive}

    def with_override(self, kind: str, wish: str) -> Self:
        """Add a wish. It replaces those that contradict it."""
        name, _, rule = wish.partition(":")
        if kind not in KINDS or not name or (rule and kind != "waive"):
            raise GrfscopeError(f"{kind} {wish!r} is not a wish for a value")
        if rule and rule not in HEURISTICS:
            raise GrfscopeError(
                f"{rule} cannot be waived; only heuristics can: {', '.join(HEURISTICS)}"
            )
        others = self.without(name)
        kept = self.waive if kind == "waive" else getattr(others, kind)
        return replace(others, **{kind: kept | {wish}})

    def without(self, name: str) -> Self:
        waive = frozenset(each for each in self.waive if each.partition(":")[0] != name)
        return replace(self, keep=self.keep - {name}, spill=self.spill - {name}, waive=waive)

    def waives(self, name: str, rule: str) -> bool:
        return rule in HEURISTICS and (name in self.waive or f"{name}:{rule}" in self.waive)

    def arguments(self) -> list[str]:
        wishes = ((kind, wish) for kind in KINDS for wish in sorted(getattr(self, kind)))
        return [word for kind, wish in wishes for word in (f"--{kind}", wish)]


def no_such_value(name: str, known: Sequence[str]) -> GrfscopeError:
    """A value of a vector kernel is known by its parts, such as `%sum.split0`."""
    parts = [each for each in known if each.startswith(f"{name}.")][:_MOST_PARTS]
    close = parts or get_close_matches(name.upper(), known, n=1, cutoff=0.8)
    hint = f"; did you mean {' or '.join(close)}?" if close else ""
    if name.removeprefix("%").isdecimal():
        hint = "; for a temporary of the allocator, name the value that it stands in for"
    return GrfscopeError(f"the allocator's input has no value {name}{hint}")
