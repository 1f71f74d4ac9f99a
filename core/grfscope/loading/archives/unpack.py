"""Unpack an archive and the archives in it, within the limits and inside one folder."""

from __future__ import annotations

import gzip
import io
import lzma
import os
import posixpath
import shutil
import tarfile
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, cast

from msgspec import Struct
from msgspec.structs import replace

from grfscope.loading.archives.kinds import START_BYTES, Packing, packing_of, read_start
from grfscope.loading.names import is_of_use, tells_of_source
from grfscope.support.errors import InputError
from grfscope.support.text import MAX_FILE_BYTES, TOO_LARGE
from grfscope.views.runs import Progress

MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_MEMBERS = 200_000
MAX_DEPTH = 8

_COMPRESSED = (Packing.GZIP, Packing.XZ)
_CHUNK = 1024 * 1024
_ENCRYPTED = 1
_DAMAGE = (
    zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError,
    NotImplementedError, OSError, ValueError, OverflowError, RecursionError,
)  # fmt: skip


def unpack(archive: Path, folder: Path, progress: Progress) -> list[tuple[str, str]]:
    """Return the members that were left out, each with the cause. An empty name is the archive.

    An archive inside becomes a folder of its name, and a compressed file the plain one.
    """
    unpacker = Unpacker(progress)
    unpacker.unpack(archive, folder, archive.name)
    return [("/".join(path.relative_to(folder).parts), cause) for path, cause in unpacker.left_out]


def is_compressed_file(path: Path) -> bool:
    """Whether it is a single compressed file, as `kernel.asm.gz` is and `dumps.tar.gz` is not."""
    with suppress(InputError, *_DAMAGE):
        if _packing(path) in _COMPRESSED:
            with _decompressed(path) as stream:
                return packing_of(stream.read(START_BYTES)) is None
    return False


class _LimitError(Exception):
    """The whole archive is refused, however deep in it the limit is passed."""


class _ShortReads(io.BufferedReader):
    """tarfile reads an extended header in one piece, whatever size it declares."""

    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(cast("io.RawIOBase", stream), tarfile.BLOCKSIZE)

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or not 0 <= size <= 2 * _CHUNK:
            raise ValueError("a header is too long")
        return super().read(size)


class _Member(Struct, frozen=True):
    packing: Packing
    name: str
    size: int
    written: float
    open: Callable[[], IO[bytes]]
    refusal: str | None = None

    @property
    def parts(self) -> tuple[str, ...]:
        return PureWindowsPath(self.name).parts  # Windows tools separate with backslashes.


class Unpacker:
    """All that it unpacks counts against the same limits."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._bytes = self._members = self._depth = 0
        self.left_out: list[tuple[Path, str]] = []

    def unpack(self, archive: Path, folder: Path, name: str) -> list[Path]:
        """Return the files and folders that it made. Raise InputError if it cannot be opened."""
        try:
            return self._unpack(archive, folder, name)
        except _LimitError as error:
            raise InputError(archive, None, str(error)) from None

    def _unpack(self, archive: Path, folder: Path, name: str) -> list[Path]:
        packing = None
        try:
            packing = _packing(archive)
            if packing is Packing.ZIP:
                with zipfile.ZipFile(archive) as opened:
                    made = self._extract_all(list(_zip_members(opened)), folder, name)
            elif packing in (Packing.TAR, *_COMPRESSED):
                made = self._unpack_stream(archive, folder, name)
            else:
                cause = f"grfscope does not open {packing} archives; unpack it first"
                raise InputError(archive, None, cause)
        except _DAMAGE as error:
            cause = f"the {packing or 'packed'} file is damaged or cut off ({_reason(error)})"
            raise InputError(archive, None, cause) from None
        return [each for path in made for each in self._unpack_in_place(path)]

    def _unpack_stream(self, archive: Path, folder: Path, name: str) -> list[Path]:
        with _decompressed(archive) as stream:
            is_tar = packing_of(stream.read(START_BYTES)) is Packing.TAR
            stream.seek(0)
            if is_tar or _packing(archive) is Packing.TAR:
                with _ShortReads(stream) as short, tarfile.open(fileobj=short, mode="r:") as opened:
                    return self._extract_all(self._tar_members(opened, short, folder), folder, name)
            target = folder / (Path(name).stem if name.lower().endswith((".gz", ".xz")) else name)
            if os.path.lexists(target):
                target = folder / name
            self._count(1, 0)
            if not self._write(stream, target, archive.stat().st_mtime):
                raise InputError(archive, None, f"unpacked, {TOO_LARGE}")
            self._count(0, target.stat().st_size)
            return [target]

    def _tar_members(self, tar: tarfile.TarFile, stream: IO[bytes], folder: Path) -> list[_Member]:
        """List a damaged archive as far as it goes."""
        headers = []
        try:
            for header in tar:
                headers.append(header)
                # A compressed stream is unpacked even where it is skipped.
                self._check(len(headers), tar.offset)
                if len(headers) % 100 == 0:
                    self._progress(f"Listing file {len(headers):,} of the archive")
            # tarfile takes a missing or damaged header for the end. The true end is all zeros.
            if stream.tell() < tar.offset + tarfile.BLOCKSIZE:
                raise EOFError("its end is missing")
            while rest := stream.read(_CHUNK):
                self._check(0, stream.tell())
                if rest.strip(b"\0"):
                    raise EOFError("more follows its last readable file")
        except _DAMAGE as error:
            self.left_out.append((folder, f"the tar file is damaged or cut off ({_reason(error)})"))
        by_name = {posixpath.normpath(each.name): each for each in headers}
        return [member for each in headers if (member := _tar_member(tar, each, by_name))]

    def _extract_all(self, members: list[_Member], folder: Path, name: str) -> list[Path]:
        members = [each for each in members if _is_wanted(each)]
        # The bulk of a driver's dump folder comes along only where there is room for it.
        sizes = {id(each): 0 if _refusal(each) else each.size for each in members}
        for is_kept in (lambda name: is_of_use(name) or tells_of_source(name), is_of_use):
            total = sum(sizes[id(each)] for each in members)
            if len(members) > MAX_MEMBERS or total > MAX_UNPACKED_BYTES:
                members = [each for each in members if is_kept(each.parts[-1])]
        self._count(len(members), sum(sizes[id(each)] for each in members))
        made = []
        for index, member in enumerate(members):
            if index % 100 == 0:
                self._progress(f"Unpacking {name}: file {index + 1:,} of {len(members):,}")
            target = folder.joinpath(*member.parts)
            if not (cause := _refusal(member) or self._extract(member, target)):
                made.append(target)
            elif is_of_use(member.parts[-1]):
                self.left_out.append((Path(f"{folder}/{member.name}"), cause))
        return made

    def _extract(self, member: _Member, target: Path) -> str | None:
        try:
            with member.open() as source:
                return None if self._write(source, target, member.written) else TOO_LARGE
        except _DAMAGE as error:
            return f"it cannot be unpacked ({_reason(error)})"

    def _write(self, source: IO[bytes], target: Path, written: float) -> bool:
        """Make a plain file, never a link. Leave none if it is damaged or too large."""
        target.parent.mkdir(parents=True, exist_ok=True)
        is_whole = False
        with target.open("xb") as copy:
            try:
                while copy.tell() <= MAX_FILE_BYTES and (chunk := source.read(_CHUNK)):
                    copy.write(chunk)
                is_whole = copy.tell() <= MAX_FILE_BYTES
            finally:
                if not is_whole:
                    self._bytes += copy.tell()
                    target.unlink()
        with suppress(OSError, OverflowError, ValueError):
            os.utime(target, (written, written))
        return is_whole

    def _unpack_in_place(self, path: Path) -> list[Path]:
        if not is_of_use(path.name) or _packing(path) is None:
            return [path]
        if self._depth == MAX_DEPTH:
            raise _LimitError(f"archives are nested over the limit of {MAX_DEPTH} levels")
        self._depth += 1
        with tempfile.TemporaryDirectory(prefix="grfscope-") as aside:
            archive = Path(shutil.move(path, Path(aside, "archive")))
            try:
                folder = path.parent if is_compressed_file(archive) else path
                return self._unpack(archive, folder, path.name)
            except InputError as error:
                self.left_out.append((path, error.cause))
                return []
            finally:
                self._depth -= 1

    def _count(self, members: int, size: int) -> None:
        self._check(members, size)
        self._members += members
        self._bytes += size

    def _check(self, members: int, size: int) -> None:
        if self._members + members > MAX_MEMBERS:
            raise _LimitError(f"the archive is over the limit of {MAX_MEMBERS:,} files")
        if self._bytes + size > MAX_UNPACKED_BYTES:
            raise _LimitError("unpacked, the archive is over the limit of 4 GB")


def _packing(path: Path) -> Packing | None:
    return packing_of(read_start(path))


def _decompressed(path: Path) -> IO[bytes]:
    packing = _packing(path)
    if packing is Packing.GZIP:
        return cast("IO[bytes]", gzip.open(path))
    return lzma.open(path) if packing is Packing.XZ else path.open("rb")


def _zip_members(opened: zipfile.ZipFile) -> Iterator[_Member]:
    for each in opened.infolist():
        if not each.filename.endswith(("/", "\\")):
            written = time.mktime((*each.date_time, 0, 0, -1))
            refusal = "it is encrypted" if each.flag_bits & _ENCRYPTED else None
            read = partial(opened.open, each)
            yield _Member(Packing.ZIP, each.filename, each.file_size, written, read, refusal)


def _tar_member(
    tar: tarfile.TarFile, header: tarfile.TarInfo, by_name: dict[str, tarfile.TarInfo]
) -> _Member | None:
    """A link becomes a copy of the file that it names in the archive."""
    content: tarfile.TarInfo | None = header
    for _ in range(MAX_DEPTH):
        if content and (content.islnk() or content.issym()):
            base = posixpath.dirname(content.name) if content.issym() else ""
            content = by_name.get(posixpath.normpath(posixpath.join(base, content.linkname)))
    if content and content.isdir():
        return None  # A linked folder's files are listed under their own names.
    read = cast("Callable[[], IO[bytes]]", partial(tar.extractfile, content or header))
    member = _Member(Packing.TAR, header.name, (content or header).size, header.mtime, read)
    if content is None:
        return replace(member, refusal="it is a link that leads out of the tar file")
    is_file = content.isreg() and content.size >= 0
    return member if is_file else replace(member, refusal="this is not a file that can be read")


def _is_wanted(member: _Member) -> bool:
    parts = member.parts
    return bool(parts) and "__MACOSX" not in parts and not parts[-1].startswith("._")


def _refusal(member: _Member) -> str | None:
    if ".." in member.parts or any(PureWindowsPath(part).anchor for part in member.parts):
        return f"its path leads out of the {member.packing} file"
    return TOO_LARGE if member.size > MAX_FILE_BYTES else member.refusal


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
