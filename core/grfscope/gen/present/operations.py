"""Describe the variables of a Gen program."""

from __future__ import annotations

from collections import defaultdict
from weakref import WeakKeyDictionary

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Instruction, Kind, Program, Variable
from grfscope.gen.present import descriptions
from grfscope.gen.present.descriptions import (
    CodeIndex,
    DataFlow,
    Operation,
    Use,
    computation,
    message,
    uses_of,
)
from grfscope.gen.present.source import Source
from grfscope.support.lazy import LazyItems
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
_SPECIAL_READERS = opcodes.SENDS | opcodes.DPAS
_NOT_REAL = (opcodes.LABEL, opcodes.KILL)
# Looking an enum's member up is slow.
_INDIRECT, _DIRECT, _FLAG = Form.INDIRECT, Form.DIRECT, File.FLAG


class VariableDescriptions:
    """Describes the variables of a run from the code of its first stage."""

    def __init__(self, program: Program, source: Source) -> None:
        code = [
            each
            for each in program.instructions()
            if each.role in _OWN_CODE and each.opcode not in _NOT_REAL
        ]
        operations = LazyItems(len(code), lambda at: _operation(code[at], source))
        flags = {each.id for each in program.variables if each.file is _FLAG}
        self._declared = set(program.variables)
        self._flow = DataFlow(operations, _index(code), flags)
        self._known: dict[Variable, Description] = {}

    @staticmethod
    def of_code(program: Program, source: Source) -> VariableDescriptions:
        if program not in _SHARED:
            _SHARED[program] = VariableDescriptions(program, source)
        return _SHARED[program]

    def of(self, origin: Variable) -> Description:
        """A temporary of the allocator has the description of its origin."""
        if origin not in self._known:
            self._known[origin] = self._describe(origin)
        return self._known[origin]

    def describe_all(self) -> None:
        for each in self._declared - self._known.keys():
            self.of(each)

    def _describe(self, origin: Variable) -> Description:
        if origin.kind in _OF_KIND:
            return _OF_KIND[origin.kind]
        if self._flow.mentions(origin.id):
            return self._flow.description(origin.id)
        if origin not in self._declared or origin.kind is not Kind.ORDINARY:
            return descriptions.SPILL_TEMPORARY
        return descriptions.INPUT if origin.is_input else descriptions.UNUSED


_SHARED: WeakKeyDictionary[Program, VariableDescriptions] = WeakKeyDictionary()
"""All runs of a kernel start from the same program, whatever their options."""


def _index(code: list[Instruction]) -> CodeIndex:
    writers: dict[int, list[int]] = defaultdict(list)
    readers: dict[int, list[int]] = defaultdict(list)
    special = [at for at, each in enumerate(code) if each.opcode in _SPECIAL_READERS]
    for at, each in enumerate(code):
        for operand in (each.dst, each.condition):
            if operand is not None and operand.form is _DIRECT and (variable := operand.var):
                writers[(variable.origin if variable.parent else variable).id].append(at)
        for operand in (*each.srcs, each.predicate) if each.predicate else each.srcs:
            if (variable := operand.var) is not None:
                readers[(variable.origin if variable.parent else variable).id].append(at)
                if operand.form is _INDIRECT:
                    special.append(at)
    return CodeIndex(writers, readers, sorted(special))


def _operation(each: Instruction, source: Source) -> Operation:
    writes = [v.origin.id for op in (each.dst, each.condition) if op and (v := op.direct)]
    if is_send := each.is_send:
        words = each.message.description if each.message else ""
        action = message(f"{each.mnemonic} {words}", bool(writes))
    else:
        action = computation(each.opcode)
    uses = uses_of(action, is_send, len(each.srcs))
    reads = [
        (op.var.origin.id, Use.ADDRESS if op.form is _INDIRECT else use)
        for op, use in zip(each.srcs, uses, strict=False)
        if op.var is not None
    ]
    if each.predicate is not None and each.predicate.var is not None:
        reads.append((each.predicate.var.origin.id, Use.OPERAND))
    location = source.locate(each.location, each.visa)
    # A move in a floating-point type may be a plain copy of any bits.
    is_float = bool(each.dst and each.dst.type in FLOAT_TYPES and each.opcode != "mov")
    return Operation(action, location, writes, reads, is_send, is_float and not is_send)
