"""How the compiler's figures become suggestions. A table stands in for the compiler."""

import pytest
from msgspec.structs import replace

from grfscope import loading
from grfscope.options.settings import Options
from grfscope.queries.resources import SlmOccupancy, resources_of
from grfscope.report.authors_view import HELP, authors_view
from grfscope.report.tuning.help import with_compiled_changes
from grfscope.tuning import compiler_search, search
from grfscope.tuning.changes import Edit
from grfscope.tuning.experiments import tune
from grfscope.tuning.figures import Figures
from grfscope.tuning.measurements import Measurement, run_job
from grfscope.tuning.results import Group, Verdict
from grfscope.tuning.trials import Trial


@pytest.fixture
def tuned(sample, monkeypatch):
    """`compiled` has traffic, bytes and changed resources by the added flags, and `model` too."""
    kernel = sample("bvh")
    given = kernel.machine.finalizer_options.split()

    def tuned(compiled, model=None):
        def run_job(_, progress, *, job, simd, seconds, per_call):
            added = sorted(set(job.machine.finalizer_options.split()) - set(given))
            found = compiled.get(" ".join(added), compiled[""])
            if isinstance(found, str):
                return found
            traffic, size, *changes = found
            resources = replace(resources_of(kernel), **dict(changes))
            return Measurement(Figures(traffic, size, 0, 0), kernel.facts.simd, resources)

        def trial(bench, progress, *, options, passes, only):
            traffic, size = model.get(" ".join(options.arguments()), model[""])
            edits = Edit("remat", False), Edit("split-loops", False)
            return Trial(Figures(traffic, size, 0, 0), None, 0, edits)

        monkeypatch.setattr(loading, "compiler_for", lambda _: "GenX_IR")
        monkeypatch.setattr(compiler_search, "run_job", run_job)
        monkeypatch.setattr(search.TunedKernel, "is_comparable", False)
        monkeypatch.setattr(search, "run_trial", trial)
        return tune(kernel, Options(), use_model=bool(model), jobs=1)

    return tuned


def titles(tuning):
    return [each.change.title for each in tuning.lists[Group.TODAY]]


@pytest.mark.parametrize(
    ("predicted", "real", "verdict"),
    [
        ((0, 0), (0, 0), Verdict.CONFIRMED),
        ((0, 0), (30, 896), Verdict.UNLIKE),
        ((0, 0), (2, 32), Verdict.UNLIKE),
        ((40, 1000), (43, 1024), Verdict.CONFIRMED),
        ((40, 1000), (70, 1000), Verdict.UNLIKE),
        ((40, 1000), (100, 2048), Verdict.NO_EFFECT),
        ((40, 1000), (90, 4096), Verdict.WORSE),
    ],
)
def test_a_change_is_confirmed_only_near_its_prediction(tuned, predicted, real, verdict):
    tuning = tuned(
        {"": (100, 2048), "-nosplitonspill": real},
        {"": (100, 2048), "--disable split-loops": predicted},
    )
    [suggestion] = tuning.suggestions
    assert suggestion.confirmation.verdict is verdict


def test_what_the_compiler_refutes_comes_last(tuned):
    model = {"": (90, 64), "--disable remat": (10, 64), "--disable split-loops": (50, 64)}
    tuning = tuned({"": (90, 64), "-nosplitonspill": (50, 64)}, model)
    assert titles(tuning) == ["split-loops off"]
    last = tuning.suggestions[-1]
    assert (last.change.title, last.group) == ("remat off", Group.REFUTED)


def test_steps_are_combined_even_if_one_alone_does_harm(tuned):
    compiled = {"": (100, 640), "-newspillcost": (80, 640), "-nolvn": (110, 640)}
    tuning = tuned(compiled | {"-newspillcost -nolvn": (40, 320)})
    assert titles(tuning) == ["the new spill cost, value numbering off", "the new spill cost"]
    best = tuning.suggestions[0]
    assert best.spelling.settings == ("IGC_VISAOptions='-newspillcost -nolvn'",)
    assert best.confirmation.verdict is Verdict.COMPILED and best.words == ("--replay",)


def test_near_equal_changes_fold_into_one(tuned):
    compiled = {"": (200, 640), "-newspillcost": (100, 640), "-nolvn": (102, 640)}
    [only] = tuned(compiled | {"-newspillcost -nolvn": (99, 640)}).suggestions
    assert (only.change.title, only.alike) == ("the new spill cost", ("value numbering off",))


def test_a_gain_that_is_paid_for_elsewhere_is_not_offered_as_free(tuned):
    tuning = tuned({
        "": (100, 640),
        "-newspillcost": (0, 0, ("private_bytes", 4096)),
        "-nolvn": (80, 1280),
        "-nodefhoist": (10, 64, ("grf_count", 160), ("threads_per_eu", 6)),
        "-nofailsafera": "it cannot be allocated",
    })  # fmt: skip
    [costly] = tuning.suggestions
    assert "no fail-safe round" in tuning.notes[-1]
    assert (costly.change.title, costly.group) == ("definition hoisting off", Group.COSTLY)
    assert costly.price[0].startswith("6 threads per EU instead of 8")


def test_far_less_traffic_is_worth_more_bytes_and_the_price_says_so(tuned):
    [only] = tuned({"": (100, 288), "-nolvn": (3, 320)}).lists[Group.TODAY]
    assert only.confirmation.verdict is Verdict.COMPILED
    assert only.price[0] == "The spill size grows from 288 B to 320 B."


def test_the_price_counts_the_limit_of_local_memory(tuned):
    slm = "slm", SlmOccupancy(4, 512, 2)
    [only] = tuned({"": (100, 640, slm), "-nolvn": (3, 64, slm)}).lists[Group.TODAY]
    assert only.price[0] == "There are still 2 threads per EU."


def test_a_compiler_that_differs_from_the_record_is_named(tuned):
    assert "spills 64 B where the record has" in tuned({"": (100, 64)}).notes[0]


def test_a_compile_that_runs_away_is_stopped():
    class Endless:
        def run(self, progress):
            while True:
                progress("Compiling")

    assert "stopped after" in run_job(None, lambda _: None, job=Endless(), simd=16, seconds=0)


def test_what_helps_joins_the_authors_view(tuned, sample):
    kernel = sample("bvh")
    parts = authors_view(kernel, kernel.recorded(), may_replay=False)
    tuning = tuned({"": (100, 640), "-newspillcost": (40, 384)})
    [merged] = [each for each in with_compiled_changes(parts, tuning) if each.title == HELP]
    row = merged.rows[0]
    texts = [span.text for span in (*row.name, *row.about)]
    assert (row.amount, texts) == ("384 B", ["The new spill cost", "traffic −60%; GenX_IR"])
    assert with_compiled_changes(parts, None) == parts
