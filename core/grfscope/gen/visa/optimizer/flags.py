"""Fold comparisons into their neighbours, and give logic on flags its final form."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen.ir import Form, Instruction, Operand, region_operand
from grfscope.gen.visa.immediates import DWORDS, INTEGERS, bits_of, typed
from grfscope.gen.visa.operands import SCALAR_REGION, null, source_of, unused_flag
from grfscope.gen.visa.optimizer.block import FARTHEST_SEARCH, OpenBlock
from grfscope.gen.visa.optimizer.dataflow import PREDICATE
from grfscope.gen.visa.traits import (
    bytes_of,
    is_flag_logic,
    is_general,
    is_immediate,
    is_private,
    read,
    written,
)
from grfscope.target.types import FLOAT_TYPES

_FOLDING_DISTANCE = 60
_SINKING_DISTANCE = 20
_BITWISE = ("and", "or", "xor", "not")
_SET_CONDITIONS = {
    *_BITWISE, "add", "addc", "asr", "avg", "frc", "lzd", "mad", "mov", "mul", "rndd", "rnde",
    "rndu", "rndz", "shl", "shr", "subb",
}  # fmt: skip
_REVERSED = {"(lt)": "(gt)", "(gt)": "(lt)", "(le)": "(ge)", "(ge)": "(le)"}


def fold_flag_logic(block: OpenBlock) -> None:
    for each in reversed(block):
        if is_flag_logic(each):
            if not (_fold_not(block, each) or _fold_and_or(block, each)):
                _expand(block, each)
        elif each.opcode == "sel" and each.predicate and not each.condition:
            _fold_into_select(block, each)
        elif each.opcode in _SET_CONDITIONS and not each.predicate and not each.condition:
            _fold_comparison(block, each)


def select_by_sign(block: OpenBlock) -> None:
    """Before Gen12, `csel` selects by comparing a float with zero, and needs no flag."""
    flow = block.flow
    for compare in block if block.machine.platform.version < 12 else ():
        uses = list(flow.uses(compare)) if _is_plain_comparison(compare) else ()
        if not uses or compare.condition is None or flow.is_global(compare.condition):
            continue
        value, zero = compare.srcs
        if value.type != "f" or not is_general(value) or bits_of(zero) != 0:
            continue
        if block.keeps([value], compare, block.last_user(uses)) and all(
            user.opcode == "sel"
            and user.lanes == compare.lanes
            and flow.single_def(user, PREDICATE) is compare
            and all(
                is_general(each) and each.type == "f" for each in (user.dst, *user.srcs) if each
            )
            for user, _ in uses
        ):
            for user, _ in uses:
                order = (1, 0) if user.predicate and user.predicate.modifier else (0, 1)
                flow.set_sources(user, [*((user, at) for at in order), (compare, 0)])
                user.opcode = user.mnemonic = "csel"
                user.predicate = None
                user.condition = unused_flag(
                    compare.condition.modifier, user.first_lane, user.lanes
                )
            block.remove(compare)


def _is_plain_comparison(instruction: Instruction) -> bool:
    dst = instruction.dst
    is_plain = instruction.opcode == "cmp" and instruction.predicate is None
    return is_plain and dst is not None and dst.form is Form.NULL


def _same_mask(first: Instruction, second: Instruction) -> bool:
    return (first.no_mask, first.first_lane) == (second.no_mask, second.first_lane)


def _fold_comparison(block: OpenBlock, definition: Instruction) -> None:
    """Let an instruction itself set the flag that a comparison of its result with zero sets."""
    flow, dst, opcode = block.flow, definition.dst, definition.opcode
    compares = [
        user
        for user, slot in flow.uses(definition)
        if slot == 0 and _is_plain_comparison(user) and bits_of(user.srcs[1]) == 0
        if user.lanes == definition.lanes and flow.single_def(user, 0) is definition
    ]
    if not compares or dst is None or not is_general(dst) or not is_private(dst):
        return
    compare = min(compares, key=block.at.__getitem__)
    value, flag = compare.srcs[0], compare.condition
    assert flag is not None
    has_dwords = any(each.type in DWORDS for each in definition.srcs)
    is_ordered = flag.modifier not in ("(eq)", "(ne)")
    is_strict = block.machine.rules.lowering.folds_only_safe_comparisons
    if (
        value.modifier
        or bytes_of(value) != bytes_of(dst)
        or dst.type.removeprefix("u") != value.type.removeprefix("u")
        or not (_same_mask(definition, compare) or block.all_active)
        or block.distance(definition, compare) > _FOLDING_DISTANCE
        or (opcode == "mov" and value.type in FLOAT_TYPES)
        or (opcode in ("mul", "mad") and has_dwords)
        or (opcode == "mad" and (definition.lanes == 1 or block.machine.platform.version >= 12))
        or (is_strict and is_ordered and (opcode in _BITWISE or dst.type != value.type))
    ):
        return
    between = block.between(definition, compare)
    if any(block.clobbers(compare, (*read(each), *written(each))) for each in between):
        return
    is_only_use = len(flow.uses(definition)) == 1
    can_sink = len(between) <= _SINKING_DISTANCE and not definition.uses_accumulator
    if is_only_use and can_sink and not any(block.depend(definition, each) for each in between):
        block.move(definition, block.at[compare])
    if is_only_use and not flow.is_global(dst) and len(definition.srcs) < 3:
        definition.dst = null(value.type, dst.region)
    definition.condition = flag
    flow.transfer_uses(compare, definition)
    block.remove(compare)


def _fold_into_select(block: OpenBlock, select: Instruction) -> None:
    """A selection between the two values that were compared is a minimum or a maximum."""
    flow, predicate = block.flow, select.predicate
    assert predicate is not None
    compare = flow.single_def(select, PREDICATE)
    if compare is None or not _is_plain_comparison(compare) or flow.is_global(predicate):
        return
    if len(flow.uses(compare)) != 1 or compare.lanes < select.lanes or not compare.condition:
        return
    if predicate.modifier:
        flow.set_sources(select, [(select, 1), (select, 0)])
        select.predicate = replace(predicate, modifier="")
    comparison = compare.condition.modifier
    selected, compared = ([_identity(each) for each in one.srcs] for one in (select, compare))
    is_exact = compare.srcs[0].type in INTEGERS or block.machine.has("-finiteMathOnly")
    if selected == compared:
        keeps_nan = block.machine.rules.lowering.folds_only_safe_comparisons
        if not is_exact and keeps_nan and comparison in ("(lt)", "(ge)"):
            return
    elif selected == compared[::-1] and is_exact:
        comparison = _REVERSED.get(comparison, comparison)
    else:
        return
    is_near = block.distance(compare, select) <= FARTHEST_SEARCH
    if not is_near or not (compare.no_mask or _same_mask(compare, select)):
        return
    if not any(block.clobbers(each, read(compare)) for each in block.between(compare, select)):
        select.predicate = None
        select.condition = unused_flag(comparison, select.first_lane, select.lanes)
        block.remove(compare)


def _identity(operand: Operand) -> object:
    if is_immediate(operand):
        return operand.text
    return operand.var, bytes_of(operand), operand.type, operand.region, operand.modifier


def _fold_not(block: OpenBlock, negation: Instruction) -> bool:
    """Logic that has been expanded reads a negated flag through a source modifier."""
    flow, dst, source = block.flow, negation.dst, negation.srcs[0]
    assert dst is not None
    uses = list(flow.uses(negation))
    if negation.opcode != "not" or not uses or flow.is_global(dst) or source.var is None:
        return False
    if not all(
        slot >= 0 and is_flag_logic(user) and flow.single_def(user, slot) is negation
        for user, slot in uses
    ):
        return False
    last = block.last_user(uses)
    if block.distance(negation, last) > FARTHEST_SEARCH or any(
        block.clobbers(each, [source]) for each in block.between(negation, last)
    ):
        return False
    for user, slot in uses:
        use = user.srcs[slot]
        negated = replace(use.moved(source.var, use.start), modifier="" if use.modifier else "~")
        user.srcs = (*user.srcs[:slot], negated, *user.srcs[slot + 1 :])
        flow.set_defs(user, slot, flow.defs(negation, 0))
    block.remove(negation)
    return True


def _fold_and_or(block: OpenBlock, logic: Instruction) -> bool:
    """Let both comparisons write the result's flag, the second only where it can change it."""
    flow, dst = block.flow, logic.dst
    assert dst is not None
    if logic.opcode not in ("and", "or") or not (flow.defs(logic, 0) and flow.defs(logic, 1)):
        return False
    definitions = [max(flow.defs(logic, slot), key=block.at.__getitem__) for slot in (0, 1)]
    first, second = sorted(definitions, key=block.at.__getitem__)
    if first is second or second.opcode != "cmp" or block.distance(first, logic) > FARTHEST_SEARCH:
        return False
    for definition, source in zip(definitions, logic.srcs, strict=True):
        result = definition.condition or definition.dst
        assert result is not None
        if (
            len(flow.uses(definition)) > 1
            or definition.predicate
            or source.modifier
            or bytes_of(result) != bytes_of(source)
            or (flow.is_global(result) and result.var is not dst.var)
        ):
            return False
    machine = block.machine
    minds_masks = (
        machine.rules.lowering.folds_only_safe_comparisons and machine.platform.version > 12
    )
    has_one_mask = _same_mask(logic, first) and _same_mask(logic, second)
    if minds_masks and flow.is_global(dst) and not has_one_mask:
        return False
    others = (each for each in block.between(first, logic) if each is not second)
    if any(block.clobbers(logic, (*read(each), *written(each))) for each in others):
        return False
    flag = Operand(Form.DIRECT, dst.var, dst.start, dst.touched)
    for each in (first, second):
        if each.condition is not None:
            each.condition = replace(flag, modifier=each.condition.modifier)
        else:
            each.dst = dst
    second.predicate = replace(flag, modifier="!" * (logic.opcode == "or"))
    flow.transfer_uses(logic, second)
    block.remove(logic)
    flow.set_defs(second, PREDICATE, [first])
    return True


def _expand(block: OpenBlock, logic: Instruction) -> None:
    """Under NoMask it is one operation on the flag's words. Otherwise each lane selects its bit."""
    dst, lanes, machine = logic.dst, logic.lanes, block.machine
    assert dst is not None and dst.var is not None
    fills_words = logic.first_lane in (0, 16) and (lanes > 8 or lanes == machine.simd)
    is_whole = fills_words or (logic.first_lane == 0 and dst.var.bits <= lanes)
    if logic.no_mask and is_whole:
        logic.dst, *srcs = (_as_words(each, each is dst) for each in (dst, *logic.srcs))
        logic.srcs, logic.lanes, logic.first_lane, logic.no_mask = tuple(srcs), 1, 0, True
        return
    srcs = []
    for slot, source in enumerate(logic.srcs):
        bits = region_operand(block.out.symbols.temporary(2 * lanes, "uw"), 0, "uw", "1", lanes)
        select = block.out.like(logic, "sel", bits, typed(1, "uw"), typed(0, "uw"))
        select.predicate = Operand(Form.DIRECT, source.var, source.start, source.touched)
        block.insert_before(logic, select)
        block.flow.set_defs(select, PREDICATE, block.flow.defs(logic, slot))
        block.flow.set_defs(logic, slot, [select])
        srcs.append(source_of(bits, lanes))
    if logic.opcode == "not":
        logic.opcode = logic.mnemonic = "xor"
        srcs.append(typed(1, "uw"))
    logic.condition = Operand(Form.DIRECT, dst.var, dst.start, dst.touched, modifier="(ne)")
    logic.dst, logic.srcs = null("uw", "1"), tuple(srcs)


def _as_words(flag: Operand, writes: bool) -> Operand:
    assert flag.var is not None
    type_ = "ud" if flag.end - flag.start > 16 else "uw"
    words = region_operand(
        flag.var, flag.start // 16 * 2, type_, "1" if writes else SCALAR_REGION, 1
    )
    return replace(words, modifier=flag.modifier)
