import shutil
from pathlib import Path

from grfscope.options.settings import Options
from grfscope.views.stage import Origin
from loading.made_up import copy_of

STORED = Path(__file__).parents[1] / "stored" / "sgemm.grfscope"


def test_the_first_releases_workspace_opens_where_it_was_left(newcomer, tmp_path):
    copy_of("sgemm", tmp_path)
    newcomer.window.saved_work.open_workspace(Path(shutil.copy(STORED, tmp_path)))
    newcomer.wait()
    shown = newcomer.stage_data
    assert (shown.kernel.facts.name, shown.run.origin) == ("sgemm", Origin.MODEL)
    assert newcomer.workspace.options == Options().with_pass("remat", False)
    assert (shown.view.name, newcomer.value.name, newcomer.error) == ("colour", "V0108", "")
