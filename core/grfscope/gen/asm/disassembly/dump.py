"""Work out from a disassembly what the compiler's own `.asm` states, and write it in that form."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from grfscope.gen.asm.disassembly.blocks import basic_blocks
from grfscope.gen.asm.disassembly.lines import code_lines
from grfscope.gen.asm.disassembly.scratch import ROW, scratch_messages, why_size_is_unknown
from grfscope.support.patterns import regex

NOTE = (
    "This is a disassembly. Its blocks come from its branches, and its spill size from how far "
    "its scratch messages reach. It names no variables; --recompile of the binary does."
)

_REGISTER = regex(r"\br(\d{1,3})\b")
# The workaround for fused EUs reads the execution mask by comparing a register with itself.
_READS_MASK = regex(r"\bcmp \(\d+\|M0\) +\(eq\)\S+ +null\S* +(r\d+\.\d+<\S*:u[wd]) +\1")
_WIDE_REGISTERS = regex(
    r"\br\d+\.(?:[89]|1[0-5])<[^>]*>:(?:u?d|f)\b|\(32\|M0\) +r\d+\.0<1>:(?:u?d|f)\b"
)
_PLATFORMS = (
    ("XE3P_CRI", regex(r"\bsendg"), "its sendg messages"),
    ("XE2", regex(r"\[(?:A|r\d+(?::\d)?)[-+]0x"), "the offsets in its messages"),
    ("PVCXT", _WIDE_REGISTERS, "64-byte registers"),
    ("DG2", regex(r"[AFIL]@\d"), "32-byte registers and waits for single pipes"),
    ("TGLLP", regex(r"[{,]@\d|\bsend\.\w"), "32-byte registers and Xe's waits"),
    ("SKL", regex(r""), "32-byte registers and no waits"),
)


class Clues(Struct, frozen=True):
    """What the instructions tell of facts that no header states."""

    platform: str
    reason: str
    highest_register: int
    why_unknown: str
    """Why they do not tell the spill size. Empty if they do."""


class Disassembly:
    def __init__(self, text: str, path: Path) -> None:
        lines = code_lines(text, path)
        self._blocks = basic_blocks(lines, path)
        self._messages = scratch_messages(lines)
        self.code = "\n".join(each.text for each in lines)
        self.instructions = sum(not each.label for each in lines)
        messages = list(self._messages.values())
        platform, _, reason = next(each for each in _PLATFORMS if each[1].search(self.code))
        highest = max(map(int, _REGISTER.findall(self.code)), default=0)
        self.clues = Clues(platform, reason, highest, why_size_is_unknown(lines, messages))
        placed = [(each.offset, each.size) for each in messages if each.offset is not None]
        # Private arrays lie in front of the spills.
        first = min((offset for offset, _ in placed), default=0)
        self.spill_bytes = max((offset + size for offset, size in placed), default=0) - first

    def as_dump(self) -> Iterator[tuple[int, str]]:
        """Yield the lines of an `.asm` after its header, each with its number in the text."""
        guarded = "[NoMaskWA] " * bool(_READS_MASK.search(self.code))
        for at, block in enumerate(self._blocks):
            tags = guarded + "[CALL] " * block.calls_subroutine
            succs = ", ".join(f"B{each:03}" for each in block.succs)
            yield block.lines[0].number, f"// B{at:03}: {tags}Preds:{{}}, Succs:{{{succs}}}"
            for line in block.lines:
                message = self._messages.get(line.number)
                if message is None or message.offset is None:
                    yield line.number, line.text
                else:
                    kind = "spill to" if message.is_store else "fill from"
                    yield (
                        line.number,
                        f"{line.text} // {kind} offset[{message.offset // ROW}*{ROW}]",
                    )
