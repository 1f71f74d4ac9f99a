"""Headers of one name, headers after a capture, and dumps that do not agree with each other."""

import json
import shutil
import subprocess
import sys

import pytest

from grfscope import load
from grfscope.loading.toolchain.capture.headers import keep_headers
from grfscope.views.locations import names_of_namesakes
from loading.made_up import SAMPLES

needs_ocloc = pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
FILES = {
    "k.cl": """#include "a/util.h"
#include "b/util.h"
__attribute__((intel_reqd_sub_group_size(16)))
kernel void k(global float *out, global float *in, int n) {
  out[get_global_id(0)] = first(in, n) * second(in, n) + n;
}
""",
    "a/util.h": """// The first header.
inline float first(global float *in, int n) {
  float table[300];
  for (int i = 0; i < n; i++) table[i] = in[i + get_global_id(0)];
  return table[(int)in[0]];
}
""",
    "b/util.h": """// The second header.
inline float second(global float *in, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) sum = sum * in[i + get_global_id(0)] + 1;
  return sum;
}
""",
}


@pytest.fixture(scope="module")
def captured(tmp_path_factory):
    root = tmp_path_factory.mktemp("headers")
    for name, text in FILES.items():
        (root / "src" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "src" / name).write_text(text)
    capture = [sys.executable, "-m", "grfscope", "capture", "-o", root / "dumps", "--"]
    build = ["ocloc", "compile", "-q", "-file", "k.cl", "-device", "dg2", "-options", "-g -I ."]
    subprocess.run([*capture, *build], cwd=root / "src", check=True, capture_output=True)
    return root


@pytest.fixture
def build(captured, tmp_path):
    return shutil.copytree(captured / "dumps" / "001", tmp_path / "001")


def main_view(folder):
    run = load(folder).kernels[0].recorded()
    return run.view(run.main_stage)


def whole(folder):
    return {path: each for path, each in main_view(folder).sources.files.items() if each.is_whole}


def test_only_namesakes_get_folders_and_no_more_than_they_need():
    paths = ["/p/k.cl", "/p/a/x/util.h", "/p/b/x/util.h", "/p/c/util.h", "util.h"]
    assert [*map(names_of_namesakes(paths).get, paths)] == [
        None, "a/x/util.h", "b/x/util.h", "c/util.h", "util.h",
    ]  # fmt: skip


@needs_ocloc
def test_headers_of_one_name_are_told_apart(grfscope, build):
    view = main_view(build)
    places = [line.location for line in view.lines if line.location]
    assert {each.own_line.file for each in places} == {"k.cl", "a/util.h", "b/util.h"}
    assert "b/util.h:4, inlined at k.cl:5" in {each.with_calls for each in places}
    assert {str(loop.location) for loop in view.loops} == {"a/util.h:4", "b/util.h:4"}
    assert "a/util.h:3" in grfscope("report", build, "--no-model").out
    told = grfscope("report", build, "--no-model", "--format", "json").out
    assert json.loads(told)["kernels"][0]["private_arrays"][0]["location"]["file"] == "a/util.h"
    assert '"util.h' not in told


@needs_ocloc
def test_a_file_whose_folder_was_cut_out_of_some_dumps_is_still_one_file(captured, build):
    for dump in (each for end in ("asm", "visaasm", "g4") for each in build.glob(f"*.{end}")):
        dump.write_text(dump.read_text().replace(f"{captured}/src/k.cl", "k.cl"))
    view = main_view(build)
    calls = {call.path for line in view.lines if line.location for call in line.location.inlined_at}
    assert calls == {"k.cl"}
    assert [each for each in view.sources.files if each.endswith("k.cl")] == ["k.cl"]


@needs_ocloc
def test_a_capture_shows_its_headers_whole_from_its_own_copies(captured, build):
    files = whole(build)
    headers = [files[f"{captured}/src/{each}/util.h"] for each in "ab"]
    assert [each.lines[1] for each in headers] == ["// The first header.", "// The second header."]
    assert not any(each.local for each in headers), "nobody should edit a copy"
    assert [each.name for each in (build / "headers").rglob("*.*")] == ["util.h", "util.h"]


@needs_ocloc
def test_a_capture_from_somebody_else_reads_no_local_header(build):
    shutil.rmtree(build / "headers")
    assert not any(path.endswith(".h") for path in whole(build))
    (build / "headers").symlink_to("/")
    assert not any(path.endswith(".h") for path in whole(build))


@needs_ocloc
def test_a_build_that_is_not_from_source_keeps_no_header(build):
    shutil.rmtree(build / "headers")
    next(build.glob("*.cl")).unlink()
    keep_headers(build)
    assert not (build / "headers").exists()


@pytest.mark.parametrize("pattern", ["*.asm", "*.g4"])
def test_a_visaasm_of_another_build_is_named_in_the_report(grfscope, tmp_path, pattern):
    for dump in SAMPLES["sgemm"].glob(pattern):
        shutil.copy(dump, tmp_path)
    own = next(SAMPLES["sgemm"].glob("*.visaasm"))
    words = "report", tmp_path, "--no-model", "--platform", "dg2"
    shutil.copy(own, tmp_path)
    assert "another build" not in " ".join(grfscope(*words).out.split())
    (tmp_path / own.name).write_text(own.read_text().replace("type=f ", "type=df "))
    assert f"{own.name} declares other variables" in " ".join(grfscope(*words).out.split())
