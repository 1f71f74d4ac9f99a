import os
import shutil
import subprocess

import pytest

from grfscope import load
from grfscope.loading.toolchain.reproduction import reproduction
from loading.made_up import SAMPLES


@pytest.mark.skipif(not shutil.which("GenX_IR"), reason="needs GenX_IR")
def test_the_finalizers_command_spills_as_much_and_leaves_the_dumps_alone(tmp_path):
    dumps, temporary = tmp_path / "my dumps", tmp_path / "temporary"
    shutil.copytree(SAMPLES["sgemm"], dumps)
    temporary.mkdir()
    before = {path: path.read_bytes() for path in dumps.iterdir()}
    [kernel] = load(dumps).kernels
    environment = os.environ | {"TMPDIR": str(temporary)}
    subprocess.run(["sh", "-c", reproduction(kernel).command], cwd=dumps, env=environment)
    assert {path: path.read_bytes() for path in dumps.iterdir()} == before
    [again] = load(next(temporary.glob("*/*.asm"))).kernels
    assert again.summary.spill_bytes == kernel.summary.spill_bytes > 0
