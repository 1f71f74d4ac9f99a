"""All register files as one row of bits, so that a set of storage is one integer.

A flag bit, a byte of the address register and a byte of the GRF each take one bit.
"""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.target.machine import Machine
from grfscope.target.regions import span
from grfscope.target.types import WORD, File

START = {File.FLAG: 0, File.ADDRESS: 256, File.GRF: 320}
FLAG_WORD = 16
FLAG_REGISTER = 32


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def file_at(bit: int) -> File:
    if bit >= START[File.GRF]:
        return File.GRF
    return File.ADDRESS if bit >= START[File.ADDRESS] else File.FLAG


class Space:
    """A *unit* is what pressure counts: a general register, or a word of the other files."""

    def __init__(self, machine: Machine) -> None:
        self.grf_bytes = machine.grf_bytes
        self.unit = {File.GRF: machine.grf_bytes, File.FLAG: FLAG_WORD, File.ADDRESS: WORD}
        self.end = START[File.GRF] + machine.grf_count * machine.grf_bytes
        ends = {File.FLAG: START[File.ADDRESS], File.ADDRESS: START[File.GRF], File.GRF: self.end}
        self.whole = {file: span(ends[file] - START[file]) << START[file] for file in File}
        self._tops = {
            file: sum(1 << bit - 1 for bit in range(ends[file], START[file], -self.unit[file]))
            for file in File
        }
        self._rests = {file: self.whole[file] ^ self._tops[file] for file in File}

    def register(self, number: int) -> int:
        """Return the first bit of a general register."""
        return START[File.GRF] + number * self.grf_bytes

    def count(self, bits: int, file: File) -> int:
        """Return how many units of a file hold any of the bits."""
        rests = self._rests[file]
        # Adding ones to all bits below a unit's top bit sets that bit if any of them was set.
        return (((bits & rests) + rests | bits) & self._tops[file]).bit_count()

    def units(self, bits: int) -> Iterator[tuple[int, int]]:
        """Yield the first bit of each unit that is touched, and the bits counted from there."""
        while bits:
            first = lowest(bits)
            file = file_at(first)
            size = self.unit[file]
            first -= (first - START[file]) % size
            part = bits >> first & span(size)
            bits ^= part << first
            yield first, part

    def widened(self, bits: int) -> int:
        """Return the whole units that hold the bits."""
        return sum(span(self.unit[file_at(first)]) << first for first, _ in self.units(bits))

    def place(self, bit: int, file: File) -> float:
        return (bit - START[file]) / self.unit[file]

    def name(self, bit: int, element: int) -> str:
        """Spell a place as operands do. `element` is the size that sub-registers count."""
        file = file_at(bit)
        offset = bit - START[file]
        if file is File.FLAG:
            return f"f{offset // FLAG_REGISTER}.{offset % FLAG_REGISTER // FLAG_WORD}"
        if file is File.ADDRESS:
            return f"a0.{offset // element}"
        register, byte = divmod(offset, self.grf_bytes)
        return f"r{register}.{byte // element}" if byte else f"r{register}"
