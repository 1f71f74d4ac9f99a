import zlib

import pytest

from grfscope.tree.checker import check
from grfscope.tree.checker.evaluator import effects
from grfscope.tree.checker.plans import Plans
from grfscope.tree.cse.ties import first_sorted, sorted_order
from tree.bodies import CASES, HEAD, case, kernels, model, options, read, rewritten
from tree.generated_bodies import generated_text

WHILE = """\
alloc k[4](mem_usage: 36)
k.s32.mut = 0
while ((k < (a * b))) {
  k.s32.mut = (k + (a * b))
}
"""


@pytest.mark.parametrize("recorded", CASES, ids=lambda each: each["name"])
def test_the_result_is_onednns_own(recorded):
    run = model(recorded["before"], **recorded["options"])
    assert run.text("cse") == recorded["after"]
    if recorded["peak"]:
        assert run.outcome.peak_bytes == recorded["peak"] * int(recorded["options"]["grf_bytes"])
        assert run.outcome.verified


@pytest.mark.parametrize("seed", range(12))
def test_results_never_change_under_any_options(seed):
    settings = [{}, {"limit_bytes": 256}, {"min_uses": 1}, {"scopes": "narrow", "bool_bits": 8}]
    settings += [{"broadcasts": True, "ternary_stores": True}, {"flag_load_cost": 0}]
    outcome = model(generated_text(seed, 40), **settings[seed % len(settings)]).outcome
    assert outcome.verified and outcome.cse.shared


def test_equal_costs_are_ordered_as_by_libstdcxx():
    assert list(sorted_order((1,) * 16)) == list(range(16))
    assert list(sorted_order((1,) * 20)) == [10, *range(19, 10, -1), 0, *range(9, 0, -1)]
    heap_sorted = tuple(min(index, 126 - index) // 2 for index in range(126))
    assert zlib.crc32(" ".join(map(str, sorted_order(heap_sorted))).encode()) == 713544536
    for keys in ((1,) * 20, heap_sorted, (3, 1, 2) * 30):
        assert first_sorted(keys) == sorted_order(keys)[0]


def test_both_branches_share_before_the_if_and_one_shares_inside():
    code = """\
    if ((a < b)) {
      out.s32(0) = (((a - b) * (a - b)) + (a * b))
    } else {
      out.s32(0) = (b * a)
    }
    """
    assert rewritten(code)[:3] == ["tmp_1.s32 = (a * b)", "if ((a < b)) {", "tmp.s32 = (a - b)"]


def test_variables_of_one_name_are_different():
    loop = "for (i = 0; i < a; i += 1) {\n  out.s32(0) = (i * 4)\n}\n"
    assert not any("tmp" in line for line in rewritten(loop * 2))


def test_new_names_follow_those_of_the_input():
    code = "tmp_8.s32 = a\nf((a * b), (a * b), (a + b), (a + b), tmp_8)\n"
    assert rewritten(code)[1:3] == ["tmp_10.s32 = (a + b)", "tmp_9.s32 = (a * b)"]


def test_whole_literals_beside_floats_are_floats():
    code = "out.f32x2(0) = (1, 2)\nout.f32x2(1) = (1, 2)\nout.s32x2(2) = (1, 2)\n"
    lines = rewritten(code)
    assert (lines[0], lines[-1]) == ("tmp.f32x2 = (1, 2)", "out.s32x2(2) = (1, 2)")


def test_the_printed_division_of_an_offset_is_not_shared():
    code = "out.s32(((a * 4) / 4)) = 1\nout.s32(((a * 4) / 4)) = 2\n"
    assert rewritten(code)[:2] == ["tmp.s32 = (a * 4)", "out.s32((tmp / 4)) = 1"]


def test_onednns_fault_in_while_loops_is_repeated_found_and_can_be_mended():
    outcome = model(HEAD + WHILE).outcome
    assert outcome.check.failures == ("Line 6 reads tmp where it is not defined.",)
    assert outcome.verified is False
    assert rewritten(WHILE, before_while=True)[2] == "tmp.s32 = (a * b)"
    assert model(HEAD + WHILE, before_while=True).outcome.verified


def test_sharing_across_a_write_to_a_slice_is_found():
    code = "alloc v[8](mem_usage: 40)\n" + "v[0].s32.mut = (v[0] + 1)\n" * 2
    assert model(HEAD + code).outcome.verified is False


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("scopes", "tmp_4.s32 = (pitch % 3)", "tmp_4.s32 = (pitch % 4)"),
        ("scopes", "(tmp_2 + 2)", "(tmp_3 + 2)"),
        ("scopes", "i < tmp;", "i < tmp_3;"),
        ("masks", "tmp_4.u16 = u16(((0,", "tmp_4.u4 = u4(((0,"),
        ("masks", "data[64], boolx16(tmp_3)", "data[64], boolx16(tmp_4)"),
        ("excluded", "(a ^ b)", "(a || b)"),
    ],
)
def test_the_checker_finds_a_wrong_rewrite(name, old, new):
    text = case(name)["after"]
    assert check(read(text).body, read(text).body).failures == ()
    assert check(read(text).body, read(text.replace(old, new)).body).failures


def test_the_evaluator_computes_what_the_operators_mean():
    code = """\
    alloc m[16]
    m.s32x2(0) = ((-7, 7) / bcast2(2))
    for (i = 1; i < 4; i += 2) {
      f(mad(1, i, m.s32(0)), u8.sat(300), u8(300), u16(((1, 5) > bcast2(i))))
    }
    """
    calls = [each.values for each in effects(read(code).body, Plans(), 0) if each.line == 4]
    assert calls == [((-3,), (255,), (44,), (2,)), ((-11,), (255,), (44,), (2,))]


def test_the_budget_counts_reserved_registers_and_further_buffers():
    text = case("gemm_4096")["before"]
    assert model(text, reserved_regs=16, gmem_bufs=3).outcome.cse.limit_bytes == 112 * 32 - 512
    (kernel,) = kernels(text, platform="pvc", grf_count=256)
    assert kernel.model(options()).outcome.cse.limit_bytes == 256 * 64


def test_a_disabled_pass_changes_nothing():
    text = case("basic")["before"]
    run = kernels(text)[0].model(options().with_pass("cse", False))
    assert (run.text("cse"), list(run.decisions)) == (text, [])


def test_a_limit_below_the_inputs_own_peak_is_told():
    outcome = model(HEAD + "f(out, (a * b), (a * b))\n", limit_bytes=20).outcome
    assert outcome.tree.excess_bytes == 12 and "12 B over the limit" in outcome.notes[0]


def test_a_loop_that_is_cut_short_is_listed_as_unchecked():
    def unchecked(trips):
        code = f"k.s32.mut = 0\nwhile ((k < {trips})) {{\n  k.s32.mut = (k + 1)\n}}\n"
        outcome = model(HEAD + code).outcome
        assert outcome.verified
        return outcome.unchecked

    assert unchecked(3) == ()
    assert unchecked(1000) == ("All but the first few trips of 1 loop, from line 5.",)
