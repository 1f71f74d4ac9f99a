"""Write results, messages and progress."""

from __future__ import annotations

import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from grfscope.errors import GrfscopeError

# A file's text must not steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_ASCII = str.maketrans({"·": "|", "…": "~", "–": "-", "−": "-", "×": "x", "→": ">"})
_CLEAR_LINE = "\r\x1b[K"


def write_result(text: str, path: Path | None = None) -> None:
    text = _CONTROL.sub("?", text)
    try:
        if path is None or path == Path("-"):
            progress("")
            _write(sys.stdout, text)
        else:
            _replace(path, text.encode("utf-8", "replace"))
    except BrokenPipeError:
        raise
    except OSError as error:
        if path is None:
            silence_stdout()
        place = path or "to standard output"
        raise GrfscopeError(f"cannot write {place}: {error.strerror or error}") from None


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


def _replace(path: Path, data: bytes) -> None:
    """Leave the old file whole unless the new one is."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A device or a pipe.
        return
    path = path.resolve()
    draft = path.with_name(f".grfscope-{os.getpid()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
