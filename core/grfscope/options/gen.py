"""The allocator's passes. Pressure thresholds are for 128 registers, and grow with the file."""

from __future__ import annotations

from dataclasses import dataclass

from grfscope.options.declare import PassSpec, choice, number, switch
from grfscope.target.compilers import COMPILERS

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
    profile: str = choice("auto", *COMPILERS, about="The IGC version whose rules to follow.")


@dataclass(frozen=True)
class FlagSpillOptions:
    skip_preload: bool = switch(True, "Omit the reload before the first comparison into a flag.")
    cleanup: bool = switch(True, "Drop reloads of a flag that is still in its register.")


@dataclass(frozen=True)
class ColourOptions:
    local_first: bool = switch(True, "Try local and hybrid allocation before global colouring.")
    local_rest: int = number(12, 0, 1000, "Instructions before local allocation reuses a register.")
    local_spare: int = number(
        50, 0, 512, "Most registers that local allocation keeps for the rest."
    )
    hybrid_margin: int = number(16, 0, 512, "Spare registers that hybrid allocation needs.")
    round_robin: bool = switch(True, "Try to spread values over the file before packing them.")
    round_robin_excess: int = number(24, 0, 512, "Missing registers at which that is not tried.")
    split_sends: bool = switch(True, "Track the pieces of a block's send payloads one by one.")
    loop_weight: int = number(4, 1, 16, "How much more a reference counts per loop around it.")
    max_loop_depth: int = number(8, 0, 8, "Loop depth beyond which references count no more.")
    max_rounds: int = number(10, 1, 40, "Most rounds of colouring and spilling (two more for CM).")


HEURISTICS = (
    "too-many-uses", "too-close", "loop-not-crowded", "loop-pressure", "loop-budget",
    "repeated-in-loop", "loop-needs-earlier-copy", "input-dead", "extends-vector",
    "sampler-into-loop", "sampler-no-gain",
)  # fmt: skip
"""The remat rules that judge only whether a copy pays, so that users may waive them."""


@dataclass(frozen=True)
class RematOptions:
    any_width: bool = switch(False, "Run at any SIMD width, as with -forceremat.")
    max_uses: int = number(6, 0, 1000, "Most remaining uses of a value that is recomputed.")
    min_distance: int = number(20, 0, 10000, "Fewest instructions from definition to use.")
    scalar_distance_factor: int = number(2, 1, 100, "Times that, for a scalar of one block.")
    reuse_distance: int = number(40, 0, 10000, "Most instructions between uses that share a copy.")
    pressure: int = number(120, 0, 1024, "Pressure from which every instruction is examined.")
    loop_pressure: int = number(85, 0, 1024, "Pressure needed to move a kept value into a loop.")
    simd8_loop_factor: float = number(1.6, 0.0, 10.0, "Times that, in a SIMD8 kernel.")
    loop_share: float = number(1.75, 0.0, 100.0, "Most such copies, in % of loop instructions.")
    high_loop_share: float = number(3.89, 0.0, 100.0, "That limit when the peak is high.")
    high_peak_factor: float = number(1.4, 0.0, 10.0, "A high peak, in times remat.pressure.")
    extend_min_uses: int = number(20, 0, 1000, "Fewest uses of a dead vector that is kept longer.")
    samplers: bool = switch(True, "Repeat sampler messages, on hardware that allows it.")


@dataclass(frozen=True)
class SplitScalarsOptions:
    min_distance: int = number(200, 0, 100000, "Fewest instructions from first write to last use.")
    move_share: float = number(1.0, 0.0, 100.0, "Most added moves, in % of the instructions.")
    loop_trips: int = number(4, 1, 1000, "Assumed iterations per loop level, for that share.")


@dataclass(frozen=True)
class SplitLoopsOptions:
    scalar_margin: int = number(3, 0, 512, "Spare registers that a loop needs to take a scalar.")
    small_share: float = number(0.95, 0.0, 2.0, "Fullest loop that takes 1 or 2 registers.")
    medium_share: float = number(0.9, 0.0, 2.0, "The same for 3 or 4, and in a large hot loop.")
    large_share: float = number(0.75, 0.0, 2.0, "The same for more than 4.")
    large_loop: int = number(500, 0, 100000, "Instructions above which a loop is large.")


@dataclass(frozen=True)
class GrfSpillOptions:
    share_slots: str = choice(
        "auto", "always", "never", about="Let values share a slot; auto: only in large areas."
    )
    skip_preload: bool = switch(True, "Omit the read of read-modify-write for a first definition.")
    fail_safe: bool = switch(True, "End with a round that reserves registers for spill code.")
    fail_safe_round: int = number(4, 1, 40, "The round that does so.")


@dataclass(frozen=True)
class CleanupOptions:
    window: int = number(10, 1, 200, "Instructions within which spills or fills are merged.")
    tight_window: int = number(3, 0, 200, "What is left of that window under high pressure.")
    fill_pressure: int = number(
        180, 0, 1024, "Pressure above which the fill window shrinks; 2022 takes over 128 for 0."
    )
    spill_pressure: int = number(120, 0, 1024, "Pressure above which the spill window shrinks.")
    calm_pressure: int = number(70, 0, 1024, "Pressure below which today's compiler looks further.")
    calm_window: int = number(20, 0, 200, "How far it then looks.")
    forward_window: int = number(10, 0, 200, "Distance within which a fill copies from its spill.")
    forward_pressure: int = number(100, 0, 1024, "Pressure above which 8-register fills do not.")


@dataclass(frozen=True)
class Groups:
    compiler: CompilerOptions = CompilerOptions()
    flag_spill: FlagSpillOptions = FlagSpillOptions()
    colour: ColourOptions = ColourOptions()
    remat: RematOptions = RematOptions()
    split_scalars: SplitScalarsOptions = SplitScalarsOptions()
    split_loops: SplitLoopsOptions = SplitLoopsOptions()
    grf_spill: GrfSpillOptions = GrfSpillOptions()
    spill_cleanup: CleanupOptions = CleanupOptions()
