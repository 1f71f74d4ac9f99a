"""Code in which a nameless read looks as if it belonged to another write than its own."""

from itertools import dropwhile
from pathlib import Path

import pytest

from gen.g4.test_g4_tracing import ALL, END, MACHINE, ONE, declaration, operands, read
from grfscope.gen.g4.dump import parse_dump
from grfscope.gen.g4.reader import read_input

STEPS = "3 0 0 2; 4 0 0 2; 5 0 0 3; 6 2 4 2; 7 0 0 6; 8 2 4 6; 9 3 5 6; 2 6 8 7; 3 0 0 9; 0 9 3 2"
REUSING_STEPS = "3 0 0 2; 4 0 0 2; 5 2 4 2; 6 0 0 3; 7 3 6 5; 8 0 0 7; 0 7 8 5"
SCALARS = ["X 8 df", "Y 8 df", "P 8 df", "Q 8 df", *["- 64 df NoSpill"] * 16]


@pytest.mark.parametrize("shift", [0, 1000])
def test_the_carry_of_a_scalar_addition_passes_through_its_own_temporary(shift):
    addition = (
        f"addc (M1_NM, 1) VA(0,0)<1> VA(0,1)<1> VB{ONE} VC{ONE}",
        f"(W) addc (1) VA(0,0)<1>:ud VB{ONE}:ud VC{ONE}:ud {{AccWrEn}}",
        "(W) mov (1) (0,0)<1>:ud acc0.0<0;1,0>:ud",
        f"(W) mov (1) VA(0,1)<1>:ud {ONE}:ud",
    )
    found = operands([addition] * 2, ["- 4 ud 16"] * 2, shift=shift)
    assert found[1:3] + found[4:] == [["%50"], ["VA", "%50"], ["%51"], ["VA", "%51"]]


def division(result, dividend, divisor, copied, sequence=STEPS):
    steps = [[f"acc{n}".replace("acc0", "noacc") for n in s.split()] for s in sequence.split(";")]
    return (
        f"divm (M1_NM, 1) {result}(0,0)<1> {dividend}{ONE} {divisor}{ONE}",
        *(f"(W) mov (8) (0,0)<1>:df {name}{ONE}:df" for name in copied),
        "(W) math.invm (8) (0,0).acc2:df (0,0).noacc:df (0,0).noacc:df",
        *("(W) madm (8) " + " ".join(f"(0,0).{mark}:df" for mark in step) for step in steps),
        f"(W) mov (1) {result}(0,0)<1>:df {ONE}:df",
    )


def test_the_copies_for_a_division_may_come_in_either_order():
    divisor, dividend, first, *_ = operands([division("P", "X", "Y", "YX")], SCALARS)
    assert first[1:] == [dividend[0], divisor[0]]


def test_the_only_copy_is_the_divisor_if_the_dividends_definition_replaced_the_other():
    definition = f"mul (M1_NM, 1) Q(0,0)<1> X{ONE} X{ONE}"
    code = [(definition, f"(W) mul (1) (0,0)<1>:df X{ONE}:df X{ONE}:df")]
    dividend, divisor, first, *_ = operands([*code, division("P", "Q", "Y", "Y")], SCALARS)
    assert first[1:] == [dividend[0], divisor[0]]


def test_a_division_shares_the_copies_that_an_earlier_one_made():
    found = operands([division("P", "X", "Y", "XY"), division("Q", "Y", "X", "")], SCALARS)
    x, y = found[0][0], found[1][0]
    assert (found[2][1:], found[14][1:]) == ([x, y], [y, x])


def test_a_later_step_reuses_the_variable_that_the_dividends_definition_wrote():
    definition = f"mul (M1_NM, 1) Q(0,0)<1> X{ONE} X{ONE}"
    code = [(definition, f"(W) mul (1) (0,0)<1>:df X{ONE}:df X{ONE}:df")]
    found = operands([*code, division("P", "Q", "Y", "Y", REUSING_STEPS)], SCALARS)
    assert found[0][0] == found[2][1] == found[8][0]


def test_no_kill_comes_between_the_dividends_definition_and_the_division():
    kill = "(W) intrinsic.pseudo_kill (1) (0,0)<1>:ud 0x2:ud"
    text, *code = division("P", "Q", "Y", "Y", REUSING_STEPS)
    definition = f"mul (M1_NM, 1) Q(0,0)<1> X{ONE} X{ONE}"
    statements = [
        (definition, f"(W) mul (1) (0,0)<1>:df X{ONE}:df X{ONE}:df"),
        (text, *[kill] * 7, *code),
    ]
    code = read(statements, SCALARS).program.instructions()
    first, *later = dropwhile(lambda each: not each.is_real, code)
    killed = [each.dst.var for each in later if "kill" in each.opcode]
    assert killed
    assert first.dst.var not in killed


def test_each_copy_reads_its_own_operand_where_both_are_results_of_divisions():
    def without_move(result, dividend):
        return division(result, dividend, "Y", [dividend, "Y"])[:-1]

    code = [without_move("P", "X"), without_move("Q", "Y"), division("X", "P", "Q", ["", ""])]
    found = operands(code, [*SCALARS, *["- 64 df NoSpill"] * 8])
    assert [found[26][1], found[27][1]] == [found[12][0], found[25][0]]
    assert found[12][0] != found[25][0]


def test_the_address_of_a_block_read_fills_a_whole_header():
    message = "(W) send (8) VB(0,0)<1>:ud (0,0) 0x21d0aff:ud;; a64 block read, dstLen=1, src0Len=1"
    code = [
        (f"add (M1_NM, 1) P(0,0)<1> VA{ONE} 0x20:q", f"(W) add (1) (0,0)<1>:q VA{ONE}:q 0x20:w"),
        (f"svm_block_ld (2) P{ONE} VB.0", message),
    ]
    assert operands(code, ["P 8 q", "- 32 ud", "- 8 q 4"]) == [["%51", "VA"], ["VB", "%51"]]


def test_no_step_reuses_the_variable_of_an_immediate_dividend():
    text, *code = division("P", "X", "Y", "Y", REUSING_STEPS)
    text, one = text.replace(f"X{ONE}", "0x3ff0000000000000:df"), "0x3ff0000000000000:df"
    found = operands([(text, f"(W) mov (8) (0,0)<1>:df {one}", *code)], SCALARS)
    assert found[0][0] == found[2][1] != found[8][0]


def test_a_shared_constant_has_the_type_of_its_read():
    def choose(type_, has_copy=True):
        copy = f"(W) mov (1) (0,0)<1>:{type_} 0x1:{type_}"
        use = f"(P.0) sel (16) VA(0,0)<1>:d {ONE}:{type_} 0x0:{type_}"
        return "(P) sel (M1, 16) VA(0,0)<1> 0x1:d 0x0:d", *[copy] * has_copy, use

    code = [choose("w"), choose("uw"), choose("w", False)]
    assert operands(code, ["P 2 flag", "- 2 w", "- 2 uw"])[-1] == ["VA", "%51"]


HALVES = ["P 64 d", "W 128 d", "X 128 d", *["- 64 d"] * 4]


def fill(element, opcode="mov", source="VB"):
    return [
        f"{opcode} (8{mask}) (0,{element})<2>:d {source}({at},0)<1;1,0>:d"
        for at, mask in enumerate(("", "|M8"))
    ]


def use(name):
    pieces = (f"not (8{m}) VC({at},0)<1>:d (0,1)<2;1,0>:d" for at, m in enumerate(("", "|M8")))
    return f"not (M1, 16) VC(0,0)<1> {name}(0,1)<2;1,0>", *pieces


@pytest.mark.parametrize("order", ["WX", "XW"])
def test_a_result_that_two_removed_moves_read_is_in_the_half_that_is_used(order):
    code = [
        (f"mov (M1, 16) W(0,0)<2> VB{ALL}", *fill(0)),
        (f"mov (M1, 16) X(0,0)<2> VB{ALL}", *fill(0)),
        (f"not (M1, 16) P(0,0)<1> VA{ALL}", *fill(1, "not", "VA")),
        *((f"mov (M1, 16) {name}(0,1)<2> P{ALL}",) for name in order),
        use("X"),
    ]
    found = operands(code, HALVES)
    assert [each[0] for each in found[2:6]] + [each[1] for each in found[6:]] == ["%55", "%56"] * 3


def test_a_move_whose_result_is_unused_does_the_work_of_a_removed_one_with_its_source():
    code = [
        (f"mov (M1, 16) X(0,0)<2> VB{ALL}", *fill(0)),
        (f"mov (M1, 16) W(0,1)<2> VA{ALL}", *fill(1, source="VA")),
        (f"mov (M1, 16) X(0,1)<2> VA{ALL}",),
        use("X"),
    ]
    found = operands(code, HALVES)
    assert [each[0] for each in found[:4]] + [each[1] for each in found[4:]] == ["%55", "%56"] * 3


def test_the_last_move_of_a_narrowed_result_belongs_to_it_despite_its_number():
    code = [
        (f"shr (M1, 8) W(0,0)<1> VA{ALL} 0x34:q", f"shr (8) (0,0)<4>:w VA{ALL}:q 0x34:w"),
        (f"mov (M1, 8) N(0,0)<1> W{ALL}",),
        (
            f"not (M1, 8) VB(0,0)<1> N{ALL}",
            "mov (8) N(0,0)<1>:w (0,0)<4;1,0>:w",
            f"not (8) VB(0,0)<1>:w N{ALL}:w",
        ),
    ]
    found = operands(code, ["W 128 q", "N 16 w", "- 64 w", "- 64 q", "- 64 q"])
    assert found[:2] == [["%52", "VA"], ["N", "%52"]]


def test_a_read_that_the_text_does_not_explain_stays_in_its_block():
    lines = [
        ".kernel k",
        *(declaration(40 + at, text) for at, text in enumerate(["VA 64 d", "- 64 d", "- 64 d"])),
        "BB0\tPreds: \tSuccs: BB1",
        "_main:",
        f"not (16) (0,0)<1>:d VA{ALL}:d // $1:",
        "BB1\tPreds: BB0\tSuccs:",
        "next:",
        f"not (16) (0,0)<1>:d VA{ALL}:d // $10:",
        f"mov (16) VA(0,0)<1>:d {ALL}:d // $10:",
        f"not (16) VA(0,0)<1>:d {ALL}:d // $20:",
        END,
        "",
    ]
    visa = dict.fromkeys((1, 10, 20), f"not (M1, 16) VA(0,0)<1> VA{ALL}")
    program = read_input(parse_dump("\n".join(lines), Path("k.g4")), MACHINE, lambda: visa).program
    _, write, _, use, _ = (each for each in program.instructions() if each.is_real)
    assert use.srcs[0].var is write.dst.var


@pytest.mark.parametrize(("opcode", "expected"), [("mov", "%55"), ("not", "%53")])
def test_where_only_moves_read_a_half_the_later_ones_read_the_first_copy(opcode, expected):
    code = [
        (f"not (M1, 16) W(0,0)<1> VA{ALL}", f"not (16) (0,0)<1>:d VA{ALL}:d"),
        (f"mov (M1, 16) X(0,0)<1> W{ALL}", f"mov (16) (0,0)<1>:d {ALL}:d"),
        (f"{opcode} (M1, 16) VB(0,0)<1> W{ALL}", f"{opcode} (16) VB(0,0)<1>:d {ALL}:d"),
        (f"not (M1, 16) VC(0,0)<1> X{ALL}", f"not (16) VC(0,0)<1>:d {ALL}:d"),
    ]
    found = operands(code, HALVES)
    assert found[1:] == [["%55", "%53"], ["VB", expected], ["VC", "%55"]]


def test_the_copies_of_a_constant_and_of_its_negation_stay_apart():
    def scale(name, *copies):
        moves = (f"mov (16) (0,0)<1>:f {each}{ONE}:f" for each in copies)
        mad = f"mad (16) VA(0,0)<1>:f VC{ALL}:f {ALL}:f VB{ALL}:f"
        return f"mad (M1, 16) VA(0,0)<1> VB{ALL} {name}{ONE} VC{ALL}", *moves, mad

    code = [
        ("mov (M1_NM, 1) P(0,0)<1> 0x41000000:f", "(W) mov (1) P(0,0)<1>:f 0x41000000:f"),
        scale("P", "P"),
        ("mov (M1_NM, 1) Q(0,0)<1> 0xc1000000:f",),
        scale("Q", "-P"), scale("P"), scale("Q"),
    ]  # fmt: skip
    found = operands(code, ["P 4 f", "Q 4 f", "- 64 f", "- 64 f", "- 64 f", "- 64 f"])
    assert [each[2] for each in found[-2:]] == [found[1][0], found[3][0]]


def test_a_division_shares_the_copy_of_the_opposite_constant():
    text, copy, first, *steps = division("Q", "Q", "Y", "Y")
    negated = first.replace("df (0,0).noacc", "df -(0,0).noacc", 1)
    code = [
        ("mov (M1_NM, 1) X(0,0)<1> 0x4020000000000000:df", "(W) mov (1) X(0,0)<1>:df 8.0:df"),
        division("P", "X", "Y", "XY"),
        ("mov (M1_NM, 1) Q(0,0)<1> 0xc020000000000000:df",),
        (text, copy, negated, *steps),
    ]
    found = operands(code, SCALARS)
    assert found[16][1:] == [found[1][0], found[15][0]]


def test_a_variable_that_holds_a_constant_keeps_the_copy_from_when_it_was_set():
    constant = "0x4050000000000000:df"
    product = (
        f"mul (M1, 8) VA(0,0)<1> VB{ALL} {constant}",
        f"(W) mov (1) (0,0)<1>:df {constant}",
        f"mul (8) VA(0,0)<1>:df VB{ALL}:df {ONE}:df",
    )
    setting = ("mov (M1_NM, 1) X(0,0)<1> 0xc050000000000000:df",)
    use = (
        f"mad (M1, 8) VC(0,0)<1> VA{ALL} X{ONE} VB{ALL}",
        "mad (8) VC(0,0)<1>:df VB(0,0)<1;0>:df VA(0,0)<1;0>:df -(0,0)<0;0>:df",
    )
    found = operands([product, setting, product, use], ["X 8 df", *["- 8 df"] * 2])
    assert (found[0], found[2], found[4][-1]) == (["%51"], ["%52"], "%51")


def test_each_parameter_of_a_sampler_message_is_copied_from_its_own_half():
    coordinates = [
        (f"add (M1, 16) UV({row},0)<1> VA{ALL} VB{ALL}", f"add (16) (0,0)<1>:f VA{ALL}:f VB{ALL}:f")
        for row in (0, 2)
    ]
    sample = (
        "sample_lz.A (M1, 16) 0x0:uw S0 T6 VC.0 UV.0 UV.64",
        f"mov (16) (0,0)<1>:f {ALL}:f",
        f"mov (16) (2,0)<1>:f {ALL}:f",
        "sends (16) VC(0,0):w VD(0,0) (0,0) 0x102:ud 0x22d8000:ud;; "
        "sampler, dstLen=2, src0Len=1, src1Len=4",
    )
    declared = ["UV 128 f", "- 128 f", "- 64 f", "- 64 f"]
    u, v, first, second, _ = operands([*coordinates, sample], declared)
    assert (first, second) == (["%51", u[0]], ["%51", v[0]])


def test_a_removed_shift_repeats_the_shift_of_another_copy_of_its_source():
    def shift(result, source, shown="VA"):
        text = f"shl (M1, 16) {result}(0,0)<1> {source}{ALL} 0x2:d"
        return text, *(f"shl (8|M{lane}) (0,0)<1>:q {shown}{ALL}:d 0x2:w" for lane in (0, 8))

    use = (
        f"add (M1, 16) R(0,0)<1> Q{ALL} 0x1:q",
        *(f"add (8|M{lane}) R({lane // 4},0)<1>:q {ALL}:q 0x1:w" for lane in (0, 8)),
    )
    copies = [(f"mov (M1, 16) {name}(0,0)<1> VA{ALL}",) for name in ("VB", "VC")]
    statements = [*copies, shift("P", "VB"), shift("S", "VD", "VD"), shift("Q", "VC")[:1], use]
    declared = [*(f"{name} 128 q" for name in "PQRS"), *["- 64 q"] * 6]
    low, high, _, _, first, second = operands(statements, declared)
    assert (first[1], second[1]) == (low[0], high[0])


def test_a_vector_that_nothing_writes_is_not_taken_for_a_flag():
    jump = "goto (M1, 1) next", "(W) mov (1) (0,0)<1>:ud 0x0:uw", "(.0) goto.fwd (16) _main _main"
    move = f"mov (M1, 16) VA(0,0)<1> VB{ALL}", f"mov (16) VA(0,0)<1>:d {ALL}:d"
    code = read([jump, move], ["- 4 flag", "- 64 d"]).program.instructions()
    first, _, last, _ = (each for each in code if each.is_real)
    assert first.dst.var.label == "%50" != last.srcs[0].var.label


def test_each_field_of_a_2d_blocks_header_reads_its_own_merged_scalar():
    def define(name, dst):
        return f"not (M1_NM, 1) {name}(0,0)<1> VB{ONE}", f"(W) not (1) {dst}<1>:d VB{ONE}:d"

    store = (
        "lsc_store_block2d.ugm (M1, 1) flat[VC,VD,HEIGHT,VD,VD,ROW] VA:d32.16x8nn",
        f"(W) mov (1) (0,3)<1>:ud _4{ONE}:d",
        f"(W) mov (1) (0,6)<1>:ud _4{ONE}:d",
        "sends.ugm (1) null:ud (0,0) VA(0,0) 0x200:ud 0x2000407:ud;; store, dstLen=0, src0Len=1",
    )
    code = [define("HEIGHT", "_4(0,0)"), define("ROW", "_4(0,0)"), store]
    declare = ["HEIGHT 4 d +4", "ROW 4 d +4", "- 32 ud", *["- 8 d 8"] * 2]
    (height, _), (row, _), first, second, _ = operands(code, declare)
    assert height != row and (first[1], second[1]) == (height, row)


def test_a_select_reads_the_copy_of_its_constant_and_not_that_of_the_opposite():
    def select(value, has_copy=True):
        use = f"sel (16) VA(0,0)<1>:d {ONE}:w 0x0:w"
        copy = f"(W) mov (1) (0,0)<1>:w {value & 0xFFFF:#x}:w"
        return f"sel (M1, 16) VA(0,0)<1> {value:#x}:d 0x0:d", *[copy] * has_copy, use

    found = operands([select(1), select(0xFFFFFFFF), select(1, False)], ["- 2 w"] * 3)
    assert (found[0], found[2], found[4]) == (["%50"], ["%51"], ["VA", "%50"])


def test_a_removed_conversion_repeats_the_earlier_one_of_the_same_source():
    def convert(result, source):
        text = f"mov (M1, 16) {result}(0,0)<1> {source}{ALL}"
        return text, *(f"mov (8|M{lane}) (0,0)<1>:df {source}{ALL}:d" for lane in (0, 8))

    use = (
        f"add (M1, 16) R(0,0)<1> Q{ALL} R{ALL}",
        *(f"add (8|M{lane}) R({lane // 4},0)<1>:df {ALL}:df R{ALL}:df" for lane in (0, 8)),
    )
    statements = [convert("P", "VA"), convert("S", "VB"), convert("Q", "VA")[:1], use]
    declared = [*(f"{name} 128 df" for name in "PQRS"), *["- 64 df"] * 6]
    low, high, _, _, first, second = operands(statements, declared)
    assert (first[1], second[1]) == (low[0], high[0])


def test_the_copy_of_a_third_source_takes_a_declaration_that_starts_a_register():
    def blend(second, third):
        return (
            f"bfn.xf8 (M1, 16) VA(0,0)<1> VB{ALL} {second}:ud {third}:ud",
            *(f"(W) mov (1) (0,0)<1>:d {each}:d" for each in (second, third)),
            "bfn.0xF8 (16) VA(0,0)<1>:ud VB(0,0)<1;0>:ud (0,0)<0;0>:d (0,0)<0;0>:d",
        )

    statements = [blend("0x11111", "0x22222"), blend("0x33333", "0x44444")]
    found = operands(statements, ["- 4 d", "- 4 d", "- 4 d 16", "- 4 d 16"])
    assert (found[2][2:], found[5][2:]) == (["%50", "%52"], ["%51", "%53"])


def test_the_first_piece_of_a_function_of_merged_scalars_is_numbered_as_the_return():
    lines = [declaration(40, "VA 64 d"), "BB0\tPreds: \tSuccs:", "_main:"]
    lines[1:1] = [
        *(declaration(50 + at, f"{name} 4 f +{at % 2 * 4}") for at, name in enumerate("XYPQ")),
        *(declaration(number, "- 8 f 16") for number in (54, 55)),
    ]
    code = [
        (1, f"(W) rndz (1) (0,0)<1>:f VA{ONE}:f"),
        (2, "(W) rndz (1) (0,1)<1>:f VA(0,1)<0;1,0>:f"),
        (5, f"(W) math.exp (1) (0,0)<1>:f {ONE}:f null:f"),
        (3, "(W) math.exp (1) (0,1)<1>:f (0,1)<0;1,0>:f null:f"),
    ]
    visa = {
        1: f"rndz (M1_NM, 1) X(0,0)<1> VA{ONE}",
        2: "rndz (M1_NM, 1) Y(0,0)<1> VA(0,1)<0;1,0>",
        3: f"exp (M1_NM, 1) P(0,0)<1> X{ONE}",
        4: f"exp (M1_NM, 1) Q(0,0)<1> Y{ONE}",
        5: "ret (M1, 1)",
    }
    text = "\n".join([".kernel k", *lines, *(f"{each} // ${n}:" for n, each in code), END, ""])
    program = read_input(parse_dump(text, Path("k.g4")), MACHINE, lambda: visa).program
    x, y, p, q, _ = (each for each in program.instructions() if each.is_real)
    assert x.dst.var is y.dst.var is p.srcs[0].var is q.srcs[0].var
    assert p.dst.var is q.dst.var is not x.dst.var


def traced(declarations, blocks, visa):
    """Return the real instructions. A block lists `(number, instruction)` after its heading."""
    lines = [declaration(40 + at, each) for at, each in enumerate(declarations)]
    for heading, *code in blocks:
        lines += [heading, *(f"{each} // ${n}:" for n, each in code)]
    dump = parse_dump("\n".join([".kernel k", *lines, END, ""]), Path("k.g4"))
    program = read_input(dump, MACHINE, lambda: visa).program
    return [each for each in program.instructions() if each.is_real]


def test_the_first_lanes_of_a_division_are_numbered_as_the_return():
    code = [
        (99, f"mov (8) (0,0)<1>:d VB{ALL}:uw"),
        (99, f"math.quot (8) VA(0,0)<1>:d {ALL}:d VC{ONE}:d"),
        (1, "mov (8|M8) (0,0)<1>:d VB(0,8)<1;1,0>:uw"),
        (1, f"math.quot (8|M8) VA(1,0)<1>:d {ALL}:d VC{ONE}:d"),
    ]
    # The text counts as this kernel's only if most numbers fit it.
    sums = range(2, 30)
    code += [(n, f"add (16) VA(0,0)<1>:d VA{ALL}:d {n}:w") for n in sums]
    end = "BB1\tPreds: BB0\tSuccs:\nend:", (99, f"(W) mov (8) (0,0)<1>:ud {ALL}:ud")
    visa = {1: f"div (M1, 16) VA(0,0)<1> VB{ALL} VC{ONE}", 99: "ret (M1, 1)"}
    visa |= {n: f"add (M1, 16) VA(0,0)<1> VA{ALL} {n}:d" for n in sums}
    declared = ["VA 64 d", "VB 32 uw", "VC 4 d", *["- 32 d"] * 3]
    blocks = [("BB0\tPreds: \tSuccs: BB1\n_main:", *code), end]
    copy, first, *_, header, _ = traced(declared, blocks, visa)
    assert copy.dst.var is first.srcs[0].var is not header.srcs[0].var


@pytest.mark.parametrize(
    "jump",
    [
        ["goto.fwd (16) next next"],
        ["(W) mov (1) P1(0,0)<1>:uw 0:uw", "(P1.0) goto.fwd (16) next next"],
    ],
)
def test_an_added_jump_does_not_take_a_removed_move_into_its_block(jump):
    blocks = [
        (
            "BB0\tPreds: \tSuccs: BB1\n_main:",
            (1, f"mul (16) (0,0)<1>:d VA{ALL}:d 0x50:w"),
            (1, f"add (16) VB(0,0)<1>:d {ALL}:d VA{ALL}:d"),
            *((3, each) for each in jump),
        ),
        ("BB1\tPreds: BB0\tSuccs:\nnext:", (4, "and (16) VD(0,0)<2>:b (0,0)<4;1,0>:b 0x1:w")),
    ]
    visa = {
        1: f"mad (M1, 16) VB(0,0)<1> VA{ALL} 0x50:d VA{ALL}",
        2: "next:",
        3: f"mov (M1, 16) VC(0,0)<1> VB{ALL}",
        4: f"and (M1, 16) VD(0,0)<1> VC{ALL} 0x1:b",
    }
    declared = ["VA 64 d", "VB 64 d", "VC 16 b", "VD 32 b", "- 64 d", "- 64 b VB+0", "P1 2 flag"]
    *_, narrow, _ = traced(declared, blocks, visa)
    assert narrow.srcs[0].var.name == "VB"
