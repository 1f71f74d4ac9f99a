"""The model's figures over the range of one option."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from grfscope.options.settings import OptionSpec, Setting, option_spec, options_of
from grfscope.support.errors import GrfscopeError
from grfscope.tuning.changes import Change, Edit
from grfscope.tuning.figures import Figures
from grfscope.tuning.results import Sweep
from grfscope.tuning.trials import Trial, run_trial
from grfscope.tuning.tuned_kernel import TunedKernel
from grfscope.workers.pool import Pool

_FACTORS = (0, 0.125, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 8)
_SHORT_RANGE = 16


def sweep_values(spec: OptionSpec, current: Setting) -> tuple[Setting, ...]:
    """Return every value of a short range; else values around the default, and both ends."""
    if isinstance(spec.default, bool):
        return False, True
    if isinstance(spec.default, str) or spec.low is None or spec.high is None:
        return spec.choices
    is_whole = isinstance(spec.default, int)
    if is_whole and spec.high - spec.low <= _SHORT_RANGE:
        return tuple(range(int(spec.low), int(spec.high) + 1))
    scale = spec.default or (spec.high - spec.low) / _FACTORS[-1]
    around = (round(scale * factor, 0 if is_whole else 2) for factor in _FACTORS)
    numbers = {spec.low, spec.high, float(current), *around}
    return tuple(spec.convert(each) for each in sorted(numbers) if spec.low <= each <= spec.high)


def run_sweep(tuned: TunedKernel, key: str, pool: Pool, found: Callable[[Sweep], None]) -> Sweep:
    spec = option_spec(key)
    if spec not in options_of(tuned.kernel.facts.level):
        raise GrfscopeError(f"this kernel does not go through {spec.group}, so {key} has no effect")
    values = sweep_values(spec, tuned.options.value(key))
    figures: dict[Setting, Figures | None] = {}

    def note(value: Setting, trial: Trial) -> None:
        figures[value] = trial.figures
        found(Sweep(key, values, dict(figures)))

    for value in values:
        change = Change().plus(Edit(key, value))
        work = partial(run_trial, options=change.options(tuned.options))
        pool.submit(tuned.bench_for(change, pool.meanwhile), work, partial(note, value))
    pool.finish()
    return Sweep(key, values, figures)
