"""Read the metadata that lists a program's kernels as they shipped."""

from __future__ import annotations

import re
from itertools import pairwise
from math import prod
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grfscope.support.errors import InputError
from grfscope.support.patterns import regex

_TOP_LEVEL = regex(r"^[^\s#-]|^---", re.MULTILINE)
_KERNELS = regex(r"^kernels:", re.MULTILINE)
_VERSION = regex(r"^version:\s*'?1\.(\d{1,4})", re.MULTILINE)
_IN_BINARY = regex(rb"---\nversion: +'[\d.]+'\n[^\0]*")
_ARGUMENTS = regex(r"^    \w*(?:arguments|indices):\n(?:     .*\n)+", re.MULTILINE)
_STATES_SPILLS = (
    40  # From this minor version on, the scalar compiler states each size that is not 0.
)
_DEEPEST = 500
_DOCUMENT_START = regex(r"^---[ \t]*$", re.MULTILINE)

SYMBOL_TABLE = "Intel_Symbol_Table_Void_Program"
"""The driver lists a module's functions and variables under this name, as if it were a kernel."""


class Entry(Struct, frozen=True):
    name: str
    simd: int
    grf_count: int
    spill_bytes: int | None
    """None where scratch memory is in use and nothing says what for."""
    private_bytes: int | None
    has_stack_calls: bool
    scratch_bytes: int = 0
    """The scratch memory that can hold spills. It is rounded up, and can hold private data too."""
    slm_bytes: int | None = None
    work_group_size: int | None = None
    threads_per_eu: int | None = None

    @property
    def why_unknown(self) -> str:
        """Why the entry gives no spill size, or nothing if it gives one."""
        if self.has_stack_calls:
            cause = "It has stack calls, and the binary states only the stack that is reserved"
        elif self.spill_bytes is not None:
            return ""
        elif self.scratch_bytes:
            cause = (
                f"It has {self.scratch_bytes:,} B of scratch memory, and the compiler did not "
                "record how much of that is spills"
            )
        else:
            cause = "Its entry is cut off"
        return f"{cause}. `grfscope capture` gets the dumps, which tell."


def zeinfo_in_binary(program: bytes) -> str | None:
    match = _IN_BINARY.search(program)
    return match[0].decode("utf-8", "replace") if match else None


def documents(text: str) -> list[str]:
    """Split files that were joined. Blank lines in front keep the line numbers."""
    lists = [match.start() for match in _KERNELS.finditer(text)]
    ends = [_TOP_LEVEL.search(text, start + len("kernels:")) for start in lists[:-1]]
    # Each but the last keeps the start of what follows, which shows whether it is whole.
    cuts = [0, *(end.start() for end in ends if end), len(text)]
    return [
        "\n" * text.count("\n", 0, start) + text[start:end] + text[end : end + 3]
        for start, end in pairwise(cuts)
    ]


def is_cut_off(text: str) -> bool:
    """The compiler opens the document with `---`, and closes it with `...`."""
    start = _KERNELS.search(text)
    if start is None or not _DOCUMENT_START.search(text, 0, start.start()):
        return False
    end = _TOP_LEVEL.search(text, start.end())
    return end is None or end[0] == "---"


def read_zeinfo(text: str, path: Path) -> list[Entry]:
    """Read one document. Log lines may stand around it."""
    start = _KERNELS.search(text)
    if start is None:
        return []
    end = _TOP_LEVEL.search(text, start.end())
    first_line = text.count("\n", 0, start.start()) + 1
    section = text[start.start() : end.start() if end else None]
    if is_cut := is_cut_off(text):
        section = section[: section.rfind("\n") + 1]
    kernels = _parse(section, path, first_line).get("kernels") or []
    version = _VERSION.search(text)
    states_spills = version is not None and int(version[1]) >= _STATES_SPILLS
    if not isinstance(kernels, list):
        raise InputError(path, first_line, "`kernels` should be a list")
    entries = []
    for index, kernel in enumerate(kernels):
        try:
            entries.append(_entry(kernel, states_spills))
        except (KeyError, TypeError, ValueError, AttributeError):
            starts = [match.start() for match in re.finditer(r"^ {0,2}- ", section, re.MULTILINE)]
            line = first_line + section.count("\n", 0, (starts[index:] or [0])[0])
            cause = "this kernel's entry is malformed or cut off: it needs a name and a simd_size"
            raise InputError(path, line, cause) from None
    if is_cut and entries and not entries[-1].spill_bytes:
        entries[-1] = replace(entries[-1], spill_bytes=None, slm_bytes=None)
    return [each for each in entries if each.name != SYMBOL_TABLE]


def _parse(section: str, path: Path, first_line: int) -> Any:
    import yaml

    # Arguments are most of the file, and of no use here. Blank lines keep the line numbers.
    section = _ARGUMENTS.sub(lambda match: "\n" * match[0].count("\n"), section)
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for event in yaml.parse(section, loader):  # Loading recurses, in C, and parsing does not.
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST:
                cause = f"the YAML is nested over the limit of {_DEEPEST} levels"
                raise InputError(path, first_line, cause)
        document = yaml.load(section, loader)
    except (yaml.YAMLError, RecursionError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "it cannot be read")
        line = first_line + (mark.line if mark else 0)
        raise InputError(path, line, f"the YAML is malformed: {cause}") from None
    return document if isinstance(document, dict) else {}


def _entry(kernel: Any, states_spills: bool) -> Entry:
    name, environment = kernel["name"], kernel["execution_env"]
    if not isinstance(name, str):
        raise TypeError
    buffers = kernel.get("per_thread_memory_buffers") or []
    scratch = sum(
        _count(each["size"])
        for each in buffers
        if each["type"] == "scratch" and each.get("usage") != "private_space"
    )
    # The vector compiler, whose kernels are SIMD1, writes neither size in any version.
    states_sizes = states_spills and environment["simd_size"] != "1"
    is_private = states_sizes and "private_size" in environment

    def size(key: str, otherwise: int | None) -> int | None:
        return _count(environment[key]) if key in environment else otherwise

    simd = _count(environment["simd_size"])
    private = sum(
        _count(each["size"]) * (simd if each.get("is_simt_thread") == "true" else 1)
        for each in buffers
        if each.get("usage") == "private_space"
    )
    # Only a buffer that spills share with private memory hides how much of each there is.
    is_shared = any(
        each.get("usage") not in ("private_space", "spill_fill_space") for each in buffers
    )
    is_private_known = not is_shared or (states_sizes and "spill_size" in environment)
    return Entry(
        name=name,
        simd=simd,
        grf_count=_count(environment.get("grf_count", "0")),
        spill_bytes=size("spill_size", 0 if is_private or not scratch else None),
        private_bytes=size("private_size", private if is_private_known else None),
        has_stack_calls=environment.get("has_stack_calls") == "true",
        scratch_bytes=scratch,
        slm_bytes=size("slm_size", 0),
        work_group_size=prod(map(_count, environment.get("required_work_group_size", "0"))) or None,
        threads_per_eu=size("eu_thread_count", None) or None,
    )


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", text):
        raise ValueError(text)
    return int(text)
