import json
import re
import shutil

import pytest

from grfscope import loading
from grfscope.options.settings import Options
from grfscope.queries.advice import Action, carried_values
from grfscope.tuning import search
from grfscope.tuning.experiments import distance

needs_ocloc = pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
ACCUMULATOR = """\
__attribute__((intel_reqd_sub_group_size(16)))
kernel void k(global const float *in, global const float *w, global float *o, int n) {
  int g = get_global_id(0);
  float q[QUERY], acc[SUMS];
  #pragma unroll
  for (int i = 0; i < QUERY; i++) q[i] = in[g * QUERY + i];
  #pragma unroll
  for (int i = 0; i < SUMS; i++) acc[i] = 0;
  for (int k = 0; k < n; k++) {
    float s = 0;
    #pragma unroll
    for (int i = 0; i < QUERY; i++) s += q[i] * w[k + i];
    #pragma unroll
    for (int i = 0; i < SUMS; i++) acc[i] = acc[i] * s + i;
  }
  #pragma unroll
  for (int i = 0; i < SUMS; i++) o[g * SUMS + i] = acc[i];
}
"""


def compiled(folder, query, sums):
    source = folder / f"k{query}_{sums}.cl"
    source.write_text(ACCUMULATOR.replace("QUERY", str(query)).replace("SUMS", str(sums)))
    return loading.choose_kernel(loading.load([source]).kernels, None)


@needs_ocloc
def test_what_a_loop_only_reads_is_reloaded_and_what_it_carries_may_shrink(tmp_path):
    found = distance(compiled(tmp_path, 32, 36), Options())
    assert [(each.action, each.variable.name) for each in found.advice] == [(Action.RELOAD, "q")]
    assert [(each.action, each.variable.name) for each in found.alternative] == [("shrink", "acc")]


@needs_ocloc
def test_an_array_of_the_advised_size_does_not_spill(tmp_path):
    *_, shrink = distance(compiled(tmp_path, 1, 72), Options()).advice
    assert (shrink.action, shrink.variable.name) == (Action.SHRINK, "acc")
    assert 48 <= shrink.elements_left < 63
    assert compiled(tmp_path, 1, shrink.elements_left).summary.spill_bytes == 0


@pytest.mark.parametrize("name", ["bvh", "sgemm"])
def test_a_carried_value_is_never_shortened(sample, name):
    run = sample(name).model(Options())
    view = run.view(run.main_stage)
    carried = carried_values(view, view.ranges)
    advice = distance(sample(name), Options()).advice
    shortened = {v.id for each in advice if each.action is not Action.SHRINK for v in each.values}
    assert advice and carried and not shortened & carried


@pytest.fixture
def misrecorded(samples, tmp_path, monkeypatch):
    """A sample's input for the model, beside an .asm that is edited to spill otherwise."""
    monkeypatch.setattr(search, "_SINGLE_EDITS", 1)
    monkeypatch.setattr(search, "_ADDED_EDITS", ())

    def make(edit):
        shutil.copy(next((samples / "sgemm").glob("*.visaasm")), tmp_path)
        asm = next((samples / "sgemm").glob("*.asm"))
        (tmp_path / asm.name).write_text(edit(asm.read_text()))
        return tmp_path

    return make


def test_a_distant_model_says_so_first_and_advises_only_on_recorded_spills(run, misrecorded):
    folder = misrecorded(lambda text: re.sub(r"spill size \d+", "spill size 9600", text))
    words = "tune", folder, "--no-confirm", "--jobs", 1
    assert run(*words)[1].splitlines()[1].startswith("The model is far from the record")
    tuned = json.loads(run(*words, "--format", "json")[1])
    advised = {name for each in tuned["distance"]["advice"] for name in each["values"]}
    recorded = loading.load([folder]).kernels[0].recorded().outcome.spilled
    assert "9,600 B" in tuned["warning"] and advised and advised <= set(recorded)


def test_spills_that_only_the_model_has_get_no_advice(run, misrecorded):
    folder = misrecorded(lambda text: re.sub(r"//\.spill size \d+\n", "", text))
    tuned = json.loads(run("tune", folder, "--jobs", 1, "--format", "json")[1])
    assert "the compiler spilled nothing" in tuned["warning"] and tuned["model"]["spill_bytes"]
    assert tuned["suggestions"] == tuned["distance"]["advice"] == []


@needs_ocloc
def test_uses_that_are_far_apart_each_get_their_reload(tmp_path, run):
    again = "    #pragma unroll\n    for (int i = 0; i < QUERY; i++) acc[0] *= q[i] + s;\n  }\n"
    filler = "    #pragma unroll\n    for (int i = 0; i < 60; i++) s = s * s + w[k];\n"
    text = ACCUMULATOR.replace("+ i;\n  }\n", f"+ i;\n{filler}{again}")
    (tmp_path / "k.cl").write_text(text.replace("QUERY", "32").replace("SUMS", "36"))
    said = " ".join(run("why", tmp_path / "k.cl")[1].split())
    assert "Load it before k.cl:12 and again before k.cl:18" in said and "volatile" in said
