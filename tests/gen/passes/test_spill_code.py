"""Splitting, spill code, its clean-up, and the ways in which allocation ends."""

import pytest
from msgspec.structs import replace

from gen.passes.sketches import LOOP, allocate, crowd, kernel, machine, named, options, rules
from gen.small_kernels import general
from grfscope.gen import opcodes
from grfscope.gen.allocation import Allocation
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import compute_liveness
from grfscope.gen.builder import MODEL_IDS, Builder
from grfscope.gen.ir import Kind
from grfscope.gen.model import run_model, stage_after, unmodelled_options
from grfscope.target.compilers import COMPILERS
from grfscope.target.types import File
from grfscope.views.runs import no_progress
from grfscope.views.stage import Role

LOAD = "send {}(0,0):d A(0,0) 0x1:ud // ~ read, dstLen={}, src0Len=1"


def plain(*settings, off=()):
    return options(*settings, off=["remat", *off])


def across(before, after, target=None, **declared):
    """Return a kernel in which all that is live from `before` to `after` has to spill."""
    target = target or machine("TGL")
    names = [f"Z{n}" for n in range(target.grf_count * target.grf_bytes // (4 * target.simd))]
    start = "; ".join(f"(W) mov {name} sr0.0<0;1,0>:d" for name in names)
    busy = "hot:; " + "; ".join(f"use {name}" for name in names) + "; (W&P8.0) jmpi hot"
    nest = f"outer:; inner:; {start}; {busy}; (W&P8.0) jmpi inner; (W&P8.0) jmpi outer"
    return kernel(f"{before}; {nest}; {after}", target, **declared)


def transfers(history, variable, stage="grf-spill"):
    return [
        each.mnemonic.removeprefix("intrinsic.") + ("" if each.no_mask else " masked")
        for each in stage_after(history, stage).program.instructions()
        if each.role in (Role.SPILL, Role.FILL)
        and any(op.var and op.var.origin is variable for op in each.operands())
    ]


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("mov X 1", ["spill.1 masked"]),
        ("(W) mov X 1", ["spill.1"]),
        ("(P1.0) mov X 1", ["spill.1"]),
        ("mov X 1; (P1.0) mov X 2", ["spill.1 masked", "fill.1", "spill.1"]),
        ("mov X 1; mov (4) X(0,0)<2>:d 2", ["spill.1 masked", "fill.1", "spill.1"]),
        ("mov X 1; (W) mov (1) X(0,3)<1>:d 2", ["spill.1 masked", "fill.1", "spill.1"]),
    ],
)
def test_a_write_reads_its_slot_first_only_if_it_must(before, expected):
    program = across(before, "add Y X X; use Y")
    assert transfers(allocate(program, plain()), named(program, "X")) == [*expected, "fill.1"]


def test_wide_registers_cannot_mask_a_spill():
    program = across("mov X 1; mov X 2", "use X", machine("PVC", 16))
    expected = ["fill.1", "spill.1", "fill.1", "spill.1", "fill.1"]
    assert transfers(allocate(program, plain()), named(program, "X")) == expected


def test_a_large_load_is_spilled_in_pieces_and_filled_by_the_row():
    program = across("mov A 1; " + LOAD.format("X", 7), "use X(5,0)<1;1,0>:d", X=general(224))
    history, x = allocate(program, plain()), named(program, "X")
    assert transfers(history, x) == ["spill.4", "spill.2", "spill.1", "fill.1"]
    assert transfers(history, x, "spill-cleanup") == ["spill.2", "fill.1"]


def test_a_spilled_array_is_mirrored_for_indirect_access():
    after = "mov a1 &X+0; mov r[a1(0,0), 0]<1>:d 2; use X"
    program = across("(W) mov X 1", after)
    assert transfers(allocate(program, plain()), named(program, "X")) == [
        "spill.1",
        "fill.1",
        "spill.1",
        "fill.1",
    ]


@pytest.mark.parametrize(("second", "mirrors"), [("mov a2 &X+4", 2), ("add a2 a1 4", 1)])
def test_unrelated_addresses_have_their_own_mirrors_which_outlive_each_read(second, mirrors):
    read = "mov Y r[a{}(0,0), 0]<0;1,0>:d; use Y"
    program = across("(W) mov X 1", f"mov a1 &X+0; {read.format(1)}; {second}; {read.format(2)}")
    code = stage_after(allocate(program, plain()), "grf-spill").program.instructions()
    kept = [each.srcs[0].var for each in code if each.opcode == "intrinsic.use"]
    assert [each.origin for each in kept] == [named(program, "X")] * 2
    assert len(set(kept)) == mirrors


def test_fills_of_a_value_that_is_never_written_are_dropped():
    program = kernel("mov Y 1; add Z X Y; use Z")
    history = allocate(program, plain().with_override("spill", "X"))
    assert transfers(history, named(program, "X")) == ["fill.1"]
    assert transfers(history, named(program, "X"), "spill-cleanup") == []


def test_today_s_compiler_sets_a_spilled_constant_again():
    program = across("mov s1 7", "use s1", machine("TGL", current=True))
    history = allocate(program, plain())
    assert "constant" in rules(history.decisions, named(program, "s1"))
    assert transfers(history, named(program, "s1")) == []


def test_values_that_are_never_live_together_can_share_a_slot():
    start, finish = crowd(128)
    phases = (f"mov {name} 1; {start}; {finish}; use {name}" for name in "XY")
    program = kernel("; ".join(phases))
    apart = allocate(program, plain())
    shared = allocate(program, plain("grf-spill.share_slots=always"))
    assert apart.spill_bytes - shared.spill_bytes == 32


def test_neighbouring_spills_and_fills_are_merged():
    program = across("(W) mov X 1; (W) mov Y 2", "add V X Y; use V")
    merged = rules(allocate(program, plain()).decisions, pass_name="spill-cleanup")
    assert {"merge-spills", "merge-fills"} <= set(merged)
    assert rules(
        allocate(program, plain(off=["spill-cleanup"])).decisions, pass_name="spill-cleanup"
    ) == ["switched-off"]


def test_a_merged_fill_gets_a_kill_that_takes_a_place_in_later_windows():
    program = across("(W) mov X 1; (W) mov Y 2", "add V X Y; use V")
    cleaned = stage_after(allocate(program, plain()), "spill-cleanup").program
    liveness = compute_liveness(
        cleaned, File.GRF, ControlFlow(cleaned), Builder(cleaned, MODEL_IDS)
    )
    code = [*liveness.program.instructions()]
    (at,) = (n for n, each in enumerate(code) if each.mnemonic == "intrinsic.fill.2")
    assert (code[at - 1].mnemonic, code[at - 1].dst.var) == (
        "intrinsic.pseudo_kill",
        code[at].dst.var,
    )


def test_a_fill_just_after_its_spill_becomes_a_move():
    program = across("mov X 1; use X", "use X")
    history, x = allocate(program, plain()), named(program, "X")
    assert "forward" in rules(history.decisions, x)
    assert "forward" not in rules(
        allocate(program, plain("spill-cleanup.forward_window=0")).decisions, x
    )


def test_a_spill_that_is_overwritten_is_dropped():
    program = across("mov X 1; mov X 2", "use X")
    assert transfers(allocate(program, plain()), named(program, "X"), "spill-cleanup") == [
        "spill.1 masked",
        "fill.1",
    ]


def test_a_loaded_value_is_spilled_without_its_move():
    program = across(f"mov A 1; {LOAD.format('B', 1)}; mov X B", "use X")
    assert "spill-from-load" in rules(allocate(program, plain()).decisions, named(program, "X"))


@pytest.mark.parametrize("body", ["use X", "add X X 1"])
def test_a_loop_with_room_keeps_a_spilled_value_in_a_register(body):
    program = across("mov X 1", LOOP.format(body) + "; use X")

    def fills_in_loops(chosen):
        fills = (each for each in allocate(program, chosen).decisions if each.rule == "fill")
        return sum(each.value == named(program, "X").id and each.loop_depth for each in fills)

    assert (fills_in_loops(plain()), fills_in_loops(plain(off=["split-loops"]))) == (0, 1)


def test_a_full_loop_gets_no_stand_in():
    program = across("mov X 1; mov Y 2", LOOP.format("mov V 1; use X; use V"))
    history = allocate(program, plain("split-loops.small_share=0"))
    assert "loop-full" in rules(history.decisions, named(program, "X"))


def test_long_lived_scalars_give_up_their_alignment():
    names = [f"s{n}" for n in range(140)]
    code = "; ".join([*(f"mov {n} 1" for n in names), "pad 200", *(f"use {n}" for n in names)])
    program = kernel(code, **dict.fromkeys(names, general(4)))
    assert allocate(program, plain()).spill_bytes == 0
    assert allocate(program, plain("split-scalars.min_distance=1000")).spill_bytes > 0


def test_the_fail_safe_round_is_the_last():
    history = allocate(across("mov X 1", "use X"), plain("grf-spill.fail_safe_round=1"))
    assert "fail-safe" in rules(history.decisions)
    assert [stage.name for stage in history.stages][-2:] == ["grf-spill", "allocate"]


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        (plain(off=["grf-spill"]), "grf-spill is off"),
        (plain(off=["colour"]), "colour is off"),
        (plain("colour.max_rounds=1", "grf-spill.fail_safe=off"), "still spills after 1 round"),
    ],
)
def test_a_kernel_that_cannot_fit_says_why(chosen, cause):
    history = run_model(across("mov X 1", "use X"), chosen)
    assert cause in history.failure
    assert history.stages[-1].name != "allocate"


def test_a_message_larger_than_the_free_registers_cannot_fit():
    code = f"mov A 1; {LOAD.format('X', 24)}; use X"
    program = kernel(code, machine(options="-reservedGRFNum 110"), X=general(768))
    assert "cannot be spilled" in run_model(program, options()).failure


def test_a_finalizer_option_that_the_model_lacks_is_named():
    assert unmodelled_options(machine(options="-enablePreemption -noremat")) == []
    (note,) = unmodelled_options(machine(options="-enablePreemption -fasterRA"))
    assert "-fasterRA" in note


@pytest.mark.parametrize(
    ("addend", "reserved"), [("s1", 9), ("r7.0<0;1,0>:d", 8), ("ALIAS(0,0)<0;1,0>:d", 9)]
)
def test_the_fail_safe_round_reserves_nothing_for_an_input(addend, reserved):
    given = general(4, precoloured="r7.0")
    alias = "rf=r size=4 type=d alias=I+0 align=2 words"
    program = across("mov X 1", f"add3 Y X X {addend}", machine("DG2", 16), I=given, ALIAS=alias)
    history = allocate(program, plain("grf-spill.fail_safe_round=1"))
    decision = next(each for each in history.decisions if each.rule == "fail-safe")
    assert dict(decision.numbers)["registers"] == reserved


@pytest.mark.parametrize(
    ("platform", "simd", "is_killed"), [("TGL", 16, True), ("DG2", 16, False), ("PVC", 32, False)]
)
def test_a_fill_has_the_lanes_that_decide_on_a_kill_before_it(platform, simd, is_killed):
    program = across("mov X 1", "use X", machine(platform, simd))
    spilled = stage_after(allocate(program, plain()), "grf-spill").program
    marked = compute_liveness(spilled, File.GRF, ControlFlow(spilled), Builder(spilled, MODEL_IDS))
    killed = {e.dst.var.origin for e in marked.program.instructions() if e.opcode == opcodes.KILL}
    assert (named(program, "X") in killed) == is_killed


@pytest.mark.parametrize("name", ["2024", "current"])
def test_a_value_that_is_split_around_a_loop_shares_its_slot(name):
    target = replace(machine("TGL"), rules=COMPILERS[name])
    start, finish = crowd(128)
    phase = f"mov {{0}} 1; {start}; {finish}; {finish}"
    first, second = phase.format("X"), phase.format("Y")
    program = kernel(f"mov s9 1; {first}; {LOOP.format('use X')}; {second}; use Y", target)
    history = allocate(program, plain("grf-spill.share_slots=always"))
    assert "around-loop" in rules(history.decisions, named(program, "X"))
    slots = history.stages[-1].program.slots
    assert slots[named(program, "X")] == slots[named(program, "Y")]


@pytest.mark.parametrize(("platform", "sizes"), [("TGL", [64, 32]), ("DG2", [4])])
def test_without_lsc_each_message_to_a_stack_frame_has_its_own_header(platform, sizes):
    program = kernel("mov X 1; pseudo_fcall f; use X", machine(platform))
    history = allocate(program, plain().with_override("spill", "X"))
    code = stage_after(history, "grf-spill").program.instructions()
    headers = dict.fromkeys(e.srcs[0].var for e in code if e.role in (Role.SPILL, Role.FILL))
    assert [header.size for header in headers] == sizes


def test_the_parts_of_one_temporary_are_filled_together():
    store = "(W) send (8) null<1>:ud X(0,0) 0x1:ud // ~ write, dstLen=0, src0Len=3"
    writes = "; ".join(f"(W) mov {name}({n},0)<1>:d 1" for name in "XY" for n in range(3))
    code = f"{writes}; pad 30; {store}; pad 30; use Y"
    program = kernel(code, X=general(96), Y=general(96))
    history = allocate(program, plain().with_override("spill", "X").with_override("spill", "Y"))
    fills = [each for each in transfers(history, named(program, "X"), "allocate") if "fill" in each]
    assert fills == ["fill.4"]


def test_a_spill_that_the_next_one_overwrites_goes_whatever_follows():
    later = "pad 30; mov (8|M8) X 3; pad 30; use X"
    program = kernel(f"mov X 1; mov X 2; {later}", machine("TGL"))
    history = allocate(program, plain().with_override("spill", "X"))
    assert rules(history.decisions, named(program, "X")).count("overwritten") == 1


def test_a_whole_preload_gets_a_kill_too():
    program = kernel("mov X 1; (P1.0) mov X 2; use X")
    program = stage_after(
        allocate(program, plain().with_override("spill", "X")), "grf-spill"
    ).program
    marked = compute_liveness(program, File.GRF, ControlFlow(program), Builder(program, MODEL_IDS))
    code = [*marked.program.instructions()]
    preload = next(n for n, each in enumerate(code) if each.opcode == opcodes.FILL)
    assert (code[preload - 1].opcode, code[preload - 1].dst.var) == (
        opcodes.KILL,
        code[preload].dst.var,
    )


def test_a_loaded_value_is_spilled_without_its_move_in_divergent_code_too():
    body = f"mov A 1; {LOAD.format('B', 1)}; mov X B; pad 30; use X"
    code = f"cmp (lt)P1.0 null<1>:d sr0.0<0;1,0>:d 0; (P1.0) goto out; {body}; out:; nop"
    program = kernel(code, machine("XE2", 16, current=True))
    history = allocate(program, plain().with_override("spill", "X"))
    assert "spill-from-load" in rules(history.decisions)


def test_less_than_a_register_is_copied_into_a_loop_in_parts_of_16_bytes():
    start, finish = crowd(128)
    code = f"(W) mov (8) X 1; {start}; {finish}; {finish}; {LOOP.format('(W) mov (8) null<1>:d X')}"
    program = kernel(code, machine("PVC", 16), X=general(32))
    split = stage_after(allocate(program, plain()), "split-loops").program
    copies = [e for e in split.instructions() if e.role is Role.COPY]
    assert [each.dst.end for each in copies] == [16, 32]


@pytest.mark.parametrize(("after", "is_preloaded"), [("nop", False), ("use X", True)])
def test_a_split_temporary_is_preloaded_only_for_readers_outside_its_loop(after, is_preloaded):
    start, finish = crowd(128)
    body = f"mov X(0,0)<2>:w 1:w; {start}; {finish}; {finish}; use X(0,0)<2;1,0>:w"
    program = kernel(f"mov s9 1; {LOOP.format(body)}; {after}")
    done = rules(
        allocate(
            program, plain("split-loops.large_loop=9999", "split-loops.small_share=1")
        ).decisions,
        named(program, "X"),
    )
    assert "around-loop" in done
    assert ("read-modify-write" in done) is is_preloaded


def test_a_masked_spill_overwrites_one_whose_write_had_the_same_lanes():
    """The first write is predicated, so its spill has no mask."""
    code = "mov X 0; pad 30; (P1.0) mov X 1; mov X 2; pad 30; use X"
    history = allocate(kernel(code, machine("TGL")), plain().with_override("spill", "X"))
    assert rules(history.decisions, named(history.prepared, "X")).count("overwritten") == 1


def test_a_masked_spill_leaves_a_write_to_all_lanes_in_place():
    code = "(W) mov X 1; mov X 2; pad 30; (W) mov null<1>:d X"
    history = allocate(kernel(code, machine("TGL")), plain().with_override("spill", "X"))
    assert "overwritten" not in rules(history.decisions)


@pytest.mark.parametrize(("payload", "is_even"), [("s1", True), ("ALIAS", False)])
def test_igc_2022_forgets_a_declared_alignment_when_it_fills_an_alias(payload, is_even):
    load = f"(W) send (8) B(0,0):d {payload}(0,0) 0x1:ud // ~ read, dstLen=1, src0Len=1"
    alias = "rf=r size=4 type=ud alias=s1+0 align=16 words"
    program = kernel(f"add s1 s2 1; pad 30; {load}; use B", s1=general(4), ALIAS=alias)
    named(program, "s1").is_even = True
    allocation = Allocation(program).fork(plain().with_override("spill", "s1"), no_progress)
    allocation.enter()
    allocation.finish()
    fills = [each for each in allocation.context.demands.even if each.name.startswith("FL_")]
    assert bool(fills) is is_even


@pytest.mark.parametrize(
    ("between", "private_bytes", "set_up"),
    [("nop", 0, 1), ("pseudo_fcall f", 0, 2), ("nop", 128 * 1024, 3)],
)
def test_what_spill_messages_need_set_up_on_dg2(between, private_bytes, set_up):
    """The offset always, a header for LSC, and a saved address for LSC without a stack."""
    target = replace(machine(), private_bytes=private_bytes)
    program = kernel(f"mov X 1; {between}; use X", target)
    result = allocate(program, plain().with_override("spill", "X")).stages[-1].program
    assert sum(each.kind is Kind.SCRATCH_SETUP for each in result.variables) == set_up


@pytest.mark.parametrize(("private_bytes", "offsets"), [(76 * 1024, []), (80 * 1024, [0x1400] * 2)])
def test_much_private_memory_gives_each_message_a_header_and_stops_clean_up(private_bytes, offsets):
    target = replace(machine("SKL"), private_bytes=private_bytes)
    history = allocate(kernel("mov X 1; use X", target), options().with_override("spill", "X"))
    moves = (each for each in history.stages[-1].program.instructions() if each.opcode == "mov")
    headers = [each for each in moves if each.dst.var and each.dst.var.kind is Kind.SCRATCH_SETUP]
    assert [each.srcs[0].text for each in headers[1::2]] == [f"{at:#x}:ud" for at in offsets]
    assert ("spill-cleanup" in [each.name for each in history.stages]) is not bool(offsets)


@pytest.mark.parametrize(("private_bytes", "is_masked"), [(0, True), (128 * 1024, False)])
def test_no_spill_is_masked_beyond_the_reach_of_scratch_messages(private_bytes, is_masked):
    program = kernel("mov X 1; use X", replace(machine(current=True), private_bytes=private_bytes))
    history = allocate(program, plain().with_override("spill", "X"))
    assert ("spill.1 masked" in transfers(history, named(program, "X"))) is is_masked


@pytest.mark.parametrize(("branch", "expected"), [("(W&P1.0) jmpi", True), ("(P1.0) goto", False)])
def test_a_merging_move_ends_the_range_of_a_coalesced_fill_unless_lanes_wait(branch, expected):
    after = f"{branch} join; mov X 3; mov Y 4; join:; pad 30; use X; use Y"
    program = across("mov X 1; mov Y 2", after, machine("PVC", 16))
    cleaned = stage_after(allocate(program, plain()), "spill-cleanup").program
    flow, builder = ControlFlow(cleaned), Builder(cleaned, MODEL_IDS)
    code = [*compute_liveness(cleaned, File.GRF, flow, builder).program.instructions()]
    at = max(at for at, each in enumerate(code) if each.merges_lanes and each.dst.start == 0)
    assert code[at].dst.var.kind is Kind.COALESCED
    assert (code[at - 1].opcode == opcodes.KILL) == expected
