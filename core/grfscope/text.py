"""Turn a user's file into text."""

from __future__ import annotations

import codecs
import re
from pathlib import Path, PurePath

from grfscope.errors import InputError

MAX_FILE_BYTES = 512 * 1024 * 1024
TOO_LARGE = "the file is over the limit of 512 MB"
NOT_TEXT = "this is a binary file, not text"
MAX_INSTRUCTIONS = 1_000_000
TOO_LONG = "the kernel is over the limit of 1,000,000 instructions"

_SAMPLE_BYTES = 256
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}[A-Za-z]")
_STAMP = re.compile(r"(\[?\d{4}-\d\d-\d\dT\d\d:\d\d:[\d.]{2,12}Z\]?) ")
_BEFORE_KERNEL = re.compile(
    r"(?![ \t]*/[/*])(>|[^\n]{0,150}\d[^\s\d]{0,4})[ \t]{1,4}(?://)?\.kernel "
)
_STRAY_BYTES = "grfscope.latin-1"


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    """The compiler copies source lines into its comments, in whatever encoding they have."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error(_STRAY_BYTES, _as_latin_1)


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
    wide = _wide_encoding(data)
    text = data.decode(wide, "replace") if wide else data.decode("utf-8", _STRAY_BYTES)
    # The compiler ends a dumped source file with a NUL, and DOS tools a file with Ctrl-Z.
    text = text.removeprefix("\ufeff").rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if (nul := text.find("\0")) >= 0:
        raise InputError(path, text.count("\n", 0, nul) + 1, NOT_TEXT)
    # Terminals and mail programs leave these in what is copied from them.
    text = (_COLOUR.sub("", text) if "\x1b" in text else text).replace("\xa0", " ")
    return _without_prefixes(text)


def _without_prefixes(text: str) -> str:
    """A CI log puts a time or a step's number before every line, and a mail a `>`."""
    found = _STAMP.match(text) or _prefix_of_dump(text)
    if found is None:
        return text
    parts = re.split(r" *[\d.]*\d", found[1].strip())
    prefix = re.compile("^" + r" *[\d.]+".join(map(re.escape, parts)) + "[ \t]?", re.MULTILINE)
    following = text.find("\n", found.end()) + 1
    return prefix.sub("", text) if following and prefix.match(text, following) else text


def _prefix_of_dump(text: str) -> re.Match[str] | None:
    at = text.find(".kernel ")
    return _BEFORE_KERNEL.match(text, text.rfind("\n", 0, at) + 1) if at > 0 else None


def _wide_encoding(data: bytes) -> str | None:
    """Without a byte order mark, UTF-16 shows in the zero half of nearly every character."""
    even, odd = data[0:_SAMPLE_BYTES:2], data[1:_SAMPLE_BYTES:2]
    for mark, low, high, encoding in (
        (codecs.BOM_UTF16_LE, even, odd, "utf-16-le"),
        (codecs.BOM_UTF16_BE, odd, even, "utf-16-be"),
    ):
        if data.startswith(mark) or (0 not in low and high.count(0) > len(high) // 2):
            return encoding
    return None
