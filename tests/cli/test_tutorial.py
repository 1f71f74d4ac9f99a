import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from grfscope import loading

pytestmark = pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text("utf-8")


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    shutil.copytree(loading.default_sample().with_name("attention"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "attend.cl"


def apply_the_edit(kernel):
    lines = re.search(r"```diff\n(.*?)```", TUTORIAL, re.DOTALL)[1].splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    assert old in kernel.read_text()
    kernel.write_text(kernel.read_text().replace(old, new))


def test_the_advised_edit_ends_the_spills(kernel, grfscope):
    said = grfscope("why", kernel, "--device", "dg2").out
    assert "Reload query[32] inside the loop" in said
    assert "loaded at rows.h:6" in said
    apply_the_edit(kernel)
    limits = "--max-spill-bytes", 0, "--max-private-bytes", 0
    assert grfscope("check", kernel, "--device", "dg2", *limits).status == 0


def test_the_command_in_a_report_gives_the_same_spills(kernel, grfscope, monkeypatch):
    def shipped(*words):
        report = json.loads(grfscope("report", *words, "--no-model", "--format", "json").out)
        entry = next(each for each in report["kernels"] if each["shipped"])
        return entry["command"], entry["stated"]["spill_bytes"]

    command, size = shipped(kernel, "--device", "dg2", "--igc", "VISAOptions=-noremat")
    assert size and "IGC_VISAOptions=-noremat" in shlex.split(command)
    # The first command compiles the source, and the second the SPIR-V that the first one dumps.
    for name in ("first", "second"):
        folder = kernel.with_name(name)
        dump = f"IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir={shlex.quote(str(folder))}/"
        subprocess.run(f"{dump} {command}", shell=True, check=True, capture_output=True)
        command, again = shipped(folder)
        assert again == size and "-spirv_input" in command
        monkeypatch.chdir(folder)
