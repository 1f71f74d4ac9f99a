"""When a value may be recomputed, and when that pays: rules about the value and its definition."""

from __future__ import annotations

import math
from functools import lru_cache

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Instruction, Kind
from grfscope.gen.passes.remat.rule import Candidate, Objection, Rules, Use
from grfscope.support.numbers import count
from grfscope.target.types import FLOAT_TYPES, File
from grfscope.views.stage import Role

use_rules: Rules[Use] = Rules()
"""They may depend only on what is read and on whether a split reads it: refusals are reused."""
definition_rules: Rules[Candidate] = Rules()
last_rules: Rules[Candidate] = Rules()

_NOT_REPEATED = opcodes.FLOW | opcodes.SAVES | {"wait", opcodes.USE, opcodes.FILL, opcodes.SPLIT}
_NAMED_OUTRIGHT = (Form.ARCHITECTURE, Form.PHYSICAL)
_GRF = File.GRF  # Looking an enum's member up is slow.
_COPY, _CALL_ARGUMENTS = Role.COPY, Kind.CALL_ARGUMENTS


@use_rules
def not_general(use: Use) -> str | None:
    """Only values in general registers are recomputed."""
    if use.variable.file is not _GRF:
        return f"It lies in the {use.variable.file} file; only general values are recomputed."
    return None


@use_rules
def pinned(use: Use) -> str | None:
    """A value that the user keeps or spills is left to that."""
    if use.variable in use.def_use.pinned:
        return "You have chosen where it goes."
    return None


@use_rules
def split_intrinsic(use: Use) -> str | None:
    """The source of a split must stay the variable that is split."""
    return "It is being split here." if use.site.instruction.opcode == opcodes.SPLIT else None


@use_rules
def address_taken(use: Use) -> str | None:
    """A value whose address is taken can change unseen."""
    if use.variable in use.def_use.addressed:
        return "Its address is taken, so it may change unseen."
    return None


@use_rules
def fixed_register(use: Use) -> str | None:
    """Inputs, and other values with a register of their own, stay there."""
    if use.variable.precoloured is not None or use.variable.is_input:
        return "It is an input, or has a fixed register."
    return None


@use_rules
def accumulator_select(use: Use) -> str | None:
    """An operand of a math macro that names an accumulator has hidden extra bits."""
    text = use.operand.text
    if ".acc" in text or ".mme" in text:
        return "This operand carries extra bits in an accumulator."
    return None


@use_rules
def no_single_definition(use: Use) -> str | None:
    """One instruction must write all that the use reads, and no other may touch it."""
    if use.definition is None:
        writes = count(len(use.def_use.usage[use.variable].defs), "write")
        return f"No single instruction defines what is read here; the variable has {writes}."
    return None


@definition_rules
def alignment_copy(each: Candidate) -> str | None:
    """A move that the allocator put in to split a range is not undone."""
    if each.definition.instruction.role is _COPY:
        return "Its definition is a copy that the allocator inserted."
    return None


@definition_rules
def too_many_uses(each: Candidate) -> Objection | None:
    """Every remaining use would need a copy before the original could go."""
    uses, limit = each.usage.uses, each.def_use.options.max_uses
    if uses > limit:
        text = f"It has {count(uses, 'use')}; remat.max_uses is {limit}."
        return Objection(text, "remat.max_uses", uses, (("uses", uses), ("limit", limit)))
    return None


@definition_rules
def sets_flag(each: Candidate) -> str | None:
    """A second comparison would change a flag."""
    if each.definition.instruction.condition is not None:
        return "Its definition has a conditional modifier."
    return None


@definition_rules
def predicated(each: Candidate) -> str | None:
    """The predicate may have changed, and the other lanes hold something else."""
    return "Its definition is predicated." if each.definition.instruction.predicate else None


@definition_rules
def opcode(each: Candidate) -> str | None:
    """Control flow, waits, fences, relocations and accumulator arithmetic cannot be repeated."""
    definition = each.definition.instruction
    if definition.opcode not in opcodes.KNOWN:
        return f"Its definition has the unknown opcode {definition.opcode}."
    if definition.uses_accumulator:
        return f"Its definition, {definition.mnemonic}, goes through the accumulator."
    is_bound = definition.is_fence or each.variable.kind is _CALL_ARGUMENTS
    if is_bound or definition.opcode in _NOT_REPEATED or _is_relocated(definition):
        return f"Its definition, {definition.mnemonic}, cannot be repeated."
    return None


def _is_relocated(instruction: Instruction) -> bool:
    for source in instruction.srcs:  # noqa: SIM110 (a generator takes three times as long)
        if source.var is None and source.is_relocation:
            return True
    return False


@definition_rules
def defined_later(each: Candidate) -> str | None:
    """The definition must come first in the listing."""
    return "Its definition comes later in the code." if each.distance < 0 else None


@definition_rules
def too_close(each: Candidate) -> Objection | None:
    """A short range frees little. A scalar that ends in its own block needs a longer one."""
    def_use, options = each.def_use, each.def_use.options
    is_local_scalar = (
        each.definition.instruction.lanes == 1
        and each.usage.last_use < def_use.starts[each.definition.block + 1]
    )
    factor = options.scalar_distance_factor if is_local_scalar else 1
    if each.distance >= options.min_distance * factor:
        return None
    return _too_close(each.distance, options.min_distance, factor)


@lru_cache(1024)
def _too_close(distance: int, min_distance: int, factor: int) -> Objection:
    """This is the commonest refusal by far, and it has few forms."""
    limit = min_distance * factor
    text = (
        f"Defined {count(distance, 'instruction')} earlier; remat.min_distance is {min_distance}"
        + (f", and {limit} for a scalar of one block." if factor > 1 else ".")
    )
    numbers = (("distance", distance), ("limit", limit))
    return Objection(text, "remat.min_distance", distance // factor, numbers)


@definition_rules
def other_subroutine(each: Candidate) -> str | None:
    """Definition and use must be in one subroutine."""
    function_of = each.def_use.context.flow.function_of
    if function_of[each.definition.block] is not function_of[each.site.block]:
        return "It is defined in another subroutine."
    return None


@definition_rules
def inactive_lanes(each: Candidate) -> str | None:
    """A NoMask use in divergent code reads lanes that a masked copy there would not write."""
    divergent = each.def_use.context.flow.divergent
    if (
        divergent[each.site.block]
        and not divergent[each.definition.block]
        and each.site.instruction.no_mask
        and not each.definition.instruction.no_mask
    ):
        return "This NoMask use reads lanes that a copy in divergent code would not write."
    return None


@definition_rules
def loop_not_crowded(each: Candidate) -> str | None:
    """A value that kept its register moves into a loop only if it peaks a spilled one."""
    if each.enters_loop_unspilled and each.variable not in each.def_use.crowded:
        return (
            "It would move into a loop, yet it neither spills nor interferes with a spilled value."
        )
    return None


@definition_rules
def loop_pressure(each: Candidate) -> Objection | None:
    """A value that kept its register moves into a loop only where the pressure is high."""
    if not each.enters_loop_unspilled:
        return None
    machine, options = each.def_use.context.machine, each.def_use.options
    factor = max(options.simd8_loop_factor, 1) if machine.simd == 8 else 1
    limit = machine.scaled(options.loop_pressure) * factor
    if each.pressure >= limit:
        return None
    text = (
        f"It would move into a loop at a pressure of {each.pressure}; that needs {limit:g} "
        f"(remat.loop_pressure is {options.loop_pressure}"
        + (", more for SIMD8)." if factor > 1 else ").")
    )
    flip = math.floor(each.pressure / factor) * 128 // machine.grf_count
    return Objection(
        text, "remat.loop_pressure", flip, (("pressure", each.pressure), ("limit", limit))
    )


@definition_rules
def loop_budget(each: Candidate) -> Objection | None:
    """Such moves stop once their copies make up a share of all loop instructions."""
    def_use, options = each.def_use, each.def_use.options
    if not each.enters_loop_unspilled or not def_use.copies_in_loops:
        return None
    high = def_use.context.machine.scaled(options.pressure) * options.high_peak_factor
    name = "loop_share" if def_use.pressure.highest < high else "high_loop_share"
    limit = getattr(options, name)
    share = 100 * def_use.copies_in_loops / def_use.loop_instructions
    if share <= limit:
        return None
    text = (
        f"Copies moved into loops are already {share:.2f}% of their {def_use.loop_instructions} "
        f"instructions; remat.{name} is {limit:g}%."
    )
    flip = min(math.ceil(share * 100) / 100, 100)
    return Objection(text, f"remat.{name}", flip, (("share", share), ("limit", limit)))


@definition_rules
def leaves_loop(each: Candidate) -> str | None:
    """A value made in a loop is recomputed in that same loop only."""
    if each.defined_in_loop and not each.in_same_loops:
        return "It is defined in a loop, and this use is not in the same loops."
    return None


@definition_rules
def repeated_in_loop(each: Candidate) -> Objection | None:
    """Inside a loop, a value that kept its register may move, but not multiply."""
    if each.defined_in_loop and not each.is_spilled and each.usage.uses > 1:
        text = f"It keeps its register and has {each.usage.uses} uses, so its loop would grow."
        return Objection(text, numbers=(("uses", each.usage.uses), ("limit", 1)))
    return None


@definition_rules
def source_special_register(each: Candidate) -> str | None:
    """Timers, masks, control registers and registers named outright can change."""
    for source in each.definition.instruction.srcs:
        if source.var is None and source.form in _NAMED_OUTRIGHT:
            return f"Its definition reads {source.text.partition('<')[0]}, which may have changed."
    return None


@last_rules
def rounding_mode(each: Candidate) -> str | None:
    """Floating-point results depend on cr0, so none is recomputed after a write to it."""
    sources = each.definition.instruction.srcs
    is_float = any(op.type in FLOAT_TYPES for op in sources if op.form is not Form.NULL)
    if is_float and each.def_use.is_rounding_changed(each.site):
        return "cr0 has been written, so floating-point arithmetic might now round differently."
    return None
