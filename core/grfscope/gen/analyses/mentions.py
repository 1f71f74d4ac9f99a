"""Every read and write of a program in flat arrays, for the analyses that only count or search."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from grfscope.gen import opcodes
from grfscope.gen.analyses.references import Step
from grfscope.gen.ir import Operand


class Mentions:
    """The direct accesses in program order, reads before writes. Kills are left out."""

    def __init__(self, steps: Sequence[Sequence[Step]]) -> None:
        self.steps = [step for block in steps for step in block]
        """All steps, indexed by position."""
        is_real = [step.instruction.opcode != opcodes.KILL for step in self.steps]
        real = [step for step, counts in zip(self.steps, is_real, strict=True) if counts]
        self._accesses: list[tuple[int, Operand] | tuple[int, Operand, bool]] = []
        for step in real:
            self._accesses += step.reads
            self._accesses += step.writes
        counts = np.array([(len(step.reads), len(step.writes)) for step in real], np.intp)
        self.node = np.array([each[0] for each in self._accesses], np.intp)
        self.is_write = np.repeat(np.tile([False, True], len(real)), counts.ravel())
        self.ordinal = np.repeat(np.arange(len(real)).repeat(2), counts.ravel())
        """The position, if kills are not counted."""
        self.position = np.flatnonzero(is_real)[self.ordinal]
        self.block = np.repeat(np.arange(len(steps)), [*map(len, steps)])[self.position]

    def of(self, nodes: Collection[int]) -> Iterator[tuple[int, int, Operand, bool]]:
        """Yield the position, node, operand and whether it is written, for some variables."""
        for at in np.flatnonzero(np.isin(self.node, [*nodes])).tolist() if nodes else ():
            access = self._accesses[at]
            yield self.position.item(at), access[0], access[1], self.is_write.item(at)
