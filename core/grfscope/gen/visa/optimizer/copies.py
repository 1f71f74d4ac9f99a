"""Copy propagation: let the readers of a move read its source, if all of them can."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Instruction, Operand, region_operand
from grfscope.gen.visa.immediates import DWORDS, INTEGERS, SIGNED, UNSIGNED, integer_of, typed
from grfscope.gen.visa.operands import SCALAR_REGION, architecture
from grfscope.gen.visa.optimizer.accumulators import may_read_accumulator
from grfscope.gen.visa.optimizer.block import FARTHEST_SEARCH, OpenBlock
from grfscope.gen.visa.optimizer.constants import fold, simplify
from grfscope.gen.visa.optimizer.dataflow import Use
from grfscope.gen.visa.traits import (
    COMPUTATIONS,
    SHIFTS,
    bytes_of,
    is_contiguous,
    is_flag,
    is_general,
    is_immediate,
    is_private,
    is_scalar,
    is_sign_sensitive,
    stride_of,
)
from grfscope.target.types import FLOAT_TYPES, TYPE_SIZES

_READERS = COMPUTATIONS - {"madm", "lfsr", "dnscl", "line"}
_WITHOUT_MODIFIERS = opcodes.LOGIC | {"addc", "subb", "rol", "ror", "dp4a"}
_MIX_FLOATS = ("mov", "mul", "mad", "add", "sel", "cmp")
_MAY_USE_ACCUMULATOR = ("mul", "mulh", "madw", "addc", "subb")
_LEGAL_TYPES = {
    **dict.fromkeys(("addc", "subb", "bfrev", "fbl", "lzd"), ("ud",)),
    **dict.fromkeys(("bfe", "bfi1", "bfi2", "fbh", "mulh", "madw"), DWORDS),
    "cbit": ("ub", "uw", "ud"),
    "add3": ("w", "uw", "d", "ud"),
}


def propagate_copies(block: OpenBlock) -> None:
    flow = block.flow
    for move in block:
        fold(move, flow)
        simplify(move, flow)
        if move.opcode != "mov" or not _is_candidate(block, move):
            continue
        uses = list(flow.uses(move))
        operands = []
        for use in uses:
            if (operand := _forwarded(block, move, *use)) is None:
                break
            operands.append(operand)
        if len(operands) < len(uses) or not _source_lasts(block, move, uses):
            continue
        for (user, slot), operand in zip(uses, operands, strict=True):
            user.srcs = (*user.srcs[:slot], operand, *user.srcs[slot + 1 :])
            flow.set_defs(user, slot, flow.defs(move, 0))
        block.remove(move)
        for user, _ in uses:
            fold(user, flow)


def _is_candidate(block: OpenBlock, move: Instruction) -> bool:
    dst, source, uses = move.dst, move.srcs[0], block.flow.uses(move)
    if dst is None or not uses or dst.modifier or move.condition or move.predicate:
        return False
    if not is_general(dst) or not is_private(dst) or block.flow.is_global(dst):
        return False
    machine = block.machine
    if machine.grf_bytes == 64 and 1 in (dst.type_size, source.type_size):
        return False
    if source.is_accumulator:
        is_single = move.lanes == machine.grf_bytes // 4 and len(uses) == 1
        return is_single and machine.rules.lowering.propagates_accumulator
    if source.form is Form.ADDRESS or source.is_relocation or is_flag(source):
        return False
    mads = sum(user.opcode == "mad" and user.lanes in (8, 16) for user, _ in uses)
    if source.type != dst.type and not {source.type, dst.type} <= INTEGERS:
        version = machine.platform.version
        mixed = "bf" if version >= 12.5 else "" if version in (8, 11) else "hf"
        return (source.type, dst.type) == (mixed, "f") and mads < 4
    is_strided = source.var and not is_scalar(source) and not is_contiguous(source, move.lanes)
    return not (is_strided and move.lanes == 16 and mads >= 2)


def _source_lasts(block: OpenBlock, move: Instruction, uses: list[Use]) -> bool:
    """Return whether all readers see the source unchanged. A lone reader may move up for that."""
    source, last = move.srcs[0], block.last_user(uses)
    if source.is_accumulator:
        is_near = block.distance(move, last) < FARTHEST_SEARCH
        return is_near and not any(
            each.opcode in _MAY_USE_ACCUMULATOR for each in block.between(move, last)
        )
    if block.clobbers(move, [source]) and not _copies_onto_itself(move):
        return False
    writer = block.overwriter(source, move, last)
    if writer is None:
        return True
    if len(uses) > 1 or last.is_send or block.distance(writer, last) > FARTHEST_SEARCH:
        return False
    if any(block.depend(last, each) for each in (writer, *block.between(writer, last))):
        return False
    block.move(last, block.at[writer])
    return True


def _copies_onto_itself(move: Instruction) -> bool:
    dst, source = move.dst, move.srcs[0]
    return move.is_plain_move and dst is not None and bytes_of(dst) == bytes_of(source)


def _forwarded(block: OpenBlock, move: Instruction, user: Instruction, slot: int) -> Operand | None:
    """Return the source of the move as `user` would read it, or None if it cannot."""
    dst, source, use = move.dst, move.srcs[0], user.srcs[slot]
    assert dst is not None
    if (
        block.flow.single_def(user, slot) is not move
        or bytes_of(use) != bytes_of(dst)
        or (user.no_mask and not move.no_mask and not block.all_active)
    ):
        return None
    if user.is_send:
        return _as_payload(block, move, use) if slot == 1 else None
    type_ = _propagated_type(move, user, slot)
    if type_ is None or use.type_size != dst.type_size or not _accepts(move, user, slot, type_):
        return None
    if is_immediate(source):
        value = integer_of(source)
        if value is not None and type_ in INTEGERS:
            return typed(value, type_)
        return replace(source, type=type_, text=f"{source.text.partition(':')[0]}:{type_}")
    modifier = _merged(source.modifier, use.modifier)
    in_step = user.lanes == move.lanes and stride_of(use, user.lanes) == int(dst.region)
    if source.direct is None:
        if source.is_accumulator and not may_read_accumulator(user, slot, block.machine):
            return None
        is_unchanged = TYPE_SIZES[type_] == source.type_size
        is_single = source.layout is not None or move.lanes < 8
        fits = is_unchanged and is_single and (in_step or user.lanes == move.lanes == 1)
        if fits and source.is_accumulator:
            return architecture("acc0", source.start, type_, source.region, user.lanes, modifier)
        return replace(source, type=type_) if fits else None
    stride = source.type_size // TYPE_SIZES[type_]
    if is_scalar(source):
        region = SCALAR_REGION
    elif stride > 1:
        if stride > 4 or not in_step or not is_contiguous(source, move.lanes):
            return None
        region = f"{stride};1,0"
    elif in_step:
        region = source.region
    elif dst.is_contiguous and is_contiguous(source, move.lanes):
        region = use.region
    else:
        return None
    operand = region_operand(source.direct, source.start, type_, region, user.lanes)
    operand.modifier, operand.alias = modifier, source.alias
    return operand


def _as_payload(block: OpenBlock, move: Instruction, use: Operand) -> Operand | None:
    """IGC 2.x lets a message read its data from whole registers where they already are."""
    source, row = move.srcs[0], block.machine.grf_bytes
    variable = source.direct
    if variable is None or not block.machine.rules.lowering.propagates_into_payloads:
        return None
    is_whole = source.touched == use.touched and not (source.start % row or source.end % row)
    is_free = is_general(source) and variable.precoloured is None and variable.align == row
    return (
        use.moved(variable, source.start) if move.is_plain_move and is_whole and is_free else None
    )


def _propagated_type(move: Instruction, user: Instruction, slot: int) -> str | None:
    dst, source, use = move.dst, move.srcs[0], user.srcs[slot]
    assert dst is not None
    changes_kind = (use.type in FLOAT_TYPES) != (source.type in FLOAT_TYPES)
    if source.type_size == dst.type_size:
        if source.modifier and use.type != dst.type:
            return None
        if source.modifier and use.type in UNSIGNED and is_sign_sensitive(user, slot):
            return None
        return use.type
    if changes_kind:
        return None
    if source.type_size > dst.type_size:
        return None if source.var is None or source.modifier else use.type
    value = integer_of(source)
    may_be_negative = source.type in SIGNED if value is None else value < 0
    extends_sign = (may_be_negative or "-" in source.modifier) and source.modifier != "(abs)"
    negates_long = use.modifier and use.type_size == 8 and source.type in DWORDS
    return None if extends_sign and (use.type in UNSIGNED or negates_long) else source.type


def _accepts(move: Instruction, user: Instruction, slot: int, type_: str) -> bool:
    """Return whether the user's operation can take the move's source in this type."""
    source, use, opcode = move.srcs[0], user.srcs[slot], user.opcode
    if opcode not in _READERS or user.dst is None or user.mnemonic in ("math.invm", "math.rsqtm"):
        return False
    needs_register = opcode == "math" or (opcode == "mad" and user.dst.type in FLOAT_TYPES)
    loses_modifier = use.modifier and not source.is_accumulator
    if source.direct is None and (needs_register or opcode == "fcvt" or loses_modifier):
        return False
    if source.modifier and (opcode in _WITHOUT_MODIFIERS or use.modifier == "~"):
        return False
    if type_ not in _LEGAL_TYPES.get(opcode, (type_,)) or (opcode == "bfn" and type_ != use.type):
        return False
    if opcode in ("mulh", "madw") and source.type != use.type:
        return False
    if type_ in ("hf", "bf") and type_ != use.type:
        is_awkward = (is_scalar(source) and opcode != "mov") or user.dst.type != "f"
        return opcode in _MIX_FLOATS and not (type_ == "bf" and is_awkward)
    if opcode in SHIFTS and slot == 0 and source.type_size < use.type_size:
        count = integer_of(user.srcs[1])
        return count is not None and count % (8 * use.type_size) < 8 * source.type_size
    if opcode in ("rol", "ror") and slot == 0:
        return source.type_size == use.type_size
    return not (opcode == "add" and user.dst.type_size == 8 and TYPE_SIZES[type_] == 1)


def _merged(inner: str, outer: str) -> str:
    """Return the one source modifier that has the effect of both."""
    if outer != "-":
        return outer or inner
    return inner.removeprefix("-") if inner.startswith("-") else f"-{inner}"
