import json
import zipfile

import pytest

from grfscope import loading
from grfscope.cli import main
from tree.bodies import HEAD, case

SAMPLE = loading.default_sample().parent / "conv"


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main([str(word) for word in words]) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return run


@pytest.fixture
def body(tmp_path):
    path = tmp_path / "kernel"
    path.write_text(case("budget_256")["before"])
    return path


def test_dump_prints_onednns_result(run, body):
    text = run("dump", body, "--after", "cse", "--set", "cse.limit_bytes=256")
    assert text == case("budget_256")["after"]
    assert run("dump", SAMPLE, "--after", "input").startswith("ic.s32 = (nil)")
    assert "the stages are input, cse" in run("dump", body, "--after", "remat", status=2)


def test_the_report_has_the_peak_in_bytes(run, body):
    (kernel,) = json.loads(run("report", body, "--format", "json", "--platform", "pvc"))["kernels"]
    assert (kernel["level"], kernel["recorded"], kernel["simd"]) == ("tree", None, None)
    model = kernel["model"]
    assert (model["peak_bytes"], model["verified"], model["spill_bytes"]) == (320, True, None)


def test_the_sample_shares_and_skips_as_onednn_did(run):
    (kernel,) = json.loads(run("report", SAMPLE, "--format", "json"))["kernels"]
    assert kernel["recorded"]["cse"] == kernel["model"]["cse"]
    assert "Given up to fit the limit (Recorded)" in run("report", SAMPLE)
    assert run("dump", SAMPLE, "--after", "cse") == run(
        "dump", SAMPLE, "--after", "cse", "--no-model"
    )


def test_why_takes_an_expression(run, body):
    told = json.loads(
        run("why", body, "(a + b)", "--set", "cse.limit_bytes=256", "--format", "json")
    )
    assert told["fate"] == "rematerialized"
    assert [(each["pass"], each["verdict"]) for each in told["decisions"]] == [("cse", "skipped")]


def test_an_error_names_the_member_of_a_zip_file(run, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("ir.txt", HEAD + "t.s32 = (a +\n")
    assert "all.zip/ir.txt:4: column 13: expected" in run("report", tmp_path / "all.zip", status=2)
