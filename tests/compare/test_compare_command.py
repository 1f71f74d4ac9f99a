import re
from functools import partial

import pytest

from compare.builds import build, dump, edited, parsed, renumbered, sample_file
from grfscope.compare.pairs import MOST_READ
from loading.made_up import MODULE, SAMPLES, stem, vector_folder, write, zeinfo

CONV = SAMPLES["bvh"].parent / "conv"
INPUT = sample_file("lagrange", "*.before.regAlloc.g4")


@pytest.fixture
def compare(grfscope):
    return lambda *words: parsed(grfscope("compare", *words, "--format", "json"))


def sizes(result):
    return [(p["name"], p["a"]["spill_bytes"], p["b"]["spill_bytes"]) for p in result["pairs"]]


def test_regressions_come_first_and_lone_kernels_are_named(compare, tmp_path):
    a = build(tmp_path / "a", calm=64, gain=512, small=0, large=64, old=0)
    b = build(tmp_path / "b", new=32, large=640, small=32, gain=0, calm=64)
    result = compare(a, b)
    assert sizes(result) == [
        ("large", 64, 640),
        ("small", 0, 32),
        ("gain", 512, 0),
        ("calm", 64, 64),
    ]
    assert [pair["trend"] for pair in result["pairs"]] == ["worse", "worse", "better", "same"]
    assert (result["only_a"], result["only_b"]) == (["old"], ["new"])


def test_the_shipped_attempts_are_paired(compare, tmp_path):
    files = {f"{stem()}.asm": dump("blur", 128), f"{stem(retry=1)}.asm": dump("blur", 4096)}
    for side, size in (("a", 4096), ("b", 128)):
        info = zeinfo(("blur", 16, {"spill_size": size}))
        write(tmp_path / side, files | {f"{MODULE}.zeinfo": info})
    assert sizes(compare(tmp_path / "a", tmp_path / "b")) == [("blur", 4096, 128)]


def test_namesakes_pair_by_their_folders(compare, tmp_path):
    for side, spills in (("a", (64, 512)), ("b", (640, 32))):
        for program, spill in zip("xy", spills, strict=True):
            build(tmp_path / side / program, blur=spill)
    assert sizes(compare(tmp_path / "a", tmp_path / "b")) == [("blur", 64, 640), ("blur", 512, 32)]


def test_new_private_memory_is_worse(compare, tmp_path):
    write(tmp_path, {"a.asm": dump("k"), "b.asm": dump("k", extra="//.private memory size 4096")})
    (pair,) = compare(tmp_path / "a.asm", tmp_path / "b.asm")["pairs"]
    assert pair["trend"] == "worse"
    assert [(each["a"], each["b"]) for each in pair["differences"]] == [("0 B", "4,096 B")]


@pytest.mark.parametrize(
    ("a", "b", "trend"),
    [
        ((16, 640, 0), (16, 0, 4096), "worse"),
        ((32, 640, 0), (16, 0, 0), "worse"),
        ((16, 0, 0), (32, 640, 0), "worse"),
        ((16, 0, 4096), (32, 0, 8192), "better"),
        ((16, 0, 4096), (16, 0, 0), "better"),
    ],
)
def test_spills_traded_for_private_memory_or_width_are_no_gain(compare, tmp_path, a, b, trend):
    for name, (simd, spill, private) in {"a": a, "b": b}.items():
        text = dump("k", spill, extra=f"//.private memory size {private}")
        write(tmp_path / name, {f"k_simd{simd}_entry.asm": text})
    (pair,) = compare(tmp_path / "a", tmp_path / "b")["pairs"]
    assert pair["trend"] == trend


def test_target_and_finalizer_options_that_differ_are_listed(compare, tmp_path):
    other = dump("k", platform="PVCXT").replace("-linker 0", "-linker 1 -noremat -dumpRPE")
    write(tmp_path, {"a.asm": dump("k"), "b.asm": other})
    (pair,) = compare(tmp_path / "a.asm", tmp_path / "b.asm")["pairs"]
    found = {each["name"]: each["b"] for each in pair["differences"]}
    assert found == {"Platform": "PVCXT", "-linker": "1", "-noremat": "set"}


def test_two_files_pair_whatever_their_names_and_two_folders_do_not(compare, tmp_path):
    a, b = build(tmp_path / "a", one=0), build(tmp_path / "b", two=64)
    assert compare(a, b)["pairs"] == []
    assert sizes(compare(*(next(each.iterdir()) for each in (a, b)))) == [("two", 0, 64)]
    assert sizes(compare(a, b, "--kernel", "one", "--kernel-b", "two")) == [("two", 0, 64)]


def test_kernels_without_code_compare_by_their_stated_figures(compare, grfscope, tmp_path):
    for side, size in (("a", 64), ("b", 192)):
        write(tmp_path / side, {f"{MODULE}.zeinfo": zeinfo(("blur", 16, {"spill_size": size}))})
    result = compare(tmp_path / "a", tmp_path / "b")
    assert sizes(result) == [("blur", 64, 192)]
    assert result["pairs"][0]["input_changed"] is None
    for kind in ("text", "html"):
        assert (
            "no code" in grfscope("compare", tmp_path / "a", tmp_path / "b", "--format", kind).out
        )


def test_logs_compare_by_registers(grfscope, tmp_path):
    line = "warning: kernel blur  compiled SIMD16 allocated 128 regs and spilled around {}\n"
    write(tmp_path, {"a.log": line.format(9), "b.log": line.format(12)})
    ended = grfscope("compare", tmp_path / "a.log", tmp_path / "b.log")
    assert "Worse: spilled registers 9 → 12 (+3)" in ended.out


def test_of_many_pairs_only_the_most_changed_are_read(compare, tmp_path):
    names = [f"k{number}" for number in range(MOST_READ + 2)]
    a = build(tmp_path / "a", **dict.fromkeys(names, 0))
    b = build(tmp_path / "b", **{name: 32 * at for at, name in enumerate(names)})
    read = [pair["diff"] is not None for pair in compare(a, b)["pairs"]]
    assert read == [True] * MOST_READ + [False] * 2
    assert all(pair["diff"] for pair in compare(a, b, "--kernel", "*")["pairs"])


@pytest.mark.parametrize("flag", ["--disable-b", "--disable"])
def test_options_change_only_the_allocators_choices(compare, flag):
    (pair,) = compare(SAMPLES["lagrange"], flag, "remat")["pairs"]
    assert pair["a"]["spill_bytes"] == 0 < pair["b"]["spill_bytes"]
    assert pair["kernel_a"]["origin"] == pair["kernel_b"]["origin"] == "model"
    assert pair["input_changed"] is False
    assert pair["differences"] == [{"name": "pass remat", "a": "on", "b": "off"}]
    assert pair["diff"]["added"] > 0
    assert pair["holders_after_allocation"]
    assert pair["holders"][0]["place"] == "lagrange.cl:16"


def test_b_can_have_more_registers(compare):
    (pair,) = compare(sample_file("bvh", "*.before.regAlloc.g4"), "--grf-b", "256")["pairs"]
    assert pair["a"]["spill_bytes"] > 0 == pair["b"]["spill_bytes"]


def rewired(text):
    """Let one multiplication read another variable. Every masked line stays as it was."""
    return re.sub(r"(mul \(16\) +V0175\S+ +V0173\S+ +)V0174", r"\1V0173", text)


def lengthened(text):
    return re.sub(r"(?m)^.*mul \(16\) +V0175.*\n", lambda found: found[0] * 2, text)


@pytest.mark.parametrize(
    ("edit", "changed", "words"),
    [
        (renumbered, False, "only its choices"),
        (rewired, True, "values"),
        (lengthened, True, "+1 mul"),
    ],
)
def test_the_input_is_judged_by_code_and_data_flow(compare, tmp_path, edit, changed, words):
    a, b = edited(INPUT, tmp_path / "a", str), edited(INPUT, tmp_path / "b", edit)
    assert a.read_text() != b.read_text()
    (pair,) = compare(a, b, "--platform", "tgllp")["pairs"]
    assert pair["input_changed"] is changed
    assert words in pair["input"]


@pytest.mark.parametrize(
    ("edit", "changed"),
    [(renumbered, False), (lambda text: text.replace(" add ", " mul ", 1), True)],
)
def test_beside_assembly_the_visa_tells_whether_the_input_changed(compare, tmp_path, edit, changed):
    for side, change in (("a", str), ("b", edit)):
        edited(sample_file("lagrange", "*.asm"), tmp_path / side, str)
        edited(sample_file("lagrange", "*.visaasm"), tmp_path / side, change)
    assert compare(tmp_path / "a", tmp_path / "b")["pairs"][0]["input_changed"] is changed


@pytest.mark.parametrize(
    ("edit", "changed", "words"),
    [
        (renumbered, None, "probably the same"),
        (
            partial(re.sub, r"(declare V0164 .*size=)64", r"\g<1>128"),
            True,
            "1 of them with another",
        ),
        (partial(re.sub, r"//.declare V0164 .*\n", ""), None, "may have been optimized away"),
    ],
)
def test_assembly_alone_tells_of_the_input_by_its_declarations(
    compare, tmp_path, edit, changed, words
):
    original = sample_file("lagrange", "*.asm")
    a, b = edited(original, tmp_path / "a", str), edited(original, tmp_path / "b", edit)
    (pair,) = compare(a, b)["pairs"]
    assert (pair["input_changed"], pair["trend"]) == (changed, "same")
    assert words in pair["input"]


@pytest.mark.parametrize("flags", [("--set", "cse.limit_bytes=3168"), ("--disable", "cse")])
def test_sharing_less_is_worse_for_onednn_whatever_the_peak(compare, grfscope, flags):
    (pair,) = compare(CONV, *flags)["pairs"]
    assert (pair["trend"], pair["input_changed"]) == ("worse", False)
    assert pair["b"]["peak_bytes"] < pair["a"]["peak_bytes"]
    assert "alloca" not in grfscope("compare", CONV, *flags).out


@pytest.mark.parametrize(("old", "new", "changed"), [("p", "q", False), ("* b", "* a", True)])
def test_onednns_input_is_judged_names_aside(compare, tmp_path, old, new, changed):
    text = "a.s32 = (nil)\nb.s32 = (nil)\np.s32 = (a * b)\nf(p, min(a, b), min(a, b))\n"
    write(tmp_path, {"a.txt": text, "b.txt": text.replace(old, new)})
    assert compare(tmp_path / "a.txt", tmp_path / "b.txt")["pairs"][0]["input_changed"] is changed


def test_a_peak_before_allocation_is_not_held_against_one_after(grfscope, tmp_path):
    final = edited(sample_file("lagrange", "*.asm"), tmp_path, str)
    out = grfscope("compare", SAMPLES["lagrange"], final).out
    assert "Same: neither spills" in out
    assert "peaks do not compare" in out
    assert "0 added, 0 removed, 0 changed" in out, "the folder's own .asm is lined up"


def test_the_diff_is_cut_short_unless_asked_for(grfscope):
    words = ("compare", SAMPLES["lagrange"], "--disable-b", "remat")
    short, whole = grfscope(*words).out, grfscope(*words, "--diff").out
    assert "--diff prints them" in short
    assert whole.count("// fill") > short.count("// fill")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "give a second path"),
        (["missing"], "missing"),
        (["--disable-b", "remat"], "needs the allocator's input"),
        (["--disable-b", "remat", "--no-model"], "--no-model"),
        (["--set-b", "remat.nothing=1"], "there is no option"),
    ],
)
def test_a_bad_request_is_refused(grfscope, tmp_path, words, message):
    ended = grfscope("compare", build(tmp_path, blur=0), *words)
    assert (ended.status, ended.out) == (2, "")
    assert message in ended.err


def test_vector_dumps_do_not_tell_whether_the_input_changed(grfscope, tmp_path):
    a, b = vector_folder(tmp_path / "a"), vector_folder(tmp_path / "b")
    result = grfscope("compare", a, b)
    assert "1 pair" in result.out and "A .regalloc dump has no code" in result.out
