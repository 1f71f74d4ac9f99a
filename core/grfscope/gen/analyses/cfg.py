"""What Gen code adds to a control-flow graph: subroutines, loop weights and divergence."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.ir import Instruction, Program
from grfscope.support.control_flow import FlowGraph, NaturalLoop, postorder


class Function(Struct, frozen=True, eq=False):
    entry: int
    blocks: tuple[int, ...]
    exits: tuple[int, ...]


class ControlFlow(FlowGraph):
    """It depends only on blocks, edges and branches, so most passes leave it valid."""

    def __init__(self, program: Program, has_functions: bool = True) -> None:
        blocks = program.blocks
        self._program = program
        self.calls = {
            at: block.succs[0]
            for at, block in enumerate(blocks if has_functions else ())
            if block.last_opcode == "call" and block.succs and at + 1 < len(blocks)
        }
        """The callee's entry for each block that calls. The next block is where it returns."""
        # The edges stay within a function: they step over calls.
        succs = [block.succs for block in blocks]
        for at, block in enumerate(blocks if has_functions else ()):
            if at in self.calls or block.last_opcode == "return":
                succs[at] = (at + 1,) if at in self.calls else ()
        super().__init__(succs, entries=(0, *sorted(set(self.calls.values()))))
        self.functions = self._find_functions()
        """Callers before their callees, the kernel first."""
        self.function_of = {at: each for each in self.functions for at in each.blocks}

    def callees(self, function: Function) -> list[Function]:
        return [self.function_of[self.calls[at]] for at in function.blocks if at in self.calls]

    @cached_property
    def without_functions(self) -> ControlFlow:
        """The graph in which a call is a jump, and a return leads back to every caller."""
        return _CallsAsJumps(self._program, has_functions=False) if self.calls else self

    @cached_property
    def nesting(self) -> Nesting:
        return Nesting(self, self.calls)

    @cached_property
    def jumps_back(self) -> list[tuple[int, int]]:
        """The edges within a function that lead up the listing. Not all of them close a loop."""
        return [(at, succ) for at, succs in enumerate(self.succs) for succ in succs if succ <= at]

    @cached_property
    def is_reducible(self) -> bool:
        """Whether each cycle of the kernel has one entry. IGC does not ask this of subroutines."""
        return not self._irregular_back_edges(0)

    @cached_property
    def allocator_loops(self) -> list[NaturalLoop]:
        """The loops for spill costs, remat and intervals.

        If a cycle of the kernel has two entries, IGC drops them all. In a subroutine, it takes such
        a cycle for a loop that also has all blocks on the way to the second entry.
        """
        if not self.is_reducible:
            return []
        return self.loops + [
            NaturalLoop(header, latch, frozenset(self._walk_loop(header, latch)))
            for function in self.functions[1:]
            for latch, header in self._irregular_back_edges(function.entry)
        ]

    def allocator_loops_of(self, block: int) -> list[NaturalLoop]:
        return self._allocator_loops_of[block]

    def _irregular_back_edges(self, entry: int) -> list[tuple[int, int]]:
        """Return a function's edges that close a cycle with more than one entry."""
        finished = {at: n for n, at in enumerate(postorder(self.succs, [entry]))}
        return [
            (at, succ)
            for at, n in finished.items()
            for succ in self.succs[at]
            if finished[succ] >= n and not self.dominates(succ, at)
        ]

    @cached_property
    def weight_depth(self) -> list[int]:
        """The loop depth for spill costs. As in IGC, a block counts once per visit."""
        loops = self.allocator_loops
        return self._count_blocks(self._walk_loop(loop.header, loop.latch) for loop in loops)

    @cached_property
    def loops_of(self) -> list[list[NaturalLoop]]:
        """The loops around each block, innermost first."""
        return self._by_block(self.loops)

    @cached_property
    def tree_depth(self) -> list[int]:
        """The level of each block's innermost loop. Two back edges to one header can nest."""
        return [sum(around[0].blocks <= each.blocks for each in around) for around in self.loops_of]

    @cached_property
    def _allocator_loops_of(self) -> list[list[NaturalLoop]]:
        loops = self.allocator_loops
        return self.loops_of if loops == self.loops else self._by_block(loops)

    def _by_block(self, loops: list[NaturalLoop]) -> list[list[NaturalLoop]]:
        around: list[list[NaturalLoop]] = [[] for _ in self.succs]
        for loop in sorted(loops, key=lambda loop: len(loop.blocks)):
            for at in loop.blocks:
                around[at].append(loop)
        return around

    def exits(self, loop: NaturalLoop) -> list[int]:
        return sorted({succ for at in loop.blocks for succ in self.succs[at]} - loop.blocks)

    def preheader(self, loop: NaturalLoop) -> int | None:
        """Return the one block that enters the loop, if it leads nowhere else."""
        outside = [at for at in self.preds[loop.header] if at not in loop.blocks]
        if len(outside) != 1 or len(self.succs[outside[0]]) != 1 or outside[0] in self.calls:
            return None
        return outside[0]

    @cached_property
    def divergent(self) -> list[bool]:
        """Whether some lanes may be inactive in each block."""
        blocks = self._program.blocks
        if any(block.last_opcode == opcodes.STACK_RETURN for block in blocks):
            return [True] * len(blocks)
        divergent = [False] * len(blocks)
        joins = self._joins()
        for function in self.functions:
            sites = (at for at, entry in self.calls.items() if entry == function.entry)
            if any(divergent[at] or blocks[at].instructions[-1].predicate for at in sites):
                for at in function.blocks:
                    divergent[at] = True
            else:
                self._mark_divergent(function.blocks, joins, divergent)
        return divergent

    def _joins(self) -> dict[int, tuple[int, bool]]:
        """Return each branch's reconvergence block, and whether its lanes can diverge."""
        blocks = self._program.blocks
        labelled = {b.instructions[0].mnemonic: at for at, b in enumerate(blocks) if b.instructions}
        joins = {}
        for at, block in enumerate(blocks):
            if block.last_opcode in ("goto", "break", "if", "while") and block.succs:
                branch = block.instructions[-1]
                target = max(block.succs)
                if min(block.succs) <= at:
                    target = at + 1
                elif branch.opcode == "if" and branch.srcs:
                    target = labelled.get(branch.srcs[-1].text, target)
                joins[at] = target, _diverges(branch)
        return joins

    def _mark_divergent(
        self, blocks: Sequence[int], joins: dict[int, tuple[int, bool]], divergent: list[bool]
    ) -> None:
        def extend(until: int, at: int) -> int:
            join, diverges = joins.get(at, (0, False))
            return max(until, join) if diverges or at < until else until

        until = -1
        for at in blocks:
            for latch in (pred for pred in self.preds[at] if pred >= at):
                # Lanes that leave a loop early are inactive from its header on.
                ahead = until
                for inside in range(at, latch + 1):
                    ahead = extend(ahead, inside)
                until = ahead if latch < ahead else until
            divergent[at] = at < until
            until = extend(until, at)

    def _find_functions(self) -> list[Function]:
        owner = self.entry_of
        members: dict[int, list[int]] = {}
        for at in sorted(owner):
            members.setdefault(owner[at], []).append(at)
        calls: list[list[int]] = [[] for _ in self.succs]
        for at, entry in self.calls.items():
            calls[owner[at]].append(owner[entry])
        order = reversed(postorder(calls, members))
        return [
            Function(e, tuple(members[e]), tuple(at for at in members[e] if not self.succs[at]))
            for e in sorted(order, key=lambda entry: entry != 0)
        ]

    def _walk_order(self, at: int) -> Sequence[int]:
        return (at - 1,) if at - 1 in self.calls else self._program.blocks[at].preds


class _CallsAsJumps(ControlFlow):
    @cached_property
    def loops(self) -> list[NaturalLoop]:
        """A second call of a subroutine closes a cycle too, but that is no loop."""
        last = [block.last_opcode for block in self._program.blocks]
        return [each for each in super().loops if last[each.latch] not in ("call", "return")]


class Nesting:
    """Loop nesting across calls. It is for display: the allocator's rules stop at a call."""

    def __init__(self, flow: ControlFlow, calls: Mapping[int, int]) -> None:
        self._owner = flow.function_of
        self._callees = {at: self._owner[entry] for at, entry in calls.items()}
        self._graph: list[list[int]] = [[] for _ in flow.succs]
        """For the entry of each function, those of the functions that it calls."""
        for at, called in self._callees.items():
            self._graph[self._owner[at].entry].append(called.entry)
        self.depth = list(flow.depth)
        """Of each block. A function starts at the depth of its deepest call site."""
        base = dict.fromkeys(flow.functions, 0)
        order = postorder(self._graph, (each.entry for each in flow.functions))
        for function in map(self._owner.__getitem__, reversed(order)):
            start = base[function]
            for at in function.blocks:
                self.depth[at] += start
                if callee := self._callees.get(at):
                    base[callee] = max(base[callee], self.depth[at])

    def called(self, body: Collection[int]) -> frozenset[int]:
        """Return the blocks of the functions that these blocks call, directly or not."""
        direct = (self._callees[at].entry for at in body if at in self._callees)
        reached = postorder(self._graph, direct)
        return frozenset(at for entry in reached for at in self._owner[entry].blocks)


def _diverges(branch: Instruction) -> bool:
    predicate = branch.predicate
    return predicate is not None and branch.lanes > 1 and not predicate.region
