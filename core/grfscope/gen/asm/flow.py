"""Control flow of final code, where callees are in the same listing as the kernel."""

from __future__ import annotations

from grfscope.gen import opcodes
from grfscope.gen.analyses.cfg import ControlFlow, Nesting
from grfscope.gen.asm.code import AsmOp, CodeBlock, Listing, Reach, RegAccess
from grfscope.gen.asm.declares import CALL_REGISTERS
from grfscope.gen.ir import Block, Instruction, Program
from grfscope.support.control_flow import predecessors
from grfscope.target.regions import span
from grfscope.target.types import File

_MOST_ARGUMENT_REGISTERS = 32


class AsmFlow:
    """A subroutine shares its caller's registers. A stack call follows the calling convention."""

    def __init__(self, listing: Listing) -> None:
        blocks = listing.blocks
        self.stack_calls = [
            last
            for block in blocks
            if (last := last_op(listing, block)).opcode in ("call", "calla")
            and ("FCALL" in block.tags or "CALL" not in block.tags)
        ]
        outside = set(self.stack_calls)
        ends: list[str] = []
        edges: list[tuple[int, ...]] = []
        for at, block in enumerate(blocks):
            last = last_op(listing, block)
            if last in outside:
                ends.append(opcodes.STACK_CALL)
                edges.append((at + 1,) if at + 1 < len(blocks) else ())
            else:
                ends.append("return" if last.opcode == "ret" else last.opcode)
                edges.append(block.succs)
        preds = predecessors(edges)
        outline = [
            Block(at, [Instruction(at, at, end, end)], tuple(preds[at]), edges[at])
            for at, end in enumerate(ends)
        ]
        self.outline = Program(listing.header.name, listing.machine, (), outline)
        """The blocks, each with nothing but its last opcode."""
        self.control = control = ControlFlow(self.outline)
        direct = {
            at: succ
            for at, block in enumerate(blocks)
            if ends[at] == opcodes.STACK_CALL
            for succ in block.succs
            if control.function_of[succ] is not control.function_of[at]
        }
        self.nesting = Nesting(control, control.calls | direct)
        called = {0, *control.calls.values()}
        self.stack_functions = [
            function
            for function in control.functions
            if function.entry not in called and any(ends[at] == "return" for at in function.exits)
        ]
        self.succs: list[list[int]] = [list(succs) for succs in control.succs]
        """Edges that enter subroutines, and leave them for every return site."""
        for at, entry in control.calls.items():
            self.succs[at] = [entry]
            for exit_ in control.function_of[entry].exits:
                self.succs[exit_].append(at + 1)
        self.stack_returns = [
            last_op(listing, blocks[at])
            for function in self.stack_functions
            for at in function.exits
            if ends[at] == "return"
        ]
        self._add_convention(listing)

    def _add_convention(self, listing: Listing) -> None:
        """Arguments and results are the values in their registers that nothing else reads."""
        space = listing.space
        registers = space.whole[File.GRF]
        for op in self.stack_returns:
            op.reads += (RegAccess("", registers, registers, 4, Reach.UNREAD),)
        found = [listing.named[name][0] for name in CALL_REGISTERS if listing.named.get(name)]
        if len(found) < 2 or found[0].start is None or not self.stack_calls:
            return
        most = _MOST_ARGUMENT_REGISTERS * space.grf_bytes
        arguments, results = (
            span(size) << found[0].start & registers for size in (most, min(found[1].size, most))
        )
        for op in self.stack_calls:
            op.reads += (RegAccess("", arguments, arguments, 4, Reach.UNREAD),)
            if results:
                op.writes += (RegAccess("", results, space.widened(results), 4),)


_NOTHING = AsmOp("", "")


def last_op(listing: Listing, block: CodeBlock) -> AsmOp:
    """Return the block's branch, which padding may follow, or else its last instruction."""
    for op in reversed(listing.ops[max(block.start, block.end - 4) : block.end]):
        if op.opcode not in (opcodes.LABEL, "nop", "sync"):
            return op
    return _NOTHING
