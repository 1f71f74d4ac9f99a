"""What the texts of two builds tell about their input, whatever things are called in them."""

from __future__ import annotations

import re
from contextlib import suppress

from grfscope.gen.g4.syntax import LineError, parse_declaration
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.views.runs import Kernel, Run

_VISA_NOISE = regex(
    r"//.*|^\s*(?:\.version|\.kernel|\.function|\.kernel_attr \w*Asm\w*|FILE|LOC)\b.*|\bv_name=\S+",
    re.MULTILINE,
)
_VISA_NAME = regex(r"^\s*(?:\.decl (\S+)|([\w.$@-]+):\s*$)", re.MULTILINE)
_TREE_NAME = regex(r"^ *(?:(?:alloc |for \()(\w+)|(\w+)\.[\w.*]+ = )", re.MULTILINE)
_WORD = regex(r"[\w$@]+|\S")
_VISA_VARIABLE = regex(r"^//\.declare V\d+ .*", re.MULTILINE)


def visa_words(kernel: Kernel) -> list[str | int]:
    """Return the finalizer's input with its names numbered, or nothing if there is none."""
    if kernel.visaasm:
        with suppress(InputError):
            return _numbered(_VISA_NOISE.sub("", read_dump(kernel.visaasm)), _VISA_NAME)
    return []


def tree_words(run: Run) -> list[str | int]:
    return _numbered(run.text(run.main_stage), _TREE_NAME)


def visa_variables(kernel: Kernel) -> dict[str, tuple[int, str]]:
    """An `.asm` declares the input's variables that are still in use, with size and type."""
    if kernel.asm:
        with suppress(InputError, LineError):
            lines = _VISA_VARIABLE.findall(read_dump(kernel.asm))
            declared = (parse_declaration(line.strip()) for line in lines)
            return {each.name: (each.size, each.type) for each in declared}
    return {}


def _numbered(text: str, declaration: re.Pattern[str]) -> list[str | int]:
    names = (found[1] or found[2] for found in declaration.finditer(text))
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    return [numbers.get(word, word) for word in _WORD.findall(text)]
