"""Tell from a file's first bytes how it is packed."""

from __future__ import annotations

import re
from enum import StrEnum
from pathlib import Path

from grfscope.support.errors import InputError
from grfscope.support.patterns import regex


class Packing(StrEnum):
    ZIP = "zip"
    TAR = "tar"
    GZIP = "gzip"
    XZ = "xz"
    # The others are known only to be refused by name.
    BZIP2 = "bzip2"
    ZSTD = "zstd"
    LZ4 = "lz4"
    LZIP = "lzip"
    LZMA = "lzma"
    COMPRESS = "compress"
    SEVEN_ZIP = "7z"
    RAR = "RAR"
    CABINET = "cabinet"
    CPIO = "cpio"
    THIN_AR = "thin ar"


START_BYTES = 512

_MAGIC = {
    rb"PK(?:\x03\x04|\x05\x06|\x07\x08)": Packing.ZIP,
    rb"\x1f\x8b": Packing.GZIP,
    rb"\xfd7zXZ\0": Packing.XZ,
    rb"BZh[1-9]1AY&SY": Packing.BZIP2,
    rb"\x28\xb5\x2f\xfd": Packing.ZSTD,
    rb"\x04\x22\x4d\x18": Packing.LZ4,
    rb"LZIP\x01": Packing.LZIP,
    rb"\x5d\0\0..\xff{8}": Packing.LZMA,
    rb"\x1f\x9d": Packing.COMPRESS,
    rb"7z\xbc\xaf\x27\x1c": Packing.SEVEN_ZIP,
    rb"Rar!\x1a\x07": Packing.RAR,
    rb"MSCF\0": Packing.CABINET,
    rb"07070[127][0-9A-Fa-f]{70}": Packing.CPIO,
    rb"!<thin>\n": Packing.THIN_AR,
    # A name, then the mode and the owner in octal. The oldest tar format has no magic number.
    rb"[^\0].{99}[0-7 ]{6}[0-7 \0][ \0][0-7 ]{6}.{34}[0-7 ]{6}\0|[^\0].{256}ustar[\0 ][0 ][0\0]": (
        Packing.TAR
    ),
}
_ANY_MAGIC = regex(b"|".join(b"(%b)" % each for each in _MAGIC), re.DOTALL)
_KINDS = dict(enumerate(_MAGIC.values(), start=1))


def packing_of(start: bytes) -> Packing | None:
    found = _ANY_MAGIC.match(start)
    return _KINDS[found.lastindex] if found and found.lastindex else None


def read_start(path: Path) -> bytes:
    """The file may be of any size: an archive has limits of its own."""
    try:
        with path.open("rb") as file:
            return file.read(START_BYTES)
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from None
