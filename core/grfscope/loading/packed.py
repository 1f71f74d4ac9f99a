"""Open archives, and folders together with the archives and compressed files in them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from grfscope.loading.archives.compressed import plain_view
from grfscope.loading.archives.unpack import is_compressed_file, unpack
from grfscope.loading.dumps import Findings, open_dumps
from grfscope.loading.formats import Found, claims_to_be_dump
from grfscope.loading.names import file_name
from grfscope.loading.scratch import Scratch
from grfscope.support.errors import InputError
from grfscope.views.runs import Overrides, Progress


def open_archive(path: Path, label: Path, overrides: Overrides, progress: Progress) -> Findings:
    scratch = Scratch(label, names_members=not is_compressed_file(path))
    refused = [
        InputError(f"{label}/{member}" if member else label, None, cause)
        for member, cause in unpack(path, scratch.folder, progress)
    ]
    findings = open_dumps([], [scratch.folder], overrides, progress, scratch)
    if refused:
        findings = _not_called_empty(label, findings)
    return replace(findings, problems=refused + findings.problems)


def open_with_archives(
    files: Sequence[Found],
    archives: Mapping[Path, Sequence[Path]],
    overrides: Overrides,
    progress: Progress,
    scratch: Scratch | None = None,
) -> list[Findings]:
    """Open the named dumps and the folders. `archives` has those of each folder."""
    parts, plain_folders, apart = [], [], dict(archives)
    for folder in archives:
        compressed = [each for each in apart[folder] if is_compressed_file(each)]
        if not any(_is_part_of_dumps(each) for each in compressed):
            plain_folders.append(folder)
            continue
        apart[folder] = sorted(set(apart[folder]) - set(compressed))
        parts.append(_open_unpacked(folder, compressed, overrides, progress))
    parts.append(open_dumps(files, plain_folders, overrides, progress, scratch))
    for folder, own in apart.items():
        packed = [_open_met(each, overrides, progress) for each in own]
        if any(part.kernels or part.problems for part in packed):
            parts = [_not_called_empty(folder, part) for part in parts]
        parts += packed
    return parts


def _is_part_of_dumps(compressed: Path) -> bool:
    plain = compressed.with_suffix("")
    return any(claims_to_be_dump(each) or file_name(each).module for each in (plain, compressed))


def _open_unpacked(
    folder: Path, compressed: Sequence[Path], overrides: Overrides, progress: Progress
) -> Findings:
    problems: list[InputError] = []
    view = plain_view(folder, compressed, progress, problems)
    findings = open_dumps([], [view.folder], overrides, progress, view)
    if problems:
        findings = _not_called_empty(folder, findings)
    return replace(findings, problems=problems + findings.problems)


def _open_met(archive: Path, overrides: Overrides, progress: Progress) -> Findings:
    """Open an archive that lies in a folder. Unlike a named one, it may be unrelated."""
    try:
        return _not_called_empty(archive, open_archive(archive, archive, overrides, progress))
    except InputError as error:
        return Findings([], [error])


def _not_called_empty(path: Path, findings: Findings) -> Findings:
    """Drop the complaint that a folder or an archive holds no kernel."""
    kept = [
        each
        for each in findings.problems
        if Path(each.path) != path or not each.cause.startswith("there is no kernel dump")
    ]
    return replace(findings, problems=kept)
