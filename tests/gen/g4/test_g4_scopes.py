"""Inline assembly declares its names once for each expansion."""

from pathlib import Path

import pytest

from grfscope.gen.g4.dump import parse_dump
from grfscope.gen.g4.reader import read_input
from grfscope.gen.recorded.link import Linked, Linker
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform

MACHINE = Machine(find_platform("DG2"), 16, 128)
DECLARATIONS = """\
//.declare A (40)  rf=r size=64 type=d align=16 words
//.declare B (41)  rf=r size=64 type=d align=16 words
//.declare T (50)  rf=r size=128 type=d align=16 words
//.declare HI (51)  rf=r size=64 type=d alias=T+64 align=16 words
//.declare IN (52)  rf=r size=64 type=d alias=A+0 align=16 words
//.declare PICK (53)  rf=f16  size=2 type=uw align=1 words
//.declare T (60)  rf=r size=128 type=d align=16 words
//.declare HI (61)  rf=r size=64 type=d alias=T+64 align=16 words
//.declare IN (62)  rf=r size=64 type=d alias=B+0 align=16 words
//.declare PICK (63)  rf=f16  size=2 type=uw align=1 words
"""


def dump(code):
    lines = [f"    {text} // ${visa}:" for visa, text in code]
    end = "(W) send (8) null:ud A(0,0) 0x2000010:ud {EOT} // $99:; end, dstLen=0, src0Len=1"
    text = "\n".join([".kernel k", DECLARATIONS, "BB0\tPreds: \tSuccs:", "_main:", *lines, end])
    return parse_dump(text + "\n", Path("k.g4"))


def places(program):
    return [
        [(op.var.number, op.start) for op in each.operands() if op.var]
        for each in program.instructions()
        if each.is_real and not each.is_send
    ]


def expansion(visa, high="HI", source="IN"):
    return [
        (visa, f"cmp (16) (eq)PICK.0 null<1>:d {source}(0,0)<1;1,0>:d 0x0:d"),
        (visa + 1, f"(PICK.0) sel (16) {high}(0,0)<1>:d {source}(0,0)<1;1,0>:d 0x1:d"),
        (visa + 2, "mov (16) A(0,0)<1>:d T(1,8)<0;1,0>:d"),
    ]


def expected(first, source):
    flag, source = (first + 3, 0), (source, 0)
    return [[flag, source], [flag, (first, 64), source], [(40, 0), (first, 64)]]


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(expansion(1) + expansion(4), id="aliases by name"),
        pytest.param(expansion(1, "T_64", "A") + expansion(4, "T_64", "B"), id="roots and offsets"),
    ],
)
def test_each_expansion_has_its_own_variables(code):
    reading = read_input(dump(code), MACHINE)
    assert places(reading.program) == expected(50, 40) + expected(60, 41)
    assert not reading.notes


def test_scheduling_may_mix_the_expansions():
    mixed = [each for pair in zip(expansion(1), expansion(4), strict=True) for each in pair]
    found = places(read_input(dump(mixed), MACHINE).program)
    assert (found[::2], found[1::2]) == (expected(50, 40), expected(60, 41))


def test_unlike_expansions_part_where_a_new_value_starts():
    code = [
        (1, "mov (16) T(0,0)<1>:d 0x1:d"),
        (9, "mov (16) A(0,0)<1>:d T(0,0)<1;1,0>:d"),
        (10, "mov (16) T(0,0)<1>:d 0x2:d"),
        (11, "mov (16) T(2,0)<1>:d 0x3:d"),
        (12, "mov (16) B(0,0)<1>:d T(1,0)<1;1,0>:d"),
    ]
    found = places(read_input(dump(code), MACHINE).program)
    assert [max(each)[0] for each in found] == [50, 50, 60, 60, 60]


def test_a_name_with_too_few_uses_is_reported():
    (note,) = read_input(dump([(1, "mov (16) A(0,0)<1>:d IN(0,0)<1;1,0>:d")]), MACHINE).notes
    assert "declared more often than they are used: 1" in note


def test_a_later_stage_keeps_the_choices_of_the_input():
    first, later = dump(expansion(1) + expansion(4)), dump(expansion(1)[2:] + expansion(4))
    program = read_input(first, MACHINE).program
    linked = Linker(program).follow(Linked(program, first.lines), later, None)
    assert places(linked.program) == expected(50, 40)[2:] + expected(60, 41)
