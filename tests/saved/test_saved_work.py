import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from grfscope import loading
from grfscope.options.settings import Options
from grfscope.saved.option_file import read_options, save_options
from grfscope.saved.workspace import SavedWorkspace, read_workspace, save_workspace
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.views.runs import Overrides
from grfscope.views.stage import Origin

EDITED = (
    Options()
    .with_pass("remat", False)
    .with_pass("acc-split", True)
    .with_value("remat.loop_share", 0.00001)
    .with_value("grf-spill.share_slots", "never")
    .with_value("colour.round_robin", False)
    .with_override("keep", 'V"1\\ü')
    .with_override("waive", "%345:too-close")
)


@pytest.mark.parametrize("options", [Options(), EDITED])
def test_an_option_file_reads_back(tmp_path, options):
    save_options(tmp_path / "o.toml", options)
    assert read_options(tmp_path / "o.toml") == options


def test_a_workspace_reads_back_and_moves_with_its_folder(tmp_path):
    old, new = tmp_path.resolve() / "old", tmp_path.resolve() / "new"
    old.mkdir()
    state = SavedWorkspace(
        (old / "dumps", tmp_path.resolve() / "elsewhere.cl"), Overrides("dg2", 16, 256, "-noremat"),
        loading.CompileSettings(None, "dg2", "-DN=4"), EDITED, b"\0\xff", kernel="blur",
        attempt=1, replayed=True, origin=Origin.MODEL, stage="remat", position=310, value="V0212",
    )  # fmt: skip
    save_workspace(old / "w.grfscope", state)
    old.rename(new)
    moved = replace(state, paths=(new / "dumps", state.paths[1]))
    assert read_workspace(new / "w.grfscope") == moved


def workspace(**content):
    return json.dumps({"grfscope_workspace": 1, "inputs": ["a"], **content})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (workspace(grfscope_workspace=2), "a newer grfscope wrote it"),
        ('{\n"grfscope_workspace": 1,\n"inp', "w.grfscope:3: the workspace is broken"),
        ("[" * 100_000, "the workspace is broken"),
        ("[1]", "not a grfscope workspace"),
        (workspace(inputs=[]), "must list the files"),
        (workspace(inputs=[3]), "got `int` - at `$.inputs[0]`"),
        (workspace(build={"compiler": 3}), "$.build.compiler"),
        (workspace(target={"simd": "wide"}), "got `str` - at `$.target.simd`"),
        (workspace(options={"remat": {"max_uses": -1}}), "remat.max_uses must be"),
        (workspace(options={"remat": 3}), "remat must be a table"),
        (workspace(selection={"origin": "Oracle"}), "the workspace is broken"),
        (workspace(layout="?"), "the workspace is broken"),
    ],
    ids=lambda each: each[:30],
)
def test_a_newer_or_broken_workspace_is_refused(tmp_path, text, message):
    (tmp_path / "w.grfscope").write_text(text)
    with pytest.raises(InputError) as caught:
        read_workspace(tmp_path / "w.grfscope")
    assert message in str(caught.value)


def test_a_workspace_cannot_name_a_program_to_run(tmp_path):
    (tmp_path / "w.grfscope").write_text(workspace(build={"compiler": str(tmp_path / "mine")}))
    assert read_workspace(tmp_path / "w.grfscope").build.compiler is None


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "o.toml"
    path.write_text("old")

    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(GrfscopeError, match="No space left"):
        save_options(path, EDITED)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_an_installed_compiler_and_a_name_that_is_not_utf_8_read_back(tmp_path, monkeypatch):
    build = loading.CompileSettings(tmp_path / "ocloc")
    monkeypatch.setattr(loading, "compilers", lambda: [(build.compiler, "1.0")])
    state = SavedWorkspace((tmp_path.resolve() / "caf\udce9",), build=build)
    save_workspace(tmp_path / "w.grfscope", state)
    assert read_workspace(tmp_path / "w.grfscope") == state
