"""The Resources pane, and stall samples that are dropped on the window."""

import pytest

from grfscope.views.samples import SAMPLES


@pytest.fixture
def opened(newcomer, samples):
    newcomer.open(samples / "bvh")
    return newcomer


def table(folder, address):
    path = folder / "run.csv"
    path.write_text(f'Kernel, IP[Address], Active[Events]\n"trace", {address:x}, 40\n')
    return path


def test_a_loop_links_to_the_final_code(opened):
    page = opened.pane("resources").page
    assert "threads per EU" in page.toPlainText() and "% spill code" in page.toPlainText()
    page.links[0][1]()
    opened.wait()
    view = opened.stage_data.view
    assert view.name == "asm"
    assert view.lines[opened.position].block in {loop.header for loop in view.loops}


def test_dropped_samples_show_in_the_open_kernel_and_outlast_a_reload(opened, tmp_path):
    opened.open(table(tmp_path, 0))
    assert "spills cost 0% of the samples" in opened.window.header.headline.text()
    assert "of the 40 samples in run.csv" in opened.pane("resources").page.toPlainText()
    assert opened.stage_data.samples.block_shares.sum() == 1
    opened.window.opener.reload()
    opened.wait()
    assert SAMPLES in opened.stage_data.view.metrics


def test_samples_of_another_build_change_nothing(opened, tmp_path):
    opened.open(table(tmp_path, 4))
    assert "do not fit the code of trace" in opened.error
    assert opened.stage_data.samples is None
