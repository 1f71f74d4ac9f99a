"""The entry points of tune, distance and sweep. A `found` callback receives partial results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from grfscope.options.settings import Options
from grfscope.support.errors import InputError
from grfscope.target.machine import Machine
from grfscope.tuning.compiler_search import CompilerSearch, first_attempt
from grfscope.tuning.distance import find_distance
from grfscope.tuning.offers import Offers
from grfscope.tuning.results import Distance, Sweep, Tuning
from grfscope.tuning.search import ModelSearch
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
    attempts: Sequence[Kernel] = (),
    confirm: bool = True,
    use_model: bool = True,
    jobs: int | None = None,
) -> Tuning:
    """Search for changes. With `found_distance`, also compute the distance to zero.

    `attempts` are the kernels that were opened with it, among which its first attempt may be.
    """

    def changed() -> None:
        found(offers.result())

    first = first_attempt(kernel, attempts)
    tuned = TunedKernel(kernel, options, progress, first) if use_model else None
    machine = tuned.machine if tuned else _compiled_for(kernel)
    with Pool(progress, jobs, "Trying changes") as pool:
        model = ModelSearch(tuned, pool, changed) if tuned else None
        compiler = CompilerSearch(kernel, machine, pool, changed)
        offers = Offers(kernel, machine, options, model, compiler, first)
        if confirm:
            compiler.start(options, first, is_needed=model is None)
        if model:
            model.start()
        if model and found_distance and (model.spills or model.doubt):
            work = partial(find_distance, options=options, doubt=model.doubt)
            pool.submit(model.tuned.bench, work, found_distance)
        compiler.combine()
        if model:
            model.combine()
            pool.finish()
            compiler.measure(each for each in model.best() if each.possible_today)
            pool.finish()
            for suggestion in offers.result().suggestions:
                model.run(suggestion.change)
        pool.finish()
        return offers.result()


def _compiled_for(kernel: Kernel) -> Machine:
    if kernel.machine is None:
        cause = "the compiler can only try changes on source, or on the finalizer's dumps"
        raise InputError(kernel.facts.path, None, cause)
    target = kernel.facts.model_target
    return kernel.machine.varied(target.grf_count, target.finalizer_options)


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
