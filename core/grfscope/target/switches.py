"""What a release build of IGC lets its user change in the steps before allocation."""

from __future__ import annotations

from msgspec import Struct

from grfscope.support.errors import GrfscopeError
from grfscope.support.patterns import regex

FINALIZER = "VISAOptions"
_NUMBER = regex(r"[0-9]{1,9}")
# A workspace may come from anybody, so nothing that could name a file passes.
_FINALIZER_OPTIONS = regex(r"-[A-Za-z][\w-]*(?: +(?:-[A-Za-z][\w-]*|[0-9]{1,9}))*")


class Switch(Struct, frozen=True):
    """An `IGC_` variable that changes the code, but not what it computes."""

    title: str
    name: str
    value: str
    price: str
    replay_flag: str | None = None
    """What makes the stand-alone finalizer do the same. None for a step before the finalizer."""
    is_new: bool = False
    """Whether only the releases of IGC 2.x read it."""
    first_version: float = 0
    """The oldest platform on which it has an effect."""

    @property
    def key(self) -> str:
        """Switches with the same key exclude each other."""
        return self.value if self.name == FINALIZER else self.name

    @property
    def setting(self) -> str:
        return f"{self.name}={self.value}"


def _finalizer(title: str, flag: str, price: str) -> Switch:
    return Switch(title, FINALIZER, flag, price, flag)


_LATENCY = "Loads are issued later, so less of their latency is hidden."
_NARROW_LOADS = "Memory is read in more and smaller messages."

NO_RETRY = Switch("no retry", "DisableRecompilation", "1", "Other kernels lose their retry too.")
NO_INLINING = Switch(
    "functions called instead of inlined", "FunctionControl", "2",
    "Each call costs jumps and copies. A function's traffic is counted for each call of it.",
)  # fmt: skip
SWITCHES = (
    NO_RETRY,
    _finalizer("value numbering off", "-nolvn", "Equal values are computed more than once."),
    _finalizer("definition hoisting off", "-nodefhoist", "More copies remain in the code."),
    Switch("pre-RA scheduler off", "EnableVISAPreSched", "0", _LATENCY, "-nopresched"),
    Switch("loop-invariant code motion off", "allowLICM", "0", "Loops recompute their invariants."),
    Switch(
        "three-operand additions off", "EnableAdd3", "0",
        "A sum of three takes two instructions.", first_version=12.5,
    ),
    NO_INLINING,
    Switch(
        "pre-RA scheduler for pressure only", "VISAPreSchedCtrl", "4", _LATENCY,
        "-presched-ctrl 4", is_new=True,
    ),
    Switch("loop unrolling off", "DisableLoopUnroll", "1", "Loops branch more.", is_new=True),
    Switch("sinking into loops off", "DisableLoopSink", "1", "", is_new=True),
    Switch("merging of loads off", "DisableMemOpt", "1", _NARROW_LOADS, is_new=True),
    Switch("all loads split", "LS_ignoreSplitThreshold", "1", _NARROW_LOADS, is_new=True),
    Switch(
        "code scheduling for pressure only", "CodeSchedulingForceRPOnly", "1", _LATENCY, is_new=True
    ),
)  # fmt: skip
_NAMES = tuple(dict.fromkeys(each.name for each in SWITCHES))


def parse_switch(setting: str) -> tuple[str, str]:
    """Return the name, without `IGC_`, and the value of a setting such as `allowLICM=0`."""
    name, _, value = setting.removeprefix("IGC_").partition("=")
    if name not in _NAMES:
        raise GrfscopeError(f"--igc takes NAME=VALUE for {', '.join(_NAMES)}; not {setting!r}")
    if name == FINALIZER and not _FINALIZER_OPTIONS.fullmatch(value):
        raise GrfscopeError(f"--igc {name} takes flags and numbers, such as -nolvn; not {value!r}")
    if name != FINALIZER and not _NUMBER.fullmatch(value):
        raise GrfscopeError(f"--igc {name} takes a whole number, not {value!r}")
    return name, value
