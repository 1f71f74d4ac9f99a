import json
import shutil

import pytest

from grfscope.cli import main
from grfscope.queries.region_finder import operands_of
from grfscope.queries.region_split import Query
from vector.modules import RECORDED, read, write
from vector_agreement import regions


def pieces(capsys, arguments):
    assert main(["region", *arguments.split(), "--format", "json"]) == 0
    document = json.loads(capsys.readouterr().out)
    return document["pieces"], document["rules"][0]


def test_every_recorded_read_is_split_as_the_compiler_split_it():
    cases = list(regions.tabled(RECORDED / "legal_sizes.tsv"))
    assert len(cases) == 494
    assert [case for case in cases if regions.modelled(case) != case[2]] == []


@pytest.mark.skipif(
    not (shutil.which("ocloc") and shutil.which("llvm-as-14")), reason="needs ocloc"
)
@pytest.mark.parametrize(("device", "writes"), [("tgllp", True), ("pvc", False)])
def test_new_moves_are_split_as_the_compiler_splits_them(device, writes):
    cases = list(regions.swept(device, writes, 40, seed=7))
    assert [regions.modelled(case) for case in cases] == [case[2] for case in cases]


@pytest.mark.parametrize(
    ("arguments", "expected", "rule"),
    [
        ("<16;4,1>:d --elements 8", [4, 4], "register-span"),
        ("<16;4,1>:d --elements 8 --platform pvc", [8], None),
        ("<0;4,3>:f", [1, 1, 1, 1], "stride"),
        ("<8>:w --elements 2 --write", [1, 1], "stride"),
        ("<4;2,1>:d --elements 4 --write", [2, 2], "row"),
        ("<0;14,1>:w", [8, 4, 2], "power-of-two"),
        ("<0;16,1>:d --vector-elements 64 --index-align 32", [16], None),
        (
            "<0;16,1>:d --vector-elements 64 --index-align 32 --platform bdw",
            [8, 8],
            "indirect-span",
        ),
        ("<0;16,1>:d --vector-elements 64 --index-align 1 --write", [1] * 16, "indirect-span"),
        ("<0;16,1>:d --vector-elements 64 --index-align 1 --write --parent-width 16", [16], None),
        ("<0;16,1>:d --vector-elements 64 --index-align 1", [8, 8], "multi-indirect"),
        ("<1,0>:w --elements 32", [8] * 4, "multi-indirect"),
        ("<1,0>:w --elements 32 --platform XeHPG", [16, 16], "multi-indirect"),
        ("<1,0>:w --elements 32 --platform Xe3PLPG", [32], None),
        ("<1,0>:b --elements 2 --platform pvc", [1, 1], "multi-indirect"),
        ("<0;128,1>:b --vector-elements 256 --offset 64", [64, 64], "register-span"),
    ],
)
def test_the_command_names_the_rule_of_each_piece(capsys, arguments, expected, rule):
    assert pieces(capsys, arguments) == (expected, rule)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("16,4,1", "a region looks like"),
        ("<4;0,1>:d", "at least 1"),
        ("<4;4,1>:x", "unknown element type"),
        ("<4;4,1>:d --offset 2", "multiple of 4"),
        ("<4;4,1>:d --vector-elements 2", "outside a vector of 2"),
        ("<4;4,1>:d --index-align 3", "power of two"),
    ],
)
def test_the_command_refuses_what_is_no_region(capsys, arguments, cause):
    assert main(["region", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


def test_the_command_draws_the_registers(capsys):
    assert main(["region", "<0;16,1>:d", "--offset", "20"]) == 0
    assert "+0   . . . . . a a a\n  +1   a a a a a b b b\n" in capsys.readouterr().out


def test_regions_are_found_in_llvm_and_in_gen_code():
    def found(text):
        return [each.query for each in operands_of(text, 32)]

    line = (
        "%r = " + read("<4 x i32>", "<64 x i32>", "%v", (8, 2, 1), "i16 %i") + "  ; index = 16n+4"
    )
    assert found(line) == [Query(8, 2, 1, "d", 4, 64, 4, 16)]
    line = "%w = " + write("<8 x i16>", "%v", "<2 x i16>", "<i16 1, i16 2>", (0, 2, 2), "i16 6")
    assert found(line) == [Query(0, 2, 2, "w", 2, 8, 6, writes=True)]
    assert found("add (8|M0) r2.1<2>:w -V3(1,2)<8;4,1>:ub r[a0.0]<1,0>:d") == [
        Query(0, 8, 2, "w", 8, offset=2, writes=True),
        Query(8, 4, 1, "ub", 8, offset=34),
        Query(0, 1, 0, "d", 8, per_row=True),
    ]
