"""A matrix as text, JSON, CSV or HTML."""

from __future__ import annotations

import json
import shlex
import textwrap
from collections.abc import Callable

from grfscope.matrix.compiling import Matrix, Result
from grfscope.matrix.grid import grid_of
from grfscope.report.as_csv import csv_text
from grfscope.report.matrix import wording
from grfscope.report.pages import render
from grfscope.report.resources import resources_json
from grfscope.report.wording import table

SCHEMA = 1
_MOST_NAMED = 6
_RESOURCES = (
    "threads_per_eu", "slm_threads_per_eu", "slm_bytes", "private_bytes", "instructions",
    "bank_conflicts",
)  # fmt: skip


def _cells(matrix: Matrix) -> tuple[list[list[str]], str]:
    """Return the titles and a row per result, with each kernel's rows together, and the sides."""
    columns, order = wording.columns(matrix), {name: at for at, name in enumerate(matrix.kernels)}
    results = sorted(matrix.results, key=lambda each: order.get(each.kernel or "", 0))
    rows = [[column.text(each) for column in columns] for each in results]
    align = "".join(">" if each.number else "<" for each in columns)
    return [[each.title for each in columns], *rows], align


def _text(matrix: Matrix) -> str:
    lines = [wording.tally(matrix), "", *table(*_cells(matrix))]
    for message, variants in wording.errors(matrix).items():
        more = f" and {len(variants) - _MOST_NAMED:,} more" * (len(variants) > _MOST_NAMED)
        lines += ["", f"Failed: {'; '.join(variants[:_MOST_NAMED])}{more}"]
        lines.append(textwrap.indent(wording.brief(message), "  "))
    if built := [each for each in matrix.results if each.built]:
        worst = max(built, key=lambda each: each.spill_bytes or 0)
        lines += ["", wording.compiler(matrix)]
        if worst.spill_bytes:
            lines += ["To see why the worst one spills:", f"  {_why_command(matrix, worst)}"]
    return "\n".join(lines) + "\n"


def _why_command(matrix: Matrix, result: Result) -> str:
    plan = matrix.plan
    settings = result.variant.settings(plan.settings)
    is_one_of_many = len(matrix.kernels) > 1 or plan.kernel is not None
    named = {
        "--kernel": is_one_of_many and result.kernel,
        "--compiler": settings.compiler,
        "--device": settings.device,
        "--build-options": settings.build_options,
    }
    words = [f"{flag}={value}" for flag, value in named.items() if value]
    words += result.variant.overrides(plan.overrides).arguments()
    return shlex.join(["grfscope", "why", str(plan.source), *words])


def _entry(result: Result) -> dict[str, object]:
    variant, built = result.variant, result.built
    return {
        "defines": dict(variant.defines),
        "device": variant.device,
        "simd": built.simd if built else variant.simd,
        "grf_count": built.resources.grf_count if built else variant.grf_count,
        "requested": {"simd": variant.simd, "grf_count": variant.grf_count},
        "kernel": result.kernel,
        "spill_bytes": result.spill_bytes,
        "spill_registers": built.summary.spill_registers if built else None,
        "resources": resources_json(built.resources) if built else None,
        "error": result.error,
    }


def _json(matrix: Matrix) -> str:
    variants = [_entry(each) for each in matrix.results]
    return json.dumps({"schema": SCHEMA, "variants": variants}, indent=1) + "\n"


def _csv(matrix: Matrix) -> str:
    def row(result: Result) -> list[tuple[str, object]]:
        entry, variant = _entry(result), result.variant
        taken = resources_json(result.built.resources) if result.built else {}
        keys = ("device", "simd", "grf_count", "kernel", "spill_bytes", "spill_registers")
        return [
            *variant.defines,
            *((key, entry[key]) for key in keys),
            *((key, taken.get(key)) for key in _RESOURCES),
            ("requested_simd", variant.simd),
            ("requested_grf_count", variant.grf_count),
            ("error", result.error),
        ]

    rows = [row(each) for each in matrix.results]
    titles = [[title for title, _ in first] for first in rows[:1]]
    return csv_text([*titles, *([value for _, value in each] for each in rows)])


def _html(matrix: Matrix) -> str:
    rows, align = _cells(matrix)
    grids = {label: grid_of(matrix, name) for name, label in wording.kernel_labels(matrix).items()}
    page = render(
        "matrix.html", title=matrix.plan.source.name, matrix=matrix, wording=wording, rows=rows,
        align=align, grids=grids, sections={},
    )  # fmt: skip
    return str(page)


FORMATS: dict[str, Callable[[Matrix], str]] = {
    "text": _text, "json": _json, "csv": _csv, "html": _html,
}  # fmt: skip
