from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from grfscope.options.settings import Options
from grfscope.support.errors import InputError
from grfscope.vector.kernel import read_regalloc
from grfscope.vector.llvm.printer import print_module
from grfscope.vector.llvm.reader import read_module
from grfscope.views.runs import Overrides
from vector.modules import RECORDED, function, kernels, model, read, verified_by_llvm

VARIED = """; RUN: llc -mcpu=XeHPC
target datalayout = "e-p:64:64-p3:32:32"
%pair = type { <4 x i32>, i1 }
@"a table" = internal addrspace(3) global [4 x i32] zeroinitializer, align 4
declare !id !9 %pair @llvm.genx.never.heard.of(<4 x i32>, ptr addrspace(3), ...)
declare void @llvm.dbg.value(metadata, metadata, metadata)
define spir_kernel void @"k 1"(ptr noundef align 4 %0, <4 x i32> %"x;y", half) #0 !dbg !3 {
  %3 = add nsw <4 x i32> %"x;y", splat (i32 3), !dbg !4 ; a comment
  %4 = add nsw <4 x i32> %"x;y", <i32 3, i32 3,
                                  i32 3, i32 3>
  call void @llvm.dbg.value(metadata <4 x i32> %4, metadata !6, metadata !DIExpression()), !dbg !4
  %5 = tail call %pair (<4 x i32>, ptr addrspace(3), ...)
      @llvm.genx.never.heard.of(<4 x i32> %4,
          ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @"a table", i64 1))
  %6 = extractvalue %pair %5, 0
  %h = fmul fast half %1, 0xH3C00
  %at = getelementptr inbounds half, ptr %0, i64 2
  store volatile half %h, ptr %at, align 2
  %lane = extractelement <4 x i32> %6, i64 1
  switch i32 %lane, label %7 [
    i32 1, label %done
  ]
7:
  %8 = call <4 x i32> asm sideeffect "mov $0 $1; }", "=r,r"(
      <4 x i32> <i32 1, i32 poison, i32 undef, i32 -4>)
  br label %done
done: %out = phi <4 x i32> [ %8, %7 ], [ %3, %2 ]
  store <4 x i32> %out, ptr %0
  ret void
}
attributes #0 = { "CMGenxMain" }
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!5}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "k.cpp", directory: "/")
!3 = distinct !DISubprogram(name: "k", file: !2, line: 1, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, scope: !3)
!5 = !{i32 2, !"Debug Info Version", i32 3}
!6 = !DILocalVariable(name: "v", scope: !3)
!9 = !{}
"""
SOURCES = [VARIED, *(path.read_text() for path in sorted(RECORDED.glob("*.ll")))]


@pytest.mark.parametrize("text", SOURCES, ids=range(len(SOURCES)))
def test_what_is_read_prints_as_the_same_module(text):
    printed = print_module(read_module(text, Path("k.ll")), {})
    assert verified_by_llvm(printed) == verified_by_llvm(text)


@pytest.mark.parametrize("text", SOURCES, ids=range(len(SOURCES)))
def test_every_stage_prints_as_valid_llvm_that_reads_back(text):
    run = model(text, None)
    for stage in ("simplify-regions", "legalize-regions", "virtual-registers"):
        assert "define" in verified_by_llvm(run.text(stage))
        assert model(run.text(stage), None).outcome.verified


def test_an_unknown_intrinsic_is_kept_and_named():
    run = model(VARIED, None)
    assert "@llvm.genx.never.heard.of(" in run.text("virtual-registers")
    assert any("genx.never.heard.of" in note for note in run.outcome.notes)


def test_debug_locations_give_source_lines():
    view = model(VARIED, None).view("input")
    assert str(view.lines[1].location) == "k.cpp:7"


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        (["%b = frobnicate i32 %a", "ret void"], 2, "expected an instruction"),
        (["%b = add i32 %a, %c", "ret void"], 2, "%c is used, but never defined"),
        (["%b = add i16 %a, 1", "ret void"], 2, "i32 in one place and i16 in another"),
        (["%b = add i32 %a, 1", "%b = add i32 %a, 2", "ret void"], 3, "defined twice"),
        (["%b = add i32 %b, 1", "ret void"], 2, "not defined on every path"),
        (["%b = add <2 x i32> undef,", "<i32 1>", "ret void"], 3, "has 2 elements, not 1"),
        (["%b = add i32 %a, 1"], 3, "does not end in br or ret"),
        (["%b = bitcast i32 %a to <3 x i8>", "ret void"], 2, "cannot turn i32 into <3 x i8>"),
        (["%b = load " + "{" * 5000], 2, "nested over"),
    ],
)
def test_bad_text_is_refused_with_its_line(lines, line, cause):
    with pytest.raises(InputError) as refusal:
        kernels(function("void", "i32 %a", *lines))
    assert refusal.value.line == line and cause in refusal.value.cause


@pytest.mark.parametrize(
    ("shape", "index", "warning"),
    [((0, 0, 1), "i16 0", "has width 0"), ((0, 4, 1), "i16 24", "outside its vector of 8")],
)
def test_a_senseless_region_opens_with_a_warning(shape, index, warning):
    region = read("<4 x i32>", "<8 x i32>", "%v", shape, index)
    text = function("<4 x i32>", "<8 x i32> %v", f"%r = {region}", "ret <4 x i32> %r")
    first, second = kernels(text)[0].warnings
    assert first.startswith("k.ll:2:") and warning in first and "no kernels" in second
    assert model(text).outcome.failure is None


def test_the_target_comes_from_the_file_or_is_said_to_be_assumed():
    assert (kernels(VARIED)[0].facts.platform, kernels(VARIED)[0].facts.assumed) == ("XeHPC", ())
    named = VARIED.replace('"CMGenxMain"', '"CMGenxMain" "target-cpu"="DG2"')
    assert kernels(named)[0].facts.platform == "DG2"
    assert "TGLLP is assumed" in kernels(SOURCES[1])[0].facts.assumed[0]


def mutated(text, random):
    words = text.replace("\n", " \n ").split(" ")
    for _ in range(random.choice([1, 1, 2])):
        at = random.randrange(len(words))
        words[at] = random.choice(
            ["", "0,", "-1,", "undef,", "i1", "i7", random.choice(words), words[at][:-1]]
        )
    return " ".join(words[: random.choice([None] * 9 + [at])])


@pytest.mark.parametrize("seed", range(3))
def test_damaged_text_opens_or_is_refused(seed):
    random, opened = Random(seed), 0
    for _ in range(60):
        with suppress(InputError):
            for kernel in kernels(mutated(random.choice(SOURCES), random)):
                run = kernel.model(Options())
                assert run is None or (run.outcome.verified and run.view(run.main_stage).lines)
                opened += 1
    assert 0 < opened < 60


def test_a_damaged_dump_opens_or_is_refused():
    random, text, opened = Random(0), (RECORDED / "calls.tgllp.regalloc").read_text(), 0
    for _ in range(200):
        with suppress(InputError):
            for kernel in read_regalloc(mutated(text, random), Path("d"), Overrides()):
                opened += bool(kernel.recorded().view("virtual-registers").lines)
    assert 0 < opened < 200
