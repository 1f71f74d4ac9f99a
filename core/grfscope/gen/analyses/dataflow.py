"""The data-flow equations of liveness: what each block does, and their fixed point."""

from __future__ import annotations

import numpy as np
from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.analyses.arrays import (
    Integers,
    bit_set,
    booleans,
    stable_order,
    starts_group,
)
from grfscope.gen.analyses.cfg import ControlFlow, Function
from grfscope.gen.analyses.mentions import Mentions
from grfscope.gen.analyses.references import References
from grfscope.gen.analyses.table import CodeTable
from grfscope.gen.ir import Form, Kind


class Summary(Struct, frozen=True):
    """Bit sets, the lists by block. Most variables never leave a block, and have no bit."""

    crossing: Integers
    """The node of each bit."""
    inputs: int
    outputs: int
    uses: list[int]
    kills: list[int]
    defines: list[int]


def summarize(
    table: CodeTable, references: References, direct: Mentions, indirect: Mentions
) -> Summary:
    """A block uses a variable unless the first thing that it does is to write all of it."""
    variables, blocks = references.columns, len(table.starts) - 1
    addresses, calls = _addresses(table, references), call_mentions(table, references)
    passed = calls.where(~calls.is_write)
    accesses = direct.followed_by(indirect).followed_by(addresses).followed_by(passed)
    # A call reads its arguments after all that it does itself.
    phase = np.where(accesses.operand < 0, 2, accesses.is_whole)
    order = stable_order(accesses.position * 3 + phase)
    order = order[stable_order(accesses.node[order])]
    firsts = order[starts_group(accesses.node[order], accesses.block[order])]
    uses = accesses.where(firsts[~accesses.is_whole[firsts]])
    crosses = variables.is_output.copy()
    crosses[uses.node] = True
    bit_of = crosses.cumsum() - 1

    def by_block(mentions: Mentions) -> list[int]:
        chosen = crosses[mentions.node]
        bits, at = bit_of[mentions.node[chosen]].tolist(), mentions.block[chosen].tolist()
        sets = [0] * blocks
        for bit, block in zip(bits, at, strict=True):
            sets[block] |= 1 << bit
        return sets

    writes = direct.where(direct.is_write)
    definitions = writes.where(~table.is_kill[writes.position]).followed_by(addresses)
    return Summary(
        crosses.nonzero()[0],
        bit_set(variables.is_input[crosses]),
        bit_set(variables.is_output[crosses]),
        by_block(uses),
        by_block(writes.where(writes.is_whole).followed_by(calls)),
        by_block(definitions.followed_by(calls.where(calls.is_write))),
    )


def call_mentions(table: CodeTable, references: References) -> Mentions:
    """A stack call reads `%arg` and writes `%retval`, though no operand names them."""
    calls = table.has_opcode(opcodes.STACK_CALL).nonzero()[0]
    nodes = references.columns.is_kind(Kind.CALL_ARGUMENTS).nonzero()[0]
    is_result = booleans(references.variables[node].name != "%arg" for node in nodes.tolist())
    position, is_write = np.repeat(calls, len(nodes)), np.tile(is_result, len(calls))
    node, no_operand = np.tile(nodes, len(calls)), np.full(len(position), -1)
    return Mentions(node, position, table.block[position], no_operand, is_write, is_write)


def _addresses(table: CodeTable, references: References) -> Mentions:
    """Taking an address counts as a definition, and as a use unless a kill precedes it."""
    operand = (table.has_form(Form.ADDRESS) & (table.operands.slot >= 0)).nonzero()[0]
    rows, position = table.operands.variable[operand], table.position[operand]
    node, no = references.node_of[rows], np.zeros(len(operand), np.bool_)
    found = Mentions(node, position, table.block[position], operand, no, no)
    return found.where((node >= 0) & ~table.variables.is_kind(Kind.STAGING)[rows])


class Solver:
    """A variable is live where it is used later and was defined on some earlier path."""

    def __init__(self, flow: ControlFlow, summary: Summary) -> None:
        self._flow = flow
        self._inputs, self._outputs = summary.inputs, summary.outputs
        self._uses, self._defined = summary.uses, [*summary.defines]
        self._spared = [~kills for kills in summary.kills]
        self._in = [0] * len(summary.uses)
        self._out = [0] * len(summary.uses)
        self._arguments: dict[int, int] = {}
        self._results: dict[int, int] = {}

    def solve(self) -> tuple[list[int], list[int]]:
        functions = self._flow.functions
        if self._flow.calls:
            # One pass ignores callees to find results, another ignores callers to find arguments.
            results = {}
            for function in functions:
                self._propagate_uses(function, to_callees=True)
                results[function.entry] = self._at_exits(function) & ~self._in[function.entry]
            self._results = results
            self._clear()
            for function in reversed(functions):
                self._propagate_uses(function, to_callees=False)
                self._arguments[function.entry] = self._in[function.entry]
            self._clear()
        for function in functions:
            self._propagate_uses(function, to_callees=True)
        defined_in, defined_out = self._propagate_definitions()
        return (
            [used & defined for used, defined in zip(self._in, defined_in, strict=True)],
            [used & defined for used, defined in zip(self._out, defined_out, strict=True)],
        )

    def _clear(self) -> None:
        self._in, self._out = [0] * len(self._in), [0] * len(self._out)

    def _at_exits(self, function: Function) -> int:
        live = 0
        for at in function.exits:
            live |= self._out[at]
        return live

    def _propagate_uses(self, function: Function, to_callees: bool) -> None:
        flow, live_in, live_out = self._flow, self._in, self._out
        if function.entry == 0:
            for at in function.exits:
                live_out[at] = self._outputs
        changed = True
        while changed:
            changed = False
            for at in reversed(function.blocks):
                out = live_out[at]
                for succ in flow.succs[at]:
                    out |= live_in[succ]
                if at in flow.calls:
                    callee = flow.calls[at]
                    out = out & ~self._results.get(callee, 0) | self._arguments.get(callee, 0)
                live = out & self._spared[at] | self._uses[at]
                changed |= live != live_in[at]
                live_in[at], live_out[at] = live, out
        for at in function.blocks if to_callees else ():
            if at in flow.calls:
                for exit_ in flow.function_of[flow.calls[at]].exits:
                    live_out[exit_] |= live_in[at + 1]

    def _propagate_definitions(self) -> tuple[list[int], list[int]]:
        flow, out = self._flow, self._defined
        entering = [0] * len(out)
        entering[0] = self._inputs
        for function in reversed(flow.functions):
            changed = True
            while changed:
                changed = False
                for at in function.blocks:
                    defined = entering[at]
                    for pred in flow.preds[at]:
                        defined |= out[pred]
                        if pred in flow.calls:
                            for exit_ in flow.function_of[flow.calls[pred]].exits:
                                defined |= out[exit_]
                    changed |= defined != entering[at]
                    entering[at] = defined
                    out[at] |= defined
        for function in flow.functions:
            for site in (at for at in function.blocks if at in flow.calls):
                for at in flow.function_of[flow.calls[site]].blocks:
                    entering[at] |= out[site]
                    out[at] |= out[site]
        return entering, out
