"""Measure how well grfscope agrees with the real compiler, and print a Markdown table.

A case is a folder with a truth.json and the dumps of one compile.  --fresh needs ocloc and GenX_IR
of IGC 1.0.12504.6; --record needs an ocloc of any version, Debian's apt-get and pip.  The exit
status is 0 whether or not the targets are met, and 2 if the measurement could not be made.
"""

from __future__ import annotations

import argparse
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from measure import cases, compiler, fresh, generate, goals, product, production, table, trials
from measure.dumps import MeasureError
from measure.recipes import HELD_OUT

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a positive number")
    return int(text)


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"{text} is not a regular expression: {error}") from error


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="agreement", description=__doc__)
    add = parser.add_argument
    add("--corpus", type=Path, nargs="+", action="extend", default=[], metavar="DIR",
        help="a folder of cases, or one case; each makes a column")  # fmt: skip
    add("--fresh", type=_positive, metavar="N", help="generate and compile N kernels")
    add("--seed", type=int, default=1, metavar="S", help="of the fresh kernels (default 1)")
    add("--keep", type=Path, metavar="DIR", help="keep the fresh cases in this new folder")
    add("--record", type=Path, metavar="DIR",
        help="compile the production kernels that this folder does not have yet")  # fmt: skip
    add("--finalizer", type=Path, metavar="PATH", help="a newer GenX_IR, for --record")
    add("--production", type=Path, nargs="+", action="extend", default=[], metavar="DIR",
        help="score cases, or a driver's dumps, against the targets for production kernels; "
        f"a folder {HELD_OUT} below DIR is left out")  # fmt: skip
    add("--rows", nargs="+", choices=goals.ROWS, metavar="ROW",
        help=f"only these rows of --production: {', '.join(goals.ROWS)}")  # fmt: skip
    add("--cases", action="store_true", help="add a line per kernel")
    add("--jobs", type=_positive, default=1, metavar="N", help="processes (default 1)")
    add(
        "--only",
        type=_pattern,
        default="",
        metavar="REGEX",
        help="only cases with this in their name",
    )
    args = parser.parse_args(argv)
    if not (args.corpus or args.fresh or args.record or args.production):
        parser.error("give --corpus, --fresh, --record or --production")
    if args.rows and not args.production:
        parser.error("--rows needs --production")
    if args.finalizer and not (args.record and args.finalizer.is_file()):
        parser.error("--finalizer needs --record, and the path of a program")
    if args.keep and not args.fresh:
        parser.error("--keep needs --fresh")
    if args.keep and args.keep.exists() and (args.keep.is_file() or any(args.keep.iterdir())):
        parser.error(f"--keep: {args.keep} must be a new or empty folder")
    return args


def _each(work: Callable[[Item], Answer], items: Sequence[Item], jobs: int) -> list[Answer]:
    if jobs == 1:
        return [work(item) for item in items]
    with ProcessPoolExecutor(jobs) as pool:
        return list(pool.map(work, items))


def _record(parent: Path, kernel: generate.Sketch | generate.Finished) -> Path | None:
    print(f"compiling {kernel.name}", file=sys.stderr)
    try:
        return fresh.record_kernel(kernel, parent)
    except MeasureError as error:
        print(f"left out {kernel.name}: {error}", file=sys.stderr)
        return None


def _measure(folder: Path) -> product.Result:
    return product.ask(cases.load(folder))


def _sets(
    folders: Sequence[Path], find: Callable[[Path], list[Path]], only: re.Pattern[str]
) -> dict[str, list[Path]]:
    sets: dict[str, list[Path]] = {}
    for folder in folders:
        found = [path for path in find(folder) if HELD_OUT not in path.relative_to(folder).parts]
        if not found:
            raise MeasureError(f"{folder}: no truth.json in or below it")
        name = folder.resolve().name
        sets[str(folder) if name in sets else name] = [f for f in found if only.search(f.name)]
    return sets


def _gather(args: argparse.Namespace, scratch: Path) -> dict[str, list[Path]]:
    """Return the case folders of each set."""
    sets = _sets(args.corpus, cases.find, args.only)
    if args.fresh:
        if not (compiler.is_installed() and compiler.is_of_2022()):
            raise MeasureError("--fresh needs ocloc and GenX_IR of IGC 1.0.12504 on the PATH")
        kernels = [k for k in generate.plan(args.seed, args.fresh) if args.only.search(k.name)]
        with ThreadPoolExecutor(args.jobs) as pool:  # The compiler does the work.
            folders = list(pool.map(partial(_record, args.keep or scratch), kernels))
        sets[f"fresh, seed {args.seed}"] = [folder for folder in folders if folder]
    if not any(sets.values()):
        raise MeasureError("no case to measure")
    return sets


def _text(figures: list[str], failures: list[str], listing: list[str]) -> str:
    if failures:
        failures = ["grfscope failed on these, which count as misses:", "", *failures]
    return "\n\n".join("\n".join(part) for part in (figures, failures, listing) if part)


def _score_corpus(args: argparse.Namespace) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        sets = _gather(args, Path(scratch))
        results = {name: _each(_measure, found, args.jobs) for name, found in sets.items()}
    listing = table.cases(results) if args.cases else []
    return _text(table.figures(results), table.failures(results), listing)


def _score_production(args: argparse.Namespace) -> str:
    sets = _sets(args.production, trials.find, args.only)
    if not any(sets.values()):
        raise MeasureError("no case to measure")
    measure = partial(goals.measure, args.rows or list(goals.ROWS))
    results = {name: _each(measure, found, args.jobs) for name, found in sets.items()}
    listing = goals.cases(results) if args.cases else []
    return _text(goals.figures(results), goals.failures(results), listing)


def main(argv: Sequence[str] | None = None) -> int:
    args = _arguments(argv)
    tables = []
    try:
        if args.record:
            if not shutil.which("ocloc"):
                raise MeasureError("--record needs ocloc on the PATH")
            production.record_all(args.record, args.finalizer, args.only)
        if args.corpus or args.fresh:
            tables.append(_score_corpus(args))
        if args.production:
            tables.append(_score_production(args))
    except (MeasureError, OSError) as error:
        print(f"agreement: {error}", file=sys.stderr)
        return 2
    print("\n\n".join(tables))
    return 0
