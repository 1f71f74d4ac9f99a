"""Which reads and writes of `(0,0)` belong to one variable."""

import re

import pytest

from gen.passes.sketches import LOOP, kernel
from gen.small_kernels import general
from grfscope.gen.ir import Kind

W, R = "(0,0)<1>:d", "(0,0)<1;1,0>:d"


def variables(code, **declared):
    """Give each line with `@N` that vISA number. Return the nameless operands' variables."""
    program = kernel(re.sub(r"@(\d+)", r"// $\1:&0", code), **declared)
    operands = (op for each in program.instructions() for op in (*each.srcs, each.dst) if op)
    return [op.var for op in operands if op.var and op.var.label.startswith("%")]


def pattern(code, **declared):
    found = variables(code, **declared)
    order = list(dict.fromkeys(found))
    return "".join("abcdef"[order.index(each)] for each in found)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"mov {W} 1 @1; mov {W} 2 @9; use {R} @1; use {R} @9", "abab"),
        (f"mov {W} 1 @1; use {R} @1; use {R} @2; mov {W} 2 @9; use {R} @9", "aaabb"),
        ("mov (0,0)<2>:d 1 @1; mov (0,1)<2>:d 2 @3; next:; use (0,0)<1;1,0>:q @50", "aaa"),
        (
            "mov (1) (0,0)<1>:q 1 @1; mov (1) (0,1)<1>:q 2 @1; next:; use (0,0)<0;1,0>:q @50; "
            "use (0,1)<0;1,0>:q @60",
            "aaaa",
        ),
        (f"mov {W} 1 @1; {LOOP.format(f'add {W} {R} 1 @20')}", "aaa"),
        (
            f"(P1.0) goto other; mov {W} 1 @1; goto j; other:; mov {W} 2 @20; j:; use {R} @40",
            "aaa",
        ),
        (
            f"mov {W} 1 @1; mov {W} 2 @10; next:; use {R} @20; use {R} @30; last:; "
            f"add X {R} 1 @40; add X {R} 2 @50",
            "abbaab",
        ),
        (
            f"mov {W} 1 @1; mov {W} 2 @8; mul acc0.0<1>:d {R} 3 @9; mach X {R} 3 @10; use {R} @40",
            "abbba",
        ),
        (
            f"mov {W} 1 @1; mov (1,0)<1>:d 2 @2; next:; use (1,0)<1;1,0>:d @50; use {R} @60",
            "aaaa",
        ),
    ],
    ids=[
        "by number",
        "twice",
        "halves",
        "elements",
        "round a loop",
        "two branches",
        "each block",
        "product",
        "rows",
    ],
)
def test_reads_find_their_writes(code, expected):
    assert pattern(code) == expected


def test_named_aliases_of_a_nameless_variable_go_together():
    alias = "rf=r size=4 type=d alias=+{} align=2 words"
    code = "mov s1 1 @1; mov s2 2 @20; mul (2) X (0,0)<1;1,0>:d 3 @40; use s1 @60"
    assert pattern(code, s1=alias.format(0), s2=alias.format(4), X=general(32)) == "aaaa"


def test_an_unwritten_header_is_r0():
    (header,) = variables("and s1 (0,5)<0;1,0>:ud 1 @1")
    assert header.kind is Kind.THREAD_HEADER


def test_merged_scalars_take_their_vector_write_although_one_is_written_again():
    alias = "rf=r size=4 type=d alias=+{} align=2 words"
    code = f"(W) mov (2) {W} X @1; use s1 @30; mov s1 1 @40; use s1 @50; use s2 @60"
    assert pattern(code, s1=alias.format(0), s2=alias.format(4), X=general(32)) == "aaaaa"


def test_the_low_and_high_words_of_a_product_stay_apart_when_other_code_comes_between():
    code = "; ".join(
        f"mul acc0.0<1>:d X 3 @1; nop; mach ({row},0)<1>:d X 3 {{AccWrEn}} @2; "
        f"mov ({row},0)<1>:d acc0.0<1;1,0>:d @2"
        for row in (0, 1)
    )
    assert (
        pattern(f"{code}; add (16) Y {R} 1 @2; mov (16) Z {R} @3", Y=general(64), Z=general(64))
        == "ababab"
    )


def test_a_later_read_passes_over_a_variable_that_is_too_small():
    code = (
        f"(W) mov (2) {W} 1 @1; use (0,0)<0;1,0>:d @1; mov {W} 2 @9; use {R} @9; next:; use {R} @50"
    )
    assert pattern(code) == "aabbb"
