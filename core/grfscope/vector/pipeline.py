"""The vector compiler's passes, in its order."""

from __future__ import annotations

import re
from functools import partial

from msgspec import Struct, field

from grfscope.vector import operations as ops
from grfscope.vector.editor import Context
from grfscope.vector.group import Group
from grfscope.vector.ir import Function, Local
from grfscope.vector.llvm.metadata import Metadata
from grfscope.vector.passes.addresses import share_addresses
from grfscope.vector.passes.cleanup import without_dead, without_repeats, without_unreachable
from grfscope.vector.passes.legalize import legalize
from grfscope.vector.passes.loads import load_constants
from grfscope.vector.passes.motion import hoist_invariants
from grfscope.vector.passes.operands import place_operands
from grfscope.vector.passes.ordering import (
    rejoin_messages,
    reuse_inputs,
    split_critical_edges,
)
from grfscope.vector.passes.schedule import Schedule, chain_multiply_adds
from grfscope.vector.passes.simplify import simplify
from grfscope.vector.passes.sinking import sink_values
from grfscope.vector.passes.unbaling import unbale
from grfscope.vector.registers.allocation import LimitError, VirtualAllocation, allocate, check_size
from grfscope.vector.types import I32
from grfscope.views.decisions import Verdict
from grfscope.views.runs import Progress, no_progress

INPUT, SIMPLIFY, LEGALIZE, REGISTERS = (
    "input",
    "simplify-regions",
    "legalize-regions",
    "virtual-registers",
)
REGION_PASSES = {SIMPLIFY: simplify, LEGALIZE: legalize}

_LATE_DUMP = re.compile(r"IR Dump.*(?:Numbering|LiveRanges|Coalescing|RegAlloc|CisaBuilder)")
_CONVERSION = re.compile(r"categoryconv")


class Compiled(Struct):
    stages: dict[str, Group]
    bindings: dict[Local, int] = field(default_factory=dict)
    """The index that the driver gives to each surface and sampler argument."""
    allocation: VirtualAllocation | None = None
    failure: str | None = None


def is_late_dump(group: Group, context: Context) -> bool:
    """Return whether the compiler has already split the code and chosen its kinds of register."""
    made = (
        each.result.name
        for each in group.instructions()
        if each.result and each.op in (ops.CONVERT, ops.TO_ADDRESS)
    )
    return any(map(_CONVERSION.search, made)) or bool(_LATE_DUMP.search(context.module.lines[0]))


def compile_group(
    group: Group, context: Context, metadata: Metadata, progress: Progress = no_progress
) -> Compiled:
    group = group.mapped(partial(without_unreachable, context=context))
    compiled = Compiled({INPUT: group})
    is_late = is_late_dump(group, context)
    try:
        for each in (*group.head.arguments, *(each.result for each in group.instructions())):
            if each is not None:
                check_size(each)
        for name, run in REGION_PASSES.items():
            progress(f"Running {name}")
            if is_late:
                text = "The compiler wrote this file after its own region passes."
                context.decide(name, "already-done", Verdict.SKIPPED, text)
            elif not context.is_off(name):
                group = group.mapped(partial(run, context=context))
                compiled.stages[name] = group
        if context.is_off(REGISTERS):
            raise LimitError("No variables are chosen, because virtual-registers is off.")
        progress("Choosing virtual registers")
        if context.module.is_from_front_end:
            states = [
                each for each in group.head.arguments if group.kind_of(each) and each.type == I32
            ]
            compiled.bindings = {each: index for index, each in enumerate(states, 1)}
        before = group
        group = group.mapped(
            lambda function: _prepared(function, before, context, compiled, is_late)
        )
        compiled.allocation = allocate(group, context, metadata)
        compiled.stages[REGISTERS] = group
    except LimitError as error:
        compiled.failure = str(error)
    return compiled


def _prepared(
    function: Function, group: Group, context: Context, compiled: Compiled, is_late: bool
) -> Function:
    if is_late:
        return share_addresses(split_critical_edges(function, context), context)
    function = split_critical_edges(without_dead(rejoin_messages(function, context)), context)
    function = without_repeats(load_constants(function, context), context, None)
    reorders = context.options.virtual_registers.reorder
    if reorders:
        function = chain_multiply_adds(hoist_invariants(function, context), context)
    function = place_operands(reuse_inputs(function, context), group, context, compiled.bindings)
    schedule = Schedule(without_dead(function), context)
    if reorders:
        unbale(schedule)
        sink_values(schedule)
    function = schedule.gathered()
    return share_addresses(function, context)
