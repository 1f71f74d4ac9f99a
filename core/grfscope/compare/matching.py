"""Find each kernel's counterpart in another build."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product, takewhile
from pathlib import Path

from grfscope.loading import summary
from grfscope.loading.names import file_name
from grfscope.runs import Kernel


@dataclass(frozen=True)
class Identity:
    """The name pairs kernels. The rest decides between several of one name."""

    name: str
    folder: tuple[str, ...]
    module: str
    platform: str
    simd: int
    grf_count: int
    instructions: int = 0


def whereabouts(path: str) -> tuple[tuple[str, ...], str]:
    """Return a dump's folder and the driver's name for its program."""
    portable = Path(path.replace("\\", "/"))
    return portable.parts[:-1], file_name(portable).module


def identity(kernel: Kernel) -> Identity:
    facts = kernel.facts
    return Identity(
        facts.name, *whereabouts(str(facts.path)), facts.platform, facts.simd, facts.grf_count,
        summary(kernel).instructions or 0,
    )  # fmt: skip


def match(first: Sequence[Identity], second: Sequence[Identity]) -> dict[int, int]:
    """Map indices of `first` to those of `second`. Equally alike kernels pair in their order."""
    named: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, identities in enumerate((first, second)):
        for index, each in enumerate(identities):
            named[each.name][side].append(index)
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for namesakes in named.values():
        for i, j in sorted(product(*namesakes), key=lambda p: _distance(first[p[0]], second[p[1]])):
            if i not in pairs and j not in taken:
                pairs[i] = j
                taken.add(j)
    return dict(sorted(pairs.items()))


def _distance(a: Identity, b: Identity) -> tuple[int, ...]:
    levels = zip(reversed(a.folder), reversed(b.folder), strict=False)
    shared = sum(1 for _ in takewhile(lambda names: names[0] == names[1], levels))
    return (
        -shared,
        a.module != b.module,
        a.platform != b.platform,
        a.grf_count != b.grf_count,
        a.simd != b.simd,
        abs(a.instructions - b.instructions) if a.instructions and b.instructions else 0,
    )
