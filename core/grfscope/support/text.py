"""Turn a user's file into text."""

from __future__ import annotations

from pathlib import Path, PurePath

from grfscope.support.errors import InputError

MAX_FILE_BYTES = 512 * 1024 * 1024
TOO_LARGE = "the file is over the limit of 512 MB"
MAX_INSTRUCTIONS = 1_000_000
TOO_LONG = "the kernel is over the limit of 1,000,000 instructions"
NOT_TEXT = "this is a binary file, or text with a NUL byte, such as UTF-16 without its BOM"

_ENCODINGS = ("utf-8", "cp1252", "latin-1")
_END_MARKS = "\0\x1a"  # The compiler ends a dumped source file with NUL, and DOS tools with Ctrl-Z.


def read_bytes(path: Path, first_bytes: int = -1) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(path, None, TOO_LARGE)
        with path.open("rb") as file:
            return file.read(first_bytes)
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from None


def read_end(path: Path, last_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            file.seek(max(path.stat().st_size - last_bytes, 0))
            return file.read(last_bytes)
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from None


def read_text(path: Path, first_bytes: int = -1) -> str:
    """Return the file, or its start, with Unix line ends."""
    return decode(read_bytes(path, first_bytes), path)


def decode(data: bytes, path: PurePath | str) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = _in_other_encoding(data)
    text = text.rstrip(_END_MARKS)
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    if (nul := text.find("\0")) >= 0:
        raise InputError(path, text.count("\n", 0, nul) + 1, NOT_TEXT)
    return text


def _in_other_encoding(data: bytes) -> str:
    # Few files come here, and these are slow to import.
    import logging

    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns about a file with no text.
    return UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
