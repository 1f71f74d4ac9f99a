import json
import re
import shutil

import pytest

from grfscope import loading
from grfscope.target.switches import NO_RETRY
from grfscope.tuning import compiler_search, search
from grfscope.tuning.measurements import measure
from grfscope.views.runs import no_progress

HEADER = """\
inline float spread(global const float *in) {
    float mean = 0, sum = 0;
    #pragma unroll
    for (int i = 0; i < 72; i++) mean = mean * 0.5f + in[i * 4099];
    #pragma unroll
    for (int i = 0; i < 72; i++) sum = sum * in[i * 4099] - mean;
    return sum;
}
"""
SOURCE = """\
#include "spread.h"
__attribute__((intel_reqd_sub_group_size(16)))
kernel void k(global const float *in, global float *out) {
    out[get_global_id(0)] = spread(in + get_global_id(0));
}
"""


@pytest.fixture
def few_steps(monkeypatch):
    monkeypatch.setattr(compiler_search, "likely_edits", lambda _: ())
    monkeypatch.setattr(compiler_search, "target_edits", lambda *_: ())
    monkeypatch.setattr(compiler_search, "SWITCHES", (NO_RETRY,))
    monkeypatch.setattr(compiler_search, "_ADDED_STEPS", ())
    monkeypatch.setattr(compiler_search, "_PARTIAL_COUNTS", ())
    monkeypatch.setattr(search, "_SINGLE_EDITS", 0)


def suggestions(run, *words):
    status, out, err = run("tune", *words, "--compiler-only", "--format", "json", "--jobs", 1)
    assert status == 0, err
    return json.loads(out)["suggestions"]


def recorded_bytes(run, path, arguments):
    _, out, _ = run("report", path, "--format", "json", "--no-model", *arguments)
    return json.loads(out)["kernels"][0]["recorded"]["spill_bytes"]


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
def test_a_loop_in_a_header_gets_a_patch_and_the_files_stay_as_they_are(run, tmp_path, few_steps):
    source, header = tmp_path / "k.cl", tmp_path / "inc" / "spread.h"
    header.parent.mkdir()
    source.write_text(SOURCE)
    header.write_text(HEADER)
    best = suggestions(run, source, "--device=tgllp", f"--build-options=-I {header.parent}")[0]
    assert re.fullmatch(r"do not unroll the loop at spread.h:[46]", best["title"])
    assert best["compiler"]["before"]["traffic"] > best["compiler"]["after"]["traffic"] == 0
    assert "\n-    #pragma unroll\n+    #pragma unroll 1\n" in best["patch"]["text"]
    assert best["patch"]["folder"] == str(header.parent) and not best["costs_occupancy"]
    assert recorded_bytes(run, source, best["arguments"]) == 0
    assert (source.read_text(), header.read_text()) == (SOURCE, HEADER)
    assert sorted(tmp_path.rglob("*")) == [header.parent, header, source]


def test_dumps_show_without_a_compiler_that_the_retry_is_worse(run, samples, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    [retry] = (samples / "bvh").glob("*.asm")
    shutil.copy(retry, tmp_path)
    first = re.sub(r".*scratch space fill.*\n", "", retry.read_text())
    first = re.sub(r"spill size \d+", "spill size 64", first)
    (tmp_path / retry.name.replace("_1_simd", "_simd")).write_text(first)
    [only] = suggestions(run, tmp_path)
    assert only["how"] == ["IGC_DisableRecompilation=1"]
    assert (only["compiler"]["compiler"], only["fills"]) == ("Recorded", 0)
    assert recorded_bytes(run, tmp_path, only["arguments"]) == only["spill_bytes"] == 64


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
def test_calling_a_function_twice_does_not_pass_for_half_the_traffic(tmp_path):
    source = tmp_path / "k.cl"
    (tmp_path / "spread.h").write_text(HEADER.replace("inline", "__attribute__((noinline))"))
    source.write_text(SOURCE.replace("= spread(", "= spread(in + 5 * get_global_id(0)) + spread("))
    kernel = loading.load([source], build=loading.CompileSettings(None, "tgllp")).kernels[-1]
    once, per_call = (measure(kernel, 16, no_progress, each).figures for each in (False, True))
    assert 1.9 * once.traffic < per_call.traffic <= 2 * once.traffic
