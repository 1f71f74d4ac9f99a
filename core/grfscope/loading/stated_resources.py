"""The shared local memory, bank conflicts and threads that an attempt's files state."""

from __future__ import annotations

from contextlib import suppress
from math import prod
from pathlib import Path

from msgspec.structs import replace

from grfscope.loading.attempts import Attempt
from grfscope.loading.binaries.zeinfo import Entry
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.support.text import read_end
from grfscope.views.summary import Summary

_FOOTER_BYTES = 8 * 1024
# Before Xe, the compiler sorts instructions into good, OK and bad ones.
_CONFLICTS = regex(r"//(?:\.BankConflicts:| --  BAD:) +(\d{1,9})\b")
_LOCAL_MEMORY = regex(r"TotalInlineLocalMemorySize = (\d{1,9})\b")
_GROUP_SIZE = regex(r"RequiredWorkGroupSize[XYZ] = (\d{1,6})\b")


def with_metadata(summary: Summary, entry: Entry, *, is_shipped: bool) -> Summary:
    """A kernel's attempts share their local memory, but each has its own register count."""
    return replace(
        summary,
        slm_bytes=entry.slm_bytes,
        work_group_size=entry.work_group_size,
        threads_per_eu=entry.threads_per_eu if is_shipped else None,
    )


def with_resources(summary: Summary, attempt: Attempt) -> Summary:
    # The 2022 compiler lists a kernel's patch tokens in this file.
    tokens = _text(attempt.asm.path.with_suffix(".cos")) if attempt.asm else ""
    if attempt.entry:
        summary = with_metadata(summary, attempt.entry, is_shipped=bool(attempt.shipped))
    elif sizes := _GROUP_SIZE.findall(tokens):
        summary = replace(
            summary,
            slm_bytes=sum(map(int, _LOCAL_MEMORY.findall(tokens))),
            work_group_size=prod(map(int, sizes)) or None,
        )
    if attempt.asm and (counts := _conflicts(attempt.asm.path)):
        summary = replace(summary, bank_conflicts=sum(map(int, counts)))
    return summary


def _conflicts(asm: Path) -> list[str]:
    """The count is in the footer, unless something follows that or the file is UTF-16."""
    with suppress(InputError):
        footer = read_end(asm, _FOOTER_BYTES).decode("latin-1")
        return _CONFLICTS.findall(footer) or _CONFLICTS.findall(read_dump(asm))
    return []


def _text(path: Path) -> str:
    with suppress(InputError):  # A figure that no file gives stays unknown.
        return read_dump(path)
    return ""
