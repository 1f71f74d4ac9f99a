"""The expected declarations and splits are those of IGC 1.0.12504.6."""

import pytest

from grfscope.queries.values import find_value
from vector.modules import function, model, read

LOAD = "%a = call <16 x i32> @llvm.genx.oword.ld.v16i32(i32 0, i32 1, i32 0)"
STORE = "call void @llvm.genx.oword.st.v16i32(i32 2, i32 0, <16 x i32> %r)"


def kernel(*lines, arguments="", attributes="", rest=""):
    head = f"define spir_kernel void @k({arguments}) {attributes} {{"
    return "\n".join([head, *lines, "ret void", "}", rest])


def declaration(run, name):
    return next(line for line in run.text("lower").split("\n") if f".declare {name} " in line)


def explanation(run, name):
    sections = run.explain(find_value(run, name).id).sections
    return "".join(span.text for each in sections for spans in each.paragraphs for span in spans)


CALLEE = 'define void @g() "CMCallable" {\nret void\n}'


@pytest.mark.parametrize(
    ("call", "attributes", "has_it"),
    [("", '"CMCallable"', True), ("call void @g()", "", True), ("", "", False)],
)
def test_a_callable_kernel_and_its_caller_keep_the_return_address_in_r127(call, attributes, has_it):
    body = [LOAD, call, "%r = mul <16 x i32> %a, %a", STORE]
    run = model(kernel(*body, attributes=attributes, rest=CALLEE))
    assert ("RetIP" in run.text("lower")) == has_it
    assert not has_it or "(r127.3) Input_Output" in declaration(run, "RetIP")


@pytest.mark.parametrize(
    ("half", "narrow", "widen"),
    [
        ("half", "genx.bf.cvt.v16f16.v16f32", "genx.bf.cvt.v16f32.v16f16"),
        (
            "i16",
            "vc.internal.cast.to.bf16.v16i16.v16f32",
            "vc.internal.cast.from.bf16.v16f32.v16i16",
        ),
    ],
)
def test_only_a_conversion_takes_sixteen_bits_for_a_bfloat(half, narrow, widen):
    text = kernel(
        LOAD,
        "%f = bitcast <16 x i32> %a to <16 x float>",
        f"%h = call <16 x {half}> @llvm.{narrow}(<16 x float> %f)",
        f"%s = {'fmul' if half == 'half' else 'mul'} <16 x {half}> %h, %h",
        f"%g = call <16 x float> @llvm.{widen}(<16 x {half}> %s)",
        "%r = bitcast <16 x float> %g to <16 x i32>",
        STORE,
    )
    run = model(text, "pvc")
    code = [line.text.split()[0] for line in run.view("lower").lines if ":bf" in line.text]
    assert code == ["mov", "mov"]
    assert "(16 × bf)" in explanation(run, "%h")


@pytest.mark.parametrize(
    ("pointer", "size"),
    [
        ("void (i32)*", 4),
        ("void ()*", 4),
        ("ptr addrspace(9)", 4),
        ("i32 addrspace(1)*", 8),
        ("ptr", 8),
    ],
)
def test_a_function_pointer_takes_a_dword(pointer, size):
    text = kernel(
        f"%p = select i1 %c, {pointer} %x, {pointer} %y",
        f"call void @use({pointer} %p, {pointer} %x, {pointer} %y)",
        arguments=f"i1 %c, {pointer} %x, {pointer} %y",
    )
    assert f"size={size} " in declaration(model(text), "%p")


def test_a_small_register_is_aligned_to_its_widest_element_unless_it_meets_a_message():
    text = kernel(
        "%a = call <4 x i32> @llvm.genx.oword.ld.v4i32(i32 0, i32 1, i32 0)",
        "%w = bitcast <4 x i32> %a to <8 x i16>",
        f"%p = {read('<2 x i16>', '<8 x i16>', '%w', (0, 2, 2))}",
        "%s = mul <2 x i16> %p, %p",
        "%x = bitcast <2 x i16> %s to i32",
        "call void @llvm.genx.oword.st.v4i32(i32 2, i32 %x, <4 x i32> %a)",
    )
    run = model(text, "pvc")
    assert "starts at a multiple of 64 B" in explanation(run, "%a")
    assert "starts at a multiple of 4 B" in explanation(run, "%s")
    assert "align=2 words" in declaration(run, "%s")


@pytest.mark.parametrize(("mask", "reads"), [(992, 1), (996, 2), (1020, 2)])
def test_the_remainder_of_an_index_brings_the_register_boundary_nearer(mask, reads):
    text = function(
        "<16 x i32>",
        "<32 x i32> %v, <16 x i16> %t",
        "%s = shl <16 x i16> %t, splat (i16 5)",
        f"%one = {read('i16', '<16 x i16>', '%s', (0, 1, 0), 'i16 2')}",
        f"%i = and i16 %one, {mask}",
        f"%r = {read('<16 x i32>', '<32 x i32>', '%v', (0, 16, 1), 'i16 %i')}",
        "ret <16 x i32> %r",
    )
    lines = model(text).view("legalize-regions").lines
    assert sum("rdregion" in line.text and "<32 x i32> %v" in line.text for line in lines) == reads


def test_the_dump_is_a_stage_that_shares_the_selection():
    run = model(kernel(LOAD, "%r = mul <16 x i32> %a, %a", STORE), off=["extra-coalescing"])
    names = [stage.name for stage in run.stages]
    assert names[names.index("regalloc") - 1 :][:3] == ["virtual-registers", "regalloc", "lower"]
    code, dump = run.view("virtual-registers"), run.view("regalloc")
    product = next(line for line in code.lines if "mul" in line.text)
    line = dump.lines[dump.locate(product.id)]
    started = [each.value for each in line.mentions if each.writes]
    assert started == [find_value(run, "%r").id]
    assert code.lines[code.locate(line.id, line.anchor)] is product
    assert run.explain(started[0], "regalloc").sections
