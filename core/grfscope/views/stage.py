"""The neutral form of a stage. Panes and reports know this form and no IR.

Instructions and values keep their ids in every stage of a kernel. Those of the allocator's input
also have the same ids in the recorded run and in every model run. A *position* is an index into
one stage's lines, and means nothing in another stage.
"""

from __future__ import annotations

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Protocol

from msgspec import Struct, field

from grfscope.support.lazy import LazyItems, LazyList
from grfscope.target.types import File
from grfscope.views.locations import Location, Sources
from grfscope.views.variables import UNDESCRIBED, Description, VariablePart

LOOP_WEIGHT = 4
"""How much more an instruction counts for each loop around it, as in the compiler's spill cost."""


class Origin(StrEnum):
    RECORDED = "Recorded"
    MODEL = "Model"


class Fate(StrEnum):
    SPILLED = "spilled"
    REMATERIALIZED = "rematerialized"
    REGISTER = "register"


class Role(StrEnum):
    """Why an instruction is there."""

    CODE = "code"
    LABEL = "label"
    MARKER = "marker"  # ends a live range and executes nothing
    REMAT = "remat"
    SPILL = "spill"
    FILL = "fill"
    COPY = "copy"  # a move that splits a live range
    SHARED = "let"  # holds a common subexpression
    FLAG_SPILL = "flag spill"
    FLAG_FILL = "flag fill"
    ADDRESS_SPILL = "address spill"
    ADDRESS_FILL = "address fill"


class Mention(Struct, frozen=True):
    """Characters `start` to `end` of a line name a value."""

    start: int
    end: int
    value: int
    writes: bool


class Line(Struct, frozen=True):
    id: int
    anchor: int
    """The input instruction that an inserted line serves. An input line's own id."""
    text: str
    role: Role
    block: int
    location: Location | None
    mentions: tuple[Mention, ...]


class Outline(Protocol):
    """The part of a line that is known without printing it."""

    @property
    def id(self) -> int: ...

    @property
    def anchor(self) -> int: ...

    @property
    def role(self) -> Role: ...


class LazyLines(LazyItems[Line]):
    """Prints a line when it is first read. An explanation or a report reads only a few."""

    def __init__(
        self,
        outlines: Sequence[Outline],
        locations: Sequence[Location | None],
        make: Callable[[int], Line],
    ) -> None:
        super().__init__(len(outlines), make)
        self.outlines, self.locations = outlines, locations


class Block(Struct, frozen=True):
    name: str
    start: int
    end: int
    """One past the last position."""
    successors: tuple[int, ...]
    """Indices into the stage's blocks."""
    loop_depth: int
    """The loops around a function's deepest call site count too."""
    divergent: bool


class Loop(Struct, frozen=True):
    header: int
    blocks: frozenset[int]
    depth: int
    """That of its header: 1 for an outermost loop."""
    called: frozenset[int] = frozenset()
    """The blocks of the functions that it calls."""
    location: Location | None = None
    """That of its `for` or `while`, as far as that can be told."""

    @property
    def reach(self) -> frozenset[int]:
        """The blocks that an iteration can run."""
        return self.blocks | self.called

    def name(self, header_name: str) -> str:
        return f"the loop at {self.location or header_name}"


class Value(Struct, frozen=True):
    id: int
    name: str
    """As the command line takes it: `V0212`, or `%345` for a nameless one."""
    file: File
    size: int
    """Bytes."""
    registers: float
    """What it adds to its file's pressure."""
    fate: Fate
    """What the whole run did to it, whichever stage shows it."""
    location: Location | None
    """Where it is computed."""
    parent: int | None = None
    """For a temporary of the allocator: the value that it was split from."""
    aliases: tuple[str, ...] = ()
    """Other names under which the code refers to it, or to a part of it."""
    standing: str = ""
    """A word to show in place of the fate, where nothing is allocated: `shared`, `buffer`."""
    parts: tuple[VariablePart, ...] = ()
    """What the debug information says that it holds, the best name first."""
    description: Description = UNDESCRIBED
    in_memory: float = 0
    """In final code a spilled value takes no register. This is how many it would take."""

    @property
    def variable(self) -> VariablePart | None:
        """Its source name, such as `acc[3]`."""
        return self.parts[0] if self.parts else None

    @property
    def other_variables(self) -> list[VariablePart]:
        """The best name from each further variable that it holds, at once or in turn."""
        best = {part.variable: part for part in reversed(self.parts)}
        return [part for part in self.parts[1:] if best[part.variable] is part]

    @property
    def meaning(self) -> str:
        """Its source name, or else its description."""
        return str(self.variable or self.description.text)

    @property
    def source_line(self) -> int | None:
        return self.location.line if self.location else None


class LiveRange(Struct, frozen=True):
    value: Value
    segments: tuple[tuple[int, int], ...]
    """Half-open runs of the positions after which the value is live. Never empty."""
    defs: tuple[int, ...]
    uses: tuple[int, ...]
    place: tuple[float, float] | None = None
    """Where it was allocated: from and to, in registers of its file. None before allocation."""

    def covers(self, position: int) -> bool:
        return any(start <= position < end for start, end in self.segments)


class LazyRanges(LazyList[LiveRange]):
    """Makes a range when it is first read. An explanation or a report reads only a few."""

    @abstractmethod
    def of(self, value: int) -> LiveRange | None: ...

    @abstractmethod
    def covering(self, position: int, file: File) -> list[LiveRange]: ...


class Metric(Struct, frozen=True):
    """A figure per instruction, such as its stall samples. Every listing draws a column of it."""

    figures: Mapping[int, float]
    """By instruction id. An instruction whose figure is unknown is absent."""
    origin: Origin
    is_additive: bool = True
    """Whether a source line shows the sum over its instructions, or else the highest figure."""


class StageView(Struct, frozen=True, dict=True):
    name: str
    origin: Origin
    lines: Sequence[Line]
    blocks: Sequence[Block]
    loops: Sequence[Loop]
    ranges: Sequence[LiveRange]
    pressure: Mapping[File, Sequence[float]]
    """Registers in use after each line. A file that the kernel does not use is absent."""
    budget: Mapping[File, int]
    """The size of each register file."""
    pressure_origin: Origin
    """RECORDED where the GRF figures are the compiler's listing, MODEL where we computed them."""
    sources: Sources = field(default_factory=Sources)
    metrics: Mapping[str, Metric] = field(default_factory=dict)
    """By the name that users read, such as `Stall samples`."""

    @property
    def outlines(self) -> Sequence[Outline]:
        """The lines, for a search that needs only their ids and roles."""
        return self.lines.outlines if isinstance(self.lines, LazyLines) else self.lines

    @property
    def locations(self) -> Sequence[Location | None]:
        """Those of the lines, without printing any."""
        lines = self.lines
        return lines.locations if isinstance(lines, LazyLines) else [e.location for e in lines]

    def block_at(self, position: int) -> int:
        return bisect_right(self._block_ends, position)

    @cached_property
    def _block_ends(self) -> list[int]:
        return [block.end for block in self.blocks]

    @cached_property
    def range_of(self) -> dict[int, LiveRange]:
        return {live.value.id: live for live in self.ranges}

    def find_range(self, value: int) -> LiveRange | None:
        """Look one range up, without making the others as `range_of` does."""
        ranges = self.ranges
        return ranges.of(value) if isinstance(ranges, LazyRanges) else self.range_of.get(value)

    def live_after(self, position: int, file: File = File.GRF) -> list[LiveRange]:
        if isinstance(self.ranges, LazyRanges):
            return self.ranges.covering(position, file)
        return [each for each in self.ranges if each.value.file is file and each.covers(position)]

    @cached_property
    def _positions(self) -> dict[int, int]:
        by_anchor = {line.anchor: position for position, line in enumerate(self.outlines)}
        return by_anchor | {line.id: position for position, line in enumerate(self.outlines)}

    def locate(self, *ids: int | None) -> int | None:
        """Return the position of the first of these instructions that the stage has."""
        return next((self._positions[i] for i in ids if i in self._positions), None)

    @property
    def peak(self) -> float:
        """The highest GRF pressure."""
        return self.pressure[File.GRF][self.peak_position]

    @cached_property
    def peak_position(self) -> int:
        pressure = self.pressure[File.GRF]
        return max(range(len(pressure)), key=pressure.__getitem__)
