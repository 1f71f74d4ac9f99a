"""Tell what a file is from its content."""

from __future__ import annotations

import re
from collections.abc import Callable
from enum import StrEnum
from functools import cached_property
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen.asm.disassembly.lines import is_disassembly, kernel_name
from grfscope.gen.asm.header import KERNEL_LINE
from grfscope.gen.visa.header import NAME_LINE
from grfscope.loading.archives.kinds import packing_of, read_start
from grfscope.loading.binaries import images
from grfscope.loading.logs import is_log
from grfscope.loading.names import FileName, file_name
from grfscope.support.errors import InputError, UnrelatedFileError
from grfscope.support.pasted import as_written, read_dump
from grfscope.support.patterns import regex
from grfscope.support.text import MAX_INSTRUCTIONS, TOO_LONG, decode, read_bytes
from grfscope.tree import logs as onednn

_START_BYTES = 16 * 1024
_SHORTEST_LINE = 16
_EXECUTION_SIZE = regex(rb" \((?:M\d(?:_NM)?, )?\d\d?(?:\|M\d\d?)?\) [^\n]*+")


class Format(StrEnum):
    G4 = ".g4"
    ASM = ".asm"
    VISAASM = ".visaasm"
    ZEINFO = ".zeinfo"
    LOG = "log"  # a build log, the allocator's trace, its pressure listing, or all three
    SOURCE = ".cl"
    SPIRV = ".spv"
    BINARY = "binary"  # a compiled program
    ZIP = ".zip"  # or any other archive, or a compressed file
    ONEDNN = "oneDNN IR"  # a kernel's body, or a verbose log
    LLVM = ".ll"
    REGALLOC = ".regalloc"


_SPIRV = b"\x03\x02\x23\x07"
_BITCODE = b"BC\xc0\xde"
_G4 = regex(
    r"^[ \t]*\.kernel(?:[ \t]++([^\n]*\S))?[ \t]*\n(?=\s*+(?://\.declare|// simdSize|BB\d))", re.M
)
_ZEINFO = regex(r"^kernels:[ \t]*\n[ \t]*- +name:", re.MULTILINE)
_TRACE = regex(r"^--(?:GRF|flag|address) RA iteration|^BB \d+: \(Pred:", re.MULTILINE)
_SOURCE = regex(r"\b(?:__)?kernel\s+(?:__attribute__|void\b)")
_C_CODE = regex(r"^[ \t]*#[ \t]*(?:include|pragma|define)\b", re.MULTILINE)
_COMMENT_OR_STRING = regex(r'//[^\n]*|(?<![\w.])/\*(?:(?!/\*).)*?\*/|"(?:\\.|[^"\\\n])*+"', re.S)
_SOURCE_SUFFIXES = {
    ".cl", ".clh", ".cm", ".c", ".cc", ".cpp", ".cxx", ".cu", ".h", ".hh", ".hpp", ".hxx", ".inc",
    ".ispc", ".py", ".sh", ".cmake",
}  # fmt: skip
_DECLARATION = regex(r"//\.declare \S* \(\d+\)\s+rf=")
_LLVM = regex(
    r"\n[ \t]*+(?:; ModuleID|target (?:datalayout|triple) *=|(?:define|declare) [^@\n]{1,400}@)"
)
_REGALLOC = regex(r"^[ \t]*Dump of <GenXVisaRegAlloc\w*> for FunctionGroup: .* --start", re.M)
_MESSAGE_WORDS = (b"warning:", b"error:", b"Spill mem", b"Spill Mem", b"SPILL=", b"(I): ")
_SUFFIXES = {".g4", ".asm", ".visaasm", ".zeinfo", ".regalloc"}


class Found(Struct, frozen=True, dict=True):
    path: Path
    format: Format
    kernel: str = ""
    """The name that a dump gives its kernel or function."""
    is_function: bool = False
    is_in_log: bool = False
    """A build's messages stand around the dump."""

    @cached_property
    def name(self) -> FileName:
        return file_name(self.path)

    @property
    def is_untouched(self) -> bool:
        """Whether it has the name of a driver's file for one kernel, and so holds no log."""
        name = self.name
        return bool(name.simd) and name.is_as_dumped and self.path.suffix == self.format


def identify(path: Path, *, start_only: bool = False) -> Found:
    """Raise InputError for a file that is none of the formats."""
    start = read_start(path)
    if packing_of(start):
        return Found(path, Format.ZIP)
    if images.is_binary(start):
        images.refuse_unrelated(path, start, start_only=start_only)
        return Found(path, Format.BINARY)
    data = read_bytes(path, _START_BYTES)
    if data[:4] == _SPIRV:
        return Found(path, Format.SPIRV)
    if data[:4] == _BITCODE:
        raise UnrelatedFileError(
            path, None, "this is LLVM bitcode; llvm-dis turns it into the .ll text"
        )
    text = as_written(decode(data, path))
    found = _dump(text, path)
    is_partly_read = len(data) == _START_BYTES and not start_only
    if is_partly_read and (found is None or _may_hold_log(found)):
        text = read_dump(path)  # A log of any length may stand before a dump, or after it.
        found = _dump(text, path)
    if found:
        if not start_only:
            _refuse_too_long(found)
        has_messages = not found.is_untouched and is_log(text)
        return replace(found, is_in_log=has_messages and is_log(_COMMENT_OR_STRING.sub("", text)))
    if _is_output(text, path, onednn.is_log):
        return Found(path, Format.ONEDNN, is_in_log=is_log(text))
    if _TRACE.search(text) or _is_output(text, path, is_log):
        return Found(path, Format.LOG)
    if not text.strip():
        raise UnrelatedFileError(path, 1, "the file is empty")
    if path.suffix == ".ll":
        return Found(path, Format.LLVM)  # Its reader says what is wrong, and where.
    if declared := _DECLARATION.search(text):
        # Its comments quote the source, which must not make it pass for that.
        cause = "this is a part of a dump, but no line starts with its .kernel"
        raise InputError(path, text.count("\n", 0, declared.start()) + 1, cause)
    if _SOURCE.search(text) or path.suffix == ".cl":
        return Found(path, Format.SOURCE)
    if onednn.is_body(text):
        return Found(path, Format.ONEDNN)
    raise UnrelatedFileError(
        path,
        1,
        "this is not a kernel: grfscope opens .g4, .asm, .visaasm and .zeinfo dumps, OpenCL C, "
        "SPIR-V, .ll and .regalloc files, oneDNN IR, logs, binaries, and folders or archives",
    )


def claims_to_be_dump(path: Path) -> bool:
    """Whether the user would miss this file if it were left out in silence."""
    return Path(path.name.removesuffix(".txt")).suffix in _SUFFIXES


def _may_hold_log(dump: Found) -> bool:
    """Searching a whole dump for messages is slow, so their opening words are looked for first."""
    if not claims_to_be_dump(dump.path):
        return True
    if dump.name.stage or dump.is_untouched:
        return False
    data = read_bytes(dump.path).replace(b"\0", b"")  # Also UTF-16.
    return any(words in data for words in _MESSAGE_WORDS)


def _is_output(text: str, path: Path, has_messages: Callable[[str], bool]) -> bool:
    """Source quotes the compiler in comments and strings, and a log quotes source in its errors."""
    if path.suffix in _SOURCE_SUFFIXES or not has_messages(text):
        return False
    has_code = _SOURCE.search(text) or _C_CODE.search(text)
    return not has_code or has_messages(_COMMENT_OR_STRING.sub("", text))


def _refuse_too_long(file: Found) -> None:
    """Decoding such a file takes seconds. The readers count exactly, for what passes here."""
    is_code = file.format in (Format.G4, Format.ASM, Format.VISAASM)
    if is_code and file.path.stat().st_size > _SHORTEST_LINE * MAX_INSTRUCTIONS:
        data = read_bytes(file.path)
        beyond = islice(_EXECUTION_SIZE.finditer(data), MAX_INSTRUCTIONS, None)
        if data.count(b"\n") > MAX_INSTRUCTIONS and any(beyond):
            raise InputError(file.path, None, TOO_LONG)


def _dump(text: str, path: Path) -> Found | None:
    if "GenXVisaRegAlloc" in text and _REGALLOC.search(text) and not _is_llvm(text):
        return Found(path, Format.REGALLOC)
    if "@" in text and _is_llvm(text):
        return Found(path, Format.LLVM)
    if is_disassembly(text):
        return Found(path, Format.ASM, kernel_name(path))
    if not any(word in text for word in (".kernel", ".global_function", "kernels:")):
        return None
    if "//.kernel" in text and (match := KERNEL_LINE.search(text)):
        return Found(path, Format.ASM, (match[1] or "").strip())
    if match := _G4.search(text):
        return Found(path, Format.G4, match[1] or "")
    if match := NAME_LINE.search(text):
        if match[3] and ".decl" not in text and ".version" not in text:
            return Found(path, Format.G4, match[3])  # Cut off; its reader says where.
        return Found(path, Format.VISAASM, match[2] or match[3] or "", match[1] != "kernel")
    return Found(path, Format.ZEINFO) if _ZEINFO.search(text) else None


def _is_llvm(text: str) -> bool:
    """A pattern that starts with a line break is tried at far fewer places than one with `^`."""
    return _LLVM.search(f"\n{text}") is not None
