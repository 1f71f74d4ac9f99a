import pytest

from grfscope.views.decisions import Verdict
from grfscope.views.stage import Fate, Role

DECLARES = """\
//.declare V0050 (50)  rf=r size=64 type=f align=32 words (spilled -> Scratch[0x64])
//.declare V0051 (51)  rf=r size=64 type=ud alias=V0050+0 align=32 words (spilled)
//.declare  (52)  rf=r size=64 type=f align=32 words (spilled -> Scratch[1x64])
//.declare V0053 (53)  rf=r size=64 type=f align=32 words (r8.0)
"""
SHARER = "//.declare V0054 (54)  rf=r size=64 type=f align=32 words (spilled -> Scratch[0x64])"
NEW = """\
// B000: Preds:{},  Succs:{B001}
// File: /src/blur.cl
// Line 7:  float w = gain * 2;
mov (16|M0) r2.0<1>:f 0x0:f //  ALU pipe: float; $1
mov (16|M0) r3.0<1>:f 0x0:f // $2
(W) store.ugm.d32x32t.a32 (1|M0) ss[a0.2][r0:1-0x10000] r2:2 {$3} // ex_desc:a0.2; desc:0x0 \
//  spill to offset[0*64] of ?; ; $2
// B001: Preds:{B000, B001},  Succs:{B002, B001}
again:
// Line 9:  for (;;) sum += w;
(W) load.ugm.d32x16t.a32 (1|M0) r4:1 ss[a0.2][r0:1-0x10000] // ex_desc:a0.2; desc:0x0 \
//  fill from offset[0*64] of ?; ; $4
cmp (16|M0) (lt)f0.0 null<1>:f r4.0<1;1,0>:f 0x0:f // $4
(W&f0.0) jmpi again // $5
// B002: Preds:{B001},  Succs:{}
(W) load.ugm.d32x16t.a32 (1|M0) r4:1 ss[a0.2][r0:1-0xFFC0] // ex_desc:a0.2; desc:0x0 \
//  fill from offset[1*64] of ?; ; $6
mov (16|M0) r8.0<1>:f r4.0<1;1,0>:f // $6"""
VISA = """\
    mov (M1, 16) V0050(0,0)<1> 0x0:f                       /// $1
    cmp.lt (M1, 16) P1 V0051(0,0)<1;1,0> 0x0:f             /// $4
"""


def named(run, name):
    return next(value for value in run.values.values() if value.name == name)


def story(run, name):
    sections = run.explain(named(run, name).id).sections
    return "\n".join("".join(span.text for span in p) for s in sections for p in s.paragraphs)


def moves(run, name):
    value = named(run, name).id
    kinds = (Verdict.SPILL, Verdict.FILL)
    return [(d.verdict, d.rule) for d in run.decisions if d.value == value and d.verdict in kinds]


@pytest.fixture
def new(run):
    return run(NEW, declares=DECLARES, header="//.spill size 128")


def test_the_outcome_counts_messages_and_names_root_variables(new):
    outcome = new.outcome
    assert (outcome.spill_bytes, outcome.spilled) == (128, ("V0050", "%52"))
    assert (outcome.spills, outcome.fills, outcome.fills_in_loops) == (1, 2, 1)
    assert new.effects == {"grf-spill": "2 values, 128 B"}


def test_one_message_may_carry_two_variables(new):
    assert moves(new, "V0050") == moves(new, "%52") == [("spill", "slot"), ("fill", "slot")]
    line = new.view("asm").lines[2]
    assert line.role is Role.SPILL
    assert "spills V0050 and %52 to scratch 0–127" in line.text


def test_traffic_is_reported_by_loop(new):
    (loop,) = (each for each in new.decisions if each.rule == "loop-traffic")
    assert dict(loop.numbers) == {"spills": 0, "fills": 1}
    assert new.costliest_spill == named(new, "V0050").id


def test_why_tells_what_is_known_and_how_to_get_the_rest(new):
    explanation = new.explain(named(new, "V0050").id)
    assert explanation.value.fate is Fate.SPILLED
    assert explanation.heading.endswith("64 B, 1 register · blur.cl:7")
    assert explanation.source_text == "float w = gain * 2;"
    text = story(new, "V0050")
    assert "Spilled to scratch 0–63: 1 spill, 1 fill (1 in loops)." in text
    assert "the loop at blur.cl:9" in text
    assert "grfscope capture -- COMMAND" in text


def test_a_fill_is_a_temporary_of_its_variable(new):
    assert named(new, "V0050@4").parent == named(new, "V0050").id
    assert "V0051" in named(new, "V0050").aliases


def test_a_shared_slot_stays_open_until_the_sibling_tells(run):
    alone = run(NEW, declares=DECLARES + SHARER)
    assert moves(alone, "V0054") == [("spill", "shared-slot"), ("fill", "shared-slot")]
    assert "at most 1 spill" in story(alone, "V0050")
    assert "may belong to V0054" in story(alone, "V0050")
    helped = run(NEW, VISA, declares=DECLARES + SHARER)
    assert moves(helped, "V0054") == []
    assert moves(helped, "V0050") == [("spill", "slot"), ("fill", "slot")]


def test_a_register_is_named_only_where_that_is_certain(run):
    code = "mov (16|M0) r8.0<1>:f 0x0:f // $2\nmov (16|M0) acc0.0<1>:f r8.0<1;1,0>:f // $3"
    assert named(run(code, declares=DECLARES), "V0053").size == 64
    both = DECLARES + "//.declare V0060 (60)  rf=r size=64 type=f align=32 words (r8.0)"
    assert "(V0053 and V0060)" in story(run(code, declares=both), "r8@0")
    visa = 'FILE "dir/k.cl"\nLOC 12\nmov (M1, 16) V0060(0,0)<1> 0x0:f /// $2'
    view = run(code, visa, declares=both).view("asm")
    assert view.lines[0].text.endswith("// V0060 ←; $2")
    assert str(view.lines[0].location) == "k.cl:12"


def test_old_scratch_messages_lie_behind_private_memory(run):
    result = run(
        "mov (16|M0) r2.0<1>:f 0x0:f\n"
        "sends (16|M0) null:uw r0 r2 0x8A 0x020F1022 // wr:1h+2, rd:0; hdc.dc0; hword scratch "
        "block write x2 //  scratch space spill: SP_GRF_V0051_0 from offset[34x32]; $1\n"
        "(W) send (16|M0) r4:uw r0 0xA 0x022C1022 // wr:1h+0, rd:2; hdc.dc0; hword scratch "
        "block read x2 //  scratch space fill:  from offset[34x32]; $2\n"
        "send (8|M0) r6:f r4 0xC 0x02106EFF // wr:1+0, rd:1; hdc.dc1; untyped surface read",
        platform="SKL",
        header="//.spill size 128\n//.private memory size 1024",
        declares="".join(
            f"//.declare V005{n} (5{n})  rf=r size=64 type=f align=16 words "
            f"(spilled -> Scratch[{2 * n}x32])\n"
            for n in (0, 1)
        ),
    )
    assert (result.outcome.spill_bytes, result.outcome.spills, result.outcome.fills) == (128, 1, 1)
    assert moves(result, "V0051") == [("spill", "slot"), ("fill", "slot")]
    assert any("1,024 B" in d.text for d in result.decisions if d.rule == "private-memory")


def frame(kind, row, visa):
    if kind == "spill":
        return (
            "(W) send.dc0 (8|M0) null r0 r60 0x40 0x020A02FF // wr:1h+1, rd:0; oword block "
            f"write x2 //  stack spill:  to FP[{row}x32]; ${visa}\n"
        )
    return (
        "(W) send.dc0 (8|M0) r60 r0 null 0x0 0x021802FF // wr:1h+0, rd:1; oword block read x2 "
        f"//  stack fill:  from FP[{row}x32]; ${visa}\n"
    )


def test_the_stack_and_its_saves_are_not_spills(run):
    result = run(
        "// B000: [FCALL],  Preds:{},  Succs:{B002}\n"
        f"mov (8|M0) r60.0<1>:f 0x0:f\n{frame('spill', 0, 1)}{frame('spill', 1, 2)}"
        "call (16|M0) r125.0 f // $2\n"
        "// B001: Preds:{B002},  Succs:{}\n"
        f"{frame('fill', 1, 2)}{frame('fill', 0, 3)}"
        "(W) send.ts (8|M0) null r0 null 0x0 0x02000010 {EOT}\n"
        "// B002: Preds:{B000},  Succs:{B001}\nf:\n"
        f"{frame('spill', 0, 1)}{frame('spill', 2, 1)}{frame('spill', 1, 4)}"
        f"{frame('fill', 1, 5)}{frame('fill', 2, 9)}{frame('fill', 0, 9)}",
        end="ret (16|M0) r125.0 // $9",
        platform="TGLLP",
        header="//.spill size 131072",
        declares="//.declare V0050 (50)  rf=r size=32 type=f align=16 words "
        "(spilled -> Scratch[0x32])",
    )
    outcome = result.outcome
    assert (outcome.spill_bytes, outcome.spills, outcome.fills) == (32 + 32, 2, 2)
    assert "callees" in outcome.notes[0]
    (stack,) = (each.text for each in result.decisions if each.rule == "stack")
    assert "131,072 B" in stack
    assert "6 messages" in stack
    assert not result.view("asm").loops


def test_flag_spills_are_marked_and_tied_through_the_sibling(run):
    result = run(
        "cmp (16|M0) (lt)f0.0 null<1>:d r0.1<0;1,0>:d 0:w // $1\n"
        "(W) mov (1|M0) r6.1<1>:uw f0.0<0;1,0>:uw // $1\n"
        "(W) mov (1|M0) f1.1<1>:uw r6.1<0;1,0>:uw // $2\n"
        "(f1.1) sel (16|M0) acc0.0<1>:d r0.1<0;1,0>:d 0:w // $2",
        "cmp.lt (M1, 16) P1 V0033(0,1)<0;1,0> 0x0:d /// $1",
        header="//.spill flag store 1\n//.spill flag load 1",
        declares="//.declare P01 (63)  rf=f16  size=2 type=uw align=1 words (spilled -> )",
    )
    flags = result.outcome.flag_spill
    assert (flags.variables, flags.stores, flags.loads) == (("P01",), 1, 1)
    assert (result.outcome.spill_bytes, result.outcome.spilled) == (0, ())
    roles = [line.role for line in result.view("asm").lines[1:3]]
    assert roles == [Role.FLAG_SPILL, Role.FLAG_FILL]
    assert moves(result, "P01") == [("spill", "move"), ("fill", "move")]


def test_address_spills_are_counted_from_the_code(run):
    fill = "(W) mov (1|M0) a0.15<1>:w r2.7<0;1,0>:w\nmov (8|M0) acc0.0<1>:f r[a0.15]<1;1,0>:f\n"
    spills = run(
        "(W) add (1|M0) r2.7<1>:uw r0.6<0;1,0>:uw 0x60:uw\n" + 2 * fill,
        declares="//.declare A0 (70)  rf=a size=2 type=uw align=1 words (spilled -> )",
    ).outcome.address_spill
    assert (spills.variables, spills.stores, spills.loads) == (("A0",), 1, 2)
