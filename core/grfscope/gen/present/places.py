"""Find the place in the source at which each variable of a run is computed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from grfscope.gen.ir import Block, Instruction, Program, Variable
from grfscope.gen.present.source import Source, computed_at
from grfscope.views.locations import Location
from grfscope.views.stage import Role


class DefiningLocations:
    """A location comes from the first stage that has one. Else the one before it is guessed."""

    def __init__(self, programs: Sequence[Program], source: Source) -> None:
        self._stages = [_Stage(each, source) for each in programs]
        self._stated: dict[Variable, Location | None] = {}
        self._guessed: dict[Variable, Location | None] = {}
        self._seen: set[Block | Instruction] = set()
        """What the stages that were read so far hold. The later ones share most of it."""

    def of(self, variable: Variable) -> Location | None:
        """A temporary of the allocator has that of the variable that it was made for."""
        origin = variable.origin
        return self._stated_for(origin) or self._guess(origin) or self._stated_for(variable)

    def _stated_for(self, variable: Variable) -> Location | None:
        if variable not in self._stated:
            stages = self._stages_that_write(variable.origin)
            found = (stage.computed_at(variable) for stage in stages)
            self._stated[variable] = next(filter(None, found), None)
        return self._stated[variable]

    def _guess(self, origin: Variable) -> Location | None:
        if origin not in self._guessed:
            before = next(filter(None, self._before_unlocated_writes(origin)), None)
            self._guessed[origin] = before and before.as_guess()
        return self._guessed[origin]

    def _before_unlocated_writes(self, origin: Variable) -> Iterator[Location | None]:
        located: set[Variable] = set()
        for stage in self._stages_that_write(origin):
            earlier = located.copy()
            for each, variable in stage.writes[origin]:
                if stage.locate(each):
                    located.add(variable)
                elif each.role is not Role.FILL and variable not in earlier:
                    yield stage.latest_locations[each]

    def _stages_that_write(self, origin: Variable) -> Iterator[_Stage]:
        for stage in self._stages:
            if not stage.is_read:
                stage.note_writers(self._seen)
            if origin in stage.writes:
                yield stage


class _Stage:
    def __init__(self, program: Program, source: Source) -> None:
        self._program, self._source = program, source
        self.is_read = False
        self.writes: dict[Variable, list[tuple[Instruction, Variable]]] = defaultdict(list)
        """For each variable of the program, what writes it or a temporary that was made for it."""

    def note_writers(self, seen: set[Block | Instruction]) -> None:
        """Take the instructions that no earlier stage has, and add them to `seen`."""
        blocks = [each for each in self._program.blocks if each not in seen]
        fresh = [each for block in blocks for each in block.instructions if each not in seen]
        seen.update(blocks, fresh)
        self.is_read = True
        for each in fresh:
            for operand in (each.dst, each.condition):
                if operand is not None and (variable := operand.direct) and each.is_real:
                    origin = variable.origin if variable.parent else variable
                    self.writes[origin].append((each, variable))

    def computed_at(self, variable: Variable) -> Location | None:
        own = [each for each, written in self.writes[variable.origin] if written is variable]
        return computed_at([(self.locate(each), each.opcode) for each in own])

    def locate(self, instruction: Instruction) -> Location | None:
        return self._source.locate(instruction.location, instruction.visa)

    @cached_property
    def latest_locations(self) -> dict[Instruction, Location | None]:
        """For each instruction, its own location, or else the last one before it."""
        latest, code = None, self._program.instructions()
        return {each: (latest := self.locate(each) or latest) for each in code}
