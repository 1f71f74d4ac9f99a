"""The finalizer's local optimizations, and the code that it adds on its own."""

import pytest

from gen.visa.listings import VARIABLES, allocate, code, kernel, lowered, op, opcodes, store

XE2 = {"platform": "xe2", "current": True}
PVC = {"platform": "pvc", "current": True}


def test_the_and_of_two_flags_becomes_a_predicated_comparison():
    lines = code(
        "cmp.lt (M1, 16) P1 A(0,0)<1;1,0> 0x0:d",
        "cmp.gt (M1, 16) P2 B(0,0)<1;1,0> 0x0:d",
        "and (M1, 16) P3 P1 P2",
        "(P3) " + op("sel", "C", "A", "B"),
    )
    assert lines[0].startswith("cmp (16) (lt)P03")
    assert lines[1].startswith("(P03.0) cmp (16) (gt)P03")
    assert len(lines) == 3


def test_a_selection_by_sign_needs_no_flag():
    statements = "cmp.gt (M1, 16) P1 X(0,0)<1;1,0> 0x0:f", "(P1) " + op("sel", "X", "Y", "Z")
    assert opcodes(*statements, platform="skl") == ["csel"]


def test_a_shift_is_reused_while_its_source_is_unchanged():
    first = op("shl", "A", "D", "0x2:d"), store("A")
    second = op("shl", "B", "D", "0x2:d"), store("B")
    assert opcodes(*first, *second).count("shl") == 1
    assert opcodes(*first, op("add", "D", "D", "C"), *second).count("shl") == 2
    assert opcodes(*first, *second, options="-nolvn").count("shl") == 2


def test_two_constant_additions_become_one():
    lines = code(op("add", "A", "D", "0x2:d"), op("add", "B", "A", "0x3:d"), store("B"))
    assert lines[:-1] == ["add (16) B(0,0)<1>:d D(0,0)<1;1,0>:d 0x5:w"]


def test_from_xe2_on_a_message_adds_a_constant_to_its_addresses():
    statements = op("add", "R", "Q", "0x40:q"), "lsc_load.ugm (M1, 16) A:d32 flat[R]:a64"
    assert opcodes(*statements, **PVC) == ["add", "send"]
    assert code(*statements, **XE2) == ["send (16) A(0,0):d Q(0,0)"]


def test_neighbouring_scalars_share_one_move_and_keep_their_names():
    moves = [f"mov (M1_NM, 1) {name}(0,0)<1> D(0,{at})<0;1,0>" for at, name in enumerate("MN")]
    rest = "next:", op("add", "A", "M(0,0)<0;1,0>", "N(0,0)<0;1,0>"), "(P1) goto (M1, 16) next"
    merged, reader = code(*moves, *rest)[:2]
    assert merged.startswith("(W) mov (2) Merged")
    assert reader.endswith("M(0,0)<0;1,0>:d N(0,0)<0;1,0>:d")
    assert opcodes(*moves, *rest, options="-nomergescalar").count("mov") == 2


@pytest.mark.parametrize(
    ("target", "rest", "home"),
    [(XE2, [], "acc0"), (PVC, [], "X"), (XE2, [store("X")], "X")],
    ids=["Xe2", "PVC", "read by a message"],
)
def test_a_short_lived_value_goes_to_an_accumulator(target, rest, home):
    lines = code(op("mul", "X", "Y", "Y"), op("add", "Z", "X", "Y"), store("Z"), *rest, **target)
    assert lines[0].startswith(f"mul (16) {home}")


def test_a_borrow_is_read_from_the_accumulator():
    borrow = "subb (M1, 16) U(0,0)<1> K(0,0)<1> U(0,0)<1;1,0> 0x1:ud"
    lines = code(borrow, op("add3", "A", "(-)K(0,0)<1;1,0>", "B", "C"), **PVC)
    assert lines[1].startswith("add3 (16) A(0,0)<1>:d -acc0.0")


def test_exact_division_skips_its_refinement_by_a_branch():
    statements = op("divm", "X", "Y", "Z"), store("X")
    found = opcodes(*statements, platform="pvc")
    assert found[found.index("math.invm") :] == [
        "math.invm", "goto", *["madm"] * 7, "join", "mov", "sends",
    ]  # fmt: skip
    allocate(lowered(kernel(VARIABLES, *statements), platform="pvc").program)


def test_lanes_that_jump_forward_are_joined():
    statements = "(P1) goto (M1, 16) next", op("add", "A", "A", "A"), "next:", store("A")
    assert opcodes(*statements) == ["goto", "add", "join", "sends"]


def test_an_else_is_not_nested_before_xe_hp():
    text = kernel(
        VARIABLES, "(P1) goto (M1, 16) other", op("add", "A", "A", "A"), "goto (M1, 1) end",
        "other:", op("add", "A", "A", "B"), "end:", store("A"),
    )  # fmt: skip
    for platform, reserves in [("tgllp", False), ("dg2", True)]:
        program = lowered(text, platform=platform, options="-noMaskWA").program
        assert any(each.name.startswith("WATemp") for each in program.variables) == reserves


def test_the_joined_operands_of_an_atomic_start_an_even_register():
    text = kernel(VARIABLES, "lsc_atomic_icas.ugm (M1, 16) A:d32 flat[Q]:a64 B C")
    send = next(each for each in lowered(text, **PVC).program.instructions() if each.is_send)
    assert (send.srcs[1].var.size, send.srcs[1].var.is_even) == (128, True)


def test_nested_divergence_sets_registers_aside_on_fused_eus():
    def reserved(*branches):
        text = kernel(
            VARIABLES, *branches, op("add", "A", "A", "A"), "inner:", store("A"), "outer:"
        )
        program = lowered(text, options="-noMaskWA").program
        return [each.size for each in program.variables if each.name.startswith("WATemp")]

    outer, inner = "(P1) goto (M1, 16) outer", "(P2) goto (M1, 16) inner"
    assert reserved(outer) == []
    assert reserved(outer, inner) == [8]


def test_a_stack_call_ends_the_block_that_sets_its_arguments():
    argument = "mov (M1, 16) %arg(0,0)<1> A(0,0)<1;1,0>"
    text = kernel(VARIABLES, *[argument, "fcall (M1, 16) callee 2 0"] * 2)
    blocks = [
        [each.opcode for each in block.instructions] for block in lowered(text).program.blocks
    ]
    assert blocks[:2] == [["label", "mov", "pseudo_fcall"]] * 2
