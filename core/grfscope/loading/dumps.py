"""Open files and folders of dumps."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct, field

from grfscope.loading import gather, vector
from grfscope.loading.attempts import Attempt, group
from grfscope.loading.binaries.zeinfo import SYMBOL_TABLE, Entry
from grfscope.loading.entries import Batch, dumped_kernel, lost_kernel, opened_part, zeinfo_kernel
from grfscope.loading.formats import Format, Found
from grfscope.loading.kernels import DumpedKernel, ranked
from grfscope.loading.logged import logged_kernels
from grfscope.loading.onednn import onednn_kernels
from grfscope.loading.parts import split_kernels
from grfscope.loading.scratch import Scratch, renamed, shown
from grfscope.loading.shipped import mark_shipped
from grfscope.loading.sizes import is_finished
from grfscope.support.errors import GrfscopeError, InputError, UnrelatedFileError
from grfscope.views.runs import Kernel, Opened, Overrides, Progress

_MOST_PROBLEMS = 10
_NOTHING_IN = {
    Format.LOG: "this log has no spill warning. The compiler prints none for a program with stack "
    "calls, so `grfscope capture` is the surer check. A trace opens with its .g4 files' folder",
    Format.BINARY: "this binary has no list of its kernels; `grfscope capture` gets their dumps",
    Format.ZEINFO: "this .zeinfo lists no kernel",
}


class Findings(Struct):
    kernels: list[Kernel] = field(default_factory=list)
    problems: list[InputError] = field(default_factory=list)

    @property
    def dumped(self) -> list[DumpedKernel]:
        """The kernels that have the finalizer's dumps, for a loader to say where they are from."""
        return [each for each in self.kernels if isinstance(each, DumpedKernel)]


def as_opened(parts: Sequence[Findings]) -> Opened:
    kernels = ranked(kernel for part in parts for kernel in part.kernels)
    problems = [problem for part in parts for problem in part.problems]
    if not kernels:
        if len(problems) == 1:
            raise problems[0]
        rest = len(problems) - _MOST_PROBLEMS
        lines = [*map(str, problems[:_MOST_PROBLEMS]), *[f"and {rest:,} more"] * (rest > 0)]
        raise GrfscopeError("\n".join(lines) or "there is nothing to open")
    kernels.sort(key=lambda kernel: not kernel.summary.can_open)
    harmless = frozenset(str(each) for each in problems if isinstance(each, UnrelatedFileError))
    return Opened(tuple(kernels), tuple(dict.fromkeys(map(str, problems))), harmless)


def open_dumps(
    files: Sequence[Found],
    folders: Sequence[Path],
    overrides: Overrides,
    progress: Progress,
    scratch: Scratch | None = None,
) -> Findings:
    """Open the named files, and all that is in the folders."""
    problems: list[InputError] = []
    inside = [each for folder in folders for each in gather.in_folder(folder, progress, problems)]
    given = {each.path: each for each in (*files, *inside)}
    found, parts = split_kernels(given.values(), scratch, problems)
    scratch, wholes = parts or scratch, parts.wholes if parts else {}
    opened = {each.path: each for each in found}
    everything = [*(each for each in gather.beside(files) if each.path not in given), *found]
    sources = {
        (each.path.parent, each.name.stem): each.path
        for each in reversed(everything)
        if each.format is Format.SOURCE and each.name.module
    }
    named = frozenset(each.path for each in files)
    named |= {part for part, whole in wholes.items() if whole in named}
    batch = Batch(frozenset(opened), named, sources, overrides, scratch)
    kernels = _kernels(everything, wholes, batch, progress, problems)
    vectors = [each for each in opened.values() if each.format in vector.FORMATS]
    vectors += vector.loose_code(folders, found)
    kernels += vector.open_vector(
        vectors, overrides, partial(shown, scratch=scratch), problems, named
    )
    kernels += onednn_kernels(opened.values(), overrides, scratch, problems)
    logs = [each for each in opened.values() if each.format is Format.LOG or each.is_in_log]
    kernels += logged_kernels(logs, kernels, overrides, scratch, problems)
    lent = {each.path for each in everything} - batch.opened
    problems = [each for each in problems if Path(each.path) not in lent]
    if not kernels and not problems:
        problems = _why_nothing(files, folders, inside)
    return Findings(kernels, [renamed(each, scratch) for each in problems])


def _kernels(
    files: Sequence[Found],
    wholes: Mapping[Path, Path],
    batch: Batch,
    progress: Progress,
    problems: list[InputError],
) -> list[Kernel]:
    progress("Reading headers")
    attempts = group(files, batch.opened, wholes, problems)
    programs = mark_shipped(attempts, files, batch.opened, wholes, problems)
    kernels: list[Kernel] = []
    wanted = [each for each in attempts if _is_wanted(each, batch)]
    wanted += [each for a in attempts for each in a.callees if _is_wanted_callee(each, a, batch)]
    for index, attempt in enumerate(wanted):
        if index % 100 == 0:
            progress(f"Listing kernel {index + 1:,} of {len(wanted):,}")
        try:
            kernels.append(dumped_kernel(attempt, batch))
        except InputError as error:
            problems.append(error)
    kernels += [lost_kernel(end, batch) for attempt in wanted for end in attempt.lost]
    for program in programs:
        kernels += [
            zeinfo_kernel(entry, program, batch)
            for entry, dumps in program.dumps.items()
            if not any(_tells_size(each, entry, batch) for each in dumps)
        ]
    return kernels


def _tells_size(attempt: Attempt, entry: Entry, batch: Batch) -> bool:
    """Return whether the opened dumps of an attempt make its entry in the metadata needless."""
    if attempt.asm and attempt.asm.path in batch.opened:
        return True
    return _has_any(attempt, batch.opened) and entry.spill_bytes == 0


def _has_any(attempt: Attempt, paths: frozenset[Path]) -> bool:
    return any(each.path in paths for each in attempt.dumps)


def _is_wanted(attempt: Attempt, batch: Batch) -> bool:
    """The driver's symbol table is no kernel, but the functions that it holds can spill."""
    if attempt.kernel == SYMBOL_TABLE and not (attempt.header and attempt.header.spill_bytes):
        return _has_any(attempt, batch.named)
    return _has_any(attempt, batch.opened)


def _is_wanted_callee(callee: Attempt, caller: Attempt, batch: Batch) -> bool:
    """A function gets a row of its own unless its spills are in its caller's size."""
    own = opened_part(caller, batch)
    is_counted = own.asm is not None or all(map(is_finished, (own, *own.callees)))
    return _has_any(callee, batch.opened) and not is_counted


def _why_nothing(
    files: Sequence[Found], folders: Sequence[Path], inside: Sequence[Found]
) -> list[InputError]:
    cause = "there is no kernel dump in it"
    if any(any(folder.glob("*.ll")) for folder in folders):
        cause += " (scalar LLVM IR is not the vector compiler's, and cannot show spills)"
    if any(any(folder.glob("*_KernelHeap.dat")) for folder in folders):
        cause += " (`ocloc disasm` could not load IGA, so run `iga64 -d` on a _KernelHeap.dat file)"
    others = [each for each in inside if each.format in (Format.SOURCE, Format.SPIRV, Format.ZIP)]
    cause += f"; open {others[0].path.name} itself" if others else "; `grfscope capture` makes some"
    return [InputError(folder, None, cause) for folder in folders] + [
        InputError(each.path, None, _NOTHING_IN[each.format]) for each in files
    ]
