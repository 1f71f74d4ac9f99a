"""Every rule of remat refuses a kernel that differs from an accepted one in just that respect."""

import pytest

from gen.passes.sketches import LOOP, SAMPLE, crowd, kernel, machine, named, options
from gen.small_kernels import flag, general
from grfscope.gen.passes.remat.rewrite import RULE_GROUPS
from grfscope.gen.replay import RematReplay
from grfscope.views.decisions import Verdict

START, FINISH = crowd(90)
INPUT = general(32, precoloured="r5.0")
READ_ALL = "; ".join(f"use T({row},0)<1;1,0>:d" for row in range(4))
SET_HEADER = "(W) mov (1) samplerHeader(0,2)<1>:ud 0:ud"
SHARED = SAMPLE.format("T", "samplerHeader")
TEXELS = {"T": general(128)}


def case(code, subject="X", spilled=None, settings=(), target=None, **declared):
    return code, subject, subject if spilled is None else spilled, settings, target, declared


def sampling(code, **more):
    return case(code, "T", target=machine("SKL"), **TEXELS | more)


REFUSED = {
    "not-general": case(
        "cmp (lt)P1.0 null<1>:d s1 0; mov X 1; (W) add (1) s2 P1(0,0)<0;1,0>:uw X", "P1", "X"
    ),
    "split-intrinsic": case("mov X 1; pad 20; intrinsic.split Y X"),
    "address-taken": case("mov X 1; mov a1 &X+0; pad 20; use X"),
    "fixed-register": case("mov Y 1; pad 20; add Y Y r5.0<1;1,0>:d", "X", "Y", X=INPUT),
    "accumulator-select": case("mov X 1; pad 20; use X(0,0).acc3:d"),
    "no-single-definition": case("mov X 1; mov X 2; pad 20; use X"),
    "too-many-uses": case("mov X 1; pad 20" + "; use X" * 7),
    "sets-flag": case("add (lt)P1.0 X s1 1; pad 20; use X"),
    "predicated": case("(P1.0) mov X 1; pad 20; use X"),
    "opcode": case("mach X s1 s2; pad 20; use X"),
    "defined-later": case(LOOP.format("use X; pad 20; mov X 1")),
    "too-close": case("mov X 1; pad 18; use X"),
    "other-subroutine": case("mov X 1; pad 20; call sub; end; sub:; use X; return"),
    "inactive-lanes": case("mov X 1; pad 20; (P1.0) goto join; (W) use X; join:"),
    "loop-not-crowded": case(
        f"mov X 1; pad 20; {LOOP.format('use X')}", spilled="", settings=["remat.pressure=0"]
    ),
    "loop-pressure": case(f"mov X 1; mov Y 1; pad 20; {LOOP.format('use X')}; use Y", spilled="Y"),
    "loop-budget": case(
        f"{START}; mov X 1; mov Y 1; mov Y 2; mov V 1; pad 20; "
        f"{LOOP.format('use V; use X')}; use Y; {FINISH}",
        spilled="Y",
        target=machine(simd=16),
    ),
    "leaves-loop": case(LOOP.format("mov X 1") + "; pad 20; use X"),
    "repeated-in-loop": case(
        LOOP.format("mov X 1; mov Y 1; pad 20; use X; use X; use Y"), spilled="Y"
    ),
    "source-special-register": case("mov X tm0.0<0;1,0>:d; pad 20; use X"),
    "loop-needs-earlier-copy": case(
        f"{START}; mov s1 1; add X s1 1; mov Y 1; pad 20; {LOOP.format('use X')}; use Y; {FINISH}",
        spilled="Y",
        target=machine(simd=16),
    ),
    "source-address-taken": case("mov A 1; mov a1 &A+0; add X A 1; pad 20; next:; use X; use A"),
    "source-not-general": case(
        "cmp (lt)P1.0 null<1>:d s1 0; mov X P1(0,0)<0;1,0>:uw; pad 20; use X"
    ),
    "source-fixed-register": case("mov X %retval(0,0)<1;1,0>:d; pad 20; use X"),
    "input-overwritten": case("mov X r5.0<1;1,0>:d; mov r5.0<1>:d 0; pad 20; use X", I=INPUT),
    "input-dead": case("mov X r5.0<1;1,0>:d; pad 20; use X", I=INPUT),
    "samplers-off": case(
        f"mov Y 1; {SET_HEADER}; {SHARED}; pad 20; {READ_ALL}",
        "T",
        settings=["remat.samplers=off"],
        **TEXELS,
    ),
    "sampler-into-loop": sampling(
        f"mov Y 1; {SET_HEADER}; {SHARED}; pad 20; {LOOP.format(READ_ALL)}"
    ),
    "sampler-payload-scattered": sampling(
        f"mov Y 1; next:; {SET_HEADER}; {SHARED}; pad 20; {READ_ALL}"
    ),
    "sampler-header-unknown": sampling(
        f"{SET_HEADER}; next:; mov Y 1; {SHARED}; pad 20; {READ_ALL}"
    ),
    "sampler-header-shared": sampling(
        f"mov Y 1; mov H 0; use H; {SAMPLE.format('T', 'H')}; pad 20; {READ_ALL}"
    ),
    "sampler-header-computed": sampling(
        f"mov Y 1; mov H Y; {SAMPLE.format('T', 'H')}; pad 20; {READ_ALL}"
    ),
    "sampler-no-gain": sampling(f"mov Y 1; {SET_HEADER}; {SHARED}; pad 20; use T"),
    "message": case(
        "mov A 1; send X(0,0):d A(0,0) 0x1:ud // ~ read, dstLen=1, src0Len=1; pad 20; use X; use A"
    ),
    "source-is-copy": case("mov A 1; pad 20; add X A 1; pad 20; use X", spilled="A X"),
    "source-redefined": case("mov A 1; add X A 1; mov A 2; pad 20; use X; use A"),
    "source-other-subroutine": case(
        "call sub; add X A 1; pad 20; use X; use A; end; sub:; mov A 1; return"
    ),
    "extends-vector": case("mov A 1; add X A 1; pad 20; use X"),
    "rounding-mode": case("mov X 1:f; (W) or (1) cr0.0<1>:ud cr0.0<0;1,0>:ud 1; pad 20; use X"),
}

ACCEPTED = {
    "a constant": case("mov X 1; pad 19; use X"),
    "six uses": case("mov X 1; pad 20" + "; use X" * 6),
    "a live source": case("mov A 1; add X A 1; pad 20; use X; use A"),
    "a dead scalar source": case("mov s1 1; add X s1 1; pad 20; use X"),
    "a dead vector with many uses": case("mov A 1" + "; use A" * 19 + "; add X A 1; pad 20; use X"),
    "a live input": case("mov X r5.0<1;1,0>:d; pad 20; use X; use r5.0<1;1,0>:d", I=INPUT),
    "a dead input beside a live one": case(
        "mov X r5.0<0;1,0>:d; pad 20; use X; use r5.1<0;1,0>:d",
        I=general(4, align=4, precoloured="r5.0"),
        J=general(4, align=4, precoloured="r5.1"),
    ),
    "a spilled value into a loop": case("mov X 1; pad 20; " + LOOP.format("use X")),
    "a kept value into a full loop": case(
        f"{START}; mov X 1; mov Y 1; pad 20; {LOOP.format('use X')}; use Y; {FINISH}",
        spilled="Y",
        target=machine(simd=16),
    ),
    "a move within a loop": case(
        LOOP.format("mov X 1; mov Y 1; pad 20; use X; use Y"), spilled="Y"
    ),
    "high pressure alone": case(
        f"{START}; mov X 1; pad 20; use X; {FINISH}", spilled="", target=machine(simd=16)
    ),
    "CM, with no write in between": case(
        "mov A 1; mov A 2; add X A 1; pad 20; use X; use A", target=machine(cm=True)
    ),
    "integers after cr0": case("mov X 1; (W) or (1) cr0.0<1>:ud cr0.0<0;1,0>:ud 1; pad 20; use X"),
    "floats after the prologue's cr0": case(
        "(W) or (1) cr0.0<1>:ud cr0.0<0;1,0>:ud 1; mov X 1:f; pad 20; use X"
    ),
    "a sampler with the shared header": sampling(
        f"mov Y 1; {SET_HEADER}; {SHARED}; pad 20; {READ_ALL}"
    ),
    "a sampler with its own header": sampling(
        f"mov Y 1; mov H 0; {SAMPLE.format('T', 'H')}; pad 20; {READ_ALL}"
    ),
}


def decide(code, subject, spilled, settings, target, declared):
    program = kernel(code, target, **{"P9": flag(8), **declared})
    chosen = [named(program, name) for name in spilled.split()]
    return RematReplay(program, chosen, options(*settings)).about(named(program, subject).id)


@pytest.mark.parametrize("rule", REFUSED)
def test_a_rule_refuses(rule):
    first = decide(*REFUSED[rule])[0]
    assert (first.rule, first.verdict) == (rule, Verdict.REFUSED)
    assert first.text.endswith(".")


@pytest.mark.parametrize("name", ACCEPTED)
def test_a_value_is_recomputed(name):
    verdicts = [each.verdict for each in decide(*ACCEPTED[name])]
    assert verdicts[0] is Verdict.REMATERIALIZED
    assert verdicts[-1] is Verdict.REMOVED


def test_every_rule_has_a_case():
    # These two need more than a kernel; test_remat_rewriting and test_overrides have them.
    assert {name for group in RULE_GROUPS for name in group.checks} == {
        *REFUSED,
        "alignment-copy",
        "pinned",
    }


@pytest.mark.parametrize(
    "rule", ["too-many-uses", "too-close", "loop-pressure", "loop-budget", "extends-vector"]
)
def test_the_offered_value_flips_a_threshold(rule):
    code, subject, spilled, settings, target, declared = REFUSED[rule]
    (refusal, *_) = decide(*REFUSED[rule])
    assert "limit" in dict(refusal.numbers)
    flipped = [*settings, f"{refusal.option}={refusal.flip}"]
    assert decide(code, subject, spilled, flipped, target, declared)[0].rule != rule


def test_a_scalar_of_one_block_needs_twice_the_distance():
    refusal = decide(*case("mov s1 1; pad 30; use s1", "s1"))[0]
    assert dict(refusal.numbers) == {"distance": 31, "limit": 40}
    assert (
        decide(*case("mov s1 1; pad 30; next:; use s1; last:; use s1", "s1"))[0].rule == "recompute"
    )


def test_simd8_needs_more_pressure_to_enter_a_loop():
    code, subject, spilled, *_ = ACCEPTED["a kept value into a full loop"]
    assert dict(decide(*case(code, subject, spilled))[0].numbers)["limit"] == 136


def test_thresholds_grow_with_the_register_file():
    code, subject, spilled, *_ = ACCEPTED["a kept value into a full loop"]
    refusal = decide(
        *case(code, subject, spilled, target=machine(simd=32, platform="PVC", registers=256))
    )
    assert refusal[0].rule == "recompute"
    refusal = decide(
        *case(
            "mov X 1; mov Y 1; pad 20; " + LOOP.format("use X") + "; use Y",
            spilled="Y",
            target=machine(simd=16, registers=256),
        )
    )
    assert dict(refusal[0].numbers)["limit"] == 170


def test_feedback_hardware_never_samples_again():
    code, *_ = ACCEPTED["a sampler with the shared header"]
    target = machine("XE2", 16, current=True)
    assert decide(*case(code, "T", target=target, T=general(256)))[0].rule == "message"
