"""Describe the variables of a Gen program."""

from __future__ import annotations

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from grfscope.gen.ir import Form, Kind, Program, Variable
from grfscope.gen.present import descriptions
from grfscope.gen.present.descriptions import Operation, Use, computation, message, uses_of
from grfscope.gen.present.source import Source
from grfscope.target.types import FLOAT_TYPES, File
from grfscope.views.stage import Role
from grfscope.views.variables import Description

_OWN_CODE = (Role.CODE, Role.REMAT)
_CALLS = "registers for calls"
_OF_KIND = {
    Kind.THREAD_HEADER: Description("the thread's header", descriptions.INPUT.group),
    Kind.RETURN_ADDRESS: Description("return address of a function", _CALLS),
    Kind.CALL_ARGUMENTS: Description("arguments or result of a stack call", _CALLS),
    Kind.CALL_CLOBBER: Description("registers that a stack call may overwrite", _CALLS),
    Kind.SAVED_FLAGS: Description("flags saved during a stack call", _CALLS),
}
_DESCRIBED: WeakKeyDictionary[Program, dict[int, Description]] = WeakKeyDictionary()
"""All runs of a kernel start from the same program, whatever their options."""


def describe_variables(programs: list[Program], source: Source) -> dict[int, Description]:
    """Describe the variables of a run's stages by id, from the code of the first stage.

    A temporary of the allocator has the description of the variable that it was made for.
    """
    first = programs[0]
    if first not in _DESCRIBED:
        flags = {each.id for each in first.variables if each.file is File.FLAG}
        _DESCRIBED[first] = descriptions.describe(_operations(first, source), flags)
    known, declared = _DESCRIBED[first], set(first.variables)

    def description(origin: Variable) -> Description:
        if origin.kind in _OF_KIND:
            return _OF_KIND[origin.kind]
        if origin.id in known:
            return known[origin.id]
        if origin not in declared or origin.kind is not Kind.ORDINARY:
            return descriptions.SPILL_TEMPORARY
        return descriptions.INPUT if origin.is_input else descriptions.UNUSED

    variables = {each for program in programs for each in program.variables}
    return {each.id: description(each.origin) for each in variables}


def _operations(program: Program, source: Source) -> Iterator[Operation]:
    indirect = Form.INDIRECT
    for each in program.instructions():
        if each.role not in _OWN_CODE or not each.is_real:
            continue
        writes = [v.origin.id for op in (each.dst, each.condition) if op and (v := op.direct)]
        if is_send := each.is_send:
            words = each.message.description if each.message else ""
            action = message(f"{each.mnemonic} {words}", bool(writes))
        else:
            action = computation(each.opcode)
        uses = uses_of(action, is_send, len(each.srcs))
        reads = [
            (op.var.origin.id, Use.ADDRESS if op.form is indirect else use)
            for op, use in zip(each.srcs, uses, strict=False)
            if op.var is not None
        ]
        if each.predicate is not None and each.predicate.var is not None:
            reads.append((each.predicate.var.origin.id, Use.OPERAND))
        location = source.locate(each.location, each.visa)
        # A move in a floating-point type may be a plain copy of any bits.
        is_float = bool(each.dst and each.dst.type in FLOAT_TYPES and each.opcode != "mov")
        yield Operation(action, location, writes, reads, is_send, is_float and not is_send)
