"""Files, lines and inlined calls in reports."""

import json
import shutil

import pytest

import with_header
from grfscope import load
from grfscope.options.settings import Options

needs_ocloc = pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
MAIN = """#include "sum.h"
__attribute__((intel_reqd_sub_group_size(16)))
kernel void k(global float *out, global float *in, int n) {
  sum(out, in, n);
}
"""
HEADER = """__attribute__((always_inline)) void sum(global float *out, global float *in, int n) {
  float acc[66] = {0};
  for (int k = 0; k < n; k++) {
    float x = in[k + get_global_id(0)];
    #pragma unroll
    for (int i = 0; i < 66; i++) acc[i] = acc[i] * x + i;
  }
  #pragma unroll
  for (int i = 0; i < 66; i++) out[get_global_id(0) + i * n] = acc[i];
}
"""


@pytest.mark.parametrize("pattern", ["*.g4", "*.asm"])
def test_every_stage_has_each_line_under_its_own_file(tmp_path, pattern):
    kernel = load(with_header.dumps(tmp_path, pattern), platform="dg2").kernels[0]
    for run in filter(None, (kernel.recorded(), kernel.model(Options()))):
        for stage in (run.main_stage, run.final_stage):
            places = {line.location for line in run.view(stage).lines if line.location}
            assert {each.file for each in places} == {"bvh_trace.cl", "walk.h"}
            assert all(each.file == with_header.file_of(each.line) for each in places)


def test_the_first_file_of_a_2022_dump_is_the_one_that_it_ends_in(tmp_path):
    dump = next(with_header.dumps(tmp_path, "*before.regAlloc.g4").iterdir())
    head, _, rest = dump.read_text().partition("// File: /ci/walk.h")
    head = head.replace("// File: /ci/bvh_trace.cl", "")
    dump.write_text(f"{head}// File: /ci/walk.h{rest}// File: /ci/bvh_trace.cl\n")
    view = load(dump, platform="dg2").kernels[0].model(Options()).view("input")
    assert next(line.location.file for line in view.lines if line.location) == "bvh_trace.cl"


def test_a_named_g4_takes_its_files_name_from_the_visaasm_beside_it():
    kernel = load(*with_header.BVH.glob("*.g4")).kernels[0]
    run = kernel.recorded()
    assert kernel.visaasm is None
    assert {each.location.file for each in run.values.values() if each.location} == {"bvh_trace.cl"}


def test_a_printed_stage_keeps_its_files(grfscope, tmp_path):
    folder = with_header.dumps(tmp_path, "*before.regAlloc.g4")
    printed = load(folder, platform="dg2").kernels[0].model(Options()).text("input")
    assert "// File: /ci/walk.h" in printed and "// File: /ci/bvh_trace.cl" in printed


def test_json_has_a_size_and_a_location_for_each_spilled_name(grfscope, tmp_path):
    ended = grfscope("report", with_header.dumps(tmp_path, "*.g4", "*.asm"), "--format", "json")
    for origin in ("recorded", "model"):
        outcome = json.loads(ended.out)["kernels"][0][origin]
        values = outcome["spilled_values"]
        assert [each["name"] for each in values] == outcome["spilled"] != []
        assert {each["bytes"] for each in values} == {64}
        places = [each["location"] for each in values]
        assert all(each["file"] == with_header.file_of(each["line"]) for each in places)


@pytest.mark.parametrize(
    ("intact", "damage"), [("    mad (16)", "    garbage"), ("Scratch[0x32]  ", "garbage  ")]
)
def test_a_damaged_stage_is_named_and_costs_json_nothing(grfscope, tmp_path, intact, damage):
    folder = with_header.dumps(tmp_path, "*.g4", "*.asm")
    whole = json.loads(grfscope("report", folder, "--format=json").out)
    stage = next(folder.glob("*Spill_GRF.1.g4"))
    stage.write_text(stage.read_text().replace(intact, damage, 1))
    damaged = json.loads(grfscope("report", folder, "--format=json").out)
    assert damaged["kernels"][0]["recorded"] == whole["kernels"][0]["recorded"]
    (problem,) = damaged["problems"]
    assert stage.name in problem and "garbage" in problem
    why = grfscope("why", folder)
    assert why.status == 0 and f"left out {problem}" in why.err


def test_source_dir_finds_files_that_have_moved(tmp_path):
    def whole(**more):
        run = load(tmp_path / "dumps", **more).kernels[0].recorded()
        return [each.is_whole for each in run.view(run.main_stage).sources.files.values()]

    with_header.dumps(tmp_path, "*.asm")
    assert (whole(), whole(source_dirs=[tmp_path / "src"])) == ([False, False], [True, True])


def test_a_source_dir_that_is_no_folder_is_refused(grfscope, tmp_path):
    ended = grfscope("report", with_header.BVH, "--source-dir", tmp_path / "gone")
    assert ended.status == 2 and "gone: No such file" in ended.err


def test_vector_code_keeps_its_inlined_calls(tmp_path):
    (tmp_path / "k.ll").write_text(
        "define dllexport spir_kernel void @k(<8 x i32> %a) #0 {\n"
        "  %b = add <8 x i32> %a, %a, !dbg !6\n  ret void\n}\n"
        'attributes #0 = { "CMGenxMain" }\n'
        '!1 = !DIFile(filename: "k.cpp")\n!2 = distinct !DISubprogram(file: !1)\n'
        '!3 = !DIFile(filename: "rows.h")\n!4 = distinct !DISubprogram(file: !3)\n'
        "!5 = !DILocation(line: 7, scope: !2)\n"
        "!6 = !DILocation(line: 9, scope: !4, inlinedAt: !5)\n"
    )
    view = load(tmp_path / "k.ll").kernels[0].model(Options()).view("input")
    assert view.lines[1].location.with_calls == "rows.h:9, inlined at k.cpp:7"


@needs_ocloc
def test_an_accumulator_in_a_header_has_the_line_of_its_update_and_the_call(tmp_path):
    (tmp_path / "my kernel.cl").write_text(MAIN)
    (tmp_path / "sum.h").write_text(HEADER)
    run = load(tmp_path / "my kernel.cl").kernels[0].recorded()
    spilled = [each for each in run.values.values() if each.name in run.outcome.spilled]
    places = [each.location.with_calls for each in spilled if each.location]
    assert max(places, key=places.count) == "sum.h:6, inlined at my kernel.cl:4"
    view = run.view(run.main_stage)
    assert [str(loop.location) for loop in view.loops] == ["sum.h:3"]
    assert [each.is_whole for each in view.sources.files.values()] == [True, True]
