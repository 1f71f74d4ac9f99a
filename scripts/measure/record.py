"""Keep one compile as a case folder: source, dumps, trace.log and truth.json."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from measure import compiler, dumps
from measure.compiler import Compile, Job
from measure.dumps import MeasureError

DUMP_FLAGS = "-dumpPassesAll -dumpRPE"
VARIANTS = ("-noremat", "-newspillcost")

Json = dict[str, Any]


def _colouring_rounds(trace: str) -> list[Json]:
    """Describe each graph colouring.  Iteration 0 recurs when remat changed the code."""
    rounds = []
    for part in trace.split("--GRF RA iteration ")[1:]:
        count = dumps.number(r"--# variables spilled: (\d+)", part) or 0
        # From 100 variables on, no names are printed.  A temporary's name is "".
        names = dumps.first(r"--spilled variables: (.*)$", part).split("  ")[:-1]
        rounds.append(
            {
                "iteration": dumps.number(r"\A(\d+)", part),
                "variables": dumps.number(r"--# variables: (\d+)", part),
                "max_pressure": dumps.number(r"--max RP: (\d+)", part),
                "remat_ran": "--rematerialize" in part,
                "fail_safe": "--enable failSafe RA" in part,
                "spilled_count": count,
                "spilled_variables": names if names or not count else None,
                "spill_bytes_so_far": dumps.number(r"--current spill size: (\d+)", part),
            }
        )
    return rounds


def _remat(trace: str, stages: dict[str, Path]) -> Json:
    if "after.remat" not in stages:
        return {"ran": False, "added": 0, "removed": 0}
    before = [inst for _, inst in dumps.listing(trace)]
    added, removed = dumps.remat_edits(before, dumps.code(dumps.read(stages["after.remat"])))
    return {"ran": True, "added": added, "removed": removed}


def _arf_spills(head: dict[str, str], stages: dict[str, Path]) -> Json:
    """Describe the spills of flag and address registers."""
    before = dumps.read(stages["before.regAlloc"])
    flag, address = (
        [dumps.read(path) for name, path in stages.items() if name.startswith(prefix)]
        for prefix in ("after.Flag_RA.", "after.Address_RA.")
    )
    loads, stores = dumps.address_traffic(before, address[-1]) if address else (0, 0)
    return {
        "flag_spill": {
            "iterations": len(flag),
            "loads": int(head.get("spill flag load", 0)),
            "stores": int(head.get("spill flag store", 0)),
            "variables": sorted(dumps.named_roots("".join(flag), "f", spilled=True)),
        },
        "address_spill": {
            "iterations": len(address),
            "loads": loads,
            "stores": stores,
            "variables": sorted(dumps.named_roots("".join(address), "a", spilled=True)),
        },
    }


def _spill_bytes_with(job: Job, done: Compile, work: Path) -> dict[str, int]:
    """Return the size under each of VARIANTS.  A flag is absent where that cannot be known."""
    trace = done.traces[0]
    size = dumps.spill_bytes(trace)
    matters = {"-noremat": "--rematerialize" in trace, "-newspillcost": "--# variables sp" in trace}
    flags = [flag for flag in VARIANTS if matters[flag]]
    sizes = {}
    if flags and not done.functions:
        sizes = compiler.spill_bytes_with(flags, done.asm, job.device, size)
    # GenX_IR cannot link callees.  Through ocloc, a retry would compile other vISA.
    if not sizes and job.is_opencl and not job.retry:
        sizes = {flag: dumps.spill_bytes(compiler.run(job, work, flag).traces[0]) for flag in flags}
    return {flag: size for flag in VARIANTS if not matters[flag]} | sizes


def _what_was_compiled(job: Job, done: Compile) -> Json:
    head = dumps.header(done.asm)
    return {
        "source": job.file_name,
        "device": job.device,
        "command": done.command,
        "kernel": done.kernel,
        "stack_call_functions": list(done.functions),
        "platform": head["platform"],
        "simd": dumps.number(r"^\.kernel_attr SimdSize=(\d+)", dumps.read(done.visaasm)),
        "grf_count": dumps.number(r"numGRF=(\d+)", head["thread_config"]),
    }


def _truth(job: Job, done: Compile, work: Path) -> Json:
    head, trace = dumps.header(done.asm), done.traces[0]
    stages = done.allocation_dumps(done.kernel)
    before = dumps.read(stages["before.regAlloc"])
    rounds = _colouring_rounds(trace)
    spill_rounds = sum(entry["spilled_count"] > 0 for entry in rounds)
    if spill_rounds != sum(name.startswith("after.Spill_GRF.") for name in stages):
        raise MeasureError("the trace and the .g4 dumps disagree about spill iterations")
    return {
        **_what_was_compiled(job, done),
        "options": dumps.finalizer_options(done.asm),
        "ra_type": head["RA type"],
        "instructions_before_allocation": len(dumps.real(dumps.code(before))),
        "blocks": len(dumps.numbers(r"^BB(\d+)\s", before)),
        "spill_bytes": dumps.spill_bytes(trace),
        "spill_bytes_in_asm_header": dumps.header_bytes(done.asm),
        "spill_bytes_with": _spill_bytes_with(job, done, work),
        "spill_iterations": spill_rounds,
        "spilled": sorted(dumps.named_spills(stages)),
        "colouring_rounds": rounds,
        "remat": _remat(trace, stages),
        **_arf_spills(head, stages),
        "max_pressure": {
            "hybrid_ra_skipped_at": dumps.number(r"due to high pressure: (\d+)", trace),
            "rpe_listing": dumps.peak(trace),
            "first_colouring": rounds[0]["max_pressure"] if rounds else None,
            "last_colouring": rounds[-1]["max_pressure"] if rounds else None,
        },
        "asm": done.asm.name,
        "visaasm": done.visaasm.name,
    }


def _truth_without_trace(job: Job, done: Compile, work: Path) -> Json:
    """A later compiler states its sizes only in the header."""
    stages, size = done.allocation_dumps(done.stem), dumps.header_bytes(done.asm)
    return {
        "compiler": "ocloc",
        **_what_was_compiled(job, done),
        "spill_bytes": size,
        "spill_bytes_with": {
            flag: dumps.header_bytes(compiler.run(job, work, flag).asm)
            for flag in (VARIANTS if size else ())
        },
        "spilled": sorted(dumps.named_spills(stages)),
        "visaasm": done.visaasm.name,
    }


def keep(job: Job, done: Compile, work: Path, out: Path, facts: Json | None = None) -> None:
    """Write the case folder of a compile that ran with DUMP_FLAGS; `facts` join its truth.json."""
    paths = [done.folder / job.file_name, done.visaasm, done.asm, *done.functions.values()]
    for pattern in ("*.visa.ll", "*_codegen*.ll", "*_options.txt", "*.rpe"):
        paths += done.asm.parent.glob(pattern)
    stems = [path.stem for path in (done.asm, *done.functions.values())]
    for name in (done.kernel, *done.functions) if done.traces else stems:
        paths += done.allocation_dumps(name).values()
    texts = {path.name: dumps.read(path) for path in paths}
    texts["trace.log"] = "".join(done.traces) or done.log
    truth = (_truth if done.traces else _truth_without_trace)(job, done, work)
    # Last, so that an interrupted recording is not taken for a case.
    texts["truth.json"] = json.dumps(truth | (facts or {}), indent=2) + "\n"
    out.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (out / name).write_text(text.replace(f"{done.folder}{os.sep}", ""), encoding="utf-8")
