"""Turn a line of assembly into an instruction with the storage that it reads and writes."""

from __future__ import annotations

import re
from collections import Counter

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.asm.code import AsmOp, Reach, RegAccess
from grfscope.gen.asm.messages import MessageDecoder
from grfscope.gen.asm.operands import Operands
from grfscope.gen.asm.space import Space
from grfscope.gen.g4.syntax import LineError, shorten
from grfscope.support.patterns import regex
from grfscope.target.types import TYPE_SIZES

_INSTRUCTION = regex(
    r"(?:\((W)?&?([^()\s]*)\) ?)?(([a-z][a-z0-9_]*)(?:\.\S*?)?)"
    r"(?: ?\((\d{1,2})(?:\|M(\d{1,2}))?\))?(?: \([a-z]{1,2}\)(f\d\S*))?(?= |$)()"
    r"([^{}]*)(?:\{([^{}]*)\})?",
    re.ASCII,
)
_OPERAND = regex(r"(?:[^\s\[]|\[[^\[\]]*\])+|\[")
_LABEL = regex(r"[^\s(]+:")
_VISA = regex(r"(?:^|[ ;])\$(\d{1,9})\b", re.ASCII)
_NO_TYPE = ":Type::INVALID"  # What a finalizer prints for a payload when it encodes no binary.
MESSAGES = ("send", "load", "store", "atomic")
_RETURN_ADDRESS_BYTES = 8
_CALLS = frozenset({"call", "calla"})
_WITHOUT_DESTINATION = opcodes.WITHOUT_DESTINATION | _CALLS
_KNOWN = opcodes.KNOWN | _CALLS
_COMPARE_IN_PLACE = frozenset({"sel", "csel"})
_BITS = {"u2": 2, "s2": 2, "u4": 4, "s4": 4, "e2m1": 4}


class Decoder:
    def __init__(self, space: Space) -> None:
        self.operands = Operands(space)
        self.messages = MessageDecoder(self.operands)
        self.unknown: Counter[str] = Counter()

    def decode(self, line: str, guarded: bool) -> AsmOp:
        """`guarded` is for the lines of a block with the NoMask workaround."""
        code, _, comment = " ".join(line.split()).partition("//")
        code = code.rstrip().replace(_NO_TYPE, "")
        if code.endswith(":") and _LABEL.fullmatch(code):
            return AsmOp(opcodes.LABEL, code)
        match = _INSTRUCTION.fullmatch(code)
        if match is None:
            raise LineError(f"this is not an instruction: {shorten(code)}")
        no_mask, predicate, mnemonic, opcode, size, first, flag, _, rest, options = match.groups("")
        visa = _VISA.search(comment)
        operands = _OPERAND.findall(rest) if "[" in rest else rest.split()
        op = AsmOp(
            opcode, code[: match.end(8)], tuple(operands), options, comment.strip(), int(size or 1),
            bool(no_mask), predicate, visa=int(visa[1]) if visa else None,
        )  # fmt: skip
        if not 1 <= op.lanes <= 32 or not (size or visa or opcode in _WITHOUT_DESTINATION):
            raise LineError(f"this is not an instruction: {shorten(code)}")
        if opcode.startswith(MESSAGES):
            self.messages.decode(op, mnemonic)
        elif opcode in _WITHOUT_DESTINATION:
            self._branch(op)
        elif opcode in _KNOWN:
            self._compute(op, mnemonic)
        else:
            self._unknown(op)
        if flag and opcode not in _COMPARE_IN_PLACE:
            op.writes = (self.operands.flag(flag, op.lanes, int(first or 0)), *op.writes)
        if predicate:
            self._predicate(op, int(first or 0), guarded)
        return op

    def _compute(self, op: AsmOp, mnemonic: str) -> None:
        texts = op.operands
        if len(texts) < 2:
            raise LineError(f"{mnemonic} lacks operands")
        if op.opcode in opcodes.DPAS:
            accesses = self._dpas(op, mnemonic)
        else:
            region, lanes = self.operands.region, op.lanes
            accesses = [None if "[" in text else region(text, lanes) for text in texts]
            if op.opcode in ("madw", "mullh") or mnemonic == "math.idiv":
                # The high halves, or the remainders, start at the next register.
                size = self.operands.space.grf_bytes
                accesses[0] = self.operands.block(texts[0], 2 * size * -(-lanes * 4 // size))
            elif op.opcode == "pln" and len(texts) == 3:
                accesses[1:] = map(self.operands.block, texts[1:], (16, lanes * 8))
        op.writes = (accesses[0],) if accesses[0] else ()
        op.reads = tuple(filter(None, accesses[1:]))
        if None in accesses:
            self._add_indirect(op)
        if op.opcode == "cmp" and texts[1:2] == texts[2:] and not texts[1].endswith("f"):
            op.reads = ()  # This only copies the execution mask, from any register at all.
        elif op.opcode == "mov" and texts[0].startswith("null") and ")f" not in op.head:
            op.reads = _reaching(op.reads, Reach.UNREAD)  # This only waits for a result.
        elif texts[1].startswith("f"):
            op.reads = _reaching(op.reads, Reach.RECENT)  # A narrow comparison sets a part.
        if texts[0].startswith(("a0.", "s0.")):
            self.messages.watch(op)

    def _add_indirect(self, op: AsmOp) -> None:
        for at, text in enumerate(op.operands):
            if "[" in text:
                indirect, address = self.operands.indirect(text, op.lanes, writes=at == 0)
                op.indirect += (indirect,)
                op.reads += (address,)

    def _dpas(self, op: AsmOp, mnemonic: str) -> list[RegAccess | None]:
        shape = re.search(r"\.(\d)x(\d)", mnemonic)
        if shape is None or len(op.operands) < 4:
            raise LineError(f"{mnemonic} needs a depth, a repeat count and four operands")
        depth, repeat = int(shape[1]), int(shape[2])
        types = [text.rpartition(":")[2] for text in op.operands]
        dst, src0, src1, src2 = (_BITS.get(t) or 8 * TYPE_SIZES.get(t, 4) for t in types[:4])
        products = depth * min(max(32 // max(src1, src2), 1), 8)
        # Two fused units each supply half of dpasw's last operand.
        rows = (repeat + 1) // 2 if op.opcode == "dpasw" else repeat
        results = repeat * op.lanes
        bits = results * dst, results * src0, products * op.lanes * src1, products * rows * src2
        blocks = map(self.operands.block, op.operands, (each // 8 for each in bits))
        return [*blocks, *(self.operands.region(text, op.lanes) for text in op.operands[4:])]

    def _branch(self, op: AsmOp) -> None:
        """A label may look like a register, but has no sub-register."""
        found = [
            self.operands.block(text, _RETURN_ADDRESS_BYTES if op.opcode != "jmpi" else 4)
            for text in op.operands
            if re.match(r"r\d+\.\d", text)
        ]
        accesses = tuple(filter(None, found))
        written = 1 if op.opcode in _CALLS else 0
        op.writes, op.reads = accesses[:written], accesses[written:]

    def _unknown(self, op: AsmOp) -> None:
        self.unknown[op.opcode] += 1
        for at, text in enumerate(op.operands):
            for name, length in re.findall(r"\b([raf]\d{1,3}(?:\.\d\d?)?)(?::(\d\d?)\b)?", text):
                try:
                    access = (
                        self.operands.block(name, int(length) * self.operands.space.grf_bytes)
                        if length
                        else self.operands.region(name if "[" in text else text, op.lanes)
                    )
                except LineError:
                    continue
                if access and at == 0 and "[" not in text:
                    op.writes = _reaching((access,), Reach.SOME_LANES)
                if access:
                    op.reads += (access,)

    def _predicate(self, op: AsmOp, first_lane: int, guarded: bool) -> None:
        op.reads = (self.operands.flag(op.predicate.lstrip("~"), op.lanes, first_lane), *op.reads)
        # A workaround predicates NoMask code on any lane being active, so it is no partial write.
        is_guard = op.no_mask and op.predicate[0] != "~" and (guarded or ".any" in op.predicate)
        if op.opcode != "sel" and not is_guard:
            op.writes = _reaching(op.writes, Reach.SOME_LANES)


def _reaching(accesses: tuple[RegAccess, ...], reach: Reach) -> tuple[RegAccess, ...]:
    return tuple(replace(access, reach=reach) for access in accesses)
