"""What sends are called, and the instruction mix."""

import pytest

from grfscope.views.mix import Work

LOOP = """\
// B000: Preds:{},  Succs:{B001}
mov (16|M0) r4.0<1>:f 0x0:f // $1
// B001: Preds:{B000, B001},  Succs:{B001, B002}
L1:
(W) load.ugm.d32x16t.a32 (1|M0) r5:1 ss[a0.2][r2:1] {$1} // fill from offset[0*64] of ?; ; $2
add (16|M0) r4.0<1>:f r4.0<1;1,0>:f r5.0<1;1,0>:f {$1.dst} // $2
math.inv (16|M0) r4.0<1>:f r4.0<1;1,0>:f // $3
(W&f0.0) jmpi L1 // $4
// B002: Preds:{B001},  Succs:{}
"""


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("load.ugm.d32.a64 (16|M0) r4:1 [r2:2]", "global load"),
        ("load.slm.d32.a32 (16|M0) r4:1 [r2:1]", "local load"),
        ("store.slm.d32.a32 (16|M0) [r2:1] r4:1", "local store"),
        ("(W) load.ugm.d32x16t.a64 (1|M0) r4:1 [r2:1]", "global block load"),
        ("load_block2d.ugm.d16.a64 (1|M0) r4:4 [r2:1]", "global 2D block load"),
        ("load_block2d.ugm.d16.a64 (1|M0) null:0 [r2:1]", "global 2D block prefetch"),
        ("load.ugm.d32.a32 (16|M0) r4:1 ss[a0.2][r2:1]", "private load"),
        ("load.ugm.d32.a32 (16|M0) r4:1 bss[a0.2][r2:1]", "global load"),
        ("atomic_iadd.ugm.d32.a64 (16|M0) r4:1 [r2:2] r6:1", "global atomic"),
        ("send.ugm (16|M0) r4 r2 null:0 0x0 0x04100580", "global load"),
        ("send.dc1 (16|M0) r4 r2 null:0 0x0 0x04205EFE // wr:2+0, rd:2; untyped surface read",
         "local load (untyped surface read)"),
        ("send.dc1 (16|M0) null r2 r4:2 0x0 0x04025E00 // wr:2+2, rd:0; untyped surface write",
         "global store (untyped surface write)"),
        ("send.gtwy (1|M0) null r2 null:0 0x0 0x02000004 // wr:1+0, rd:0; signal barrier",
         "barrier (signal barrier)"),
    ],
)  # fmt: skip
def test_a_send_says_what_it_is(run, line, words):
    text = run(f"{line} // $1").view("asm").lines[0].text
    assert words in map(str.strip, text.partition("//")[2].split(";"))


def test_the_mix_is_counted_by_loop_and_weighted_as_in_perfmodel(run):
    code = run(LOOP).mix
    (loop,) = code.loops
    assert loop.mix.counts == {Work.FILL: 1, Work.ARITHMETIC: 1, Work.MATH: 1, Work.BRANCH: 1}
    assert (loop.header, loop.depth, loop.mix.spill_share) == ("B001", 1, 0.25)
    assert (code.whole.instructions, code.weighted.instructions) == (6, 42)
    assert code.weighted.counts[Work.FILL] == 10


def test_the_payloads_of_a_finalizer_without_an_encoder_are_read(run):
    line = "send.dc0 (8|M0) r4:ud r2:Type::INVALID null:0:Type::INVALID 0x0 0x024844FD // $1"
    assert run(line).mix.whole.instructions == 2
