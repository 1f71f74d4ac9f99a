"""How the versions of IGC differ. A new one is one `replace(…)` in the list of `COMPILERS`."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from grfscope.target.releases import profile_by_built_ins, profile_of


class DumpSyntax(Struct, frozen=True):
    """How a version spells its files. Nothing here changes an allocation."""

    prints_simd_size: bool = False
    prints_no_spill: bool = False
    names_cpus_by_family: bool = False  # The vector compiler says XeHPG rather than DG2.


class LoweringRules(Struct, frozen=True):
    """How a version's passes before allocation differ from those of IGC 1.0.12504.6."""

    hoists_over_sign_changes: bool = False
    propagates_accumulator: bool = False
    propagates_into_payloads: bool = False
    folds_only_safe_comparisons: bool = False  # It minds signs, NaNs and execution masks.
    reworks_ternary_sources: bool = False  # It swaps them, widens them, and allows two immediates.
    allocates_descriptors: bool = False  # A bindless surface gets an address variable, not a0.2.
    enlarges_addresses: bool = False  # Those of `svm_atomic` take two registers, even for one lane.
    numbers_masks: bool = False  # Value numbering also covers `and`.
    schedule_minds_flags: bool = False  # The latency order keeps the live flags within their file.


class CompilerRules(Struct, frozen=True):
    """The defaults are the rules of IGC 1.0.12504.6. docs/allocator.md describes the changes."""

    name: str  # The value of the option compiler.profile.
    family: str  # The `profile` in reports, which all versions of IGC 2.x share.
    syntax: DumpSyntax = DumpSyntax()
    supports_xe2: bool = False
    reads_new_switches: bool = False  # Those that target/switches.py marks so.
    lowering: LoweringRules = LoweringRules()
    # Scheduling before allocation.
    schedules_by_net_need: bool = False  # Chooses between the two orders of visa/pressure_order.
    schedule_gain_in_percent: bool = False  # Otherwise a new order must save whole registers.
    schedule_skips_edge_peaks: bool = False
    schedule_clusters_first: bool = False
    schedule_unscaled_registers: int = 48  # The part of the latency limit that does not grow.
    # Liveness, pressure and interference.
    numbers_globals_first: bool = True  # Otherwise variables keep the order of declaration.
    only_no_mask_kills_no_mask: bool = False
    pressure_counts_padding: bool = False
    overwrites_listing: bool = False  # The pressure listing goes to a file, at each colouring.
    simd32_loads_wrap_at_16: bool = True
    intervals_have_holes: bool = False  # Between functions. They cover each block of a live range.
    intervals_follow_jumps_back: bool = False  # Those that close no loop.
    repeats_weak_edges: bool = True  # A degree counts one again for each callee that causes it.
    calls_leave_loops: bool = True  # For intervals, a callee's entry is an exit of the loop.
    overlap_counts_offset: bool = False  # An operand is wide if it crosses a register boundary.
    xe_hpc_separates_send_operands: bool = False
    # Colouring and rematerialization.
    forgets_local_alignment: bool = False  # Before ICLLP, when hybrid allocation is not tried.
    short_ranges_ignore_loop_weight: bool = False
    spreads_later_rounds: bool = False
    new_spill_cost_share: float = 0.8  # Round 1 ignores -newspillcost below this share of the file.
    counts_reserve_twice: bool = True  # Simplify subtracts the fail-safe round's registers twice.
    places_spill_header_first: bool = False  # In the fail-safe round.
    heeds_banks_from_pvc: bool = False  # And bundles. All versions heed banks up to TGLLP.
    loops_include_callees: bool = True  # For splitting, and for -newspillcost.
    xe2_has_eight_bundles: bool = False
    grows_file: bool = True  # After a failed colouring, if the finalizer chooses its size.
    grows_file_before_remat: bool = True
    allows_spills_from: float = 30  # The first IP version on which small spills are tolerated.
    remat_removes_uncopied_definitions: bool = True
    remat_heeds_feedback: bool = False  # It repeats no sampler message where those give feedback.
    splits_scalar_pairs: bool = False  # Also two dwords, or a qword that is written in halves.
    splits_skip_calls: bool = False  # No value is split around a loop with a call.
    splits_only_live_values: bool = False  # Around loops.
    # Spill code and its clean-up.
    reloads_later_addresses: bool = False  # An indirect source loads its variable up to the end.
    masks_address_reloads_from: float = 11  # The first IP version on which it does.
    sums_flag_moves: bool = False  # Otherwise it reports those of the last round that made any.
    recomputes_spilled_constants: bool = False
    masks_spills_by_first_lane: bool = False
    fills_inherit_alignment: bool = True  # Those for messages; otherwise only a declared one.
    entry_block_skips_preload: bool = False
    slot_sharing_margin: float = 1.5  # Slots are shared once the spilled bytes times this margin
    slot_sharing_bytes: int = 128 * 1024  # reach this size.
    rounds_spill_size: bool = False
    dpas_delays_fail_safe: bool = False
    fill_threshold_overflows: bool = True
    spill_code_has_pressure: bool = False
    widens_cleanup_window: bool = False
    rescans_unmerged_spills: bool = True  # After a fill has closed the window.
    propagates_fills: bool = False
    # The vector compiler.
    wide_indirect_regions: bool = False
    limits_mad_to_16_lanes: bool = True
    inline_assembly_clobbers_early: bool = False


IGC_2022 = CompilerRules("2022", "2022")
IGC_2024 = replace(
    IGC_2022,
    name="2024",
    family="2024",
    syntax=DumpSyntax(prints_simd_size=True, prints_no_spill=True, names_cpus_by_family=True),
    supports_xe2=True,
    reads_new_switches=True,
    lowering=LoweringRules(
        hoists_over_sign_changes=True, propagates_accumulator=True,
        folds_only_safe_comparisons=True, reworks_ternary_sources=True,
        enlarges_addresses=True, schedule_minds_flags=True,
    ),
    schedules_by_net_need=True, schedule_gain_in_percent=True, schedule_skips_edge_peaks=True,
    schedule_clusters_first=True, schedule_unscaled_registers=32,
    only_no_mask_kills_no_mask=True, simd32_loads_wrap_at_16=False, overlap_counts_offset=True,
    intervals_have_holes=True, forgets_local_alignment=True,
    numbers_globals_first=False, loops_include_callees=False, calls_leave_loops=False,
    repeats_weak_edges=False, counts_reserve_twice=False, heeds_banks_from_pvc=True,
    masks_address_reloads_from=0, sums_flag_moves=True, grows_file=False,
    remat_heeds_feedback=True, splits_skip_calls=True, splits_scalar_pairs=True,
    recomputes_spilled_constants=True, masks_spills_by_first_lane=True,
    fills_inherit_alignment=False, slot_sharing_margin=1.2,
    slot_sharing_bytes=12 * 1024, rounds_spill_size=True, fill_threshold_overflows=False,
    spill_code_has_pressure=True, widens_cleanup_window=True, rescans_unmerged_spills=False,
    wide_indirect_regions=True, limits_mad_to_16_lanes=False, inline_assembly_clobbers_early=True,
)  # fmt: skip
IGC_2_9 = replace(
    IGC_2024, name="2.9", family="current", overwrites_listing=True, grows_file=True,
    xe_hpc_separates_send_operands=True, intervals_follow_jumps_back=True,
    lowering=replace(IGC_2024.lowering, allocates_descriptors=True),
)  # fmt: skip
IGC_2_19 = replace(
    IGC_2_9, name="2.19", entry_block_skips_preload=True,
    lowering=replace(IGC_2_9.lowering, numbers_masks=True),
)  # fmt: skip
IGC_2_22 = replace(IGC_2_19, name="2.22", places_spill_header_first=True)
IGC_2_30 = replace(IGC_2_22, name="2.30", splits_only_live_values=True, dpas_delays_fail_safe=True)
IGC_2_34 = replace(IGC_2_30, name="2.34", pressure_counts_padding=True)
IGC_2_38 = replace(
    IGC_2_34,
    name="2.38",
    propagates_fills=True,
    reloads_later_addresses=True,
    lowering=replace(IGC_2_34.lowering, propagates_into_payloads=True),
)
IGC_2_40 = replace(
    IGC_2_38,
    name="2.40",
    short_ranges_ignore_loop_weight=True,
    spreads_later_rounds=True,
    allows_spills_from=12.6,
)
IGC_2026 = replace(
    IGC_2_40, name="current", new_spill_cost_share=0.9, grows_file_before_remat=False,
    remat_removes_uncopied_definitions=False, xe2_has_eight_bundles=True,
)  # fmt: skip
COMPILERS = {
    each.name: each
    for each in (
        IGC_2022, IGC_2024, IGC_2_9, IGC_2_19, IGC_2_22, IGC_2_30, IGC_2_34, IGC_2_38, IGC_2_40,
        IGC_2026,
    )
}  # fmt: skip


def identify(has_new_syntax: bool, git_hash: str = "", dump: str = "") -> CompilerRules:
    """Return the version that wrote a dump: by its commit if that is listed, else by its text.

    What shows no sign of its age is taken for the latest release.
    """
    if listed := profile_of(git_hash):
        return COMPILERS[listed]
    return COMPILERS[profile_by_built_ins(dump) or IGC_2_40.name] if has_new_syntax else IGC_2022
