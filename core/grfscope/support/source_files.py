"""Decide whether a local file that a dump names may be shown as its source.

A dump may come from anybody, and a report goes back to them. So a name is never enough: the file
must lie beside the dump, and its content must show that the kernel was compiled from it.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from grfscope.support.errors import InputError
from grfscope.support.text import read_text

# A source line that the compiler has copied into an `.asm` or a `.g4`.
_QUOTE = re.compile(r"^([ \t]*// Line (\d{1,9})):(.*)$", re.MULTILINE)
_DEFINITION = re.compile(
    r"\b(?:__kernel|kernel|_GENX_MAIN_|task)\b[^;{}]{0,400}?\bvoid\b"  # OpenCL C, CM, ISPC
    r"(?:\s*__attribute__\s*\(\([^;{}]{0,200}?\)\))*\s*(\w+)\s*\("
    r"|@triton\.jit\b[^\n]*\s+def\s+(\w+)"
    r"|\b(?:parallel_for|single_task)\s*<\s*(?:class\s+)?(\w+)"  # SYCL
)
_FEWEST_STATEMENTS = 3


def source_beside(dump: Path, name: str, kernel: str, dumps: Iterable[str] = ()) -> Path | None:
    """Return the file of that name, if it defines the kernel or the dumps' texts quote from it."""
    path = dump.parent / PureWindowsPath(name).name
    try:
        if not (path.is_file() and stays_in_its_folder(path)):
            return None
        text = read_text(path)
    except (InputError, OSError, ValueError):
        return None
    return path if _defines(text, kernel) or any(_quotes(each, text) for each in dumps) else None


def stays_in_its_folder(path: Path) -> bool:
    """False for a symbolic link to elsewhere, which can arrive together with the dumps."""
    return path.resolve().parent == path.parent.resolve()


def drop_quotes(folder: Path) -> None:
    """Leave only the line numbers in dumps that we had made from a `.visaasm` or SPIR-V.

    The compiler quotes whichever local file such an input names.
    """
    for dump in (*folder.glob("*.asm"), *folder.glob("*.g4")):
        text, count = _QUOTE.subn(r"\1", dump.read_bytes().decode("latin-1"))
        if count:
            written = dump.stat()
            dump.write_bytes(text.encode("latin-1"))
            os.utime(dump, ns=(written.st_atime_ns, written.st_mtime_ns))


def _defines(source: str, kernel: str) -> bool:
    names = (match[1] or match[2] or match[3] for match in _DEFINITION.finditer(source))
    is_mangled = kernel.startswith("_Z")
    return any(each == kernel or (is_mangled and f"{len(each)}{each}" in kernel) for each in names)


def _quotes(dump: str, source: str) -> bool:
    """Only statements count: blank lines, braces and licence headers can be guessed."""
    lines = dict(enumerate(source.split("\n"), 1))
    matching = {
        text.strip()
        for _, number, text in _QUOTE.findall(dump)
        if text.rstrip().endswith(";") and text.split() == lines.get(int(number), "").split()
    }
    return len(matching) >= _FEWEST_STATEMENTS
