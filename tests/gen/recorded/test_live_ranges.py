"""The view of a small program."""

from gen.small_kernels import SIMD8, flag, general, read_program
from grfscope.gen.present.source import Source
from grfscope.gen.present.stage import StageCode, ViewBuilder
from grfscope.gen.present.values import describe_values
from grfscope.target.types import File
from grfscope.views.stage import Origin

DECLARED = {"I": general(32, precoloured="r4.0"), "A": general(32), "B": general(64), "P": flag(8)}
END = "send (8) null:ud A(0,0) 0x2000010:ud {EOT} // $9:; end, dstLen=0, src0Len=1"


def view_of(*lines):
    program = read_program(DECLARED, [*lines, END], SIMD8)
    values = describe_values([program], {}, Source())
    view = ViewBuilder(Origin.MODEL, Source()).build("input", StageCode(program), values)
    return view, {live.value.name: live for live in view.ranges}


def test_a_range_has_a_gap_between_its_last_use_and_its_next_definition():
    view, ranges = view_of(
        "mov (8) A(0,0)<1>:d r4.0<1;1,0>:d",
        "mov (8) B(0,0)<1>:d A(0,0)<1;1,0>:d",
        "mov (8) B(1,0)<1>:d 1:d",
        "add (8) A(0,0)<1>:d B(0,0)<1;1,0>:d B(1,0)<1;1,0>:d",
    )
    assert ranges["A"].segments == ((1, 2), (4, 5))
    assert (ranges["A"].defs, ranges["A"].uses) == ((1, 4), (2, 5))
    assert ranges["B"].segments == ((2, 4),)
    assert (ranges["I"].segments, ranges["I"].place) == (((0, 1),), (4, 5))
    assert view.pressure[File.GRF] == [1, 1, 2, 2, 1, 0]


def test_a_result_that_nobody_reads_is_live_for_one_line():
    _, ranges = view_of("mov (16) B(0,0)<1>:d 1:d", "mov (8) A(0,0)<1>:d 2:d")
    assert (ranges["B"].segments, ranges["B"].uses) == (((1, 2),), ())


def test_loops_keep_values_and_flags_alive():
    view, ranges = view_of(
        "cmp (8) (lt)P.0 null<1>:d r4.0<1;1,0>:d 3:d",
        "mov (8) A(0,0)<1>:d 0:d",
        "again:",
        "add (8) A(0,0)<1>:d A(0,0)<1;1,0>:d r4.0<1;1,0>:d",
        "(P.0) goto (8) again",
    )
    assert ranges["I"].segments == ((0, 6),)
    assert ranges["P"].segments == ((1, 6),)
    assert view.pressure[File.FLAG] == [0, 1, 1, 1, 1, 1, 0, 0]
    assert [(loop.header, loop.depth) for loop in view.loops] == [(1, 1)]
    assert [block.loop_depth for block in view.blocks] == [0, 1, 0]


def test_mentions_cover_the_names():
    view, _ = view_of("(!P.0) add (8) A(0,0)<1>:d -B(1,0)<1;1,0>:d r4.0<1;1,0>:d")
    line = view.lines[1]
    named = [(line.text[each.start : each.end], each.writes) for each in line.mentions]
    assert named == [("P.0", False), ("A(0,0)", True), ("B(1,0)", False), ("r4.0", False)]


def test_single_ranges_are_those_of_the_whole_list():
    lines = (
        "cmp (8) (lt)P.0 null<1>:d r4.0<1;1,0>:d 0:d",
        "mov (16) B(0,0)<1>:d 1:d",
        "(P.0) mov (8) A(0,0)<1>:d B(0,0)<1;1,0>:d",
    )
    whole, ranges = view_of(*lines)
    program = read_program(DECLARED, [*lines, END], SIMD8)
    values = describe_values([program], {}, Source())
    view = ViewBuilder(Origin.MODEL, Source()).build("input", StageCode(program), values)
    assert {name: view.find_range(live.value.id) for name, live in ranges.items()} == ranges
    assert view.find_range(-1) is None
    for file in File:
        for at in range(len(view.lines)):
            live = [each for each in whole.ranges if each.value.file is file and each.covers(at)]
            assert view.live_after(at, file) == live
