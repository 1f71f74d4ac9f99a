"""Emit vISA for the bales that compute or move."""

from __future__ import annotations

import re

from grfscope.vector import operations as ops
from grfscope.vector.baling import Bale, modified_operand, modifier_of
from grfscope.vector.constants import Constant, reinterpreted
from grfscope.vector.ir import Instruction, Local, number_of
from grfscope.vector.lowering.operands import Writer
from grfscope.vector.lowering.variables import Sign, visa_type
from grfscope.vector.passes.plan import Plan
from grfscope.vector.regions.access import MASK_OPERAND
from grfscope.vector.types import I32, TypeKind


def _table(text: str) -> dict[str, str]:
    return {
        name: pair.rpartition(":")[2]
        for pair in text.split()
        for name in pair.partition(":")[0].split(",")
    }


# By the last word of an operation's name, without its signs: the vISA name for each source count.
_NAMES = {
    1: _table(
        "sqrt rsqrt inv log,log2:log exp,exp2:exp sin cos lzd rndd,floor:rndd rnde,roundeven:rnde "
        "rndu,ceil:rndu rndz frc bfrev,bitreverse:bfrev cbit,ctpop:cbit sfbh,ufbh:fbh fbl"
    ),
    2: _table(
        "add,fadd,sub,fsub:add mul,fmul:mul div,sdiv,udiv,fdiv:div srem,urem,frem:mod and or xor "
        "shl lshr:shr ashr:asr avg smax,umax,fmax,maxnum:max smin,umin,fmin,minnum:min pow "
        "smulh,umulh:mulh rol ror srnd"
    ),
    3: _table("fma,fmuladd,mad:mad add3 bfn dp4a lrp sbfe,ubfe:bfe"),
}
_FALLBACK = {1: "mov", 2: "add", 3: "add3"}
_SIGNS = re.compile(r"^(?:ss|su|us|uu)(?=[a-z]{3}|dp4)")
_UNSIGNED = frozenset({"zext", "uitofp", "fptoui", "lshr", "udiv", "urem"})
_BFLOAT_CASTS = frozenset(
    {"genx.bf.cvt", "llvm.vc.internal.cast.to.bf16", "llvm.vc.internal.cast.from.bf16"}
)
_ORDERS = ("eq", "ne", "gt", "ge", "lt", "le")


def write_planned(out: Writer, plan: Plan) -> None:
    bale, head = plan.bale, plan.bale.instruction
    main, result = bale.main, head.result
    assert result is not None
    access = out.baling.access(head) if head.op in ops.WRITES else None
    is_constant = main and main.instruction.op == ops.CONSTANT and not access
    if main and is_constant and _load(out, result, main.instruction):
        return
    if len(plan.pieces) > 1 and not access and result.type.is_predicate:
        out.begin(result)
    for piece in plan.pieces:
        out.start, out.lanes = piece.start, piece.lanes
        guard, bit = "", piece.start + (access.offset if access and result.type.is_predicate else 0)
        if access and access.mask is not None:
            guard, bit = out.predicate(bale, MASK_OPERAND)
        elif not result.type.is_predicate:
            bit = 0
        if main is None or main.instruction.op in ops.READS:
            source = out.source(bale, 1) if access else out.baled(bale, Sign.ANY)
            out.emit("mov", out.target(result, Sign.ANY, access), source, predicate=guard, bit=bit)
        else:
            _operation(out, main, out.target(result, _sign(main.instruction), access), guard, bit)


def _sign(each: Instruction) -> Sign:
    name = each.head.rpartition(" ")[2] if each.op == "icmp" else each.op.removeprefix("genx.")
    if each.op in _BFLOAT_CASTS:
        return Sign.BFLOAT
    if each.op in _UNSIGNED or name.startswith("u"):
        return Sign.UNSIGNED
    return Sign.ANY if each.op in ("select", "trunc", ops.CONSTANT) else Sign.SIGNED


def _operation(
    out: Writer, bale: Bale, target: str, guard: str, bit: int, suffix: str = ""
) -> None:
    each, sign = bale.instruction, _sign(bale.instruction)
    op, first = each.op, bale.parts.get(0)
    inner = first.instruction.op if first else ""
    if first and (inner == "icmp" or (op == "genx.sat" and inner in ops.LANEWISE)):
        _operation(out, first, target, guard, bit, ".sat" * (op == "genx.sat"))
    elif op in ops.COMPARES:
        order = each.head[-2:] if each.head[-2:] in _ORDERS else "eq"
        out.emit(f"cmp.{order}", target, *(out.source(bale, at, sign) for at in (0, 1)), bit=bit)
    elif each.operands[0].type.is_predicate and not each.type.is_predicate:
        guard, bit = out.predicate(bale, 0)
        type_ = visa_type(each.type)
        choices = [out.source(bale, at) for at in range(1, len(each.operands))][:2]
        out.emit(
            "sel", target, *(choices or [f"0x1:{type_}", f"0x0:{type_}"]), predicate=guard, bit=bit
        )
    elif each.type.is_predicate and modifier_of(each):
        out.emit("not", target, out.source(bale, 0))
    elif modifier_of(each) and not each.type.is_predicate:
        name = "not" if op == "xor" else "mov"
        source = (
            out.source(bale, modified_operand(each), sign) if op == "xor" else out.baled(bale, sign)
        )
        out.emit(name, target, source, predicate=guard, bit=bit)
    else:
        places = [
            at
            for at, o in enumerate(each.operands)
            if isinstance(o, Local) or o.type.count == each.type.count
        ]
        sources = [out.source(bale, at, sign) for at in places[:3] or [0]]
        if op in ("sub", "fsub") and sources[1][0] not in "(0":
            sources[1] = f"(-){sources[1]}"
        word = _SIGNS.sub("", op.removesuffix(".sat").rpartition(".")[2])
        name = _NAMES[len(sources)].get(word, _FALLBACK[len(sources)])
        suffix = suffix or ".sat" * op.endswith(".sat")
        if name == "bfn":
            suffix = f".x{(number_of(each.operands[-1]) or 0) & 0xFF:02x}"
        out.emit(name + suffix, target, *sources, predicate=guard, bit=bit)


def _load(out: Writer, result: Local, load: Instruction) -> bool:
    """Load a constant that does not fit an immediate, one dword at a time."""
    value = load.operands[0]
    if not isinstance(value, Constant) or value.splat is not None or value.type.size % 4:
        return False
    words = reinterpreted(value, I32.times(value.type.size // 4))
    if words is None or words.lanes is None or value.type.kind is TypeKind.POINTER:
        return False
    out.begin(result)
    name = out.variables.name(out.variables.retyped(result, words.type))
    for at, word in enumerate(words.lanes):
        if word is not None:
            out.emit("mov", f"{out.place(name, 4 * at, 4)}<1>", f"{word:#x}:d", lanes=1)
    return True
