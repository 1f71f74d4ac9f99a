"""What a binary keeps of its own build, which is enough to repeat it."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct


class StoredBuild(Struct, frozen=True, eq=False):
    spirv: bytes
    options: str
    devices: tuple[str, ...]
    """Names for ocloc's -device. There are several where the binary states only their family."""
    is_zebin: bool
    has_constants: bool
    """Whether specialization constants were set when it was built."""
    code: Mapping[str, bytes]
    """The digest of each kernel's machine code."""


def digest(code: bytes) -> bytes:
    """The container pads the code with zeros."""
    from hashlib import sha256  # It loads OpenSSL, and only a binary needs it.

    return sha256(code.rstrip(b"\0")).digest()
