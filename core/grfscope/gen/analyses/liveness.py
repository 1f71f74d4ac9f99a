"""Which variables are live where, by the compiler's rules. Sets of variables are bit sets."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from grfscope.gen import opcodes
from grfscope.gen.analyses.cfg import ControlFlow, Function
from grfscope.gen.analyses.mentions import Mentions
from grfscope.gen.analyses.points_to import PointsTo
from grfscope.gen.analyses.references import References, Step
from grfscope.gen.builder import Builder
from grfscope.gen.ir import Form, Kind, Program, Variable
from grfscope.target.regions import span
from grfscope.target.types import File


def members(bits: int) -> list[int]:
    found: list[int] = as_array(bits).tolist()
    return found


def as_array(bits: int) -> NDArray[np.intp]:
    as_bytes = np.frombuffer(bits.to_bytes(-(-bits.bit_length() // 8), "little"), np.uint8)
    return np.unpackbits(as_bytes, bitorder="little").view(np.bool_).nonzero()[0]


@dataclass(frozen=True, eq=False)
class Liveness:
    program: Program
    """The analysed program, with a `pseudo_kill` where a range starts with a partial write."""
    flow: ControlFlow
    references: References
    steps: list[list[Step]]
    live_in: list[int]
    live_out: list[int]

    @property
    def variables(self) -> list[Variable]:
        return self.references.variables

    @property
    def index(self) -> dict[Variable, int]:
        return self.references.index

    @cached_property
    def leaving(self) -> list[NDArray[np.intp]]:
        """`live_out` as arrays of indices."""
        return [as_array(bits) for bits in self.live_out]

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions(self.steps)

    def is_live_out(self, block: int, variable: Variable) -> bool:
        return variable in self.index and bool(self.live_out[block] >> self.index[variable] & 1)


def compute_liveness(program: Program, file: File, flow: ControlFlow, builder: Builder) -> Liveness:
    references = References(program, file, PointsTo(program))
    steps = [
        references.steps(at, not (program.machine.is_cm and flow.divergent[at]))
        for at in range(len(program.blocks))
    ]
    unwritten = _rows_never_written(references, steps)
    summaries = []
    for at, block in enumerate(steps):
        all_lanes_on = not (program.machine.is_cm and flow.divergent[at])
        summary = _summarize(block, references, unwritten, all_lanes_on)
        for position, variable in summary.starts:
            kill = builder.kill(references.variables[variable], block[position].instruction)
            assert kill.dst is not None
            block.insert(position, Step(kill, [(variable, kill.dst, True)], []))
        summaries.append(summary)
    if any(summary.starts for summary in summaries):
        program = program.with_code([step.instruction for step in block] for block in steps)
    live_in, live_out = _Solver(flow, references, summaries).solve()
    return Liveness(program, flow, references, steps, live_in, live_out)


@dataclass
class _Summary:
    uses: set[int]
    kills: set[int]
    defines: set[int]
    starts: list[tuple[int, int]]
    """The positions and variables that need a `pseudo_kill`, the last position first."""


def _rows_never_written(references: References, steps: list[list[Step]]) -> dict[int, int]:
    """Return the bytes of large variables that nothing writes. They keep no range alive."""
    machine = references.program.machine
    size = machine.grf_bytes
    unwritten = {
        at: span(variable.size)
        for at, variable in enumerate(references.variables)
        if variable.size > size
        and variable.precoloured is None
        and not references.in_one_block(variable)
        and variable not in references.points_to.addressed
    }
    for block in steps if unwritten else ():
        for step in block:
            for variable, operand, _ in step.writes:
                if variable in unwritten and step.instruction.is_real:
                    first = operand.start // size * size
                    unwritten[variable] &= ~(
                        span(machine.rows(operand.end - first) * size) << first
                    )
    return unwritten


def _summarize(
    block: list[Step], references: References, unwritten: dict[int, int], all_lanes_on: bool
) -> _Summary:
    """Walk backwards, keeping for each variable the bytes whose old value no longer matters."""
    variables = references.variables
    summary = _Summary(set(), set(), set(), [])
    uses, kills = summary.uses, summary.kills
    partial = {variable for step in block for variable, _, whole in step.writes if not whole}
    backwards = reversed(block) if partial else ()
    first_write = {variable: step for step in backwards for variable, _, _ in step.writes}
    dead = {}
    for variable in partial:
        root = variables[variable]
        is_confined = references.in_one_block(root) and root not in references.points_to.addressed
        dead[variable] = span(root.bits or root.size) if is_confined else unwritten.get(variable, 0)
    if block and block[-1].instruction.opcode == opcodes.STACK_CALL:
        _summarize_stack_call(summary, references)
    for position in range(len(block) - 1, -1, -1):
        step = block[position]
        instruction = step.instruction
        for variable, operand, whole in step.writes:
            if whole:
                kills.add(variable)
                uses.discard(variable)
                if instruction.opcode == opcodes.KILL:
                    continue
                if variable in dead:
                    dead[variable] = span(variables[variable].bits or variables[variable].size)
            else:
                uses.add(variable)
                is_partial = instruction.writes_some_lanes or instruction.merges_lanes
                covers = all_lanes_on and variables[variable] not in references.unmasked
                if not is_partial and (covers or instruction.no_mask):
                    dead[variable] |= operand.touched << operand.start
            summary.defines.add(variable)
        for variable, operand in step.reads:
            uses.add(variable)
            if variable in dead:
                dead[variable] &= ~(operand.touched << operand.start)
        if step.may_read or step.may_write:
            uses.update(step.may_read, step.may_write)
            dead |= dict.fromkeys(dead.keys() & step.may_read, 0)
        for variable, _, whole in step.writes if partial else ():
            if whole:
                continue
            root = variables[variable]
            is_first = first_write[variable] is step
            if root.kind is Kind.TRANSIENT:
                starts = is_first
            else:
                is_dead = dead[variable] == span(root.bits or root.size)
                # A call reads its arguments implicitly, so one write must not kill another.
                is_dead = is_dead and (is_first or root.kind is not Kind.CALL_ARGUMENTS)
                starts = is_dead or (is_first and references.is_local(root))
            if starts:
                uses.discard(variable)
                kills.add(variable)
                if not _follows_kill(block, position, variable):
                    summary.starts.append((position, variable))
    for step in block if references.points_to.addressed else ():
        for source in step.instruction.srcs:
            taken = source.var if source.form is Form.ADDRESS else None
            if taken in references.index and taken.kind is not Kind.STAGING:
                _summarize_address(summary, references.index[taken], step, block)
    return summary


def _summarize_address(summary: _Summary, variable: int, at: Step, block: list[Step]) -> None:
    """Taking an address counts as a definition, and as a use unless a kill precedes it."""
    summary.defines.add(variable)
    if variable in summary.kills:
        killed = {
            *(s.instruction for s in block for v, _, whole in s.writes if v == variable and whole),
            *(block[position].instruction for position, v in summary.starts if v == variable),
        }
        if next(step for step in block if step is at or step.instruction in killed) is not at:
            return
    summary.uses.add(variable)


def _summarize_stack_call(summary: _Summary, references: References) -> None:
    for variable, at in references.index.items():
        if variable.kind is Kind.CALL_ARGUMENTS:
            summary.kills.add(at)
            (summary.uses if variable.name == "%arg" else summary.defines).add(at)


def _follows_kill(block: list[Step], position: int, variable: int) -> bool:
    while position and block[position - 1].instruction.opcode == opcodes.KILL:
        position -= 1
        if any(killed == variable for killed, _, _ in block[position].writes):
            return True
    return False


def _bits(indices: set[int]) -> int:
    return sum(1 << index for index in indices)


class _Solver:
    """A variable is live where it is used later and was defined on some earlier path."""

    def __init__(
        self, flow: ControlFlow, references: References, summaries: list[_Summary]
    ) -> None:
        variables = references.variables
        self._flow = flow
        self._inputs = _bits({at for at, v in enumerate(variables) if v.is_input})
        outputs = {at for at, v in enumerate(variables) if v.is_output}
        exposed = outputs.union(*(summary.uses for summary in summaries))
        self._outputs = _bits(outputs)
        self._uses = [_bits(summary.uses) for summary in summaries]
        self._kills = [_bits(summary.kills & exposed) for summary in summaries]
        self._defined = [_bits(summary.defines & exposed) for summary in summaries]
        self._in = [0] * len(summaries)
        self._out = [0] * len(summaries)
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
                live = out & ~self._kills[at] | self._uses[at]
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
