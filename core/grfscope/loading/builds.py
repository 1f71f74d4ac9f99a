"""One compile of one module. Only attempts of one build can replace each other."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path

from grfscope.gen.asm.header import AsmHeader
from grfscope.support.errors import GrfscopeError
from grfscope.support.patterns import regex
from grfscope.support.text import read_text
from grfscope.target.platforms import find_platform
from grfscope.views.summary import Build

_REQUESTED_GRFS = regex(r"-TotalGRFNum[ =,]+(\d{1,4})")
_DEVICES = regex(r"(?<!\S)(?:--?device[ =]+|-fsycl-targets=)[\"']?([\w.,-]+)")
_CAPTURE_RECORD = "capture.json"


def build_of(module: Path, header: AsmHeader) -> Build:
    requested = _REQUESTED_GRFS.findall(header.full_options)
    grf_count = int(requested[-1]) if requested else 0
    return Build(module, header.platform or "", header.user_options, grf_count)


def captured_devices(folder: Path) -> list[str]:
    """Return the devices that the command names, where `capture` made the folder."""
    with suppress(GrfscopeError, ValueError, KeyError, TypeError, RecursionError):
        command = json.loads(read_text(folder / _CAPTURE_RECORD))["command"]
        line = command if isinstance(command, str) else " ".join(command)
        names = (name for listed in _DEVICES.findall(line) for name in listed.split(","))
        return list(dict.fromkeys(name.removeprefix("intel_gpu_") for name in names))
    return []


def captured_source(folder: Path) -> str:
    """Return the name of the file that was compiled, where `capture` could tell it."""
    with suppress(GrfscopeError, ValueError, KeyError, TypeError, RecursionError):
        source = json.loads(read_text(folder / _CAPTURE_RECORD))["source"]
        return source if isinstance(source, str) else ""
    return ""


def is_of_platform(device: str, platform: str) -> bool:
    with suppress(GrfscopeError):
        return find_platform(device) is find_platform(platform)
    return False
