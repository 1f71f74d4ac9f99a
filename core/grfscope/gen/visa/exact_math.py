"""Exact division and square root: an estimate from the math unit, refined by `madm` steps."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen.builder import immediate
from grfscope.gen.ir import Form, Operand, region_operand
from grfscope.gen.visa.emitter import Emitter
from grfscope.gen.visa.operands import PACKED_REGION, null, source_of
from grfscope.gen.visa.traits import is_contiguous, is_general, is_scalar
from grfscope.target.regions import span

# Each step is `result addend factor factor`. `a` and `b` are the operands, a digit is a temporary,
# and the other letters are constants. The estimate and the final result are both in `2`. Signs
# are left out.
_CONSTANTS = {"z": 0.0, "h": 0.5, "u": 1.0, "t": 1.5}
_STEPS = {
    ("divm", "df"): "3za2 4ub2 5ab3 6242 7ub6 2246 3356 6627 5ab3 2356",
    ("div", "df"): "3za2 4ub2 5444 6z35 26a2",
    ("divm", "f"): "4za2 5ub2 3252 6ab4 4463 1ab4 2413",
    ("sqrtm", "df"): "4zh2 6za2 5h64 3ut5 2z56 5z54 2632 3435 4a22 2243",
    ("sqrt", "df"): "6za2 4zh2 5h64 2656 3a22 2243",
    ("sqrtm", "f"): "3zh2 5za2 4h53 3343 2545 4a22 2234",
}
_RESULT = "2"
_COPIES = {"a": "0", "b": "1"}


def is_exact(name: str, type_: str) -> bool:
    return ("div" if name == "inv" else name, type_) in _STEPS


def translate_exact(out: Emitter, name: str, dst: Operand, srcs: list[Operand]) -> None:
    statement, type_ = out.statement, dst.type
    lanes = _lanes_per_part(out, type_)
    steps = _STEPS["div" if name == "inv" else name, type_].split()
    size = max(lanes, statement.lanes) * dst.type_size
    skips_by_branch = name.endswith("m") and not statement.no_mask
    flag = out.symbols.flag(max(statement.first_lane + statement.lanes, lanes, out.machine.simd))
    places: dict[str, Operand] = {}
    for key in sorted({*_COPIES.values(), *(step[0] for step in steps)}):
        variable = out.symbols.temporary(size, type_)
        variable.no_spill = True
        places[key] = region_operand(variable, 0, type_, "1", statement.lanes)
        out.start_lifetime(variable)
    out.start_lifetime(flag)
    constants = {
        key: out.constant(value, type_, lanes)
        for key, value in _CONSTANTS.items()
        if any(key in step for step in steps)
    }
    out.statement = replace(statement, predicate="")
    if name == "inv":
        constants["a"] = constants["u"]
    for key, source in zip("b" if name == "inv" else "ab", srcs, strict=False):
        places[key] = _in_place(out, source, places[_COPIES[key]], lanes)
    for skipped in range(0, statement.lanes, lanes):
        first_lane = (statement.first_lane + skipped) // lanes * lanes
        out.statement = replace(out.statement, lanes=lanes, first_lane=first_lane)

        def part(key: str, region: str = PACKED_REGION, skipped: int = skipped) -> Operand:
            if key in constants:
                return constants[key]
            whole = places[key]
            assert whole.var is not None
            start = whole.start + skipped * whole.type_size
            return region_operand(whole.var, start, type_, region, lanes)

        is_done = Operand(Form.DIRECT, flag, first_lane, span(lanes))
        if skips_by_branch:
            words = region_operand(flag, 0, "uw" if flag.bits <= 16 else "ud", "1", 1)
            out.unmasked("mov", words, immediate(span(flag.bits), words.type))
        is_root = name.startswith("sqrt")
        out.emit(
            "math.rsqtm" if is_root else "math.invm", part(_RESULT, "1"), part("a"),
            null(type_) if is_root else part("b"), condition=replace(is_done, modifier="(ov)"),
        )  # fmt: skip
        end = f"macro.{next(out.ids)}"
        if skips_by_branch:
            goto = out.emit("goto", None, Operand(Form.LABEL, text=end))
            goto.lanes, goto.first_lane = out.machine.simd, 0
            goto.predicate = Operand(Form.DIRECT, flag, 0, span(out.machine.simd))
        for keys in steps:
            step = out.emit("madm", part(keys[0], "1"), *map(part, keys[1:]))
            step.predicate = None if skips_by_branch else replace(is_done, modifier="!")
        if skips_by_branch:
            out.code.append(out.new_label(end))
    out.statement = statement
    out.emit("mov", dst, source_of(places[_RESULT], statement.lanes))


def _lanes_per_part(out: Emitter, type_: str) -> int:
    native = out.machine.grf_bytes // 4
    if type_ == "f":
        return native
    most = native if out.machine.platform.version >= 12.5 else native // 2
    return max(min(out.statement.lanes, most), native // 2)


def _in_place(out: Emitter, source: Operand, copy: Operand, lanes: int) -> Operand:
    """Return a source whose lanes start a register and lie side by side, copying it if need be."""
    statement = out.statement
    is_plain = is_general(source) and not (is_scalar(source) or source.modifier)
    is_plain = is_plain and statement.lanes >= lanes and is_contiguous(source, statement.lanes)
    if is_plain and out.symbols.try_to_align(source, out.machine.grf_bytes):
        return source
    out.emit("mov", copy, source)
    return copy
