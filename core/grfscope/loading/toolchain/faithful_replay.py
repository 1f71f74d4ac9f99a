"""Get the pass dumps of one attempt from GenX_IR, where it repeats what the driver did.

The driver can only dump around every pass of every attempt of every kernel. GenX_IR takes one
attempt and can stop after allocation, which is several times as fast.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from grfscope.loading.formats import Format, Found
from grfscope.loading.pass_dumps import PassDumps
from grfscope.loading.series import around_allocation, pass_dumps
from grfscope.loading.toolchain.declaration_order import as_the_driver_built_it
from grfscope.loading.toolchain.finalizer import start_allocation
from grfscope.loading.toolchain.programs import LOG_NAME
from grfscope.support.pasted import read_dump
from grfscope.target.machine import Machine
from grfscope.views.runs import Progress

_DECLARE = re.compile(r"^//\.declare .*", re.MULTILINE)
_FINAL_MESSAGE = re.compile(r" send\S* .* 0x([0-9A-F]{8})\b(.*)\$(\d+)\s*$", re.MULTILINE)
_MESSAGE = re.compile(r"sends?c? \(\d[^\n/]*// \S*?\$(\d+):")
_DESCRIPTOR = re.compile(r"0x([0-9a-f]+):ud")
_SERIALIZE = "Serialize"
_UNALIGNED = 0x800
_BLOCK_MESSAGE = 0x7C0FF, 0x500FF  # The mask and the value, in the descriptor of an A64 block read.


def replayed_passes(
    visaasm: Path,
    asm: Path,
    machine: Machine,
    folder: Path,
    progress: Progress,
    meanwhile: Callable[[], None],
) -> PassDumps | None:
    """Return None unless every variable gets the driver's number, size and register or slot."""
    text, final_code = read_dump(visaasm), read_dump(asm)
    # With inline assembly, the driver itself has parsed this very text.
    if ".inline." not in visaasm.name:
        text = as_the_driver_built_it(text, final_code)
    tool = start_allocation(text, machine, folder)
    try:
        meanwhile()
        tool.finish("Tracing the register allocator", progress)
    finally:
        tool.stop()
    series = around_allocation([Found(each, Format.G4) for each in sorted(pass_dumps(folder))])
    g4, trace = tuple(each.path for each in series), folder / LOG_NAME
    if len(g4) < 2 or not is_same_allocation(read_dump(g4[-1]), final_code):
        return None
    restore_messages([*g4, trace], final_code)
    return PassDumps(g4, trace, visaasm, asm)


def is_same_allocation(allocated: str, final_code: str) -> bool:
    """The passes after allocation only add variables, whose numbers come after these."""
    ours, theirs = _DECLARE.findall(allocated), _DECLARE.findall(final_code)
    start = theirs.index(ours[0]) if ours and ours[0] in theirs else -1
    return start >= 0 and theirs[start : start + len(ours)] == ours


def restore_messages(dumps: list[Path], final_code: str) -> None:
    """Put back the two facts about a message that a `.visaasm` cannot state.

    They are that all lanes use one sampler, and that a block read is unaligned. Neither bears on
    allocation, and the driver's final code has both.
    """
    finals: dict[str, dict[int, str]] = defaultdict(dict)
    for descriptor, options, visa in _FINAL_MESSAGE.findall(final_code):
        finals[visa][int(descriptor, 16)] = options
    restore = partial(_MESSAGE.sub, lambda found: _restored(found[0], finals[found[1]]))
    for path in dumps:
        text = path.read_text("latin-1")
        if (restored := restore(text)) != text:
            path.write_text(restored, "latin-1")
        elif path is dumps[0]:
            return  # Allocation adds only spills and fills, which it makes itself.


def _restored(message: str, finals: dict[int, str]) -> str:
    """`finals` has the options of each message that the same instruction became, by descriptor."""

    def descriptor(found: re.Match[str]) -> str:
        stated, (mask, block_read) = int(found[1], 16), _BLOCK_MESSAGE
        is_unaligned = stated & mask == block_read and stated | _UNALIGNED in finals
        return f"{stated | _UNALIGNED:#x}:ud" if is_unaligned else found[0]

    if finals and not any(_SERIALIZE in each for each in finals.values()):
        message = message.replace(f" {{{_SERIALIZE}}}", "")
    return _DESCRIPTOR.sub(descriptor, message)
