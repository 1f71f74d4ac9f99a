"""Run a user's program with the kernel caches off and the compiler's dumps on."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from grfscope.errors import GrfscopeError, InputError
from grfscope.loading.formats import Format, Found
from grfscope.loading.series import around_allocation, last_compile
from grfscope.loading.tools import LOG_NAME, cannot_run, dump_settings, is_trace

_CACHES_OFF = {
    "SYCL_CACHE_PERSISTENT": "0",
    "TRITON_ALWAYS_COMPILE": "1",
    "TORCHINDUCTOR_FORCE_DISABLE_CACHES": "1",
    "PYOPENCL_NO_CACHE": "1",
}


def capture(command: Sequence[str], folder: Path, echo: Callable[[str], None]) -> int:
    """Return the command's exit status. `echo` gets its output, without the allocator's trace."""
    if shutil.which(command[0]) is None:
        raise GrfscopeError(f"cannot run {command[0]}: there is no such program")
    _make_empty(folder)
    earlier = _pass_dumps(Path())
    environment = {**os.environ, **dump_settings(folder.resolve()), **_CACHES_OFF}
    try:
        return _run(command, environment, folder / LOG_NAME, echo)
    finally:
        # The 2022 compiler writes its .g4 files into the working directory, whatever it is told.
        for path, age in _pass_dumps(Path()).items():
            if earlier.get(path) != age:
                shutil.move(path, folder / path.name)
        _keep_allocation(folder)


def has_dumps(folder: Path) -> bool:
    return any(path.suffix in (".asm", ".visaasm", ".g4") for path in folder.rglob("*"))


def why_no_dumps(folder: Path) -> str:
    windows = (
        "Release drivers for Windows ignore the dump settings. Compile the kernel's source or "
        "SPIR-V on Linux or in WSL (`grfscope report kernel.spv --device NAME`), or look for "
        "spill warnings in the build log."
    )
    causes = [
        "No kernel was compiled: check that the program uses an Intel GPU (`sycl-ls`, `clinfo`).",
        "The kernels were compiled ahead of time: capture the build command instead.",
        "The program has a kernel cache of its own: empty it, and any `cl_cache` folder.",
        "The program runs in a container or under sudo, which drops the IGC_ variables.",
    ]
    causes.insert(0 if sys.platform == "win32" else len(causes), windows)
    listed = "".join(f"\n  - {cause}" for cause in causes)
    return f"no dump appeared in {folder}. The likely causes:{listed}"


def _make_empty(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise InputError(folder, None, "the folder must be new or empty, or runs would mix")
    except OSError as error:
        raise InputError(folder, None, error.strerror or str(error)) from None


def _run(
    command: Sequence[str], environment: dict[str, str], log: Path, echo: Callable[[str], None]
) -> int:
    with log.open("wb") as copy:
        try:
            process = subprocess.Popen(
                command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
            )
        except OSError as error:
            raise cannot_run(command[0], error) from None
        with process:
            try:
                for line in process.stdout or ():
                    copy.write(line)
                    if not is_trace(text := line.decode(errors="replace")):
                        echo(text.rstrip("\r\n"))
            except BaseException:
                process.terminate()
                raise
    return process.returncode


def _pass_dumps(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in folder.glob("*.[0-9][0-9][0-9].*.g4")}


def _keep_allocation(folder: Path) -> None:
    """The compiler dumps around every pass or none, which is a hundred files per kernel."""
    series = defaultdict(list)
    for path in _pass_dumps(folder):
        dump = Found(path, Format.G4)
        series[dump.name.stem].append(dump)
    for dumps in series.values():
        last, doubt = last_compile(dumps)
        kept = dumps if doubt else around_allocation(last) or dumps
        for dump in set(dumps) - set(kept):
            dump.path.unlink()
