"""Threads, shared local memory, bank conflicts and abandoned widths, from headers alone."""

import pytest

from grfscope import loading
from grfscope.compare.pairs import ComparedBuild, pair_up
from grfscope.compare.sides import Basis
from grfscope.queries.resources import resources_of
from grfscope.report.comparison.wording import verdict
from grfscope.target.occupancy import core_of
from grfscope.target.platforms import find_platform
from loading.made_up import MODULE, asm, only, stem, visaasm, write, zeinfo


def built(folder, *, footer="", registers=128, **sizes):
    text = asm().replace("numGRF=128", f"numGRF={registers}") + footer
    files = {f"{stem()}.asm": text}
    if sizes:
        files[f"{MODULE}.zeinfo"] = zeinfo(("blur", 16, sizes))
    return only(write(folder, files))


def test_what_no_file_gives_is_unknown(tmp_path):
    taken = resources_of(built(tmp_path))
    assert (taken.threads_per_eu, taken.limit) == (8, "hardware")
    assert (taken.slm_bytes, taken.bank_conflicts) == (None, None)


def test_a_large_register_file_limits_the_threads(tmp_path):
    taken = resources_of(built(tmp_path, registers=256))
    assert (taken.threads_per_eu, taken.limit) == (4, "registers")


def test_local_memory_limits_the_threads_of_small_work_groups(tmp_path):
    taken = resources_of(built(tmp_path, slm_size=20000, required_work_group_size="[ 16, 8, 1 ]"))
    assert (taken.slm_bytes, taken.limit) == (20000, "shared local memory")
    assert (taken.slm.work_groups, taken.slm.threads_per_eu, taken.slm.filling_size) == (4, 2, 512)
    assert (taken.threads_per_eu, taken.resident_threads) == (8, 2)


def test_more_local_memory_than_a_work_group_can_have_leaves_no_threads(tmp_path):
    taken = resources_of(built(tmp_path, slm_size=70000))
    assert (taken.resident_threads, taken.limit) == (0, "shared local memory")


@pytest.mark.parametrize(
    ("device", "groups"),
    [("dg2", 4), ("acm-g11", 3), ("12.56.5", 3), ("mtl", 3), ("lnl", 5), ("bmg", 6), ("ptl", 8)],
)
def test_the_room_for_work_groups_depends_on_the_device(device, groups):
    assert core_of(find_platform(device), device).work_groups(20000) == groups


def test_the_2022_compiler_states_local_memory_in_its_patch_tokens(tmp_path):
    tokens = "\tTotalInlineLocalMemorySize = 4000\n\tRequiredWorkGroupSizeX = 0\n"
    assert built(write(tmp_path, {f"{stem()}.cos": tokens})).summary.slm_bytes == 4000


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("//.BankConflicts: 327", "//.BankConflicts: 62", "Better: bank conflicts 327 → 62"),
        ("// --  BAD: 4", "// --  BAD: 47", "Worse: bank conflicts 4 → 47"),
        ("//.BankConflicts: 5", "//.BankConflicts: 7", "Same: bank conflicts 5 → 7"),
    ],
)
def test_bank_conflicts_decide_between_builds_that_spill_alike(tmp_path, before, after, said):
    a, b = (
        ComparedBuild(name, [built(tmp_path / name, footer=footer)], Basis())
        for name, footer in (("a", before), ("b", after))
    )
    assert verdict(pair_up(a, b).pairs[0]).startswith(said)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("after", ["", "//\n" * 5000])
def test_bank_conflicts_are_found_wherever_the_footer_is(tmp_path, after, encoding):
    text = asm() + "//\n" * 9000 + "//.BankConflicts: 327\n" + after
    kernel = only(write(tmp_path, {f"{stem()}.asm": text.encode(encoding)}))
    assert kernel.summary.bank_conflicts == 327


def test_an_abandoned_width_says_why_and_has_its_builds_target(tmp_path):
    finished = asm(platform="SKL").replace("-linker 0", "-output -abortOnSpill 4")
    files = {f"{stem(8)}.asm": finished, f"{stem(16)}.visaasm": visaasm()}
    narrow, wide = sorted(
        loading.load([write(tmp_path, files)]).kernels, key=lambda k: k.facts.simd
    )
    assert (narrow.summary.abandoned_widths, narrow.summary.is_abandoned) == ((16,), False)
    assert "SIMD16 was abandoned because it would have spilled" in wide.summary.remarks[0]
    assert (wide.facts.platform, wide.summary.spill_bytes) == ("SKL", None)
    assert wide.machine.has("-abortonspill") and not wide.machine.has("-abortOnSpill")
