"""Pair the kernels of two builds, and rank the regressions."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from grfscope.compare.matching import identity, match
from grfscope.compare.sides import Basis, Side, stated_sides
from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import FileSpills, Kernel, Progress

MOST_READ = 20
"""Of more pairs than this, the code of the most changed is read, and the headers of the rest."""

_FEWEST_CONFLICTS = 16


class Trend(StrEnum):
    WORSE = "worse"
    SAME = "same"
    BETTER = "better"
    UNKNOWN = "unknown"


class _Sizes(Struct, frozen=True):
    name: str
    a: int | None
    b: int | None


class Figure(_Sizes, frozen=True, kw_only=True):
    comparable: bool = True

    @property
    def change(self) -> int | None:
        known = self.comparable and self.a is not None and self.b is not None
        return (self.b or 0) - (self.a or 0) if known else None


class Pair(Struct, frozen=True, eq=False, dict=True):
    """One kernel in two builds."""

    a: Side
    b: Side

    @property
    def name(self) -> str:
        return self.b.kernel.facts.name

    @property
    def title(self) -> str:
        return " → ".join(dict.fromkeys(side.label for side in self.sides))

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.a, self.b

    @cached_property
    def spill(self) -> Figure:
        size = Figure("Spill bytes", self.a.outcome.spill_bytes, self.b.outcome.spill_bytes)
        registers = Figure("Spilled registers", self.a.spill_registers, self.b.spill_registers)
        return registers if size.change is None and registers.change is not None else size

    @property
    def loop_fills(self) -> Figure:
        return Figure("Fills in loops", *(side.outcome.fills_in_loops for side in self.sides))

    @cached_property
    def private(self) -> Figure:
        """Per work item, since a thread's share changes with the SIMD width."""
        sizes = [side.kernel.summary.private_bytes for side in self.sides]
        widths = [side.kernel.facts.simd for side in self.sides]
        if not all(widths):
            return Figure("Private bytes", *sizes)
        shares = (size and -(-size // simd) for size, simd in zip(sizes, widths, strict=True))
        return Figure("Private bytes per work item", *shares)

    @cached_property
    def width(self) -> Figure:
        """Platforms differ in the widths that they have, so only those of one compare."""
        a, b = (side.kernel.facts for side in self.sides)
        alike = a.platform == b.platform or not (a.platform and b.platform)
        return Figure("SIMD width", a.simd or None, b.simd or None, comparable=alike)

    @cached_property
    def threads(self) -> Figure:
        """Where shared local memory spreads the threads unevenly, those of the fullest EU."""
        threads = (side.resources.resident_threads for side in self.sides)
        counts = (None if each is None else math.ceil(each) for each in threads)
        return Figure("Threads per EU", *counts, comparable=self.width.comparable)

    @cached_property
    def bank_conflicts(self) -> Figure:
        """Platforms differ in what they count as a conflict."""
        counts = (side.resources.bank_conflicts for side in self.sides)
        return Figure("Bank conflicts", *counts, comparable=self.width.comparable)

    @property
    def peak(self) -> Figure:
        """In registers, or in bytes at a level that has only those."""
        in_bytes = self._peak.change is None and self._peak_bytes.change is not None
        return self._peak_bytes if in_bytes else self._peak

    @property
    def _peak_bytes(self) -> Figure:
        return Figure("Peak bytes", self.a.outcome.peak_bytes, self.b.outcome.peak_bytes)

    @property
    def _peak(self) -> Figure:
        a, b = self.sides
        alike = a.is_allocated == b.is_allocated
        name = "Peak after allocation" if alike and a.is_allocated else "Peak pressure"
        return Figure(name, a.outcome.peak, b.outcome.peak, comparable=alike)

    @cached_property
    def costs(self) -> tuple[Figure, ...]:
        """The figures that make a pair better or worse, the weightiest first."""
        a, b = self.a.outcome, self.b.outcome
        trees = a.tree, b.tree
        return (
            self.spill,
            self.loop_fills,
            Figure("Fills", a.fills, b.fills),
            Figure("Spills", a.spills, b.spills),
            Figure("Flag spill moves", _moves(a.flag_spill), _moves(b.flag_spill)),
            Figure("Address spill moves", _moves(a.address_spill), _moves(b.address_spill)),
            Figure("Bytes over the limit", *(t.excess_bytes if t else None for t in trees)),
            Figure("Operations", *(t.operations if t else None for t in trees)),
        )

    @property
    def figures(self) -> list[Figure]:
        """Those that either side has, without the spills of a file that neither spills."""
        a, b = self.a.outcome, self.b.outcome
        values = (None if each.spilled is None else len(each.spilled) for each in (a, b))
        taken = [side.resources for side in self.sides]
        sharing, times = (a.cse, b.cse), (a.samples, b.samples)
        others = [
            Figure("Spilled values", *values),
            *self.costs[1:],
            self.private,
            Figure("Remat added", a.remat_added, b.remat_added),
            Figure("Shared expressions", *(each.shared if each else None for each in sharing)),
            Figure("Skipped expressions", *(each.skipped if each else None for each in sharing)),
            self._peak,
            self._peak_bytes,
            self.threads,
            Figure("Shared local bytes", *(each.slm_bytes for each in taken)),
            Figure("Instructions", *(each.instructions for each in taken)),
            self.bank_conflicts,
            Figure("Stall samples", *(each.total if each else None for each in times)),
            Figure("Samples on spill code", *(t.on_spill_code if t else None for t in times)),
        ]
        known = [self.spill] * (self.spill.a is not None or self.spill.b is not None)
        return known + [each for each in others if each.a or each.b]

    @cached_property
    def _growth(self) -> tuple[int, ...]:
        failed = bool(self.b.outcome.failure) - bool(self.a.outcome.failure)
        spill, *others = (each.change or 0 for each in self.costs)
        hidden = self.private.change or 0, -(self.width.change or 0)
        # A build can lose its spills by moving an array to memory or by running fewer lanes. So a
        # loss in either outweighs the spill size, and a gain in either does not.
        return failed, any(each > 0 for each in hidden), spill, *hidden, *others, *self._slowdown

    @property
    def _slowdown(self) -> tuple[int, int]:
        """What decides between builds that spill alike. A few conflicts come with any edit."""
        if self.spill.change is None:
            return 0, 0
        conflicts = self.bank_conflicts
        change, most = conflicts.change or 0, max(conflicts.a or 0, conflicts.b or 0)
        is_telling = abs(change) >= max(_FEWEST_CONFLICTS, most / 4)
        return -(self.threads.change or 0), change * is_telling

    @property
    def trend(self) -> Trend:
        """Pressure decides only at a level that has no spills."""
        change = next(filter(None, self._growth), self.spill.change)
        is_gen = any(side.kernel.facts.level.records_spills for side in self.sides)
        if change is None and self.spill.a is None and self.spill.b is None and not is_gen:
            change = self.peak.change
        if change is None:
            return Trend.UNKNOWN
        return Trend.WORSE if change > 0 else Trend.BETTER if change < 0 else Trend.SAME

    @property
    def rank(self) -> tuple[int, ...]:
        """Sorts the worst regression first, then the greatest gains, then what did not change."""
        trend = self.trend
        order = (Trend.WORSE, Trend.BETTER, Trend.UNKNOWN, Trend.SAME).index(trend)
        sign = 1 if trend is Trend.BETTER else -1
        return order, *(sign * each for each in (*self._growth, self.peak.change or 0))

    def read(self, progress: Progress) -> Pair:
        progress(f"Reading {self.title}")
        return Pair(self.a.read(progress), self.b.read(progress))

    def released(self) -> Pair:
        return Pair(self.a.released(), self.b.released())


class ComparedBuild(Struct, frozen=True):
    title: str
    kernels: Sequence[Kernel]
    basis: Basis


class Comparison(Struct, frozen=True):
    titles: tuple[str, str]
    pairs: Sequence[Pair]
    only_a: Sequence[Side]
    only_b: Sequence[Side]
    problems: Sequence[str]


def pair_up(
    a: ComparedBuild, b: ComparedBuild, *, across_names: bool = False, problems: Sequence[str] = ()
) -> Comparison:
    """Pair shipped attempts, from their headers. `across_names` pairs two lone kernels anyway."""
    first = stated_sides(a.kernels, a.basis, b.kernels)
    second = stated_sides(b.kernels, b.basis, a.kernels)
    matched = match(*([identity(side.kernel) for side in sides] for sides in (first, second)))
    if across_names and len(first) == len(second) == 1:
        matched = {0: 0}
    taken = set(matched.values())
    return Comparison(
        (a.title, b.title),
        sorted((Pair(first[i], second[j]) for i, j in matched.items()), key=lambda p: p.rank),
        [side for index, side in enumerate(first) if index not in matched],
        [side for index, side in enumerate(second) if index not in taken],
        problems,
    )


def read_pairs(
    listed: Comparison,
    progress: Progress,
    visit: Callable[[Pair], object] = lambda _: None,
    *,
    most: int | None = MOST_READ,
) -> Comparison:
    """Read the pairs' code and rank them again. `visit` sees each while it has its runs."""
    pairs, problems = [], list(listed.problems)
    for index, pair in enumerate(listed.pairs):
        lacking = pair.a.lacks_figures or pair.b.lacks_figures
        if lacking or most is None or index < most:
            try:
                read = pair.read(progress)
                visit(read)
                pair = read if len(listed.pairs) == 1 else read.released()
            except GrfscopeError as error:
                problems.append(str(error))
                if lacking:
                    continue
        pairs.append(pair)
    if listed.pairs and not pairs:
        raise GrfscopeError("\n".join(dict.fromkeys(problems)))
    pairs.sort(key=lambda pair: pair.rank)
    return replace(listed, pairs=pairs, problems=list(dict.fromkeys(problems)))


def _moves(spills: FileSpills | None) -> int | None:
    return spills.loads + spills.stores if spills else None
