import os

import pytest

from grfscope import loading
from grfscope.loading.names import file_name
from grfscope.report.listing import tally
from grfscope.support.errors import CancelledError, GrfscopeError, InputError
from grfscope.support.text import NOT_TEXT
from loading.made_up import SAMPLES, asm, copy_of, g4, only, stem, vector_folder, visaasm, write


@pytest.mark.parametrize(
    ("sample", "facts", "spill"),
    [
        ("bvh", ("trace", "DG2", 16, 128, "2022"), 256),
        ("sgemm", ("sgemm", "TGLLP", 16, 128, "2022"), 1600),
        ("lagrange", ("interpolate", "TGLLP", 16, 128, "2022"), 0),
        ("flags_dg2", ("apply_rules", "DG2", 16, 128, "2022"), 2464),
    ],
)
def test_a_sample_is_one_kernel_with_all_its_files(sample, facts, spill):
    kernel = only(SAMPLES[sample])
    found = kernel.facts
    assert (found.name, found.platform, found.simd, found.grf_count, found.profile) == facts
    assert (found.assumed, found.shipped, kernel.summary.spill_bytes) == ((), None, spill)
    files = {*kernel.g4, kernel.asm, kernel.visaasm, kernel.trace}
    dumps = {each for each in SAMPLES[sample].iterdir() if each.suffix not in (".cl", ".ll")}
    assert files == dumps


def test_a_single_file_takes_facts_from_its_siblings_and_opens_alone():
    dump = next(SAMPLES["bvh"].glob("*before.regAlloc.g4"))
    kernel = only(dump)
    assert kernel.machine == only(SAMPLES["bvh"]).machine
    assert (kernel.g4, kernel.asm, kernel.visaasm, kernel.trace) == ((dump,), None, None, None)


def test_suffixes_do_not_matter(tmp_path):
    folder = copy_of("lagrange", tmp_path)
    for path in list(folder.iterdir()):
        path.rename(f"{path}.txt")
    kernel = only(folder)
    assert kernel.summary.contents == (".asm", ".g4", ".visaasm")
    assert (len(kernel.g4), kernel.trace.name) == (3, "trace.log.txt")


def test_renamed_files_are_joined_by_their_kernel(tmp_path):
    write(tmp_path, {"one": asm(), "two": visaasm(), "three": g4(), "four": asm("other")})
    contents = {k.facts.name: k.summary.contents for k in loading.load([tmp_path]).kernels}
    assert contents == {"blur": (".asm", ".g4", ".visaasm"), "other": (".asm",)}


def test_old_pass_dumps_belong_to_the_last_attempt_in_the_folder_below(tmp_path):
    attempts = {f"dump/{stem(retry=retry)}.asm": asm(spill=64) for retry in (0, 1)}
    write(tmp_path, {**attempts, "blur.040.before.regAlloc.g4": g4()})
    kernels = loading.load([tmp_path]).kernels
    assert [(k.summary.retry, len(k.g4)) for k in kernels] == [(1, 1), (0, 0)]


def test_current_pass_dumps_belong_to_their_stem(tmp_path):
    attempts = {f"{stem(retry=retry)}.asm": asm(spill=64) for retry in (0, 1)}
    write(tmp_path, {**attempts, f"{stem()}.048.before.regAlloc.g4": g4()})
    assert {k.summary.retry: len(k.g4) for k in loading.load([tmp_path]).kernels} == {0: 1, 1: 0}


STAGES = ["040.before.regAlloc", "041.after.remat", "042.after.regAlloc", "044.after.regAlloc"]


@pytest.mark.parametrize(("stale_age", "kept", "doubts"), [(50, 3, 0), (100, 1, 1)])
def test_an_overwritten_series_keeps_one_compile(tmp_path, stale_age, kept, doubts):
    write(tmp_path, {f"{stem()}.asm": asm(), **{f"blur.{stage}.g4": g4() for stage in STAGES}})
    for stage, age in zip(STAGES, (100, 100, 100, stale_age), strict=True):
        os.utime(tmp_path / f"blur.{stage}.g4", (age, age))
    kernel = only(tmp_path)
    assert [path.name[5:-3] for path in kernel.g4] == STAGES[:kept]
    assert len(kernel.facts.assumed) == doubts


@pytest.mark.parametrize("series", ["area", f"{stem()}_f0"])
def test_a_stack_call_function_is_no_kernel_but_opens_by_name(tmp_path, series):
    dump = f"{series}.041.before.regAlloc.g4"
    callee = {f"{stem()}_f0.visaasm": visaasm("area", "global_function"), dump: g4("area")}
    write(tmp_path, {f"{stem()}.asm": asm(platform="SKL"), **callee})
    assert dump in only(tmp_path).summary.remarks[0]
    function = only(tmp_path / dump).facts
    assert (function.name, function.platform, function.assumed) == ("area", "SKL", ())


def test_the_visaasm_with_inline_scopes_is_preferred(tmp_path):
    suffixes = (".isaasm", ".inline.visaasm", ".visaasm")
    write(tmp_path, {stem() + suffix: visaasm() for suffix in suffixes})
    assert only(tmp_path).visaasm.name.endswith(".inline.visaasm")


def test_listings_without_a_trace_go_to_the_kernels_whose_code_they_hold(tmp_path):
    code = {name: f"    mov (16)  V1(0,0)<1>:d  0x{name}:d // $1:" for name in "abc"}
    files = {
        f"{stem(entry=n)}.040.before.regAlloc.g4": g4(name, f"{line}\n")
        for n, (name, line) in enumerate(code.items(), 1)
    }
    files["output.log"] = "".join(
        f"BB 0: (Pred:  Succ: )\n[7] \t{code[name]}&0:\nmax pressure: 7, 0 inst(s)\n"
        for name in "ac"
    )
    kernels = loading.load([write(tmp_path, files)]).kernels
    assert {each.facts.name for each in kernels if each.listing} == {"a", "c"}


def test_a_trace_goes_to_the_kernels_that_it_names(tmp_path):
    dumps = {f"{name}.040.before.regAlloc.g4": g4(name) for name in ("a", "b")}
    write(tmp_path, {**dumps, "out.txt": "--GRF RA iteration 0--b\n"})
    traces = {k.facts.name: k.trace for k in loading.load([tmp_path]).kernels}
    assert traces == {"a": None, "b": tmp_path / "out.txt"}


def test_namesakes_in_other_programs_are_other_kernels(tmp_path):
    other = stem(module="OCL_asm0123456789abcdef")
    write(tmp_path, {f"{stem()}.asm": asm(spill=32), f"{other}.asm": asm(spill=64)})
    groups = loading.attempts_by_kernel(loading.load([tmp_path]).kernels)
    assert [[k.summary.spill_bytes for k in group] for group in groups] == [[64], [32]]


def test_broken_files_are_reported_and_the_rest_open(tmp_path):
    broken = {"a.asm": "//.kernel cut\n//.platform", "b.g4": b"\1\0\0\2", "c.visaasm": ""}
    write(tmp_path, {**broken, "good.asm": asm(), "notes.md": "Nothing.", "photo": b"\1\0\0\2"})
    opened = loading.load([tmp_path])
    assert [kernel.facts.name for kernel in opened.kernels] == ["blur"]
    assert sorted(problem.removeprefix(f"{tmp_path}{os.sep}") for problem in opened.problems) == [
        "a.asm:2: the assembly is cut off: nothing follows its header",
        f"b.g4:1: {NOT_TEXT}",
        "c.visaasm:1: the file is empty",
    ]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_or_a_link_loop_in_a_folder_does_not_hang(tmp_path):
    write(tmp_path, {"good.asm": asm()})
    os.mkfifo(tmp_path / "pipe.asm")
    (tmp_path / "loop").symlink_to(tmp_path)
    opened = loading.load([tmp_path])
    assert (len(opened.kernels), len(opened.problems)) == (1, 1)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.g4").open("wb") as file:
        file.truncate(512 * 1024 * 1024 + 1)
    with pytest.raises(InputError, match=r"huge\.g4: the file is over the limit of 512 MB"):
        loading.load([tmp_path / "huge.g4"])


def test_a_disassembly_without_text_says_how_to_get_it(tmp_path):
    (tmp_path / "blur_KernelHeap.dat").write_bytes(bytes(64))
    with pytest.raises(InputError, match="could not load IGA, so run `iga64 -d`"):
        loading.load([tmp_path])


def test_a_folder_without_dumps_points_to_its_source(tmp_path):
    write(tmp_path, {"blur.cl": "kernel void blur() {}"})
    with pytest.raises(InputError, match=r"no kernel dump in it; open blur\.cl itself"):
        loading.load([tmp_path])


def test_progress_cancels(tmp_path):
    def cancel(step):
        raise CancelledError

    with pytest.raises(CancelledError):
        loading.load([SAMPLES["bvh"]], progress=cancel)


def test_kernels_are_chosen_by_whole_or_partial_name(tmp_path):
    spills = {"_ZTSN2fx4BlurIfEE": 32, "blur": 0, "blur_wide": 64}
    write(tmp_path, {f"{at}.asm": asm(*each) for at, each in enumerate(spills.items())})
    kernels = loading.load([tmp_path]).kernels
    wanted = {None: "blur_wide", "blur": "blur", "Blur<float>": "_ZTSN2fx4BlurIfEE"}
    wanted["b*wide"] = "blur_wide"
    assert {name: loading.choose_kernel(kernels, name).facts.name for name in wanted} == wanted
    with pytest.raises(GrfscopeError, match="the files hold blur_wide, fx::Blur<float>, blur"):
        loading.choose_kernel(kernels, "sharpen")


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("k.042.after.Spill_GRF.1.g4.txt", ("k", 0, None, 42, "after.Spill_GRF.1")),
        ("before.regAlloc.g4", ("", 0, None, None, "before.regAlloc")),
        (f"{stem(32, 2)}.inline.visaasm", (stem(32, 2), 2, 32, None, "")),
        ("VC_asm00aa11bb22cc33dd_gemm.asm", ("VC_asm00aa11bb22cc33dd_gemm", 0, None, None, "")),
    ],
)
def test_file_names(tmp_path, name, parts):
    found = file_name(tmp_path / name)
    assert (found.stem, found.retry, found.simd, found.number, found.stage) == parts


@pytest.mark.parametrize(("has_asm", "first"), [(False, "vector"), (True, "gen")])
def test_both_levels_of_a_vector_compile_are_one_kernel(tmp_path, has_asm, first):
    kernels = loading.load([vector_folder(tmp_path, has_asm=has_asm)]).kernels
    (levels,) = loading.attempts_by_kernel(kernels)
    assert loading.choose_kernel(kernels, None).facts.level == first
    assert [loading.other_level(each, kernels) for each in levels] == levels[::-1]
    assert tally(kernels).startswith(("1 kernel.", "1 kernel;"))
    assert (".ll", ".regalloc") in [each.summary.contents for each in levels]


def test_the_levels_of_different_compiles_stay_apart(tmp_path):
    folder = vector_folder(tmp_path)
    write(tmp_path, {"other/chain.visaasm": next(folder.glob("*.visaasm")).read_text()})
    next(folder.glob("*.visaasm")).unlink()
    kernels = loading.load([tmp_path]).kernels
    assert len(loading.attempts_by_kernel(kernels)) == 2
    assert loading.other_level(kernels[0], kernels) is None


def test_a_kernel_appended_to_the_drivers_file_is_listed_too(tmp_path):
    write(tmp_path, {f"{stem()}.asm": asm() + asm("sharpen", spill=640)})
    sizes = {each.facts.name: each.summary.spill_bytes for each in loading.load([tmp_path]).kernels}
    assert sizes == {"blur": 0, "sharpen": 640}
