"""Stall samples: reading unitrace's table, fitting it to the code, and charging waits to fills."""

import json

import pytest

FILL = (
    "(W) load.ugm.d32x16t.a32 (1|M0) r5:1 ss[a0.2][r2:1] {$1} // fill from offset[0*64] of ?; ; $2"
)
LOAD = "load.ugm.d32.a64 (16|M0) r6:1 [r2:2] {$%d} // $3"
USE = "add (16|M0) r4.0<1>:f r6.0<1;1,0>:f r5.0<1;1,0>:f {%s} // $4"
SPILLED = "//.declare V0050 (50)  rf=r size=64 type=f align=32 words (spilled -> Scratch[0x64])"
HEADER = "   Kernel, IP[Address], Active[Events], SbidStall[Events]"


@pytest.fixture
def report(grfscope, listing, tmp_path):
    def report(code, rows, header=HEADER, encoding="utf-8"):
        asm, table = tmp_path / "k.asm", tmp_path / "run.csv"
        asm.write_text(listing("\n".join(code), header="//.spill size 64", declares=SPILLED))
        table.write_text("\n".join(["=== Device #0 Metrics ===", "", header, *rows]), encoding)
        status, out, err = grfscope("report", asm, "--samples", table, "--format", "json")
        return json.loads(out)["kernels"][0]["samples"] if status == 0 else err

    return report


def test_a_wait_for_a_fill_is_charged_to_its_variable(report):
    code = [FILL, LOAD % 2, USE % "Compacted,$1.dst", USE % "$2.dst"]
    found = report(code, ['"k", 0, 3, 2', '"k", 20, 7, 100', '"k", 28, 1, 50'])
    assert (found["total"], found["on_spill_code"], found["waiting_for_fills"]) == (163, 105, 100)
    assert [(each["values"], each["samples"]) for each in found["variables"]] == [(["V0050"], 105)]


def test_a_token_that_another_send_has_taken_over_is_not_the_fills(report):
    code = [FILL, USE % "$1.dst", LOAD % 1, USE % "$1.dst"]
    assert report(code, ['"k", 30, 0, 80'])["on_spill_code"] == 0


def test_a_wait_for_several_sends_is_split(report):
    code = [FILL, LOAD % 2, "sync.allwr ($1,$2) // $4"]
    assert report(code, ['"k", 20, 0, 80'])["on_spill_code"] == 40


def test_a_fill_at_the_end_of_a_loop_is_waited_for_at_its_start(report):
    code = [
        "// B000: Preds:{},  Succs:{B001}", LOAD % 1,
        "// B001: Preds:{B000, B001},  Succs:{B001, B002}", "L1:", USE % "$1.dst", FILL,
        "(W&f0.0) jmpi L1 // $5", "// B002: Preds:{B001},  Succs:{}",
    ]  # fmt: skip
    assert report(code, ['"k", 10, 0, 80'])["on_spill_code"] == 80


@pytest.mark.parametrize(
    ("header", "rows", "encoding"),
    [
        ("Kernel, SbidStall[Events], IP[Address], Active[Events]", ['"k", 9, 10, 1'], "utf-16"),
        ("Kernel;IP[Address];Active[Events];SbidStall[Events];N", ["k;10;1;9;x", ";;;"], "utf-8"),
        (f"{HEADER}, ", ["k, 0x00000010, 1, 9, ", "f<1, 2>, 0x00000007, 5, 5, "], "utf-8-sig"),
        (HEADER, ['"k", 10, 1, 4', "=== Device #1 Metrics ===", HEADER, '"k", 10, 0, 5'], "utf-8"),
    ],
)
def test_the_table_is_read_by_its_header(report, header, rows, encoding):
    found = report([FILL, USE % "$1.dst"], rows, header, encoding)
    assert (found["total"], found["on_spill_code"]) == (10, 9)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('"k", 8, 1, 1', "run.csv:4: the samples do not fit the code of k: address 0x8 is in the"),
        ('"k", 400, 1, 1', "address 0x400 is beyond the last instruction"),
        ('"other", 0, 1, 1', "none of these kernels, only of other"),
        ('"k", 0, -1, 1', "run.csv:4: Active should be a count"),
        ('"k", 0', "run.csv:4: Active should be a count, and is missing"),
        ("", "the table has no samples"),
    ],
)
def test_samples_that_do_not_fit_are_refused(report, row, message):
    assert message in report([FILL, USE % "$1.dst"], [row])
