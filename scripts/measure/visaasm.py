"""Measure how close the peak estimated from a lone .visaasm is to the compiler's max pressure.

A case is a folder with a truth.json and the dumps of one compile; `scripts/agreement --fresh N
--keep DIR` records new ones.  grfscope gets a copy of the .visaasm and the target facts.  Cases
for which the compiler printed no pressure are left out.  The exit status is 0 whether or not the
target is met, and 2 if the measurement could not be made.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from measure import cases, product
from measure.cases import Case
from measure.dumps import MeasureError

TOLERANCE = 5  # registers


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="agreement-visaasm", description=__doc__)
    add = parser.add_argument
    add("folders", type=Path, nargs="+", metavar="DIR", help="cases, or one case; each makes a row")
    add("--no-options", action="store_true", help="withhold the finalizer's options")
    return parser.parse_args(argv)


def _without_options(argv: list[str]) -> int:
    return product.grfscope_main([word for word in argv if "--finalizer-options" not in word])


def _error(case: Case, main: product.Main) -> int | None:
    """Return our peak less the compiler's, or None if grfscope failed."""
    visaasm = next(case.folder.glob("*.asm")).with_suffix(".visaasm")
    model = product.ask(replace(case, allocator_input=visaasm, noremat_bytes=None), main).model
    if model is None or model.peak is None or case.truth.peak is None:
        return None
    return model.peak - case.truth.peak


def row(name: str, errors: Sequence[int | None]) -> str:
    cells = [name, str(len(errors))]
    for tolerance in (TOLERANCE, 0):
        hits = sum(error is not None and abs(error) <= tolerance for error in errors)
        cells.append(f"{hits} ({hits / len(errors):.0%})")
    return f"| {' | '.join(cells)} |"


def main(argv: Sequence[str] | None = None) -> int:
    args = _arguments(argv)
    run = _without_options if args.no_options else product.grfscope_main
    rows = [f"| Set | Kernels | Within {TOLERANCE} registers | Exact |", "|---|---|---|---|"]
    misses = []
    try:
        for folder in args.folders:
            found = [case for case in map(cases.load, cases.find(folder)) if case.truth.peak]
            if not found:
                raise MeasureError(f"{folder}: no case with a pressure listing in or below it")
            errors = [_error(case, run) for case in found]
            rows.append(row(folder.resolve().name, errors))
            for case, error in zip(found, errors, strict=True):
                if error is None or abs(error) > TOLERANCE:
                    ours = "grfscope failed" if error is None else f"{error:+}"
                    misses.append(f"- {case.folder.name}: {ours} (the compiler: {case.truth.peak})")
    except (MeasureError, OSError) as error:
        print(f"agreement-visaasm: {error}", file=sys.stderr)
        return 2
    print("\n".join(rows + (["", "Misses:", *misses] if misses else [])))
    return 0
