"""The finalizer's removal of moves, its conformity rules and its scheduler."""

import random

import pytest

from gen.visa.listings import VARIABLES, allocate, code, kernel, lowered, op, opcodes, store
from grfscope.gen.visa.schedule import chosen_count


def test_a_widening_move_is_propagated():
    assert code(op("mov", "A", "W"), op("add", "B", "A", "(-)A(0,0)<1;1,0>")) == [
        "add (16) B(0,0)<1>:d W(0,0)<1;1,0>:uw -W(0,0)<1;1,0>:uw"
    ]


@pytest.mark.parametrize(
    "rest",
    [
        [op("add", "C", "C", "0x1:d"), op("add", "B", "A", "C")],
        ["next:", op("add", "B", "A", "C"), "(P1) goto (M1, 16) next"],
        [op("add", "B", "A", "C"), store("A")],
        ["(P1) " + op("add", "A", "D", "D"), op("add", "B", "A", "C")],
        [op("add", "B", "A", "C", lanes=8)],
    ],
    ids=["source changes", "other block", "send", "partly overwritten", "partly read"],
)
def test_a_move_stays_if_a_reader_needs_it(rest):
    assert opcodes(op("mov", "A", "C"), *rest)[0] == "mov"


def test_a_result_is_written_straight_to_where_it_is_copied():
    add, copy = op("add", "A", "C", "C"), op("mov", "B", "A")
    assert code(add, copy, store("B"))[0].startswith("add (16) B(0,0)")
    assert opcodes(add, store("B"), copy, store("B")) == ["sends", "add", "sends"]


def test_wide_instructions_and_their_variables_are_halved():
    assert code(op("add", "Q", "R", "0x1:q"), platform="skl") == [
        "add (8) QLo(0,0)<1>:q RLo(0,0)<1;1,0>:q 0x1:w",
        "add (8|M8) QHi(0,0)<1>:q RHi(0,0)<1;1,0>:q 0x1:w",
    ]


def test_a_payload_stays_whole():
    lines = code(op("add", "Q", "R", "0x1:q"), "svm_gather.4.1 (M1, 16) Q.0 A.0", platform="skl")
    assert lines[1].startswith("add (8|M8) Q(2,0)")


def test_a_first_half_never_overwrites_what_the_second_reads():
    lines = opcodes(op("add", "Q", "R", "Q(0,0)<0;1,0>"), platform="skl")
    assert lines == ["mov", "add", "add"]


@pytest.mark.parametrize(
    ("platform", "statement", "expected"),
    [
        ("skl", op("mul", "A", "B", "C"), ["mul"]),
        ("dg2", op("mul", "A", "B", "C"), ["mul", "mach"] * 2),
        ("dg2", op("mul", "A", "B", "0xfffffffd:d"), ["mul"]),
        ("dg2", op("mad", "A", "B", "0x3:w", "C"), ["mad"]),
        ("dg2", op("mad", "A", "B", "W", "C"), ["mul", "add"]),
        ("skl", op("mad", "A", "B", "W", "C"), ["mul", "add"]),
        ("dg2", op("add", "W", "A", "B"), ["add", "mov"]),
        ("pvc", op("shl", "Q", "A", "0x2:d"), ["mov", "shl"]),
    ],
)
def test_what_the_hardware_lacks_is_expanded(platform, statement, expected):
    assert opcodes(statement, platform=platform) == expected


def test_a_result_beside_a_carry_starts_a_register():
    def with_carry(offset):
        statement = f"addc (M1, 8) U(0,{offset})<1> K(0,0)<1> K(0,0)<1;1,0> 0x1:ud"
        return opcodes(statement, store("U"))

    assert with_carry(0) == ["addc", "mov", "sends"]
    assert with_carry(1) == ["addc", "mov", "mov", "sends"]


def peak(text, options, **target):
    return allocate(lowered(text, options=options, **target).program).pressure.peak


def sum_of(count, define, all_first):
    names = [f"V{at}" for at in range(count)]
    pairs = [(define(name, at), op("add", "A", "A", name)) for at, name in enumerate(names)]
    order = zip(*pairs, strict=True) if all_first else pairs
    statements = [op("mov", "A", "0x0:d"), *(each for group in order for each in group), store("A")]
    return kernel([*VARIABLES, *(f"{name} d 16" for name in names)], *statements)


@pytest.mark.parametrize("current", [False, True])
def test_only_high_pressure_is_scheduled_away(current):
    def shift(name, at):
        return op("shl", name, "B", f"{at}:d")

    high, moderate = sum_of(58, shift, all_first=True), sum_of(40, shift, all_first=True)
    assert peak(high, "-nopresched", current=current) > 116
    assert peak(high, "", current=current) < 20
    assert peak(moderate, "", current=current) == peak(moderate, "-nopresched", current=current)


@pytest.mark.parametrize("platform", ["skl", "dg2"])
def test_loads_move_up_while_the_pressure_allows(platform):
    def load(name, _):
        return f"gather4_scaled.R (M1, 16) T5 0x0:ud B.0 {name}.0"

    few, many = sum_of(20, load, all_first=False), sum_of(90, load, all_first=False)
    assert peak(few, "-presched-ctrl 4", platform=platform) < 10
    assert peak(few, "", platform=platform) >= 30
    assert peak(many, "", platform=platform) <= 100


def test_a_driver_that_does_not_ask_for_latency_gets_none():
    def load(name, _):
        return f"gather4_scaled.R (M1, 16) T5 0x0:ud B.0 {name}.0"

    text = sum_of(20, load, all_first=False)
    assert peak(text, "-presched-rp 100") < 10
    assert peak(text, "-presched-rp 100 -presched-ctrl 6") >= 30


def test_xe3_chooses_its_register_count_by_the_scheduled_pressure():
    def count(stored):
        names = [f"V{at}" for at in range(stored)]
        loads = [f"gather4_scaled.R (M1, 16) %slm 0x0:ud B.0 {name}.0" for name in names]
        variables = [*VARIABLES, *(f"{name} d 16" for name in names)]
        text = kernel(variables, *loads, "barrier", *map(store, names))
        program = lowered(text, platform="xe3", options="-autoGRFSelection", current=True).program
        return chosen_count(program)

    assert [count(50), count(140)] == [64, 160]


def _reaching_writes(program):
    """Map each instruction to the last writer of every variable, and of memory, that it touches."""
    last, seen = {}, {}
    for each in program.instructions():
        read = [source.var.name for source in each.srcs if source.var] + ["memory"] * each.is_send
        seen[each.visa, each.opcode] = [last.get(name) for name in read]
        last[each.dst.var.name if each.dst and each.dst.var else "memory"] = each.visa
    return seen


@pytest.mark.parametrize("seed", range(12))
def test_scheduling_keeps_every_dependence(seed):
    rng = random.Random(seed)
    names = [f"V{at}" for at in range(rng.choice([20, 70]))]
    statements = [op("shl", name, "B", "0x1:d") for name in names]
    for _ in range(60):
        dst, first, second = rng.choices(names, k=3)
        load = f"gather4_scaled.R (M1, 16) %slm 0x0:ud {first}.0 {dst}.0"
        statements.append(rng.choice([*[op("add", dst, first, second)] * 6, load, store(dst)]))
    statements += [op("add", "A", "A", name) for name in names]
    text = kernel([*VARIABLES, *(f"{name} d 16" for name in names)], *statements)
    before = lowered(text).program
    after = lowered(text, options="-presched-ctrl 6", current=seed % 2 == 0).program
    assert _reaching_writes(after) == _reaching_writes(before)
