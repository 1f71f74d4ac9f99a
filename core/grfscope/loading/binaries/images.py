"""Find the GPU images in a binary: alone, in ocloc's `.ar`, or embedded in a host program."""

from __future__ import annotations

import re
import struct
from collections.abc import Generator, Iterator
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from grfscope.loading.binaries import patch_tokens
from grfscope.support.errors import UnrelatedFileError
from grfscope.support.patterns import regex
from grfscope.support.text import MAX_FILE_BYTES, read_bytes

if TYPE_CHECKING:
    from elftools.elf.elffile import ELFFile

ELF = b"\x7fELF"
AR = b"!<arch>\n"
PATCH_TOKENS = b"CTNI"
ZSTD = b"\x28\xb5\x2f\xfd"
CUT_OFF = "it is damaged or cut off"

# A GPU's ELF file has machine 205 or a type from 0xff00 up, as ocloc's older container has.
# Some producers state neither a type nor a machine.
_DEVICE_ELF = rb"\x7fELF[\0-\x02]{2}.{10}(?:..\xcd\0|.\xff..|\0\0\0\0)"
_HOST_ELF = regex(rb"(?!%b)\x7fELF" % _DEVICE_ELF, re.DOTALL)
# Code holds these magic numbers as constants too, so more than they must match. The last
# alternative is the metadata of an image whose header is lost.
_START = regex(
    rb"\x7fELF[\x01\x02]\x01\x01.{9}(?:..\xcd\0|.\xff..)|CTNI.[\x03\x04]\0\0....[\x04\x08]\0\0\0"
    rb"|!<arch>\n[ -~]{16}[ -~\0]{42}`\n|\x28\xb5\x2f\xfd|---\nversion: +'[\d.]+'\nkernels:\n",
    re.DOTALL,
)
_WINDOWS_PROGRAM = (b"MZ\x90\0", b"MZx\0")
_DEVICE_MEMBER = regex(r"(?:32|64)\.(.+)")
_OFFLOAD_SECTION = regex(r"__CLANG_OFFLOAD_BUNDLE__.*(?:spir|intel_gpu)")
_COMPILED_SECTION = regex(r"__CLANG_OFFLOAD_BUNDLE__sycl-spir64_gen")
# An object that is not linked yet has LLVM bitcode or SPIR-V there.
_NOT_COMPILED = (b"BC\xc0\xde", b"\x03\x02\x23\x07")
_HOST_SLACK = 255  # No image is as small as that, even compressed.
_EXECUTABLE = 4
_DEEPEST = 8
_MOST_UNPACKED = 4 * 1024**3
_TOO_LARGE = "unpacked, it is over the limit of 512 MB for an image, or of 4 GB for all"
_CHUNK = 1024  # Of a zstd frame; it unpacks to at most 32 MB.


class Image(Struct, frozen=True):
    """A zebin, a patch-token program or its ELF container, or what is left of one."""

    data: bytes
    device: str | None = None
    damage: str | None = None


def is_binary(start: bytes) -> bool:
    return start.startswith((ELF, AR, PATCH_TOKENS, *_WINDOWS_PROGRAM))


def refuse_unrelated(path: Path, start: bytes, *, start_only: bool) -> None:
    """Raise UnrelatedFileError for a host program, library or object that has no GPU code."""
    if start.startswith(PATCH_TOKENS) and start[8:12] == bytes(4):
        # ocloc's `.dbg` has the magic number of a program, but no core family in that place.
        raise UnrelatedFileError(path, None, "this is debug information; open the binary beside it")
    if start.startswith(PATCH_TOKENS) or re.match(_DEVICE_ELF, start, re.DOTALL):
        return
    # A dump folder has many `.elf` files, but only a host program under that name comes here.
    if not start_only or start.startswith(AR) or path.suffix == ".elf":
        if path.stat().st_size > MAX_FILE_BYTES:
            return  # Nothing is known of it, and reading it will say so.
        data = read_bytes(path)
        if any(find_images(data)) or (data.startswith(AR) and ELF not in data):
            return
    raise UnrelatedFileError(
        path,
        None,
        "this binary holds no GPU machine code. If its kernels are compiled when it runs, "
        "`grfscope capture` gets their dumps",
    )


def find_images(data: bytes) -> Iterator[Image]:
    """Yield them in the file's order. A damaged one is yielded too, with its `damage`."""
    return _Search().in_file(data, 0)


def open_elf(data: bytes, start: int = 0) -> tuple[ELFFile, int]:
    """Return the ELF file at `start` and its length. Raise ValueError if it is not whole."""
    from elftools.elf.elffile import ELFFile

    try:
        elf = ELFFile(_Tail(data, start))
        ends = [elf["e_ehsize"], elf["e_shoff"] + elf.num_sections() * elf["e_shentsize"]]
        if start + max(ends) <= len(data):
            stored = (each for each in elf.iter_sections() if each["sh_type"] != "SHT_NOBITS")
            ends += [each["sh_offset"] + each["sh_size"] for each in stored]
    except Exception as error:  # pyelftools lets errors of all kinds out on damaged files.
        raise ValueError(CUT_OFF) from error
    if start + max(ends) > len(data):
        raise ValueError(CUT_OFF)
    return elf, max(ends)


class _Tail(BytesIO):
    """The bytes from `start` on, without a copy of them."""

    def __init__(self, data: bytes, start: int) -> None:
        super().__init__(data)
        self._start = start
        self.seek(0)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        return super().seek(offset + (0 if whence else self._start), whence) - self._start

    def tell(self) -> int:
        return super().tell() - self._start


class _Search:
    def __init__(self) -> None:
        self._room = _MOST_UNPACKED

    def in_file(self, data: bytes, depth: int) -> Iterator[Image]:
        if depth > _DEEPEST:
            yield Image(b"", damage=f"it is nested over the limit of {_DEEPEST} levels")
        elif _HOST_ELF.match(data):
            yield from self._in_host(data, depth)
        else:
            is_bare = data.startswith((ELF, AR, PATCH_TOKENS))
            yield from self._in_bytes(data, depth, 0 if is_bare else None)

    def _in_host(self, data: bytes, depth: int) -> Iterator[Image]:
        # Most host files end with their table of sections, and reading that is the slow part.
        table, entry_bytes, entries = struct.unpack_from("<40xQ10xHH", data.ljust(64, b"\0"))
        is_whole = table + entry_bytes * entries == len(data)
        if is_whole and b"__CLANG_OFFLOAD_BUNDLE__" not in data and not _START.search(data, 1):
            return
        try:
            sections = list(open_elf(data)[0].iter_sections())
        except ValueError:
            sections = []
            yield Image(b"", damage=CUT_OFF)
        if not sections:
            yield from self._in_bytes(data, depth)
        for section in sections:
            if section["sh_type"] == "SHT_NOBITS" or section["sh_flags"] & _EXECUTABLE:
                continue
            content = data[section["sh_offset"] : section["sh_offset"] + section["sh_size"]]
            slack = _HOST_SLACK if _COMPILED_SECTION.match(section.name) else None
            is_offload = bool(_OFFLOAD_SECTION.match(section.name))
            yield from self._in_bytes(content, depth, slack, is_offload=is_offload)

    def _in_bytes(
        self, data: bytes, depth: int, slack: int | None = None, *, is_offload: bool = False
    ) -> Iterator[Image]:
        """Over `slack` bytes between images, apart from padding, are the rest of a damaged one."""
        end = 0
        doubtful: list[Image] = []
        while True:
            match = _START.search(data, end)
            start = match.start() if match else len(data)
            is_headless = data.startswith(b"---", start)
            if is_headless or (slack is not None and _stray_bytes(data[end:start]) > slack):
                start, end = end, _next_image(data, start)
                yield Image(data[start:end], damage=CUT_OFF)
            elif match is None:
                break
            elif data.startswith(AR, start):
                end = yield from self._in_ar(data, start, depth)
            elif data.startswith(ZSTD, start):
                try:
                    content, end = self._unpacked(data, start)
                except OverflowError as error:
                    yield Image(b"", damage=str(error))
                    return
                except ValueError:
                    doubtful.append(Image(b"", damage=CUT_OFF))
                    end = start + len(ZSTD)
                    continue
                for image in self.in_file(content, depth + 1):
                    is_offload = True
                    yield image
            else:
                image = _image_at(data, start)
                end = start + len(image.data)
                yield image
        # Elsewhere, four such bytes are chance.
        yield from doubtful if is_offload or slack is not None else ()

    def _in_ar(self, data: bytes, start: int, depth: int) -> Generator[Image, None, int]:
        """Return where the archive ends. Inside a program, only the next bytes tell that."""
        import arpy

        archive = arpy.Archive(fileobj=_Tail(data, start))
        end, name = start + len(AR), ""
        try:
            while header := archive.read_next_header():
                name = (
                    header.name.decode("utf-8", "replace") if isinstance(header.name, bytes) else ""
                )
                first = start + (header.file_offset or 0)
                if header.size < 0:
                    break
                content = data[first : first + header.size]
                end = first + header.size + header.size % 2
                named = _DEVICE_MEMBER.fullmatch(name)
                device = named[1] if named and not name.endswith((".o", ".obj")) else None
                images = list(self.in_file(content, depth + 1))
                is_lost = len(content) < header.size or (device and not images)
                if is_lost and not any(each.damage for each in images):
                    images.append(Image(b"", damage=CUT_OFF))
                yield from (replace(each, device=each.device or device) for each in images)
        except (arpy.ArchiveFormatError, ValueError):
            pass  # The caller goes on from the last whole member.
        # ocloc pads only in front of a member.
        if name.startswith("pad_") and end <= len(data):
            yield Image(b"", damage=CUT_OFF)
        return min(end, len(data))

    def _unpacked(self, data: bytes, start: int) -> tuple[bytes, int]:
        """Return a zstd frame's content, and where the frame ends."""
        import zstandard

        frame = zstandard.ZstdDecompressor().decompressobj()
        content = bytearray()
        for at in range(start, len(data), _CHUNK):
            try:
                part = frame.decompress(data[at : at + _CHUNK])
            except zstandard.ZstdError:
                break
            content += part
            self._room -= len(part)
            if len(content) > MAX_FILE_BYTES or self._room < 0:
                raise OverflowError(_TOO_LARGE)
            if frame.eof:
                return bytes(content), min(at + _CHUNK, len(data)) - len(frame.unused_data)
        raise ValueError(CUT_OFF)


def _image_at(data: bytes, start: int) -> Image:
    try:
        if data.startswith(ELF, start):
            length = open_elf(data, start)[1]
        else:
            length = patch_tokens.read_program(data, start).length
    except ValueError:
        return Image(data[start : _next_image(data, start + 1)], damage=CUT_OFF)
    return Image(data[start : start + max(length, len(ELF))])


def _stray_bytes(between: bytes) -> int:
    between = between.strip(b"\0\n ")
    return 0 if between.startswith(_NOT_COMPILED) else len(between)


def _next_image(data: bytes, start: int) -> int:
    headers = (each for each in _START.finditer(data, start) if not each[0].startswith(b"---"))
    return next((each.start() for each in headers), len(data))
