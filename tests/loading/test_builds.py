import json
import os
import shutil

import pytest

from gen.recorded.compiles import folder as compiled
from grfscope import loading
from grfscope.options.settings import Options
from grfscope.report.as_json import report_json
from grfscope.report.listing import listing
from grfscope.saved import workspace
from grfscope.support.errors import GrfscopeError
from loading.made_up import MODULE, SAMPLES, asm, copy_of, only, stem, write, zeinfo

needs_ocloc = pytest.mark.skipif(shutil.which("ocloc") is None, reason="needs ocloc")


def text_of(sample, pattern):
    return next(SAMPLES[sample].glob(pattern)).read_text()


def with_registers(text, count):
    text = text.replace("numGRF=128", f"numGRF={count}")
    return text.replace("-linker 0", f"-TotalGRFNum {count}")


def builds(*paths):
    groups = loading.attempts_by_kernel(loading.load(list(paths)).kernels)
    return [[(k.summary.spill_bytes, k.facts.shipped) for k in group] for group in groups]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (asm(spill=1600, platform="TGLLP"), asm(platform="PVCXT")),
        (with_registers(asm(spill=1600), 128), with_registers(asm(), 256)),
        (asm(spill=1600), asm()),
    ],
    ids=["device", "registers", "unstated options"],
)
def test_a_retry_left_by_another_build_is_not_discarded(tmp_path, earlier, later):
    listed = zeinfo(("blur", 16, {}))
    listed = listed.replace("128", "256") if "256" in later else listed
    files = {f"{stem(retry=1)}.asm": earlier, f"{stem()}.asm": later, f"{MODULE}.zeinfo": listed}
    assert builds(write(tmp_path, files)) == [[(1600, None)], [(0, True)]]
    for kernel in loading.load([tmp_path]).kernels:
        assert "has overwritten files" in kernel.summary.remarks[0]


@pytest.mark.parametrize(
    "names",
    [("a.asm", "b.asm"), ("k.asm", "k.asm.txt"), (f"{stem()}.asm", f"{stem()} (1).asm")],
)
def test_renamed_copies_are_builds_of_their_own(tmp_path, names):
    write(tmp_path, dict(zip(names, (asm(), asm(spill=896)), strict=True)))
    write(tmp_path, {f"{MODULE}.zeinfo": zeinfo(("blur", 16, {}))})
    assert builds(tmp_path) == [[(896, None)], [(0, True)]]
    assert listing(loading.load([tmp_path]).kernels)[1].endswith(names[1])


@pytest.mark.parametrize("newest", ["bvh", "sgemm"])
def test_pass_dumps_go_to_the_program_that_declares_the_same(tmp_path, newest):
    files = {path.name: path.read_text() for path in SAMPLES["sgemm"].glob("*.g4")}
    files["sgemm.asm"] = text_of("sgemm", "*.asm")
    files["bvh.asm"] = text_of("bvh", "*.asm").replace("//.kernel trace", "//.kernel sgemm")
    files["input.txt"] = text_of("sgemm", "*.visaasm")
    os.utime(write(tmp_path, files) / f"{newest}.asm", (2**31, 2**31))
    found = {k.asm.name: k.summary.contents for k in loading.load([tmp_path]).kernels}
    assert found == {"sgemm.asm": (".asm", ".g4", ".visaasm"), "bvh.asm": (".asm",)}


def test_a_shared_stem_does_not_join_the_files_of_two_builds(tmp_path):
    other = text_of("bvh", "*.visaasm").replace('.kernel "trace"', '.kernel "sgemm"')
    write(tmp_path, {f"{stem()}.asm": text_of("sgemm", "*.asm"), f"{stem()}.visaasm": other})
    groups = loading.attempts_by_kernel(loading.load([tmp_path]).kernels)
    assert [[k.summary.contents for k in each] for each in groups] == [[(".asm",)], [(".visaasm",)]]


def test_a_build_of_which_one_dump_is_left_has_no_known_size(tmp_path):
    folder = copy_of("lagrange", tmp_path)
    clean = sorted(folder.glob("*.g4"))
    stale = text_of("sgemm", "*after.regAlloc.g4").replace(".kernel sgemm", ".kernel interpolate")
    write(folder, {"interpolate.047.after.regAlloc.g4": stale})
    kernel, lost = loading.load([folder]).kernels
    assert (list(kernel.g4), kernel.summary.spill_bytes) == (clean, 0)
    assert lost.summary.spill_bytes is None
    assert "A later build has overwritten" in lost.summary.why_unknown


def test_a_neighbour_lends_its_target_and_no_result():
    kernel = only(next(SAMPLES["lagrange"].glob("*before.regAlloc.g4")))
    assert (kernel.facts.assumed, kernel.summary.spill_bytes, kernel.recorded()) == ((), None, None)
    assert kernel.model(Options().with_pass("remat", False)).outcome.spill_bytes == 896


@pytest.mark.parametrize("suffix", [".visaasm", ".isaasm", ".inline.visaasm"])
def test_a_named_file_opens_beside_its_twins(tmp_path, suffix):
    code = text_of("lagrange", "*.visaasm")
    write(tmp_path, {stem() + each: code for each in (".visaasm", ".isaasm", ".inline.visaasm")})
    assert only(tmp_path / (stem() + suffix)).visaasm.name == stem() + suffix


@pytest.mark.parametrize("name", ["a.zeinfo", "b.zeinfo", f"{MODULE}.zeinfo"])
def test_a_named_zeinfo_opens_beside_equal_ones(tmp_path, name):
    listed = zeinfo(("blur", 16, {"spill_size": 64}))
    write(tmp_path, dict.fromkeys(("a.zeinfo", "b.zeinfo", f"{MODULE}.zeinfo"), listed))
    assert only(tmp_path / name).facts.path.name == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("pattern", ["*.asm", "*.visaasm", "*before.regAlloc.g4"])
def test_every_kernel_of_a_file_is_read(tmp_path, pattern, encoding):
    both = text_of("lagrange", pattern) + text_of("sgemm", pattern)
    path = write(tmp_path, {"both": both.encode(encoding)}) / "both"
    kernels = loading.load([path]).kernels
    runs = {k.facts.name: k.recorded() or k.model(Options()) for k in kernels}
    assert {name: run.outcome.spill_bytes for name, run in runs.items()} == {
        "interpolate": 0,
        "sgemm": 1600,
    }
    assert {each.facts.path for each in kernels} == {path}


def test_a_broken_second_kernel_is_reported_at_its_line_in_the_file(tmp_path):
    write(tmp_path, {"both.asm": asm() + "//.kernel cut\n//.platform"})
    (problem,) = loading.load([tmp_path]).problems
    assert problem.startswith(f"{tmp_path / 'both.asm'}:{asm().count(chr(10)) + 2}: ")


def test_the_frames_of_a_kernel_and_its_callee_add_up(tmp_path):
    code = next(compiled("stack_calls").glob("*.asm")).read_text()
    at = code.rindex("//.declare be_fp")
    slot = (
        "//.declare V9000 (9000)  rf=r size=64 type=f align=16 words (spilled -> Scratch[2x32])\n"
    )
    kernel = only(write(tmp_path, {"k.asm": code[:at] + slot + code[at:]}))
    assert kernel.summary.spill_bytes == kernel.recorded().outcome.spill_bytes == 2240 + 128


@needs_ocloc
def test_a_kernel_whose_callee_alone_spills_has_one_size(tmp_path):
    source = """
    float heavy(global float *t, int id, int depth) {
        float w[70], s = 0;
        _Pragma("unroll") for (int i = 0; i < 70; i++) w[i] = t[i * depth + id];
        for (int p = 0; p < depth; p++) {
            _Pragma("unroll") for (int i = 0; i < 70; i++) { s = fma(s, w[i], s); w[i] += s; }
        }
        return depth ? s + heavy(t, id + 1, depth - 1) * heavy(t, id + 2, depth - 1) : s;
    }
    __attribute__((intel_reqd_sub_group_size(16)))
    kernel void light(global float *t, int n) { t[0] = heavy(t, get_global_id(0), n); }
    """
    write(tmp_path, {"k.cl": source})
    kernel = only(tmp_path / "k.cl", build=loading.CompileSettings(device="tgllp"))
    function = only(*kernel.asm.parent.glob("heavy.*.g4"))
    series = only(*(p for p in kernel.asm.parent.iterdir() if p.suffix in (".g4", ".visaasm")))
    for each in (kernel, only(kernel.asm), series):
        sizes = each.summary.spill_bytes, each.recorded().outcome.spill_bytes
        assert sizes == (function.summary.spill_bytes,) * 2
    assert function.summary.spill_bytes > 0


@pytest.mark.parametrize(("is_finished", "size"), [(True, 1600), (False, None)])
@pytest.mark.parametrize("cut_after", ["max pressure", "--current spill size"])
def test_a_trace_that_breaks_off_gives_no_part_of_the_size(tmp_path, is_finished, size, cut_after):
    folder = copy_of("sgemm", tmp_path)
    trace = (folder / "trace.log").read_text()
    write(folder, {"trace.log": trace[: trace.index("\n", trace.index(cut_after)) + 1]})
    for path in [*folder.glob("*.asm"), *([] if is_finished else folder.glob("*after.regA*"))]:
        path.unlink()
    kernel = only(folder)
    assert kernel.summary.spill_bytes == kernel.recorded().outcome.spill_bytes == size


def test_a_build_is_chosen_by_its_target_or_path(tmp_path):
    command = json.dumps({"command": ["ocloc", "-device", "acm-g10,pvc"]})
    dumps = {"1": asm(spill=32), "2": asm(platform="PVCXT"), "big": with_registers(asm(), 256)}
    for name, text in dumps.items():
        write(tmp_path / name, {f"{stem()}.asm": text, "capture.json": command})
    kernels = loading.load([tmp_path]).kernels

    def chosen(name):
        return [each.facts.path.parent.name for each in loading.named_kernels(kernels, name)]

    names = ("blur@pvc", "blur@dg2,128", "@256", "blur@acm-g10", "blur@big")
    assert list(map(chosen, names)) == [["2"], ["1"], ["big"], ["1", "big"], ["big"]]
    with pytest.raises(GrfscopeError, match="there are acm-g10,128,simd16; pvc,128,simd16"):
        chosen("blur@xe2")
    entries = json.loads(report_json(kernels, {}, ()))["kernels"]
    assert [each["device"] for each in entries] == ["acm-g10", "pvc", "acm-g10"]
    assert listing(kernels)[0].split()[:2] == ["Kernel", "Device"]


@needs_ocloc
def test_a_source_is_compiled_for_each_device(tmp_path):
    write(tmp_path, {"k.cl": "kernel void k(global int *p) { p[get_global_id(0)] = 1; }"})
    opened = loading.load([tmp_path / "k.cl"], build=loading.CompileSettings(device="tgllp,pvc"))
    found = {(k.summary.device, k.facts.platform) for k in opened.kernels if k.facts.shipped}
    assert (found, opened.problems) == ({("tgllp", "TGLLP"), ("pvc", "PVCXT")}, ())


def test_a_workspace_counts_series_in_the_order_of_their_paths(tmp_path):
    for name, sample in (("a", "lagrange"), ("b", "sgemm")):
        for path in SAMPLES[sample].glob("*.g4"):
            write(tmp_path / name, {path.name: ".kernel k\n" + path.read_text().partition("\n")[2]})
    kernels = loading.load([tmp_path]).kernels
    assert [each.summary.spill_bytes for each in kernels] == [1600, 0]
    assert workspace.attempts_of(kernels, "k") == list(kernels[::-1])
