"""The estimate against what the compiler recorded for the bundled samples."""

import json
import re
import shutil

import pytest

from gen.visa.listings import allocate
from grfscope.cli import main
from grfscope.gen.asm.header import header_of as asm_header_of
from grfscope.gen.visa.header import header_of
from grfscope.gen.visa.lower import lower
from grfscope.loading import samples
from grfscope.support.text import read_text
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform

FOLDERS = [folder for folder in samples().values() if any(folder.glob("*.visaasm"))]


def _compilers_peak(folder):
    return int(re.search(r"^max pressure: (\d+)", read_text(folder / "trace.log"), re.M)[1])


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_the_peak_is_near_the_compilers_and_the_allocation_is_sound(folder):
    (path,) = folder.glob("*.visaasm")
    stated = asm_header_of(path.with_suffix(".asm"))
    machine = Machine(
        find_platform(stated.platform), header_of(path).simd, 128, stated.full_options
    )
    history = allocate(lower(read_text(path), path, machine).program)
    assert abs(history.pressure.peak - _compilers_peak(folder)) <= 5


def test_a_lone_file_is_reported_as_a_model(tmp_path, capsys):
    folder = FOLDERS[0]
    lone = shutil.copy(next(folder.glob("*.visaasm")), tmp_path)
    assert main(["report", lone, "--format", "json"]) == 0
    (entry,) = json.loads(capsys.readouterr().out)["kernels"]
    assert entry["recorded"] is None
    assert entry["model"]["verified"] is True
    assert abs(entry["model"]["peak"] - _compilers_peak(folder)) <= 5
