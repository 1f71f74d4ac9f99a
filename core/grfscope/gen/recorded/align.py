"""Find which lines of a dump are those of the dump before it.

Passes change operands and order, but an instruction keeps its opcode, its lanes and its `$` number.
Few lines share all of those, and their operands tell most of these apart.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from grfscope.gen import opcodes
from grfscope.gen.g4.syntax import InstructionLine
from grfscope.gen.recorded.messages import scratch_role
from grfscope.views.stage import Role

Key = Callable[[InstructionLine], Hashable]

NEW = -1
"""Stands for the index of a line that the dump before does not have."""

_PLACE = re.compile(r".*?(?=<|:\w+$)|.*")
_SPECIAL = opcodes.FLOW | {opcodes.KILL, opcodes.SPILL, opcodes.FILL}


def identity(line: InstructionLine) -> Hashable:
    if line.opcode not in _SPECIAL:
        return line.mnemonic, line.lanes, line.first_lane, line.no_mask, line.visa, line.source_line
    if line.opcode in opcodes.FLOW:
        # Allocation changes the execution size of a call.
        return line.opcode, line.visa
    if line.opcode == opcodes.KILL:
        return line.opcode, line.visa, line.operands
    slot = line.operands[:1] if line.opcode == opcodes.SPILL else line.operands[-1:]
    return line.mnemonic, line.visa, slot


class _Groups(dict[InstructionLine, int]):
    """Numbers the identities of lines, as they are looked up."""

    def __init__(self) -> None:
        self.numbers: dict[Hashable, int] = {}

    def __missing__(self, line: InstructionLine) -> int:
        group = self[line] = self.numbers.setdefault(identity(line), len(self.numbers))
        return group


class Aligner:
    """Serves one series, whose dumps share most of their lines."""

    def __init__(self) -> None:
        self._groups = _Groups()
        self._group_of = self._groups.__getitem__
        self._last: tuple[Sequence[InstructionLine], NDArray[np.intp]] = (), np.arange(0)
        """The lines that were aligned last, with their groups. The next dump follows them."""

    def align(
        self,
        old: Sequence[InstructionLine],
        new: Sequence[InstructionLine],
        excluded: Collection[int] = (),
    ) -> NDArray[np.intp]:
        """Return for each line of `new` its index in `old`, or else NEW, as for the `excluded`."""
        sources, uneven_old, uneven_new = self._pair_even_groups(old, new, excluded)
        pairs: dict[int, int] = {}
        left_old, left_new = [], []
        for olds, news in _groups(old, uneven_old, new, uneven_new, self._group_of):
            for only_even in (True, False) if olds and news else ():
                for key in _FINER:
                    olds, news = _pair(old, olds, new, news, key, only_even, pairs)
            left_old += olds
            left_new += news
        # The end of allocation turns spill and fill instructions into sends.
        olds = sorted(at for at in left_old if old[at].opcode in (opcodes.SPILL, opcodes.FILL))
        news = sorted(at for at in left_new if new[at].opcode in opcodes.SENDS)
        _pair(old, olds, new, news, _message, False, pairs)
        sources[[*pairs]] = [*pairs.values()]
        return sources

    def _pair_even_groups(
        self,
        old: Sequence[InstructionLine],
        new: Sequence[InstructionLine],
        excluded: Collection[int],
    ) -> tuple[NDArray[np.intp], list[int], list[int]]:
        """Pair in order the lines whose identity is as frequent on both sides, as nearly all are.

        Also return the lines that are left of each side.
        """
        olds, news = np.arange(len(old)), np.delete(np.arange(len(new)), [*excluded])
        ours, theirs = self._groups_of(old), self._groups_of(new)[news]
        size = len(self._groups.numbers)
        is_even = np.bincount(ours, minlength=size) == np.bincount(theirs, minlength=size)

        def in_order(lines: NDArray[np.intp], group: NDArray[np.intp]) -> NDArray[np.intp]:
            order = np.argsort(group, kind="stable")
            return lines[order].compress(is_even[group[order]])

        sources = np.full(len(new), NEW)
        sources[in_order(news, theirs)] = in_order(olds, ours)
        return sources, olds[~is_even[ours]].tolist(), news[~is_even[theirs]].tolist()

    def _groups_of(self, lines: Sequence[InstructionLine]) -> NDArray[np.intp]:
        if lines is not self._last[0]:
            self._last = lines, np.fromiter(map(self._group_of, lines), np.intp, len(lines))
        return self._last[1]


def closest(line: InstructionLine, others: Sequence[InstructionLine]) -> int:
    """Return the index of the line that a recomputation most likely repeats."""
    scores = [sum(key(other) == key(line) for key in _FINER) for other in others]
    return scores.index(max(scores))


def _pair(
    old: Sequence[InstructionLine],
    olds: list[int],
    new: Sequence[InstructionLine],
    news: list[int],
    key: Key,
    only_even: bool,
    pairs: dict[int, int],
) -> tuple[list[int], list[int]]:
    """Pair the lines with equal keys in order. Return those that are left."""
    if not olds or not news:
        return olds, news
    for these, those in _groups(old, olds, new, news, key):
        if len(these) == len(those) or not only_even:
            pairs.update(zip(those, these, strict=False))
    taken = {pairs[at] for at in news if at in pairs}
    return [at for at in olds if at not in taken], [at for at in news if at not in pairs]


def _groups(
    old: Sequence[InstructionLine],
    olds: Iterable[int],
    new: Sequence[InstructionLine],
    news: Iterable[int],
    key: Key,
) -> Iterable[tuple[list[int], list[int]]]:
    groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for at in olds:
        groups[key(old[at])][0].append(at)
    for at in news:
        groups[key(new[at])][1].append(at)
    return groups.values()


def _shape(line: InstructionLine) -> Hashable:
    """Return the types and regions, which stay the same when a variable or register changes."""
    tails = tuple(_PLACE.sub("", text, 1) for text in line.operands)
    return tails, bool(line.predicate), bool(line.condition)


def _message(line: InstructionLine) -> Hashable:
    role = scratch_role(line)
    if role is None and line.message and "oword block" in line.message.description:
        # With stack calls, spills go to the stack, in messages that no comment marks.
        role = Role.SPILL if "write" in line.message.description else Role.FILL
    return role, line.visa


_FINER: tuple[Key, ...] = (
    lambda line: (line.operands, line.predicate, line.condition),
    lambda line: (_shape(line), line.operands[1:]),
    lambda line: (_shape(line), line.operands[:1]),
    _shape,
    lambda line: None,
)
