"""Get the pass dumps of one attempt from GenX_IR, where it repeats what the driver did.

The driver can only dump around every pass of every attempt of every kernel. GenX_IR takes one
attempt and can stop after allocation, which is several times as fast.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from grfscope.loading.pass_dumps import Meanwhile, PassDumps
from grfscope.loading.toolchain.declaration_order import as_the_driver_built_it
from grfscope.loading.toolchain.finalizer import start_allocation
from grfscope.loading.toolchain.programs import LOG_NAME
from grfscope.loading.toolchain.replay_dumps import ReplayDumps
from grfscope.support.pasted import read_dump
from grfscope.target.machine import Machine
from grfscope.views.runs import Progress

_DECLARE = re.compile(r"^//\.declare \S* (.*)", re.MULTILINE)
_NAME = re.compile(r"(?<=alias=)[^\s+]+|(?<=spilled -> )\w+(?=\))")
_FINAL_MESSAGE = re.compile(r" send\S* .* 0x([0-9A-F]{8})\b(.*)\$(\d+)\s*$", re.MULTILINE)
_MESSAGE = re.compile(r"sends?c? \(\d[^\n/]*// \S*?\$(\d+):")
_DESCRIPTOR = re.compile(r"0x([0-9a-f]+):ud")
_STEP = "Tracing the register allocator"
_SERIALIZE = "Serialize"
_UNALIGNED = 0x800
_BLOCK_MESSAGE = 0x7C0FF, 0x500FF  # The mask and the value, in the descriptor of an A64 block read.


class Replay:
    """GenX_IR at work on one attempt. Of the `.asm`, the start needs only the declarations."""

    def __init__(self, visaasm: Path, asm: Path, machine: Machine, folder: Path) -> None:
        self.visaasm, self.asm, self.folder = visaasm, asm, folder
        text = read_dump(visaasm)
        # With inline assembly, the driver itself has parsed this very text.
        if ".inline." not in visaasm.name:
            text = as_the_driver_built_it(text, read_dump(asm))
        self.tool = start_allocation(text, machine, folder)

    def passes(self, progress: Progress, meanwhile: Meanwhile) -> PassDumps | None:
        """Return None unless each variable gets the driver's number, size and register or slot."""
        dumps, trace = ReplayDumps(self.folder), self.folder / LOG_NAME
        try:
            meanwhile((), None)
            final_code = read_dump(self.asm)
            messages = FinalMessages(final_code)
            while not self.tool.has_ended:
                if new := dumps.collect():
                    messages.restore_all(new)
                    # The trace cannot be mended while it is being written.
                    meanwhile(tuple(dumps.paths), None if messages.were_lost else trace)
                else:
                    self.tool.wait_briefly(_STEP, progress)
        finally:
            self.tool.stop()
        messages.restore_all([*dumps.collect(has_ended=True), trace])
        if not (dumps.is_whole and is_same_allocation(read_dump(dumps.paths[-1]), final_code)):
            return None
        return PassDumps(tuple(dumps.paths), trace, self.visaasm, self.asm)


def is_same_allocation(allocated: str, final_code: str) -> bool:
    """The passes after allocation only add variables, whose numbers come after these."""
    ours, theirs = _declarations(allocated), _declarations(final_code)
    start = theirs.index(ours[0]) if ours and ours[0] in theirs else -1
    return start >= 0 and theirs[start : start + len(ours)] == ours


def _declarations(dump: str) -> list[str]:
    """Names are left out, as a later GenX_IR gives them to temporaries and the driver does not."""
    return [_NAME.sub("", each) for each in _DECLARE.findall(dump)]


class FinalMessages:
    """The two facts about a message that a `.visaasm` cannot state, from the driver's final code.

    They are that all lanes use one sampler, and that a block read is unaligned. Neither bears on
    allocation.
    """

    def __init__(self, final_code: str) -> None:
        self._by_visa: dict[str, dict[int, str]] = defaultdict(dict)
        for descriptor, options, visa in _FINAL_MESSAGE.findall(final_code):
            self._by_visa[visa][int(descriptor, 16)] = options
        self.were_lost: bool | None = None

    def restore_all(self, dumps: Iterable[Path]) -> None:
        """The allocator's input tells whether any need it: spills and fills lose neither fact."""
        for dump in dumps:
            if self.were_lost is None:
                self.were_lost = self.restore(dump)
            elif self.were_lost:
                self.restore(dump)

    def restore(self, dump: Path) -> bool:
        """Put them back into a dump, and return whether that changed it."""
        text = dump.read_text("latin-1")
        restored = _MESSAGE.sub(lambda found: _restored(found[0], self._by_visa[found[1]]), text)
        if restored != text:
            dump.write_text(restored, "latin-1")
        return restored != text


def _restored(message: str, finals: dict[int, str]) -> str:
    """`finals` has the options of each message that the same instruction became, by descriptor."""

    def descriptor(found: re.Match[str]) -> str:
        stated, (mask, block_read) = int(found[1], 16), _BLOCK_MESSAGE
        is_unaligned = stated & mask == block_read and stated | _UNALIGNED in finals
        return f"{stated | _UNALIGNED:#x}:ud" if is_unaligned else found[0]

    if finals and not any(_SERIALIZE in each for each in finals.values()):
        message = message.replace(f" {{{_SERIALIZE}}}", "")
    return _DESCRIPTOR.sub(descriptor, message)
