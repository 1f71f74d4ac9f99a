"""The columns, heat maps and sentences of a matrix, which the reports and the window share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from grfscope.matrix.compiling import Built, Matrix, Result
from grfscope.matrix.grid import Grid
from grfscope.support.numbers import count, figure
from grfscope.views.labels import demangle, labels

FAILED = "failed"
_MOST_LINES = 8


class MatrixColumn(Struct, frozen=True):
    title: str
    text: Callable[[Result], str]
    number: Callable[[Result], float | None] | None = None


class HeatMap(Struct, frozen=True):
    title: str
    colour: str
    """The name of a colour of the theme."""
    text: Callable[[Result], str]
    heat: Callable[[Grid, Result], float]


def threads_per_eu(built: Built) -> float | None:
    return built.resources.resident_threads


def _figure(title: str, read: Callable[[Built], float | None], failed: str = "") -> MatrixColumn:
    def number(result: Result) -> float | None:
        return read(result.built) if result.built else None

    def text(result: Result) -> str:
        if result.built is None:
            return failed
        return "?" if (value := number(result)) is None else figure(value)

    return MatrixColumn(title, text, number)


def _target(title: str, asked: Callable[[Result], int | None], used: MatrixColumn) -> MatrixColumn:
    """Show what the compiler used, and what was asked for where that differs."""
    assert used.number
    read = used.number

    def text(result: Result) -> str:
        wanted, got = asked(result), read(result)
        if wanted and got and wanted != got:
            return f"{used.text(result)} (not {wanted})"
        return str(got or wanted or "")

    return MatrixColumn(title, text, lambda result: read(result) or asked(result))


SPILL = _figure("Spill bytes", lambda each: each.summary.spill_bytes, FAILED)
THREADS = _figure("Threads per EU", threads_per_eu)
_FIGURES = (
    _target("SIMD", lambda each: each.variant.simd, _figure("", lambda each: each.simd)),
    _target("GRF", lambda e: e.variant.grf_count, _figure("", lambda e: e.resources.grf_count)),
    SPILL,
    THREADS,
    _figure("SLM bytes", lambda each: each.resources.slm_bytes),
    _figure("Private bytes", lambda each: each.resources.private_bytes),
    _figure("Instructions", lambda each: each.resources.instructions),
    _figure("Bank conflicts", lambda each: each.resources.bank_conflicts),
)


def _occupancy(_: Grid, result: Result) -> float:
    most = result.built and result.built.resources.most_threads_per_eu
    return min((threads_per_eu(result.built) or 0) / most, 1) if result.built and most else 0


HEAT_MAPS = (
    HeatMap("Spill bytes", "spill", SPILL.text, Grid.heat),
    HeatMap("Threads per EU", "pressure", THREADS.text, _occupancy),
)


def kernel_labels(matrix: Matrix) -> dict[str, str]:
    names = {name: demangle(name) for name in matrix.kernels}
    short = labels(list(names.values()))
    return {name: short[shown] for name, shown in names.items()}


def columns(matrix: Matrix) -> list[MatrixColumn]:
    """The kernel comes first, and then a column for each define."""
    names = kernel_labels(matrix)
    found = [MatrixColumn("Kernel", lambda each: names.get(each.kernel or "", ""))]
    for at, (name, values) in enumerate(matrix.plan.axes.defines):
        text = partial(_value, at)
        are_numbers = all(each.isdecimal() and len(each) < 19 for each in values)
        found.append(MatrixColumn(name, text, partial(_number, at) if are_numbers else None))
    return [*found, MatrixColumn("Device", lambda each: each.variant.device), *_FIGURES]


def _value(at: int, result: Result) -> str:
    return result.variant.defines[at][1]


def _number(at: int, result: Result) -> int:
    return int(_value(at, result))


def describe(result: Result) -> str:
    if result.error:
        return brief(result.error)
    return "\n".join(f"{each.title}: {each.text(result)}" for each in _FIGURES)


def brief(error: str) -> str:
    """The compiler's later messages mostly follow from its first."""
    lines = error.split("\n")
    more = len(lines) - _MOST_LINES
    return "\n".join([*lines[:_MOST_LINES], *[f"… and {count(more, 'more line')}"] * (more > 0)])


def tally(matrix: Matrix) -> str:
    size, done = matrix.plan.axes.size, matrix.done.values()
    failed = sum(bool(results[0].error) for results in done)
    clean = sum(all(each.spill_bytes == 0 for each in results) for results in done)
    spilling = sum(any(each.spill_bytes for each in results) for results in done)
    parts = {
        "without spills": clean,
        "with spills": spilling,
        "of unknown spill size": len(done) - clean - spilling - failed,
        FAILED: failed,
        "not compiled": size - len(done),
    }
    counts = ", ".join(f"{number:,} {name}" for name, number in parts.items() if number)
    return f"{count(size, 'variant')} of {matrix.plan.source.name}: {counts}."


def compiler(matrix: Matrix) -> str:
    built = next((each.built for each in matrix.results if each.built), None)
    return f"Recorded from {built.summary.compiler}. Sizes are per thread." if built else ""


def errors(matrix: Matrix) -> dict[str, list[str]]:
    """Return each message once, with the variants that failed with it."""
    found: dict[str, list[str]] = {}
    for each in matrix.results:
        if each.error:
            found.setdefault(each.error, []).append(str(each.variant))
    return found
