"""Find each kernel's counterpart in another build."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product, takewhile
from pathlib import Path

from grfscope.loading.names import file_name
from grfscope.views.runs import Kernel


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
    """Map indices of `first` to those of `second`. Equally alike kernels pair in their order."""
    named: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, identities in enumerate((first, second)):
        for index, each in enumerate(identities):
            named[each.name][side].append(index)
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for namesakes in named.values():
        is_lone = all(len(side) == 1 for side in namesakes)
        for i, j in sorted(product(*namesakes), key=lambda p: _distance(first[p[0]], second[p[1]])):
            a, b = first[i], second[j]
            if i not in pairs and j not in taken and (is_lone or not _differ(a.device, b.device)):
                pairs[i] = j
                taken.add(j)
    return dict(sorted(pairs.items()))


def _differ(a: str, b: str) -> bool:
    return bool(a and b) and a != b


def shared_folders(a: Identity, b: Identity) -> int:
    """Count the folder names that two paths share, from the innermost."""
    levels = zip(reversed(a.folder), reversed(b.folder), strict=False)
    return sum(1 for _ in takewhile(lambda names: names[0] == names[1], levels))


def _distance(a: Identity, b: Identity) -> tuple[int, ...]:
    return (
        _differ(a.device, b.device),
        a.platform != b.platform,
        -shared_folders(a, b),
        a.grf_count != b.grf_count,
        a.module != b.module,
        a.simd != b.simd,
        a.file != b.file,
        abs(a.instructions - b.instructions) if a.instructions and b.instructions else 0,
    )
