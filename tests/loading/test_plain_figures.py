"""A source's figures are those of the user's build, whatever -g does to the code."""

import json
import shutil
import sys

import pytest

from grfscope import loading
from grfscope.cli import main
from grfscope.loading import CompileSettings
from tiled_kernel import TILE

pytestmark = pytest.mark.skipif(
    not shutil.which("ocloc") or sys.platform == "win32", reason="needs ocloc and scripts"
)


def build(tmp_path, script=""):
    """Return the source, and a compiler that first runs `script` on its options, $7."""
    source, compiler = tmp_path / "tile.cl", tmp_path / "compiler"
    source.write_text("#ifndef N\n#define N 120\n#endif" + TILE)
    log = f'echo "$7 $IGC_VISAOptions" >> "{tmp_path}/calls"'
    compiler.write_text(
        f'#!/bin/sh\n[ "$1" = compile ] || exit\n{log}\n{script}\n'
        'exec ocloc "$1" "$2" "$3" "$4" "$5" "$6" "$7 $more"\n'
    )
    compiler.chmod(0o755)
    return source, compiler


def shipped(source, compiler, figures):
    wanted = loading.Wanted(on_figures=lambda kernels: figures.extend(loading.ranked(kernels)))
    settings = CompileSettings(compiler, "tgllp")
    return loading.load([source], build=settings, wanted=wanted).kernels[0]


def test_check_takes_one_compile_without_debug_information(tmp_path, capsys):
    source, compiler = build(tmp_path)
    common = [str(source), "--device=tgllp", f"--compiler={compiler}", "--format=json"]
    assert main(["check", *common]) == 1
    (call,) = (tmp_path / "calls").read_text().splitlines()
    assert not {"-g", "-dumpPassesAll"} & set(call.split())
    checked = capsys.readouterr().out
    assert main(["report", "--no-model", *common]) == 0
    size = json.loads(capsys.readouterr().out)["kernels"][0]["recorded"]["spill_bytes"]
    assert size and f'"spill_bytes": {size}' in checked


def test_where_debug_information_changes_the_spills_only_lines_are_taken(tmp_path):
    figures = []
    kernel = shipped(*build(tmp_path, 'case "$7" in "-g "*) more=-DN=124;; esac'), figures)
    run = kernel.recorded()
    assert kernel.g4 and not figures[0].g4
    assert run.outcome.spill_bytes == kernel.summary.spill_bytes == figures[0].summary.spill_bytes
    assert "no source names: -g changes its spills to" in kernel.summary.remarks[0]
    view = run.view(run.main_stage)
    assert "acc[t] * x" in view.sources.text(view.lines[view.peak_position].location)
    assert [each.local for each in view.sources.files.values()] == [tmp_path / "tile.cl"]


def test_a_compiler_that_fails_on_debug_information_still_gives_the_stages(tmp_path):
    kernel = shipped(*build(tmp_path, 'case "$7" in -g*) exit 1;; esac'), [])
    assert kernel.recorded() and kernel.g4 and kernel.facts.shipped
    assert "no source names or lines: -g makes the compiler fail" in kernel.summary.remarks[0]
