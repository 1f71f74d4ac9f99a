"""The final LLVM code of a function, with the vISA instruction at which each line starts.

The ids are in a `.visa.ll`, and the metadata is in the module's `_codegen.ll`. Each file numbers
the metadata in its own way, unless the function is the module's first. So the code is read from
the module, and takes the ids from the `.visa.ll` line by line.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from grfscope.gen.debug.metadata import Metadata
from grfscope.support.patterns import regex

VALUE = r'%(?:[-\w.$]+|"[^"]*")'
DEBUG_CALL = "debug"
"""Stands for the opcode of `llvm.dbg.value`, `llvm.dbg.declare` and their records."""

_DEFINE = regex(r'^define [^@\n]*@([-\w.$]+|"[^"\n]*")\(', re.MULTILINE)
_VALUES = regex(VALUE)
_LABEL = regex(r'([-\w.$]+|"[^"]*"):')
_INSTRUCTION = regex(rf"\s+(?:({VALUE}) = )?(?:(?:must|no)?tail )?([a-z]+)")
_DEBUG = regex(r"\s+(?:(?:tail )?call (?:addrspace\(\d\) )?void @llvm\.dbg\.|#dbg_)")
_ID = "; visa id: "
_LOCATION = regex(r"!dbg (!\d+)")
_TYPE = regex(r"(?:<(\d{1,6}) x )?(?:i(\d{1,4})|(half|bfloat|float|double))\b(?![ \w()]*\*)")
_FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}


class LlvmLine(Struct, eq=False):
    result: str
    """Such as `%add`. Empty for an instruction without one."""
    opcode: str
    text: str
    """What follows the opcode."""
    block: str
    visa: int | None = None
    """None for an instruction that was folded into another, and for a phi."""

    @property
    def location(self) -> str:
        """The reference of its `DILocation`, or an empty string."""
        found = _LOCATION.search(self.text)
        return found[1] if found else ""

    @property
    def is_inline_assembly(self) -> bool:
        return self.opcode == "call" and " asm " in self.text.partition('"')[0]


class LlvmFunction(Struct, frozen=True, dict=True):
    name: str
    arguments: list[str]
    lines: list[LlvmLine]

    @cached_property
    def defined_at(self) -> dict[str, int]:
        """The index of the line that defines each value. It is -1 for an argument."""
        results = {line.result: at for at, line in enumerate(self.lines) if line.result}
        return dict.fromkeys(self.arguments, -1) | results

    def operands(self, line: LlvmLine) -> list[str]:
        """Return the values that a line reads. Types and labels look alike, and are left out."""
        return [each for each in _VALUES.findall(line.text) if each in self.defined_at]


class Module:
    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = {each[1]: each.start() for each in _DEFINE.finditer(text)}

    @cached_property
    def metadata(self) -> Metadata:
        return Metadata(self._text)

    def function(self, annotated: str) -> LlvmFunction | None:
        """Return the function of a `.visa.ll`, or None if this module is of another compile."""
        define = _DEFINE.search(annotated)
        if define is None or define[1] not in self._starts:
            return None
        head, *body = _body(self._text, self._starts[define[1]])
        lines = list(_lines(body))
        own = [each for each in lines if each.opcode != DEBUG_CALL]
        theirs = _lines(_body(annotated, define.start())[1:])
        numbered = [each for each in theirs if each.opcode != DEBUG_CALL]
        if not own or len(own) != len(numbered):
            return None
        for line, twin in zip(own, numbered, strict=True):
            if (line.result, line.opcode) != (twin.result, twin.opcode):
                return None
            id_ = twin.text.rpartition(_ID)[2].strip()
            line.visa = int(id_) if id_.isdecimal() and len(id_) < 10 else None
        arguments = re.findall(rf"({VALUE})[,)]", head)
        return LlvmFunction(define[1].strip('"'), arguments, lines)


def function_name(annotated: str) -> str:
    define = _DEFINE.search(annotated)
    return define[1].strip('"') if define else ""


def type_bits(text: str) -> tuple[int, int]:
    """Return the bits of the type that a text starts with, and of its elements. 0 if unknown."""
    found = _TYPE.match(text.lstrip())
    element = (int(found[2]) if found[2] else _FLOAT_BITS[found[3]]) if found else 0
    return element * int(found[1] or 1) if found else 0, element


def _body(text: str, start: int) -> list[str]:
    """A function that is cut off has no body."""
    end = text.find("\n}", start)
    return text[start:end].split("\n") if end > 0 else [""]


def _lines(body: list[str]) -> Iterator[LlvmLine]:
    block = ""
    for text in body:
        if debug := _DEBUG.match(text):
            yield LlvmLine("", DEBUG_CALL, text[debug.end() :], block)
        elif found := _INSTRUCTION.match(text):
            yield LlvmLine(found[1] or "", found[2], text[found.end() :], block)
        elif label := _LABEL.match(text):
            block = f"%{label[1]}"
