"""Which lane owns which bytes of what a message returns."""

from __future__ import annotations

import re
from functools import lru_cache

from grfscope.gen.checker.bits import UNKNOWN_LANES, Lanes, lanes_at
from grfscope.gen.ir import Instruction
from grfscope.target.machine import Machine
from grfscope.target.regions import span

A64_GATHER = "a64 gathering read"

_DWORD_PER_LANE = ("typed surface read", "byte scattered read", "dword scattered read")
_DESCRIPTOR = re.compile(r"0x([0-9a-fA-F]+):\w+")
_SAMPLER_RETURNS_WORDS = 1 << 30
_LSC_LOAD, _LSC_LOAD_CHANNELS = 0, 2
_LSC_ATOMICS = range(0x08, 0x1B)
_LSC_TRANSPOSED = 1 << 15
_LSC_ELEMENT_BYTES = (1, 2, 4, 8, 4, 4, 4, None)
_LSC_UNITS = (".ugm", ".ugml", ".slm", ".tgm")


def returned_lanes(send: Instruction, machine: Machine) -> tuple[tuple[int, Lanes], ...]:
    """Cut a masked message's result into parts: their bits and lanes, counted from its start."""
    assert send.dst is not None
    length = send.dst.touched.bit_length() * 8
    element = _element_bytes(send)
    if element is None or not send.lanes:
        return ((span(length), UNKNOWN_LANES),)
    return _channels(
        length, element * 8, send.lanes, send.first_lane, machine.simd, machine.grf_bytes * 8
    )


@lru_cache(maxsize=256)
def _channels(
    length: int, step: int, lanes: int, first_lane: int, simd: int, row: int
) -> tuple[tuple[int, Lanes], ...]:
    """Each channel holds one element for every lane, and starts a new register."""
    size = -(-step * lanes // row) * row
    parts: dict[Lanes, int] = {}
    for start in range(0, length, size):
        owners = lanes_at(start, step, first_lane, simd)
        parts[owners] = parts.get(owners, 0) | span(min(size, length - start)) << start
    return tuple((bits, owners) for owners, bits in parts.items())


def _element_bytes(send: Instruction) -> int | None:
    """Return the bytes that a lane gets in each channel, if the message tells."""
    if send.message is None or send.dst is None:
        return None
    if send.message.element:
        return send.message.element
    what, descriptor = send.message.description, _descriptor(send)
    if what.endswith(_DWORD_PER_LANE):
        # The compiler goes by a wider type of the destination, which the message contradicts.
        return 4 if send.dst.type_size <= 4 else None
    if descriptor is None:
        return None
    if send.is_sampler:
        return 2 if descriptor & _SAMPLER_RETURNS_WORDS else 4
    if what == A64_GATHER:
        # A lane's bytes stay together, padded to a dword. Dwords and qwords come in channels.
        blocks = 1 << (descriptor >> 10 & 3)
        return (max(blocks, 4), 4, 8, None)[descriptor >> 8 & 3]
    if what.startswith(("lsc_", "load.", "atomic_")) or send.mnemonic.endswith(_LSC_UNITS):
        operation = descriptor & 0x3F
        is_gather = operation == _LSC_LOAD and not descriptor & _LSC_TRANSPOSED
        if is_gather or operation == _LSC_LOAD_CHANNELS or operation in _LSC_ATOMICS:
            return _LSC_ELEMENT_BYTES[descriptor >> 9 & 7]
    return None


def _descriptor(send: Instruction) -> int | None:
    """A descriptor that is computed at run time is not known."""
    found = _DESCRIPTOR.fullmatch(send.srcs[-1].text) if send.srcs else None
    return int(found[1], 16) if found else None
