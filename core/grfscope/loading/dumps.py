"""Open files and folders of dumps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from grfscope.errors import InputError
from grfscope.loading import gather, vector
from grfscope.loading.attempts import Attempt, group
from grfscope.loading.entries import Batch, dumped_kernel, zeinfo_kernel
from grfscope.loading.formats import Format, Found
from grfscope.loading.kernels import DumpedKernel, ListedKernel
from grfscope.loading.logged import logged_kernels
from grfscope.loading.onednn import onednn_kernels
from grfscope.loading.scratch import Scratch, renamed, shown
from grfscope.loading.shipped import mark_shipped
from grfscope.runs import Kernel, Overrides, Progress

_NOTHING_IN = {
    Format.LOG: "this log has no spill warning. The compiler prints none for a program with stack "
    "calls, so `grfscope capture` is the surer check. A trace opens with its .g4 files' folder",
    Format.BINARY: "this binary has no list of its kernels; `grfscope capture` gets their dumps",
    Format.ZEINFO: "this .zeinfo lists no kernel",
}


@dataclass
class Findings:
    kernels: list[Kernel] = field(default_factory=list)
    problems: list[InputError] = field(default_factory=list)

    def of_dumps(self) -> list[DumpedKernel | ListedKernel]:
        return [each for each in self.kernels if isinstance(each, DumpedKernel | ListedKernel)]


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
    opened = {each.path: each for each in (*files, *inside)}
    everything = list(({each.path: each for each in gather.beside(files)} | opened).values())
    sources = [each for each in everything if each.format is Format.SOURCE and each.name.module]
    named = frozenset(each.path for each in files)
    batch = Batch(frozenset(opened), named, sources, overrides, scratch)
    kernels: list[Kernel] = [*_kernels(everything, batch, progress, problems)]
    vectors = [each for each in opened.values() if each.format in vector.FORMATS]
    vectors = vectors or ([] if kernels else vector.loose_code(folders))
    kernels += vector.open_vector(
        vectors, overrides, partial(shown, scratch=scratch), problems, named
    )
    kernels += onednn_kernels(opened.values(), overrides, scratch, problems)
    # A folder's logs are searched only where it has nothing better.
    logs = [each for each in (files if kernels else opened.values()) if each.format is Format.LOG]
    kernels += logged_kernels(logs, kernels, overrides, scratch, problems)
    lent = {each.path for each in everything} - batch.opened
    problems = [each for each in problems if Path(each.path) not in lent]
    if not kernels and not problems:
        problems = _why_nothing(files, folders, inside)
    return Findings(kernels, [renamed(each, scratch) for each in problems])


def _kernels(
    files: Sequence[Found], batch: Batch, progress: Progress, problems: list[InputError]
) -> list[DumpedKernel | ListedKernel]:
    progress("Reading headers")
    attempts = group(files, problems)
    programs = mark_shipped(attempts, files, problems)
    kernels: list[DumpedKernel | ListedKernel] = []
    wanted = [each for each in attempts if _has_any(each, batch.opened)]
    wanted += [each for a in attempts for each in a.callees if _is_wanted_callee(each, a, batch)]
    for index, attempt in enumerate(wanted):
        if index % 100 == 0:
            progress(f"Listing kernel {index + 1:,} of {len(wanted):,}")
        try:
            kernels.append(dumped_kernel(attempt, batch))
        except InputError as error:
            problems.append(error)
    for program in programs:
        if program.file.path in batch.opened:
            covered = {each.kernel for each in wanted if each.shipped is not False}
            hidden = {each.kernel for each in program.attempts} - covered
            kernels += [
                zeinfo_kernel(entry, program, batch)
                for entry in program.entries
                if entry in program.without_dumps or entry.name in hidden
            ]
    return kernels


def _has_any(attempt: Attempt, paths: frozenset[Path]) -> bool:
    return any(each.path in paths for each in attempt.dumps)


def _is_wanted_callee(callee: Attempt, caller: Attempt, batch: Batch) -> bool:
    return _has_any(callee, batch.opened) and not _has_any(caller, batch.opened)


def _why_nothing(
    files: Sequence[Found], folders: Sequence[Path], inside: Sequence[Found]
) -> list[InputError]:
    cause = "there is no kernel dump in it"
    others = [each for each in inside if each.format in (Format.SOURCE, Format.SPIRV, Format.ZIP)]
    cause += f"; open {others[0].path.name} itself" if others else "; `grfscope capture` makes some"
    return [InputError(folder, None, cause) for folder in folders] + [
        InputError(each.path, None, _NOTHING_IN[each.format]) for each in files
    ]
