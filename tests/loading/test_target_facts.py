import shutil

import pytest

from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Overrides
from loading.made_up import SAMPLES, asm, g4, only, stem, visaasm, write


def target(kernel):
    return kernel.facts.platform, kernel.facts.simd, kernel.facts.grf_count, kernel.facts.profile


@pytest.mark.parametrize("pattern", ["*before.regAlloc.g4", "*.visaasm"])
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_dump_alone_shows_its_target(tmp_path, sample, pattern):
    shutil.copy(next(SAMPLES[sample].glob(pattern)), tmp_path / "dump")
    kernel = only(tmp_path / "dump")
    assert target(kernel) == target(only(SAMPLES[sample]))
    assert kernel.machine.finalizer_options == "-enablePreemption"
    flags = ["--platform", *["--simd"] * pattern.endswith("g4"), "--finalizer-options", "--grf"]
    flags[1:1] = ["compiler.profile=current"] * pattern.endswith("visaasm")
    assert all(flag in said for flag, said in zip(flags, kernel.facts.assumed, strict=True))


def test_wide_registers_the_second_half_and_high_registers_show(tmp_path):
    text = g4(body="    mov (16|M16)  V1(0,0)<1>:d  0x0:d\n", align=32)
    write(tmp_path, {"k.g4": text.replace(" words", " words (r200.0)")})
    assert target(only(tmp_path)) == ("PVCXT", 32, 256, "2022")


def test_a_stated_simd_size_means_the_current_compiler(tmp_path):
    write(tmp_path, {"k.g4": g4(align=32).replace("BB0", "// simdSize = 32\nBB0")})
    assert target(only(tmp_path)) == ("XE2", 32, 128, "current")


def test_a_current_visaasm_states_everything(tmp_path):
    tail = '.kernel_attr SimdSize=16\n//Platform: XE2\n//Build option: "-TotalGRFNum 256 "\n'
    kernel = only(write(tmp_path, {"k.visaasm": visaasm(tail=tail).replace("3d", "cm")}))
    assert target(kernel) == ("XE2", 16, 256, "current")
    assert (kernel.machine.is_cm, kernel.facts.assumed) == (True, ())


def test_a_current_drivers_options_choose_the_compiler_of_a_visaasm(tmp_path):
    folder = write(tmp_path, {"k.visaasm": visaasm()})
    for options, profile in [("-presched-rp 100", "2022"), ("-freqBasedSpillCost 8", "current")]:
        assert only(folder, overrides=Overrides("dg2", 16, 128, options)).facts.profile == profile


def test_given_facts_leave_nothing_to_assume(tmp_path):
    given = Overrides("pvc", 32, None, "-TotalGRFNum 256 -preserver0 -unheard-of")
    kernel = only(write(tmp_path, {"k.g4": g4()}), overrides=given)
    assert (target(kernel), kernel.facts.assumed) == (("PVCXT", 32, 256, "2022"), ())


def test_a_record_keeps_its_own_target_and_the_model_takes_the_register_count():
    kernel = only(SAMPLES["bvh"], overrides=Overrides("pvc", 32, 256))
    assert target(kernel) == ("DG2", 16, 128, "2022")
    assert kernel.facts.model_target == Overrides(grf_count=256)
    assert [said.partition(", is ignored")[0] for said in kernel.facts.assumed] == [
        "The given platform, PVCXT",
        "The given SIMD width, 32",
    ]


def test_given_facts_that_agree_with_the_files_change_nothing():
    plain = only(SAMPLES["bvh"])
    given = Overrides("acm-g10", 16, 128, f" {plain.machine.finalizer_options} ")
    assert only(SAMPLES["bvh"], overrides=given).facts == plain.facts


def test_a_visaasm_is_lowered_for_any_target(tmp_path):
    write(
        tmp_path, {"k.visaasm": visaasm(tail='//Platform: XE2\n//Build option: "-TotalGRFNum 256"')}
    )
    kernel = only(tmp_path, overrides=Overrides("pvc", 16, 128))
    assert (target(kernel), kernel.facts.is_what_if) == (("PVCXT", 16, 128, "current"), False)


@pytest.mark.parametrize(
    "text", [visaasm(tail="//Platform: DG2\n"), visaasm().replace("4.1", "4.2")]
)
def test_a_new_drivers_visaasm_for_an_old_platform_has_the_current_profile(tmp_path, text):
    assert only(write(tmp_path, {"k.visaasm": text})).facts.profile == "current"


def test_a_future_platform_still_opens(tmp_path):
    kernel = only(
        write(tmp_path, {f"{stem()}.asm": asm(platform="XE9", extra="// align=32 words")})
    )
    assert kernel.machine.grf_bytes == 64
    assert "XE9 is unknown" in kernel.facts.assumed[0]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (Overrides(platform="voodoo"), "unknown platform 'voodoo'"),
        (Overrides(simd=12), "not 12"),
        (Overrides(grf_count=0), "from 8 to 512, not 0"),
    ],
)
def test_impossible_facts_are_refused(given, message):
    with pytest.raises(GrfscopeError, match=message):
        only(SAMPLES["bvh"], overrides=given)
