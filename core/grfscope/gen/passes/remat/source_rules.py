"""Rules about the sources of a definition: they must hold the same values at the use."""

from __future__ import annotations

from grfscope.gen.ir import Form, Kind, Variable
from grfscope.gen.passes.remat.rule import Candidate, Input, Objection, Rules
from grfscope.support.numbers import count
from grfscope.target.types import File

source_rules: Rules[Input] = Rules()
value_rules: Rules[Input] = Rules()
"""Not asked of a sampler message, which has rules of its own."""
extension_rules: Rules[Input] = Rules()


def _is_input(variable: Variable) -> bool:
    """The copy of r0 is no input, even where it stays in r0."""
    is_fixed_input = variable.is_input and variable.precoloured is not None
    return is_fixed_input and variable.kind is not Kind.THREAD_HEADER


@source_rules
def loop_needs_earlier_copy(source: Input) -> str | None:
    """A kept value enters a loop only if each source has already fed another copy."""
    usage = source.candidate.def_use.usage.get(source.variable)
    if source.candidate.enters_loop_unspilled and not (usage and usage.copies_fed):
        return (
            f"It would move into a loop and keep {source.variable.label} live there, which no "
            "earlier copy needs."
        )
    return None


@source_rules
def source_address_taken(source: Input) -> str | None:
    """An addressed source is trusted only within one block that has no indirect access to it."""
    each, liveness = source.candidate, source.candidate.def_use.liveness
    if source.variable not in each.def_use.addressed:
        return None
    reached = liveness.indirect.node[liveness.indirect.block == each.site.block]
    is_accessed = liveness.index.get(source.variable, -1) in reached
    if each.definition.block != each.site.block or is_accessed:
        return f"Its source {source.variable.label} may change through an address register."
    return None


@source_rules
def source_not_general(source: Input) -> str | None:
    """Flag and address registers were allocated already, so their ranges cannot grow."""
    if source.variable.file is not File.GRF:
        return f"Its definition reads the {source.variable.file} register {source.variable.label}."
    return None


@source_rules
def source_fixed_register(source: Input) -> str | None:
    """A fixed register that is no input may be reused for something else."""
    if source.variable.precoloured is not None and not _is_input(source.variable):
        return f"Its source {source.variable.label} lies in a fixed register that others may write."
    return None


@source_rules
def input_overwritten(source: Input) -> str | None:
    """An input that the kernel writes has two values."""
    usage = source.candidate.def_use.usage.get(source.variable)
    if _is_input(source.variable) and usage and usage.defs:
        return f"Its source {source.variable.label} is an input that the kernel overwrites."
    return None


@source_rules
def input_dead(source: Input) -> str | None:
    """A dead input is kept longer only if another input holds its register anyway."""
    each, variable = source.candidate, source.variable
    usage = each.def_use.usage.get(variable)
    if not _is_input(variable) or usage is None or usage.last_use >= each.site.position:
        return None
    if each.in_same_loops and _shares_live_register(each, variable):
        return None
    return (
        f"Its source {variable.label} is an input that is dead by here, and would block a register."
    )


def _shares_live_register(each: Candidate, variable: Variable) -> bool:
    row = each.def_use.context.machine.grf_bytes
    assert variable.precoloured is not None
    last_use = each.def_use.register_last_use.get(variable.precoloured // row, -1)
    return last_use >= each.site.position


@value_rules
def message(source: Input) -> str | None:
    """Memory may have changed, so no message but a sampler's is sent again."""
    if source.candidate.definition.instruction.is_send:
        return "It is loaded by a message, which is not sent twice."
    return None


@value_rules
def source_is_copy(source: Input) -> str | None:
    """Copies are not built on copies."""
    if source.variable not in source.candidate.def_use.usage:
        return f"Its source {source.variable.origin.label} has itself just been recomputed."
    return None


@value_rules
def source_redefined(source: Input) -> str | None:
    """A source needs a single definition; in CM, no write in between within the block will do."""
    each, variable = source.candidate, source.variable
    if _is_input(variable) or each.def_use.usage[variable].only_definition(source.operand):
        return None
    if each.def_use.context.machine.is_cm and _sources_last(each):
        return None
    return f"Its source {variable.label} has no single definition, so it may have changed."


def _sources_last(each: Candidate) -> bool:
    if each.definition.block != each.site.block:
        return False
    between = each.def_use.sites[each.definition.position : each.site.position]
    writes = [site.instruction.dst for site in between if site.instruction.dst]
    return not any(
        dst.overlaps(source)
        for source in each.definition.instruction.srcs
        if source.form is Form.DIRECT
        for dst in writes
    )


@value_rules
def source_other_subroutine(source: Input) -> str | None:
    """Sources must come from the subroutine of the use."""
    each = source.candidate
    definition = each.def_use.usage[source.variable].only_definition(source.operand)
    function_of = each.def_use.context.flow.function_of
    if definition and function_of[definition.block] is not function_of[each.site.block]:
        return f"Its source {source.variable.label} is defined in another subroutine."
    return None


@extension_rules
def extends_vector(source: Input) -> Objection | None:
    """Keeping a dead vector alive for one copy gains nothing, unless it has very many uses."""
    def_use, variable = source.candidate.def_use, source.variable
    uses, limit = def_use.usage[variable].uses, def_use.options.extend_min_uses
    if variable.elements <= 1 or uses >= limit or def_use.is_live(variable, source.candidate.site):
        return None
    text = (
        f"Its source {variable.label} is dead by here, and has {count(uses, 'use')}; keeping it "
        f"longer needs {limit} (remat.extend_min_uses)."
    )
    return Objection(text, "remat.extend_min_uses", uses, (("uses", uses), ("limit", limit)))
