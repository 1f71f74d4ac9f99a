import shutil

import pytest

import grfscope
from grfscope import loading
from grfscope.gen.asm.header import header_of
from grfscope.loading.private.layout import Layout, Shape
from grfscope.loading.private.size import private_bytes
from grfscope.views.runs import Overrides
from loading.made_up import MODULE, SAMPLES, asm, only, stem, visaasm, write

OPTIMIZED = """\
%struct.rec = type { i8, [90 x i32] }
define spir_kernel void @blur() {
entry:
  %small = alloca [4 x i32], align 4
  %bins = alloca [200 x float], align 4
  %r.i = alloca %struct.rec, align 4
  call void @llvm.dbg.declare(metadata [200 x float]* %bins, metadata !2, metadata !DIExpression())
  ret void
}
!1 = !DIFile(filename: "blur.cl", directory: "")
!2 = !DILocalVariable(name: "bins", file: !1, line: 2)
"""
CODEGEN = """\
define spir_kernel void @blur(float addrspace(1)* %in) {
entry:
  %0 = call i32 @llvm.genx.GenISA.simdSize()
  %1 = mul i32 %0, 800
  br label %fill

fill:
  %2 = inttoptr i32 %lane to float*
  %3 = load float, float addrspace(1)* %in, align 4
  store float %3, float* %2, align 4
  br i1 %more, label %fill, label %sum, !dbg !4

sum:
  %4 = add i32 %1, %lane
  %5 = inttoptr i32 %4 to ptr
  %6 = load i32, ptr %5, align 4
  br i1 %more, label %sum, label %end

end:
  ret void
}
!1 = !DIFile(filename: "blur.cl", directory: "")
!3 = distinct !DISubprogram(name: "blur", file: !1, line: 1)
!4 = !DILocation(line: 5, column: 3, scope: !3)
!8 = !{!"PrivateMemoryPerFGMap[0]", void (float addrspace(1)*)* @blur}
!9 = !{!"PrivateMemoryPerFGValue[0]", i32 1164}
"""
TABLE = """\
kernel void histo(global const float *in, global const int *pick, global float *out, int n) {
  float bins[200];
  int id = get_global_id(0);
  for (int i = 0; i < n; i++) bins[pick[id + i] % 200] = in[id + i];
  out[id] = bins[pick[id]];
}
"""


def arrays(folder, **modules):
    files = {f"{MODULE}_{stage}.ll": text for stage, text in modules.items()}
    write(folder, files | {f"{stem()}.asm": asm(extra=f"//.private memory size {1164 * 16}")})
    return grfscope.load(folder).kernels[0].private_arrays()


def test_the_arrays_in_memory_are_named_with_their_loops(tmp_path):
    bins, record = arrays(tmp_path, optimized=OPTIMIZED, codegen=CODEGEN)
    assert (bins.name, bins.size, str(bins.location)) == ("bins", 800, "blur.cl:2")
    assert [(str(e.location), e.loads, e.stores) for e in bins.loops] == [("blur.cl:5", 0, 1)]
    assert (record.name, record.size, record.location) == ("r", 364, None)
    assert [(e.label, e.loads, e.stores) for e in record.loops] == [("sum", 1, 0)]


@pytest.mark.parametrize(
    "modules",
    [
        {},
        {"codegen": CODEGEN},
        {"optimized": OPTIMIZED, "codegen": CODEGEN[:300]},
        {"codegen": "\0"},
    ],
)
def test_missing_or_damaged_modules_cost_only_the_names(tmp_path, modules):
    assert [(each.name, each.size) for each in arrays(tmp_path, **modules)] == [(None, 1164)]


def test_debug_information_names_an_array_without_the_optimized_module(tmp_path):
    declare = "  call void @llvm.dbg.declare(metadata i64 undef, metadata !5, metadata !6)\n"
    variable = (
        '!5 = !DILocalVariable(name: "rays", scope: !3, file: !1, line: 3, type: !7)\n'
        f"!7 = !DICompositeType(tag: DW_TAG_structure_type, size: {1164 * 8})\n"
    )
    codegen = CODEGEN.replace("entry:\n", f"entry:\n{declare}") + variable
    (rays,) = arrays(tmp_path, codegen=codegen)
    assert (rays.name, rays.size, rays.location.line, len(rays.loops)) == ("rays", 1164, 3, 2)


@pytest.mark.parametrize("suffix", [".asm", ".visaasm"])
def test_memory_outside_scratch_is_read_from_the_code(tmp_path, suffix):
    for name, expected in (("bvh", 2048), ("sgemm", 0)):
        (tmp_path / name).mkdir()
        alone = shutil.copy(next(SAMPLES[name].glob(f"*{suffix}")), tmp_path / name)
        assert grfscope.load(alone).kernels[0].summary.private_bytes == expected


def test_an_empty_scratch_area_says_nothing_of_the_global_buffer(tmp_path):
    text = next(SAMPLES["bvh"].glob("*.visaasm")).read_text()
    text = text.replace("\n.kernel_attr Sim", "\n.kernel_attr SpillMemOffset=0\n.kernel_attr Sim")
    (kernel,) = grfscope.load(write(tmp_path, {"k.visaasm": text})).kernels
    assert ("SpillMemOffset=0" in text, kernel.summary.private_bytes) == (True, 2048)


def test_a_stack_is_found_through_an_alias_of_the_threads_id(tmp_path):
    code = (
        ".decl V1 v_type=G type=ud num_elts=1 align=hword alias=<%hw_id, 0>\n"
        "    mul (M1_NM, 1) V2(0,0)<1> V1(0,0)<0;1,0> 0x1480:ud\n"
    )
    assert only(write(tmp_path, {"k.visaasm": visaasm(tail=code)})).summary.private_bytes == 0x1480


def test_final_code_with_a_stack_does_not_pass_for_one_without_private_memory(tmp_path):
    text = asm(spill=64, platform="TGLLP") + "//.declare be_fp (40)  rf=r size=4 type=ud\n"
    path = write(tmp_path, {"k.asm": text}) / "k.asm"
    assert private_bytes(header_of(path), None, path) is None


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("[3 x <3 x float>], align 16", (48, 16)),
        ("{ i8, double, i16 }", (24, 8)),
        ("<{ i8, i32 }>", (5, 1)),
        ("[2 x %node]", (32, 8)),
        ("[2 x", None),
    ],
)
def test_types_are_laid_out_with_their_padding(text, shape):
    layout = Layout({"%node": "{ i32, %node addrspace(1)* }"})
    assert layout.shape(text) == (shape and Shape(*shape))


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
@pytest.mark.parametrize("device", ["dg2", "tgllp"])
def test_a_compiled_table_is_found_in_the_global_buffer_and_in_scratch(tmp_path, device):
    source = write(tmp_path, {"table.cl": TABLE}) / "table.cl"
    kernel = loading.choose_kernel(loading.load([source], Overrides(device)).kernels, None)
    (bins,) = kernel.private_arrays()
    assert (bins.name, bins.size, str(bins.location)) == ("bins", 800, "table.cl:2")
    assert [str(each.location) for each in bins.loops] == ["table.cl:4"]
    assert kernel.summary.private_bytes == 800 * kernel.facts.simd
