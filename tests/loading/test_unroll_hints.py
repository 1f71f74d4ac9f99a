import shutil
import subprocess

import pytest

from grfscope.loading.formats import identify
from grfscope.loading.recipes import CompileSettings, Recipe
from grfscope.loading.toolchain.patches import UnrollHint, patch_for
from grfscope.loading.toolchain.source_loops import find_loops, with_hints
from grfscope.support.errors import GrfscopeError
from grfscope.target.switches import parse_switch
from grfscope.views.runs import Overrides

LOOPS = """\
#define EACH(n) for (int i = 0; i < n; i++) \\
    while (1) {}
void f() {  // for (;;)
    for (int i = 0; i < 4; i++)
        if (i) g("for (;;) {");
        else { h(); }
    do {
        while (k()) ;
    } while (m());
    /* while (1) */ n();
}
"""


def recipe_of(path, options=""):
    return Recipe(identify(path), path, CompileSettings(build_options=options), Overrides())


def test_loops_are_found_with_their_extent_and_only_in_code():
    assert [(each.line, each.last_line) for each in find_loops(LOOPS)] == [(4, 6), (7, 9), (8, 8)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("x();\n  for (;;);", "x();\n  #pragma unroll 1\n  for (;;);"),
        ("x();\n#pragma unroll 8\n  for (;;);", "x();\n  #pragma unroll 1\n  for (;;);"),
        (
            "#ifdef U\n#pragma unroll\n#endif\nfor (;;);",
            "#ifdef U\n#endif\n#pragma unroll 1\nfor (;;);",
        ),
        ("__attribute__((opencl_unroll_hint(N)))\nfor (;;);", "#pragma unroll 1\nfor (;;);"),
        ('x(); _Pragma("unroll") for (;;);', 'x(); _Pragma("unroll 1") for (;;);'),
        ("if (a) for (;;);", 'if (a) _Pragma("unroll 1") for (;;);'),
        (
            "#pragma unroll\nfor (;;)\nfor (;;);",
            "#pragma unroll\nfor (;;)\n#pragma unroll 1\nfor (;;);",
        ),
    ],
)
def test_a_hint_replaces_only_the_loops_own(before, after):
    assert with_hints(before, {find_loops(before)[-1].line: 1}) == after


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_patch_applies_to_the_files_as_they_are_saved(tmp_path, newline):
    source, header = tmp_path / "src" / "my k.cl", tmp_path / "inc" / "rows.h"
    for path in source, header:
        path.parent.mkdir()
        path.write_bytes(f"// é{newline}kernel void k() {{{newline}for (;;); }}".encode())
    original = source.read_bytes()
    hints = [UnrollHint("my k.cl", 3, 1), UnrollHint("rows.h", 3, 1)]
    patch = patch_for(recipe_of(source, f"-I {header.parent}"), hints)
    assert source.read_bytes() == original and patch.folder == tmp_path
    command = ["patch", "-p1", "--binary"]
    subprocess.run(command, input=patch.text.encode(), cwd=patch.folder, check=True)
    edited = original.replace(b"for", f"#pragma unroll 1{newline}for".encode())
    assert source.read_bytes() == header.read_bytes() == edited


@pytest.mark.parametrize(
    ("hint", "message"),
    [("../k.cl:2=1", "include folders"), ("k.cl:1=1", "no loop"), ("k.cl=1", "FILE:LINE=N")],
)
def test_a_hint_that_names_no_loop_of_the_build_is_refused(tmp_path, hint, message):
    source = tmp_path / "src" / "k.cl"
    source.parent.mkdir()
    for path in source, tmp_path / "k.cl":
        path.write_text("kernel void k() {\nfor (;;); }\n")
    with pytest.raises(GrfscopeError, match=message):
        patch_for(recipe_of(source), [UnrollHint.parse(hint)])


@pytest.mark.parametrize("setting", ["DumpToCustomDir=x", "allowLICM=no", "VISAOptions=-a b/c"])
def test_only_known_switches_with_plain_values_pass(setting):
    with pytest.raises(GrfscopeError, match="--igc"):
        parse_switch(setting)
