"""The files beside this one were written by the first release, and must never be rewritten."""

import json
from pathlib import Path

import pytest

from compare.builds import dump
from grfscope.options.settings import Options
from grfscope.saved.option_file import read_options
from grfscope.saved.workspace import read_workspace, save_workspace
from grfscope.views.stage import Origin
from loading.made_up import MODULE, stem, write, zeinfo
from stored.first_release import LOG, builds

HERE = Path(__file__).parent


def test_its_option_file_opens_whole():
    assert read_options(HERE / "options.toml") == (
        Options()
        .with_pass("remat", False)
        .with_pass("acc-split", True)
        .with_value("remat.loop_share", 0.25)
        .with_value("grf-spill.share_slots", "never")
        .with_value("colour.round_robin", False)
        .with_override("keep", "V0212")
        .with_override("waive", "%345:too-close")
    )


def test_its_workspace_is_read_whole():
    saved = read_workspace(HERE / "sgemm.grfscope")
    assert saved.paths == (HERE.resolve() / "sgemm",)
    assert saved.options == Options().with_pass("remat", False)
    assert (saved.kernel, saved.origin, saved.position) == ("sgemm", Origin.MODEL, 100)
    assert saved.layout


def test_its_baseline_passes_on_the_builds_it_was_made_from(grfscope, tmp_path):
    ended = grfscope("check", *builds(tmp_path), "--baseline", HERE / "baseline.json")
    assert (ended.status, "note" in ended.out) == (0, False), ended.out


@pytest.mark.parametrize(
    "worse",
    [
        {"renamed/a.asm": dump("blur", 96)},
        {f"devices/{stem()}.asm": dump("tile", 544, platform="TGLLP")},
        {f"devices/{stem(simd=32)}.asm": dump("tile", 64, platform="PVC")},
        {f"retried/{MODULE}.zeinfo": zeinfo(("soft", 16, {"spill_size": 4096}))},
        {"build.log": LOG.replace("248", "250")},
        {"renamed/c.asm": dump("blur", 32)},
    ],
)
def test_its_baseline_fails_a_build_that_got_worse(grfscope, tmp_path, worse):
    paths = builds(tmp_path)
    write(tmp_path, worse)
    assert grfscope("check", *paths, "--baseline", HERE / "baseline.json").status == 1


def test_its_workspace_is_written_again_with_the_same_content(tmp_path):
    copy = tmp_path / "sgemm.grfscope"
    copy.write_bytes((HERE / copy.name).read_bytes())
    save_workspace(copy, read_workspace(copy))
    added = {"layout_name": "allocator", "source_dirs": []}
    first = json.loads((HERE / copy.name).read_text())
    first["build"] |= {"recompile": [], "repeats": None}
    first["target"] |= {"switches": [], "unroll": []}
    assert json.loads(copy.read_text()) == first | added
