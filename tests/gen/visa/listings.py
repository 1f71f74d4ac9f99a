"""Small vISA texts for the tests, and ways to look at what they lower to."""

from pathlib import Path

from grfscope.gen.checker import check
from grfscope.gen.g4.printer import render
from grfscope.gen.model import run_model, stage_after
from grfscope.gen.visa.lower import lower
from grfscope.options.settings import Options
from grfscope.target.compilers import IGC_2022, IGC_2026
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform

PATH = Path("k.visaasm")
VARIABLES = [
    *(f"{name} d 16" for name in "ABCD"),
    *(f"{name} f 16" for name in "XYZ"),
    *(f"{name} ud 16" for name in "UK"),
    *(f"{name} q 16" for name in "QR"),
    *(f"{name} d 1" for name in "MN"),
    *(f"P{at} P 16" for at in (1, 2, 3)),
    "W uw 16",
]


def machine(platform="dg2", simd=16, options="-nopresched", current=False):
    rules = IGC_2026 if current else IGC_2022
    return Machine(find_platform(platform), simd, 128, options, rules)


def declare(*variables):
    """Each is `NAME TYPE COUNT`, where the type may also be P, A, S or T."""
    lines = []
    for variable in variables:
        name, type_, count, *rest = variable.split()
        kind = f"v_type={type_}" if type_ in "PAST" else f"v_type=G type={type_}"
        lines.append(" ".join([".decl", name, kind, f"num_elts={count}", *rest]))
    return "\n".join(lines)


def kernel(variables, *code, end="ret (M1, 1)"):
    body = "\n".join(f"    {line}" for line in (*code, end))
    return f'.version 4.1\n.kernel "k"\n{declare(*variables)}\n.function "main"\nmain:\n{body}\n'


def lowered(text, **target):
    return lower(text, PATH, machine(**target))


def shown(program):
    """Return the instructions without the labels and the two that end the thread."""
    code = [each for each in program.instructions() if each.opcode != "label"]
    return [" ".join(render(each, program)[0].split()) for each in code[:-2]]


def op(name, dst, *srcs, lanes=16):
    sources = (each if ":" in each or "<" in each else f"{each}(0,0)<1;1,0>" for each in srcs)
    return f"{name} (M1, {lanes}) {dst}(0,0)<1> {' '.join(sources)}"


def store(name):
    return f"scatter4_scaled.R (M1, 16) %slm 0x0:ud {name}.0 {name}.0"


def code(*statements, **target):
    """Return what statements on `VARIABLES` lower to."""
    return shown(lowered(kernel(VARIABLES, *statements), **target).program)


def opcodes(*statements, **target):
    lines = code(*statements, **target)
    return [next(word for word in line.split() if word[0] != "(") for line in lines]


def sends(program):
    return [each for each in program.instructions() if each.message and not each.ends_thread]


def allocate(program):
    """Return the model's history, after the checker has confirmed it."""
    history = run_model(program, Options())
    assert history.failure is None
    assert check(history.prepared, stage_after(history, "allocate").program).failures == ()
    return history


EVERYTHING = """\
.version 4.1
.kernel "everything"
.decl V1000 v_type=G type=d num_elts=8 align=hword alias=<%r0, 0>
.decl ID v_type=G type=w num_elts=16 align=hword
.decl BASE v_type=G type=uq num_elts=1 align=qword
.decl N v_type=G type=d num_elts=1 align=dword
.decl I v_type=G type=d num_elts=16 align=hword
.decl CARRY v_type=G type=ud num_elts=8 align=hword
.decl WIDE v_type=G type=q num_elts=16 align=hword
.decl X v_type=G type=f num_elts=16 align=hword
.decl Y v_type=G type=f num_elts=16 align=hword
.decl HALF v_type=G type=hf num_elts=16 align=hword
.decl RGBA v_type=G type=f num_elts=64 align=hword
.decl BLUE v_type=G type=f num_elts=16 align=hword alias=<RGBA, 128>
.decl TILE v_type=G type=d num_elts=64 align=hword
.decl SUM v_type=G type=f num_elts=64 align=hword
.decl P1 v_type=P num_elts=16
.decl P2 v_type=P num_elts=16
.decl A0 v_type=A num_elts=1
.decl S0 v_type=S num_elts=1 v_name=S000
.decl T6 v_type=T num_elts=1 v_name=T006
.input ID offset=32 size=32
.input BASE offset=64 size=8
.input N offset=72 size=4
.kernel_attr Target="3d"
.kernel_attr SimdSize=16
.function "_main_0"

_main_0:
    or (M1_NM, 1) %cr0(0,0)<1> %cr0(0,0)<0;1,0> 0x4c0:ud    /// $1
    FILE "src/everything.cl"
    LOC 3
    mad (M1, 16) I(0,0)<1> V1000(0,1)<0;1,0> N(0,0)<0;1,0> ID(0,0)<1;1,0>    /// $4
    addc (M1, 8) I(0,0)<1> CARRY(0,0)<1> I(0,0)<1;1,0> 0x10:ud    /// $5
    add (M1, 16) WIDE(0,0)<1> I(0,0)<1;1,0> BASE(0,0)<0;1,0>    /// $6
    lsc_load.ugm.ca.ca (M1, 16)  X:d32  flat[WIDE+0x40]:a64    /// $7
    movs (M1_NM, 1) T6(0) 0x1:ud    /// $8
    movs (M1_NM, 1) S0(0) N(0,0)<0;1,0>    /// $9
    gather4_scaled.R (M1, 16) T6 0x0:ud I.0 Y.0    /// $10
    sample_lz.RGBA (M1, 16) 0x0:uw S0 T6 RGBA.0 X.0 Y.0    /// $11
    oword_ld (16) T6 0x0:ud TILE.0    /// $12
    lsc_load_block2d.ugm (M1, 1)  SUM:d32.8x8nn  flat[BASE,N,N,64,0,N]    /// $13
    cmp.lt (M1, 16) P1 X(0,0)<1;1,0> 0x0:f    /// $14
    (!P1) goto (M1, 16) done    /// $15

again:
    LOC 5
    dpas.bf.bf.8.8 (M1, 8) SUM.0 SUM.0 TILE.0 TILE(0,0)    /// $18
    addr_add (M1_NM, 1) A0(0)<1> &RGBA[32] N(0,0)<0;1,0>    /// $19
    max (M1, 16) X(0,0)<1> r[A0(0),0]<8;8,1>:f (-)BLUE(0,0)<1;1,0>    /// $20
    call (M1, 16) scale    /// $21
    cmp.gt (M1, 16) P2 X(0,0)<1;1,0> Y(0,0)<1;1,0>    /// $22
    and (M1, 16) P2 P2 P1    /// $23
    (P2) goto (M1, 16) again    /// $24

done:
    {
    .decl LOW v_type=G type=UD num_elts=16 alias=<X,0>
    svm_atomic.add (M1, 8) WIDE.0 %null.0 LOW.0 %null.0
    }
    fence_local.E    /// $27
    barrier    /// $28
    mov (M1, 16) HALF(0,0)<1> X(0,0)<1;1,0>    /// $29
    scatter4_typed.RGBA (M1, 8) T6 I.0 CARRY.0 %null.0 %null.0 SUM.0    /// $30
    svm_block_st (2) BASE(0,0)<0;1,0> HALF.0    /// $31
    ret (M1, 1)    /// $32

.function "scale"
scale:
    (P1) ret (M1, 16)    /// $34
    divm (M1, 16) X(0,0)<1> X(0,0)<1;1,0> Y(0,0)<1;1,0>    /// $35
    ret (M1, 16)    /// $36
"""
