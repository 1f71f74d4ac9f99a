"""Turn a user's file into text."""

from __future__ import annotations

from pathlib import Path, PurePath

import chardet

from grfscope.support.errors import InputError

MAX_FILE_BYTES = 512 * 1024 * 1024
TOO_LARGE = "the file is over the limit of 512 MB"
MAX_INSTRUCTIONS = 1_000_000
TOO_LONG = "the kernel is over the limit of 1,000,000 instructions"
NOT_TEXT = "this is a binary file, not text"

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "latin-1")
_END_MARKS = "\0\x1a"  # The compiler ends a dumped source file with NUL, and DOS tools with Ctrl-Z.
_TERMINAL_CODES = bytes.maketrans(b"\a\b\x1b", b"   ")  # Colours do not make a log binary.


def read_bytes(path: Path, first_bytes: int = -1) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(path, None, TOO_LARGE)
        with path.open("rb") as file:
            return file.read(first_bytes)
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from None


def read_text(path: Path, first_bytes: int = -1) -> str:
    """Return the file, or its start, with Unix line ends."""
    return decode(read_bytes(path, first_bytes), path)


def decode(data: bytes, path: PurePath | str) -> str:
    printable = data.translate(_TERMINAL_CODES).rstrip(_END_MARKS.encode())
    found = chardet.detect(printable, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise InputError(path, 1, NOT_TEXT)
    text = data.decode(found["encoding"], "replace")
    return text.rstrip(_END_MARKS).replace("\r\n", "\n").replace("\r", "\n")
