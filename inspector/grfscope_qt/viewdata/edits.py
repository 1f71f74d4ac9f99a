"""What has changed from one compile to the next, in the source files and in the kernel."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from rapidfuzz.distance import Indel

from grfscope.queries.resources import resources_of
from grfscope.support.numbers import figure
from grfscope.views.runs import Kernel
from grfscope.views.stage import Origin

_MOST_QUOTED = 12


class FileEdit(Struct, frozen=True):
    path: Path
    added: int
    removed: int
    lines: tuple[str, ...]
    """The first of the changed lines, each after its sign and its number."""

    def __str__(self) -> str:
        return f"{self.path.name} +{self.added:,} −{self.removed:,}"


def threads_per_eu(kernel: Kernel) -> float | None:
    return resources_of(kernel, Origin.RECORDED).resident_threads


def losses(before: Kernel, after: Kernel) -> list[str]:
    """An edit can cut the spills by giving up something that costs more."""
    found = []
    memories = {
        "private": (before.summary.private_bytes, after.summary.private_bytes),
        "shared local": (before.summary.slm_bytes, after.summary.slm_bytes),
    }
    for name, (old, new) in memories.items():
        if old is not None and new is not None and new > old:
            found.append(f"{new - old:,} B more {name} memory")
    if after.facts.simd < before.facts.simd:
        found.append(f"was SIMD{before.facts.simd}")
    most, left = threads_per_eu(before), threads_per_eu(after)
    if most and left is not None and left < most:
        found.append(f"{figure(left)} threads per EU instead of {figure(most)}")
    return found


def edits_between(before: Mapping[Path, str], after: Mapping[Path, str]) -> list[FileEdit]:
    changed = (path for path in {**after, **before} if before.get(path) != after.get(path))
    return [_edit(path, before.get(path, ""), after.get(path, "")) for path in changed]


def _edit(path: Path, before: str, after: str) -> FileEdit:
    old, new = before.splitlines(), after.splitlines()
    steps = list(Indel.editops(old, new))
    removed = [each.src_pos for each in steps if each.tag == "delete"]
    added = [each.dest_pos for each in steps if each.tag == "insert"]
    lines = sorted([*((at, 0, old[at]) for at in removed), *((at, 1, new[at]) for at in added)])
    quoted = (f"{'−+'[side]} {at + 1}: {text.strip()}" for at, side, text in lines[:_MOST_QUOTED])
    return FileEdit(path, len(added), len(removed), tuple(quoted))
