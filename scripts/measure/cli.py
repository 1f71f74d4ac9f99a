"""Measure how well grfscope agrees with the real compiler, and print a Markdown table.

A case is a folder with a truth.json and the dumps of one compile.  Fresh kernels need ocloc and
GenX_IR of IGC 1.0.12504.6.  The exit status is 0 whether or not the targets are met, and 2 if
the measurement could not be made.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from measure import cases, compiler, fresh, generate, product, table
from measure.dumps import MeasureError

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a positive number")
    return int(text)


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="agreement", description=__doc__)
    add = parser.add_argument
    add("--corpus", type=Path, nargs="+", action="extend", default=[], metavar="DIR",
        help="a folder of cases, or one case; each makes a column")  # fmt: skip
    add("--fresh", type=_positive, metavar="N", help="generate and compile N kernels")
    add("--seed", type=int, default=1, metavar="S", help="of the fresh kernels (default 1)")
    add("--keep", type=Path, metavar="DIR", help="keep the fresh cases in this new folder")
    add("--cases", action="store_true", help="add a line per kernel")
    add("--jobs", type=_positive, default=1, metavar="N", help="processes (default 1)")
    add("--only", default="", metavar="SUBSTRING", help="only cases whose name contains this")
    args = parser.parse_args(argv)
    if not args.corpus and not args.fresh:
        parser.error("give --corpus, --fresh or both")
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


def _gather(args: argparse.Namespace, scratch: Path) -> dict[str, list[Path]]:
    """Return the case folders of each set."""
    sets: dict[str, list[Path]] = {}
    for corpus in args.corpus:
        found = cases.find(corpus)
        if not found:
            raise MeasureError(f"{corpus}: no truth.json in or below it")
        name = corpus.resolve().name
        sets[str(corpus) if name in sets else name] = [f for f in found if args.only in f.name]
    if args.fresh:
        if not compiler.is_installed():
            raise MeasureError("--fresh needs ocloc and GenX_IR on the PATH")
        kernels = [k for k in generate.plan(args.seed, args.fresh) if args.only in k.name]
        with ThreadPoolExecutor(args.jobs) as pool:  # The compiler does the work.
            folders = list(pool.map(partial(_record, args.keep or scratch), kernels))
        sets[f"fresh, seed {args.seed}"] = [folder for folder in folders if folder]
    if not any(sets.values()):
        raise MeasureError("no case to measure")
    return sets


def main(argv: Sequence[str] | None = None) -> int:
    args = _arguments(argv)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            sets = _gather(args, Path(scratch))
            results = {name: _each(_measure, found, args.jobs) for name, found in sets.items()}
    except (MeasureError, OSError) as error:
        print(f"agreement: {error}", file=sys.stderr)
        return 2
    lines = table.figures(results)
    if failures := table.failures(results):
        lines += ["", "grfscope failed on these, which count as misses:", "", *failures]
    if args.cases:
        lines += ["", *table.cases(results)]
    print("\n".join(lines))
    return 0
