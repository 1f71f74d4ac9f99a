"""From a small invented case folder to the table, with a stand-in for the command line."""

import json
from pathlib import Path
from typing import Any

import pytest
from msgspec.structs import replace

from measure import cases, cli, product, table
from measure.cases import Case
from measure.figures import is_near, pressure_score

ASM = '//.kernel k\n//.full_options "-enablePreemption -shaderDumpFilter "" "\n'
DECLARES = """\
.kernel k
//.declare V1 (40)  rf=r size=64 type=f align=16 words {0}
//.declare V2 (41)  rf=r size=64 type=d alias=V1+0 align=16 words {0}
//.declare V3 (42)  rf=r size=64 type=f align=16 words {1}
//.declare  (43)  rf=r size=64 type=f align=16 words {0}
"""
TRACE = """\
--address RA iteration 0
[2] _main_0:
[4] \t(W) intrinsic.pseudo_kill (1)  V1(0,0)<1>:ud  0x1:ud // $1:
[4] \t    mov (16)  V1(0,0)<1>:f  0x0:f // $1:&1:
[6] \t    add (16)  V3(0,0)<1>:f  V1(0,0)<1;1,0>:f  0x0:f // $2:&2:
max pressure: 7, 1 inst(s)
"""
AFTER_REMAT = """\
_main_0: // &0:
    mov (16)  V1(0,0)<1>:f  0x0:f // $1:&2:
    mov (16)  (0,0)<1>:f  0x0:f // $1:
    add (16)  V3(0,0)<1>:f  (0,0)<1;1,0>:f  0x0:f // $2:&3:
"""
RIGHT = {
    "pressure": [4, 6],
    "peak": 7,
    "spill_bytes": 1280,
    "spilled": ["V1", "%43", "a_temporary"],
    "remat": {"added": 1, "removed": 0},
    "flag_spill": None,
    "address_spill": None,
    "verified": True,
}


@pytest.fixture
def case(tmp_path: Path) -> Case:
    truth = {"platform": "SKL", "simd": 16, "grf_count": 128, "spill_bytes": 1280}
    files = {
        "k.asm": ASM,
        "k.001.before.regAlloc.g4": DECLARES.format("", ""),
        "k.002.after.remat.g4": DECLARES.format("", "(spilled)") + AFTER_REMAT,
        "k.003.after.Spill_GRF.1.g4": DECLARES.format("(spilled)", ""),
        "trace.log": TRACE,
        "truth.json": json.dumps(truth | {"spill_bytes_with": {"-noremat": 1280}}),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return cases.load(tmp_path)


def answering(**changes: Any) -> product.Main:
    def main(argv: list[str]) -> int:
        print(json.dumps({"kernels": [{"name": "k", "recorded": RIGHT, "model": RIGHT | changes}]}))
        return 0

    return main


def missed(result: product.Result) -> list[str]:
    rows = table.figures({"set": [result]})
    return [row.split(" | ")[0][2:] for row in rows if "missed" in row]


def test_the_truth_leaves_out_aliases_kills_and_the_discarded_colouring(case: Case) -> None:
    assert case.truth.spilled == {"V1"}
    assert (case.truth.pressure, case.truth.peak, case.truth.remat_copies) == ((4, 6), 7, 1)


def test_the_model_sees_only_the_allocator_input(case: Case) -> None:
    seen = []

    def main(argv: list[str]) -> int:
        if "--no-model" not in argv:
            seen.append([path.name for path in Path(argv[1]).iterdir()])
        return answering()(argv)

    product.ask(case, main)
    assert seen == [["k.001.before.regAlloc.g4"]] * 2


@pytest.mark.parametrize(
    ("changes", "rows"),
    [
        ({}, []),
        ({"pressure": [4, 8]}, ["Pressure equal"]),
        ({"peak": 6}, ["Peak exact"]),
        ({"spilled": ["V1", "V2"]}, ["Named spilled variables: precision"]),
        ({"spilled": []}, ["Named spilled variables: recall"]),
        ({"spill_bytes": 1409}, ["Spill bytes within 10% or 64 B", "The same without remat"]),
        ({"flag_spill": {"loads": 1, "stores": 0}}, ["Flag loads and stores within 10%"]),
        ({"verified": False}, ["Checker passes"]),
    ],
)
def test_each_error_misses_its_figure(case: Case, changes: dict[str, Any], rows: list[str]) -> None:
    assert missed(product.ask(case, answering(**changes))) == rows


def test_stack_calls_are_set_aside_for_pressure_but_not_for_spills(case: Case) -> None:
    result = product.ask(replace(case, has_stack_calls=True), answering(peak=0, spilled=[]))
    assert missed(result) == ["Named spilled variables: recall"]


def test_a_crash_is_a_miss_and_is_listed(case: Case) -> None:
    def main(argv: list[str]) -> int:
        raise IndexError("no such row")

    result = product.ask(case, main)
    assert {"Spills or not", "Pressure within 2", "Spill bytes equal"} <= set(missed(result))
    assert table.failures({"set": [result]})[0].endswith("recorded: IndexError: no such row")


def test_an_extra_instruction_counts_against_pressure(case: Case) -> None:
    assert pressure_score(replace(case.truth, pressure=(4, 6, 6)), case.truth, 0) == (2, 3)


def test_nearness_takes_the_wider_of_share_and_slack() -> None:
    assert [is_near(ours, 128, 10, 64) for ours in (192, 193, None)] == [True, False, False]
    assert [is_near(ours, 1000, 10, 64) for ours in (900, 899)] == [True, False]


def test_a_folder_without_cases_is_refused(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    assert cli.main(["--corpus", str(tmp_path)]) == 2
    assert "no truth.json" in capsys.readouterr().err
