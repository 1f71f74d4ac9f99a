import json
import lzma
import shutil
from pathlib import Path

import pytest

from grfscope import loading
from grfscope.options.settings import Options
from grfscope.tuning import compiler_search, experiments, search
from grfscope.tuning.changes import Edit
from grfscope.tuning.experiments import tune
from grfscope.tuning.figures import Figures
from grfscope.tuning.trials import Trial
from grfscope.views.runs import Overrides, no_progress

BLUR = Path(__file__).with_name("depth_blur.039.before.regAlloc.g4.xz")
WIDE = """
__kernel void wide(__global double *data, int rounds) {
    int id = get_global_id(0);
    double v[34];
    #pragma unroll
    for (int i = 0; i < 34; i++) v[i] = data[i * 4096 + id];
    for (int r = 0; r < rounds; r++) {
        #pragma unroll
        for (int i = 0; i < 34; i++) v[i] = v[i] * v[(i + 1) % 34] + 1.0;
    }
    #pragma unroll
    for (int i = 0; i < 34; i++) data[i * 4096 + id] = v[i];
}
"""


@pytest.fixture
def targets_only(monkeypatch):
    """Leave out the thresholds and the distance, which take most of the time."""
    monkeypatch.setattr(search, "_SINGLE_EDITS", 0)
    monkeypatch.setattr(search, "_ADDED_EDITS", ())
    monkeypatch.setattr(compiler_search, "likely_edits", lambda _: ())
    monkeypatch.setattr(compiler_search, "SWITCHES", ())
    monkeypatch.setattr(compiler_search, "unroll_candidates", lambda *_: [])
    monkeypatch.setattr(experiments, "find_distance", lambda *_, **__: None)


def predicting(monkeypatch, figures):
    """Stand in for the model: `figures` has traffic and bytes by the arguments of a run."""

    def trial(bench, progress, *, options, passes, only):
        traffic, size = figures.get(" ".join(options.arguments()), figures[""])
        leads = Edit("remat", False), Edit("split-loops", False), Edit("remat.max_uses", 2)
        return Trial(Figures(traffic, size, 0, 0), None, 0, leads)

    # The made-up figures are not to be held against the sample's record.
    monkeypatch.setattr(search.TunedKernel, "is_comparable", False)
    monkeypatch.setattr(search, "run_trial", trial)


def reported_bytes(run, path, arguments):
    status, out, _ = run("report", path, "--format", "json", *arguments)
    assert status == 0
    return json.loads(out)["kernels"][0]["model"]["spill_bytes"]


def test_suggestions_come_best_first_and_reproduce_through_their_arguments(run, samples):
    status, out, err = run(
        "tune", samples / "bvh", "--format", "json", "--no-confirm", "--jobs", 2,
        "--set", "spill-cleanup.window=8",
    )  # fmt: skip
    found = json.loads(out)
    traffic = [each["traffic"] for each in found["suggestions"]]
    assert status == 0 and "so far: " in err
    assert traffic == sorted(traffic) and traffic[-1] <= found["model"]["traffic"]
    best = found["suggestions"][0]
    assert best["arguments"] == ["--set", "spill-cleanup.window=8", "--grf", "256"]
    assert best["possible_today"] and "4 threads per EU instead of 8" in best["price"][0]
    assert "-cl-intel-256-GRF-per-thread" in best["how"][0]
    for each in found["suggestions"][:2]:
        assert reported_bytes(run, samples / "bvh", each["arguments"]) == each["spill_bytes"]


def test_only_far_less_traffic_is_worth_more_bytes(sample, monkeypatch):
    figures = {"": (90, 512), "--disable remat": (70, 576), "--set remat.max_uses=2": (80, 512)}
    predicting(monkeypatch, figures | {"--disable split-loops": (10, 544)})
    tuning = tune(sample("lagrange"), Options(), confirm=False, jobs=1)
    best, other = tuning.suggestions
    assert (best.change.title, other.change.title) == ("split-loops off", "remat.max_uses = 2")
    assert best.price[0] == "The spill size grows from 512 B to 544 B."


def test_a_small_difference_from_the_record_is_only_a_note(sample):
    tuned = search.TunedKernel(sample("sgemm"), Options(), no_progress)
    near = Figures(90, 1664, 0, 0)
    assert tuned.doubt(near, no_progress) is None
    assert [*tuned.notes(near)] == ["The compiler spilled 1,600 B, where the model has 1,664 B."]


@pytest.mark.parametrize(("both", "edits"), [(499, 1), (450, 2)])
def test_a_second_edit_must_be_worth_it(sample, monkeypatch, both, edits):
    figures = {"": (900, 64), "--disable remat": (500, 64), "--disable split-loops": (890, 64)}
    predicting(monkeypatch, figures | {"--disable remat --disable split-loops": (both, 64)})
    best = tune(sample("lagrange"), Options(), confirm=False, jobs=1).suggestions[0]
    assert len(best.change.edits) == edits


def test_an_estimate_says_so(run, samples):
    _, out, _ = run("tune", next((samples / "lagrange").glob("*.visaasm")), "--jobs", 1)
    assert "an estimate from the .visaasm" in out


def test_it_finds_that_remat_can_do_harm(tmp_path):
    path = tmp_path / BLUR.stem
    path.write_bytes(lzma.decompress(BLUR.read_bytes()))
    [kernel] = loading.load([path], Overrides("skl", 8)).kernels
    partial = []
    tuning = tune(kernel, Options(), found=partial.append, jobs=1)
    today, later = tuning.lists.values()
    [off] = [each for each in today if each.options.arguments() == ["--disable", "remat"]]
    assert off.figures.spill_bytes < tuning.base.spill_bytes
    assert off.spelling.settings == ("IGC_VISAOptions='-noremat'",)
    assert later and not any(each.spelling.settings for each in later)
    assert any(each.suggestions and each.runs < tuning.runs for each in partial)
    assert today[0].confirmation is None and "Not checked with the real compiler" in tuning.notes[0]


def test_it_offers_to_drop_a_finalizer_option_that_does_harm(run, samples, targets_only):
    flags = "--finalizer-options", "-enablePreemption -noremat"
    _, out, _ = run("tune", samples / "lagrange", *flags, "--no-confirm", "--jobs", 1)
    assert "without -noremat" in out and "To see it" in out
    assert "--finalizer-options=-enablePreemption\n" in out


def test_a_kernel_without_spills_has_nothing_to_gain(run, samples):
    status, out, _ = run("tune", samples / "lagrange", "--format", "json", "--jobs", 1)
    assert status == 0 and json.loads(out)["suggestions"] == []


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--no-model"], "does not go with --no-model"),
        (["--compiler-only", "--no-confirm"], "not allowed with"),
        (["--compiler-only", "--disable", "remat"], "cannot follow the options"),
        (["--igc", "allowLICM=0"], "they need source"),
        (["--jobs", "0"], "from 1 to"),
        (["--sweep", "remat.max_use", "--jobs", "1"], "did you mean remat.max_uses"),
        (["--sweep", "cse.limit_bytes", "--jobs", "1"], "does not go through cse"),
        (["--keep", "V9999", "--jobs", "2"], "has no value V9999"),
        (["--waive", "V0121:side-effects"], "cannot be waived"),
    ],
)
def test_bad_requests_are_refused(run, samples, flags, message):
    status, out, err = run("tune", samples / "bvh", *flags)
    assert (status, out) == (2, "") and message in err


def test_final_code_alone_cannot_be_tuned(run, samples, tmp_path):
    asm = shutil.copy(next((samples / "bvh").glob("*.asm")), tmp_path)
    status, _, err = run("tune", asm)
    assert status == 2 and "allocator's input" in err


def test_onednns_ir_has_no_spills_to_tune_or_to_override_for(run, samples):
    assert "ends at CSE" in run("tune", samples / "conv")[2]
    status, _, err = run("dump", samples / "conv", "--after", "cse", "--keep", "tmp_25")
    assert status == 2 and "do not apply to oneDNN's IR" in err


@pytest.mark.parametrize(
    ("name", "override", "hint"),
    [
        ("bvh", "v104", "V0104?"),
        ("bvh", "%9999", "was made for"),
        ("denoise", "%p06", "%p06.split0"),
    ],
)
def test_an_override_for_an_unknown_value_is_refused_with_a_hint(
    run, samples, name, override, hint
):
    status, out, err = run("report", samples / name, "--keep", override)
    assert (status, out) == (2, "") and hint in err


def test_overrides_have_flags(run, samples):
    def spilled(*flags):
        _, out, _ = run("report", samples / "bvh", "--format", "json", *flags)
        return json.loads(out)["kernels"][0]["model"]["spilled"]

    first = spilled()[0]
    changed = spilled("--keep", first, "--spill", "V0121")
    assert first not in changed and "V0121" in changed


@pytest.mark.skipif(not shutil.which("GenX_IR"), reason="needs GenX_IR")
def test_the_finalizer_confirms_a_suggestion(samples, targets_only):
    given = Overrides(finalizer_options="-enablePreemption -noremat")
    [kernel] = loading.load([samples / "lagrange"], given).kernels
    real = tune(kernel, Options(), jobs=1).suggestions[0].confirmation
    assert real.compiler == "GenX_IR" and real.before.spill_bytes > real.after.spill_bytes


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
def test_source_is_compiled_at_a_narrower_width(run, tmp_path, targets_only):
    source = tmp_path / "wide.cl"
    source.write_text(WIDE)
    target = "--device", "skl", "--simd", 16
    _, out, _ = run("tune", source, *target, "--format", "json", "--jobs", 1)
    [narrow] = [each for each in json.loads(out)["suggestions"] if each["title"] == "SIMD8"]
    assert narrow["arguments"] == ["--simd", "8", "--device=skl"]
    assert narrow["compiler"]["after"]["traffic"] < narrow["compiler"]["before"]["traffic"]
    assert reported_bytes(run, source, narrow["arguments"]) == narrow["spill_bytes"]


def test_vector_code_is_tuned_through_its_lowering(samples, targets_only):
    given = Overrides("dg2")
    path = min(samples.glob("denoise/*.ll"))
    kernel = loading.choose_kernel(loading.load([path], given).kernels, None)
    best = tune(kernel, Options(), confirm=False, jobs=1).suggestions[0]
    assert best.prediction.kernel.facts.grf_count == best.target.grf_count > kernel.facts.grf_count
    run = best.prediction.kernel.model(best.options)
    assert run.outcome.spill_bytes == best.figures.spill_bytes
