import csv
import io
import json
import re
import subprocess
from pathlib import Path

import pytest

from grfscope.loading import CompileSettings
from grfscope.matrix.compiling import Matrix, Plan, Result, compile_matrix
from grfscope.matrix.grid import grid_of
from grfscope.matrix.variants import Variant, parse_axes
from grfscope.support.errors import CancelledError, GrfscopeError
from loading.test_compilers import fake_compiler, needs_ocloc, needs_scripts
from tiled_kernel import TILE


@pytest.fixture
def source(tmp_path):
    (tmp_path / "tile.cl").write_text(TILE)
    return tmp_path / "tile.cl"


def test_values_are_split_outside_brackets_and_listed_once():
    axes = parse_axes(["F=mad(a,b,c), x + 1", "N=1,2", "N=2,3"], ["dg2,pvc", "dg2"], ["auto,8"], [])
    assert axes.defines == (("F", ("mad(a,b,c)", "x + 1")), ("N", ("1", "2", "3")))
    assert (axes.devices, axes.widths, axes.size) == (("dg2", "pvc"), (None, 8), 24)
    options = list(axes.variants())[-1].settings(CompileSettings()).build_options
    assert options == '-DF="x + 1" -DN=3'


@pytest.mark.parametrize(
    ("device", "count", "options"),
    [
        ("dg2", None, "-w -cl-intel-256-GRF-per-thread"),
        ("dg2", 128, "-w"),
        ("pvc", 256, "-w -cl-intel-256-GRF-per-thread"),
        ("ptl", 128, "-w -cl-intel-128-GRF-per-thread"),
        ("ptl", 160, "-w -ze-exp-register-file-size=160"),
    ],
)
def test_a_register_count_replaces_that_of_the_shared_options(device, count, options):
    shared = CompileSettings(build_options="-w -cl-intel-256-GRF-per-thread")
    assert Variant((), device, None, count).settings(shared).build_options == options


def test_a_register_count_that_the_device_lacks_is_an_error():
    with pytest.raises(GrfscopeError, match="tgllp has 128 registers per thread, not 256"):
        Variant((), "tgllp", None, 256).settings(CompileSettings())


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([f"--define=M{n}=0,1" for n in range(10)], "1,024 variants, and the limit is 1,000"),
        ([f"--define=M{n}=0,1" for n in range(500)], "far too many variants"),
        (["--define", "TILE"], "looks like TILE=4,8,16"),
        (["--define", "A B=1"], "looks like TILE=4,8,16"),
        (["--define", 'A=1" -I"/'], "cannot take quotes"),
        (["--device", "dg1:"], "not the name of one device"),
        (["--simd", "12"], "8, 16 or 32"),
        (["--grf", "many"], "128 or 256"),
        (["--compiler", "/no/ocloc"], "not a program"),
    ],
)
def test_bad_axes_are_refused_before_anything_is_compiled(grfscope, source, flags, cause):
    status, out, err = grfscope("matrix", source, *flags)
    assert (status, out) == (2, "")
    assert cause in err


def test_only_source_is_taken_and_never_overwritten(grfscope, source):
    assert "one file of OpenCL C or SPIR-V" in grfscope("matrix", source.parent).err
    assert "No such file" in grfscope("matrix", source.with_name("lost.cl")).err
    assert "would overwrite" in grfscope("matrix", source, "-o", source).err
    assert source.read_text() == TILE


def test_the_heat_map_has_defines_down_and_targets_across():
    def titles(*axes):
        matrix = Matrix(Plan(Path("a.cl"), parse_axes(*axes)))
        last = list(matrix.plan.axes.variants())[-1]
        matrix.done[last] = (Result(last, None, "broken"),)
        grid = grid_of(matrix, "any")
        assert grid.cells[-1][-1].error == "broken"
        return grid.rows, grid.columns

    assert titles([], [], [], []) == (["dg2"], [()])
    assert titles(["A=1,2", "B=3,4"], [], [], []) == (["A=1", "A=2"], [("B=3",), ("B=4",)])
    assert titles(["A=1,2", "B=3,4", "C=5"], [], [], ["auto,256"]) == (
        ["A=1 B=3", "A=1 B=4", "A=2 B=3", "A=2 B=4"],
        [("auto",), ("256 GRF",)],
    )


@needs_scripts
def test_the_users_text_stays_text(grfscope, source, tmp_path):
    compiler = fake_compiler(tmp_path / "refuses", "echo '<b>no</b>'; exit 1")
    flags = "matrix", source, "--define", "A=<i>,=1+1", "--compiler", compiler, "--jobs", 1
    status, page, err = grfscope(*flags, "--format", "html")
    assert status == 2
    assert "no variant was built" in err
    assert "&lt;b&gt;no" in page
    assert "<i>" not in page
    rows = list(csv.DictReader(io.StringIO(grfscope(*flags, "--format", "csv").out)))
    assert [row["A"] for row in rows] == ["<i>", "'=1+1"]


@needs_ocloc
def test_figures_are_those_of_a_plain_compile_and_a_failure_stops_nothing(grfscope, source):
    flags = "--define", "N=oops,130", "--device", "dg2", "--grf", "128,256", "--format", "json"
    status, out, _ = grfscope("matrix", source, *flags)
    failed, _, small, large = json.loads(out)["variants"]
    assert status == 0
    assert "undeclared identifier 'oops'" in failed["error"]
    assert (failed["spill_bytes"], failed["resources"], failed["grf_count"]) == (None, None, 128)
    plain = subprocess.run(
        ["ocloc", "compile", "-file", source, "-device", "dg2", "-options", "-DN=130"],
        cwd=source.parent, capture_output=True, text=True, check=True,
    )  # fmt: skip
    stated = re.search(r"SIMD(\d+) allocated (\d+) regs and spilled around (\d+)", plain.stdout)
    assert [small[key] for key in ("simd", "grf_count", "spill_registers")] == [
        int(each) for each in stated.groups()
    ]
    assert (small["defines"], small["kernel"], small["error"]) == ({"N": "130"}, "tile", None)
    assert (large["grf_count"], large["spill_bytes"]) == (256, 0)
    assert [each["resources"]["threads_per_eu"] for each in (small, large)] == [8, 4]


@needs_scripts
def test_cancelling_leaves_no_temporary_folder(source, tmp_path, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    compiler = fake_compiler(tmp_path / "slow", "touch started; exec sleep 600")

    def cancel_once_both_run(step):
        if len(list(temporary.glob("*/started"))) == 2:
            raise CancelledError

    plan = Plan(source, parse_axes(["N=1,2,3"], [], [], []), CompileSettings(compiler))
    with pytest.raises(CancelledError):
        compile_matrix(plan, cancel_once_both_run, jobs=2)
    assert list(temporary.iterdir()) == []
