"""When a value may be recomputed, and when that pays: rules about the value and its definition."""

from __future__ import annotations

import math

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Kind
from grfscope.gen.passes.remat.rule import Candidate, Objection, Rules, Use
from grfscope.support.numbers import count
from grfscope.target.types import FLOAT_TYPES, File
from grfscope.views.stage import Role

use_rules: Rules[Use] = Rules()
definition_rules: Rules[Candidate] = Rules()
last_rules: Rules[Candidate] = Rules()

_NOT_REPEATED = opcodes.FLOW | opcodes.SAVES | {"wait", opcodes.USE, opcodes.FILL, opcodes.SPLIT}


@use_rules
def not_general(use: Use) -> str | None:
    """Only values in general registers are recomputed."""
    if use.variable.file is not File.GRF:
        return f"It lies in the {use.variable.file} file; only general values are recomputed."
    return None


@use_rules
def pinned(use: Use) -> str | None:
    """A value that the user keeps or spills is left to that."""
    if use.def_use.context.is_pinned(use.variable):
        return "You have chosen where it goes."
    return None


@use_rules
def split_intrinsic(use: Use) -> str | None:
    """The source of a split must stay the variable that is split."""
    return "It is being split here." if use.site.instruction.opcode == opcodes.SPLIT else None


@use_rules
def address_taken(use: Use) -> str | None:
    """A value whose address is taken can change unseen."""
    if use.variable in use.def_use.liveness.references.points_to.addressed:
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
    usage = use.def_use.usage.get(use.variable)
    if usage is None or usage.only_definition(use.operand) is None:
        writes = count(len(usage.defs) if usage else 0, "write")
        return f"No single instruction defines what is read here; the variable has {writes}."
    return None


@definition_rules
def alignment_copy(each: Candidate) -> str | None:
    """A move that the allocator put in to split a range is not undone."""
    if each.definition.instruction.role is Role.COPY:
        return "Its definition is a copy that the allocator inserted."
    return None


@definition_rules
def too_many_uses(each: Candidate) -> Objection | None:
    """Every remaining use would need a copy before the original could go."""
    uses, limit = each.usage.uses, each.def_use.options.max_uses
    if uses > limit:
        text = f"It has {count(uses, 'use')}; remat.max_uses is {limit}."
        return Objection(text, "remat.max_uses", uses, {"uses": uses, "limit": limit})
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
    is_relocated = any("reloc" in source.text for source in definition.srcs if not source.var)
    is_call_value = each.variable.kind is Kind.CALL_ARGUMENTS
    if definition.opcode in _NOT_REPEATED or definition.is_fence or is_relocated or is_call_value:
        return f"Its definition, {definition.mnemonic}, cannot be repeated."
    return None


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
        and def_use.sites[each.definition.block][-1].position >= each.usage.last_use
    )
    factor = options.scalar_distance_factor if is_local_scalar else 1
    limit = options.min_distance * factor
    if each.distance >= limit:
        return None
    text = (
        f"Defined {count(each.distance, 'instruction')} earlier; remat.min_distance is "
        f"{options.min_distance}"
        + (f", and {limit} for a scalar of one block." if factor > 1 else ".")
    )
    numbers = {"distance": each.distance, "limit": limit}
    return Objection(text, "remat.min_distance", each.distance // factor, numbers)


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
    return Objection(text, "remat.loop_pressure", flip, {"pressure": each.pressure, "limit": limit})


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
    return Objection(text, f"remat.{name}", flip, {"share": share, "limit": limit})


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
        return Objection(text, numbers={"uses": each.usage.uses, "limit": 1})
    return None


@definition_rules
def source_special_register(each: Candidate) -> str | None:
    """Timers, masks, control registers and registers named outright can change."""
    for source in each.definition.instruction.srcs:
        if source.form in (Form.ARCHITECTURE, Form.PHYSICAL):
            return f"Its definition reads {source.text.partition('<')[0]}, which may have changed."
    return None


@last_rules
def rounding_mode(each: Candidate) -> str | None:
    """Floating-point results depend on cr0, so none is recomputed after a write to it."""
    sources = each.definition.instruction.srcs
    is_float = any(op.type in FLOAT_TYPES for op in sources if op.form is not Form.NULL)
    if each.def_use.rounding_changed and is_float:
        return "cr0 has been written, so floating-point arithmetic might now round differently."
    return None
