"""Lists whose items are made when they are first read. Another process receives plain lists."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar, overload

T = TypeVar("T")


class LazyList(Sequence[T], Generic[T]):
    """`make` returns all the items at once."""

    def __init__(self, make: Callable[[], list[T]]) -> None:
        self._make: Callable[[], list[T]] = make

    @cached_property
    def _items(self) -> list[T]:
        items = self._make()
        self._make = lambda: items  # This frees what they were made from.
        return items

    def _item(self, at: int) -> T:
        return self._items[at]

    @overload
    def __getitem__(self, at: int) -> T: ...

    @overload
    def __getitem__(self, at: slice) -> list[T]: ...

    def __getitem__(self, at: int | slice) -> T | list[T]:
        if isinstance(at, slice):
            return [*map(self._item, range(len(self))[at])]
        return self._item(at)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __eq__(self, other: object) -> bool:
        return self._items == other

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._items,)


class LazyItems(LazyList[T]):
    """`make` returns the item at an index, so that reading a few of them is quick."""

    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        super().__init__(lambda: [*map(self._item, range(length))])
        self._made: list[T | None] = [None] * length
        self._make_item = make

    def _item(self, at: int) -> T:
        item = self._made[at]
        if item is None:
            item = self._made[at] = self._make_item(at % len(self._made))
        return item

    def __len__(self) -> int:
        return len(self._made)
