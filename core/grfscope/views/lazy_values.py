"""The values of a run, each described when it is first read. A report reads only a few."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

from grfscope.support.lazy import LazyDict
from grfscope.views.stage import Fate, Value


class ValueOutline(Protocol):
    """The part of a value that is known without describing it."""

    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def fate(self) -> Fate: ...

    @property
    def aliases(self) -> tuple[str, ...]: ...


class LazyValues(LazyDict[int, Value]):
    def __init__(self, outlines: Mapping[int, ValueOutline], make: Callable[[int], Value]) -> None:
        super().__init__(outlines, make)
        self.outlines = outlines


def value_outlines(values: Mapping[int, Value]) -> Iterable[ValueOutline]:
    """Return the values, for a search that needs only their names and fates."""
    return values.outlines.values() if isinstance(values, LazyValues) else values.values()


def with_fate(values: Mapping[int, Value], fate: Fate) -> list[Value]:
    return [values[each.id] for each in value_outlines(values) if each.fate is fate]
