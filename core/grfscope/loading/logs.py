"""Find what a build log says about spills."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

_SPILL = re.compile(
    r"compiled\s+SIMD(\d{1,2})\s+allocated\s+(\d{1,4})\s+regs\s+and\s+spilled\s+around\s+(\d{1,9})"
)
_OVERFLOW = re.compile(
    r"total scratch space exceeds HW supported limit(?: for kernel (\S+?))?(?::\s*(\d{1,12}) bytes"
    r"(?:\s*\(max permitted PTSS (\d{1,12}))?|\s*$)"
)
_FORBIDDEN = re.compile(r"Spills detected in kernel:?\s*(.*\S)?")
_RETRY = "[RetryManager] Start recompilation"
_QUOTED_NAME = re.compile(r"in kernel:? ['‘`](.*)['’]")
_BARE_NAME = re.compile(r"\b[Kk]ernel:?\s+(\S+)\s+$")
_LONGEST_LINE = 100_000
_UNNAMED = "(unnamed)"


@dataclass(frozen=True)
class Mention:
    """All that a log says about one compile of a kernel."""

    name: str
    simd: int = 0
    grf_count: int = 0
    spill_registers: int | None = None
    retried: bool = False
    remarks: tuple[str, ...] = ()


def read_log(text: str) -> list[Mention]:
    """Lines may carry a prefix, such as a time stamp. A repeated message counts once."""
    mentions: dict[Mention, None] = {}
    retried: dict[str, None] = {}
    lines = text.split("\n")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        line = line[:_LONGEST_LINE]
        if spill := _SPILL.search(line):
            simd, count, spilled = map(int, spill.groups())
            mentions[Mention(_name(line[: spill.start()]), simd, count, spilled)] = None
        elif _RETRY in line:
            before = line.partition(_RETRY)[0]
            retried[_name(before if "in kernel" in before else following[:_LONGEST_LINE])] = None
        elif overflow := _OVERFLOW.search(line):
            name = overflow[1] or _name(line[: overflow.start()])
            mentions[Mention(name, remarks=(_overflow(overflow[2], overflow[3]),))] = None
        elif forbidden := _FORBIDDEN.search(line):
            name = forbidden[1] or _name(line[: forbidden.start()])
            remark = "It spills, which its igc-do-not-spill annotation makes an error."
            mentions[Mention(name, remarks=(remark,))] = None
    return _merge(list(mentions), list(retried))


def _name(text: str) -> str:
    match = _QUOTED_NAME.search(text) or _BARE_NAME.search(text)
    return match[1] if match else _UNNAMED


def _overflow(size: str | None, limit: str | None) -> str:
    figures = f": {int(size):,} B" if size else ""
    figures += f" of at most {int(limit):,}" if limit else ""
    return f"Its scratch space is over the hardware's limit{figures}."


def _merge(mentions: list[Mention], retried: list[str]) -> list[Mention]:
    """Give each kernel's errors and retry to its warnings, where it has any."""
    warnings = [each for each in mentions if not each.remarks]
    remarks: dict[str, tuple[str, ...]] = dict.fromkeys(retried, ())
    for each in mentions:
        remarks[each.name] = remarks.get(each.name, ()) + each.remarks
    warned, again = {each.name for each in warnings}, set(retried)
    warnings += [Mention(name) for name in remarks if name not in warned]
    return [
        replace(each, retried=each.name in again, remarks=remarks[each.name]) for each in warnings
    ]
