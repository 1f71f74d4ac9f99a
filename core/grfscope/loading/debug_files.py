"""Find the LLVM dumps that hold the debug information of a `.visaasm`."""

from __future__ import annotations

import re
from glob import escape
from pathlib import Path

from grfscope.gen.debug.reader import DebugFiles
from grfscope.loading.names import file_name

_RETRY = re.compile(r"_codegen(?:_(\d{1,3}))?\.ll")


def debug_files(visaasm: Path) -> DebugFiles | None:
    """Return None unless both kinds of LLVM dump lie beside it."""
    name, folder = file_name(visaasm), visaasm.parent
    stem = escape(name.caller or name.stem)
    functions = [*folder.glob(f"{stem}.visa.ll"), *sorted(folder.glob(f"{stem}_f*.visa.ll"))]

    def is_of_another_attempt(module: Path) -> bool:
        found = _RETRY.search(module.name)
        return found is None or int(found[1] or 0) != name.retry

    modules = sorted(folder.glob(f"{escape(name.module)}*_codegen*.ll")) if functions else []
    modules.sort(key=is_of_another_attempt)
    inline = folder / f"{name.stem}.inline.visaasm"
    files = DebugFiles(
        visaasm, tuple(functions), tuple(modules), inline if inline.is_file() else None
    )
    return files if modules else None
