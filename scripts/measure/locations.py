"""Measure how many spilled values get the file and line that the .visaasm gives them.

A case is a folder with a truth.json and the dumps of one compile.  A value's right locations are
those of the vISA instructions that write it or one of its aliases, read here without grfscope's
code.  Values whose writers have no location are left out.  A location that grfscope calls a guess
counts as wrong.  The exit status is 0 whether or not the target is met, and 2 if the measurement
could not be made.
"""

from __future__ import annotations

import argparse
import json
import re
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

from measure import cases, product
from measure.dumps import MeasureError

Place = tuple[str, int]

INPUTS = {
    "all": ("*",),
    "g4": ("*.g4",),
    "driver": ("*.asm", "*.visaasm"),
    "asm": ("*.asm",),
    "visaasm": ("*.visaasm",),
}
"""The files of a case that grfscope gets."""

_ALIAS = re.compile(r"\.decl (\S+) .*alias=<(\w+),")
_INSTRUCTION = re.compile(r"(?:\(\S+\) )?([a-z]\w*)\S* +(?:\(M\d[^)]*\)|\(\d+\))?(.*)")
_VARIABLE = re.compile(r"(?<![\w.:%])[A-Za-z]\w*")
_WRITES_NOTHING = re.compile(
    r"lifetime|goto|jmp|call|ret|.*(?:scatter|store|_st$|write|fence|barrier)"
)
_WRITES_LAST = re.compile(r"(?:svm_)?gather|.*_ld|dword_atomic|svm_atomic|typed_atomic")
_WRITES_TWO = ("addc", "subb")


def written_at(visaasm: str) -> dict[str, list[Place]]:
    """Return, for each variable, the located instructions that write it."""
    roots: dict[str, str] = {}
    places: dict[str, list[Place]] = defaultdict(list)
    file, line = "", 0
    for text in (each.partition("///")[0].strip() for each in visaasm.split("\n")):
        if alias := _ALIAS.match(text):
            roots[alias[1]] = roots.get(alias[2], alias[2])
        elif text.startswith("FILE "):
            file = PureWindowsPath(text[5:].strip('"')).name
        elif text.startswith("LOC "):
            line = int(text[4:])
        elif line and (instruction := _INSTRUCTION.match(text)):
            for name in _destinations(instruction[1], instruction[2]):
                places[roots.get(name, name)].append((file, line))
    return dict(places)


def _destinations(opcode: str, operands: str) -> list[str]:
    if _WRITES_NOTHING.match(opcode) or operands.split()[:1] in (["%null"], ["%null:d32"]):
        return []
    names = _VARIABLE.findall(operands)
    if opcode.startswith(("sample", "load_", "gather4_typed", "sampleinfo", "resinfo")):
        return [name for name in names if not re.fullmatch(r"[ST]\d+", name)][:1]
    return names[-1:] if _WRITES_LAST.match(opcode) else names[: 1 + (opcode in _WRITES_TWO)]


def score(case: Path, kind: str, main: product.Main, misses: list[str]) -> Counter[str]:
    """Count the spilled values that have a location, and those for which ours is right."""
    truth = written_at(next(case.glob("*.asm")).with_suffix(".visaasm").read_text("latin-1"))
    counts: Counter[str] = Counter()
    if (values := _spilled_values(case, kind, main)) is None:
        misses.append(f"- {kind}, {case.name}: grfscope could not read its code")
        return Counter(unread=1)
    for value in values:
        if places := truth.get(value["name"]):
            ours = value["location"] or {}
            is_right = (ours.get("file"), ours.get("line")) in places and not ours["guessed"]
            counts.update(located=1, right=is_right)
            if not is_right:
                misses.append(f"- {kind}, {case.name}, {value['name']}: {ours}, not {places[0]}")
    return counts


def _spilled_values(case: Path, kind: str, main: product.Main) -> list[dict[str, Any]] | None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, report = Path(scratch, "case"), Path(scratch, "report.json")
        folder.mkdir()
        for path in (each for pattern in INPUTS[kind] for each in case.glob(pattern)):
            if path.is_file() and path.name != "truth.json":
                shutil.copy(path, folder)
        facts = json.loads((case / "truth.json").read_text())
        argv = ["report", str(folder), "--format", "json", "-o", str(report)]
        argv += ["--platform", facts["platform"], "--simd", str(facts["simd"])]
        if main(argv + ["--no-model"] * (kind != "visaasm")):
            return None
        kernel = json.loads(report.read_text())["kernels"][0]
    values: list[dict[str, Any]] | None
    values = (kernel["recorded"] or kernel["model"] or {}).get("spilled_values")
    return values


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="agreement-locations", description=__doc__)
    add = parser.add_argument
    add("folders", type=Path, nargs="+", metavar="DIR", help="cases, or one case; each makes a row")
    add("--input", action="append", choices=INPUTS, help="the files to open; default: each kind")
    args = parser.parse_args(argv)
    kinds = args.input or list(INPUTS)
    misses: list[str] = []
    print(f"| Set | Kernels | {' | '.join(kinds)} |\n|---|---|{'---|' * len(kinds)}")
    try:
        for folder in args.folders:
            if not (found := cases.find(folder)):
                raise MeasureError(f"{folder}: no case in or below it")
            cells = [folder.resolve().name, str(len(found))]
            for kind in kinds:
                scores = (score(case, kind, product.grfscope_main, misses) for case in found)
                total = sum(scores, Counter[str]())
                share = total["right"] / max(total["located"], 1)
                unread = f"; {total['unread']} unread" * bool(total["unread"])
                cells.append(f"{total['right']:,} of {total['located']:,} ({share:.1%}){unread}")
            print(f"| {' | '.join(cells)} |", flush=True)
    except (MeasureError, OSError) as error:
        print(f"agreement-locations: {error}", file=sys.stderr)
        return 2
    print("\n".join(["", "Misses:", *misses] if misses else []))
    return 0
