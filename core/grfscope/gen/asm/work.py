"""Say what an instruction of final code does, and above all what a send is."""

from __future__ import annotations

from functools import lru_cache

from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.asm.code import AsmOp
from grfscope.gen.asm.syntax import MESSAGES
from grfscope.support.patterns import regex
from grfscope.views.mix import Work

_UNIT = regex(r"[. ](ugml?|slm|tgm|smpl|sampler|gtwy|gateway|dc[012]|dcro)\b")
_LSC = regex(r"\b(load|store|atomic|fence)(\w*)\.(?:ugml?|slm|tgm)(\.d\w*t\b)?")
_DESCRIPTOR = regex(r"0x([0-9A-Fa-f]{1,16})(?::ud)?")
_SCRATCH_SURFACE = regex(r"(?<![a-z])ss\[")
_LEGACY_VERBS = {"atomic": "atomic", "fence": "fence", "read": "load", "write": "store"}
# The low byte of a data-port descriptor is a binding-table index, and these two are reserved.
_LEGACY_SPACES = {254: Work.LOCAL, 251: Work.PRIVATE}
_LSC_VERBS = {
    0: "load", 2: "load", 3: "2D block load", 4: "store", 6: "store", 7: "2D block store",
    31: "fence", **dict.fromkeys(range(8, 27), "atomic"),
}  # fmt: skip
_TRANSPOSED = 1 << 15
_SURFACE_STATE = 2  # The address type, in bits 29 and 30 of an LSC descriptor, of scratch memory.
_WAITS = frozenset({"sync", "nop", "wait"})


class Send(Struct, frozen=True):
    work: Work
    text: str
    """Such as `global block load`."""


def work_of(op: AsmOp) -> Work:
    """Spills and fills are not told apart here: a message that looks like one may save a frame."""
    send = describe_send(op)
    return send.work if send else _work_of_opcode(op.opcode)


@lru_cache
def _work_of_opcode(opcode: str) -> Work:
    if opcode in opcodes.DPAS:
        return Work.MATRIX
    if opcode in opcodes.FLOW or opcode == "calla":
        return Work.BRANCH
    if opcode.partition("_")[0] in _WAITS:
        return Work.WAIT
    return {"mov": Work.MOVE, "movi": Work.MOVE, "math": Work.MATH}.get(opcode, Work.ARITHMETIC)


def describe_send(op: AsmOp) -> Send | None:
    """Return None for an instruction that is no message."""
    if not op.opcode.startswith(MESSAGES):
        return None
    said = f"{op.head} {op.comment}"
    unit = found[1] if (found := _UNIT.search(said)) else ""
    if "EOT" in op.options:
        return Send(Work.MESSAGE, "end of thread")
    if unit in ("smpl", "sampler"):
        return Send(Work.IMAGE, "sampler read")
    if unit in ("gtwy", "gateway"):
        return Send(Work.MESSAGE, "barrier" if "barrier" in said else "gateway message")
    constant = _DESCRIPTOR.fullmatch(op.operands[-1])
    descriptor = int(constant[1], 16) if constant else None
    work, verb = (_legacy if unit.startswith("dc") else _lsc)(op, said, unit, descriptor)
    if not (unit and verb) or verb == "fence":
        return Send(Work.MESSAGE, "memory fence" if verb == "fence" else "message")
    if verb.endswith("load") and op.operands[0].startswith("null"):
        verb = verb.replace("load", "prefetch")
    return Send(work, f"{work.removesuffix(' memory')} {verb}")


def _lsc(op: AsmOp, said: str, unit: str, descriptor: int | None) -> tuple[Work, str]:
    verb = ""
    if named := _LSC.search(said):
        shape = "2D block " if "block2d" in named[2] else "block " if named[3] else ""
        verb = shape + named[1]
    elif descriptor is not None:
        verb = _LSC_VERBS.get(descriptor & 63, "")
        verb = f"block {verb}" if descriptor & 63 in (0, 4) and descriptor & _TRANSPOSED else verb
    if unit in ("slm", "tgm"):
        return Work.LOCAL if unit == "slm" else Work.IMAGE, verb
    is_scratch = bool(op.transfer or _SCRATCH_SURFACE.search(" ".join(op.operands)))
    if descriptor is not None and not op.opcode.startswith("sendg"):
        is_scratch = is_scratch or descriptor >> 29 & 3 == _SURFACE_STATE
    return Work.PRIVATE if is_scratch else Work.GLOBAL, verb


def _legacy(op: AsmOp, said: str, unit: str, descriptor: int | None) -> tuple[Work, str]:
    verb = next((verb for word, verb in _LEGACY_VERBS.items() if word in said), "")
    verb = f"block {verb}" if verb and " block " in said else verb
    if op.transfer or "scratch" in said:
        return Work.PRIVATE, verb
    if " typed " in said or "media block" in said:
        return Work.IMAGE, verb
    return _LEGACY_SPACES.get((descriptor or 0) & 255, Work.GLOBAL), verb
