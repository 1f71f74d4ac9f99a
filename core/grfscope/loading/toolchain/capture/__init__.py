"""Run a user's program with the kernel caches off and the compiler's dumps on.

The compiler gives every build of a module the same file names, and the 2022 one writes `.g4` files
into the working directory and its trace into the program's output. No setting changes that, so a
recorder process answers those system calls itself: see `seccomp`, `recorder` and `builds`.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from grfscope.loading.toolchain.capture.command import RECORD_NAME, Command, Ending
from grfscope.loading.toolchain.programs import folder_settings, pass_dump_settings
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.patterns import regex

_CACHES_OFF = {
    "SYCL_CACHE_PERSISTENT": "0",
    "TRITON_ALWAYS_COMPILE": "1",
    "TORCHINDUCTOR_FORCE_DISABLE_CACHES": "1",
    "PYOPENCL_NO_CACHE": "1",
}
# The compiler replaces other characters in its dump folder's path, and overruns on a long one.
_PLAIN_PATH = regex(r"[A-Za-z0-9_./-]{1,120}")


def capture(words: Sequence[str], folder: Path) -> Ending:
    """Run a command, and leave each build's dumps in a folder of its own below `folder`."""
    if shutil.which(words[0]) is None:
        raise GrfscopeError(f"cannot run {words[0]}: there is no such program")
    _claim(folder, Command(tuple(words), Path.cwd()))
    folder = folder.resolve()
    if sys.platform != "linux":
        return Ending(subprocess.call(words, env=_environment(folder)))
    from grfscope.loading.toolchain.capture.headers import keep_headers
    from grfscope.loading.toolchain.capture.launch import Launch, run

    with _plain_path(folder) as alias:
        ending = run(Launch(words, _environment(alias), pass_dump_settings(words), folder, alias))
    for build in (folder, *folder.glob("*/")):
        keep_headers(build)
    return ending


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


def _environment(folder: Path) -> dict[str, str]:
    return {**os.environ, **folder_settings(folder), **_CACHES_OFF}


def _claim(folder: Path, command: Command) -> None:
    """Of two captures that start together, only one can create the record."""
    taken = InputError(folder, None, "the folder must be new or empty, or runs would mix")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise taken
        command.write(folder)
    except OSError as error:
        if (folder / RECORD_NAME).exists() and isinstance(error, FileExistsError):
            raise taken from None
        raise InputError(folder, None, error.strerror or str(error)) from None


@contextmanager
def _plain_path(folder: Path) -> Iterator[Path]:
    """Yield a path to the folder that the compiler can use: its own, or a temporary link."""
    if _PLAIN_PATH.fullmatch(str(folder)):
        yield folder
        return
    parent = None if _PLAIN_PATH.fullmatch(tempfile.gettempdir()) else "/tmp"
    with tempfile.TemporaryDirectory(prefix="grfscope-", dir=parent) as temporary:
        link = Path(temporary, "dumps")
        link.symlink_to(folder)
        yield link
