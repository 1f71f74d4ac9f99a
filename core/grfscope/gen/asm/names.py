"""Match webs with declared variables. A declaration gives a register, but no live range."""

from __future__ import annotations

from collections import Counter
from functools import cache, cached_property

from grfscope.gen.asm.code import Declared, Listing
from grfscope.gen.asm.flow import AsmFlow
from grfscope.gen.asm.syntax import MESSAGES
from grfscope.gen.asm.webs import Web
from grfscope.gen.visa.sibling import Sibling, VisaLine, plain
from grfscope.support.grouping import grouped


class Namer:
    def __init__(self, listing: Listing, flow: AsmFlow, sibling: Sibling) -> None:
        self.listing, self._sibling = listing, sibling
        # A stack function has declarations and ids of its own, which the file leaves out.
        self._foreign = {
            position
            for function in flow.stack_functions
            for at in function.blocks
            for position in range(listing.blocks[at].start, listing.blocks[at].end)
        }
        self._operands = cache(self._find_operands)
        self._around = cache(self._find_around)

    @cached_property
    def _named(self) -> dict[str, list[Declared]]:
        return {plain(name): roots for name, roots in self.listing.named.items()}

    @cached_property
    def _at(self) -> dict[tuple[int, int], list[Declared]]:
        return grouped(
            ((each.start, each.start + each.extent), each)
            for each in self.listing.declared
            if each.start is not None
        )

    def line(self, position: int) -> VisaLine | None:
        visa = self.listing.ops[position].visa
        return None if visa is None or position in self._foreign else self._sibling.lines.get(visa)

    def is_foreign(self, position: int) -> bool:
        return position in self._foreign

    def roots(self, name: str) -> list[Declared]:
        return self._named.get(plain(name), [])

    def named_at(self, position: int) -> set[Declared]:
        """Return the variables of the input instruction that a line comes from."""
        visa = self.listing.ops[position].visa
        if visa is None or position in self._foreign:
            return set()
        return {each for roots in self._operands(visa) for each in roots}

    def candidates(self, web: Web) -> list[Declared]:
        """Return every variable that was given all of a web's registers."""
        return [] if web.segments[0][0] in self._foreign else self._around(web.start, web.end)

    def identify(self, web: Web) -> Declared | None:
        if web.input_name:
            return next(iter(self.listing.named.get(web.input_name, ())), None)
        if web.segments[0][0] in self._foreign:
            return None
        votes = self._votes(web).most_common(2) if self._sibling.lines else []
        if len(votes) == 1 or (votes and votes[0][1] > votes[1][1]):
            return votes[0][0]
        candidates = self.candidates(web)
        return candidates[0] if len(candidates) == 1 else None

    def _votes(self, web: Web) -> Counter[Declared]:
        ops = self.listing.ops
        votes: Counter[Declared] = Counter()

        def vote(operands: list[list[Declared]], weight: int, largest: int = 0) -> None:
            for each in {each for roots in operands for each in roots}:
                if each.start is None or (largest and each.extent > largest):
                    continue
                if each.start <= web.start and web.end <= each.start + self._room(each):
                    votes[each] += weight

        defining = {visa for at in web.defs if (visa := ops[at].visa) is not None}
        for at in web.defs:
            op = ops[at]
            if op.visa is not None and op.transfer is None:
                # A message names its destination anywhere.
                limit = None if op.opcode.startswith(MESSAGES) else 1
                vote(self._operands(op.visa)[:limit], 3)
                # The last piece of an expanded instruction often has the next one's id.
                vote(self._operands(op.visa - 1)[:limit], 1)
        for at in web.uses:
            op = ops[at]
            if op.visa is not None and op.visa not in defining and op.transfer is None:
                if op.opcode.startswith(MESSAGES):
                    vote(self._operands(op.visa), 2, largest=web.end - web.start)
                else:
                    vote(self._operands(op.visa)[1:], 2)
        return votes

    def _room(self, variable: Declared) -> int:
        """A load writes whole registers, however small its variable is."""
        assert variable.start is not None
        space = self.listing.space
        unit = space.unit[variable.file]
        is_aligned = space.place(variable.start, variable.file).is_integer()
        return -(-variable.extent // unit) * unit if is_aligned else variable.extent

    def _find_operands(self, visa: int) -> list[list[Declared]]:
        line = self._sibling.lines.get(visa)
        return [*filter(None, map(self.roots, line.names))] if line else []

    def _find_around(self, start: int, end: int) -> list[Declared]:
        found = (
            each
            for (first, _), declared in self._at.items()
            if first <= start and end <= first + self._room(declared[0])
            for each in declared
        )
        return sorted(found)
