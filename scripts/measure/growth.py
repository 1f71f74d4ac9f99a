"""Run commands on made-up inputs of two sizes, to show that cost grows no faster than the job.

A time is CPU time, with the start of the program. The growth should stay below ten.
The case of one long kernel needs ocloc.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

_COMMAND = (sys.executable, "-m", "grfscope")
_LIST = ("report", "--no-model", "--format", "json")
_ADD = "        add (16|M0)              r2.0<1>:d     r2.0<1;1,0>:d     1:w\n"
_END = "(W)     send.gtwy (1|M0)  null  r127  null:0  0x0  0x02000010  {EOT}\n"


def _write(path: Path, text: str) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return str(path)


def _asm(name: str, number: int, instructions: int = 0) -> str:
    return (
        f"//.kernel {name}\n//.platform DG2\n//.thread_config numGRF=128\n"
        f'//.full_options "-output"\n//.instCount {instructions or 1 + number % 50}\n'
        f"//.RA type\tGRAPH_COLORING_SPILL_FF_RA\n//.spill size {32 * (number % 9)}\n"
        "//.declare %retval (23)  rf=r size=0 type=ud align=16 words\n"
        f"// B000: Preds:{{}},  Succs:{{}}\n_main_0:\n{_ADD * (number % 50)}{_END}"
    )


def _zeinfo(*names: str) -> str:
    entry = "  - name: {}\n    execution_env:\n      grf_count: 128\n      simd_size: 16\n"
    return f"---\nversion: '1.62'\nkernels:\n{''.join(map(entry.format, names))}...\n"


def _module(number: int) -> str:
    return f"OCL_asm{number:016x}"


def _dump(folder: Path, name: str, number: int, retry: str = "") -> None:
    _write(folder / f"{_module(number)}{retry}_simd16_entry_0001.asm", _asm(name, number))


def _compare(folder: Path, size: int) -> list[str]:
    for number in range(size):
        _dump(folder / "a", "k", number)
        _dump(folder / "b", "k", number + size)
    return ["compare", "--format", "json", str(folder / "a"), str(folder / "b")]


def _grown(folder: Path, size: int) -> list[str]:
    """All sizes differ, and each kernel of the second build is larger than any of the first."""
    for number in range(2 * size):
        path = folder / "ab"[number // size] / f"{_module(number)}_simd16_entry_0001.asm"
        _write(path, _asm("k", number, instructions=1 + number))
    return ["compare", "--format", "json", str(folder / "a"), str(folder / "b")]


def _modules(folder: Path, size: int) -> list[str]:
    for number in range(size):
        _dump(folder, "k", number)
        _dump(folder, "k", number, "_1")
        _write(folder / f"{_module(number)}.cl", "kernel void k() {}\n")
        _write(folder / f"{_module(number)}.zeinfo", _zeinfo("k"))
    return [*_LIST, str(folder)]


def _folders(folder: Path, size: int) -> list[str]:
    code = ".kernel k\n//.declare V1 (40)  rf=r size=64 type=d align=16 words\nBB0\tPreds: \n"
    for number in range(size):
        _dump(folder / str(number), "k", number)
        _write(folder / str(number) / "k.040.before.regAlloc.g4", code)
        _write(folder / str(number) / "k.zeinfo", _zeinfo("k"))
    return [*_LIST, str(folder)]


def _warning(name: str, number: int) -> str:
    return (
        f"warning: kernel {name}  compiled SIMD16 allocated 128 regs and spilled around {number}\n"
    )


def _log(folder: Path, size: int) -> list[str]:
    lines = (f"[{n}] Building k{n}.o\n" * 10 + _warning("k", n + 1) for n in range(size))
    return [*_LIST, _write(folder / "build.log", "".join(lines))]


def _log_and_dumps(folder: Path, size: int) -> list[str]:
    """No warning is of a build that was dumped."""
    for number in range(size):
        _dump(folder, "k", number)
    _write(folder / "build.log", "".join(_warning("k", 10 + n) for n in range(size)))
    return [*_LIST, str(folder)]


def _first_baseline(folder: Path, size: int) -> list[str]:
    """The first release stored the warnings of one log as attempts of one kernel."""
    log = _write(folder / "build.log", "".join(_warning("k", n + 1) for n in range(size)))
    entry = {"name": "k", "simd": 16, "grf_count": 128, "path": log}
    entries = [entry | {"stated": {"spill_registers": n + 1}} for n in range(size)]
    baseline = _write(folder / "baseline.json", json.dumps({"schema": 1, "kernels": entries}))
    return ["check", log, "--baseline", baseline]


def _templates(folder: Path, size: int) -> list[str]:
    shared = "12LongArgument" + "N6detail11RowMajorTagE" * 4
    lines = (_warning(f"_ZTS4GemmI{shared}Li{n}ELi{n % 7}EE", 5) for n in range(size))
    return [*_LIST, _write(folder / "build.log", "".join(lines))]


def _archive(folder: Path, size: int) -> list[str]:
    for number in range(size):
        _dump(folder / "dumps", f"k{number}", number)
    return [*_LIST, shutil.make_archive(str(folder / "packed"), "gztar", folder / "dumps")]


def _zebin(name: str) -> bytes:
    """Return an ELF file for Intel GPUs that has only its metadata."""
    names, info = b"\0.ze_info\0.strtab\0", _zeinfo(name).encode()
    section = struct.Struct("<II16xQQ24x")
    table = bytes(64) + section.pack(1, 1, 64, len(info))
    table += section.pack(10, 3, 64 + len(info), len(names))
    fields = 1, 205, 1, 64 + len(info) + len(names), 64, 64, 3, 2
    header = b"\x7fELF\2\1\1" + struct.pack("<9xHHI16xQ4xH4xHHH", *fields)
    return header + info + names + table


def _binary(folder: Path, size: int) -> list[str]:
    with (folder / "kernels.a").open("wb") as library:
        library.write(b"!<arch>\n")
        for number in range(size):
            member = _zebin(f"k{number}")
            library.write(
                f"{f'{number}.bin/':16}{0:<12}{0:<6}{0:<6}{644:<8}{len(member):<10}`\n".encode()
            )
            library.write(member + b"\n" * (len(member) % 2))
    return [*_LIST, str(folder / "kernels.a")]


def _blocks(folder: Path, size: int) -> str:
    blocks = (f"L{n}:\n{_ADD * 9}(W&f0.0) jmpi L{n + 1}\n" for n in range(size))
    return _write(folder / ".text.k.asm", f"{''.join(blocks)}L{size}:\n{_END}")


def _disassembly(folder: Path, size: int) -> list[str]:
    return ["report", "--platform", "dg2", "--kernel", "k", _blocks(folder, size)]


def _samples(folder: Path, size: int) -> list[str]:
    rows = (f"k, {16 * n:#x}, {n % 5}, 1\n" for n in range(10 * size))
    table = f"Kernel, IP[Address], Active[Events], SbidStall[Events]\n{''.join(rows)}"
    return [*_disassembly(folder, size), "--samples", _write(folder / "stalls.csv", table)]


def _variables(folder: Path, size: int) -> list[str]:
    """Every line declares a variable, which it gets from an inlined call and keeps for 70 lines."""
    lines = ["float mixed(float a, float b) { float product = a * b; return product + b; }"]
    lines += ["__attribute__((intel_reqd_sub_group_size(16))) kernel void k(global float *p) {"]
    lines += ["p += get_global_id(0); float v0 = p[0];"]
    for n in range(1, size + 70):
        lines += [f"float v{n} = mixed(v{n - 1}, p[{n * 64}]); p[{n * 65}] = v{max(n - 70, 0)};"]
    source = _write(folder / "k.cl", "\n".join([*lines, "}\n"]))
    dumps = str(folder / "dumps")
    build = ["ocloc", "compile", "-file", source, "-device", "dg2", "-options", "-g"]
    capture = [*_COMMAND, "capture", "-o", dumps, "--", *build]
    subprocess.run(capture, cwd=folder, check=True, capture_output=True)
    return ["report", "--no-model", "--kernel", "k", dumps]


class Case(NamedTuple):
    work: str
    size: int
    prepare: Callable[[Path, int], list[str]]
    """Writes the input into a folder, and returns grfscope's arguments."""


CASES = {
    "compare": Case("`compare`, kernels of one name", 3000, _compare),
    "grown": Case("The same, where the builds' sizes do not overlap", 3000, _grown),
    "baseline": Case("`check`, a first release's baseline of one name", 3000, _first_baseline),
    "modules": Case("One folder, modules with two attempts", 2000, _modules),
    "folders": Case("Folders with a build each", 1000, _folders),
    "log": Case("A log, warnings", 5000, _log),
    "logged": Case("A log with dumps, kernels of one name", 3000, _log_and_dumps),
    "templates": Case("Labels, instances of one template", 5000, _templates),
    "archive": Case("An archive, kernels", 3000, _archive),
    "binary": Case("A library, binaries", 500, _binary),
    "disassembly": Case("A disassembly, blocks", 2000, _disassembly),
    "samples": Case("The same with a sample on each instruction", 2000, _samples),
    "variables": Case("Variables, locations and cause, source lines", 400, _variables),
}


def _cost(case: Case, size: int) -> tuple[float, float]:
    """Return seconds and megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        argv = [*_COMMAND, *case.prepare(Path(folder), size)]
        child = subprocess.Popen(argv, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"bench: {case.work}: grfscope exited with {child.returncode}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def _row(case: Case) -> str:
    small, large = _cost(case, case.size // 10), _cost(case, case.size)
    growth = large[0] / small[0]
    costs = " | ".join(f"{seconds:.1f} s, {memory:,.0f} MB" for seconds, memory in (small, large))
    return f"| {case.work} | {case.size:,} | {costs} | {growth:.1f}× |"


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench --growth", description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"any of {', '.join(CASES)}; all by default")
    names = parser.parse_args(arguments).cases or list(CASES)
    if unknown := [each for each in names if each not in CASES]:
        parser.error(f"there is no case {unknown[0]}")
    print("| Input | Size | A tenth of it | All of it | Growth |\n|---|---:|---:|---:|---:|")
    for name in names:
        if name != "variables" or shutil.which("ocloc"):
            print(_row(CASES[name]), flush=True)
    return 0
