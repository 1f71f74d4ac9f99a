"""A path inside a dump never by itself pulls the text of a local file into a report."""

import re
import shutil
import subprocess
import zipfile

import pytest

from grfscope import loading
from grfscope.options.settings import Options
from grfscope.support.source_files import SourceSearch
from grfscope.views.runs import Overrides

BVH = loading.default_sample().parent / "bvh"
SECRET = "".join(f"PRIVATE_{number} = 1;\n" for number in range(1, 200))
SOURCE_LINE = "rays[2 * (id + r)]"
PATTERNS = ("*.visaasm", "*.asm", "*.before.regAlloc.g4")


def renamed_dump(folder, pattern, name):
    """Copy a dump, as if the compiler had not found its source, which has this name."""
    dump = next(BVH.glob(pattern))
    text = re.sub(r"(// Line \d+):.*", r"\1", dump.read_text()).replace("bvh_trace.cl", name)
    folder.mkdir(exist_ok=True)
    (folder / dump.name).write_text(text)
    return folder / dump.name


def shown_source(*paths):
    kernel = loading.load(paths).kernels[0]
    run = kernel.recorded() or kernel.model(Options())
    return text_of(run.view(run.main_stage))


def text_of(view):
    files = view.sources.files.values()
    return "".join(f"{line}\n" for each in files for line in each.lines.values())


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("name", ["notes.txt", "notes.cl", "notes.h"])
def test_a_file_beside_a_dump_is_not_its_source_by_name_alone(tmp_path, pattern, name):
    dump = renamed_dump(tmp_path, pattern, f"/home/other/{name}")
    (tmp_path / name).write_text(SECRET)
    assert shown_source(dump) == shown_source(tmp_path) == ""


def test_the_report_of_an_archive_has_no_text_of_a_member_that_is_no_source(grfscope, tmp_path):
    dump = renamed_dump(tmp_path, "*.asm", "notes.txt")
    with zipfile.ZipFile(tmp_path / "dumps.zip", "w") as archive:
        archive.write(dump, dump.name)
        archive.writestr("notes.txt", SECRET)
    ended = grfscope("report", tmp_path / "dumps.zip", "--format", "html")
    assert ended.status == 0 and "notes.txt" in ended.out and "PRIVATE_" not in ended.out


@pytest.mark.parametrize("name", ["bvh_trace.cl", "OCL_asm49301935ecf017ca.cl"])
def test_a_link_does_not_bring_in_a_file_from_elsewhere(tmp_path, name):
    renamed_dump(tmp_path / "dumps", "*.asm", "bvh_trace.cl")
    (tmp_path / "dumps" / name).symlink_to(BVH / "bvh_trace.cl")
    assert shown_source(tmp_path / "dumps") == ""


@pytest.mark.parametrize("name", ["bvh_trace.cl", "OCL_asm49301935ecf017ca.cl"])
def test_the_kernels_own_source_and_the_drivers_copy_show(tmp_path, name):
    dump = renamed_dump(tmp_path, "*.visaasm", "bvh_trace.cl")
    shutil.copy(BVH / "bvh_trace.cl", tmp_path / name)
    assert SOURCE_LINE in shown_source(dump)


def test_source_that_the_user_names_shows(tmp_path):
    dump = renamed_dump(tmp_path / "dumps", "*.visaasm", "body.cl")
    (tmp_path / "body.cl").write_text("KERNEL(trace) {}\n")
    assert shown_source(dump, tmp_path / "body.cl") == "KERNEL(trace) {}\n"


@pytest.mark.parametrize(
    ("kernel", "source", "is_shown"),
    [
        ("blur", "__kernel __attribute__((reqd_work_group_size(8, 1, 1)))\nvoid blur(", True),
        ("blur", 'extern "C" _GENX_MAIN_ void blur(SurfaceIndex s) {', True),
        ("blur", "@triton.jit\ndef blur(x):", True),
        ("_ZTS4Blur", "q.parallel_for<class Blur>(n, f);", True),
        ("blur", "kernel void sharpen() {}", False),
        ("main", "void main() {}", False),
    ],
)
def test_a_source_is_known_by_the_kernel_that_it_defines(tmp_path, kernel, source, is_shown):
    (tmp_path / "k").write_text(source)
    assert bool(SourceSearch(kernel, tmp_path).find({"k": {}})) is is_shown


def test_quotes_vouch_for_a_file_only_if_they_cannot_be_guessed(tmp_path):
    def quotes(*lines):
        (tmp_path / "k.h").write_text("\n".join(lines))
        return bool(SourceSearch("k", tmp_path).find({"k.h": dict(enumerate(lines, 1))}))

    assert quotes("a = b;", "c += a;", "out[i] = c;")
    assert not quotes("// Copyright", "{", "}", "")


def test_vector_code_does_not_pull_in_the_file_of_its_debug_information(tmp_path):
    (tmp_path / "notes.txt").write_text(SECRET)
    (tmp_path / "k.ll").write_text(
        "define dllexport spir_kernel void @k(<8 x i32> %a) #0 {\n"
        "  %b = add <8 x i32> %a, %a, !dbg !3\n  ret void\n}\n"
        'attributes #0 = { "CMGenxMain" }\n!1 = !DIFile(filename: "notes.txt", directory: "/")\n'
        '!2 = distinct !DISubprogram(name: "k", file: !1, line: 1)\n'
        "!3 = !DILocation(line: 7, scope: !2)\n"
    )
    view = loading.load([tmp_path / "k.ll"]).kernels[0].model(Options()).view("input")
    assert (view.lines[1].location.file, text_of(view)) == ("notes.txt", "")


def recorded_source(kernel):
    run = kernel.recorded()
    view = run.view(run.main_stage)
    assert any(line.location for line in view.lines)
    return text_of(view)


@pytest.mark.skipif(not shutil.which("GenX_IR"), reason="needs GenX_IR")
def test_the_finalizer_quotes_no_local_file_in_a_replay(tmp_path):
    (tmp_path / "notes.txt").write_text(SECRET)
    dump = renamed_dump(tmp_path / "dumps", "*.visaasm", str(tmp_path / "notes.txt"))
    kernel = loading.load([dump], Overrides("dg2", finalizer_options="-emitLocation")).kernels[0]
    assert "PRIVATE_" not in recorded_source(loading.replay(kernel).kernels[0])


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
def test_the_compiler_quotes_no_local_file_that_spirv_names(tmp_path):
    (tmp_path / "notes.txt").write_text(SECRET)
    source = f'#line 1 "{tmp_path}/notes.txt"\nkernel void k(global int *a) {{\n a[0] *= a[5];\n}}'
    (tmp_path / "k.cl").write_text(source)
    command = ["ocloc", "compile", "-file", "k.cl", "-device", "dg2", "-options", "-g"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert "PRIVATE_" not in recorded_source(loading.load([*tmp_path.glob("*.spv")]).kernels[0])
