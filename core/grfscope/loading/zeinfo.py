"""Read the metadata that lists a program's kernels as they shipped."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grfscope.errors import InputError

_TOP_LEVEL = re.compile(r"^[^\s#-]|^---", re.MULTILINE)
_KERNELS = re.compile(r"^kernels:", re.MULTILINE)
_VERSION = re.compile(r"^version:\s*'?1\.(\d{1,4})", re.MULTILINE)
_IN_BINARY = re.compile(rb"---\nversion: +'[\d.]+'\n[^\0]*")
_ARGUMENTS = re.compile(r"^    \w*(?:arguments|indices):\n(?:     .*\n)+", re.MULTILINE)
_STATES_SPILLS = 40  # From this minor version on, an absent spill_size is certain to mean 0.
_DEEPEST = 500


@dataclass(frozen=True)
class Entry:
    name: str
    simd: int
    grf_count: int
    spill_bytes: int | None
    """None where scratch memory is in use and the version does not say what for."""
    private_bytes: int | None
    has_stack_calls: bool


def zeinfo_in_binary(program: bytes) -> str | None:
    match = _IN_BINARY.search(program)
    return match[0].decode("utf-8", "replace") if match else None


def read_zeinfo(text: str, path: Path) -> list[Entry]:
    """Log lines may stand around the document."""
    start = _KERNELS.search(text)
    if start is None:
        return []
    end = _TOP_LEVEL.search(text, start.end())
    first_line = text.count("\n", 0, start.start()) + 1
    section = text[start.start() : end.start() if end else None]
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
    return entries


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
    certain = states_spills or "per_thread_memory_buffers" not in kernel

    def size(key: str) -> int | None:
        return _count(environment[key]) if key in environment else 0 if certain else None

    return Entry(
        name=name,
        simd=_count(environment["simd_size"]),
        grf_count=_count(environment.get("grf_count", "0")),
        spill_bytes=size("spill_size"),
        private_bytes=size("private_size"),
        has_stack_calls=environment.get("has_stack_calls") == "true",
    )


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", text):
        raise ValueError(text)
    return int(text)
