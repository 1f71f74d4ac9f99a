"""Start the replay of one attempt while the compile that it repeats is still running.

After an attempt's `.asm`, that compile still writes its debug information, and it may have a retry
and other kernels before it.
"""

from __future__ import annotations

import weakref
from pathlib import Path

from grfscope.gen.asm.header import header_of
from grfscope.loading.kernels import DumpedKernel
from grfscope.loading.names import file_name
from grfscope.loading.scratch import Scratch
from grfscope.loading.toolchain.faithful_replay import Replay
from grfscope.loading.toolchain.later_passes import new_folder
from grfscope.loading.toolchain.programs import RunningTool
from grfscope.support.errors import InputError
from grfscope.views.runs import Progress

_AFTER_DECLARATIONS = b"\n// .inputs"


def replay_early(
    plain: DumpedKernel, compiler: RunningTool, scratch: Scratch, step: str, progress: Progress
) -> Replay | None:
    """Wait until `compiler` has dumped its twin of `plain` into `scratch`, and replay that."""
    assert plain.asm and plain.visaasm
    stated, folder = plain.asm, scratch.folder
    compiler.wait(step, progress, until=lambda: _has_declarations(_twin(stated, folder)))
    asm, visaasm = _twin(plain.asm, folder), _twin(plain.visaasm, folder)
    if asm is None or visaasm is None:
        return None
    try:
        machine = plain.machine.varied(None, header_of(asm).full_options)
        replay = Replay(visaasm, asm, machine, new_folder(asm))
    except InputError:  # Listing the finished compile will report it.
        return None
    weakref.finalize(replay, _stop, replay.tool, scratch)
    return replay


def _twin(dump: Path, folder: Path) -> Path | None:
    """Its name differs only in the module's hash, which depends on the options."""
    name = _own_name(dump)
    alike = (each for each in folder.iterdir() if each.name.endswith(name))
    return next((each for each in alike if _own_name(each) == name), None)


def _own_name(dump: Path) -> str:
    return dump.name.removeprefix(file_name(dump).module)


def _has_declarations(asm: Path | None) -> bool:
    return asm is not None and _AFTER_DECLARATIONS in asm.read_bytes()


def _stop(tool: RunningTool, _: Scratch) -> None:
    """Nobody may ever read the replay. Its folder must last until it has stopped writing."""
    tool.stop()
