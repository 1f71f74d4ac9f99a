"""Unpack a zip file, within the limits and inside one folder."""

from __future__ import annotations

import lzma
import os
import shutil
import time
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from grfscope.errors import InputError
from grfscope.loading.gather import is_of_use
from grfscope.runs import Progress
from grfscope.text import MAX_FILE_BYTES, TOO_LARGE

MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_MEMBERS = 200_000

_ENCRYPTED = 1
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, OSError,
    ValueError, OverflowError,
)  # fmt: skip


def unpack(archive: Path, folder: Path, progress: Progress) -> list[tuple[str, str]]:
    """Return the members that were left out, each with the cause."""
    try:
        with zipfile.ZipFile(archive) as opened:
            members = [each for each in opened.infolist() if _is_wanted(each)]
            _check_total(members, archive)
            problems = []
            for index, member in enumerate(members):
                if index % 100 == 0:
                    progress(f"Unpacking {archive.name}: file {index + 1:,} of {len(members):,}")
                if cause := _refusal(member) or _extract(opened, member, folder):
                    problems.append((member.filename, cause))
            return problems
    except _DAMAGE as error:
        raise InputError(archive, None, f"the zip file is damaged or cut off ({error})") from None


def _parts(member: zipfile.ZipInfo) -> tuple[str, ...]:
    return PureWindowsPath(member.filename).parts  # Windows tools separate with backslashes.


def _is_wanted(member: zipfile.ZipInfo) -> bool:
    parts = _parts(member)
    if not parts or member.filename.endswith(("/", "\\")) or "__MACOSX" in parts:
        return False
    return is_of_use(parts[-1])


def _check_total(members: list[zipfile.ZipInfo], archive: Path) -> None:
    if len(members) > MAX_MEMBERS:
        raise InputError(archive, None, f"the zip file is over the limit of {MAX_MEMBERS:,} files")
    if sum(each.file_size for each in members if not _refusal(each)) > MAX_UNPACKED_BYTES:
        raise InputError(archive, None, "unpacked, the zip file is over the limit of 4 GB")


def _refusal(member: zipfile.ZipInfo) -> str | None:
    parts = _parts(member)
    drive_inside = any(PureWindowsPath(part).anchor for part in parts)
    if drive_inside or ".." in parts:
        return "its path leads out of the zip file"
    if member.file_size > MAX_FILE_BYTES:
        return TOO_LARGE
    return "it is encrypted" if member.flag_bits & _ENCRYPTED else None


def _extract(opened: zipfile.ZipFile, member: zipfile.ZipInfo, folder: Path) -> str | None:
    """zipfile yields no more than the size that a member declares, and makes no links here."""
    target = folder.joinpath(*_parts(member))
    created = False
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with opened.open(member) as source, target.open("xb") as copy:
            created = True
            shutil.copyfileobj(source, copy)
        written = time.mktime((*member.date_time, 0, 0, -1))
        os.utime(target, (written, written))
    except _DAMAGE as error:
        if created:
            target.unlink()
        return f"it cannot be unpacked ({getattr(error, 'strerror', None) or error})"
    return None
