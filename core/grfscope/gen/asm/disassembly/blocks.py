"""Cut a disassembly into basic blocks, with the edges that the compiler's own `.asm` would state.

A divergent branch names two labels. The hardware goes on at the first (JIP) while any lane is
left, but the lanes that take the branch go to the second (UIP), so that is the edge.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, takewhile
from pathlib import Path

from msgspec import Struct

from grfscope.gen.asm.disassembly.lines import CodeLine
from grfscope.support.errors import InputError

_TO_LAST_LABEL = frozenset({"goto", "jmpi", "while", "break", "cont", "halt", "brc", "brd", "else"})
_CALLS = frozenset({"call", "calla"})
_BRANCHES = _TO_LAST_LABEL | _CALLS | {"if", "ret"}


class BasicBlock(Struct, frozen=True):
    lines: Sequence[CodeLine]
    succs: list[int]
    calls_subroutine: bool


def basic_blocks(lines: Sequence[CodeLine], path: Path) -> list[BasicBlock]:
    starts = [0, *(at for at in range(1, len(lines)) if _starts_block(lines[at - 1], lines[at]))]
    parts = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    edges = _Edges(parts, path)
    return [
        BasicBlock(part, edges.succs(at), _calls_label(part[-1])) for at, part in enumerate(parts)
    ]


def _starts_block(before: CodeLine, line: CodeLine) -> bool:
    return bool(line.label and not before.label) or before.opcode in _BRANCHES or before.ends_thread


def _calls_label(line: CodeLine) -> bool:
    return line.opcode == "call" and line.operands[-1:] != [] and line.operands[-1].isidentifier()


class _Edges:
    def __init__(self, parts: Sequence[Sequence[CodeLine]], path: Path) -> None:
        self._parts, self._path = parts, path
        self._labelled: dict[str, int] = {}
        for at, line in ((at, each) for at, part in enumerate(parts) for each in part):
            if line.label and self._labelled.setdefault(line.label, at) != at:
                cause = f"{line.label} appears twice; give each kernel's disassembly its own file"
                raise InputError(path, line.number, cause)

    def succs(self, at: int) -> list[int]:
        last = self._parts[at][-1]
        if last.ends_thread or (last.opcode == "ret" and not last.is_predicated):
            return []
        if _calls_label(last):
            return [self._target(last, -1)]
        if last.opcode == "jmpi" and "<" in "".join(last.operands):
            # A switch jumps by a register into a table of jumps, which follows it.
            later = range(at + 1, len(self._parts))
            return [*takewhile(lambda each: self._parts[each][-1].opcode == "jmpi", later)]
        if last.opcode == "if":
            return [self._next(at), self._target(last, 0)]
        if last.opcode not in _TO_LAST_LABEL:
            return [self._next(at)]
        target = self._target(last, -1)
        if last.opcode == "break":  # It names the loop's `while`, and its lanes go on behind that.
            target = self._next(target)
        return [self._next(at), target] if last.is_predicated else [target]

    def _next(self, at: int) -> int:
        if at + 1 == len(self._parts):
            cause = "the disassembly is cut off: its last block does not end the thread"
            raise InputError(self._path, self._parts[at][-1].number, cause)
        return at + 1

    def _target(self, line: CodeLine, which: int) -> int:
        label = line.operands[which] if line.operands else ""
        if label and label in self._labelled:
            return self._labelled[label]
        cause = f"the disassembly is cut off: this branch leads to {label}, which is missing"
        if not label.isidentifier():
            cause = "this branch has no label; run iga64 without -n, so that it prints labels"
        raise InputError(self._path, line.number, cause)
