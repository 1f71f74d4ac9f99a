"""Recover the names that the compiler drops when it splits a vector or a 64-bit integer.

The `llvm.dbg.value` stays where it was, with `undef` for its value, right after the instructions
that compute the elements. These keep the location of the instruction that they replace.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from msgspec.structs import replace

from grfscope.gen.debug.functions import DEBUG_CALL, LlvmFunction, LlvmLine, type_bits
from grfscope.gen.debug.metadata import Metadata
from grfscope.gen.debug.pieces import WHOLE, DebugCall, Piece, debug_call
from grfscope.gen.debug.source_types import stated_and_true_bits
from grfscope.support.patterns import regex

_DROPPED = regex(r"(?:<\d+ x (\w+)>|i64) (?:undef|poison)")
_PROMOTED = regex(r"%([A-Za-z_]\w*)(?:\.addr)?\.(?:(sroa\.)|\d)")
_HALF_BITS = 32
_RANK = (1,)


def split_pieces(function: LlvmFunction, metadata: Metadata) -> Iterator[tuple[str, Piece]]:
    """Yield the values that are elements of a dropped variable, each with its piece."""
    runs = [[*run] for _, run in groupby(function.lines, _run_key)]
    earlier: dict[tuple[str, int], DebugCall] = {}
    for run, after in zip(runs, [*runs[1:], []], strict=False):
        if run[0].opcode == DEBUG_CALL or not run[0].location:
            continue
        call = debug_call(after[0]) if after else None
        key = run[0].location, len(run)
        if call is None or call.is_declaration or not _DROPPED.fullmatch(call.operand):
            call = _repeated(earlier[key], metadata) if key in earlier else None
        if call and (pieces := _elements(call, _results(function, run), run[-1])):
            earlier[key] = call
            yield from pieces


def promoted_pieces(
    function: LlvmFunction, metadata: Metadata, variables: Iterable[str]
) -> Iterator[tuple[str, Piece]]:
    """Yield the values that LLVM named after their variable, as it did `%ray.sroa.7.1`."""
    by_name: Mapping[str, list[str]] = defaultdict(list)
    for each in variables:
        by_name[metadata.node(each).text("name")].append(each)
    for line in function.lines:
        found = _PROMOTED.match(line.result)
        if found and (found[2] or line.opcode == "phi") and len(by_name[found[1]]) == 1:
            yield line.result, Piece(by_name[found[1]][0], 0, WHOLE, 0, _RANK, steps=2)


def _run_key(line: LlvmLine) -> tuple[str, str]:
    return line.block, DEBUG_CALL if line.opcode == DEBUG_CALL else line.location


def _results(function: LlvmFunction, run: list[LlvmLine]) -> list[str]:
    """Return the values that a run of instructions computes for others."""
    read = {each for line in run for each in function.operands(line)}
    return [line.result for line in run if line.result and line.result not in read]


def _elements(call: DebugCall, results: list[str], last: LlvmLine) -> list[tuple[str, Piece]]:
    """Return nothing unless there is one result of the right type for each element."""
    dropped = _DROPPED.fullmatch(call.operand)
    assert dropped is not None
    bits, element = type_bits(call.operand)
    element = element if dropped[1] else _HALF_BITS
    count = bits // element if element else 0
    # A vector of three has the type of one of four.
    if len(results) not in (count, 3 if count == 4 else count):
        return []
    if not re.search(rf"\b{dropped[1] or 'i32'}\b", last.text):
        return []
    if call.offset < 0:
        return [(each, Piece(call.variable, 0, WHOLE, 0, _RANK, steps=2)) for each in results]
    return [
        (each, Piece(call.variable, call.offset + at * element, element, 0, _RANK, steps=1))
        for at, each in enumerate(results)
    ]


def _repeated(call: DebugCall, metadata: Metadata) -> DebugCall:
    """Return the call that a further copy of an unrolled statement would have had.

    LLVM removes a call that repeats the one before it. It also removes those for the last elements
    of an array of `float3`, whose size it states too small. A negative offset is an unknown one.
    """
    if call.bits == WHOLE or call.offset < 0:
        return call
    stated, true = stated_and_true_bits(metadata, call.variable)
    is_next = stated < call.offset + 2 * call.bits <= true
    return replace(call, offset=call.offset + call.bits if is_next else -1)
