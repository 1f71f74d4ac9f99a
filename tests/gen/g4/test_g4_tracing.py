"""The `.visaasm` settles which value a nameless operand means."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from grfscope.gen.g4.dump import parse_dump
from grfscope.gen.g4.reader import read_input
from grfscope.gen.model import run_model
from grfscope.options.settings import Options
from grfscope.target.compilers import IGC_2_40
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform

MACHINE = Machine(find_platform("DG2"), 16, 128)
ALL, ONE = "(0,0)<1;1,0>", "(0,0)<0;1,0>"
END = "(W) send (8) null:ud VA(0,0) 0x2000010:ud {EOT} // $99:; end, dstLen=0, src0Len=1"


def declaration(number, text):
    """The text is a name or -, a size, a type, and optionally an alias or a place."""
    name, size, type_, *rest = text.split()
    alias = "".join(f" alias={each}" for each in rest if "+" in each)
    place = "".join(f" ({each})" for each in rest if each.startswith("r"))
    words = next((each for each in rest if each.isdecimal()), 16 if int(size) >= 32 else 2)
    file = "f16" if type_ == "flag" else "r"
    return (
        f"//.declare {name.strip('-')} ({number})  rf={file} size={size} "
        f"type={type_.replace('flag', 'uw')}{alias} align={words} words{place}"
        + " NoSpill"
        * ("NoSpill" in rest)
    )


def read(statements, declare, shift=0, machine=MACHINE):
    """A statement is its vISA text and its instructions. `declare` is numbered from 50."""
    lines = [declaration(40 + at, f"V{name} 64 d") for at, name in enumerate("ABCD")]
    lines += [declaration(50 + at, text) for at, text in enumerate(declare)]
    lines += ["BB0\tPreds: \tSuccs:", "_main:"]
    visa = {}
    for number, (text, *code) in enumerate(statements, 1):
        visa[number + shift] = text
        for each in code:
            each, _, comment = each.partition(";;")
            lines.append(f"{each} // ${number}:{comment and ';' + comment}")
    dump = parse_dump("\n".join([".kernel k", *lines, END, ""]), Path("k.g4"))
    return read_input(dump, machine, lambda: visa)


def operands(statements, declare, **more):
    code = read(statements, declare, **more).program.instructions()
    real = [each for each in code if each.is_real][:-1]
    return [[op.var.label for op in (each.dst, *each.srcs) if op.var] for each in real]


def add_constant(value, has_copy=True):
    copy = f"(W) mov (1) (0,0)<1>:d {value}:d"
    use = "add3 (16) VA(0,0)<1>:d VB(0,0)<1;0>:d VC(0,0)<1;0>:d (0,0)<0;0>:d"
    return f"add3 (M1, 16) VA(0,0)<1> VB{ALL} VC{ALL} {value}:ud", *[copy] * has_copy, use


SHARED = [
    add_constant("0x11111"), add_constant("0x22222"), add_constant("0x22222", False),
    add_constant("0x33333"), add_constant("0x11111", False),
]  # fmt: skip


def test_a_shared_constant_is_found_by_its_value_and_leaves_its_own_declaration_unused():
    reading = read(SHARED, ["- 4 d 16"] * 5)
    uses = [each for each in reading.program.instructions() if each.opcode == "add3"]
    assert [each.srcs[2].var.number for each in uses] == [50, 51, 51, 53, 50]
    assert reading.notes == ()


def test_a_text_that_is_numbered_otherwise_is_not_used():
    other = [(f"mov (M1, 16) VD(0,0)<1> {value}:d",) for value in ("0x11111", "0x33333") * 2]
    code = [*SHARED, *other]
    declare = ["- 4 d 16"] * 5
    assert operands(code, declare, shift=-4) == operands(code, declare, shift=1000)
    assert operands(code, declare, shift=-4) != operands(code, declare)


def test_a_shared_conversion_is_found_by_its_source():
    def choose(opcode, source, *copy):
        use = f"sel (16) (lt)f0.0 VD(0,0)<1>:d VC{ALL}:d {ALL}:uw"
        return f"{opcode} (M1, 16) VD(0,0)<1> VC{ALL} {source}{ALL}", *copy, use

    widen = f"mov (16) (0,0)<1>:uw {{}}{ALL}:ub"
    code = [choose("min", name, widen.format(name)) for name in ("VA", "VB")]
    found = operands([*code, choose("max", "VB"), choose("max", "VA")], ["- 32 uw"] * 4)
    assert [found[4][-1], found[5][-1]] == ["%51", "%50"]


def test_scalars_are_grouped_by_the_instruction_that_merged_them():
    """P and S form a vector, and so do Q and R, against the order of their declarations."""

    def define(name, text):
        return f"mov (M1_NM, 1) {name}(0,0)<1> VA{ONE}", f"(W) mov (1) {text}<1>:d VA{ONE}:d"

    def copy(target, first, second):
        both = f"(W) not (2) {target}(0,0)<1>:d {ALL}:d"
        return [
            (f"not (M1_NM, 1) {target}(0,0)<1> {first}{ONE}", both),
            (f"not (M1_NM, 1) {target}(0,1)<1> {second}{ONE}",),
        ]

    code = [define("P", "(0,0)"), define("Q", "(0,0)"), define("S", "_4(0,0)")]
    code += [define("R", "_4(0,0)"), *copy("VB", "P", "S"), *copy("VC", "Q", "R")]
    found = operands(code, ["P 4 d +0", "Q 4 d +0", "S 4 d +4", "R 4 d +4", *["- 8 d 8"] * 2])
    assert [each[0] for each in found[:4]] == ["%54", "%55", "%54", "%55"]
    assert [each[1] for each in found[4:]] == ["%54", "%55"]


def test_the_pieces_of_an_operation_on_merged_scalars_read_one_vector_and_write_another():
    def shift(at):
        return f"(W) shl (1) (0,{at})<1>:q (0,{at})<0;1,0>:d 0x3:w"

    code = [
        (f"not (M1_NM, 1) P(0,0)<1> VA{ONE}", f"(W) not (1) (0,0)<1>:d VA{ONE}:d"),
        (f"not (M1_NM, 1) Q(0,0)<1> VB{ONE}", f"(W) not (1) _4(0,0)<1>:d VB{ONE}:d"),
        (f"shl (M1_NM, 1) R(0,0)<1> P{ONE} 0x3:q", shift(0), shift(1)),
        (f"shl (M1_NM, 1) S(0,0)<1> Q{ONE} 0x3:q",),
    ]
    scalars = ["P 4 d +0", "Q 4 d +4", "R 8 q +0", "S 8 q +8"]
    found = operands(code, [*scalars, "- 16 q 8", "- 8 d 8"])
    assert found[2] == found[3] == ["%54", "%55"]


def test_a_result_that_went_into_a_payload_is_still_read_from_there():
    send = "sends (16) VD(0,0):w VA(0,0) (0,0) 0x102:ud 0x22d8000:ud;; sampler, dstLen=2, "
    send += "src0Len=1, src1Len=4"
    second = f"mov (16) (2,0)<1>:f VB{ALL}:f"
    sample = "sample_lz.R (M1, 16) 0x0:uw S0 T6 VD.0 U.0 VB.0"
    code = [
        (f"add (M1, 16) U(0,0)<1> VB{ALL} VC{ALL}", f"add (16) (0,0)<1>:f VB{ALL}:f VC{ALL}:f"),
        *[("movs (M1_NM, 1) T6(0) 0x0:ud",)] * 5,
        (sample, second, send),
        (sample, f"mov (16) (0,0)<1>:f {ALL}:f", second, send),
    ]
    found = operands(code, ["U 64 f", "- 128 ud", "- 128 ud"])
    assert [found[0][0], found[1][0], found[2][2]] == ["%51"] * 3
    assert found[3] == ["%52", "%51"]


def test_a_narrowed_read_is_of_the_source_of_the_removed_move():
    def truncate(target, source):
        return (f"mov (M1, 16) {target}(0,0)<1> {source}{ALL}",)

    def use(name):
        return f"mov (M1, 16) VD(0,0)<1> {name}{ALL}", "mov (16) VD(0,0)<1>:d (0,0)<4;1,0>:ub"

    code = [truncate("X", "VA"), truncate("Y", "VB"), use("Y"), use("X"), use("Y")]
    found = operands(code, ["X 16 b", "Y 16 b", "- 64 b VA+0", "- 64 b VB+0"])
    assert [each[1] for each in found] == ["VB", "VA", "VB"]


def test_the_statement_says_which_of_two_inputs_a_register_is():
    """Element 3 of the vector and the low half of the pointer both print as r6.3."""
    code = [
        (f"mov (M1, 16) VA(0,0)<1> {name}<0;1,0>", "mov (16) VA(0,0)<1>:d r6.3<0;1,0>:d")
        for name in ("Sizes(0,3)", "Low(0,0)")
    ]
    found = operands(code, ["Sizes 16 d r6.0", "Pointer 8 uq r6.3", "Low 8 d Pointer+0"])
    assert [each[1] for each in found] == ["Sizes", "Pointer"]


def test_the_add_of_an_integer_mad_belongs_to_it_despite_its_number():
    multiply = f"mul (16) (0,0)<1>:d VB{ALL}:d VC{ALL}:w"
    add = f"add (16) VA(0,0)<1>:d (0,0)<4;1,0>:b {ALL}:d"
    text, invert = f"not (M1, 16) VC(0,0)<1> VB{ALL}", f"not (16) VC(0,0)<1>:d VB{ALL}:d"
    code = [
        (f"mov (M1, 16) X(0,0)<1> VD{ALL}",),
        (f"mad (M1, 16) VA(0,0)<1> VB{ALL} VC{ALL} X{ALL}", multiply),
        (text, add, invert),
        (text, invert),
    ]
    assert operands(code, ["X 16 b", "- 64 b VD+0", "- 64 d"])[1] == ["VA", "VD", "%52"]


def step(marks):
    """x is the operand, - a temporary without extra precision, and a digit one with it."""
    forms = {"x": "VA(0,0).noacc:f", "-": "(0,0).noacc:f"}
    return "(!.0) madm (8) " + " ".join(forms.get(mark, f"(0,0).acc{mark}:f") for mark in marks)


SQUARE_ROOT = [
    ("", "(W) mov (8) (0,0)<1>:f 0x3f000000:f", "(W) mov (8) (0,0)<1>:f 0:f"),
    (
        f"sqrtm (M1, 8) VB(0,0)<1> VA{ALL}",
        *["(W) intrinsic.pseudo_kill (1) (0,0)<1>:ud 0x2:ud"] * 6,
        "math.rsqrtm (8) (ov).0 (0,0).acc2:f VA(0,0)<1>.noacc:f null:f",
        *map(step, ("3--2", "4-x2", "5-43", "6353", "7454", "8x77", "-768")),
        f"mov (8) VB(0,0)<1>:f {ALL}:f",
    ),
]
SQUARE_ROOT_DECLARES = ["- 2 flag", *["- 32 f"] * 7]


@pytest.mark.parametrize("shift", [0, 1000])
def test_the_steps_of_a_square_root_share_four_temporaries_and_two_constants(shift):
    half, zero, *steps, result = operands(SQUARE_ROOT, SQUARE_ROOT_DECLARES, shift=shift)
    names = {half[0]: ".5", zero[0]: "0", "VA": "x"}
    names |= {each[0]: letter for each, letter in zip(steps, "bced", strict=False)}
    assert [" ".join(names[each] for each in line) for line in steps] == [
        "b x", "c 0 .5 b", "e 0 x b", "d .5 e c", "c c d c", "b e d e", "d x b b", "b b c d",
    ]  # fmt: skip
    assert names[result[1]] == "b"


def test_since_igc_2_a_kill_from_the_source_starts_the_range_of_a_masked_value():
    code = [
        ("lifetime.start VB", "(W) intrinsic.pseudo_kill (1) VB(0,0)<1>:ud 0x2:ud"),
        ("", "mov (16) VC(0,0)<1>:d 0x1:d"),
        ("", f"not (16) VB(0,0)<1>:d VC{ALL}:d"),
        ("", f"not (16) VA(0,0)<1>:d VB{ALL}:d"),
    ]

    def pressure(machine):
        program = read(code, [], machine=machine).program
        first = next(each for each in program.instructions() if each.is_real)
        return run_model(program, Options()).pressure.after[first.id]

    assert (pressure(MACHINE), pressure(replace(MACHINE, rules=IGC_2_40))) == (2, 4)


def test_later_payloads_are_filled_from_the_first_that_got_the_value():
    def sample(source):
        return (
            "sample_lz.R (M1, 16) 0x0:uw S0 T6 VC.0 VB.0",
            f"mov (16) (0,0)<1>:f {source}",
            "send (16) VC(0,0):f (0,0) 0x4200000:ud ;; sampler, dstLen=2, src0Len=2",
        )

    convert = (f"mov (M1, 16) VB(0,0)<1> VA{ALL}",)
    samples = [sample(f"VA{ALL}:d"), sample(f"{ALL}:f"), sample(f"{ALL}:f")]
    first, _, second, _, third, _ = operands([convert, *samples], ["- 64 f"] * 3)
    assert second[1] == third[1] == first[0]


@pytest.mark.parametrize(("opcode", "folded"), [("add", "0x2f"), ("mul", "0x1f0")])
def test_a_folded_constant_reads_what_the_removed_statement_read(opcode, folded):
    found = operands(
        [
            (f"mov (M1, 16) VW(0,0)<1> VA{ALL}", f"mov (16) (0,0)<1>:d VA{ALL}:d"),
            (f"shl (M1, 16) VX(0,0)<1> VB{ALL} 0x1:d", f"shl (16) (0,0)<1>:d VB{ALL}:d 0x1:w"),
            (f"{opcode} (M1, 16) VD(0,0)<1> VW{ALL} 0x10:d",),
            (
                f"{opcode} (M1, 16) VC(0,0)<1> VD{ALL} 0x1f:d",
                f"{opcode} (16) VC(0,0)<1>:d {ALL}:d {folded}:w",
            ),
        ],
        ["VW 128 d", "VX 128 d", *["- 64 d"] * 4],
    )
    assert found[2][1] == found[0][0] != found[1][0]


def test_a_subtraction_from_a_constant_reads_the_constants_copy_only_once():
    found = operands(
        [
            (f"mov (M1, 8) VW(0,0)<1> VA{ALL}", f"mov (8) (0,0)<1>:df VA{ALL}:f"),
            (
                f"add (M1, 8) VX(0,0)<1> 0x3fe5555555555555:df (-)VW{ALL}",
                "(W) mov (1) (0,0)<1>:df 0x3fe5555555555555:df",
                f"add (8) (0,0)<1>:df -{ALL}:df {ONE}:df",
            ),
        ],
        ["VW 128 df", "VX 128 df", "- 8 df", *["- 64 df"] * 4],
    )
    assert found[2][1:] == [found[0][0], found[1][0]]


def test_a_value_is_followed_through_the_addition_of_a_product_with_zero():
    found = operands(
        [
            (f"shl (M1, 16) VW(0,0)<1> VA{ALL} 0x2:d", f"shl (16) (0,0)<1>:d VA{ALL}:d 0x2:w"),
            (f"shl (M1, 16) VX(0,0)<1> VB{ALL} 0x1:d", f"shl (16) (0,0)<1>:d VB{ALL}:d 0x1:w"),
            (f"xor (M1, 16) VB(0,0)<1> VW{ALL} 0x5:d", f"xor (16) VB(0,0)<1>:d {ALL}:d 0x5:w"),
            (f"mul (M1, 16) VD(0,0)<1> VA{ALL} 0x0:d",),
            (f"add (M1, 16) VD(0,0)<1> VW{ALL} VD{ALL}",),
            (f"or (M1, 16) VC(0,0)<1> VD{ALL} 0x3:d", f"or (16) VC(0,0)<1>:d {ALL}:d 0x3:w"),
        ],
        ["VW 128 d", "VX 128 d", *["- 64 d"] * 4],
    )
    assert found[3][1] == found[0][0] != found[1][0]


def test_the_preset_of_a_divisions_flag_is_not_taken_for_a_divisor_that_starts_as_one():
    steps = (
        "3 0 0 2; 4 0 0 2; 5 0 0 3; 6 2 4 2; 7 0 0 6; 8 2 4 6; 9 3 5 6; 2 6 8 7; 3 0 0 9; 0 9 3 2"
    )
    marks = [[f"acc{n}".replace("acc0", "noacc") for n in s.split()] for s in steps.split(";")]
    found = operands(
        [
            (f"mov (M1, 8) VW(0,0)<1> VA{ALL}", f"mov (8) (0,0)<1>:df VA{ALL}:d"),
            ("mov (M1, 8) VB(0,0)<1> 0x1:d", "mov (8) VB(0,0)<1>:d 0x1:w"),
            (f"mov (M1, 8) VX(0,0)<1> VB{ALL}", f"mov (8) (0,0)<1>:df VB{ALL}:d"),
            (
                f"divm (M1, 8) VC(0,0)<1> VW{ALL} VX{ALL}",
                "(W) mov (1) (0,0)<1>:ud 0xffffffff:ud",
                "math.invm (8) (0,0).acc2:df (0,0).noacc:df (0,0).noacc:df",
                *("madm (8) " + " ".join(f"(0,0).{mark}:df" for mark in step) for step in marks),
            ),
        ],
        ["VW 128 df", "VX 128 df", *["- 64 df"] * 4],
    )
    assert found[4][1:] == [found[0][0], found[2][0]]
