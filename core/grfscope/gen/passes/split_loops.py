"""Split a spilled value's live range around a loop that has room, so the loop needs no fills."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grfscope.gen import opcodes
from grfscope.gen.analyses.accesses import constant_move, find_accesses
from grfscope.gen.analyses.augmentation import LaneLayout
from grfscope.gen.analyses.pressure import compute_pressure
from grfscope.gen.ir import Instruction, Kind, Operand, Program, Variable
from grfscope.gen.passes.colour.colouring import Colouring
from grfscope.gen.passes.context import Context
from grfscope.support.control_flow import NaturalLoop
from grfscope.views.decisions import Verdict
from grfscope.views.stage import Role

SplitTemporaries = dict[Variable, set[int]]
"""For each split temporary, the ids of the copies into and out of its loop."""

_NEAR_PEAK = 0.98


class LoopSplits(NamedTuple):
    program: Program
    temporaries: SplitTemporaries
    constants: set[int]
    """The ids of the moves that set a constant before a loop. Its temporary needs no slot."""
    confined: set[Variable]
    """The temporaries of values that no code outside their loop refers to."""
    copied_dead: set[Variable]
    """The values that are copied into or out of a loop where they are not live."""


def split_around_loops(colouring: Colouring, context: Context) -> LoopSplits:
    program = colouring.liveness.program
    if not context.flow.loops or context.switched_off("split-loops", "-nosplitonspill"):
        return LoopSplits(program, {}, set(), set(), set())
    splitter = _Splitter(program, colouring, context)
    for variable in sorted(
        colouring.spilled, key=lambda each: (-colouring.cost(each), each.number)
    ):
        if (
            variable not in colouring.liveness.references.points_to.addressed
            and not context.is_pinned(variable)
        ):
            splitter.consider(variable)
    return LoopSplits(
        splitter.finish(), splitter.split_temps, splitter.constants, splitter.confined,
        splitter.copied_dead,
    )  # fmt: skip


class _Splitter:
    def __init__(self, program: Program, colouring: Colouring, context: Context) -> None:
        self._program, self._context, self._flow = program, context, context.loop_flow
        self._options, self._rules = context.options.split_loops, context.machine.rules
        self._liveness = colouring.liveness
        spilled = set(colouring.spilled)
        pressure = compute_pressure(colouring.liveness, context.demands.aligns, spilled)
        self._highest = pressure.highest
        after, starts = pressure.by_position.tolist(), colouring.liveness.table.starts.tolist()
        self._peak = {
            loop: max(max(after[starts[at] : starts[at + 1]], default=0) for at in loop.blocks)
            for loop in self._flow.loops
        }
        self._scalar_bytes: Counter[NaturalLoop] = Counter()
        self._blocks: dict[Variable | None, set[int]] = defaultdict(set)
        self._writes: dict[Variable | None, set[int]] = defaultdict(set)
        self._definitions: dict[Variable | None, list[Instruction]] = defaultdict(list)
        for access in find_accesses(program, spilled, colouring.liveness.table):
            variable, each = access.operand.var, access.instruction
            if each.is_real:
                self._blocks[variable].add(access.block)
                if access.operand is each.dst:
                    self._writes[variable].add(access.block)
                    self._definitions[variable].append(each)
        self.split_temps: SplitTemporaries = {}
        self.constants: set[int] = set()
        self.confined: set[Variable] = set()
        self.copied_dead: set[Variable] = set()
        self._added: list[Variable] = []
        self._renamed: dict[int, dict[Variable | None, Variable]] = defaultdict(dict)
        self._entering: dict[int, list[Instruction]] = defaultdict(list)
        self._leaving: dict[int, list[Instruction]] = defaultdict(list)

    def consider(self, variable: Variable) -> None:
        flow = self._flow
        loops = {flow.loops_of[at][0] for at in self._blocks[variable] if flow.loops_of[at]}

        def urgency(loop: NaturalLoop) -> tuple[int, ...]:
            return self._peak[loop], flow.tree_depth[loop.latch], loop.header, loop.latch

        chosen: list[NaturalLoop] = []
        for loop in sorted(loops, key=urgency, reverse=True):
            preheader = flow.preheader(loop)
            is_nested = any(loop.blocks & other.blocks for other in chosen)
            if self._rules.splits_skip_calls and not loop.blocks.isdisjoint(flow.calls):
                continue
            if preheader is not None and not is_nested and self._has_room(variable, loop):
                chosen.append(loop)
                self._split(variable, loop, preheader)

    def _has_room(self, variable: Variable, loop: NaturalLoop) -> bool:
        machine, options = self._context.machine, self._options
        peak, rows = self._peak[loop], machine.rows(variable.size)
        is_scalar = (
            variable.elements == 1 and self._context.demands.align(variable) < machine.grf_bytes
        )
        if is_scalar:
            name, limit = "scalar_margin", machine.grf_count - options.scalar_margin - 1
        else:
            size = sum(len(self._program.blocks[at].instructions) for at in loop.blocks)
            is_tight = size > options.large_loop and peak >= _NEAR_PEAK * self._highest
            name = (
                "large_share"
                if rows > 4
                else "medium_share"
                if rows > 2 or is_tight
                else "small_share"
            )
            limit = int(getattr(options, name) * machine.grf_count)
        if peak > limit:
            self._decide(
                "loop-full", Verdict.REFUSED, variable, loop,
                f"It gets no register for this loop: without the spilled values the loop needs "
                f"{peak}, and the limit is {limit}.",
                f"split-loops.{name}", pressure=peak, limit=limit,
            )  # fmt: skip
            return False
        if is_scalar:
            rows = self._scalar_bytes[loop] // machine.grf_bytes
            self._scalar_bytes[loop] += variable.size - rows * machine.grf_bytes
        for other in self._flow.loops:
            self._peak[other] += rows * (other.blocks <= loop.blocks)
        inner = max(peak for each, peak in self._peak.items() if each.blocks <= loop.blocks)
        for other in self._flow.loops if rows else ():
            if other.blocks >= loop.blocks:
                self._peak[other] = max(self._peak[other], inner)
        return True

    def _split(self, variable: Variable, loop: NaturalLoop, preheader: int) -> None:
        flow = self._flow
        is_written = bool(self._writes[variable] & loop.blocks)
        exits = flow.exits(loop)
        function_of, calls = self._context.flow.function_of, self._context.flow.calls
        function = function_of[loop.header]
        is_in_callee = any(function_of[at] is not function for at in self._blocks[variable])
        is_live = all(
            self._liveness.is_live_in(at, variable) for at in (loop.header, *exits[:is_written])
        )
        if is_in_callee and not loop.blocks.isdisjoint(calls):
            text = "It gets no register for this loop: a subroutine uses it too."
            self._decide("loop-calls", Verdict.REFUSED, variable, loop, text)
        elif is_written and not (len(exits) == 1 and loop.blocks.issuperset(flow.preds[exits[0]])):
            text = "It gets no register for this loop, which writes it and has no single exit."
            self._decide("loop-exits", Verdict.REFUSED, variable, loop, text)
        elif self._rules.splits_only_live_values and not is_live:
            text = "It gets no register for this loop: it is not live both before and after it."
            self._decide("loop-dead", Verdict.REFUSED, variable, loop, text)
        else:
            self._hold(variable, loop, preheader, exits[0] if is_written else None)
            if not is_live:
                self.copied_dead.add(variable)

    def _hold(
        self, variable: Variable, loop: NaturalLoop, preheader: int, exit_: int | None
    ) -> None:
        """Put a temporary in the variable's place. `exit_` is given if the loop writes it."""
        context, blocks = self._context, self._program.blocks
        align, last = context.demands.align(variable), blocks[preheader].instructions[-1]
        made = context.builder.variable(Kind.SPLIT, variable, variable.size, variable.type, align)
        self._added.append(made)
        if self._blocks[variable] <= loop.blocks:
            self.confined.add(made)
        for at in loop.blocks:
            self._renamed[at][variable] = made
        move = constant_move(variable, self._definitions[variable], context.machine)
        if move is not None and move.dst is not None and exit_ is None:
            repeated = context.builder.repeat(move, last, move.dst.moved(made, move.dst.start))
            self._entering[preheader].append(repeated)
            self.constants.add(repeated.id)
            how = "set to its constant before the loop"
        else:
            copies = list(self._copy(made, variable, last))
            self._entering[preheader] += copies
            if exit_ is not None:
                back = list(self._copy(variable, made, blocks[exit_].instructions[0]))
                self._leaving[exit_][:0] = reversed(back)  # IGC puts each at the block's start.
                copies += back
            self.split_temps[made] = {each.id for each in copies}
            how = f"filled before the loop{' and spilled after it' * (exit_ is not None)}"
        text = (
            f"A split temporary holds it in this loop, which then needs {self._peak[loop]} "
            f"registers; it is {how}."
        )
        self._decide("around-loop", Verdict.SPLIT, variable, loop, text)

    def _copy(self, target: Variable, source: Variable, near: Instruction) -> Iterator[Instruction]:
        machine, done = self._context.machine, 0
        layout = self._context.demands.layouts.get(target.parent or target)
        most = 2 * machine.grf_bytes
        is_masked = layout is LaneLayout.DWORD and target.size in (machine.grf_bytes, most)
        most = min(most, 4 * machine.simd) if is_masked else most
        while (left := target.size - done) > 0:
            size = min(1 << (left.bit_length() - 1), most if left >= machine.grf_bytes else 16)
            type_, element = (
                ("f", 4) if size >= machine.grf_bytes else ("w", 2) if size > 1 else ("ub", 1)
            )
            move = self._context.builder.move(
                near, Role.COPY, (target, done), (source, done), type_, size // element
            )
            move.no_mask = not is_masked
            done += size
            yield move

    def finish(self) -> Program:
        code = [block.instructions for block in self._program.blocks]
        for at in {*self._renamed, *self._entering, *self._leaving}:
            block = self._program.blocks[at]
            instructions = _rename(block.instructions, self._renamed.get(at, {}))
            first = 0
            while first < len(instructions) and instructions[first].opcode in (
                opcodes.LABEL,
                "join",
            ):
                first += 1
            last = max(len(instructions) - (block.last_opcode in opcodes.FLOW), first)
            code[at] = [
                *instructions[:first], *self._leaving.get(at, ()), *instructions[first:last],
                *self._entering.get(at, ()), *instructions[last:],
            ]  # fmt: skip
        return self._program.with_code(code, self._added)

    def _decide(
        self,
        rule: str,
        verdict: Verdict,
        variable: Variable,
        loop: NaturalLoop,
        text: str,
        option: str | None = None,
        **numbers: float,
    ) -> None:
        at = self._program.blocks[loop.header].instructions[0]
        self._context.decide(
            "split-loops", rule, verdict, text, variable, at, loop.header, option, None, **numbers
        )


def _rename(
    block: Sequence[Instruction], names: dict[Variable | None, Variable]
) -> list[Instruction]:
    def change(operand: Operand) -> Operand:
        return operand.moved(names[operand.var], operand.start) if operand.var in names else operand

    return [each.mapped(change) if each.names_any(names) else each for each in block]
