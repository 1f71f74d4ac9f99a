"""A command imports only what it and its input need, as imports are most of a short run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from loading.made_up import SAMPLES

PROGRAM = """
import os, sys
from grfscope.cli import main
status = main()
print(status, os.environ["OPENBLAS_NUM_THREADS"], *sys.modules)
"""
NEVER = {
    "PySide6", "bs4", "jinja2", "networkx", "tarfile", "multiprocessing", "tomli_w",
    "grfscope.vector", "grfscope.tuning", "grfscope.matrix", "grfscope.workers",
}  # fmt: skip
FOR_CODE = {"numpy", "grfscope.gen.kernel", "grfscope.report.as_json"}
MODEL = "grfscope.gen.model"


def imported_by(*arguments, status=0):
    environment = {k: v for k, v in os.environ.items() if k != "OPENBLAS_NUM_THREADS"}
    command = [sys.executable, "-c", PROGRAM, *map(str, arguments)]
    output = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    ended, threads, *modules = output.stdout.splitlines()[-1].split()
    assert (int(ended), threads) == (status, "1")
    return set(modules)


def test_check_on_dumps_imports_no_reader_of_code_and_no_toolchain():
    modules = imported_by("check", SAMPLES["sgemm"], status=1)
    assert not modules & {*NEVER, *FOR_CODE, "elftools", "grfscope.loading.toolchain"}


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
def test_check_on_source_imports_no_reader_of_code():
    modules = imported_by("check", Path(__file__).with_name("tint.cl"))
    assert not modules & {*NEVER, *FOR_CODE}


@pytest.mark.parametrize("kind", ["json", "text"])
def test_report_imports_one_pipeline(kind):
    modules = imported_by("report", SAMPLES["sgemm"], "--format", kind)
    assert MODEL in modules
    assert not modules & {*NEVER, "elftools"}


def test_report_without_the_model_does_not_import_it():
    modules = imported_by("report", SAMPLES["sgemm"], "--format", "json", "--no-model")
    assert not modules & {*NEVER, MODEL, "elftools"}


def test_json_of_a_lone_input_imports_no_recorded_run_and_no_other_format(tmp_path):
    shutil.copy(next(SAMPLES["sgemm"].glob("*before.regAlloc.g4")), tmp_path)
    modules = imported_by("report", tmp_path, "--platform=TGLLP", "--format=json")
    assert MODEL in modules
    assert not modules & {"grfscope.gen.recorded.run", "grfscope.report.as_text", "subprocess"}


def test_the_program_ends_with_its_status_its_output_and_no_temporary_folder(tmp_path):
    archive = shutil.make_archive(tmp_path / "dumps", "zip", SAMPLES["sgemm"])
    (temporary := tmp_path / "temporary").mkdir()
    environment = os.environ | {"TMPDIR": str(temporary), "PYTHONUNBUFFERED": ""}

    def run(*arguments):
        command = [sys.executable, "-m", "grfscope", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    checked, version = run("check", archive), run("--version")
    assert (checked.returncode, version.returncode) == (1, 0)
    assert "Failed: 1 of 1 kernel." in checked.stdout
    assert version.stdout.startswith("grfscope ")
    assert not list(temporary.iterdir())


def test_ctrl_c_is_an_interruption_even_where_python_wraps_it_in_another_error():
    program = """
import signal
from grfscope import cli
from grfscope.cli.commands import options

class Interrupted:
    def __set_name__(self, *_):
        signal.raise_signal(signal.SIGTERM)

options.run = lambda _: type("Imported", (), {"field": Interrupted()})
cli.start()
"""
    ended = subprocess.run([sys.executable, "-c", program, "options"], capture_output=True)
    assert (ended.returncode, ended.stderr.strip()) == (143, b"grfscope: interrupted")
