"""Record a generated kernel, resizing it until the compiler finds the pressure it aims at."""

from __future__ import annotations

import tempfile
from pathlib import Path

from msgspec import Struct

from measure import compiler, dumps, record
from measure.compiler import Compile, Job
from measure.generate import SMALLEST_SIZE, Finished, Sketch

ATTEMPTS = 3
MOST_INSTRUCTIONS = 1500
LOCAL_LOAD = 0.85  # Below this, the compiler may allocate without printing any pressure.


class _Attempt(Struct, frozen=True):
    size: int
    job: Job
    done: Compile
    load: float | None  # None where local allocation sufficed
    instructions: int

    def miss(self, aim: float) -> float:
        """How far from the aim it is, as a share of the register file."""
        load = min(aim, LOCAL_LOAD) if self.load is None else self.load
        too_long = max(0.0, self.instructions / MOST_INSTRUCTIONS - 1)
        wrong_side = 0.1 if (load > 1) != (aim > 1) else 0.0
        return abs(load - aim) + 2 * too_long + wrong_side


def _attempt(sketch: Sketch, size: int, work: Path) -> _Attempt:
    job = sketch.job(size)
    done = compiler.run(job, work, record.DUMP_FLAGS)
    trace = done.traces[0]
    peak = dumps.peak(trace) or dumps.number(r"--hybrid RA--\n.*\n\s*--max RP: (\d+)", trace)
    before = dumps.read(done.allocation_dumps(done.kernel)["before.regAlloc"])
    load = peak / sketch.target.grf_count if peak else None
    return _Attempt(size, job, done, load, len(dumps.real(dumps.code(before))))


def _next_size(sketch: Sketch, attempts: list[_Attempt]) -> float:
    last = attempts[-1]
    if last.load is None:
        wanted = last.size * max(1.0, sketch.load / 0.7)
    elif len(attempts) > 1 and (earlier := attempts[-2]).load and earlier.load != last.load:
        slope = abs((last.size - earlier.size) / (last.load - earlier.load))
        wanted = last.size + slope * (sketch.load - last.load)
    else:
        fixed = min(sketch.family.fixed_values / sketch.target.values, last.load / 2)
        wanted = last.size * (sketch.load - fixed) / (last.load - fixed)
    longest = 0.97 * last.size * MOST_INSTRUCTIONS / last.instructions
    return min(max(wanted, last.size / 3), 2.5 * last.size, longest)


def _closest(sketch: Sketch, work: Path) -> _Attempt:
    tolerance = 0.05 if 0.85 < sketch.load < 1.15 else 0.15
    attempts: list[_Attempt] = []
    wanted = sketch.size_for(sketch.load)
    for _ in range(ATTEMPTS):
        size = max(SMALLEST_SIZE, round(wanted))
        if any(attempt.size == size for attempt in attempts):
            break
        attempts.append(_attempt(sketch, size, work))
        if attempts[-1].miss(sketch.load) <= tolerance:
            break
        wanted = _next_size(sketch, attempts)
    return min(attempts, key=lambda attempt: attempt.miss(sketch.load))


def record_kernel(kernel: Sketch | Finished, parent: Path) -> Path:
    """Return the kernel's new case folder under `parent`.  Only the compiler steers its size."""
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        if isinstance(kernel, Finished):
            job, done = kernel.job, compiler.run(kernel.job, work, record.DUMP_FLAGS)
        else:
            best = _closest(kernel, work)
            job, done = best.job, best.done
        record.keep(job, done, work, parent / kernel.name)
    return parent / kernel.name
