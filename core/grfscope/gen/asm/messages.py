"""Sends in their three spellings: how far their operands reach, and which are spills or fills.

send.dc0 (16|M0)  r4  r2  null  0x0  0x022C1000       // wr:1h+0, rd:2; ...
load.ugm.d32.a64 (16|M0)  r4:1  [r2:2]
sendg.ugm (16|M0)  r4  r2:2  null:0  s0.16  0x9000    // rd:64 B; ...
"""

from __future__ import annotations

import re
from typing import NamedTuple

from msgspec.structs import replace

from grfscope.gen.asm.code import AsmOp, Reach, RegAccess, SpillComment
from grfscope.gen.asm.operands import Operands
from grfscope.gen.asm.space import lowest
from grfscope.gen.g4.syntax import LineError, shorten
from grfscope.support.patterns import regex

_LONGEST = 32  # registers of one payload
_LONGEST_LINE = 2000
_BLOCK_2D_BYTES = 32
_PAYLOAD = regex(r"(r\d{1,4}(?:\.0)?|null|r\[s0\.(\d\d?)\])(?::(\d\d?))?(?::?[a-z]\w*)?")
_ADDRESS = regex(r"\[[^\[\]]*?\b(r\d{1,4}(?::\d\d?)?|null(?::0)?)[^\[\]]*\]$")
_ADDRESS_BITS = regex(r"\.a(32|64)\b")
_DATA = regex(r"\b(?:load|store)\.(?:ugml?|slm)\.d(\d\d?)(u32h?)?(?:x(\d\d?))?(t?)\.a")
_SENT = regex(r"wr:(?:(\d\d?)(h?)|[^+]*)\+(?:(\d\d?)\b)?")
_RETURNED = regex(r"rd:(\d{1,4})( B)?")
_DESCRIPTOR = regex(r"\ba0\.\d\d?")
_TRANSFER = regex(
    r"(?:scratch space|stack) (spill|fill): *(\S*?) *(?:from|to) (offset|FP)\[(\d{1,9})x(32)\]"
)
_LSC_TRANSFER = regex(
    r"(spill|fill) (?:to|from) (offset|FP)\[(\d{1,9})\*(32|64)\](?: of ([^\s;?]*))?"
)


class _Lengths(NamedTuple):
    """In registers. None where the line does not tell."""

    dst: int | None
    src0: int | None
    src1: int | None
    has_header: bool = False


class MessageDecoder:
    def __init__(self, operands: Operands) -> None:
        self._operands = operands
        self._size = operands.space.grf_bytes
        self._descriptors: dict[str, int] = {}
        self._gathered: dict[int, int] = {}
        self.guesses = 0
        """Payloads whose length nothing gave."""

    def watch(self, op: AsmOp) -> None:
        """Remember the constant that an instruction puts into a descriptor or a gather list."""
        name = op.operands[0].partition("<")[0]
        constant = re.fullmatch(r"0x([0-9A-Fa-f]{1,16}):\w+", op.operands[-1])
        self._descriptors.pop(name, None)
        if constant and name.startswith("a0."):
            self._descriptors[name] = int(constant[1], 16)
        elif constant and (sub := re.fullmatch(r"s0\.(\d\d?)", name)):
            size = 8 if op.operands[0].endswith("q") else 4
            numbers = int(constant[1], 16).to_bytes(8, "little")[:size]
            self._gathered.update(enumerate(numbers, int(sub[1]) * size))

    def decode(self, op: AsmOp, mnemonic: str) -> None:
        if len(op.comment) + sum(map(len, op.operands)) > _LONGEST_LINE:
            raise LineError("this send is too long to be one")
        address = next((at for at, text in enumerate(op.operands) if _ADDRESS.search(text)), None)
        if address is None:
            dst, data, reads = self._plain(op)
        else:
            dst, data, reads = self._with_address(op, mnemonic, address)
        for text in op.operands:
            if "a0." in text and (descriptor := _DESCRIPTOR.search(text)):
                reads.append(self._operands.block(descriptor[0], 4))
        op.writes = (dst,) if dst else ()
        op.reads = tuple(filter(None, reads))
        if "ill" in op.comment:
            op.transfer = self._transfer(op, dst, data)

    def _with_address(
        self, op: AsmOp, mnemonic: str, at: int
    ) -> tuple[RegAccess | None, RegAccess | None, list[RegAccess | None]]:
        match = _ADDRESS.search(op.operands[at])
        assert match is not None
        exact = None
        if "block2d" in mnemonic:
            exact = _BLOCK_2D_BYTES
        elif ".tgm" not in mnemonic and (bits := _ADDRESS_BITS.search(mnemonic)):
            exact = int(bits[1]) // 8 * op.lanes
        address = self._payload(match[1], None, Reach.RECENT, exact)
        data = _data_bytes(op, mnemonic)
        dst = self._payload(op.operands[0], None, Reach.ALL, data) if at else None
        sent = [self._payload(text, None, Reach.RECENT, data) for text in op.operands[at + 1 :]]
        return dst, (sent[0] if sent else None), [address, *sent]

    def _plain(
        self, op: AsmOp
    ) -> tuple[RegAccess | None, RegAccess | None, list[RegAccess | None]]:
        if len(op.operands) < 3:
            raise LineError("this send lacks operands")
        lengths = self._lengths(op)
        exact = _data_bytes(op, op.comment)
        dst = self._payload(op.operands[0], lengths.dst, Reach.ALL, exact)
        src0 = self._payload(op.operands[1], lengths.src0, Reach.RECENT)
        if _PAYLOAD.fullmatch(op.operands[2]):
            src1 = self._payload(op.operands[2], lengths.src1, Reach.RECENT, exact)
            if src1 is not None:
                return dst, src1, [src0, src1]
        if src0 and lengths.has_header:
            data = src0.bits & src0.bits << self._size
            return dst, replace(src0, bits=data), [src0]
        return dst, src0, [src0]

    def _lengths(self, op: AsmOp) -> _Lengths:
        sent, returned = _SENT.search(op.comment), _RETURNED.search(op.comment)
        lengths = _Lengths(
            returned and (-(-int(returned[1]) // self._size) if returned[2] else int(returned[1])),
            int(sent[1]) if sent and sent[1] else None,
            int(sent[3]) if sent and sent[3] else None,
            bool(sent and sent[2]),
        )
        if None not in lengths or op.opcode.startswith("sendg"):
            return lengths
        extended, descriptor = (self._constant(text) for text in op.operands[-2:])
        if lengths.src1 is None and extended is not None:
            lengths = lengths._replace(src1=extended >> 6 & 31)
        if lengths.src0 is None and descriptor is not None:
            lengths = _Lengths(descriptor >> 20 & 31, descriptor >> 25 & 15, *lengths[2:])
        return lengths

    def _constant(self, text: str) -> int | None:
        if re.fullmatch(r"0x[0-9A-Fa-f]{1,16}", text):
            return int(text, 16)
        return self._descriptors.get(text)

    def _payload(
        self, text: str, registers: int | None, reach: Reach, exact: int | None = None
    ) -> RegAccess | None:
        """`exact` is the number of bytes that the message needs, where that is known."""
        match = _PAYLOAD.fullmatch(text)
        if match is None:
            raise LineError(f"this payload is malformed or cut off: {shorten(text)}")
        if match[1] == "null":
            return None
        registers = int(match[3]) if match[3] else registers
        if registers is None:
            self.guesses += 1
            registers, reach = (1, reach) if reach is Reach.ALL else (_LONGEST, Reach.UNREAD)
        size = min(registers, _LONGEST) * self._size
        if match[2]:
            return self._gather(match[1], int(match[2]), size // self._size)
        if exact is not None and exact <= size:
            size, reach = exact, Reach.ALL
        return self._operands.block(match[1], size, reach)

    def _gather(self, text: str, first: int, count: int) -> RegAccess | None:
        """A gathering send names its registers in the bytes of the scalar register."""
        numbers = [self._gathered.get(byte) for byte in range(first, first + count)]
        self.guesses += None in numbers
        parts = (self._operands.block(f"r{n}", self._size) for n in {*numbers} if n is not None)
        bits = sum(part.bits for part in parts if part)
        return self._operands.access(text, bits, 4, Reach.RECENT) if bits else None

    def _transfer(
        self, op: AsmOp, dst: RegAccess | None, data: RegAccess | None
    ) -> SpillComment | None:
        if match := _TRANSFER.search(op.comment):
            kind, name, base, row, unit = match.groups("")
        elif match := _LSC_TRANSFER.search(op.comment):
            kind, base, row, unit, name = match.groups("")
        else:
            return None
        moved = data if kind == "spill" else dst
        if moved is None or not moved.bits:
            raise LineError(f"this {kind} moves no register")
        size = moved.bits.bit_length() - lowest(moved.bits)
        return SpillComment(
            kind == "spill", base == "FP", int(row) * int(unit), size, name, moved.text
        )


def _data_bytes(op: AsmOp, description: str) -> int | None:
    """A short load leaves the rest of its register to other variables.

    A spill moves whole registers, of which its variable may fill only a part.
    """
    match = _DATA.search(description)
    if match is None or _LSC_TRANSFER.search(op.comment):
        return None
    bits, widened, count, transposed = match.groups()
    element = 4 if widened else int(bits) // 8
    if transposed:
        return int(count or 1) * element
    return op.lanes * element if count is None and element >= 4 else None
