"""Commands take a stored workspace for its inputs and flags."""

import json
import re
import shutil

import pytest

from grfscope import loading
from grfscope.saved.workspace import SavedWorkspace
from grfscope.views.stage import Origin

SAMPLES = loading.default_sample().parent


@pytest.fixture
def workspace(tmp_path):
    shutil.copytree(SAMPLES / "lagrange", tmp_path / "dumps")
    content = {
        "grfscope_workspace": 1,
        "inputs": ["dumps", str(next((SAMPLES / "bvh").glob("*.asm")))],
        "options": {"passes": {"remat": False}},
        "selection": {"kernel": "interpolate", "attempt": 0, "origin": Origin.MODEL},
    }
    (tmp_path / "work.grfscope").write_text(json.dumps(content))
    return tmp_path / "work.grfscope"


def test_a_workspace_stands_for_its_kernel_and_options(grfscope, workspace):
    words, dumps = ("dump", "--after", "allocate"), workspace.with_name("dumps")
    without_remat = grfscope(*words, dumps, "--disable", "remat").out
    assert grfscope(*words, workspace).out == without_remat
    assert grfscope(*words, workspace, "--enable", "remat").out == grfscope(*words, dumps).out
    assert without_remat != grfscope(*words, dumps).out


def test_check_judges_every_kernel_and_not_only_the_shown_one(grfscope, workspace):
    ended = grfscope("check", workspace.rename(workspace.with_suffix(".json")), "--no-model")
    assert ended.status == 1 and "trace" in ended.out


def test_a_workspace_and_its_inputs_are_not_overwritten(grfscope, workspace):
    for victim in (workspace, next(workspace.parent.glob("dumps/*.asm"))):
        assert "would overwrite" in grfscope("report", workspace, "-o", victim).err


def test_a_workspace_is_given_alone(grfscope, workspace):
    ended = grfscope("report", workspace, SAMPLES / "bvh")
    assert ended.status == 2 and "give it alone" in ended.err


def test_namesakes_without_an_asm_are_counted_by_path_and_not_by_spills(tmp_path):
    for folder, sample in (("a", "lagrange"), ("b", "bvh")):
        (tmp_path / folder).mkdir()
        for dump in (SAMPLES / sample).glob("*.g4"):
            text = re.sub(r"\.kernel \w+", ".kernel k", dump.read_text(), count=1)
            (tmp_path / folder / dump.name).write_text(text)
    stored = SavedWorkspace((tmp_path,), kernel="k", attempt=1)
    assert stored.chosen(loading.load([tmp_path]).kernels).facts.path.parent.name == "b"
