"""What a CI server or a bug tracker adds comes off dumps, and other files stay as they are."""

import pytest

from grfscope import loading
from grfscope.options.settings import Options
from grfscope.support.errors import UnrelatedFileError
from grfscope.support.pasted import read_dump
from grfscope.support.text import read_text
from grfscope.views.runs import Overrides
from loading.made_up import asm, g4, visaasm, write, zeinfo

VECTOR_IR = """\
target triple = "genx64-unknown-unknown"
define dllexport spir_kernel void @k(<8 x i32> %a) {
  %b = add <8 x i32> %a, %a
  ret void
}
"""
DUMPS = {
    "asm": asm(spill=64), "g4": g4(), "visaasm": visaasm(), "zeinfo": zeinfo(("a", 16, {})),
    "ll": VECTOR_IR,
}  # fmt: skip
PREFIXES = (
    "[10:11:{:02}] ", "2026-01-02T03:04:{:02}.1234567Z ", "2026-01-02 03:04:{:02},123 ",
    "#7 {}.25 ", "build\ttest\t2026-01-02T03:04:{:02}Z ", "> ", "\x1b[32m{}:\x1b[0m ",
)  # fmt: skip


@pytest.mark.parametrize("prefix", PREFIXES)
@pytest.mark.parametrize("kind", DUMPS)
def test_prefixes_come_off_every_kind_of_dump(tmp_path, kind, prefix):
    lines = DUMPS[kind].splitlines(keepends=True)
    write(tmp_path, {"k": "".join(prefix.format(at) + line for at, line in enumerate(lines))})
    assert read_dump(tmp_path / "k") == DUMPS[kind]
    (pasted,), (clean,) = (
        loading.load([tmp_path / "k"]).kernels,
        loading.load_text(DUMPS[kind]).kernels,
    )
    assert (pasted.facts.name, pasted.facts.simd) == (clean.facts.name, clean.facts.simd)


@pytest.mark.parametrize("kind", ["asm", "g4", "visaasm", "zeinfo"])
def test_the_warnings_of_a_log_that_holds_a_dump_count_too(kind):
    warning = "warning: kernel {}  compiled SIMD16 allocated 128 regs and spilled around 9\n"
    text = f"{warning.format('other')}// {warning.format('quoted')}{DUMPS[kind]}"
    opened = loading.load_text(text)
    assert (len(opened.kernels), opened.problems) == (2, ())
    assert "other" in {each.facts.name for each in opened.kernels}


def test_a_code_fence_goes_and_lines_keep_their_numbers(tmp_path):
    write(tmp_path, {"k": f"```llvm\n{VECTOR_IR}```\n"})
    assert read_dump(tmp_path / "k") == f"\n{VECTOR_IR}\n"


def test_other_text_is_read_as_it_is(tmp_path):
    text = "2026-01-02T03:04:05Z a\xa0note\n2026-01-02T03:04:06Z in \x1b[1mbold\n"
    assert read_text(write(tmp_path, {"notes": text}) / "notes") == text


@pytest.mark.parametrize(
    "start",
    [
        'target triple = "spir64-unknown-unknown"',
        'target triple = "x86_64-unknown-linux-gnu"',
        "declare i16 @llvm.genx.GenISA.simdLaneId()",
        "declare spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32)",
    ],
)
def test_scalar_ir_is_refused_with_the_way_to_get_dumps(start):
    with pytest.raises(UnrelatedFileError, match=r"scalar LLVM IR.*grfscope capture"):
        loading.load_text(f"{start}\ndefine spir_kernel void @k() {{\n  ret void\n}}\n")


@pytest.mark.parametrize(
    ("neighbours", "given", "target"),
    [
        ({"VC_asm0123456789abcdef_k.asm": "asm"}, Overrides(), (64, 256)),
        ({"VC_asm0123456789abcdef_k.asm": "asm"}, Overrides("dg2", grf_count=128), (32, 128)),
        ({"VC_asm0123456789abcdef_options.txt": "-vc-codegen -doubleGRF"}, Overrides(), (32, 256)),
        ({"VC_asmfedcba9876543210_k.asm": "asm"}, Overrides(), (32, 128)),
    ],
)
def test_vector_ir_takes_its_target_from_its_compiles_files(tmp_path, neighbours, given, target):
    header = "//.kernel k\n//.platform PVCXT\n//.thread_config numGRF=256\n//.declare V (1)\n"
    files = {name: header if text == "asm" else text for name, text in neighbours.items()}
    code = "VC_asm0123456789abcdef_final.ll"
    (kernel,) = loading.load([write(tmp_path, files | {code: VECTOR_IR}) / code], given).kernels
    assert (64 if kernel.facts.platform == "PVCXT" else 32, kernel.facts.grf_count) == target
    assert kernel.model(Options()).outcome.spill_bytes == 0


def test_a_warning_long_after_a_dump_counts():
    warning = "warning: kernel late  compiled SIMD16 allocated 128 regs and spilled around 9\n"
    kernels = loading.load_text(DUMPS["asm"] + "\n" * 20_000 + warning).kernels
    assert "late" in {each.facts.name for each in kernels}


def test_tritons_notes_count_in_a_log_that_also_holds_its_ir():
    text = 'target triple = "spir64-unknown-unknown"\n(I): Detected 64 spills for  "f"\n'
    (kernel,) = loading.load_text(text).kernels
    assert (kernel.facts.name, kernel.summary.spill_bytes) == ("f", 64)
