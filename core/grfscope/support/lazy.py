"""Collections whose items are made when they are first read. Another process gets plain ones."""

from __future__ import annotations

from collections.abc import (
    Callable,
    Collection,
    ItemsView,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
    ValuesView,
)
from typing import Any, Generic, TypeVar, overload

K = TypeVar("K")
T = TypeVar("T")


class LazyList(Sequence[T], Generic[T]):
    """`make` returns all the items at once."""

    _all: list[T] | None = None

    def __init__(self, make: Callable[[], list[T]]) -> None:
        self._make: Callable[[], list[T]] = make

    @property
    def _items(self) -> list[T]:
        # In Python 3.11 a cached_property would hold one lock for all lists of all threads.
        if self._all is None:
            items = self._all = self._make()
            self._make = lambda: items  # This frees what they were made from.
        return self._all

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

    def __add__(self, other: Iterable[T]) -> list[T]:
        return [*self, *other]

    def __radd__(self, other: Iterable[T]) -> list[T]:
        return [*other, *self]

    def __repr__(self) -> str:
        return repr(self._items)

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


class LazyDict(Mapping[K, T], Generic[K, T]):
    """`make` returns the item of a key, or raises KeyError. A look-up does not read `keys`."""

    _all: dict[K, T] | None = None

    def __init__(self, keys: Collection[K], make: Callable[[K], T]) -> None:
        self._keys, self._make = keys, make
        self._made: dict[K, T] = {}

    @property
    def _items(self) -> dict[K, T]:
        if self._all is None:
            self._all = {key: self[key] for key in self._keys}
        return self._all

    def __getitem__(self, key: K) -> T:
        if key not in self._made:
            self._made[key] = self._make(key)
        return self._made[key]

    def __contains__(self, key: object) -> bool:
        return key in self._made or key in self._keys

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[K]:
        return iter(self._keys)

    def get(self, key: K, default: Any = None, /) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def values(self) -> ValuesView[T]:
        return self._items.values()

    def items(self) -> ItemsView[K, T]:
        return self._items.items()

    def copy(self) -> dict[K, T]:
        return self._items.copy()

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self._items,)
