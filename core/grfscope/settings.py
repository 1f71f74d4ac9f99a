"""The passes and their options. Each is declared once; flags, editors and help follow.

Pressure thresholds are stated for 128 registers, and grow with the register file.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeVar

_Number = TypeVar("_Number", int, float)


def _number(default: _Number, low: _Number, high: _Number, about: str) -> _Number:
    return field(default=default, metadata={"low": low, "high": high, "help": about})


def _switch(default: bool, about: str) -> bool:
    return field(default=default, metadata={"help": about})


def _choice(*choices: str, about: str) -> str:
    return field(default=choices[0], metadata={"choices": choices, "help": about})


@dataclass(frozen=True)
class PassSpec:
    name: str
    help: str
    on_by_default: bool = True


PASSES = (
    PassSpec("address-spill", "Moves address variables that do not fit into general registers."),
    PassSpec("flag-spill", "Moves flag variables that do not fit into general registers."),
    PassSpec("colour", "Builds the interference graph, colours it, and chooses what to spill."),
    PassSpec("remat", "Recomputes values next to their uses after the first failed colouring."),
    PassSpec("split-scalars", "Frees long-lived scalars from their register alignment."),
    PassSpec("split-loops", "Gives spilled values a register inside loops that have room."),
    PassSpec("grf-spill", "Gives spilled values scratch slots, and inserts spills and fills."),
    PassSpec("spill-cleanup", "Merges neighbouring spills and fills, and drops redundant ones."),
    PassSpec("allocate", "Writes the chosen registers into the code."),
)


@dataclass(frozen=True)
class CompilerOptions:
    profile: str = _choice("auto", "2022", "current", about="Whose rules to follow.")


@dataclass(frozen=True)
class FlagSpillOptions:
    cleanup: bool = _switch(True, "Drop reloads of a flag that is still in its register.")


@dataclass(frozen=True)
class ColourOptions:
    local_first: bool = _switch(True, "Try local and hybrid allocation before global colouring.")
    hybrid_margin: int = _number(16, 0, 512, "Spare registers that hybrid allocation needs.")
    round_robin: bool = _switch(True, "Try to spread values over the file before packing them.")
    round_robin_excess: int = _number(24, 0, 512, "Missing registers at which that is not tried.")
    split_sends: bool = _switch(True, "Track the pieces of a block's send payloads one by one.")
    loop_weight: int = _number(4, 1, 16, "How much more a reference counts per loop around it.")
    max_loop_depth: int = _number(8, 0, 8, "Loop depth beyond which references count no more.")
    max_rounds: int = _number(10, 1, 40, "Most rounds of colouring and spilling (two more for CM).")


@dataclass(frozen=True)
class RematOptions:
    any_width: bool = _switch(False, "Run at any SIMD width, as with -forceremat.")
    max_uses: int = _number(6, 0, 1000, "Most remaining uses of a value that is recomputed.")
    min_distance: int = _number(20, 0, 10000, "Fewest instructions from definition to use.")
    scalar_distance_factor: int = _number(2, 1, 100, "Times that, for a scalar of one block.")
    reuse_distance: int = _number(40, 0, 10000, "Most instructions between uses that share a copy.")
    pressure: int = _number(120, 0, 1024, "Pressure from which every instruction is examined.")
    loop_pressure: int = _number(85, 0, 1024, "Pressure needed to move a kept value into a loop.")
    simd8_loop_factor: float = _number(1.6, 0.0, 10.0, "Times that, in a SIMD8 kernel.")
    loop_share: float = _number(1.75, 0.0, 100.0, "Most such copies, in % of loop instructions.")
    high_loop_share: float = _number(3.89, 0.0, 100.0, "That limit when the peak is high.")
    high_peak_factor: float = _number(1.4, 0.0, 10.0, "A high peak, in times remat.pressure.")
    extend_min_uses: int = _number(20, 0, 1000, "Fewest uses of a dead vector that is kept longer.")
    samplers: bool = _switch(True, "Repeat sampler messages, on hardware that allows it.")


@dataclass(frozen=True)
class SplitScalarsOptions:
    min_distance: int = _number(200, 0, 100000, "Fewest instructions from first write to last use.")
    move_share: float = _number(1.0, 0.0, 100.0, "Most added moves, in % of the instructions.")
    loop_trips: int = _number(4, 1, 1000, "Assumed iterations per loop level, for that share.")


@dataclass(frozen=True)
class SplitLoopsOptions:
    scalar_margin: int = _number(3, 0, 512, "Spare registers that a loop needs to take a scalar.")
    small_share: float = _number(0.95, 0.0, 2.0, "Fullest loop that takes 1 or 2 registers.")
    medium_share: float = _number(0.9, 0.0, 2.0, "The same for 3 or 4, and in a large hot loop.")
    large_share: float = _number(0.75, 0.0, 2.0, "The same for more than 4.")
    large_loop: int = _number(500, 0, 100000, "Instructions above which a loop is large.")


@dataclass(frozen=True)
class GrfSpillOptions:
    share_slots: str = _choice(
        "auto", "always", "never", about="Let values share a slot; auto: only in large areas."
    )
    skip_preload: bool = _switch(True, "Omit the read of read-modify-write for a first definition.")
    fail_safe: bool = _switch(True, "End with a round that reserves registers for spill code.")
    fail_safe_round: int = _number(4, 1, 40, "The round that does so.")


@dataclass(frozen=True)
class CleanupOptions:
    window: int = _number(10, 1, 200, "Instructions within which spills or fills are merged.")
    tight_window: int = _number(3, 0, 200, "What is left of that window under high pressure.")
    fill_pressure: int = _number(180, 0, 1024, "Pressure above which the fill window shrinks.")
    spill_pressure: int = _number(120, 0, 1024, "Pressure above which the spill window shrinks.")
    forward_window: int = _number(10, 0, 200, "Distance within which a fill copies from its spill.")
    forward_pressure: int = _number(100, 0, 1024, "Pressure above which 8-register fills do not.")
