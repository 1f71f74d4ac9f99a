"""A report for a spreadsheet: a row per compile attempt, or per spilled value."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from grfscope.queries.results import Result
from grfscope.queries.spills import arf_spills, count_messages, reason_for, spills_by_cost
from grfscope.report.as_json import kernel_entry
from grfscope.views.runs import Kernel

_Row = dict[str, object]
_FACTS = ("name", "demangled", "level", "platform", "simd", "grf_count", "retry", "shipped")
_FIGURES = ("spill_bytes", "peak", "spills", "fills", "fills_in_loops")
_RESOURCES = ("threads_per_eu", "slm_bytes", "instructions", "bank_conflicts")
_SAMPLES = ("total", "on_spill_code")
_NESTED = (
    ("remat", "added"), ("remat", "removed"), ("flag_spill", "stores"), ("flag_spill", "loads"),
    ("address_spill", "stores"), ("address_spill", "loads"),
)  # fmt: skip
_SPILL_COLUMNS = (
    "name", "origin", "value", "file", "bytes", "spills", "fills", "loop_depth", "source_file",
    "source_line", "source_text", "reason", "reason_origin", "path", "source_guessed",
    "inlined_at", "variable", "description",
)  # fmt: skip
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def kernel_row(result: Result) -> _Row:
    entry = kernel_entry(result)
    row: _Row = {key: entry[key] for key in _FACTS}
    for origin in ("recorded", "model"):
        outcome: dict[str, Any] = entry[origin] or {}
        spilled = outcome.get("spilled")
        row |= {f"{origin}_{key}": outcome.get(key) for key in _FIGURES}
        row[f"{origin}_spilled_values"] = None if spilled is None else len(spilled)
        row |= {f"{origin}_{a}_{b}": (outcome.get(a) or {}).get(b) for a, b in _NESTED}
    row["model_verified"] = (entry["model"] or {}).get("verified")
    row |= {f"stated_{key}": value for key, value in entry["stated"].items()}
    check = result.model.outcome.check if result.model else None
    return row | {
        "path": entry["path"],
        "model_check_failures": check and " ".join(check.failure_notes()),
        "model_unchecked": check and " ".join(check.unchecked),
        **{key: entry["resources"][key] for key in _RESOURCES},
        **{f"samples_{key}": (entry["samples"] or {}).get(key) for key in _SAMPLES},
    }


def kernels_csv(kernels: Sequence[Kernel], known: Mapping[Kernel, _Row]) -> str:
    rows = [known.get(kernel) or kernel_row(Result(kernel)) for kernel in kernels]
    return csv_text([list(rows[0]), *(row.values() for row in rows)])


def spill_rows(result: Result) -> list[tuple[object, ...]]:
    facts, rows = result.kernel.facts, []
    for run in result.runs:
        for code in (*spills_by_cost(run), *arf_spills(run)):
            value, at = code.value, code.value.location
            reason = reason_for(run, value, may_replay=bool(result.model))
            row: tuple[object, ...] = (
                facts.name, run.origin.lower(), value.name, value.file, value.size,
                *count_messages(code.messages), code.loop_depth, at and at.file, at and at.line,
                run.view(run.main_stage).sources.text(at), reason.text, reason.origin.lower(),
                str(facts.path), at and str(at.guessed).lower(),
                at and " ".join(map(str, at.inlined_at)), value.variable and str(value.variable),
                value.description.text,
            )  # fmt: skip
            rows.append(row)
    return rows


def spills_csv(kernels: Sequence[Kernel], known: Mapping[Kernel, list[tuple[object, ...]]]) -> str:
    return csv_text([_SPILL_COLUMNS, *(row for kernel in kernels for row in known.get(kernel, ()))])


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Where the separator is a semicolon or a tab, a formula could start inside an unquoted cell.
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet runs a cell that looks like a formula, unless an apostrophe comes first."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        text = " ".join(value.split())
        return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
    return value
