"""What a `.visaasm` file states about its kernel, without reading the code."""

from __future__ import annotations

import re
from pathlib import Path

from msgspec import Struct

from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex

NAME_LINE = regex(
    r'^[ \t]*\.(kernel|global_function)[ \t]+(?:"([^"\n]*)"|([\w.$]+))[ \t]*$', re.MULTILINE
)
_FIRST_CODE = regex(r"^[ \t]*\.function\b", re.MULTILINE)
_SIMD = regex(r"^[ \t]*\.kernel_attr[ \t]+SimdSize[ \t]*=[ \t]*(8|16|32)\b", re.MULTILINE)
_TARGET = regex(r'^[ \t]*\.kernel_attr[ \t]+Target[ \t]*=[ \t]*"?(\w+)', re.MULTILINE)
_PRIVATE = regex(r"^[ \t]*\.kernel_attr[ \t]+SpillMemOffset[ \t]*=[ \t]*(\d{1,9})\b", re.MULTILINE)
_PLATFORM = regex(r"^[ \t]*//Platform:[ \t]*(\w+)", re.MULTILINE)
_OPTIONS = regex(r'^[ \t]*//Build option:[ \t]*"(.*)"', re.MULTILINE)
# A pattern that begins with plain text is found many times faster than a choice of several.
_NEW_SPELLINGS = (
    regex(r"\.version 4\.[2-9]"),
    regex(r":d(?:8|16)u32"),
    regex(r"flat\[\w+ *\+ *\("),
    *(regex(rf"{name}\S* \(M[^.\n]*\.\d+ %null\.0") for name in ("sample", "load_")),
)
_GRF_COUNT = regex(r"-TotalGRFNum\s+([1-9]\d{1,2})\b")


class Header(Struct, frozen=True):
    name: str
    is_function: bool
    """A callee that is compiled apart, as in `<stem>_f0.visaasm`, rather than a kernel."""
    simd: int | None
    target: str | None
    """`3d` from the scalar compiler, `cm` from the vector compiler."""
    platform: str | None
    options: str | None
    grf_count: int | None
    """These three come from the closing comments, which IGC 1.0.12504 does not write."""
    has_new_syntax: bool
    """Whether it has those comments, or spellings that IGC 1.0.12504 lacks."""
    private_bytes: int = 0

    @property
    def is_cm(self) -> bool:
        return self.target == "cm"


def read_header(text: str, path: Path) -> Header:
    named = NAME_LINE.search(text)
    if named is None:
        cause = "this is not vISA text: it has no .kernel line"
        raise InputError(path, 1, cause if text.strip() else "the file is empty")
    code = _FIRST_CODE.search(text, named.end())
    attributes = text[named.end() : code.start() if code else None]
    closing = text[text.rfind("//Platform:") :]
    simd, options = _first(_SIMD, attributes), _first(_OPTIONS, closing)
    platform, grf_count = _first(_PLATFORM, closing), _first(_GRF_COUNT, options or "")
    return Header(
        name=named[2] or named[3] or "",
        is_function=named[1] != "kernel",
        simd=int(simd) if simd else None,
        target=_first(_TARGET, attributes),
        platform=platform,
        options=options,
        grf_count=int(grf_count) if grf_count else None,
        has_new_syntax=platform is not None or any(each.search(text) for each in _NEW_SPELLINGS),
        private_bytes=int(_first(_PRIVATE, attributes) or 0),
    )


def header_of(path: Path) -> Header:
    """The attributes follow all declarations and the platform comes last, so all is read."""
    return read_header(read_dump(path), path)


def _first(pattern: re.Pattern[str], text: str) -> str | None:
    match = pattern.search(text)
    return match[1] if match else None
