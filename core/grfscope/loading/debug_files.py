"""Find the LLVM dumps that hold the debug information of a `.visaasm`."""

from __future__ import annotations

import re
from pathlib import Path

from grfscope.gen.debug.reader import DebugFiles
from grfscope.loading.names import file_name


def debug_files(visaasm: Path) -> DebugFiles | None:
    """Return None unless both kinds of LLVM dump lie beside it."""
    name = file_name(visaasm)
    function = re.compile(rf"{re.escape(name.caller or name.stem)}(?:_f\d+)?\.visa\.ll")
    module = re.compile(rf"{name.module}.*_codegen(?:_(\d{{1,3}}))?\.ll")
    beside = sorted(each for each in visaasm.parent.glob(f"{name.module}*.ll") if each.is_file())
    functions = [each for each in beside if function.fullmatch(each.name)]
    retries = {each: int(found[1] or 0) for each in beside if (found := module.match(each.name))}
    if not functions or not retries:
        return None
    modules = sorted(retries, key=lambda each: retries[each] != name.retry)
    inline = visaasm.with_name(f"{name.stem}.inline.visaasm")
    return DebugFiles(
        visaasm, tuple(functions), tuple(modules), inline if inline.is_file() else None
    )
