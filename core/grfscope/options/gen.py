"""The allocator's passes. Pressure thresholds are for 128 registers, and grow with the file."""

from __future__ import annotations

from grfscope.options.declare import Group, PassSpec, choice, number, switch
from grfscope.target.compilers import COMPILERS

PASSES = (
    PassSpec("address-spill", "Moves address variables that do not fit into general registers."),
    PassSpec("flag-spill", "Moves flag variables that do not fit into general registers."),
    PassSpec("colour", "Builds the interference graph, colours it, and chooses what to spill."),
    PassSpec("remat", "Recomputes values next to their uses after the first failed colouring."),
    PassSpec(
        "split-scalars", "Splits long-lived aligned scalars so that they can share registers."
    ),
    PassSpec("split-loops", "Gives spilled values a register inside loops that have room."),
    PassSpec("grf-spill", "Gives spilled values scratch slots, and inserts spills and fills."),
    PassSpec("spill-cleanup", "Merges neighbouring spills and fills, and drops redundant ones."),
    PassSpec(
        "fill-propagation",
        "Replaces fills by moves from registers that hold the value (IGC 2.35 on).",
    ),
    PassSpec("allocate", "Writes the chosen registers into the code."),
)


class CompilerOptions(Group, frozen=True):
    profile: str = choice("auto", *COMPILERS, about="The IGC version whose rules to follow.")


class FlagSpillOptions(Group, frozen=True):
    skip_preload: bool = switch(True, "Skip the fill before the first comparison into a flag.")
    cleanup: bool = switch(True, "Drop reloads of a flag that is still in its register.")


class ColourOptions(Group, frozen=True):
    local_first: bool = switch(True, "Try local and hybrid allocation before global colouring.")
    local_rest: int = number(12, 0, 1000, "Instructions before local allocation reuses a register.")
    local_spare: int = number(
        50, 0, 512, "Most registers that local allocation leaves for values that span blocks."
    )
    hybrid_margin: int = number(16, 0, 512, "Spare registers that hybrid allocation needs.")
    round_robin: bool = switch(True, "Try round-robin assignment before first-fit.")
    round_robin_excess: int = number(
        24, 0, 512, "Skip round-robin if this many registers are missing."
    )
    split_sends: bool = switch(True, "Track the pieces of a block's send payloads one by one.")
    new_spill_cost: bool = switch(
        False, "Use the spill cost that ignores a value's size, as with -newspillcost."
    )
    loop_weight: int = number(4, 1, 16, "How much more a reference counts per loop around it.")
    max_loop_depth: int = number(8, 0, 8, "Loop depth beyond which references count no more.")
    max_rounds: int = number(10, 1, 40, "Most rounds of colouring and spilling (two more for CM).")


HEURISTICS = (
    "too-many-uses", "too-close", "loop-not-crowded", "loop-pressure", "loop-budget",
    "repeated-in-loop", "loop-needs-earlier-copy", "input-dead", "extends-vector",
    "sampler-into-loop", "sampler-no-gain",
)  # fmt: skip
"""The remat rules that judge only whether a copy pays, so that users may waive them."""


class RematOptions(Group, frozen=True):
    any_width: bool = switch(False, "Run at any SIMD width, as with -forceremat.")
    max_uses: int = number(6, 0, 1000, "Most remaining uses of a value that is recomputed.")
    min_distance: int = number(20, 0, 10000, "Fewest instructions from definition to use.")
    scalar_distance_factor: int = number(2, 1, 100, "Factor on min_distance for local scalars.")
    reuse_distance: int = number(40, 0, 10000, "Most instructions between uses that share a copy.")
    pressure: int = number(120, 0, 1024, "Pressure from which every instruction is examined.")
    loop_pressure: int = number(85, 0, 1024, "Least pressure to copy unspilled values into loops.")
    simd8_loop_factor: float = number(1.6, 0.0, 10.0, "Factor on loop_pressure in SIMD8 kernels.")
    loop_share: float = number(1.75, 0.0, 100.0, "Most copies into loops, in % of loop code.")
    high_loop_share: float = number(3.89, 0.0, 100.0, "Replaces loop_share if the peak is high.")
    high_peak_factor: float = number(1.4, 0.0, 10.0, "The peak is high from pressure times this.")
    extend_min_uses: int = number(20, 0, 1000, "Fewest uses of a vector whose range may grow.")
    samplers: bool = switch(True, "Repeat sampler messages, on hardware that allows it.")


class SplitScalarsOptions(Group, frozen=True):
    min_distance: int = number(200, 0, 100000, "Fewest instructions from first write to last use.")
    move_share: float = number(1.0, 0.0, 100.0, "Most added moves, in % of the instructions.")
    loop_trips: int = number(4, 1, 1000, "Assumed iterations per loop, for move_share.")


class SplitLoopsOptions(Group, frozen=True):
    scalar_margin: int = number(3, 0, 512, "Spare registers that a loop needs to take a scalar.")
    small_share: float = number(
        0.95,
        0.0,
        2.0,
        "Highest share of the file that a loop may use to take a value of 1 or 2 registers.",
    )
    medium_share: float = number(
        0.9, 0.0, 2.0, "Like small_share, for values of 3 or 4 registers, and in a large hot loop."
    )
    large_share: float = number(0.75, 0.0, 2.0, "Like small_share, for values over 4 registers.")
    large_loop: int = number(500, 0, 100000, "Instructions above which a loop is large.")


class GrfSpillOptions(Group, frozen=True):
    share_slots: str = choice(
        "auto", "always", "never", about="Let values share a slot; auto: if much is spilled."
    )
    skip_preload: bool = switch(True, "Skip read-modify-write for a value's first definition.")
    fail_safe: bool = switch(True, "End with a round that reserves registers for spill code.")
    fail_safe_round: int = number(4, 1, 40, "The round that becomes the fail-safe one.")


class CleanupOptions(Group, frozen=True):
    window: int = number(10, 1, 200, "Instructions within which spills or fills are merged.")
    tight_window: int = number(3, 0, 200, "The merge window under high pressure.")
    fill_pressure: int = number(
        180, 0, 1024, "Pressure above which fills use tight_window. Because of an overflow, "
        "IGC 1.0.12504 treats any value above 128 as 0.",
    )  # fmt: skip
    spill_pressure: int = number(120, 0, 1024, "Pressure above which spills use tight_window.")
    calm_pressure: int = number(70, 0, 1024, "Pressure below which calm_window applies.")
    calm_window: int = number(20, 0, 200, "The merge window under low pressure, from 2024 on.")
    forward_window: int = number(10, 0, 200, "Longest distance to forward a spill to a fill.")
    forward_pressure: int = number(100, 0, 1024, "Most pressure to forward 8-register spills.")
