"""Each kind of fault, next to the nearest allocation that is right."""

import re

import pytest
from msgspec.structs import replace

from gen.small_kernels import SIMD8, allocation, flag, general
from grfscope.gen.checker import check, solver
from grfscope.target.platforms import find_platform
from grfscope.views.checking import CheckResult

INPUT = {"I": general(32, precoloured="r4.0")}
ARRAY = {"V": general(64), "M": general(64)}
CALLS = {
    "X": "rf=r size=32 type=d alias=%arg+0 align=16 words",
    "Y": "rf=r size=32 type=d alias=%retval+0 align=16 words",
}


def checked(code, **settings):
    """Lines may be separated by semicolons that a space follows."""
    return check(*allocation(code.replace("; ", "\n"), **settings))


def problems(code, **settings):
    return [*checked(code, **settings).failures]


def variants(code):
    """`{right/wrong}` marks where the two differ."""
    return [re.sub(r"\{([^{}/]*)/([^{}/]*)\}", side, code) for side in (r"\1", r"\2")]


# The code; the places of the right allocation; those that differ in the wrong one.
WRONG_PLACES = {
    "overlap": ("mov A 1; mov B 2; add C A B; use C", {"A": 2, "B": 3, "C": 2}, {"B": 2}),
    "a result that nobody reads": ("mov A 1; mov B 2; use A", {"A": 2, "B": 3}, {"B": 2}),
    "one side of a branch": (
        "mov A 1; cmp (lt)P.0 null<1>:d A 0; (W&P.0) jmpi over; mov B 2; use B; over:; use A",
        {"A": 2, "B": 3, "P": 0},
        {"B": 2},
    ),
    "carried round a loop": (
        "mov A 1; top:; use A; mov B 2; cmp (lt)P.0 null<1>:d B 0; (W&P.0) jmpi top",
        {"A": 2, "B": 3, "P": 0},
        {"B": 2},
    ),
    "defined in the previous iteration": (
        "top:; mov B 2; cmp (lt)P.0 null<1>:d B 0; (W&P.0) jmpi skip; use A; skip:; mov A 1; "
        "(W&P.0) jmpi top",
        {"A": 2, "B": 3, "P": 0},
        {"B": 2},
    ),
    "under a predicated write": (
        "mov A 1; mov B 2; cmp (lt)P.0 null<1>:d B 0; (P.0) mov A 3; use A",
        {"A": 2, "B": 3, "P": 0},
        {"B": 2},
    ),
    "between the strides": (
        "mov A 1; mov B 2; use B; mov A(0,0)<2>:w 3; use A",
        {"A": 2, "B": 3},
        {"B": 2},
    ),
    "a flag": (
        "mov A 1; cmp (lt)P1.0 null<1>:d A 0; cmp (gt)P2.0 null<1>:d A 0; (P1.0) use A",
        {"A": 2, "P1": 0, "P2": 1},
        {"P2": 0},
    ),
    "an input": ("mov A 1; add B A I; use B", {"A": 2, "B": 4}, {"A": 4}),
    "an array that is read through an address": (
        "mov V(1,0)<1>:d 1; (W) add a1 &V+0 32; mov A 2; use A; use r[a1(0,0),0]<1;1,0>:d",
        {"V": 8, "A": 2, "a1": 0},
        {"A": 9},
    ),
    "a write through an address": (
        "mov A 2; (W) add a1 &V+0 32; mov r[a1(0,0),0]<1>:d 1; use A",
        {"V": 8, "A": 2, "a1": 0},
        {"A": 9},
    ),
    "an address": (
        "(W) add a1 &V+0 0; (W) add a2 &V+0 32; use r[a1(0,0),0]<1;1,0>:d",
        {"V": 8, "a1": 0, "a2": 1},
        {"a2": 0},
    ),
    "live across a call": (
        "mov A 1; call sub; use A; end; sub:; mov B 2; use B; return",
        {"A": 2, "B": 3},
        {"B": 2},
    ),
    "live across a nested call": (
        "mov A 1; call f; use A; end; f:; call g; return; g:; mov B 2; use B; return",
        {"A": 2, "B": 3},
        {"B": 2},
    ),
    "an argument of the second call": (
        "mov A 1; call sub; mov B 2; use B; call sub; end; sub:; use A; return",
        {"A": 2, "B": 3},
        {"B": 2},
    ),
    "a result": (
        "call sub; use A; end; sub:; mov A 1; mov B 2; use B; return",
        {"A": 2, "B": 3},
        {"B": 2},
    ),
    "the return address": ("call sub; end; sub:; mov B 2; use B; return", {"B": 3}, {"B": 101}),
    "arguments of a stack call": (
        "mov X 1; mov A 2; use A; pseudo_fcall f; use Y",
        {"A": 2},
        {"A": 26},
    ),
    "the result of a stack call": ("mov A 2; pseudo_fcall f; use A; use Y", {"A": 2}, {"A": 26}),
    "NoMask while lanes wait after the other side": (
        "cmp (lt)P.0 null<1>:d I 0; (P.0) goto other; mov A 1; goto done; other:; (W) mov B 2; "
        "mov A B; done:; use A",
        {"A": 2, "B": 3, "P": 0},
        {"B": 2},
    ),
    "another layout while lanes wait": (
        "cmp (lt)P.0 null<1>:d I 0; mov A 1; (P.0) goto other; mov B(0,0)<1>:w 2; "
        "use B(0,0)<1;1,0>:w; goto done; other:; use A; done:; use I",
        {"A": 2, "B": 3, "P": 0},
        {"B": 2},
    ),
    "a scalar while lanes wait": (
        "cmp (lt)P.0 null<1>:d I 0; (W) mov (1) A 1; (P.0) goto other; mov B 2; use B; goto done; "
        "other:; use A(0,0)<0;1,0>:d; done:; use I",
        {"A": 2, "B": 3, "P": 0},
        {"B": 2},
    ),
    "NoMask while lanes wait after a loop": (
        "top:; (W) mov B 2; mov A B; cmp (lt)P.0 null<1>:d A 0; (P.0) goto top; use A",
        {"A": 2, "B": 3, "P": 0},
        {"B": 2},
    ),
    "NoMask in a subroutine while lanes wait": (
        "cmp (lt)P.0 null<1>:d I 0; mov A 1; (P.0) goto other; call sub; goto done; other:; "
        "use A; done:; end; sub:; (W) mov B 2; use B; return",
        {"A": 2, "B": 3, "P": 0},
        {"B": 2},
    ),
}

# Unless a name is in SHARED, it has a register of its own.
SHARED = {"T1": 20, "T2": 20, "T3": 20, "P1": 0, "P2": 0, "P3": 0}
APART = {name: 30 + 2 * at for at, name in enumerate("ABCDMRSTUV")} | {"P": 1, "a1": 0, "a2": 0}
TEST = "cmp (lt)P.0 null<1>:d I 0"
WRONG_CODE = {
    "a lost fill": "mov A|T 1; + spill 0 T; {+ fill U 0; /}use A|U",
    "a lost spill": "mov A|T 1; {+ spill 0 T; /}+ fill U 0; use A|U",
    "a lost second spill": (
        "mov A|T 1; + spill 0 T; mov A|R 2; {+ spill 0 R; /}+ fill U 0; use A|U"
    ),
    "a shared slot": (
        "mov A|T1 1; + spill 0 T1; mov B|T2 2; + spill {1/0} T2; + fill T3 0; use A|T3"
    ),
    "a fill from another slot": (
        "mov A|T1 1; + spill 0 T1; mov B|T2 2; + spill 1 T2; + fill T3 {0/1}; use A|T3"
    ),
    "a spill on one path only": (
        f"{TEST}; mov A|T 1; + spill 0 T; (W&P.0) jmpi over; mov A|R 2; {{+ spill 0 R; /}}over:; "
        "+ fill U 0; use A|U"
    ),
    "a fill hoisted out of a loop that writes": (
        f"{TEST}; mov A|T 1; + spill 0 T; + fill U 0; top:; {{+ fill U 0; /}}add A|R A|U 1; "
        "+ spill 0 R; (W&P.0) jmpi top; + fill S 0; use A|S"
    ),
    "a partial write without a fill": (
        "mov A|T 1; + spill 0 T; {+ fill R 0; /}mov (4) A|R 2; + (W) spill 0 R; + fill U 0; use A|U"
    ),
    "a lost element that a copy passes on": (
        "(W) mov A|T 1; + (W) spill 0 T; (W) mov (1) A|R 2; + (W) spill 0 R; + (W) fill U 0; "
        "(W) mov (2) B A|U; (W) mov (1) null<1>:d B(0,{0/1})<0;1,0>:d"
    ),
    "a predicated write without a fill": (
        f"{TEST}; mov A|T 1; + spill 0 T; {{+ fill R 0; /}}(P.0) mov A|S 2; + (P.0) mov R S; "
        "+ (W) spill 0 R; + fill U 0; use A|U"
    ),
    "a merge without the predicate": (
        f"{TEST}; mov A|T 1; + spill 0 T; + fill R 0; (P.0) mov A|S 2; + {{(P.0) /}}mov R S; "
        "+ (W) spill 0 R; + fill U 0; use A|U"
    ),
    "a merge under the opposite predicate": (
        f"{TEST}; mov A 1; (P.0) mov A|S 2; + ({{/!}}P.0) mov A S; use A"
    ),
    "a merge after the predicate has changed": (
        f"{TEST}; mov A 1; (P.0) add {{/(lt)P.0 }}A|S I 2; + (P.0) mov A S; use A"
    ),
    "a merge with another stride": (
        "mov A 1; mov A(0,0)<2>:w|S(0,0)<2>:w 2; + mov A(0,0)<2>:w S(0,0)<{2/1};1,0>:w; use A"
    ),
    "a NoMask spill under divergence": (
        f"{TEST}; mov A|T 1; + spill 0 T; (P.0) goto over; mov A|R 2; + {{/(W) }}spill 0 R; "
        "over:; + fill U 0; use A|U"
    ),
    "a NoMask spill under divergence without a fill": (
        f"{TEST}; (P.0) goto other; mov A|T 1; + (W) spill 0 T; goto done; other:; "
        "{+ (W) fill R 0; /}mov A|S 2; + mov R S; + (W) spill 0 R; done:; + fill U 0; use A|U"
    ),
    "a NoMask spill after some lanes have left a loop": (
        f"{TEST}; mov A|T 1; + spill 0 T; top:; + (W) fill T1 0; mov B|T2 2; (P.0) goto out; "
        "{+ (W) fill T3 0; /}mov A|T3 3; + (W) spill 0 T3; (W) jmpi top; out:; + fill U 0; use A|U"
    ),
    "a masked spill of a NoMask result": (
        f"{TEST}; (P.0) goto over; (W) mov A|T 1; + {{(W) /}}spill 0 T; + (W) fill U 0; "
        "(W) use A|U; over:; use I"
    ),
    "a masked spill of words": (
        f"{TEST}; (P.0) goto over; mov A(0,0)<1>:w|T(0,0)<1>:w 1; + {{(W) /}}spill 0 T; "
        "+ (W) fill U 0; use A(0,0)<1;1,0>:w|U(0,0)<1;1,0>:w; over:; use I"
    ),
    "a stale recomputation": "mov B 1; - add A B 2; {/mov B 3; }+=1 add T B 2; use A|T; use B",
    "a recomputation of an overwritten value": (
        "add A I 2; {mov B 3/mov A 3}; +=0 add T I 2; use A|T"
    ),
    "a recomputation of one of two definitions": (
        f"{TEST}; add A I 2; (W&P.0) jmpi over; mov {{B/A}} 3; over:; +=1 add T I 2; use A|T"
    ),
    "a recomputation from the next iteration's source": (
        f"{TEST}; mov B 1; - add A B 2; top:; +=2 add T B 2; use A|T; add {{C/B}} B 1; "
        "(W&P.0) jmpi top"
    ),
    "a recomputation from a dead source": (
        "mov B|T1 1; - add A B|T1 2; mov C|{S/T2} 3; +=1 add T B|T1 2; use A|T"
    ),
    "a recomputation with another constant": "- add A I 2; +=0 add T I {2/3}; use A|T",
    "a chain of recomputations": (
        "- add A I 1; - add B A 2; {+=0 add S I 1; /}+=1 add T A|S 2; use B|T"
    ),
    "a header that is set up again": (
        "(W) mov B 1; - add A B I; (W) mov B 2; use B; {+=0 (W) mov S 1; +=1 add T B|S I/"
        "+=1 add T B I}; use A|T"
    ),
    "a header that holds the constant already": (
        "(W) mov B 1; - add A B I; (W) mov B {1/2}; use B; +=1 add T B I; use A|T"
    ),
    "a constant that is not set again": "(W) mov B 1; use B; - (W) mov B {1/2}; use B",
    "a constant that is lost before it is set again": (
        "mov A|T1 1; use A|T1; mov B|{S/T2} 2; - mov A 1; use A|T1"
    ),
    "a recomputation that reads the accumulator": (
        "mov B 1; {add/mac} A B 2; +=1 {add/mac} T B 2; use A|T"
    ),
    "a dropped definition that is still read": "{/- }mov A 1; use A",
    "a dropped copy": "mov A 1; mov C 2; - mov B A; use B|{A/C}",
    "a dropped instruction without a result": "mov A 1; {/- }use A",
    "a changed instruction": "add A I 1|{1/2}; use A",
    "an inserted computation": "mov A|T 1; + {mov U T/add U T 0}; use A|U",
    "a flag that is not reloaded": (
        "cmp (lt)P1.0 null<1>:d I 0; + (W) mov (1) S(0,0)<1>:uw P1(0,0)<0;1,0>:uw; "
        "cmp (gt)P2.0 null<1>:d I 0; (P2.0) use I; "
        "{+ (W) mov (1) P3(0,0)<1>:uw S(0,0)<0;1,0>:uw; /}(P1.0)|(P3.0) use I"
    ),
    "an address that is not reloaded": (
        "(W) add (1) a1(0,0)<1>:uw|S(0,0)<1>:uw &V+0 32; "
        "{+ (W) mov a2 S(0,0)<0;1,0>:uw; /}"
        "use r[a1(0,0),0]<1;1,0>:d|r[a2(0,0),0]<1;1,0>:d"
    ),
    "a mirror that is not filled": (
        "mov V|T 1; + spill 0 T; (W) add a1 &V+0|&M+0 0; {+ fill M 0; /}use r[a1(0,0),0]<1;1,0>:d"
    ),
    "a mirror that is not spilled": (
        "(W) add a1 &V+0|&M+0 0; + fill M 0; mov r[a1(0,0),0]<1>:d 1; {+ spill 0 M; /}"
        "+ fill U 0; use V|U"
    ),
    "an input that is not stored": "{+ (W) spill 0 I; /}+ fill T 0; use I|T",
}

RIGHT = {
    "a result in its source's register": ("mov A 1; add B A 1; use B", {"A": 2, "B": 2}),
    "interleaved halves": (
        "mov A(0,0)<2>:w 1; mov B(0,1)<2>:w 2; use A(0,0)<2;1,0>:w; use B(0,1)<2;1,0>:w",
        {"A": 2, "B": 2},
    ),
    "undefined on one path": (
        f"{TEST}; mov B 1; use B; (W&P.0) jmpi over; mov A 1; over:; use A",
        {"A": 2, "B": 2, "P": 0},
    ),
    "bytes that nothing writes": ("mov B 1; use B; mov (4) A 1; next:; use A", {"A": 2, "B": 2}),
    "a first write with a predicate, in a loop": (
        f"{TEST}; top:; mov B 1; use B; (P.0) mov A 1; use A; (W&P.0) jmpi top",
        {"A": 2, "B": 2, "P": 0},
    ),
    "after a kill": (
        f"{TEST}; mov A 1; next:; mov B 1; use B; kill A; (P.0) mov A 1; use A",
        {"A": 2, "B": 2, "P": 0},
    ),
    "sel writes every lane": (
        f"{TEST}; mov A 1; mov B 1; (P.0) sel A B 1; use A",
        {"A": 2, "B": 2, "P": 0},
    ),
    "like lanes on the two sides": (
        f"{TEST}; mov A 1; (P.0) goto other; mov B 2; use B; goto done; other:; use A; done:; "
        "use I",
        {"A": 2, "B": 2, "P": 0},
    ),
    "NoMask on one side of a uniform branch": (
        f"{TEST}; mov A 1; (W&P.0) jmpi other; (W) mov B 2; use B; (W) jmpi done; other:; use A; "
        "done:; use I",
        {"A": 2, "B": 2, "P": 0},
    ),
    "each call returns to its own caller": (
        "mov A 1; call sub; use A; mov B 2; call sub; use B; end; sub:; use I; return",
        {"A": 2, "B": 2},
    ),
    "two stack calls in a row": (
        "mov X 1; pseudo_fcall f; mov A Y; mov (4) X A; pseudo_fcall f; use Y; use A",
        {"A": 2},
    ),
    "dpas leaves no lane waiting": (
        f"{TEST}; top:; (W) mov B 1; use B; dpas.8x1 A null:d I I; (P.0) goto top; use A",
        {"A": 2, "B": 2, "P": 0},
    ),
    "a send that claims more than its variable": (
        "mov B 1; send A(0,0):d I(0,0) 0x1:ud // ;read, dstLen=2, src0Len=2; use A; use B",
        {"A": 2, "B": 3},
    ),
}


def declarations(code):
    return INPUT | ARRAY | (CALLS if "fcall" in code or "fret" in code else {})


@pytest.mark.parametrize("case", WRONG_PLACES)
def test_a_wrong_place_is_caught(case):
    code, right, wrong = WRONG_PLACES[case]
    assert problems(code, declare=declarations(code), **right) == []
    assert problems(code, declare=declarations(code), **right | wrong)


@pytest.mark.parametrize("case", WRONG_CODE)
def test_wrong_code_is_caught(case):
    right, wrong = variants(WRONG_CODE[case])
    assert problems(right, declare=INPUT | ARRAY, **APART | SHARED) == []
    assert problems(wrong, declare=INPUT | ARRAY, **APART | SHARED)


@pytest.mark.parametrize("case", RIGHT)
def test_sharing_that_is_safe_passes(case):
    code, places = RIGHT[case]
    assert problems(code, declare=declarations(code), **places) == []


def test_a_problem_names_the_reader_the_value_and_what_is_there_instead():
    assert problems("mov A 1; mov (4) B 2; add C A B", A=2, B=2, C=3) == [
        "The add (instruction 3, to C) needs bytes 0–15 of A from the mov (instruction 1, to A), "
        "but in r2 sees the mov (instruction 2, to B)."
    ]
    assert problems("mov A|T 1; + fill U 3; use A|U", T=2, U=3) == [
        "The mov (instruction 3) needs A from the mov (instruction 1, to A), but takes it from "
        "scratch byte 96, and it is in r2."
    ]


@pytest.mark.parametrize(
    ("places", "options", "complaint"),
    [
        ({}, "", "A, which has no register"),
        ({"A": 128}, "", "the GRF file has 4096 bytes"),
        ({"A": 2.5}, "", "aligned to 32 bytes"),
        ({"A": 2, "I": 5}, "", "I must lie at byte 128"),
        ({"A": 1}, "-enablePreemption", "r1, which is reserved"),
        ({"A": 111}, "-reservedGRFNum 4", "r111, which is reserved"),
        ({"A": 2, "E": 111}, "", "must lie in r112 or above"),
        ({"A": 2, "P": 4}, "", "the flag file has 8 bytes"),
    ],
)
def test_hard_constraints(places, options, complaint):
    machine = replace(SIMD8, finalizer_options=options)
    code = f"{TEST}; mov A I; use A"
    (problem,) = problems(code, machine=machine, declare=INPUT, **{"P": 0} | places)
    assert complaint in problem


def test_newer_platforms_end_a_thread_from_any_register():
    machine = replace(SIMD8, platform=find_platform("XE3"))
    assert problems("mov E 1", machine=machine, E=5) == []


def test_a_stack_function_keeps_its_arguments_and_its_result():
    code = "mov A 1; add Y A X; mov B 2; use B; pseudo_fret"
    assert problems(code, declare=CALLS, A=2, B=2) == []
    assert "%arg" in problems(code, declare=CALLS, A=26, B=2)[0]
    assert "%retval" in problems(code, declare=CALLS, A=2, B=26)[0]


def test_the_halves_of_a_flag_are_separate():
    declare = INPUT | {"P1": flag(32), "P2": flag(16)}
    code = "cmp (16|M16) (lt)P1.0 null<1>:d 1 0; cmp (16) (lt)P2.0 null<1>:d 1 0; "
    code += "(P1.0) mov (16|M16) null<1>:d 1"
    assert problems(code, declare=declare, P1=0, P2=0) == []
    assert "bits 16–31 of P1" in problems(code, declare=declare, P1=0, P2=1)[0]


def test_reordered_instructions_are_refused():
    before, after = allocation("mov A 1\nmov B 2", A=2, B=3)
    label, first, second, end = after.blocks[0].instructions
    assert "moved" in check(before, after.with_code([[label, second, first, end]])).failures[0]


def test_only_the_first_few_problems_are_listed():
    names = [f"{letter}{digit}" for letter in "ABC" for digit in range(10)]
    code = "; ".join([*(f"mov {name} 1" for name in names), *(f"use {name}" for name in names)])
    assert len(problems(code, **dict.fromkeys(names, 2))) == 8


SIMD16 = replace(SIMD8, simd=16)
WIDE = {name: general(64) for name in "ABC"}


@pytest.mark.parametrize(
    ("code", "right", "wrong"),
    [
        ("mov (16) A 1; add (16) B A 1; use B", 2, 3),
        ("mov (16) A 1; add (16) B A(0,0)<0;1,0>:d 1; use B", 4, 2),
        ("mov (16) A 1; dpas.1x1 B null:d C A; dpas.1x1 B B A C; use B", 4, 2),
    ],
)
def test_a_wide_destination_may_cover_a_source_only_in_step(code, right, wrong):
    settings = {"machine": SIMD16, "declare": WIDE, "A": 2, "C": 8}
    assert problems(code, **settings, B=right) == []
    assert any("overlaps its source A" in each for each in problems(code, **settings, B=wrong))


def test_a_send_may_overwrite_its_payload_only_on_some_platforms():
    code = "mov A 1; send B(0,0):d A(0,0) 0x1:ud // ;read, dstLen=1, src0Len=1; use B"
    assert problems(code, A=2, B=2) == []
    machine = replace(SIMD8, platform=find_platform("ICLLP"))
    assert "overlaps its source A" in problems(code, machine=machine, A=2, B=2)[0]


def test_a_vector_of_two_registers_starts_at_an_even_one_unless_nothing_is_shared():
    code = f"{TEST}; mov (16) A 1; (P.0) goto over; use A; over:; mov (16) B 1; use B"
    settings = {"machine": SIMD16, "declare": INPUT | WIDE, "P": 0}
    assert problems(code, **settings, A=6, B=6) == []
    assert problems(code, **settings, A=7, B=9) == []
    assert "must start at an even one" in problems(code, **settings, A=7, B=7)[0]


def load_while_lanes_wait(message, descriptor, type_):
    """B is loaded over A, whose lanes of `type_` wait at the join."""
    code = (
        f"{TEST}; mov A(0,0)<1>:{type_} 1; (P.0) goto over; "
        f"send B(0,0):d I(0,0) {descriptor}:ud // ;{message}, dstLen=1, src0Len=1; end; "
        f"over:; use A(0,0)<1;1,0>:{type_}; end"
    )
    return checked(code, declare=INPUT, A=2, B=2, P=0)


@pytest.mark.parametrize(
    ("message", "descriptor", "same", "other"),
    [
        ("untyped surface read", "0x2106e00", "d", "w"),
        ("byte scattered read", "0x2110000", "d", "w"),
        ("sampler", "0x2120000", "d", "w"),
        ("sampler", "0x42120000", "w", "d"),
        ("lsc_load", "0x2100500", "d", "w"),
        ("lsc_load", "0x2100300", "w", "d"),
    ],
)
def test_a_masked_load_spares_only_lanes_of_its_own_layout(message, descriptor, same, other):
    assert load_while_lanes_wait(message, descriptor, same) == CheckResult()
    assert "switched off" in load_while_lanes_wait(message, descriptor, other).failures[0]


def test_a_load_of_unknown_layout_is_listed_as_unchecked():
    result = load_while_lanes_wait("novel read", "0x1", "w")
    assert result.failures == ()
    assert "under the send (instruction 5, to B)" in result.unchecked[0]


@pytest.mark.parametrize(
    ("code", "skipped"),
    [
        ("mov A 1; add Y A X; pseudo_fret", "around stack calls"),
        ("novel A 1; use A", "unknown opcodes do beyond their operands: novel"),
        ("mov A r90.0<1;1,0>:d; use A", "names outright, in the mov (instruction 1, to A)"),
        ("mov A(2,0)<1>:d 1", "past the end of their variable"),
        ("call f; end; f:; mov A 1; call f; return", "a subroutine calls itself"),
    ],
)
def test_what_cannot_be_proved_is_listed_and_is_no_failure(code, skipped):
    result = checked(code, declare=declarations(code), A=2)
    assert result.failures == ()
    assert [skipped in each for each in result.unchecked] == [True]


def test_joins_past_the_budget_are_listed(monkeypatch):
    code = f"{TEST}; mov A 1; (P.0) goto over; mov A 2; over:; use A"
    assert checked(code, declare=INPUT, A=2, P=0) == CheckResult()
    monkeypatch.setattr(solver, "_WAIT_STEPS_AT_LEAST", -1000)
    assert "at 1 of 1 join" in checked(code, declare=INPUT, A=2, P=0).unchecked[0]


def test_a_result_of_a_message_and_a_wide_flag_start_their_registers():
    code = "send B(0,0):d I(0,0) 0x1:ud // ;read, dstLen=1, src0Len=1"
    declare = INPUT | {"B": general(4, align=4), "P": "rf=f32 size=4 type=uw align=1 words"}
    assert problems(code, declare=declare, B=2) == []
    assert "does not start one" in problems(code, declare=declare, B=2.5)[0]
    code = "cmp (32) (lt)P.0 null<1>:d 1 0"
    assert problems(code, declare=declare, P=2) == []
    assert "start a flag register" in problems(code, declare=declare, P=1)[0]
