"""Turn a user's file into text."""

from __future__ import annotations

import codecs
from pathlib import Path

from grfscope.errors import InputError

MAX_FILE_BYTES = 512 * 1024 * 1024


def read_text(path: Path, first_bytes: int = -1) -> str:
    """Return the file, or its start, with Unix line ends."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(path, None, "the file is over the limit of 512 MB")
        with path.open("rb") as file:
            data = file.read(first_bytes)
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from None
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    # The compiler ends a dumped source file with a NUL.
    text = text.rstrip("\0").replace("\r\n", "\n").replace("\r", "\n")
    if (nul := text.find("\0")) >= 0:
        raise InputError(path, text.count("\n", 0, nul) + 1, "this is a binary file, not text")
    return text
