"""Every figure includes r0, which the last send reads."""

import pytest

from grfscope.target.types import File


def written(count):
    return "".join(f"mov (8|M0) r{n}.0<1>:uq 0:w\n" for n in range(10, 10 + count))


def freed_by(run, line, platform="XE2"):
    """Return how many registers a line reads, of r10 to r49."""
    size = "8" if platform != "DG2" and platform != "SKL" else "4"
    pressure = run(
        written(40).replace("(8|", f"({size}|") + line, platform=platform
    ).outcome.pressure
    return pressure[39] - 1


def test_pressure_is_the_registers_live_after_each_instruction(run):
    outcome = run(
        "start:\n"
        "mov (32|M0) r2.0<1>:d r1.0<0;1,0>:uw\n"
        "(W) mov (1|M0) r4.3<1>:d 1:w\n"
        "(W) mov (1|M0) r4.4<1>:d 2:w\n"
        "add3 (32|M0) r6.0<1>:d r2.0<1;0>:d r4.3<0;0>:d r4.4<0>:d\n"
        "store.ugm.d32.a32 (32|M0) bti[1][r6:2] r6:2"
    ).outcome
    assert outcome.pressure == (3, 4, 4, 3, 1, 0)
    assert outcome.peak == 4


@pytest.mark.parametrize(
    ("platform", "line", "registers"),
    [
        ("XE2", "store.ugm.d32x4.a64 (16|M0) [r10:2] r20:4", 6),
        ("XE2", "store_block2d.ugm.d32.a64 (1|M0) [r10:1] r20:8", 9),
        ("XE2", "atomic_icas.ugm.d32.a64 (16|M0) null:0 [r10:2] r20:2", 4),
        ("XE2", "dpas.8x8 (16|M0) r60:f r10:f r20:bf r30.0:bf", 8 + 8 + 4),
        ("XE2", "dpas.8x1 (16|M0) r60:d null:d r20:s4 r30.0:b", 4 + 1),
        ("DG2", "dpas.8x8 (8|M0) r60:f r10:f r20:hf r30.0:hf", 8 + 8 + 8),
        ("DG2", "dpasw.8x8 (8|M0) r60:f null:f r20:hf r30.0:hf", 8 + 4),
        ("DG2", "send.dc1 (16|M0) null r10 r20 0xC0 0x04025000 // wr:2+3, rd:0; write", 5),
        ("SKL", "sends (16|M0) null:ud r10 r20 0xCC 0x04025000", 5),
        ("SKL", "send (16|M0) null:ud r10 0xC 0x0C025000 // wr:6+0, rd:0", 6),
        ("XE3P_CRI", "sendg.ugm (32|M0) null r10:4 r20:2 s0.16 0x9004 // rd:0 B; store", 6),
        (
            "XE3",
            "(W) mov (1|M0) s0.0<1>:uq 0x140C0A:uq\n"
            "send.smpl (16|M0) null r[s0.0] 0x0 0x06000000 // wr:3+0, rd:0",
            3,
        ),
        (
            "SKL",
            "(W) add (1|M0) a0.0<1>:ud r0.1<0;1,0>:ud 0x8025000:ud\n"
            "send (8|M0) null:f r10 0xC a0.0 // wr:a0.0[28:25]+0, rd:a0.0[24:20]; hdc.dc1",
            4,
        ),
    ],
)
def test_sends_and_dpas_read_their_whole_extent(run, platform, line, registers):
    assert freed_by(run, line, platform) == registers


@pytest.mark.parametrize(
    "load",
    [
        "load.ugm.d32x4.a32 (16|M0) r20:4 bti[0][r0:1]",
        "send.smpl (16|M0) r20 r0 null:0 0x0 0x02400000 // wr:1+0, rd:4; sample",
        "sendg.ugm (16|M0) r20 r0:1 null:0 0x9180 // rd:256 B; load.ugm.d32x4.a32 [src0]",
        "dpas.8x4 (16|M0) r20:f null:f r0:bf r0.0:bf",
        "madw (32|M0) r20.0<1>:ud r0.0<0;0>:ud r0.0<0;0>:ud r0.0<0>:ud",
    ],
)
def test_a_wide_result_ends_what_its_registers_held(run, load):
    result = run(f"mov (16|M0) r23.0<1>:d 0:w\n{load}\nstore.ugm.d32.a32 (16|M0) [r23:1] r23:1")
    (wide,) = (live for live in result.view("asm").ranges if live.defs == (1,))
    assert (wide.place, wide.uses) == ((20, 24), (2,))


def test_a_short_load_leaves_its_neighbours_alive(run):
    outcome = run(
        "(W) mov (1|M0) r9.8<1>:d 5:w\n"
        "(W) load.ugm.d32x1t.a64 (1|M0) r9:1 [r0:1]\n"
        "(W) add (1|M0) acc0.0<1>:d r9.0<0;1,0>:d r9.8<0;1,0>:d"
    ).outcome
    assert outcome.pressure == (2, 2, 1, 0)


def test_a_partly_prepared_header_does_not_revive_a_dead_value(run):
    outcome = run(
        "mov (8|M0) r5.0<1>:d 1:w\n"
        "add (8|M0) acc0.0<1>:d r5.0<8;8,1>:d 1:w\n"
        "(W) mov (1|M0) r5.2<1>:ud 0x40:ud\n"
        "(W) send.dc0 (8|M0) null r5 null 0x0 0x02080000 // wr:1h+0, rd:0",
        platform="TGLLP",
    ).outcome
    assert outcome.pressure == (2, 1, 2, 1, 0)


@pytest.mark.parametrize(("second", "between"), [("(~f0.0)", 1), ("(f0.0)", 2)])
def test_a_predicated_write_keeps_the_old_value_unless_its_inverse_follows(run, second, between):
    outcome = run(
        "mov (16|M0) r5.0<1>:d 1:w\n"
        "cmp (16|M0) (lt)f0.0 null<1>:d r5.0<1;1,0>:d 0:w\n"
        "(f0.0) mov (16|M0) r5.0<1>:d 2:w\n"
        f"{second} mov (16|M0) r5.0<1>:d 3:w\n"
        "mov (16|M0) acc0.0<1>:d r5.0<1;1,0>:d"
    ).outcome
    assert outcome.pressure[1] == between


LOOP = """\
// B000: Preds:{},  Succs:{B001}
mov (16|M0) r5.0<1>:d 1:w
mov (16|M0) r6.0<1>:d 0:w
// B001: [inDivergent],  Preds:{B000, B001},  Succs:{B002, B001}
again:
add (16|M0) r6.0<1>:d r6.0<1;1,0>:d r5.0<1;1,0>:d
cmp (32|M0) (lt)f1.0 null<1>:w r6.0<1;1,0>:w 9:w
(f1.0) goto.b (32|M0) done again
// B002: Preds:{B001},  Succs:{}
done:"""


def test_a_loop_keeps_values_alive_around_its_back_edge(run):
    view = run(LOOP).view("asm")
    assert view.pressure[File.GRF] == [2, 3, 3, 3, 3, 3, 1, 0]
    assert view.pressure[File.FLAG] == [0, 0, 0, 0, 2, 0, 0, 0]
    assert File.ADDRESS not in view.pressure
    assert [(b.name, b.loop_depth, b.divergent) for b in view.blocks[:2]] == [
        ("B000", 0, False),
        ("B001", 1, True),
    ]
    (counter,) = (live for live in view.ranges if live.place == (6, 7))
    assert (counter.value.name, counter.defs, counter.uses) == ("r6@1", (1, 3), (3, 4))
    assert counter.segments == ((1, 6),)


def test_mentions_point_at_their_operands(run):
    view = run(LOOP).view("asm")
    line = view.lines[3]
    found = [(line.text[m.start : m.end], m.writes) for m in line.mentions]
    assert found == [("r6.0", True), ("r6.0", False), ("r5.0", False)]
    assert line.mentions[0].value == line.mentions[1].value != line.mentions[2].value


def test_what_one_call_keeps_is_not_live_at_another(run):
    outcome = run(
        "// B000: [CALL],  Preds:{},  Succs:{B003}\n"
        "mov (16|M0) r20.0<1>:d 1:w\n"
        "add (16|M0) acc0.0<1>:d r20.0<1;1,0>:d 1:w\n"
        "call (16|M0) r5.0:ud f\n"
        "// B001: [CALL,RETURN],  Preds:{B003},  Succs:{B003}\n"
        "mov (16|M0) r20.0<1>:d 2:w\n"
        "call (16|M0) r5.0:ud f\n"
        "// B002: [RETURN],  Preds:{B003},  Succs:{}\n"
        "add (16|M0) acc0.0<1>:d r20.0<1;1,0>:d 1:w\n"
        "(W) send.gtwy (1|M0) null r0 null:0 0x0 0x02000010 {EOT}\n"
        "// B003: [INIT,EXIT],  Preds:{B000, B001},  Succs:{B001, B002}\n"
        "f:\n"
        "nop",
        end="ret (16|M0) r5.0",
    ).outcome
    assert outcome.pressure == (2, 1, 2, 2, 3, 1, 0, 3, 2)


def test_an_indirect_read_keeps_its_array_alive(run):
    result = run(
        "mov (32|M0) r4.0<1>:d 1:w\n"
        "mov (32|M0) r6.0<1>:d 2:w\n"
        "(W) add (1|M0) a0.0<1>:uw r0.2<0;1,0>:uw 0x100:uw\n"
        "mov (16|M0) acc0.0<1>:d r[a0.0, 4]<0;1,0>:d",
        declares="//.declare V0050 (50)  rf=r size=256 type=d align=32 words (r4.0)",
    )
    assert result.outcome.pressure == (3, 5, 5, 1, 0)
    assert result.view("asm").pressure[File.ADDRESS] == [0, 0, 1, 0, 0]
    assert "indirectly" in result.outcome.notes[0]


def test_an_unknown_opcode_is_kept_and_kills_nothing(run):
    result = run(
        "mov (16|M0) r5.0<1>:d 1:w\n"
        "mov (16|M0) r6.0<1>:d 1:w\n"
        "frob.x (16|M0) r5.0<1>:d r6.0<1;1,0>:d <odd>\n"
        "mov (16|M0) acc0.0<1>:d r5.0<1;1,0>:d"
    )
    assert result.outcome.pressure == (2, 3, 2, 1, 0)
    assert "Unknown opcode frob (1×)" in result.outcome.notes[0]
    assert "frob.x" in result.view("asm").lines[2].text
