"""The pass: an attempt without a limit, and a second one without what did not fit."""

from __future__ import annotations

import itertools
import math
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from msgspec import Struct

from grfscope.options.tree import CseOptions
from grfscope.tree.cse.budget import Setup
from grfscope.tree.cse.counting import CseCandidate, count
from grfscope.tree.cse.numbering import Numbering
from grfscope.tree.cse.rewrite import CseAttempt, Rewriter
from grfscope.tree.cse.skipper import Skip, Skipper
from grfscope.tree.ir import Body
from grfscope.views.runs import Progress, no_progress

_TEMPORARY = re.compile(r"tmp(?:_(\d{1,9}))?", re.ASCII)
_SCAN_WORK = 200_000
"""The most scope visits spent on trying every limit in turn. Beyond it, the search bisects."""
_MOST_SEARCHED = 1500
"""The most scopes that a searched body may have. Beyond it, even bisection is too slow."""


class CseResult(Struct, frozen=True):
    limit: int
    final: CseAttempt
    skips: Mapping[CseCandidate, Skip]


class Sharing:
    """The part of the pass that is independent of the limit, so that many limits can be tried."""

    def __init__(
        self,
        body: Body,
        taken: Collection[str],
        numbering: Numbering,
        setup: Setup,
        options: CseOptions,
        progress: Progress = no_progress,
    ) -> None:
        self.body, self.options, self.sizes = body, options, setup.sizes(options)
        self._taken, self.numbering = taken, numbering
        self._first_name = setup.first_name if options.first_name < 0 else options.first_name
        progress("Counting expressions")
        self.candidates = count(body, numbering, options)
        progress("Sharing expressions")
        self.first = self._attempt(0, ())
        self._skipper = Skipper(self.first, self.sizes, options)

    @cached_property
    def unlimited_usage(self) -> list[int]:
        return self.first.body.usage(self.sizes)

    def under(self, limit: int, progress: Progress = no_progress) -> CseResult:
        skips = self._skipper.skips(limit, progress)
        if not skips:
            return CseResult(limit, self.first, skips)
        progress("Sharing what fits")
        return CseResult(limit, self._attempt(len(self.first.temporaries), skips), skips)

    @cached_property
    def safe_limits(self) -> dict[CseCandidate, int]:
        """Return the peak usage during each temporary's life. Any limit from there up keeps it."""
        body, peaks = self.first.body, list(self.unlimited_usage)
        limits = {}
        for position in reversed(range(len(peaks))):
            inner = position + 1
            while inner < body.ends[position]:
                peaks[position] = max(peaks[position], peaks[inner])
                inner = max(body.ends[inner], inner + 1)
            variable = body.statements[position].variable
            if variable is not None and variable in self.first.temporaries:
                limits[self.first.temporaries[variable].candidate] = peaks[position]
        return limits

    @property
    def is_searchable(self) -> bool:
        return len(self._skipper) <= _MOST_SEARCHED

    def limit_to_keep(self, candidate: CseCandidate, above: int) -> int:
        """Return a limit at which a skipped expression stays, and one step below which it goes.

        The choice is greedy, so a higher limit can drop it again. In a small body this is the
        lowest such limit.
        """
        step = math.gcd(self.sizes.alloc, self.sizes.let)
        limits = range(above // step * step + step, self.safe_limits[candidate] + step, step)

        def stays(limit: int) -> bool:
            return candidate not in self._skipper.skips(limit)

        if len(limits) * len(self._skipper) <= _SCAN_WORK:
            return next(filter(stays, limits))
        return limits[bisect_left(limits, True, hi=len(limits) - 1, key=stays)]

    def _attempt(self, names_used: int, skipped: Collection[CseCandidate]) -> CseAttempt:
        names = itertools.islice(self._names(), names_used, None)
        rewriter = Rewriter(self.candidates, self.numbering, self.options, names, skipped)
        return rewriter.rewrite(self.body)

    def _names(self) -> Iterator[str]:
        names = (f"tmp_{each}" if each else "tmp" for each in itertools.count(self._first_name))
        return (name for name in names if name not in self._taken)


def next_name(names: Iterable[str]) -> int:
    """Return the number that follows those of the temporaries among these names."""
    matches = filter(None, map(_TEMPORARY.fullmatch, names))
    return max((int(match[1] or 0) + 1 for match in matches), default=0)
