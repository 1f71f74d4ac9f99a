"""Translate the statements that compute: moves, arithmetic, logic, comparisons and dpas."""

from __future__ import annotations

from grfscope.gen import opcodes
from grfscope.gen.builder import immediate
from grfscope.gen.g4.syntax import LineError
from grfscope.gen.ir import Form, Operand, region_operand
from grfscope.gen.visa.emitter import Emitter
from grfscope.gen.visa.exact_math import is_exact, translate_exact
from grfscope.gen.visa.operands import (
    PACKED_REGION,
    SCALAR_REGION,
    architecture,
    null,
    source_of,
    unused_flag,
)
from grfscope.gen.visa.syntax import VisaStatement
from grfscope.gen.visa.traits import is_flag, is_scalar
from grfscope.target.regions import span
from grfscope.target.types import FLOAT_TYPES, File


def _by_sources(*groups: str) -> dict[str, int]:
    return {name: at for at, group in enumerate(groups, 1) for name in group.split()}


# The operations with one, two and three sources that Gen spells as vISA does.
_PLAIN = _by_sources(
    "mov not frc rndd rndu rnde rndz lzd cbit fbl fbh bfrev fcvt",
    "add avg mul mulh and or xor shl shr asr rol ror sel line dp2 dp3 dp4 dph sad2 srnd lfsr",
    "lrp bfe dp4a add3 bfn dnscl",
)
_MATH = _by_sources("exp log sin cos sqrt rsqrt inv tanh sigm sqrtm", "div mod pow divm")
_COMPARISONS = ("eq", "ne", "gt", "ge", "lt", "le")
_PRECISION_BITS = {"u1": 1, "s1": 1, "u2": 2, "s2": 2, "u4": 4, "s4": 4, "e2m1": 4, "u8": 8,
                   "s8": 8, "bf8": 8, "hf8": 8, "bf": 16, "hf": 16, "tf32": 32}  # fmt: skip
_DPAS_SHAPES = {str(size) for size in range(1, 9)}


def translate_arithmetic(out: Emitter, statement: VisaStatement) -> bool:
    """Return whether the statement is of this kind."""
    name = statement.name
    if name in _SPECIAL:
        _SPECIAL[name](out, statement)
    elif name in _PLAIN:
        _plain(out, statement)
    elif name in _MATH:
        _math(out, statement)
    else:
        return False
    return True


def _operands(
    out: Emitter, statement: VisaStatement, sources: int, results: int = 1
) -> list[Operand]:
    if not statement.lanes:
        raise LineError(f"{statement.name} has no execution size")
    operands = [
        out.operands.vector(text, statement.lanes, writes=at < results)
        for at, text in enumerate(statement.expect(results + sources))
    ]
    if "sat" in statement.suffixes:
        operands[0].modifier = "(sat)"
    return operands


def _plain(out: Emitter, statement: VisaStatement) -> None:
    dst, *srcs = _operands(out, statement, _PLAIN[statement.name])
    table = [f"0{each}" for each in statement.suffixes if each.startswith("x")]
    mnemonic = ".".join([statement.name, *table])
    if not is_flag(dst):
        out.emit(mnemonic, dst, *srcs)
    elif statement.name in ("and", "or", "xor", "not") and all(map(is_flag, srcs)):
        # Logic on flags has one bit for each lane, until a pass folds or expands it.
        lanes = statement.first_lane, statement.lanes
        out.emit(mnemonic, *(out.operands.flag(text, *lanes) for text in statement.operands))
    else:
        out.unmasked(mnemonic, dst, *srcs)


def _math(out: Emitter, statement: VisaStatement) -> None:
    name = statement.name
    dst, *srcs = _operands(out, statement, _MATH[name])
    is_lacking = name in ("div", "pow") and out.machine.platform.version >= 12
    if is_exact(name, dst.type):
        translate_exact(out, name, dst, srcs)
    elif is_lacking and dst.type in FLOAT_TYPES:
        _expand_math(out, statement, dst, *srcs)
    else:
        out.emit(f"math.{name}", dst, *srcs, *[null(dst.type)] * (2 - len(srcs)))


def _expand_math(
    out: Emitter, statement: VisaStatement, dst: Operand, first: Operand, second: Operand
) -> None:
    """From Gen12 on, the math unit neither divides floats nor raises them to a power."""
    step = out.vector_temporary(dst.type, statement.lanes * dst.type_size)
    value, unused = source_of(step, statement.lanes), null(dst.type)
    if statement.name == "div":
        out.emit("math.inv", step, second, unused)
        out.emit("mul", dst, first, value)
    else:
        out.emit("math.log", step, first, unused)
        out.emit("mul", step, value, second)
        out.emit("math.exp", dst, value, unused)


def _multiply_add(out: Emitter, statement: VisaStatement) -> None:
    dst, first, second, addend = _operands(out, statement, 3)
    out.emit("mad", dst, addend, second, first)


def _wide_multiply_add(out: Emitter, statement: VisaStatement) -> None:
    """The low halves of the results fill whole registers, and the high halves follow."""
    dst, *srcs = _operands(out, statement, 3)
    if dst.direct is not None:
        low = out.machine.rows(dst.end - dst.start) * out.machine.grf_bytes
        dst.touched = (dst.touched | dst.touched << low) & span(dst.direct.size - dst.start)
    out.emit("madw", dst, *srcs, options="AccWrEn")


def _with_carry(out: Emitter, statement: VisaStatement) -> None:
    dst, carry, *srcs = _operands(out, statement, 2, results=2)
    out.emit(statement.name, dst, *srcs, options="AccWrEn")
    region = PACKED_REGION if statement.lanes > 1 else SCALAR_REGION
    out.emit("mov", carry, architecture("acc0", 0, "ud", region, statement.lanes))


def _extreme(out: Emitter, statement: VisaStatement) -> None:
    comparison = "(lt)" if statement.name == "min" else "(ge)"
    condition = unused_flag(comparison, statement.first_lane, statement.lanes)
    dst, *srcs = _operands(out, statement, 2)
    out.emit("sel", dst, *srcs, condition=condition)


def _compare(out: Emitter, statement: VisaStatement) -> None:
    comparison = next(iter(statement.suffixes), "")
    if comparison not in _COMPARISONS:
        raise LineError("cmp needs a comparison, as in cmp.lt")
    dst, *srcs = _operands(out, statement, 2)
    if is_flag(dst):
        flag = out.operands.flag(statement.operands[0], statement.first_lane, statement.lanes)
        dst = null(max(srcs, key=lambda each: each.type_size).type, "1")
    else:
        bits = statement.first_lane + statement.lanes
        flag = Operand(
            Form.DIRECT, out.symbols.flag(bits), statement.first_lane, span(statement.lanes)
        )
    flag.modifier = f"({comparison})"
    out.emit("cmp", dst, *srcs, condition=flag)


def _set_predicate(out: Emitter, statement: VisaStatement) -> None:
    dst, source = _operands(out, statement, 1)
    flag = out.operands.flag(statement.operands[0], statement.first_lane, statement.lanes)
    if source.form is not Form.IMMEDIATE and not is_scalar(source):
        flag.modifier = "(ne)"
        out.emit("and", null(source.type, "1"), source, immediate(1, "uw"), condition=flag)
        return
    if dst.var is not None and statement.lanes == 16 < dst.var.bits:
        dst = region_operand(dst.var, statement.first_lane // 16 * 2, "uw", "1", 1)
    out.unmasked("mov", dst, source)


def _move_state(out: Emitter, statement: VisaStatement) -> None:
    dst, source = _operands(out, statement, 1)
    if "<" in statement.operands[0]:
        out.emit("mov", dst, source)
    else:
        out.set_state(dst, source)


def _add_address(out: Emitter, statement: VisaStatement) -> None:
    dst, base, offset = _operands(out, statement, 2)
    if base.direct is not None and base.direct.file is File.GRF:
        base = Operand(Form.ADDRESS, base.var, base.start, type="uw", alias=base.alias)
    out.emit("add", dst, *((offset, base) if base.form is Form.ADDRESS else (base, offset)))


def _insert_bits(out: Emitter, statement: VisaStatement) -> None:
    dst, width, offset, inserted, base = _operands(out, statement, 4)
    mask = out.vector_temporary(dst.type, statement.lanes * dst.type_size)
    out.emit("bfi1", mask, width, offset)
    out.emit("bfi2", dst, source_of(mask, statement.lanes), inserted, base)


def _function_address(out: Emitter, statement: VisaStatement) -> None:
    dst = out.operands.vector(statement.expect(2)[1], 1, writes=True)
    out.unmasked("mov", dst, Operand(Form.IMMEDIATE, type="ud", text="reloc:ud"))


def _lifetime(out: Emitter, statement: VisaStatement) -> None:
    variable = out.symbols.find(statement.expect(1)[0]).variable
    if statement.suffixes == ("start",) and variable is not None and variable.precoloured is None:
        out.start_lifetime(variable)


def _systolic(out: Emitter, statement: VisaStatement) -> None:
    """`dpas.B.A.depth.repeat`: the result and the addend, then the matrices B and A."""
    *precisions, depth, repeat = ("", "", *statement.suffixes)[-4:]
    if len(precisions) != 2 or not {depth, repeat} <= _DPAS_SHAPES or not statement.lanes:
        raise LineError(f"{statement.name} needs two precisions, a depth and a repeat count")
    b_bits, a_bits = (_PRECISION_BITS.get(each, 16) for each in precisions)
    products = int(depth) * min(32 // max(a_bits, b_bits), 8)
    a_rows = (int(repeat) + 1) // 2 if statement.name == "dpasw" else int(repeat)
    texts = statement.operands if statement.name == "bdpas" else statement.expect(4)
    if len(texts) < 4:
        statement.expect(6)
    sizes = [
        *(int(repeat) * statement.lanes * out.operands.raw(text).type_size for text in texts[:2]),
        products * statement.lanes * b_bits // 8,
        products * a_rows * a_bits // 8,
        *[out.machine.grf_bytes] * (len(texts) - 4),
    ]
    dst, *srcs = (out.operands.raw(text, size) for text, size in zip(texts, sizes, strict=True))
    for operand in (dst, *srcs):
        if operand.var is not None:
            operand.var.align = out.machine.grf_bytes
            operand.region = "1" if operand is dst else "1;0"
    out.emit(f"{statement.name}.{depth}x{repeat}", dst, *srcs)


_SPECIAL = {
    "mad": _multiply_add,
    "madw": _wide_multiply_add,
    "addc": _with_carry,
    "subb": _with_carry,
    "min": _extreme,
    "max": _extreme,
    "cmp": _compare,
    "setp": _set_predicate,
    "movs": _move_state,
    "addr_add": _add_address,
    "bfi": _insert_bits,
    "faddr": _function_address,
    "lifetime": _lifetime,
    **dict.fromkeys(opcodes.DPAS, _systolic),
}
