"""Measure how many spilled values get the source name that the compiler's DWARF gives them.

A case is a folder with a truth.json and an OpenCL source, as scripts/agreement records them.  Each
is compiled again with -g.  grfscope joins the LLVM dumps with the .visaasm.  The right answer comes
from other files by another route: from the DWARF's scratch slots and the finalizer's .dbg file.
That DWARF does not tell elements apart, so bare names are compared.  A value can hold several
variables, of which the DWARF often lacks the arrays: the first column counts the values for which
the two have a name in common, and the second those whose main name the DWARF has.
The exit status is 0 whether or not the target is met, and 2 if the measurement
could not be made.
"""

from __future__ import annotations

import argparse
import json
import re
import shlex
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from measure import cases, compiler, dwarf, product
from measure.dumps import MeasureError

INPUTS = {
    "g4": ("*.g4", "*.asm", "*.visaasm", "*.visa.ll", "*_codegen.ll"),
    "driver": ("*.asm", "*.visaasm", "*.visa.ll", "*_codegen.ll"),
}
"""The files that grfscope gets.  A release driver writes no .g4."""

_KEPT = (*INPUTS["g4"], "*.elf", "*.dbg")


def compiled(case: Path, out: Path) -> Path:
    """Return a folder with the case's dumps and its DWARF.  One that is there already is kept."""
    if not out.exists():
        facts = json.loads((case / "truth.json").read_text())
        text = (case / facts["source"]).read_text("utf-8")
        command = shlex.split(facts["command"])
        options = command[command.index("-options") + 1].removeprefix("-g")
        job = compiler.Job(facts["source"], text, facts["device"], options)
        with tempfile.TemporaryDirectory() as work:
            done = compiler.run(job, Path(work), "-dumpPassesAll")
            dumps = [path for pattern in _KEPT for path in done.asm.parent.glob(pattern)]
            out.mkdir(parents=True)
            for path in (*dumps, *done.allocation_dumps(done.stem).values()):
                if path.suffix in (".g4", ".ll") or path.name.startswith(f"{done.asm.stem}."):
                    shutil.copy2(path, out)
    return out


def score(folder: Path, kind: str, main: product.Main, misses: list[str]) -> Counter[str]:
    asm = next(folder.glob("*.asm"))
    truth = dwarf.source_names(asm.with_suffix(".elf"), asm.with_suffix(".dbg"))
    counts: Counter[str] = Counter()
    for value in _spilled_values(folder, kind, main):
        listed = [value["variable"] or "", *value["other_variables"]]
        ours, *others = (re.split(r"[\[.]", each)[0] for each in listed)
        number = re.fullmatch(r"V(\d+)", value["name"])
        counts.update(spilled=1, named=bool(ours), told=bool(ours or value["description"]))
        if names := truth.get(int(number[1]) if number else -1):
            is_right = not names.isdisjoint([ours, *others])
            counts.update(known=1, right=is_right, first=ours in names)
            if not is_right:
                right = " or ".join(sorted(names))
                misses.append(f"- {kind}, {folder.name}, {value['name']}: {ours!r}, not {right}")
    return counts


def _spilled_values(dumps: Path, kind: str, main: product.Main) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, report = Path(scratch, "case"), Path(scratch, "report.json")
        folder.mkdir()
        for path in (each for pattern in INPUTS[kind] for each in dumps.glob(pattern)):
            shutil.copy2(path, folder)
        if main(["report", str(folder), "--no-model", "--format", "json", "-o", str(report)]):
            raise MeasureError(f"grfscope failed on {dumps}")
        kernel = json.loads(report.read_text())["kernels"][0]
    return list(kernel["recorded"]["spilled_values"] or ())


def _row(kind: str, total: Counter[str]) -> str:
    def share(part: str, whole: str) -> str:
        return f"{total[part]:,} of {total[whole]:,} ({total[part] / max(total[whole], 1):.1%})"

    cells = (
        share("right", "known"),
        share("first", "known"),
        share("named", "spilled"),
        share("told", "spilled"),
    )
    return f"| {kind} | {' | '.join(cells)} |"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="agreement-variables", description=__doc__)
    add = parser.add_argument
    add("folders", type=Path, nargs="+", metavar="DIR", help="cases, or one case")
    add("--input", action="append", choices=INPUTS, help="the files to open; default: each kind")
    add("--keep", type=Path, metavar="DIR", help="keep the compiles here, and use them again")
    args = parser.parse_args(argv)
    misses: list[str] = []
    try:
        with tempfile.TemporaryDirectory() as scratch:
            found = [case for folder in args.folders for case in cases.find(folder)]
            folders = [compiled(case, (args.keep or Path(scratch)) / case.name) for case in found]
            print(f"{len(folders)} kernels\n")
            print("| Input | A name of the DWARF | As its main name | Named | Named or described |")
            print("|---|---|---|---|---|")
            for kind in args.input or INPUTS:
                scores = (score(each, kind, product.grfscope_main, misses) for each in folders)
                print(_row(kind, sum(scores, Counter[str]())), flush=True)
    except (MeasureError, OSError) as error:
        print(f"agreement-variables: {error}", file=sys.stderr)
        return 2
    print("\n".join(["", "Misses:", *misses] if misses else []))
    return 0
