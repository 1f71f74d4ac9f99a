"""Pair kernels with the entries of a first release's baseline, which did not tell builds apart."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

from grfscope.compare.matching import Identity


def pair_with_merged(
    kernels: Mapping[int, Identity], entries: Sequence[Identity], sizes: Sequence[int | None]
) -> dict[int, int]:
    """Pair by file and target. Equally near ones pair by size, the unchanged ones first.

    The entries are sorted by their `sizes`, in spilled registers. Return each kernel's entry.
    """
    found: dict[int, int] = {}
    every, free, stored_sizes = _Catalogue(entries), _Catalogue(entries), set(sizes)
    smallest_first = sorted(kernels.items(), key=lambda k: (k[1].spill_registers, -k[0]))
    unchanged_first = sorted(smallest_first, key=lambda k: k[1].spill_registers not in stored_sizes)
    for index, kernel in unchanged_first:
        if place := next((each for each in _places(kernel) if every.suited(each, kernel)), None):
            unused = free.suited(place, kernel)
            # An entry may serve twice: equal lines of a log were listed once.
            own = unused or every.suited(place, kernel)
            least = bisect_left(sizes, kernel.spill_registers, key=lambda size: size or 0)
            roomy = (each[bisect_left(each, least)] for each in own if each[-1] >= least)
            found[index] = min(roomy, default=max(each[-1] for each in own))
            if unused:
                free.remove(found[index])
    for index, kernel in reversed(smallest_first):
        if index not in found and (alike := free.suited(kernel.name, kernel)):
            found[index] = max(each[-1] for each in alike)
            free.remove(found[index])
    return found


def _places(kernel: Identity) -> list[tuple[str, ...]]:
    """Return the file's path, and each shorter end of it."""
    return [(*kernel.folder[start:], kernel.file) for start in range(len(kernel.folder) + 1)]


class _Catalogue:
    """The sorted indices of entries, under their name and each of their places, by target."""

    def __init__(self, entries: Sequence[Identity]) -> None:
        self._lists: dict[Hashable, dict[Identity, list[int]]] = defaultdict(dict)
        self._homes: list[list[list[int]]] = []
        for index, entry in enumerate(entries):
            target = Identity(
                "", (), "", entry.platform, entry.simd, entry.grf_count, device=entry.device
            )
            keys = entry.name, *_places(entry)
            self._homes.append([self._lists[key].setdefault(target, []) for key in keys])
            for indices in self._homes[index]:
                indices.append(index)

    def suited(self, key: Hashable, kernel: Identity) -> list[list[int]]:
        """Return a list for each target that may be the kernel's. None is empty."""
        lists = self._lists[key].items()
        return [indices for target, indices in lists if indices and target.may_be_for(kernel)]

    def remove(self, index: int) -> None:
        for indices in self._homes[index]:
            del indices[bisect_left(indices, index)]
