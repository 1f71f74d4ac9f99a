"""The window shows the spills that matter, as they ship."""

import shutil
from collections import Counter
from pathlib import Path

from gen.recorded.compiles import dump_of, folder
from grfscope import loading
from grfscope.target.types import File
from grfscope.views.runs import Overrides
from grfscope.views.stage import Fate, Origin
from grfscope_qt.viewdata.marks import MarkKind


def test_the_marks_on_the_input_are_those_that_clean_up_leaves(newcomer):
    newcomer.open_sample("bvh")
    marks = Counter(mark.kind for marks in newcomer.stage_data.marks.values() for mark in marks)
    assert (marks[MarkKind.SPILL], marks[MarkKind.FILL]) == (6, 11)


def test_a_kernel_that_spills_only_addresses_opens_before_that(newcomer):
    newcomer.open(folder("addresses"))
    view = newcomer.stage_data.view
    spilled = {live.value.file for live in view.ranges if live.value.fate is Fate.SPILLED}
    assert (view.name, spilled) == ("input", {File.ADDRESS})
    assert newcomer.value.id in view.range_of
    assert "no GRF spills · " in newcomer.window.header.headline.text()


def test_another_register_count_opens_on_the_model(newcomer, samples):
    newcomer.workspace.open(lambda _: loading.load([samples / "bvh"], Overrides(grf_count=256)))
    newcomer.wait()
    said = newcomer.window.header.headline.text()
    assert said.endswith("no spills · 4 threads per EU · peak 153 of 256")
    newcomer.workspace.show_origin(Origin.RECORDED)
    newcomer.wait()
    assert (
        "peak 153 of 128 before remat and spills, 121 after them"
        in newcomer.window.header.headline.text()
    )
    assert newcomer.stage_data.view.budget[File.GRF] == 128


def test_the_model_is_not_offered_for_allocated_code(newcomer, tmp_path):
    newcomer.open(Path(shutil.copy(dump_of("bvh", "after.regAlloc"), tmp_path)))
    assert not newcomer.window.toolbar.origins[Origin.MODEL].isEnabled()
