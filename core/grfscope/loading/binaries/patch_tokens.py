"""Read the binary format that drivers used before zebin, and that the 2022 ocloc writes by default.

A program and each of its kernels has a header and a list of tagged records, the patch tokens.
They state a kernel's scratch memory, but not how much of that is spills.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from math import prod

from msgspec import Struct

from grfscope.loading.binaries.zeinfo import SYMBOL_TABLE, Entry

_PROGRAM = struct.Struct("<8xI4xI4xI")  # The core family, kernels, and bytes of tokens.
_KERNEL = struct.Struct("<12x6I4x")  # The bytes of the name, of the tokens and of four heaps.
_TOKEN = struct.Struct("<II")  # The tag, and the bytes with this header.
_SCRATCH_SLOTS = (18, 55)
_LOCAL_MEMORY = 15
_ENVIRONMENT = 23
_PRIVATE_MEMORY = 38
# Places among a token's dwords.
_SCRATCH_BYTES = _LOCAL_BYTES = 1
_GROUP_SIZE = slice(0, 3)
_PRIVATE_BYTES, _IS_PER_WORK_ITEM = 3, 4
_SIMD, _GRF_COUNT, _STACK_CALLS = 3, 20, 29


class PatchTokenProgram(Struct, frozen=True):
    core_family: int
    entries: tuple[Entry, ...]
    length: int
    code: dict[str, slice]
    """Where each kernel's machine code lies in the data."""


def read_program(data: bytes, start: int = 0) -> PatchTokenProgram:
    """Raise ValueError for a damaged one."""
    entries, code = [], {}
    try:
        core_family, kernels, token_bytes = _PROGRAM.unpack_from(data, start)
        end = start + _PROGRAM.size + token_bytes
        for _ in range(kernels):
            name_bytes, token_bytes, *heaps = _KERNEL.unpack_from(data, end)
            name = data[end + _KERNEL.size : end + _KERNEL.size + name_bytes].rstrip(b"\0").decode()
            end += _KERNEL.size + name_bytes
            code[name] = slice(end, end + heaps[0])
            end += sum(heaps) + token_bytes
            if name != SYMBOL_TABLE:
                entries.append(_entry(name, dict(_tokens(data, end - token_bytes, end))))
    except (struct.error, LookupError) as error:
        raise ValueError("a header or a token is missing") from error
    if end > len(data):
        raise ValueError("the program is cut off")
    return PatchTokenProgram(core_family, tuple(entries), end - start, code)


def _tokens(data: bytes, start: int, end: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    while start < end:
        tag, size = _TOKEN.unpack_from(data, start)
        if not _TOKEN.size <= size <= end - start:
            raise ValueError("a token's size is wrong")
        yield tag, struct.unpack_from(f"<{(size - _TOKEN.size) // 4}I", data, start + _TOKEN.size)
        start += size


def _entry(name: str, tokens: dict[int, tuple[int, ...]]) -> Entry:
    environment = tokens[_ENVIRONMENT]
    scratch = sum(tokens[slot][_SCRATCH_BYTES] for slot in _SCRATCH_SLOTS if slot in tokens)
    private = 0
    if buffer := tokens.get(_PRIVATE_MEMORY):
        is_per_work_item = any(buffer[_IS_PER_WORK_ITEM : _IS_PER_WORK_ITEM + 1])
        private = buffer[_PRIVATE_BYTES] * (environment[_SIMD] if is_per_work_item else 1)
    return Entry(
        name=name,
        simd=environment[_SIMD],
        grf_count=environment[_GRF_COUNT],
        spill_bytes=None if scratch else 0,
        private_bytes=private or (None if scratch else 0),
        has_stack_calls=any(environment[_STACK_CALLS : _STACK_CALLS + 1]),
        scratch_bytes=scratch,
        slm_bytes=tokens[_LOCAL_MEMORY][_LOCAL_BYTES] if _LOCAL_MEMORY in tokens else 0,
        work_group_size=prod(environment[_GROUP_SIZE]) or None,
    )
