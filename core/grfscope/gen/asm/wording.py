"""Phrases that annotations and explanations of final code share."""

from __future__ import annotations

from collections.abc import Iterable

from grfscope.gen.asm.code import SpillComment
from grfscope.gen.asm.traffic import LoopTraffic
from grfscope.support.numbers import count

_MOST_NAMES = 6


def joined(names: Iterable[str], last: str = "and") -> str:
    *first, final = names
    if len(first) >= _MOST_NAMES:
        first, final = first[: _MOST_NAMES - 1], f"{len(first) - _MOST_NAMES + 2} more"
    return f"{', '.join(first)} {last} {final}" if first else final


def memory(transfer: SpillComment) -> str:
    area = "stack frame" if transfer.on_stack else "scratch"
    return f"{area} {transfer.offset}–{transfer.offset + transfer.size - 1}"


def messages(spills: int, fills: int) -> str:
    counts = [
        count(number, noun) for number, noun in ((spills, "spill"), (fills, "fill")) if number
    ]
    return " and ".join(counts) or "no spill code"


def loop_counts(loop: LoopTraffic) -> str:
    return (
        f"{messages(loop.spills, loop.fills)} among its {count(loop.instructions, 'instruction')}"
    )
