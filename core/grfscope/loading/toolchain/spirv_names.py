"""The 2022 compiler names its dumps after a module's functions, whatever those are called."""

from __future__ import annotations

import struct
from pathlib import Path

from grfscope.support.errors import InputError
from grfscope.support.patterns import regex

_HEADER_BYTES = 20
_INSTRUCTION = struct.Struct("<HH")  # The opcode, and the length in words.
# The word at which the name starts, in OpName, OpEntryPoint and OpDecorate with LinkageAttributes.
_NAME_AT = {5: 2, 15: 3, 71: 3}
_DECORATE, _LINKAGE = 71, struct.pack("<I", 41)
_LEAVES_FOLDER = regex(rb"^[/\\]|\.\.[/\\]")


def refuse_paths_as_names(module: bytes, label: Path) -> None:
    """Raise InputError for a name that would lead those files out of the compiler's folder."""
    at = _HEADER_BYTES
    while at + _INSTRUCTION.size <= len(module):
        opcode, words = _INSTRUCTION.unpack_from(module, at)
        if opcode in _NAME_AT and (opcode != _DECORATE or module[at + 8 : at + 12] == _LINKAGE):
            name = module[at + 4 * _NAME_AT[opcode] : at + 4 * words].partition(b"\0")[0]
            if _LEAVES_FOLDER.search(name):
                shown = name[:80].decode("utf-8", "replace")
                cause = f"its SPIR-V has the name {shown!r}, which the compiler takes for a path"
                raise InputError(label, None, cause)
        at += 4 * max(words, 1)
