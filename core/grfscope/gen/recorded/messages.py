"""Recognise the spills and fills among the sends of allocated code, by their comments."""

from __future__ import annotations

import re

from grfscope.gen import opcodes
from grfscope.gen.g4.syntax import InstructionLine
from grfscope.views.stage import Role

_SPILL = re.compile(r"scratch write|spill to |(?:space|stack) spill:")
_FILL = re.compile(r"scratch read|fill from |(?:space|stack) fill:")


def scratch_role(line: InstructionLine) -> Role | None:
    if line.opcode in opcodes.SENDS:
        if _SPILL.search(line.note):
            return Role.SPILL
        return Role.FILL if _FILL.search(line.note) else None
    return {opcodes.SPILL: Role.SPILL, opcodes.FILL: Role.FILL}.get(line.opcode)
