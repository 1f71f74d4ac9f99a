import gc
import shutil
import zipfile

import pytest

from grfscope import loading
from grfscope.errors import InputError
from grfscope.loading import archive
from grfscope.options import Options
from loading.made_up import SAMPLES, asm, g4, only


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return path


def test_a_zip_file_opens_like_its_folder_and_leaves_nothing_behind(tmp_path):
    path = tmp_path / "dumps.bin"
    shutil.move(shutil.make_archive(tmp_path / "dumps", "zip", SAMPLES["lagrange"]), path)
    kernel, plain = only(path), only(SAMPLES["lagrange"])
    assert kernel.recorded().outcome == plain.recorded().outcome
    assert kernel.facts.path == path / plain.asm.name
    unpacked = kernel.asm.parent
    del kernel
    gc.collect()
    assert not unpacked.exists()


def test_members_stay_inside(tmp_path):
    outside = tmp_path / "outside.asm"
    names = [f"../../../../../..{outside}", str(outside), "..\\outside.asm", "C:\\outside.asm"]
    members = {**dict.fromkeys(names, asm("bad")), "sub\\good.asm": asm()}
    opened = loading.load([zipped(tmp_path / "a.zip", members)])
    assert [kernel.facts.path for kernel in opened.kernels] == [tmp_path / "a.zip/sub/good.asm"]
    assert sum("leads out of the zip file" in each for each in opened.problems) == len(names)
    assert not outside.exists()


def test_limits_hold_for_the_unpacked_size(tmp_path, monkeypatch):
    path = zipped(tmp_path / "a.zip", {"big.asm": asm("big") + " " * 5000, "small.asm": asm()})
    monkeypatch.setattr(archive, "MAX_FILE_BYTES", 4000)
    assert loading.load([path]).problems == (
        f"{path}/big.asm: the file is over the limit of 512 MB",
    )
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="over the limit of 4 GB"):
        loading.load([path])


def test_errors_name_the_member(tmp_path):
    path = zipped(tmp_path / "a.zip", {"sub/cut.g4": g4(), "sub/empty.asm": ""})
    opened = loading.load([path])
    assert opened.problems == (f"{path / 'sub/empty.asm'}:1: the file is empty",)
    with pytest.raises(InputError) as raised:
        opened.kernels[0].model(Options())
    assert (raised.value.path, raised.value.line) == (path / "sub/cut.g4", 4)


def test_a_cut_off_zip_file_is_named(tmp_path):
    path = zipped(tmp_path / "a.zip", {"k.asm": asm()})
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(InputError, match=r"a\.zip: the zip file is damaged or cut off"):
        loading.load([path])
