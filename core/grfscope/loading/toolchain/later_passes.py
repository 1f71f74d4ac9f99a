"""Dump the passes of a finished compile, for only the kernels that somebody looks at."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from grfscope.loading.dumps import open_dumps
from grfscope.loading.kernels import DumpedKernel
from grfscope.loading.names import file_name
from grfscope.loading.pass_dumps import Meanwhile, PassDumps
from grfscope.loading.toolchain.finalizer import can_repeat
from grfscope.loading.toolchain.programs import WITHOUT_RETRY, run_tool
from grfscope.loading.toolchain.spirv_names import refuse_paths_as_names
from grfscope.support.errors import InputError
from grfscope.support.source_files import drop_quotes
from grfscope.support.text import read_bytes
from grfscope.views.runs import Kernel, Overrides, Progress

if TYPE_CHECKING:
    from grfscope.loading.toolchain.faithful_replay import Replay

Identity = tuple[str, int, int, int, int | None, int | None]
MODULE = "module.spv"


def identity(kernel: Kernel) -> Identity:
    """Return what must be equal for an attempt of one compile to stand for that of another."""
    facts, about = kernel.facts, kernel.summary
    target = facts.name, facts.simd, facts.grf_count
    return *target, about.retry, about.spill_registers, about.private_bytes


class TracedModule:
    """The driver's own pass dumps of a finished compile, which all its kernels share.

    It compiles the SPIR-V that the compile left, since the source may have changed since.
    """

    def __init__(self, command: Sequence[str], settings: Mapping[str, str], *, quotes: bool):
        """`command` compiles MODULE. Without `quotes`, the dumps keep no text of local files."""
        self._command, self._settings, self.quotes = command, settings, quotes
        self._traced: dict[bool, dict[Identity, PassDumps]] = {}

    def passes_of(self, attempt: Identity, asm: Path, progress: Progress) -> PassDumps | None:
        """IGC 2022 overwrites the `.g4` files of a first attempt, unless the retry is left out."""
        may_retry = bool(file_name(asm).retry)
        if may_retry not in self._traced:
            self._traced[may_retry] = self._trace(asm, may_retry, progress)
        return self._traced[may_retry].get(attempt)

    def _trace(self, asm: Path, may_retry: bool, progress: Progress) -> dict[Identity, PassDumps]:
        spirv, folder = asm.with_name(f"{file_name(asm).module}.spv"), new_folder(asm)
        try:
            module = read_bytes(spirv)
            refuse_paths_as_names(module, spirv)
        except InputError:
            return {}
        (folder / MODULE).write_bytes(module)
        settings = {**self._settings, **({} if may_retry else WITHOUT_RETRY)}
        run_tool(self._command, folder, settings, "Tracing the compiler's passes", progress)
        if not self.quotes:
            drop_quotes(folder)
        return {
            identity(each): PassDumps(each.g4, each.trace or each.listing, each.visaasm, each.asm)
            for each in open_dumps([], [folder], Overrides(), progress).dumped
            if each.g4
        }


class LaterPasses:
    """Implements `PassDumper` for one attempt: by a replay if that is faithful, else by a trace."""

    def __init__(self, kernel: DumpedKernel, module: TracedModule, early: Replay | None) -> None:
        """`early` is a replay that is already running, perhaps of another attempt."""
        assert kernel.asm
        self._asm, self._machine, self._attempt = kernel.asm, kernel.machine, identity(kernel)
        self._early = early if early and early.visaasm == kernel.visaasm else None
        self._visaasm = kernel.visaasm if self._early or can_repeat(kernel) else None
        self._module = module
        self._dumps: PassDumps | None = None

    def dump(self, progress: Progress, meanwhile: Meanwhile) -> PassDumps | None:
        self._dumps = (
            self._dumps
            or self._replayed(progress, meanwhile)
            or self._module.passes_of(self._attempt, self._asm, progress)
        )
        return self._dumps

    def _replayed(self, progress: Progress, meanwhile: Meanwhile) -> PassDumps | None:
        from grfscope.loading.toolchain.faithful_replay import Replay

        def without_dumps(*_: object) -> None:
            meanwhile((), None)

        if self._visaasm is None:
            return None
        replay, self._early, dumps = self._early, None, None
        with suppress(InputError):
            replay = replay or Replay(
                self._visaasm, self._asm, self._machine, new_folder(self._asm)
            )
            # Dumps that are to lose their quotes must not be read before that.
            dumps = replay.passes(progress, meanwhile if self._module.quotes else without_dumps)
        if dumps and not self._module.quotes:
            drop_quotes(dumps.g4[0].parent)
        return dumps


def new_folder(dump: Path) -> Path:
    """It goes with the compile's own folder. Its name hides it from whatever lists that."""
    return Path(tempfile.mkdtemp(prefix=".passes-", dir=dump.parent))
