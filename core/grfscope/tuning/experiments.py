"""The entry points of tune, distance and sweep. A `found` callback receives partial results."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from grfscope.options.settings import Options
from grfscope.tuning.distance import find_distance
from grfscope.tuning.results import Distance, Sweep, Tuning
from grfscope.tuning.search import Search
from grfscope.tuning.sweep import run_sweep
from grfscope.tuning.trials import run_trial
from grfscope.tuning.tuned_kernel import TunedKernel
from grfscope.views.runs import Kernel, Progress, no_progress
from grfscope.workers.pool import Pool


def _unwatched(_: object) -> None:
    """Ignore partial results."""


def tune(
    kernel: Kernel,
    options: Options,
    progress: Progress = no_progress,
    found: Callable[[Tuning], None] = _unwatched,
    *,
    found_distance: Callable[[Distance | None], None] | None = None,
    confirm: bool = True,
    jobs: int | None = None,
) -> Tuning:
    """Search for changes. With `found_distance`, also compute the distance to zero."""
    tuned = TunedKernel(kernel, options, progress)
    with Pool(progress, jobs) as pool:
        search = Search(tuned, pool, found)
        search.start()
        start = search.result
        if found_distance and (start.spills or start.doubt):
            work = partial(find_distance, options=options, doubt=start.doubt)
            pool.submit(tuned.bench, work, found_distance)
        search.combine()
        if confirm:
            search.confirm()
        pool.finish()
        return search.result


def distance(kernel: Kernel, options: Options, progress: Progress = no_progress) -> Distance | None:
    """Compute the distance to zero. Each run depends on the last, so this uses one core."""

    def report(_: str) -> None:
        progress("Finding the distance to zero")

    tuned, doubt = TunedKernel(kernel, options, progress), None
    if tuned.is_comparable:
        doubt = tuned.doubt(run_trial(tuned.bench, report, options=options).figures, progress)
    return find_distance(tuned.bench, report, options=options, doubt=doubt)


def sweep(
    kernel: Kernel,
    options: Options,
    key: str,
    progress: Progress = no_progress,
    found: Callable[[Sweep], None] = _unwatched,
    *,
    jobs: int | None = None,
) -> Sweep:
    tuned = TunedKernel(kernel, options, progress)
    with Pool(progress, jobs) as pool:
        return run_sweep(tuned, key, pool, found)
