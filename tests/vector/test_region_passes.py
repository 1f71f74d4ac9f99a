import re
from pathlib import Path

import pytest

from grfscope.vector.constants import linear
from grfscope.vector.flow import Index
from grfscope.vector.llvm.reader import read_module
from grfscope.vector.regions.sequences import sequence_of
from grfscope.views.decisions import Verdict
from vector.modules import function, model, read, rules, write

V4, V8, V16, V32, V64 = (f"<{count} x i32>" for count in (4, 8, 16, 32, 64))
ROW = (0, 4, 1)
ENDS = "<4 x i1> <i1 1, i1 0, i1 0, i1 1>"


def body(run, stage):
    lines = run.text(stage).partition("{\n")[2].partition("\n}")[0].splitlines()
    return [line.strip() for line in lines]


def simplified(result, arguments, *lines, **chosen):
    run = model(function(result, arguments, *lines, f"ret {result} %r"), **chosen)
    return body(run, "simplify-regions"), rules(run, "simplify-regions")


def indices(*offsets):
    return f"<{len(offsets)} x i16> <{', '.join(f'i16 {each}' for each in offsets)}>"


@pytest.mark.parametrize(
    ("width", "offsets", "region"),
    [
        (1, range(4, 64, 8), "i32 0, i32 8, i32 2, i16 4"),
        (1, (8, 12, 16, 20, 72, 76, 80, 84), "i32 16, i32 4, i32 1, i16 8"),
        (2, (0, 16, 32, 48), "i32 4, i32 2, i32 1, i16 0"),
        # The compiler of 2022 rewrites these to regions that read other elements.
        (1, (24, 28, 96, 100, 104, 108, 112, 116), None),
        (1, (0, 4, 8, 12, 16, 84, 88, 92), None),
        (1, range(0, 48, 6), None),
        (1, range(28, -4, -4), None),
    ],
)
def test_constant_indices_become_direct_only_where_that_reads_the_same(width, offsets, region):
    line = f"%r = {read(V8, V32, '%v', (0, width, 1), indices(*offsets))}"
    (code, _), found = simplified(V8, f"{V32} %v", line)
    assert found == {"constant-index"}
    assert region in code if region else code == line


@pytest.mark.parametrize(
    ("rule", "result", "lines", "left"),
    [
        ("read-of-undef", V4, [f"%r = {read(V4, V8, 'undef', ROW, 'i16 %i')}"], "undef"),
        (
            "read-of-splat",
            V4,
            [f"%r = {read(V4, V8, 'splat (i32 0)', ROW, 'i16 %i')}"],
            "zeroinitializer",
        ),
        ("whole-read", V8, [f"%r = {read(V8, V8, '%v', (4, 4, 1))}"], "%v"),
        ("empty-write", V8, [f"%r = {write(V8, '%v', V4, 'undef', ROW)}"], "%v"),
        ("whole-write", V4, [f"%r = {write(V4, 'undef', V4, '%n', ROW)}"], "%n"),
        (
            "read-of-write",
            V4,
            [f"%w = {write(V8, '%v', V4, '%n', ROW)}", f"%r = {read(V4, V8, '%w', ROW)}"],
            "%n",
        ),
        (
            "write-of-read",
            V8,
            [f"%p = {read(V4, V8, '%v', ROW)}", f"%r = {write(V8, '%v', V4, '%p', ROW)}"],
            "%v",
        ),
        (
            "write-of-read",
            V8,
            [f"%p = {read(V4, V8, '%v', ROW)}", f"%r = {write(V8, 'undef', V4, '%p', ROW)}"],
            "%v",
        ),
        (
            "constant",
            V4,
            [f"%r = {write(V4, 'zeroinitializer', V4, 'splat (i32 7)', ROW, mask=ENDS)}"],
            "<i32 7, i32 0, i32 0, i32 7>",
        ),
    ],
)
def test_a_region_gives_way_to_a_value(rule, result, lines, left):
    assert simplified(result, f"{V8} %v, {V4} %n, i16 %i", *lines) == (
        [f"ret {result} {left}"],
        {rule},
    )


def test_a_read_of_a_write_stays_where_lanes_overlap_or_are_masked():
    for shape, mask in (((0, 4, 0), "i1 true"), (ROW, "<4 x i1> %m")):
        lines = (
            f"%w = {write(V8, '%v', V4, '%n', shape, mask=mask)}",
            f"%r = {read(V4, V8, '%w', shape)}",
        )
        assert simplified(V4, f"{V8} %v, {V4} %n, <4 x i1> %m", *lines)[1] == set()


def test_a_predefined_register_is_not_looked_through():
    lines = [f"%p = call {V8} @llvm.genx.read.predef.reg(i32 8, {V8} undef)"]
    lines += [f"%q = {read(V4, V8, '%p', ROW)}", f"%r = {write(V8, 'undef', V4, '%q', ROW)}"]
    code, found = simplified(V8, "", *lines)
    assert (len(code), found) == (4, {"predefined-register"})


def test_reads_of_reads_collapse_unless_that_is_off():
    lines = (
        f"%a = {read(V8, V32, '%v', (0, 8, 2), 'i16 4')}",
        f"%r = {read(V4, V8, '%a', (0, 4, 2))}",
    )
    assert "%v, i32 0, i32 4, i32 4, i16 4" in simplified(V4, f"{V32} %v", *lines)[0][0]
    assert simplified(V4, f"{V32} %v", *lines, simplify_regions__collapse=False)[1] == set()


@pytest.mark.parametrize(
    ("between", "loads"), [("", 1), (f"store {V4} %a, ptr @g", 2), ("call void @other()", 2)]
)
def test_a_load_is_reused_until_the_global_may_change(between, loads):
    lines = f"%a = load {V4}, ptr @g", between, f"%b = load {V4}, ptr @g", f"%r = sub {V4} %a, %b"
    assert sum("load" in line for line in simplified(V4, "", *lines)[0]) == loads


def test_linear_vectors():
    assert [linear(each) for each in ([5], [9, 6, 3], [0, 1, 3])] == [(5, 0), (9, -3), None]


def lanes_of(run, word):
    found = (re.search(rf"{word}[^<]*<(\d+) x", line) for line in body(run, "legalize-regions"))
    return [int(match[1]) for match in found if match]


def test_a_bale_is_split_as_one_and_says_why():
    lines = f"%p = {read(V16, V32, '%v', (0, 16, 1), 'i16 20')}", f"%r = add {V16} %p, %u"
    run = model(function(V16, f"{V32} %v, {V16} %u", *lines, f"ret {V16} %r"))
    (decision,) = [each for each in run.decisions if each.verdict is Verdict.SPLIT]
    assert lanes_of(run, "= add") == [8, 8]
    assert decision.rule == "register-span" and "<0;16,1> at byte 20 of %v" in decision.text


@pytest.mark.parametrize(("known", "expected"), [(True, [16]), (False, [1] * 16)])
def test_alignment_is_followed_around_a_loop(known, expected):
    lines = ["entry:", "br label %loop", "loop:", "%i = phi i16 [0, %entry], [%j, %loop]"]
    lines += [f"%r = {write(V64, '%v', V16, '%n', (0, 16, 1), 'i16 %i')}", "%j = add i16 %i, 64"]
    lines += ["br i1 %c, label %loop, label %end", "end:", f"ret {V64} %r"]
    run = model(
        function(V64, f"{V64} %v, {V16} %n, i1 %c", *lines), legalize_regions__alignment=known
    )
    assert lanes_of(run, r"wrregion.*?%[\w.]+,") == expected


def test_a_wide_predicate_is_split_into_registers():
    lines = (
        "%c = icmp eq <64 x i16> %a, %b",
        "%s = select <64 x i1> %c, <64 x i16> %a, <64 x i16> splat (i16 1)",
    )
    run = model(function("<64 x i16>", "<64 x i16> %a, <64 x i16> %b", *lines, "ret <64 x i16> %s"))
    assert (
        lanes_of(run, "= icmp") == [32, 32]
        and run.outcome.vector.virtual_registers["predicate"] == 2
    )


def test_a_predicate_is_not_split_finer_than_the_hardware_can():
    line = f"%r = {write(V32, '%v', V8, '%n', (0, 8, 3), mask='<8 x i1> %m')}"
    run = model(function(V32, f"{V32} %v, {V8} %n, <8 x i1> %m", line, f"ret {V32} %r"))
    assert "separate-predicate" in rules(run, "legalize-regions")
    assert "rdpredregion" not in run.text("legalize-regions")


def test_pieces_do_not_overwrite_what_later_ones_read():
    lines = (
        f"%p = {read(V32, V64, '%v', (0, 32, 1))}",
        f"%r = {write(V64, '%v', V32, '%p', (0, 32, 1), 'i16 32')}",
    )
    run = model(function(V64, f"{V64} %v", *lines, f"ret {V64} %r"))
    assert "unbaled" in rules(run, "legalize-regions", Verdict.REFUSED)


def test_a_vector_that_is_used_in_pieces_is_broken_up():
    text = function(
        V32, f"{V32} %v", f"%a = mul {V32} %v, %v", f"%r = xor {V32} %a, %v", f"ret {V32} %r"
    )
    assert "%a = " not in model(text).text("legalize-regions")
    assert "%a = " in model(text, legalize_regions__decompose=False).text("legalize-regions")


def copies(source, old, name, read_at, write_at, types):
    lines = []
    for at, into in enumerate((f"%{name}.0", f"%{name}")):
        lines.append(
            f"%{name}.p{at} = {read(V16, types[0], source, (0, 16, 1), f'i16 {read_at + 64 * at}')}"
        )
        place = f"i16 {write_at + 64 * at}"
        lines.append(f"{into} = {write(types[1], old, V16, f'%{name}.p{at}', (0, 16, 1), place)}")
        old = into
    return lines


def test_a_sequence_is_found_from_any_member():
    lines = copies("%v", "undef", "r", 32, 0, (V64, V32))
    lines += [f"%c = {write(V8, 'undef', V4, 'splat (i32 1)', ROW)}"]
    lines += [f"%d = {write(V8, '%c', V4, 'splat (i32 2)', ROW, 'i16 16')}", f"ret {V32} %r"]
    parsed = read_module(function(V32, f"{V64} %v", *lines), Path("k")).functions["@f"]
    index, code = Index(parsed), list(parsed.instructions())
    for member in code[:4]:
        found = sequence_of(member, index)
        assert (str(found.read), str(found.written)) == (
            "<0;32,1> at byte 32",
            "<0;32,1> at byte 0",
        )
        assert found.is_only_use_of_source(index)
    assert sequence_of(code[5], index).source.numbers == [1] * 4 + [2] * 4


def test_a_message_between_two_sequences_works_in_place():
    send = f"%s = call {V32} @llvm.genx.raw.send(i32 0, {V8} %h, {V32} %o)"
    lines = (
        *copies("%v", "undef", "o", 64, 0, (V64, V32)),
        send,
        *copies("%s", "%v", "r", 0, 64, (V32, V64)),
    )
    run = model(function(V64, f"{V64} %v, {V8} %h", *lines, f"ret {V64} %r"))
    assert "message-in-place" in rules(run, "virtual-registers")
    assert run.outcome.vector.virtual_registers["general"] == 2
