"""The copies and constants that the compiler makes for an operand."""

from pathlib import Path

from gen.g4.test_g4_tracing import (
    ALL,
    END,
    MACHINE,
    ONE,
    SQUARE_ROOT,
    declaration,
    operands,
    read,
    step,
)
from grfscope.gen.g4.dump import parse_dump
from grfscope.gen.g4.reader import read_input
from grfscope.gen.visa.sibling import read_sibling


def test_the_constants_of_a_square_root_may_spill_and_its_temporaries_may_not():
    declare = ["- 2 flag", *["- 32 f NoSpill"] * 5, *["- 32 f"] * 2]
    code = [each for each in read(SQUARE_ROOT, declare).program.instructions() if each.is_real]
    assert [(each.dst.var.label, each.dst.var.no_spill) for each in code[:2]] == [
        ("%57", False),
        ("%56", False),
    ]
    assert all(each.dst.var.no_spill for each in code if each.opcode == "madm")


def test_a_definition_that_replaced_the_copy_of_a_scalar_writes_an_unspillable_temporary():
    steps = [
        step(each).replace("VA", "")
        for each in ["3--2", "4-x2", "5-43", "6353", "7454", "8x77", "-768"]
    ]
    code = [
        SQUARE_ROOT[0],
        (
            f"add (M1_NM, 1) P(0,0)<1> VA{ONE} VC{ONE}",
            f"(W) add (1) (0,0)<1>:f VA{ONE}:f VC{ONE}:f",
        ),
        (
            f"sqrtm (M1_NM, 1) VB(0,0)<1> P{ONE}",
            *["(W) intrinsic.pseudo_kill (1) (0,0)<1>:ud 0x2:ud"] * 6,
            "(W) math.rsqrtm (8) (ov).0 (0,0).acc2:f (0,0)<1>.noacc:f null:f",
            *steps,
            f"(W) mov (1) VB(0,0)<1>:f {ONE}:f",
        ),
    ]
    declare = ["P 4 f", "- 2 flag", *["- 32 f"] * 2, *["- 32 f NoSpill"] * 5]
    real = [each for each in read(code, declare).program.instructions() if each.is_real]
    half, zero, definition, first, *_ = real
    assert definition.dst.var is first.srcs[0].var
    assert definition.dst.var.no_spill
    assert (half.dst.var.label, zero.dst.var.label) == ("%53", "%52")


def test_the_copy_of_a_constant_that_came_first_is_the_last_source():
    code = [
        (f"not (M1_NM, 1) P(0,0)<1> VA{ONE}", f"(W) not (1) (0,0)<1>:q VA{ONE}:d"),
        (
            f"add (M1_NM, 1) VB(0,0)<1> 0x123456789:q P{ONE}",
            "(W) mov (1) (0,0)<1>:q 0x123456789:q",
            f"(W) add (1) VB(0,0)<1>:q {ONE}:q {ONE}:q",
        ),
    ]
    scalar, copy, use = operands(code, ["P 8 q +0", "- 8 q 8", "- 8 q 4"])
    assert use == ["VB", scalar[0], copy[0]]


def test_a_source_that_lost_its_modifier_is_read_from_the_earlier_copy():
    def product(name, *before):
        return (
            f"mul (M1, 16) {name}(0,0)<1> {name}{ALL} (abs)P{ONE}",
            *before,
            f"mul (16) {name}(0,0)<1>:d {name}{ALL}:d {ONE}:d",
        )

    code = [
        (f"not (M1_NM, 1) P(0,0)<1> VA{ONE}", f"(W) not (1) (0,0)<1>:d VA{ONE}:d"),
        product("VB", f"(W) mov (1) (0,0)<1>:d (abs){ONE}:d"),
        product("VC"),
    ]
    scalar, copy, first, second = operands(code, ["P 4 d +0", "- 4 d 8", "- 4 d"])
    assert scalar[0] == copy[1] != copy[0] == first[2] == second[2]


def test_logic_on_flags_reads_its_own_one():
    def select(flag):
        return f"({flag}.0) sel (16) (0,0)<1>:uw {ONE}:uw 0x0:uw"

    code = [
        (
            "(P) sel (M1, 16) VA(0,0)<1> 0x1:d 0x0:d",
            "(W) mov (1) (0,0)<1>:w 0x1:w",
            f"(P.0) sel (16) VA(0,0)<1>:d {ONE}:w 0x0:w",
        ),
        (
            "and (M1, 16) P P Q",
            "(W) mov (1) (0,0)<1>:uw 0x1:uw",
            *map(select, "PQ"),
            f"and (16) (nz)P.0 null<1>:uw {ALL}:uw {ALL}:uw",
        ),
    ]
    found = operands(code, ["P 2 flag", "Q 2 flag", "- 2 w", "- 2 uw", *["- 32 uw"] * 2])
    assert found[2][0] == found[3][1] == found[4][1] == "%53"


def test_two_strided_moves_fill_one_temporary():
    code = [
        (
            f"mov (M1_NM, 2) VB(0,0)<1> VA{ALL}",
            f"(W) mov (1) (0,0)<2>:hf VA{ONE}:f",
            "(W) mov (1) (0,2)<2>:hf VA(0,1)<0;1,0>:f",
            "(W) mov (2) VB(0,0)<1>:uw (0,0)<2;1,0>:uw",
        )
    ]
    assert operands(code, ["- 8 hf"]) == [["%50", "VA"], ["%50", "VA"], ["VB", "%50"]]


def test_a_message_without_a_descriptor_of_its_own_shares_the_last_one():
    def store(*before, data="VB"):
        send = f"sends.ugm (16) null:ud VA(0,0) {data}(0,0) {ONE}:ud 0x440e0504:ud"
        lengths = ";; store, dstLen=0, src0Len=2, src1Len=2"
        return f"lsc_store.ugm (M1, 16) ss(VC)[VA]:a32 {data}:d32", *before, send + lengths

    def setting(bits):
        return f"(W) shr (1) (0,0)<1>:ud VC{ONE}:ud {bits}:uw"

    code = [store(setting("0x4"), data="VD"), store(setting("0x5")), *[store() for _ in range(8)]]
    _, first, _, *others = (each[-1] for each in operands(code, []))
    assert len(set(others)) == 1
    assert first not in others


def test_a_power_has_one_temporary():
    code = [
        (
            f"pow (M1, 16) VA(0,0)<1> VB{ALL} VC{ALL}",
            f"math.log (16) (0,0)<1>:f (abs)VB{ALL}:f null:f",
            f"mul (16) (0,0)<1>:f {ALL}:f VC{ALL}:f",
            f"math.exp (16) VA(0,0)<1>:f {ALL}:f null:f",
        )
    ]
    assert operands(code, ["- 64 f"]) == [["%50", "VB"], ["%50", "%50", "VC"], ["VA", "%50"]]


def test_both_pieces_of_an_operation_on_merged_doubles_read_one_constant():
    def product(name, source):
        return f"mul (M1_NM, 1) {name}(0,0)<1> {source}{ONE} 0x3e6110b4611a6263:df"

    def piece(at):
        return f"(W) mul (1) (0,{at})<1>:df (0,{at})<0;1,0>:df {ONE}:df"

    code = [
        (f"mov (M1_NM, 1) P(0,0)<1> VA{ONE}", f"(W) mov (1) (0,0)<1>:df VA{ONE}:f"),
        (f"mov (M1_NM, 1) Q(0,0)<1> VB{ONE}", f"(W) mov (1) _8(0,0)<1>:df VB{ONE}:f"),
        (product("R", "P"), "(W) mov (1) (0,0)<1>:df 0x3e6110b4611a6263:df", piece(0), piece(1)),
        (product("S", "Q"),),
    ]
    scalars = ["P 8 df +0", "Q 8 df +8", "R 8 df +0", "S 8 df +8"]
    *_, copy, first, second = operands(code, [*scalars, "- 16 df 8", "- 16 df 8", "- 8 df 4"])
    assert copy[0] == first[2] == second[2] == "%56"


def test_a_result_goes_straight_into_a_half_if_the_strided_move_there_is_gone():
    def halves(name, element, source):
        return [
            f"mov (8{mask}) {name}({2 * at * bool(name)},{element})<2>:d {source(at)}:d"
            for at, mask in enumerate(("", "|M8"))
        ]

    code = [
        (f"mov (M1, 16) P(0,0)<1> VA{ALL}", *halves("", 1, lambda at: f"VA({at},0)<1;1,0>")),
        (f"mov (M1, 16) W(0,0)<2> VB{ALL}", *halves("", 0, lambda at: f"VB({at},0)<1;1,0>")),
        (f"mov (M1, 16) W(0,1)<2> P{ALL}",),
        (f"mov (M1, 16) X(0,1)<2> P{ALL}", *halves("X", 1, lambda _: "(0,1)<2;1,0>")),
    ]
    found = operands(code, ["P 64 d", "W 128 d", "X 128 d", "- 64 d", "- 64 d"])
    assert [each[0] for each in found[:4]] + [each[1] for each in found[4:]] == ["%53", "%54"] * 3


def test_a_removed_move_after_a_line_mark_belongs_to_the_block_before_the_next_label():
    text = f"""
        not (M1, 16) P(0,0)<1> VA{ALL} /// $1
        LOC 7
        mov (M1, 16) W(0,0)<1> P{ALL} /// $3
    next:
        not (M1, 16) VA(0,0)<1> W{ALL} /// $5
    """
    sibling = read_sibling(text)
    assert sibling.labels == {4: "next:"}
    declared = ["VA 128 q", "P 128 q", "W 128 q", *["- 64 q"] * 4]
    lines = [".kernel k", *(declaration(50 + at, each) for at, each in enumerate(declared))]
    lines += [
        "BB0\tPreds: \tSuccs: BB1",
        f"not (8) (0,0)<1>:q VA{ALL}:q // $1:",
        "not (8|M8) (0,0)<1>:q VA(2,0)<1;1,0>:q // $1:",
        "BB1\tPreds: BB0\tSuccs:",
        "next:",
        f"not (8) VA(0,0)<1>:q {ALL}:q // $5:",
        f"not (8|M8) VA(2,0)<1>:q {ALL}:q // $5:",
        END,
        "",
    ]
    visa = sibling.labels | {number: line.text for number, line in sibling.lines.items()}
    program = read_input(parse_dump("\n".join(lines), Path("k.g4")), MACHINE, lambda: visa).program
    low, high, *reads, _ = (each for each in program.instructions() if each.is_real)
    assert [low.dst.var.label, high.dst.var.label] == ["%55", "%56"]
    assert [each.srcs[0].var for each in reads] == [low.dst.var, high.dst.var]


def test_a_copy_from_another_block_is_not_taken_for_its_original():
    def halves(number, text):
        return [
            f"{text.format(size=size, row=row)} // ${number}:"
            for size, row in (("8", 0), ("8|M8", 2))
        ]

    visa = {
        1: f"mov (M1, 16) P(0,0)<1> VA{ALL}",
        2: "next:",
        3: f"sin (M1, 16) Q(0,0)<1> VA{ALL}",
        4: f"mad (M1, 16) VA(0,0)<1> P{ALL} VA{ALL} Q{ALL}",
    }
    declared = ["VA 128 df", "P 128 df", "Q 128 df", *["- 64 df"] * 4]
    named = "VA({row},0)<1;1,0>:df"
    lines = [
        ".kernel k",
        *(declaration(50 + at, each) for at, each in enumerate(declared)),
        "BB0\tPreds: \tSuccs: BB1",
        *halves(1, "mov ({size}) (0,0)<1>:df " + named),
        "BB1\tPreds: BB0\tSuccs:",
        "next:",
        *halves(3, "math.sin ({size}) (0,0)<1>:df " + named + " null:df"),
        *halves(4, "mad ({size}) VA({row},0)<1>:df (0,0)<1;0>:df " + named + " (0,0)<1;0>:df"),
        END,
        "",
    ]
    program = read_input(parse_dump("\n".join(lines), Path("k.g4")), MACHINE, lambda: visa).program
    products = [each for each in program.instructions() if each.opcode == "mad"]
    assert [[op.var.label for op in each.srcs] for each in products] == [
        ["%55", "VA", "%53"],
        ["%56", "VA", "%54"],
    ]
