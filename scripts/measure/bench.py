"""Time grfscope side by side with ocloc on source, and with GenX_IR on large kernels.

The source is an attention kernel unless --source names another.
Each other argument is a folder with one compile's dumps, .asm and .visaasm. Run it on a quiet Linux
machine where grfscope is installed. Unless a row says otherwise, it is measured against the
finalizer without dumps. The layout row needs Graphviz.
"""

from __future__ import annotations

import argparse
import compileall
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import grfscope
from grfscope.loading import CompileSettings
from grfscope.queries.layout import lay_out
from grfscope.views.stage import StageView
from measure import compiler, dumps, scalars

_DOT_LIMIT = 120  # seconds
_SCALARS = 4000
_DEBUG_INFO = "-generateDebugInfo"  # A replay needs none, but it is part of the compile.
_ATTENTION = Path(__file__).parent / "attention" / "attend.cl"
_SPILLED = re.compile(r"\.declare (V\d+) .*spilled -> Scratch")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Targets(NamedTuple):
    """Multiples of the finalizer's cost."""

    why: float
    model: float
    memory: float | None = None


Command = list[str]


def _cost(argv: Command) -> Cost:
    """Run it once, from process start to exit. GenX_IR and `check` exit with 1 for a spill."""
    with tempfile.TemporaryDirectory() as work:
        start, quiet = time.perf_counter(), subprocess.DEVNULL
        child = subprocess.Popen(argv, cwd=work, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(child.pid, 0)
        cost = Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, int(argv[0] == "GenX_IR" or "check" in argv)):
        raise dumps.MeasureError(f"{shlex.join(argv)} exited with {child.returncode}")
    return cost


def _best(runs: int, *commands: Command) -> list[Cost]:
    """Run them in turns, so that a change in the machine's speed meets them all."""
    turns = [[*map(_cost, commands)] for _ in range(runs)]
    return [*map(min, zip(*turns, strict=True))]


def _grfscope(*arguments: str) -> Command:
    return [sys.executable, "-m", "grfscope", *arguments]


def _finalizer(folder: Path, *flags: str) -> Command:
    asm = next(folder.glob("*.asm"))
    argv = ["GenX_IR", str(next(folder.glob("*.visaasm"))), "-output"]
    argv += ["-platform", dumps.header(asm)["platform"], *shlex.split(compiler.replay_options(asm))]
    argv += [_DEBUG_INFO] * (_DEBUG_INFO in dumps.finalizer_options(asm).split())
    return [*argv, *flags]


def _report(*arguments: str) -> Command:
    return _grfscope("report", "--format", "json", *arguments)


def _why(folder: Path) -> Command:
    """Ask about the middle one of the values that the compiler spilled first."""
    texts = (path.read_text() for path in sorted(folder.glob("*after.Spill_GRF*.g4")))
    spilled = next(filter(None, map(_SPILLED.findall, texts)), None)
    if spilled is None:
        raise dumps.MeasureError(f"the dumps in {folder} name no spilled value")
    return _grfscope("why", str(folder), spilled[len(spilled) // 2])


def _model(folder: Path, alone: str) -> Command:
    """Copy the allocator's input into the empty folder `alone`, and report on that."""
    facts = grfscope.load(folder).kernels[0].facts
    options = compiler.replay_options(next(folder.glob("*.asm")))
    shutil.copy(next(folder.glob("*before.regAlloc.g4")), alone)
    target = f"--platform={facts.platform}", f"--simd={facts.simd}", f"--grf={facts.grf_count}"
    return _report(alone, *target, f"--finalizer-options={options}")


def _main_view(folder: Path) -> StageView:
    run = grfscope.load(folder).kernels[0].recorded()
    if run is None:
        raise dumps.MeasureError(f"{folder} holds no recorded run")
    return run.view(run.main_stage)


def _layouts(view: StageView) -> tuple[float, float]:
    start = time.perf_counter()
    lay_out([block.successors for block in view.blocks], [(120, 50)] * len(view.blocks), view.loops)
    ours = time.perf_counter() - start
    edges = (
        f"{at} -> {succ};" for at, block in enumerate(view.blocks) for succ in block.successors
    )
    graph = f"digraph {{ node [shape=box]; {' '.join(edges)} }}".encode()
    start = time.perf_counter()
    try:
        subprocess.run(
            ["dot", "-Tplain"], input=graph, capture_output=True, timeout=_DOT_LIMIT, check=True
        )
    except subprocess.TimeoutExpired:
        print(f"dot was stopped after {_DOT_LIMIT} s", file=sys.stderr)
    return ours, time.perf_counter() - start


def _row(work: str, ours: float, theirs: float, target: float, unit: str = "s") -> str:
    ratio = ours / theirs
    verdict = "met" if ratio <= target else "**missed**"
    figures = " | ".join(f"{each:,.{3 if unit == 's' else 0}f} {unit}" for each in (ours, theirs))
    return f"| {work} | {figures} | {ratio:.2f}× | {target:g}×, {verdict} |"


def _kernel_rows(size: str, folder: Path, runs: int, targets: Targets) -> Iterator[str]:
    """Compare the first `why`, and the model with the checker, with the finalizer without dumps."""
    with tempfile.TemporaryDirectory() as alone:
        plain, why, model = _best(runs, _finalizer(folder), _why(folder), _model(folder, alone))
    yield _row(f"{size}: first `why`", why.seconds, plain.seconds, targets.why)
    if targets.memory is not None:
        yield _row(f"{size}: its memory", why.megabytes, plain.megabytes, targets.memory, "MB")
    yield _row(f"{size}: model and checker", model.seconds, plain.seconds, targets.model)
    if targets.memory is not None:
        yield _row(f"{size}: their memory", model.megabytes, plain.megabytes, 3, "MB")


def _figures_row(folder: Path, runs: int) -> str:
    dumping, recorded = _best(
        runs, _finalizer(folder, "-dumpPassesAll", "-dumpRPE"), _report(str(folder), "--no-model")
    )
    work = "Smaller: `report --no-model --format json`, against the finalizer with dumps"
    return _row(work, recorded.seconds, dumping.seconds, 0.2)


def _source_rows(source: Path, device: str, options: str, runs: int) -> Iterator[str]:
    """Compare with a compile that dumps nothing. The window's rows count from a save."""
    from measure.saves import timed_saves  # The other rows need no Qt.

    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(source, folder))
        options = f'{options} -I "{source.parent}"'.strip()
        plain = ["ocloc", "compile", "-file", str(copy), "-device", device, "-options", options]
        ours = [str(copy), f"--device={device}", f"--build-options={options}"]
        commands = plain, _grfscope("check", *ours), _grfscope("report", *ours)
        with timed_saves(copy, CompileSettings(device=device, build_options=options)) as save:
            turns = [(*(_cost(each).seconds for each in commands), *save()) for _ in range(runs)]
    ocloc, check, report, headline, panes, pause = map(min, zip(*turns, strict=True))
    yield _row("Source: `check`, against `ocloc`", check, ocloc, 1.5)
    yield _row("Source: `report`", report, ocloc, 4)
    yield _row("Source: from a save to the headline", headline, ocloc, 1.5)
    yield _row("Source: from a save to all panes", panes, ocloc, 4)
    yield _row("Source: the window's longest pause, against 0.1 s", pause, 0.1, 1)


def _pause_row(folder: Path, runs: int) -> str:
    from measure.saves import pause_while_opening

    pause = min(pause_while_opening(folder) for _ in range(runs))
    return _row("Larger: the window's longest pause while it opens, against 0.1 s", pause, 0.1, 1)


def _scalars_rows(runs: int) -> Iterator[str]:
    """Each pair of them interferes, so this is the model's worst case. The limits are fixed."""
    with tempfile.TemporaryDirectory() as folder:
        kernel = scalars.write_kernel(Path(folder), _SCALARS)
        [cost] = _best(runs, _report(str(kernel), *scalars.TARGET))
    work = f"{_SCALARS:,} scalars live at once"
    yield _row(f"{work}: `report`, against 10 s", cost.seconds, 10, 1)
    yield _row(f"{work}: its memory, against 500 MB", cost.megabytes, 500, 1, "MB")


def _rows(smaller: Path, larger: Path | None, runs: int) -> Iterator[str]:
    yield from _kernel_rows("Smaller", smaller, runs, Targets(why=1.5, model=1))
    if larger is not None:
        yield from _kernel_rows("Larger", larger, runs, Targets(why=1, model=0.75, memory=2))
    yield _figures_row(smaller, runs)
    if shutil.which("dot"):
        view = _main_view(smaller)
        ours, theirs = map(min, zip(*(_layouts(view) for _ in range(runs)), strict=True))
        yield _row("Smaller: CFG layout, against `dot`", ours, theirs, 0.1)
    if larger is not None:  # Last, since a child's peak memory counts that of this process.
        yield _pause_row(larger, runs)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("smaller", type=Path, nargs="?")
    parser.add_argument("larger", type=Path, nargs="?")
    parser.add_argument("--source", type=Path, default=_ATTENTION, help="a file with one kernel")
    parser.add_argument("--device", default="dg2", help="for the source")
    parser.add_argument("--build-options", default="", help="for the source")
    parser.add_argument("--runs", type=int, default=5, help="of each; the best counts")
    args = parser.parse_args()
    try:
        if not compiler.is_installed():
            raise dumps.MeasureError("ocloc and GenX_IR must be on the PATH")
        # An installed copy has its bytecode, whatever the environment says.
        compileall.compile_dir(Path(grfscope.__file__).parent, quiet=1)
        larger, runs = args.larger and args.larger.absolute(), max(args.runs, 1)
        print("| Work | grfscope | Against | Ratio | Target |\n|---|---:|---:|---:|---:|")
        source = _source_rows(args.source.absolute(), args.device, args.build_options, runs)
        large = _rows(args.smaller.absolute(), larger, runs) if args.smaller else ()
        for row in chain(source, _scalars_rows(runs), large):
            print(row, flush=True)
    except (dumps.MeasureError, grfscope.GrfscopeError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2
    return 0
