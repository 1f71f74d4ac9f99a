"""A block while a pass rewrites it."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import filterfalse

from grfscope.gen.ir import Form, Instruction, Operand, Variable
from grfscope.gen.visa.emitter import Emitter
from grfscope.gen.visa.optimizer.dataflow import Dataflow, Use
from grfscope.gen.visa.traits import bytes_of, read, written

FARTHEST_SEARCH = 1000
"""Where the finalizer searches without a limit, the model gives up after so many instructions."""
_THROUGH_ADDRESSES = "through addresses"


class OpenBlock:
    def __init__(
        self, code: Sequence[Instruction], flow: Dataflow, all_active: bool, out: Emitter
    ) -> None:
        self.flow, self.out, self.machine = flow, out, out.machine
        self.all_active = all_active
        """Whether every lane is known to be active, so that the execution mask does not matter."""
        self.code = list(code)
        self._removed: set[Instruction] = set()
        self._inserted: dict[Instruction, list[Instruction]] = defaultdict(list)

    def __iter__(self) -> Iterator[Instruction]:
        return filterfalse(self._removed.__contains__, self.code[:])

    def __reversed__(self) -> Iterator[Instruction]:
        return filterfalse(self._removed.__contains__, self.code[::-1])

    @cached_property
    def at(self) -> dict[Instruction, int]:
        return {each: at for at, each in enumerate(self.code)}

    def finish(self) -> list[Instruction]:
        if not self._inserted:
            return list(self)
        return [each for last in self for each in (*self._inserted.get(last, ()), last)]

    def remove(self, instruction: Instruction) -> None:
        self._removed.add(instruction)
        self.flow.forget(instruction)

    def insert_before(self, following: Instruction, new: Instruction) -> None:
        """The new instruction stays hidden from the pass."""
        self._inserted[following].append(new)

    def move(self, instruction: Instruction, to: int) -> None:
        """Put it at a position. Those in between shift towards where it was."""
        first, last = sorted((self.at[instruction], to))
        self.code.insert(to, self.code.pop(self.at[instruction]))
        self.at.update(zip(self.code[first : last + 1], range(first, last + 1), strict=True))
        if "_writers" in self.__dict__:
            for place in self._places_written(instruction):
                self._writers[place].sort(key=self.at.__getitem__)

    def between(self, first: Instruction, last: Instruction) -> list[Instruction]:
        inside = self.code[self.at[first] + 1 : self.at[last]]
        return [each for each in inside if each not in self._removed]

    def distance(self, first: Instruction, last: Instruction) -> int:
        return self.at[last] - self.at[first]

    def last_user(self, uses: Iterable[Use]) -> Instruction:
        return max((user for user, _ in uses), key=self.at.__getitem__)

    def overlap(self, first: Operand, second: Operand) -> bool:
        if first.form is Form.DIRECT and second.form is Form.DIRECT:
            return first.var is second.var and bool(bytes_of(first) & bytes_of(second))
        return first.var is second.var or (self._is_reachable(first) and self._is_reachable(second))

    def clobbers(self, writer: Instruction, operands: Iterable[Operand]) -> bool:
        return any(self.overlap(each, result) for each in operands for result in written(writer))

    def depend(self, first: Instruction, second: Instruction) -> bool:
        """Return whether the two must keep their order."""
        return (
            self.clobbers(first, (*read(second), *written(second)))
            or self.clobbers(second, read(first))
            or (first.uses_accumulator and second.uses_accumulator)
        )

    def overwriter(
        self, operand: Operand, first: Instruction, last: Instruction
    ) -> Instruction | None:
        """Return the first instruction between two others that may change what the operand reads.

        It relies on an index, so a pass that calls it must leave the destinations as they are.
        """
        if operand.var is None:
            return None
        found = []
        for place in (operand.var, _THROUGH_ADDRESSES)[: 1 + self._is_reachable(operand)]:
            writers = self._writers.get(place, ())
            start = bisect_right(writers, self.at[first], key=self.at.__getitem__)
            for count, at in enumerate(range(start, len(writers))):
                each = writers[at]
                if self.at[each] >= self.at[last]:
                    break
                if count == FARTHEST_SEARCH or (
                    each not in self._removed and self.clobbers(each, (operand,))
                ):
                    found.append(each)
                    break
        return min(found, key=self.at.__getitem__, default=None)

    def keeps(self, operands: Iterable[Operand], first: Instruction, last: Instruction) -> bool:
        return not any(self.overwriter(each, first, last) for each in operands)

    def _is_reachable(self, operand: Operand) -> bool:
        """Return whether an indirect access may touch it."""
        return operand.form is Form.INDIRECT or operand.var in self.flow.addressed

    def _places_written(self, instruction: Instruction) -> Iterator[Variable | str]:
        for result in written(instruction):
            if result.direct is not None:
                yield result.direct
            if self._is_reachable(result):
                yield _THROUGH_ADDRESSES

    @cached_property
    def _writers(self) -> dict[Variable | str, list[Instruction]]:
        writers = defaultdict(list)
        for each in self.code:
            for place in self._places_written(each):
                writers[place].append(each)
        return writers
