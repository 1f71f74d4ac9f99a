"""The instructions of a dump, each beside what it was in the stage before."""

from __future__ import annotations

from itertools import repeat

from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.g4.declarations import INVENTED
from grfscope.gen.ir import Form, Instruction, Operand, Variable
from grfscope.views.stage import Role

_INDIRECT = Form.INDIRECT  # Looking an enum's member up is slow.


class Pairing(Struct, eq=False):
    now: Instruction
    was: Instruction | None
    """For a recomputation, the instruction that it repeats."""
    is_new: bool
    previous: Pairing | None = None
    next: Pairing | None = None
    """The nearest real instructions of the block that are not new."""
    is_stored: bool = False
    """Whether a new move follows it that comes from the same vISA instruction."""

    def accesses(self) -> list[tuple[Operand, Operand | None, bool]]:
        """Return each operand, what it was, and whether it writes; the reads come first."""
        now, was = self.now, self.was
        sources: tuple[Operand | None, ...] = (None,) * len(now.srcs)
        if was is not None and now.opcode != was.opcode and now.is_send and not was.is_send:
            if was.opcode == opcodes.SPILL and now.opcode in opcodes.SPLIT_SENDS:
                sources = (None, was.srcs[-1], *sources)
        elif was is not None and len(was.srcs) == len(now.srcs):
            sources = was.srcs
        found = [*zip(now.srcs, sources, repeat(False))]
        if now.predicate is not None:
            found.insert(0, (now.predicate, was.predicate if was else None, False))
        if now.dst is not None:
            found.append((now.dst, was.dst if was else None, now.dst.form is not _INDIRECT))
        if now.condition is not None:
            found.append((now.condition, was.condition if was else None, True))
        return found

    @property
    def follows_definition(self) -> bool:
        """Whether it is new, and comes from the same vISA instruction as the one before it."""
        return self.is_new and self.previous is not None and self.previous.now.visa == self.now.visa


def is_anonymous(variable: Variable) -> bool:
    """Return whether operands print the variable in a way that others share."""
    return not (variable.name and variable.name_is_unique) or variable.name.startswith(INVENTED)


def payload(instruction: Instruction) -> Operand | None:
    """Return the registers that a spill or a fill moves."""
    if instruction.role is Role.FILL:
        return instruction.dst
    return instruction.srcs[1] if len(instruction.srcs) > 1 else None
