import pytest
from msgspec.structs import replace

from gen.passes.sketches import LOOP, allocate, crowd, kernel, machine, named
from gen.small_kernels import general
from grfscope.gen.model import stage_after
from grfscope.target.compilers import IGC_2_30, IGC_2_40, IGC_2026
from grfscope.target.grf_choice import choose_by_pressure, spill_allowance

AUTO = "-autoGRFSelection"


def xe3(options="", platform="XE3", rules=IGC_2_40):
    return replace(machine(platform, 16, 128, f"{AUTO} {options}"), rules=rules)


def crowded(values, target):
    return allocate(kernel("; ".join(crowd(values)), target))


@pytest.mark.parametrize(
    ("pressure", "inputs", "options", "count"),
    [
        (20, 4, "", 32),
        (20, 30, "", 64),
        (97, 4, "", 128),
        (133, 4, "", 128),
        (134, 4, "", 160),
        (166, 4, "", 160),
        (250, 4, "", 192),
        (257, 4, "", 256),
        (400, 4, "", 256),
        (129, 4, "-spillAllowed 0", 160),
        (20, 4, "-minGRFNum 96", 96),
        (200, 4, "-maxGRFNum 128", 128),
        (140, 4, "-forceGRFModeUp 1", 192),
    ],
)
def test_the_first_count_follows_the_pressure(pressure, inputs, options, count):
    assert choose_by_pressure(xe3(options), pressure, inputs).grf_count == count


@pytest.mark.parametrize(
    ("options", "count"),
    [("", 256), ("-enableEfficient64b", 256), ("-enableEfficient64b -enable320and448Vrt", 320)],
)
def test_the_largest_files_need_their_options(options, count):
    assert choose_by_pressure(xe3(options, "NVL"), 300, 4).grf_count == count


def test_small_spills_are_allowed_on_xe2_only_since_2_40():
    allowed = [spill_allowance(xe3("", "XE2", rules), 128) for rules in (IGC_2_30, IGC_2_40)]
    assert allowed == [0, 256]


@pytest.mark.parametrize("rules", [IGC_2_40, IGC_2026])
def test_the_file_grows_after_a_failed_colouring(rules):
    history = crowded(132, xe3(rules=rules))
    assert (history.prepared.machine.grf_count, history.spill_bytes) == (160, 0)
    assert {each.program.machine.grf_count for each in history.stages} == {160}
    assert history.grf_reason.startswith("The kernel gets 160 registers (6 threads per EU).")
    assert "With 128, colouring finds no room for" in history.grf_reason


def test_a_small_spill_is_cheaper_than_fewer_threads():
    history = crowded(129, xe3("-noremat -nospillcleanup"))
    assert history.prepared.machine.grf_count == 128
    assert history.spill_bytes > 0
    assert "so it stays" in history.grf_reason


def test_growth_is_limited_by_its_option():
    history = crowded(132, xe3("-GRFBumpUpNumber 0"))
    assert history.prepared.machine.grf_count == 128
    assert history.spill_bytes > 0


@pytest.mark.parametrize("target", [xe3("-TotalGRFNum 128"), xe3().varied(128, None)])
def test_a_count_that_was_asked_for_stays(target):
    history = crowded(140, target)
    assert (history.prepared.machine.grf_count, history.grf_reason) == (128, None)


@pytest.mark.parametrize(("share", "is_over"), [(0, True), (4, True), (200, False)])
def test_the_allowance_is_a_share_of_the_instructions(share, is_over):
    start, end = crowd(18)
    target = machine(
        registers=32, options=f"-abortonspill -abortOnSpill {share} -reservedGRFNum 16"
    )
    history = allocate(kernel(f"{start}; {LOOP.format('pad 40')}; {end}", target))
    assert history.spilled
    assert (history.tally.excess is not None) == is_over
    said = [each.text for each in history.decisions if each.rule == "abort-on-spill"]
    assert ("abandons this width" in said[-1]) == is_over


@pytest.mark.parametrize(("platform", "is_aligned"), [("XE3P_CRI", True), ("XE3", False)])
def test_xe3p_starts_vectors_of_four_registers_at_a_multiple_of_four(platform, is_aligned):
    names = [f"Q{n}" for n in range(6)]
    start = "; ".join(f"mov {name}(0,0)<1>:q 1:q; mov X{name[1]} 1" for name in names)
    end = "; ".join(f"mov null<1>:q {name}(0,0)<1;1,0>:q; use X{name[1]}" for name in names)
    target = replace(
        machine(platform, 32, 48, "-nolocalra -noroundrobin -enablePreemption"), rules=IGC_2_40
    )
    wide = {name: general(256, "q", align=64) for name in names}
    wide["X0"] = general(512, align=64)
    program = kernel(f"{start}; {LOOP.format('pad 1')}; {end}", target, **wide)
    places = stage_after(allocate(program), "allocate").program.places
    starts = {places[named(program, name)] // 64 % 4 for name in names}
    assert (starts == {0}) == is_aligned


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ("add acc0.0<1>:f Z0 Z1; add Z0 acc0.0<1;1,0>:f Z0", 128),
        ("mul acc0.0<1>:d Z0 Z1; mach Z0 Z0 Z1", 96),
    ],
)
def test_the_scheduler_counts_values_that_accumulators_take_later(code, count):
    start, end = crowd(95)
    assert allocate(kernel(f"{start}; {code}; {end}", xe3())).prepared.machine.grf_count == count
