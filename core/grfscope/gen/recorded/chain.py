"""Link the stages of allocation, each to the one before it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen.g4.dump import Dump
from grfscope.gen.ir import Program
from grfscope.gen.present.run import ALLOCATE, COLOUR
from grfscope.gen.recorded.first import read_later
from grfscope.gen.recorded.link import Linked, Linker
from grfscope.gen.recorded.series import PROPAGATION, REMAT, DumpFiles, PassDump, Series
from grfscope.gen.recorded.trace import RpeListing
from grfscope.target.machine import Machine


def allocation_steps(series: Series, listing: RpeListing | None) -> tuple[list[PassDump], PassDump]:
    """Return the stages with the listing among them, and the one that enters the colouring."""
    steps = list(series.allocation)
    is_late = listing is not None and listing.is_late
    early = series.before_late_colouring if is_late else series.before_colouring
    if listing is None or not early:
        return steps, steps[max(len(early) - 1, 0)]
    steps.insert(len(early), PassDump(listing.dump.path, COLOUR, COLOUR))
    return steps, steps[len(early)]


class _Links(Struct):
    linker: Linker
    stages: list[Linked]
    dumps: list[Dump]
    """What each stage was read from."""


class Chain:
    """It can start while the compiler is still writing the series, and go on as that grows."""

    def __init__(
        self, files: DumpFiles, start: Callable[[], Program | None], machine: Machine
    ) -> None:
        """`start` reads the allocator's input, if the series has it."""
        self.files, self.start, self._machine = files, start, machine
        self._links: _Links | None = None

    def link(self, listing: RpeListing | None) -> tuple[Sequence[Linked], Linker]:
        """Return a stage for each of the `allocation_steps`."""
        steps, _ = allocation_steps(self.files.series, listing)
        dumps = self._dumps(steps, listing)
        links, self._links = self._links, None  # An error leaves the linker unfit to go on.
        if links is None or links.dumps != dumps[: len(links.dumps)]:
            first = self._first(steps[0])
            links = _Links(Linker(first.program), [first], dumps[:1])
        for at in range(len(links.stages), len(steps)):
            links.stages.append(links.linker.follow(links.stages[-1], dumps[at], steps[at].step))
        self._links = replace(links, dumps=dumps)
        return links.stages, links.linker

    def _dumps(self, steps: Sequence[PassDump], listing: RpeListing | None) -> list[Dump]:
        """A listing declares nothing, so it takes the declarations of the dump before it."""
        dumps: list[Dump] = []
        for each in steps:
            if each.step == COLOUR and listing is not None:
                dumps.append(replace(dumps[-1], path=each.path, blocks=listing.dump.blocks))
            else:
                dumps.append(self.files.dump(each))
        return dumps

    def _first(self, step: PassDump) -> Linked:
        dump = self.files.dump(step)
        if (start := self.start()) is not None:
            return Linked(start, dump.lines)
        is_allocated = step.step in (PROPAGATION, ALLOCATE)
        return read_later(dump, self._machine, is_allocated, step.step == REMAT)
