"""A dump reads the same whether or not earlier dumps of its series had the same text."""

from pathlib import Path

import pytest
from msgspec import structs

from gen.recorded.compiles import dump_of
from grfscope.gen.g4.dump import DumpMemo, parse_dump
from grfscope.support.errors import InputError

PATH = Path("k.g4")
FIRST = "BB0\tPreds: \tSuccs: BB1\n    mov (8)  A(0,0)<1>:d  0x1:w // #3:$1:&0:\n"
LAST = """\
BB1\tPreds: BB0\tSuccs:
// Line 7:  b = c ? d &1: e;
(W) send (8)  null:ud A(0,0) 0x2000010:ud {EOT} // #7:$3:&1:; end, dstLen=0, src0Len=2
"""


def content(dump):
    blocks = [
        (each.head, each.line, each.offsets, each.paths, [*map(structs.astuple, each.instructions)])
        for each in dump.blocks
    ]
    return dump.declarations, blocks, dump.quotes, dump.simd


@pytest.mark.parametrize("name", ["bvh", "current"])
def test_a_series_reads_as_its_single_dumps(name):
    memo = DumpMemo()
    for stage in ("before.regAlloc", "after.remat", "after.Spill_GRF.1", "after.regAlloc"):
        text = dump_of(name, stage).read_text()
        assert content(parse_dump(text, PATH, memo)) == content(parse_dump(text, PATH))


def test_a_block_is_shared_although_its_positions_and_lines_have_moved():
    memo, text = DumpMemo(), f".kernel k\n{FIRST}{LAST}"
    first = parse_dump(text, PATH, memo)
    second = parse_dump("\n\n" + text.replace("$3:&1:", "$3:&25:"), PATH, memo)
    assert second.blocks[1].instructions is first.blocks[1].instructions
    assert (first.blocks[1].line, second.blocks[1].line) == (4, 6)
    assert second.quotes.files == {"": {7: "b = c ? d &1: e;"}}


def test_the_same_block_under_another_source_file_is_of_that_file():
    memo = DumpMemo()
    for file in ("a.h", "b.h"):
        dump = parse_dump(f".kernel k\n{FIRST}// File: {file}\n{LAST}", PATH, memo)
        assert [block.paths for block in dump.blocks] == [[file], [file]]


def test_stray_text_before_a_known_block_is_reported_with_its_line():
    memo = DumpMemo()
    parse_dump(f".kernel k\n{FIRST}{LAST}", PATH, memo)
    with pytest.raises(InputError, match="not an instruction") as error:
        parse_dump(f".kernel k\n{FIRST}Segmentation fault\n{LAST}", PATH, memo)
    assert error.value.line == 4
