"""The loads and stores of private memory in a kernel's final LLVM function, with their loops.

By then the arrays are gone, and only address arithmetic is left. An array at offset N of a work
item's memory starts at N times the SIMD width in the thread's, so the multiple of the SIMD width in
an address tells which array it is in.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from grfscope.support.control_flow import FlowGraph
from grfscope.support.patterns import regex

_NAME = r'%(?:"[^"\n]*"|[\w.$-]+)'
_LOCAL = regex(_NAME)
_LABEL = regex(r'("[^"]*"|[\w.$-]+):')
_TARGET = regex(rf"label ({_NAME})")
_DEFINITION = regex(rf"\s+({_NAME}) = (\w+) (.*)")
_ACCESS = regex(
    rf"\s+(?:{_NAME} = )?(load|store) .*?, (?:ptr|[^,]*[^,)]\*) ({_NAME})(?:, align|, !|$)"
)
_SCALED = regex(rf"({_NAME}), (\d{{1,9}})\b| (\d{{1,9}}), ({_NAME})")
_DEBUG = regex(r"!dbg (!\d+)")
_SUMS = ("add", "or", "getelementptr")
_COPIES = ("zext", "sext", "trunc", "bitcast", "inttoptr", "ptrtoint", "addrspacecast", "freeze")
_SIMD_SIZE = "GenISA.simdSize"


class LlvmLoop(Struct, frozen=True):
    label: str
    debug: str
    """The metadata number of its branch's location, or empty."""


class Access(NamedTuple):
    offset: int
    """In a work item's private memory. It lies within the array, and need not be its start."""
    is_store: bool
    loop: LlvmLoop | None


def shows_offsets(body: str) -> bool:
    return _SIMD_SIZE in body


def private_accesses(body: str) -> Iterator[Access]:
    labels, blocks = _blocks(body)
    numbers = {f"%{label}": at for at, label in enumerate(labels)}
    succs = [
        [numbers[each] for line in block for each in _TARGET.findall(line) if each in numbers]
        for block in blocks
    ]
    flow = FlowGraph(succs)
    loops: dict[int, LlvmLoop] = {}
    for header, members in sorted(flow.bodies.items(), key=lambda each: -len(each[1])):
        latches = (at for at in flow.preds[header] if at in members)
        places = (_DEBUG.search(line) for at in latches for line in blocks[at][-1:])
        debug = next((place[1] for place in places if place), "")
        loops |= dict.fromkeys(members, LlvmLoop(labels[header], debug))
    offsets = _offsets(blocks)
    for at, block in enumerate(blocks):
        for access in filter(None, map(_ACCESS.match, block)):
            yield Access(offsets.get(access[2], 0), access[1] == "store", loops.get(at))


def _blocks(body: str) -> tuple[list[str], list[list[str]]]:
    labels, blocks = [""], [list[str]()]
    for line in body.splitlines()[1:]:
        if label := _LABEL.match(line):
            labels.append(label[1])
            blocks.append([])
        elif line.startswith(" "):
            blocks[-1].append(line)
    return (labels, blocks) if blocks[0] or len(blocks) == 1 else (labels[1:], blocks[1:])


def _offsets(blocks: Sequence[Sequence[str]]) -> dict[str, int]:
    """Return the constant multiple of the SIMD width in each value that contains one."""
    lines = (line for block in blocks for line in block)
    definitions = [each.groups() for each in filter(None, map(_DEFINITION.match, lines))]
    offsets: dict[str, int] = {}
    # Blocks are not in the order in which they run, so a use can come before its definition.
    for name, opcode, rest in [*definitions, *definitions]:
        own = [offsets.get(each, 0) for each in _LOCAL.findall(rest)]
        if opcode == "call":
            is_pair = any(each in rest for each in ("add.pair", "pair.to.ptr", "ptr.to.pair"))
            offset = 1 if _SIMD_SIZE in rest else sum(own) * is_pair
        elif opcode in ("mul", "shl") and (scaled := _SCALED.search(rest)):
            factor = int(scaled[2] or scaled[3])
            offset = sum(own) * factor if opcode == "mul" else sum(own) << min(factor, 32)
        elif opcode == "extractvalue":
            offset = sum(own) * bool(re.search(r", 0\b", rest))  # The low half of an address.
        elif opcode in ("phi", "select"):
            offset = offsets.get(name) or next(filter(None, own), 0)
        else:
            offset = sum(own) * (opcode in _SUMS or opcode in _COPIES)
        if offset:
            offsets[name] = offset
    return offsets
