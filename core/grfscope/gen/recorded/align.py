"""Find which lines of a dump are those of the dump before it.

Passes change operands and order, but an instruction keeps its opcode, its lanes and its `$` number.
Few lines share all of those, and their operands tell most of these apart.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from grfscope.gen import opcodes
from grfscope.gen.g4.syntax import InstructionLine
from grfscope.gen.recorded.messages import scratch_role
from grfscope.views.stage import Role

Key = Callable[[InstructionLine], Hashable]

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


class Aligner:
    """Serves one series, whose dumps share most of their lines."""

    def __init__(self) -> None:
        groups: dict[Hashable, int] = defaultdict(count().__next__)
        self._groups, self._group_of = groups, cache(lambda line: groups[identity(line)])

    def align(
        self,
        old: Sequence[InstructionLine],
        new: Sequence[InstructionLine],
        candidates: Sequence[int],
    ) -> dict[int, int]:
        """Return the index in `old` for each of the `candidates` in `new` that has one."""
        pairs, uneven_old, uneven_new = self._pair_even_groups(old, new, candidates)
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
        return pairs

    def _pair_even_groups(
        self,
        old: Sequence[InstructionLine],
        new: Sequence[InstructionLine],
        candidates: Sequence[int],
    ) -> tuple[dict[int, int], list[int], list[int]]:
        """Pair in order the lines whose identity is as frequent on both sides, as nearly all are.

        Also return the lines that are left of each side.
        """
        olds, news = np.arange(len(old)), np.array(candidates, np.intp)
        ours = np.fromiter(map(self._group_of, old), np.intp)
        theirs = np.fromiter(map(self._group_of, new), np.intp)[news]
        size = len(self._groups)
        is_even = np.bincount(ours, minlength=size) == np.bincount(theirs, minlength=size)

        def in_order(lines: NDArray[np.intp], group: NDArray[np.intp]) -> list[int]:
            order = np.argsort(group, kind="stable")
            return list(lines[order][is_even[group[order]]].tolist())

        pairs = dict(zip(in_order(news, theirs), in_order(olds, ours), strict=True))
        return pairs, olds[~is_even[ours]].tolist(), news[~is_even[theirs]].tolist()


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
