"""Advice about a variable, as a sentence."""

from __future__ import annotations

import math
from collections.abc import Iterable

from grfscope.queries.advice import Action, Advice
from grfscope.queries.variables import LiveVariable
from grfscope.support.numbers import count
from grfscope.views.runs import Span
from grfscope.views.spans import Paragraph, paragraph
from grfscope.views.variables import VariableKind

_WORTH_LOCAL_MEMORY = 8
"""A variable of fewer registers is a scalar or two, whose address would take as much."""


def whole_registers(registers: float) -> int:
    """Scalars share registers, and an author has no use for the fractions."""
    return max(round(registers), 1)


def variable_link(variable: LiveVariable) -> Span:
    """Link to its first spilled value, or else to its first."""
    return Span(variable.label, value=(variable.spilled or variable.values)[0].id)


def variable_phrase(variable: LiveVariable) -> Paragraph:
    """Return words such as `acc[32]`, or `the addresses of blur.cl:7`."""
    if variable.source is not None:
        return (variable_link(variable),)
    place = f" of {variable.location}" if variable.location else ""
    return paragraph("the ", variable_link(variable), place)


def advice_sentence(advice: Advice) -> Paragraph:
    variable = advice.variable
    name = variable_phrase(variable)
    if advice.action is not Action.SHRINK and advice.registers < variable.registers:
        name = paragraph(f"{len(advice.values):,} of ", name)
    is_one = variable.source or len(advice.values) == 1 < len(variable.ranges)
    use = f"where {'it is' if is_one else 'they are'} used"
    if variable.kind is VariableKind.INVARIANT:
        use = "inside the loop"
    elif variable.kind is VariableKind.LIVE_THROUGH:
        use = "after the loop"
    otherwise = ""
    if advice.registers >= _WORTH_LOCAL_MEMORY:
        otherwise = f", or keep {'it' if variable.source else 'the data'} in local memory"
    match advice.action:
        case Action.RELOAD if variable.source is None:
            return paragraph("Repeat ", name, f" {use}{otherwise}")
        case Action.LOAD_LATER if variable.source is None:
            return paragraph("Do ", name, f" later, {use}")
        case Action.RELOAD:
            return paragraph("Reload ", name, f" {use}{otherwise}")
        case Action.LOAD_LATER:
            return paragraph("Load ", name, f" later, {use}")
        case Action.RECOMPUTE:
            return paragraph("Recompute ", name, f" {use}{otherwise if variable.source else ''}")
    return _shrinking(advice, name)


def reload_caveat(advice: Iterable[Advice]) -> str:
    """Return what keeps a reload from paying, if any of these is one."""
    if all(each.action is not Action.RELOAD for each in advice):
        return ""
    return (
        " The compiler can undo a reload unless its pointer is volatile, and each address that "
        "differs between lanes takes registers too, so reload an array in one vector load."
    )


def saving(advice: Advice) -> str:
    return f"−{count(whole_registers(advice.registers), 'register')}"


def _shrinking(advice: Advice, name: Paragraph) -> Paragraph:
    whole, left = advice.variable.registers, advice.elements_left
    if advice.registers >= whole or left == 0:
        return paragraph("Take all of ", name, " out of the loop, as into a second pass")
    if left is not None:
        return paragraph("Shrink ", name, f" to at most {count(left, 'element')}")
    rest = math.floor(whole - advice.registers)
    return paragraph("Shrink ", name, f" from {whole_registers(whole)} registers to at most {rest}")
