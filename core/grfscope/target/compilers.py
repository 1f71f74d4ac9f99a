"""How the versions of IGC differ. A new one is one `replace(…)` in the list of `COMPILERS`."""

from __future__ import annotations

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class DumpSyntax:
    """How a version spells its files. Nothing here changes an allocation."""

    prints_simd_size: bool = False
    prints_no_spill: bool = False
    names_cpus_by_family: bool = False  # The vector compiler says XeHPG rather than DG2.


@dataclass(frozen=True)
class CompilerRules:
    """The defaults are the rules of IGC 1.0.12504.6. docs/allocator.md describes the changes."""

    name: str  # The value of the option compiler.profile.
    commit: str = ""  # The start of the git-hash in its .asm headers.
    syntax: DumpSyntax = DumpSyntax()
    supports_xe2: bool = False
    # Scheduling before allocation.
    schedules_by_net_need: bool = False  # Chooses between the two orders of visa/pressure_order.
    schedule_gain_in_percent: bool = False  # Otherwise a new order must save whole registers.
    schedule_skips_edge_peaks: bool = False
    schedule_clusters_first: bool = False
    schedule_unscaled_registers: int = 48  # The part of the latency limit that does not grow.
    # Liveness, pressure and interference.
    only_no_mask_kills_no_mask: bool = False
    pressure_counts_padding: bool = False
    overwrites_listing: bool = False  # The pressure listing goes to a file, at each colouring.
    simd32_loads_wrap_at_16: bool = True
    overlap_counts_offset: bool = False  # An operand is wide if it crosses a register boundary.
    xe_hpc_separates_send_operands: bool = False
    # Colouring and rematerialization.
    short_ranges_ignore_loop_weight: bool = False
    spreads_later_rounds: bool = False
    remat_removes_uncopied_definitions: bool = True
    remat_heeds_feedback: bool = False  # It repeats no sampler message where those give feedback.
    # Spill code and its clean-up.
    recomputes_spilled_constants: bool = False
    masks_spills_by_first_lane: bool = False
    slot_sharing_margin: float = 1.5  # Slots are shared once the spilled bytes times this margin
    slot_sharing_bytes: int = 128 * 1024  # reach this size.
    rounds_spill_size: bool = False
    dpas_delays_fail_safe: bool = False
    fill_threshold_overflows: bool = True
    spill_code_has_pressure: bool = False
    widens_cleanup_window: bool = False
    # The vector compiler.
    wide_indirect_regions: bool = False
    limits_mad_to_16_lanes: bool = True
    inline_assembly_clobbers_early: bool = False


IGC_2022 = CompilerRules("2022")
IGC_2026 = replace(
    IGC_2022,
    name="current",
    commit="98fff716",
    syntax=DumpSyntax(prints_simd_size=True, prints_no_spill=True, names_cpus_by_family=True),
    supports_xe2=True,
    schedules_by_net_need=True, schedule_gain_in_percent=True, schedule_skips_edge_peaks=True,
    schedule_clusters_first=True, schedule_unscaled_registers=32,
    only_no_mask_kills_no_mask=True, pressure_counts_padding=True, simd32_loads_wrap_at_16=False,
    overlap_counts_offset=True, xe_hpc_separates_send_operands=True, overwrites_listing=True,
    short_ranges_ignore_loop_weight=True, spreads_later_rounds=True,
    remat_removes_uncopied_definitions=False, remat_heeds_feedback=True,
    recomputes_spilled_constants=True, masks_spills_by_first_lane=True, slot_sharing_margin=1.2,
    slot_sharing_bytes=12 * 1024, rounds_spill_size=True, dpas_delays_fail_safe=True,
    fill_threshold_overflows=False, spill_code_has_pressure=True, widens_cleanup_window=True,
    wide_indirect_regions=True, limits_mad_to_16_lanes=False, inline_assembly_clobbers_early=True,
)  # fmt: skip
COMPILERS = {each.name: each for each in (IGC_2022, IGC_2026)}


def identify(has_new_syntax: bool, git_hash: str = "") -> CompilerRules:
    """Return the version that wrote a dump: by its commit if that is listed, else by its syntax."""
    listed = (e for e in COMPILERS.values() if e.commit and git_hash.startswith(e.commit))
    return next(listed, IGC_2026 if has_new_syntax else IGC_2022)
