"""Flag and address variables that do not fit go to general registers."""

import pytest

from gen.passes.sketches import allocate, kernel, machine, named, options, rules
from gen.small_kernels import address, flag, general
from grfscope.gen.model import run_model, stage_after
from grfscope.target.types import File
from grfscope.views.stage import Role

BUSY = [f"P{n}" for n in range(1, 5)]
SET_BUSY = "; ".join(f"(W) cmp (lt){name}.0 null<1>:d s1 0" for name in BUSY)
USE_BUSY = "; ".join(f"({name}.0) use s1" for name in BUSY * 6)
POINT = "mov V 1; (W) mov (16) a9(0,0)<1>:uw &V+0"
FOLLOW = "; ".join(["use r[a9(0,0), 0]<0;1,0>:d"] * 6)
WIDE = {"a9": address(16)}


def flags(before, after, **declared):
    """Return a kernel in which P0 is the cheapest of five flags."""
    return kernel(f"mov s1 1; {before}; {SET_BUSY}; {USE_BUSY}; {after}", **declared)


def addresses(before, after, **declared):
    return kernel(f"mov X 1; {before}; {POINT}; {FOLLOW}; {after}", **WIDE, **declared)


def moves(history, stage, role):
    return [
        each for each in stage_after(history, stage).program.instructions() if each.role is role
    ]


def test_a_flag_is_stored_after_its_comparison_and_reloaded_for_its_predicate():
    program = flags("cmp (lt)P0.0 null<1>:d s1 0", "(P0.0) use s1")
    history = allocate(program)
    assert (history.flag_spill.variables, history.flag_spill.loads, history.flag_spill.stores) == (
        ("P0",),
        1,
        1,
    )
    assert rules(history.decisions, named(program, "P0"))[1:] == ["store", "predicate"]


def test_a_later_masked_comparison_preloads_the_other_lanes():
    compare = "cmp (lt)P0.0 null<1>:d s1 0"
    program = flags(compare, f"(P0.0) use s1; {compare}; (P0.0) use s1")
    assert allocate(program).flag_spill.loads == 3
    assert allocate(program, options("flag-spill.skip_preload=off")).flag_spill.loads == 4


def test_a_predicated_comparison_uses_one_register_for_both():
    program = flags(
        "cmp (lt)P0.0 null<1>:d s1 0", "(P0.0) cmp (gt)P0.0 null<1>:d s1 0; pad 1; (P0.0) use s1"
    )
    code = stage_after(allocate(program), "flag-spill").program
    (both,) = [each for each in code.instructions() if each.predicate and each.condition]
    assert both.predicate.var is both.condition.var


def test_a_wide_flag_moves_as_one_dword():
    program = flags("(W) cmp (32) (lt)P0.0 null<1>:d s1 0", "(P0.0) use s1", P0=flag(32))
    (fill,) = moves(allocate(program), "flag-spill", Role.FLAG_FILL)
    assert (fill.lanes, fill.dst.type) == (1, "ud")


def test_a_flag_operand_and_its_alias_are_redirected_and_its_kill_goes():
    alias = "rf=f8 size=2 type=uw alias=P0+0 align=1 words"
    set_ = "(W) intrinsic.pseudo_kill (1) P0(0,0)<1>:ud 0x2:ud; (W) mov (1) P7(0,0)<1>:uw 1:uw"
    program = flags(set_, "use P0(0,0)<0;1,0>:uw", P7=alias)
    history = allocate(program)
    assert (history.flag_spill.variables, history.flag_spill.loads) == (("P0",), 0)
    code = stage_after(history, "flag-spill").program
    assert not any(
        op.var is named(program, "P0") for e in code.instructions() for op in e.operands()
    )


def test_clean_up_drops_a_reload_of_a_flag_that_is_still_there():
    program = flags("cmp (lt)P0.0 null<1>:d s1 0", "(P0.0) use s1; (P0.0) use s1")
    packed = "colour.round_robin=off"
    assert len(moves(allocate(program, options(packed)), "flag-spill", Role.FLAG_FILL)) == 1
    untidy = allocate(program, options(packed, "flag-spill.cleanup=off"))
    assert len(moves(untidy, "flag-spill", Role.FLAG_FILL)) == 2


def test_clean_up_drops_a_store_that_is_overwritten():
    compare = "(W) cmp (lt)P0.0 null<1>:d s1 0"
    program = flags(f"{compare}; {compare}", "(P0.0) use s1", target=machine(cm=True))
    assert len(moves(allocate(program), "flag-spill", Role.FLAG_SPILL)) == 1


def test_an_address_is_defined_in_its_slot_and_loaded_once_for_source_and_destination():
    program = addresses(
        "mov a1 &X+0", "add r[a1(0,0), 0]<1>:d r[a1(0,0), 0]<1;1,0>:d r[a1(0,0), 0]<1;1,0>:d"
    )
    history = allocate(program)
    assert (history.address_spill.loads, history.address_spill.stores) == (1, 1)
    assert rules(history.decisions, named(program, "a1"))[1:] == [
        "redirect",
        "indirect-source",
        "reuse",
    ]


def test_an_indirect_destination_loads_its_whole_variable_in_powers_of_two():
    define = "(W) mov (2) a1(0,0)<1>:uw &X+0; (W) mov (1) a1(0,2)<1>:uw &X+0"
    program = addresses(define, "mov r[a1(0,2), 0]<1>:d 0; use X", a1=address(3))
    assert [e.lanes for e in moves(allocate(program), "address-spill", Role.ADDRESS_FILL)] == [2, 1]


def test_a_source_with_an_address_per_lane_loads_them_all():
    program = addresses("(W) mov (8) a1(0,0)<1>:uw &X+0", "use r[a1(0,0), 0]<1,0>:d", a1=address(8))
    history = allocate(program)
    assert [e.lanes for e in moves(history, "address-spill", Role.ADDRESS_FILL)] == [8]
    assert "address-per-lane" in rules(history.decisions)


def test_a_descriptor_is_reloaded_into_an_aligned_address_register():
    send = "sends null:ud X(0,0) null a1(0,0)<0;1,0>:ud 0x1:ud // ~ write, dstLen=0, src0Len=1"
    program = addresses("(W) mov (1) a1(0,0)<1>:ud 5", send, a1=address(2))
    history = allocate(program)
    (fill,) = moves(history, "address-spill", Role.ADDRESS_FILL)
    assert fill.dst.var.file is File.ADDRESS
    assert stage_after(history, "allocate").program.place(fill.dst.var) % 8 == 0


def test_clean_up_drops_a_second_load_of_the_same_address():
    program = addresses(
        "mov a1 &X+0", "use r[a1(0,0), 0]<1;1,0>:d; use r[a1(0,0), 0]<1;1,0>:d", X=general(32)
    )
    history = allocate(program)
    assert history.address_spill.loads == 2
    assert len(moves(history, "address-spill", Role.ADDRESS_FILL)) == 1


@pytest.mark.parametrize(
    ("name", "program"),
    [
        ("flag-spill", flags("cmp (lt)P0.0 null<1>:d s1 0", "(P0.0) use s1")),
        ("address-spill", addresses("mov a1 &X+0", "use r[a1(0,0), 0]<1;1,0>:d")),
    ],
)
def test_without_the_pass_the_kernel_does_not_fit(name, program):
    history = run_model(program, options(off=[name]))
    assert f"{name} is off" in history.failure
    assert history.pressure is not None


@pytest.mark.parametrize(
    ("target", "user", "is_masked"),
    [
        (machine("TGLLP"), "", True),
        (machine("TGLLP"), "(W) ", False),
        (machine("SKL"), "", False),
        (machine("SKL", current=True), "", True),
    ],
)
def test_a_reload_as_wide_as_the_kernel_is_masked(target, user, is_masked):
    use = f"{user}use r[a1(0,0), 0]<1,0>:d"
    program = addresses("(W) mov (8) a1(0,0)<1>:uw &X+0", use, a1=address(8), target=target)
    (reload,) = moves(allocate(program), "address-spill", Role.ADDRESS_FILL)
    assert reload.no_mask != is_masked


@pytest.mark.parametrize(("current", "words"), [(False, [1]), (True, [2, 1])])
def test_igc_2_reloads_the_later_addresses_too(current, words):
    program = addresses(
        "(W) mov (4) a1(0,0)<1>:uw &X+0", "use r[a1(0,1), 0]<0;1,0>:d", a1=address(4),
        target=machine(current=current),
    )  # fmt: skip
    assert [e.lanes for e in moves(allocate(program), "address-spill", Role.ADDRESS_FILL)] == words


@pytest.mark.parametrize(
    ("earlier", "shares"), [("", True), ("cmp (lt)P5.0 null<1>:d s1 0", False)]
)
def test_a_comparison_sets_a_new_flag_in_the_register_of_its_predicate(earlier, shares):
    program = flags(
        f"cmp (lt)P0.0 null<1>:d s1 0; {earlier}; pad 1",
        f"(P0.0) cmp (gt)P5.0 null<1>:d s1 0; {SET_BUSY}; {USE_BUSY}; (P5.0) use s1",
    )
    history = allocate(program)
    code = stage_after(history, "flag-spill").program
    (both,) = [each for each in code.instructions() if each.predicate and each.condition]
    assert (both.predicate.var is both.condition.var) == shares
    assert ("shares-predicate" in rules(history.decisions)) == shares


def test_igc_2_counts_the_flag_moves_of_all_rounds_and_the_old_compiler_those_of_the_last():
    def counted(current):
        names = [f"P{n}" for n in range(1, 7)]
        setting = "; ".join(f"(W) cmp (lt){name}.0 null<1>:d s1 0" for name in names)
        using = "; ".join(f"({name}.0) use s1" for name in names * 2)
        history = allocate(kernel(f"mov s1 1; {setting}; {using}", machine(current=current)))
        return history.flag_spill.stores, len(history.flag_spill.variables)

    assert counted(current=True) == (3, 3)
    assert counted(current=False) == (1, 3)
