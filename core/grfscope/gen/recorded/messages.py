"""Recognise the spills and fills among the sends of allocated code, by their comments."""

from __future__ import annotations

import re
from functools import lru_cache

from grfscope.gen import opcodes
from grfscope.gen.g4.syntax import InstructionLine
from grfscope.views.stage import Role

MAY_USE_SCRATCH = opcodes.SENDS | {opcodes.SPILL, opcodes.FILL}

_CACHED_NOTES = 1 << 10
_ROLES = {opcodes.SPILL: Role.SPILL, opcodes.FILL: Role.FILL}
_SPILL = re.compile(r"scratch write|spill to |(?:space|stack) spill:")
_FILL = re.compile(r"scratch read|fill from |(?:space|stack) fill:")


def scratch_role(line: InstructionLine) -> Role | None:
    return _role_in(line.note) if line.opcode in opcodes.SENDS else _ROLES.get(line.opcode)


@lru_cache(_CACHED_NOTES)
def _role_in(note: str) -> Role | None:
    if _SPILL.search(note):
        return Role.SPILL
    return Role.FILL if _FILL.search(note) else None
