"""The variables of the vISA text that live on under no name of their own.

The compiler cuts a variable of four registers, such as a 64-bit value at full SIMD width, into two
nameless halves. It packs neighbouring scalars into one nameless vector, so that one instruction
serves them all; the scalars keep their names, as aliases that do not say of what.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.operands import bind
from grfscope.gen.g4.temporaries.accesses import TempAccess, merge, named_variables
from grfscope.gen.g4.temporaries.statements import Owner, Place
from grfscope.gen.ir import Alias, Block, Variable
from grfscope.target.types import TYPE_SIZES, File

_HALF_ROWS = 2
_WIDEST_ELEMENT = 8


class Homes:
    MOST_SCALARS = 8

    def __init__(self, blocks: Sequence[Block], declarations: Declarations) -> None:
        self._declarations = declarations
        self._half = _HALF_ROWS * declarations.machine.grf_bytes
        wide = [
            each
            for each in declarations.roots.values()
            if each.size == 2 * self._half and each.name and each.file is File.GRF
            if not each.is_input
        ]
        kept = named_variables(blocks) if wide else set()
        kept.update(root for alias, root in declarations.aliases if alias.offset)
        self._split = {each: None for each in wide if each not in kept}
        self._narrow = {
            (root, TYPE_SIZES.get(alias.type))
            for alias, root in declarations.aliases
            if root.name and not alias.name
        }
        self._halves: dict[tuple[Variable, int], list[TempAccess]] = defaultdict(list)
        self._written: dict[tuple[Variable, int], int] = defaultdict(int)
        """The bytes of each half that something writes. No read is of other bytes alone."""
        self._scalars: dict[TempAccess, Alias] = {}
        self._vectors: dict[Alias, list[Alias]] = {}
        """The scalars that are known to follow each one at offset 0, itself included."""
        self._placed: set[Alias] = set()

    def whole_rows(self, size: int) -> int:
        machine = self._declarations.machine
        return machine.rows(size) * machine.grf_bytes

    def is_split(self, owner: Owner) -> bool:
        return isinstance(owner, Variable) and owner in self._split

    def scalar(self, alias: Alias) -> Alias | None:
        return self._declarations.merged.get(alias.number)

    def scalar_of(self, access: TempAccess) -> Alias | None:
        return self._scalars.get(access)

    def add(self, access: TempAccess, place: Place) -> bool:
        """Note that an access is to a place. Return False if the place has no nameless home."""
        owner, byte = place
        if access.expected:
            return False
        if isinstance(owner, Alias):
            if access.operand.end > self.MOST_SCALARS * owner.size or not (
                access.instruction.no_mask or access.operand.touched.bit_length() <= owner.size
            ):
                return False
            self._scalars[access] = owner
            return True
        piece = owner, byte // self._half
        is_written = access.writes or bool(self._written.get(piece, 0) & access.bytes)
        is_in_place = 0 <= access.operand.start - byte % self._half < _WIDEST_ELEMENT
        if owner in self._split and is_written and is_in_place:
            self._halves[piece].append(access)
            if access.writes:
                self._written[piece] |= access.bytes
            return True
        return False

    def is_aliased(self, place: Place, read: TempAccess) -> bool:
        """Return whether a read can reach a named variable through a nameless alias."""
        if place.owner is self._declarations.thread_header:
            return read.operand.start == place.byte
        return (place.owner, read.operand.type_size) in self._narrow

    def extend_vector(self, first: Alias, size: int, owners: Iterable[Owner]) -> None:
        """Fill the vector that starts with `first` up to a size, with scalars that fit."""
        scalars = self._vectors.setdefault(first, [first])
        for owner in owners:
            if isinstance(owner, Alias) and owner.offset < size and _precedes(scalars[-1], owner):
                scalars += [owner] * (owner not in self._placed)
                self._placed.add(owner)

    def vectors(self) -> list[list[Alias]]:
        """Group all merged scalars. Those that the text does not place follow their neighbours."""
        groups = [scalars for scalars in self._vectors.values() if len(scalars) > 1]
        placed = {scalar for scalars in groups for scalar in scalars}
        guessed: list[list[Alias]] = []
        for scalar in dict.fromkeys(self._declarations.merged.values()):
            if scalar not in placed:
                ends = (group for group in reversed(guessed) if _precedes(group[-1], scalar))
                if scalar.offset and (group := next(ends, None)):
                    group.append(scalar)
                else:
                    guessed.append([scalar])
        return groups + guessed

    def bind_halves(self) -> None:
        """Join the accesses to each half. Those that a message's payload took over are none."""
        declared = self._declared_halves()
        for piece, accesses in self._halves.items():
            webs = {id(access.web): access.web for access in accesses}.values()
            own = [web[0] for web in webs if not any(each.instruction.is_send for each in web)]
            if any(each.has_source for each in own):
                _join(own, declared.get(piece))

    def _declared_halves(self) -> dict[tuple[Variable, int], Variable]:
        """The halves are declared together, in the order of their variables."""
        split = [*self._split]
        nameless = [each for each in self._declarations.fresh if each.size == self._half]
        wanted = [each.type for each in split for _ in range(2)]
        for first in reversed(range(len(nameless) - len(wanted) + 1) if split else ()):
            last = first + len(wanted) - 1
            if nameless[last].number - nameless[first].number == last - first and all(
                nameless[first + at].type == type_ for at, type_ in enumerate(wanted)
            ):
                return {(split[at // 2], at % 2): nameless[first + at] for at in range(len(wanted))}
        return {}


def _precedes(scalar: Alias, other: Alias) -> bool:
    return scalar.size == other.size and scalar.offset + scalar.size == other.offset


def _join(accesses: Iterable[TempAccess], variable: Variable | None) -> None:
    first, *others = accesses
    for other in others:
        merge(first, other)
    for access in first.web:
        access.is_settled = True
        if variable is not None:
            bind(access.operand, variable)
