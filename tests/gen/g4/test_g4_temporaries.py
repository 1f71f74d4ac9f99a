"""Nameless operands that are not what the nearest write suggests."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from grfscope.gen.g4.dump import parse_dump
from grfscope.gen.g4.reader import read_input
from grfscope.gen.model import run_model
from grfscope.gen.recorded.link import Linked, Linker
from grfscope.options.settings import Options
from grfscope.target.compilers import IGC_2022, IGC_2026
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform

MACHINE = Machine(find_platform("DG2"), 16, 128)
NAMED = [
    f"//.declare {name} ({40 + at})  rf=r size=64 type=d align=16 words"
    for at, name in enumerate("ABCD")
]


def dump(*code, declare=()):
    """A line is a statement of its own, ten after the last, unless it starts with +."""
    lines, visa = [], 0
    for text in code:
        visa += 0 if text.startswith("+") else 10
        text, _, comment = text.lstrip("+").partition(";;")
        lines.append(f"{text} // ${visa}:{comment and ';' + comment}")
    end = "(W) send (8) null:ud A(0,0) 0x2000010:ud {EOT} // $999:; end, dstLen=0, src0Len=1"
    text = "\n".join([".kernel k", *NAMED, *declare, "BB0\tPreds: \tSuccs:", "_main:", *lines, end])
    return parse_dump(text + "\n", Path("k.g4"))


def program(*code, declare=(), machine=MACHINE):
    return read_input(dump(*code, declare=declare), machine).program


def operands(*code, **more):
    real = (each for each in program(*code, **more).instructions() if each.is_real)
    return [[op.var and op.var.label for op in (each.dst, *each.srcs)] for each in real]


def test_a_narrowed_read_means_the_variable_that_a_nameless_alias_names():
    aliases = [
        f"//.declare  ({50 + at})  rf=r size=64 type=b alias={name}+0 align=16 words"
        for at, name in enumerate("AABB")
    ]
    use = "{} (16) D(0,0)<1>:d C(0,{})<0;1,0>:d (0,0)<4;1,0>:ub"
    found = operands(
        "mov (16) A(0,0)<1>:d 0x1:d",
        "mov (16) B(0,0)<1>:d 0x2:d",
        *(use.format(opcode, element) for opcode in ("add", "xor") for element in (0, 1)),
        declare=aliases,
    )
    assert [each[2] for each in found[2:6]] == ["A", "B", "A", "B"]


def test_a_narrowed_read_keeps_its_variable_in_a_later_stage():
    alias = ["//.declare  (50)  rf=r size=64 type=b alias=A+0 align=16 words"]
    use = "add (16) D(0,0)<1>:d {}(0,0)<1;1,0>:d (0,0)<4;1,0>:ub"
    first, later = (dump("mov (16) A(0,0)<1>:d 0x1:d", use.format(n), declare=alias) for n in "BC")
    start = read_input(first, MACHINE).program
    linked = Linker(start).follow(Linked(start, first.lines), later, None)
    add = next(each for each in linked.program.instructions() if each.opcode == "add")
    assert [each.var.label for each in add.srcs] == ["C", "A"]


def test_a_maximum_reads_the_conversion_that_the_minimum_read():
    widen = "mov (16) (0,0)<1>:uw C(0,{})<1;1,0>:ub"
    choose = "sel (16) ({})f0.0 D(0,0)<2>:ub {}(0,0)<1;1,0>:ub (0,0)<1;1,0>:uw"
    found = operands(
        widen.format(0), "+" + choose.format("lt", "A"),
        widen.format(16), "+" + choose.format("lt", "B"),
        choose.format("ge", "A"), choose.format("ge", "B"),
    )  # fmt: skip
    assert [found[4][2], found[5][2]] == [found[0][0], found[2][0]]
    assert found[0][0] != found[2][0]


def test_a_media_block_reuses_the_last_header():
    send = "+(W) sends (8) null:ud (0,0) B(0,0) 0x4c:ud 0x20a8002:ud;; {}, dstLen=0, src0Len=1"

    def headers(kind):
        found = operands(
            "(W) mov (8) (0,0)<1>:ud C(0,0)<1;1,0>:ud", send.format(kind),
            "(W) mov (1) (0,0)<1>:ud 0x20:ud", send.format(kind),
        )  # fmt: skip
        return {found[1][1], found[3][1]}

    assert len(headers("media block write")) == 1
    assert len(headers("a64 block write")) == 2


@pytest.mark.parametrize("comment", ["lsc_fence, dstLen=1, src0Len=1", "; dstLen=1, src0Len=1"])
def test_a_barriers_header_is_not_the_result_of_the_fence_before_it(comment):
    fence, header, sent, _ = operands(
        f"(W) sends (1) (0,0):ud (0,0) null 0:ud 0x210011f:ud;; {comment}",
        "+(W) mov (1) (0,2)<1>:ud 0:ud",
        "+(W) send (1) null<1>:ud (0,0) 0x2000004:ud;; gateway, dstLen=0, src0Len=1",
    )
    assert fence[0] != header[0] == sent[1]


@pytest.mark.parametrize(("rules", "between"), [(IGC_2022, 2), (IGC_2026, 4)])
def test_today_only_a_nomask_write_ends_what_one_began(rules, between):
    code = program(
        "(W) mov (16) A(0,0)<1>:d 0x1:d",
        "add (16) B(0,0)<1>:d A(0,0)<1;1,0>:d 0x1:d",
        "add (16) A(0,0)<1>:d B(0,0)<1;1,0>:d 0x1:d",
        machine=replace(MACHINE, rules=rules),
    )
    first_add = next(each for each in code.instructions() if each.opcode == "add")
    assert run_model(code, Options()).pressure.after[first_add.id] == between


def test_a_media_write_reuses_the_header_of_a_read():
    found = operands(
        "(W) mov (8) (0,0)<1>:ud C(0,0)<1;1,0>:ud",
        "+(W) send (8) B(0,0)<1>:d (0,0) 0x2290000:ud;; media block read, dstLen=2, src0Len=1",
        "(W) mov (1) (0,0)<1>:ud 0x20:ud",
        "+(W) sends (8) null:ud (0,0) B(0,0) 0x8c:ud 0x20a8004:ud"
        ";; media block write, dstLen=0, src0Len=1, src1Len=2",
    )
    assert found[1][1] == found[3][1]


def test_each_barrier_takes_a_header_of_its_own_with_both_fields():
    code = [
        "(W) mov (1) (0,2)<1>:ud 0:ud",
        "+(W) mov (2) (0,10)<1>:ub C(0,11)<0;1,0>:ub",
        "+(W) send (1) null<1>:ud (0,0) 0x2000004:ud;; gateway, dstLen=0, src0Len=1",
    ]
    declare = [
        f"//.declare  ({number})  rf=r size={size} type={type_} align=16 words"
        for number, size, type_ in [(50, 32, "ud"), (51, 32, "ud"), (52, 32, "ub")]
    ]
    found = operands(*code, *code, declare=declare)
    assert [each[0] or each[1] for each in found[:6]] == ["%50"] * 3 + ["%51"] * 3


def test_an_address_with_an_offset_takes_its_unsigned_declaration():
    found = operands(
        "(W) add (1) (0,0)<1>:q A(0,0)<0;1,0>:uq 0x100:d",
        "+(W) sends (1) B(0,0):f (0,0) null 0:ud 0x220f580:ud;; load, dstLen=2, src0Len=1",
        declare=[
            "//.declare  (50)  rf=r size=8 type=uq align=16 words",
            "//.declare  (51)  rf=r size=32 type=ud align=16 words",
        ],
    )
    assert found[0][0] == found[1][1] == "%50"


def test_an_alias_of_null_takes_no_register():
    """A read of a writable image is followed by such a move."""
    declare = ["//.declare N (50)  rf=r size=8 type=ud alias=%null+0 align=2 words"]
    assert operands("(W) mov (1) N(0,0)<1>:ud tm0.0<0;1,0>:ud", declare=declare)[0] == [None, None]
