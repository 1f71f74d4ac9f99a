"""The `.visaasm` tells the nameless halves of split variables apart."""

from pathlib import Path

from grfscope.gen.g4.dump import parse_dump
from grfscope.gen.g4.reader import read_input
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform

MACHINE = Machine(find_platform("SKL"), 16, 128)
WIDE = "(0,0)<1;1,0>"
HALF = f"{WIDE}:q"


def dump(*code, wide="ABC"):
    """A, B and C have four registers each, and the halves 50 and 51, 52 and 53, 54 and 55."""
    lines = [".kernel k", "//.declare N (40)  rf=r size=64 type=d align=16 words"]
    lines += [
        f"//.declare {name} ({41 + at})  rf=r size=128 type=q align=16 words"
        for at, name in enumerate(wide)
    ]
    lines += [
        f"//.declare  ({50 + at})  rf=r size=64 type=q align=16 words"
        for at in range(2 * len(wide))
    ]
    lines += ["", "BB0\tPreds: \tSuccs:", "_main:"]
    for visa, text in code:
        if text.endswith(":"):
            lines[lines.index("BB0\tPreds: \tSuccs:")] += " BB1"
            lines += ["", "BB1\tPreds: BB0\tSuccs:", text]
            continue
        lines += [f"    {text.format(lanes)} // ${visa}:" for lanes in ("8", "8|M8")]
    lines.append("(W) send (8) null:ud N(0,0) 0x2000010:ud {EOT} // $99:; end, dstLen=0, src0Len=1")
    return parse_dump("\n".join(lines) + "\n", Path("k.g4"))


def halves(code, visa):
    """Return the nameless variables of each instruction, and the notes."""
    reading = read_input(code, MACHINE, lambda: visa)
    found = [
        [op.var.number for op in (each.dst, *each.srcs) if op.var and not op.var.name]
        for each in reading.program.instructions()
        if each.is_real and not each.is_send
    ]
    return found, reading.notes


DEFINE = "mov ({}) (0,0)<1>:q N(0,0)<1;1,0>:d"
ADD = f"add ({{}}) (0,0)<1>:q {HALF} {HALF}"
USE = f"mov ({{}}) N(0,0)<1>:d {HALF}"


def test_each_operand_takes_the_half_that_its_statement_names():
    code = dump((1, DEFINE), (2, DEFINE), (3, ADD), (20, USE), (30, USE))
    visa = {
        1: f"mov (M1, 16) B(0,0)<1> N{WIDE}",
        2: f"mov (M1, 16) A(0,0)<1> N{WIDE}",
        3: f"add (M1, 16) C(0,0)<1> A{WIDE} A{WIDE}",
        20: f"mov (M1, 16) N(0,0)<1> B{WIDE}",
        30: f"mov (M1, 16) N(0,0)<1> A{WIDE}",
    }
    expected = [[52], [53], [50], [51], [54, 50, 50], [55, 51, 51], [52], [53], [50], [51]]
    assert halves(code, visa) == (expected, ())
    assert "estimates" in halves(code, {})[1][0]


def test_a_removed_copy_leads_back_to_its_source():
    code = dump((1, DEFINE), (2, DEFINE), (20, USE), (30, USE))
    visa = {
        1: f"mov (M1, 16) A(0,0)<1> N{WIDE}",
        2: f"mov (M1, 16) B(0,0)<1> N{WIDE}",
        10: f"mov (M1, 16) C(0,0)<1> A{WIDE}",
        20: f"mov (M1, 16) N(0,0)<1> C{WIDE}",
        30: f"mov (M1, 16) N(0,0)<1> B{WIDE}",
    }
    found, _ = halves(code, visa)
    assert found[4:] == found[:4]


def test_the_text_is_trusted_where_results_go_straight_to_the_end_of_their_copies():
    invert = DEFINE.replace("mov", "not")
    code = dump((1, invert), (2, invert), (20, USE), (30, USE), wide="ABCD")
    visa = {
        1: f"not (M1, 16) A(0,0)<1> N{WIDE}",
        2: f"not (M1, 16) B(0,0)<1> N{WIDE}",
        20: f"mov (M1, 16) C(0,0)<1> A{WIDE}",
        21: f"mov (M1, 16) N(0,0)<1> C{WIDE}",
        30: f"mov (M1, 16) D(0,0)<1> B{WIDE}",
        31: f"mov (M1, 16) N(0,0)<1> D{WIDE}",
    }
    assert halves(code, visa) == ([[50], [51], [52], [53], [50], [51], [52], [53]], ())


def test_a_result_with_two_readers_is_hoisted_into_the_variable_that_leaves_the_block():
    code = dump((1, DEFINE), (2, DEFINE), (4, USE), (5, "next:"), (6, USE))
    visa = {
        1: f"mov (M1, 16) B(0,0)<1> N{WIDE}",
        2: f"mov (M1, 16) A(0,0)<1> N{WIDE}",
        3: f"mov (M1, 16) B(0,0)<1> A{WIDE}",
        4: f"mov (M1, 16) N(0,0)<1> A{WIDE}",
        6: f"mov (M1, 16) N(0,0)<1> B{WIDE}",
    }
    assert halves(code, visa) == ([[52], [53]] * 4, ())


def test_the_text_of_another_kernel_does_no_harm():
    code = dump((1, DEFINE), (2, USE))
    other = {1: f"mov (M1, 16) X(0,0)<1> Y{WIDE}", 2: "ret (M1, 1)", 3: "mov (M1, 16) A(0,0)<;>"}
    assert halves(code, other) == halves(code, {})


def test_writes_that_went_into_a_payload_are_no_halves():
    """The compiler splits a colour that nothing uses any more, once the store's payload has it."""
    lines = [
        ".kernel k",
        "//.declare N (40)  rf=r size=64 type=f align=16 words",
        "//.declare A (41)  rf=r size=128 type=f align=16 words",
        "//.declare  (45)  rf=r size=160 type=ud align=16 words",
        *(f"//.declare  ({number})  rf=r size=64 type=f align=16 words" for number in (50, 51)),
        "BB0\tPreds: \tSuccs:",
        "_main:",
        *(f"mov (8) ({row},0)<1>:f N{WIDE}:f // ${row}:" for row in range(1, 5)),
        f"mov (8) (0,0)<1>:d N{WIDE}:d // $6:",
        "sends (8) null:ud N(0,0) (0,0) 0x14c:ud 0x2035002:ud // $6:; typed surface write, "
        "dstLen=0, src0Len=1, src1Len=5",
        "(W) send (8) null:ud N(0,0) 0x2000010:ud {EOT} // $99:; end, dstLen=0, src0Len=1",
    ]
    visa = {row: f"mov (M1, 8) A({row - 1},0)<1> N{WIDE}" for row in range(1, 5)}
    found, _ = halves(parse_dump("\n".join(lines) + "\n", Path("k.g4")), visa)
    assert found == [[45]] * 5
