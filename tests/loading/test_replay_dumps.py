"""The allocator's dumps are taken from a replay while it runs."""

import pytest

from grfscope.loading.names import file_name
from grfscope.loading.toolchain.programs import LOG_NAME
from grfscope.loading.toolchain.replay_dumps import ReplayDumps


def write(folder, *stages, log="--GRF RA iteration 1--\n"):
    (folder / LOG_NAME).write_text(log)
    for stage in stages:
        (folder / f"k.{stage}.g4").write_text(stage)


def contents(paths):
    return [(file_name(each).stage, each.read_text()) for each in paths]


def test_a_dump_is_taken_once_it_is_complete(tmp_path):
    dumps = ReplayDumps(tmp_path)
    write(tmp_path, "009.after.LVN", "039.after.varSplit", log="GenX_IR k -ratrace\n")
    assert not dumps.collect()
    write(tmp_path, "041.after.remat")
    assert contents(dumps.collect()) == [("before.regAlloc", "039.after.varSplit")]
    write(tmp_path, "042.after.regAlloc")
    assert contents(dumps.collect()) == [("after.remat", "041.after.remat")]
    assert not dumps.is_whole
    assert len(dumps.collect(has_ended=True)) == 1 and dumps.is_whole
    assert not list(tmp_path.glob("*.g4"))


def test_without_a_trace_the_next_dump_tells_that_the_input_is_complete(tmp_path):
    dumps = ReplayDumps(tmp_path)
    write(tmp_path, "040.before.regAlloc", log="")
    assert not dumps.collect()
    write(tmp_path, "041.after.remat", log="")
    assert len(dumps.collect()) == 1


def test_a_clean_up_that_changed_nothing_is_put_back(tmp_path):
    write(tmp_path, "039.after.varSplit", "041.after.Spill_GRF.1", "043.after.regAlloc")
    dumps = ReplayDumps(tmp_path)
    assert contents(dumps.collect(has_ended=True))[2] == (
        "after.spillCleanup.1",
        "041.after.Spill_GRF.1",
    )
    assert [file_name(each).number for each in dumps.paths] == [0, 1, 2, 3] and dumps.is_whole


def test_a_whole_series_keeps_its_input_and_ends_with_allocation(tmp_path):
    stages = "040.before.regAlloc", "041.after.Scalar_Rename", "042.after.regAlloc"
    write(tmp_path, "039.after.varSplit", *stages, "043.stopafter.regAlloc")
    dumps = ReplayDumps(tmp_path)
    assert tuple(each.read_text() for each in dumps.collect(has_ended=True)) == stages


@pytest.mark.parametrize(
    "stages",
    [
        ("039.after.varSplit", "041.after.remat", "043.after.regAlloc"),
        ("039.after.varSplit", "041.after.remat"),
        (),
    ],
)
def test_a_series_with_an_unknown_gap_or_without_an_end_is_not_whole(tmp_path, stages):
    write(tmp_path, *stages)
    dumps = ReplayDumps(tmp_path)
    dumps.collect(has_ended=True)
    assert not dumps.is_whole
