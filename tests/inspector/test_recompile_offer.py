from grfscope.saved.workspace import read_workspace
from loading.test_compilers import needs_ocloc
from loading.test_recompile import built


@needs_ocloc
def test_a_binary_is_recompiled_on_request_and_so_is_its_workspace(newcomer, tmp_path):
    window = newcomer.window
    newcomer.open(built(tmp_path, "-device", "tgllp", "-options", "-DN=3"))
    assert newcomer.stage_data is None
    assert window.kernels.open_button.text() == "Recompile and open"
    newcomer.click(window.kernels.open_button)
    assert newcomer.stage_data.kernel.g4
    assert window.header.shipped.text() == "✓ Equals the shipped code"
    window.saved_work.save_workspace(tmp_path / "a.grfscope")
    assert read_workspace(tmp_path / "a.grfscope").build.recompile == ("scale",)
