"""Find each kernel's counterpart in another build."""

from __future__ import annotations

import sys
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from operator import attrgetter
from pathlib import Path

from msgspec import Struct

from grfscope.loading.names import file_name
from grfscope.support.grouping import grouped
from grfscope.views.runs import Kernel


class Identity(Struct, frozen=True):
    """The name pairs kernels. The rest decides between several of one name."""

    name: str
    folder: tuple[str, ...]
    module: str
    platform: str
    simd: int
    grf_count: int
    instructions: int = 0
    device: str = ""
    file: str = ""
    spill_registers: int = 0

    def may_be_for(self, other: Identity) -> bool:
        """Whether nothing that both state of their targets differs."""
        pairs = (
            (self.device, other.device), (self.platform, other.platform),
            (self.grf_count, other.grf_count), (self.simd, other.simd),
        )  # fmt: skip
        return all(a == b or not (a and b) for a, b in pairs)


_Key = Callable[[Identity], Hashable]


def whereabouts(path: str) -> tuple[tuple[str, ...], str, str]:
    """Return a dump's folder, the driver's name for its program, and the file's name."""
    portable = Path(path.replace("\\", "/"))
    return portable.parts[:-1], file_name(portable).module, portable.name


def identity(kernel: Kernel) -> Identity:
    facts, about = kernel.facts, kernel.summary
    folder, module, file = whereabouts(str(facts.path))
    return Identity(
        facts.name, folder, module, facts.platform, facts.simd, facts.grf_count,
        about.instructions or 0, about.device, file, about.spill_registers or 0,
    )  # fmt: skip


def match(first: Sequence[Identity], second: Sequence[Identity]) -> dict[int, int]:
    """Map indices of `first` to those of `second`. Equally alike kernels pair in their order.

    The most alike pair first: by platform, shared folders, register count, module, SIMD width and
    file, in that order, and then by size. Kernels for two devices pair only if they are alone.
    """
    pairs: dict[int, int] = {}
    taken: set[int] = set()

    def refine(ours: list[int], theirs: list[int], steps: Sequence[Sequence[_Key]]) -> None:
        """Pair within the groups of each key of the first step, and last among all that is left."""
        if not steps:
            for i, j in _by_size({i: first[i] for i in ours}, {j: second[j] for j in theirs}):
                pairs[i] = j
                taken.add(j)
            return
        for key in (*steps[0], _anything):
            others = grouped((key(second[j]), j) for j in theirs)
            for value, alike in grouped((key(first[i]), i) for i in ours).items():
                if value is not None and value in others:
                    refine(alike, others[value], steps[1:])
            ours = [i for i in ours if i not in pairs]
            theirs = [j for j in theirs if j not in taken]
            if not (ours and theirs):
                return

    namesakes = grouped((each.name, j) for j, each in enumerate(second))
    for name, ours in grouped((each.name, i) for i, each in enumerate(first)).items():
        theirs = namesakes.get(name, [])
        if len(ours) == len(theirs) == 1:
            pairs[ours[0]] = theirs[0]
        elif theirs:
            deepest = max(len(first[i].folder) for i in ours)
            folders = [partial(_innermost, depth) for depth in range(deepest, 0, -1)]
            rest = ([attrgetter(each)] for each in ("grf_count", "module", "simd", "file"))
            refine(ours, theirs, [[attrgetter("platform")], folders, *rest])
    return dict(sorted(pairs.items()))


def _anything(_: Identity) -> bool:
    return True


def _innermost(depth: int, kernel: Identity) -> tuple[str, ...] | None:
    return kernel.folder[-depth:] if len(kernel.folder) >= depth else None


def _by_size(ours: dict[int, Identity], theirs: dict[int, Identity]) -> Iterator[tuple[int, int]]:
    """Pair the nearest in instructions first. An unknown size is equal to any.

    A kernel does not look past the next size of its own device, whose kernels are nearer there.
    So one pairing changes the distances of only a few others.
    """
    free = _Unpaired(theirs)
    alike = grouped(((each.device, each.instructions), i) for i, each in reversed(ours.items()))
    sizes = grouped(sorted(alike))
    # A bound is at most the group's distance, and is raised where the true one is greater.
    bounds = dict.fromkeys(alike, 0)
    heap = sorted((0, waiting[-1], group) for group, waiting in alike.items())

    def queue(group: tuple[str, int], bound: int) -> None:
        if waiting := alike.get(group):
            bounds[group] = bound
            heappush(heap, (bound, waiting[-1], group))

    while heap:
        bound, i, group = heappop(heap)
        if bound != bounds[group] or alike[group][-1:] != [i]:
            continue  # A later entry stands for the group.
        device, size = group
        at = bisect_left(sizes[device], size)
        smaller = sizes[device][at - 1] if at else 0
        larger = sizes[device][at + 1] if at + 1 < len(sizes[device]) else sys.maxsize
        if (nearest := free.nearest(ours[i], range(smaller + 1, larger))) is None:
            continue
        distance, j = nearest
        if distance == bound:
            free.take(j)
            yield alike[group].pop(), j
        queue(group, distance)
        if not alike[group]:
            del sizes[device][at]
            queue((device, smaller), 0)
            queue((device, larger), 0)


class _Unpaired:
    """The kernels that are still free, as sorted lists for each device."""

    def __init__(self, kernels: dict[int, Identity]) -> None:
        self._kernels = kernels
        self._indices = grouped((each.device, j) for j, each in kernels.items())
        self._sized = {
            device: sorted((kernels[j].instructions, j) for j in indices)
            for device, indices in self._indices.items()
        }

    def nearest(self, kernel: Identity, within: range) -> tuple[int, int] | None:
        """Return the least difference in size, and the first index that has it."""
        size, found = kernel.instructions, []
        for device in (kernel.device, "") if kernel.device else self._indices:
            if not (sized := self._sized.get(device)):
                continue
            if not size:
                found.append((0, self._indices[device][0]))
                continue
            above = bisect_left(sized, (size, 0))
            below = bisect_left(sized, (sized[max(above - 1, 0)][0], 0))
            for other, j in (sized[0], sized[below], *sized[above : above + 1]):
                if not other or other in within:
                    found.append((abs(size - other) if other else 0, j))
        return min(found, default=None)

    def take(self, index: int) -> None:
        kernel = self._kernels[index]
        indices, sized = self._indices[kernel.device], self._sized[kernel.device]
        del indices[bisect_left(indices, index)]
        del sized[bisect_left(sized, (kernel.instructions, index))]
