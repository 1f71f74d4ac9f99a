"""What a value is to the author of the kernel: a part of a source variable, or a description."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct

from grfscope.views.locations import Location


class SourceVariable(Struct, frozen=True):
    """A variable as it is declared. All inlined copies of a function share their variables."""

    name: str
    function: str
    location: Location | None
    """Of the declaration."""
    dimensions: tuple[int, ...] = ()
    """Of an array, the outermost first."""
    size: int = 0
    """Bytes for each work item, or 0 if the debug information does not say."""

    @property
    def declared(self) -> str:
        """The name with an array's dimensions, such as `acc[32]`."""
        return self.name + "".join(f"[{each}]" for each in self.dimensions)


class VariablePart(Struct, frozen=True):
    """The part of a source variable that a value holds. `str()` gives `acc[3]` or `ray.dir.x`."""

    variable: SourceVariable
    path: str = ""
    """The subscripts and members after the name. Empty for the whole variable."""
    offset: int = 0
    """Bits from the start of the variable, which puts parts in order."""

    def __str__(self) -> str:
        return self.variable.name + self.path


class Description(Struct, frozen=True):
    """What makes and uses a value. It needs no debug information."""

    text: str = ""
    """Such as `address for the store at attend.cl:58`."""
    group: str = "other values"
    """What values like it are called together, such as `addresses`."""
    is_address: bool = False
    """Whether it serves only to address memory."""
    is_load: bool = False
    """Whether a load writes it."""
    is_flag: bool = False
    """Whether it is a flag, or the general register that stands in for a spilled flag."""


UNDESCRIBED = Description()


class VariableKind(StrEnum):
    """Why a variable holds its registers at a position. The first that applies is its kind."""

    FLAG = "flag"
    LOOP_CARRIED = "loop-carried"
    ADDRESS = "address"
    INVARIANT = "invariant"
    LIVE_THROUGH = "live-through"
    LOAD = "load"
    TEMPORARY = "temporary"

    @property
    def phrase(self) -> str:
        return _PHRASES[self]


_PHRASES = {
    VariableKind.FLAG: "a flag",
    VariableKind.LOOP_CARRIED: "carried round the loop",
    VariableKind.ADDRESS: "an address",
    VariableKind.INVARIANT: "only read in the loop",
    VariableKind.LIVE_THROUGH: "not used in the loop, but needed after it",
    VariableKind.LOAD: "loaded, and waiting for its use",
    VariableKind.TEMPORARY: "computed, and waiting for its use",
}
