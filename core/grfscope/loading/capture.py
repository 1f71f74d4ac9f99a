"""Run a user's program with the kernel caches off and the compiler's dumps on."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from grfscope.errors import GrfscopeError, InputError
from grfscope.loading.scratch import Scratch
from grfscope.loading.series import keep_allocation_dumps, pass_dumps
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
    earlier = pass_dumps(Path())
    detour = None if _is_plain(folder.resolve()) else Scratch(folder)
    settings = dump_settings(detour.folder if detour else folder.resolve()) | _CACHES_OFF
    try:
        return _run(command, {**os.environ, **settings}, folder / LOG_NAME, echo)
    finally:
        # The 2022 compiler writes its .g4 files into the working directory, whatever it is told.
        strays = [path for path, age in pass_dumps(Path()).items() if earlier.get(path) != age]
        for path in (*strays, *(detour.folder.iterdir() if detour else ())):
            shutil.move(path, folder / path.name)
        keep_allocation_dumps(folder)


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
                    copy.write(line.replace(b"\0", b""))  # Or the trace would count as binary.
                    if not is_trace(text := line.decode(errors="replace")):
                        echo(text.rstrip("\r\n"))
            except BaseException:
                process.terminate()
                raise
    return process.returncode


def _is_plain(folder: Path) -> bool:
    """The compiler replaces other characters in its dump folder's path, and cuts a long one."""
    return re.fullmatch(r"[A-Za-z0-9 _.:/\\-]{1,200}", str(folder)) is not None
