"""Run ocloc or GenX_IR, and find the last compile among the files that it leaves."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from measure import dumps
from measure.dumps import MeasureError

PLATFORMS = {"skl": "SKL", "icllp": "ICLLP", "tgllp": "TGLLP", "dg2": "DG2", "pvc": "PVCXT"}
TIME_LIMIT = 600  # seconds


class Job(Struct, frozen=True):
    """OpenCL C for ocloc, or vISA text for GenX_IR."""

    file_name: str
    text: str
    device: str
    options: str = ""
    retry: bool = False  # let ocloc compile a spilling kernel again, with other optimisations

    @property
    def is_opencl(self) -> bool:
        return self.file_name.endswith(".cl")


class Compile(Struct, frozen=True):
    """The last compile of a run's only kernel."""

    folder: Path
    command: str
    kernel: str
    asm: Path
    functions: dict[str, Path]  # the .visaasm of each stack-call function
    traces: list[str]  # the kernel's, then the functions'; only IGC 1.0.12504 prints them
    log: str = ""

    @property
    def visaasm(self) -> Path:
        return self.asm.with_suffix(".visaasm")

    @property
    def stem(self) -> str:
        """What the names of the kernel's `.g4` files begin with."""
        return self.kernel if self.traces else self.asm.stem

    def allocation_dumps(self, name: str) -> dict[str, Path]:
        """Return the dumps from before.regAlloc to after.regAlloc, without an earlier attempt's."""
        paths = sorted(self.folder.rglob(f"{name}.[0-9][0-9][0-9].*.g4"))
        fresh = [path for path in paths if _age(path) >= _age(paths[0])]
        names = [dumps.stage(path) for path in fresh]
        numbered = [dumps.number(r"\.(\d{3})\.", path.name) for path in fresh]
        if "after.regAlloc" not in names or numbered != list(range(len(fresh))):
            raise MeasureError(f"the .g4 dumps of {name} are not those of one compile")
        return dumps.round_allocation(dict(zip(names, fresh, strict=True)))


def is_installed() -> bool:
    return all(shutil.which(program) for program in ("ocloc", "GenX_IR"))


def _age(path: Path) -> int:
    return path.stat().st_mtime_ns


def _is_kernel(asm: Path) -> bool:
    """The driver adds one of its own, which holds the functions that are called by address."""
    return dumps.header(asm).get("kernel") not in (None, "Intel_Symbol_Table_Void_Program")


def _invocation(job: Job, flags: str) -> tuple[list[str], dict[str, str]]:
    if not job.is_opencl:
        argv = ["GenX_IR", job.file_name, "-platform", PLATFORMS[job.device], "-output"]
        return [*argv, *shlex.split(f"{job.options} {flags}")], {}
    argv = ["ocloc", "compile", "-file", job.file_name, "-device", job.device]
    settings = {
        "IGC_ShaderDumpEnable": "1",
        "IGC_DumpToCustomDir": "dump",
        "IGC_VISAOptions": flags,
    }
    if not job.retry:
        settings["IGC_DisableRecompilation"] = "1"
    return [*argv, "-options", f"-g {job.options}".strip()], settings


def execute(
    argv: list[str], settings: dict[str, str], folder: Path, statuses: tuple[int, ...] = (0,)
) -> str:
    """Run a compiler in `folder`, and return what it printed."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("IGC_")}
    try:
        done = subprocess.run(
            argv,
            cwd=folder,
            env=inherited | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=TIME_LIMIT,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MeasureError(f"{argv[0]}: {error}") from error
    # GenX_IR exits with 1 after a complete compile, too, if the kernel spilled.
    spilled = argv[0] == "GenX_IR" and done.returncode == 1 and "Spill memory used" in done.stdout
    if done.returncode not in statuses and not spilled:
        raise MeasureError(f"{argv[0]} exited with {done.returncode}:\n{done.stdout[-800:]}")
    return done.stdout


def run(job: Job, work: Path, flags: str = "") -> Compile:
    """Compile in a new folder under `work`, with the allocator's trace and these further flags."""
    folder = Path(tempfile.mkdtemp(dir=work)).resolve()
    (folder / job.file_name).write_text(job.text, encoding="utf-8")
    argv, settings = _invocation(job, f"-ratrace {flags}".strip())
    log = execute(argv, settings, folder)

    assemblies = [asm for asm in folder.rglob("*.asm") if _is_kernel(asm)]
    if not assemblies:
        raise MeasureError(f"{argv[0]} wrote no .asm file")
    asm = max(assemblies, key=_age)
    functions = {
        dumps.first(r'^\.global_function "(.*)"', dumps.read(path)): path
        for path in sorted(asm.parent.glob(f"{asm.stem}_f*.visaasm"))
    }
    traces = dumps.allocations(log)[-1 - len(functions) :]
    traces.sort(key=lambda trace: dumps.first(r"--GRF RA iteration 0--(.*)$", trace) in functions)
    words = [f"{key}={shlex.quote(value)}" for key, value in settings.items()]
    command = " ".join([*words, shlex.join(argv)])
    return Compile(folder, command, dumps.header(asm)["kernel"], asm, functions, traces, log)


def is_of_2022() -> bool:
    """Return whether ocloc runs IGC 1.0.12504, whose release build alone prints a trace."""
    job = Job("probe.cl", "kernel void probe(global int *p) { *p = 0; }", "dg2")
    with tempfile.TemporaryDirectory() as work:
        return bool(run(job, Path(work)).traces)


def replay_options(asm: Path) -> str:
    """Return the header's options without those that only write files."""
    unwanted = r'-\w+ ""|-platform \w+|-(dump\w+|ratrace|output|binary|generateDebugInfo)\b'
    return re.sub(unwanted, "", dumps.finalizer_options(asm))


def spill_bytes_with(
    flags: Sequence[str], asm: Path, device: str, spill_bytes: int
) -> dict[str, int]:
    """Replay the .visaasm beside `asm` with each of the flags.

    Return nothing unless a plain replay gives the known `spill_bytes`: only then is the flag the
    one difference.
    """
    options = replay_options(asm)
    scoped = asm.with_suffix(".inline.visaasm")  # Of inline assembly, only this one compiles.
    visaasm = scoped if scoped.exists() else asm.with_suffix(".visaasm")
    text = re.sub(r"\.kernel_attr OutputAsmPath.*", "", dumps.read(visaasm))
    job = Job("replay.visaasm", text, device, options)
    with tempfile.TemporaryDirectory() as work:
        if dumps.spill_bytes(run(job, Path(work)).traces[0]) != spill_bytes:
            return {}
        return {flag: dumps.spill_bytes(run(job, Path(work), flag).traces[0]) for flag in flags}
