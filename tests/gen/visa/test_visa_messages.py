"""How much each kind of message, and dpas, reads and writes."""

import pytest

from gen.visa.listings import allocate, kernel, lowered, sends, shown
from grfscope.gen.analyses.augmentation import Demands, LaneLayout, find_layouts
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import compute_liveness
from grfscope.gen.builder import MODEL_IDS, Builder
from grfscope.gen.ir import Role
from grfscope.gen.model import stage_after
from grfscope.target.types import File

VARIABLES = [*(f"{name} ud 256" for name in "ABCD"), "H hf 256", "N ud 1", "Q uq 1", "T6 T 1"]
VARIABLES += ["S0 S 1"]


def _lower(platform, *code):
    return lowered(kernel(VARIABLES, *code), platform=platform).program


@pytest.mark.parametrize(
    ("platform", "statement", "lengths"),
    [
        ("pvc", "lsc_load.ugm (M1, 32) A:d32x4 flat[B]:a64", (8, 4, 0)),
        ("pvc", "lsc_load.ugm (M1_NM, 1) A.256:d32x64t flat[B+0x100]:a64", (4, 1, 0)),
        ("pvc", "lsc_load.ugm (M1, 16) A:d8c32 ss(N)[4*B-0x10]:a32", (1, 1, 0)),
        ("xe2", "lsc_load.slm (M1, 32) A:d16u32 flat[B]:a32", (2, 2, 0)),
        ("xe2", "lsc_load.ugm.ca.ca (M1, 16) %null:d32 bti(0x2)[B]:a32", (0, 1, 0)),
        ("dg2", "lsc_store.ugm (M1, 16) flat[B]:a64 A:d64", (0, 4, 4)),
        ("dg2", "lsc_load_quad.tgm (M1, 8) A:d32.xyz bti(0x0)[B,C]:a32", (3, 2, 0)),
        ("pvc", "lsc_load_strided.ugm (M1, 16) A:d32 flat[Q,0x8]:a64", (1, 1, 0)),
        ("pvc", "lsc_atomic_icas.ugm (M1, 16) A:d32 flat[B]:a64 C D", (1, 2, 2)),
        ("xe2", "lsc_load_block2d.ugm (M1, 1) A:d16.2x16x16nn flat[B + (0,0)]", (16, 1, 0)),
        ("xe2", "lsc_store_block2d.ugm (M1, 1) flat[B + (16,-8)] A:d32.16x8nn", (0, 1, 8)),
        ("pvc", "lsc_load_block2d.ugm (M1_NM, 1) A:d32.1x4x12tn flat[Q,N,N,N,0,N]", (4, 1, 0)),
        ("pvc", "lsc_fence.slm.none.group", (1, 1, 0)),
        ("skl", "gather4_scaled.RB (M1, 16) T6 0x0:ud B.0 A.0", (4, 2, 0)),
        ("skl", "scatter4_scaled.RGBA (M1, 8) %slm 0x20:ud B.0 A.0", (0, 1, 4)),
        ("bdw", "scatter4_scaled.RGBA (M1, 8) %slm 0x0:ud B.0 A.0", (0, 5, 0)),
        ("skl", "gather_scaled.2 (M1_NM, 1) T6 0x0:ud B.0 A.0", (1, 1, 0)),
        ("skl", "scatter4_typed.RGBA (M1, 8) T6 B.0 C.0 %null.0 %null.0 A.0", (0, 1, 5)),
        ("skl", "dword_atomic.cmpxchg (M1, 16) T6 B.0 C.0 D.0 A.0", (2, 2, 4)),
        ("skl", "svm_gather.4.2 (M1, 16) B.0 A.0", (4, 4, 0)),
        ("skl", "svm_atomic.add.64 (M1, 8) B.0 A.0 C.0 %null.0", (2, 2, 2)),
        ("skl", "svm_block_ld (8) Q(0,0)<0;1,0> A.0", (4, 1, 0)),
        ("skl", "oword_st (4) T6 N(0,0)<0;1,0> A.0", (0, 1, 2)),
        ("skl", "media_ld.0 (24,4) T6 0 N(0,0)<0;1,0> 0x0:ud A.0", (4, 1, 0)),
        ("dg2", "sample_lz.RG (M1, 16) 0x0:uw S0 T6 A.0 B.0 C.0", (4, 2, 2)),
        ("dg2", "sample_lz.RG (M1, 16) 0x0:uw S0 T6 A.0 %null.0 B.0 C.0", (4, 2, 2)),
        ("dg2", "sample_lz.A (M1, 16) 0x0:uw S31 T6 H.0 B.0 C.0", (1, 1, 4)),
        ("dg2", "load_lz.RGBA (M1, 8) 0x0:uw T6 A.0 B.0 B.32 B.64", (4, 3, 0)),
        ("dg2", "resinfo.RG (M1, 8) T6 B.0 A.0", (2, 1, 0)),
        ("dg2", "raw_sends.15.1.2.3 (M1, 16) 0x0:ud N(0,0)<0;1,0> B.0 C.0 A.0", (3, 1, 2)),
    ],
)
def test_message_lengths(platform, statement, lengths):
    program = _lower(platform, statement)
    (send,) = sends(program)
    assert send.message[1:4] == lengths
    row = program.machine.grf_bytes
    for operand, length in zip((send.dst, *send.srcs), lengths, strict=False):
        assert program.machine.rows(operand.end - operand.start) == length
        assert operand.var is None or operand.var.align == row
    allocate(program)


def test_only_xe2_adds_an_offset_within_the_message():
    load = "lsc_load.ugm (M1, 16) A:d32 flat[B+0x40]:a32"
    assert [line.split()[0] for line in shown(_lower("pvc", load))] == ["add", "send"]
    assert [line.split()[0] for line in shown(_lower("xe2", load))] == ["send"]


def test_a_surface_takes_a_register_only_if_it_is_not_constant():
    load = "gather4_scaled.R (M1, 8) T6 0x0:ud B.0 A.0"
    assert len(shown(_lower("skl", "movs (M1_NM, 1) T6(0) 0x1:ud", load))) == 1
    variable = shown(_lower("skl", "movs (M1_NM, 1) T6(0) N(0,0)<0;1,0>", load))
    assert variable[0] == "(W) mov (1) a0.2<1>:ud N(0,0)<0;1,0>:ud"


def test_sampler_messages_share_a_header_under_preemption():
    text = kernel(VARIABLES, *["sample_lz.R (M1, 8) 0x0:uw S0 T6 A.0 B.0"] * 2)
    program = lowered(text, platform="skl", options="-enablePreemption").program
    assert [send.srcs[0].var.name for send in sends(program)] == ["samplerHeader"] * 2
    assert all(send.is_sampler for send in sends(program))
    allocate(program)


def test_a_bindless_sampler_has_a_header_of_its_own():
    first, second = sends(_lower("dg2", *["sample_lz.R (M1, 8) 0x0:uw S31 T6 A.0 B.0"] * 2))
    assert first.srcs[0].var is not second.srcs[0].var
    assert first.srcs[0].var.name.startswith("TV")


def test_the_shared_header_is_set_again_for_other_channels():
    samples = (f"sample_lz.{each} (M1, 8) 0x0:uw S0 T6 A.0 B.0" for each in ("G", "G", "B"))
    settings = [line for line in shown(_lower("skl", *samples)) if "samplerHeader(0,2)" in line]
    assert [line.split()[-1] for line in settings] == ["0xd000:ud", "0xb000:ud"]


def test_remat_may_repeat_a_lowered_sampler_message():
    names = [f"V{at}" for at in range(36)]
    states = "movs (M1_NM, 1) S0(0) 0x0:ud", "movs (M1_NM, 1) T6(0) 0x1:ud"
    code = [*states]
    for at, name in enumerate(names):
        code.append(f"add (M1, 8) U{at}(0,0)<1> B(0,0)<1;1,0> {at + 1}:ud")
        code.append(f"sample_lz.RGBA (M1, 8) 0x0:uw S0 T6 {name}.0 U{at}.0")
    code += [
        f"add (M1, 8) C(0,0)<1> C(0,0)<1;1,0> {n}({r},0)<1;1,0>" for n in names for r in range(4)
    ]
    variables = [*VARIABLES, *(f"{n} ud 32" for n in names), *(f"U{at} ud 8" for at in range(36))]
    options = "-nopresched -forceSamplerHeader"
    history = allocate(lowered(kernel(variables, *code), platform="skl", options=options).program)
    remat = stage_after(history, "remat").program
    assert any(send.role is Role.REMAT for send in sends(remat))


@pytest.mark.parametrize(
    ("platform", "statement", "sizes"),
    [
        ("dg2", "dpas.bf.bf.8.8 (M1, 8) A.0 A.0 B.0 C(0,0)", [256, 256, 256, 256]),
        ("pvc", "dpas.hf.hf.8.4 (M1, 16) H.0 %null.0 B.0 C(1,0)", [128, 0, 512, 128]),
        ("pvc", "dpas.s4.s8.8.8 (M1, 16) A.0 A.0 B.0 C(0,0)", [512, 512, 256, 256]),
        ("dg2", "dpasw.bf.bf.8.8 (M1, 8) A.0 A.0 B.0 C(0,0)", [256, 256, 256, 128]),
    ],
)
def test_dpas_extents(platform, statement, sizes):
    dpas = _lower(platform, statement).blocks[0].instructions[1]
    assert [operand.end - operand.start for operand in dpas.operands()] == sizes


@pytest.mark.parametrize("surface", ["T6", "%slm"])
def test_a_gather_gives_each_lane_a_dword_from_any_surface(surface):
    code = f"gather4_scaled.R (M1, 16) {surface} 0x0:ud B.0 A.0"
    program = lowered(kernel(["A f 16", "B ud 16", "T6 T 1"], code), platform="skl").program
    flow, demands = ControlFlow(program), Demands()
    find_layouts(compute_liveness(program, File.GRF, flow, Builder(program, MODEL_IDS)), demands)
    assert demands.layouts[sends(program)[0].dst.var] is LaneLayout.DWORD
