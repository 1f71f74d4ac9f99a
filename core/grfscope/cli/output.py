"""Write results, messages and progress."""

from __future__ import annotations

import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from grfscope.support.errors import GrfscopeError
from grfscope.support.files import write_file

STANDARD_OUTPUT = Path("-")

# A file's text must not steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_ASCII = str.maketrans({"·": "|", "…": "~", "–": "-", "−": "-", "×": "x", "→": ">"})
_CLEAR_LINE = "\r\x1b[K"


def write_result(text: str, path: Path | None = None) -> None:
    text = _CONTROL.sub("?", text)
    if path is not None and path != STANDARD_OUTPUT:
        write_file(path, text.encode("utf-8", "replace"))
        return
    try:
        progress("")
        _write(sys.stdout, text)
    except BrokenPipeError:
        raise
    except OSError as error:
        silence_stdout()
        raise GrfscopeError(f"cannot write to standard output: {error.strerror or error}") from None


def say(message: str, prefix: str = "grfscope: ") -> None:
    progress("")
    with suppress(OSError):
        _write(sys.stderr, f"{prefix}{_CONTROL.sub('?', message)}\n")


def progress(step: str) -> None:
    """Show the step in one line of a terminal, in place of the last one."""
    if sys.stderr and sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        with suppress(OSError):
            _write(sys.stderr, _CLEAR_LINE + _CONTROL.sub("?", step)[:width])


def silence_stdout() -> None:
    """Python flushes standard output once more as it exits, and would complain again."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        return
    encoding = getattr(stream, "encoding", None) or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = text.translate(_ASCII)
    stream.write(text.encode(encoding, "replace").decode(encoding))
    stream.flush()
