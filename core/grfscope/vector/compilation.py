"""One run of the model on a group: the vector passes, their check, and the Gen passes."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from grfscope.gen.model import Model
from grfscope.gen.present.model_run import GenModelRun
from grfscope.options.settings import Options
from grfscope.support.errors import InputError
from grfscope.support.source_files import SourceSearch
from grfscope.target.machine import Machine
from grfscope.vector.editor import Context
from grfscope.vector.evaluator import Storage, check
from grfscope.vector.flow import Flow
from grfscope.vector.group import Group
from grfscope.vector.ir import Function
from grfscope.vector.llvm.metadata import Metadata
from grfscope.vector.lowering.kernel import Lowering, lower
from grfscope.vector.passes.cleanup import without_unreachable
from grfscope.vector.pipeline import INPUT, REGION_PASSES, Compiled, compile_group
from grfscope.vector.registers.allocation import VirtualAllocation
from grfscope.vector.registers.dump import RegisterDump, dump_of
from grfscope.vector.source_lines import Origins
from grfscope.views.checking import CheckResult
from grfscope.views.runs import Outcome, Progress, VectorFigures


def storage_of(allocation: VirtualAllocation) -> Storage:
    code = allocation.code
    reads = {head: code.reads(head) for head in code.bales}
    return Storage(allocation.register_of, reads, code.parts, code.results, code.accesses)


def differences(compiled: Compiled) -> CheckResult:
    """Compare the last stage with the input."""
    *_, last = compiled.stages.values()
    storage = storage_of(compiled.allocation) if compiled.allocation else None
    return check(compiled.stages[INPUT], last, storage, compiled.bindings)


class Compilation:
    def __init__(
        self,
        group: Group,
        context: Context,
        metadata: Metadata,
        machine: Machine,
        search: SourceSearch,
        progress: Progress,
    ) -> None:
        self.context, self.metadata, self.machine = context, metadata, machine
        self.compiled = compile_group(group, context, metadata, progress)
        self.origins = Origins(group, context.module, metadata, search)
        self.dump: RegisterDump | None = None
        self.lowering: Lowering | None = None
        self.gen: GenModelRun | None = None
        self._failure = self.compiled.failure
        progress("Checking the rewrites")
        self._differences = differences(self.compiled)
        if allocation := self.compiled.allocation:
            self.dump = dump_of(allocation, metadata)
            progress("Lowering")
            try:
                self.lowering = lower(
                    allocation, machine, Path(context.module.path), self.origins.line_of
                )
                self._model = Model(self.lowering.program)
            except InputError as error:
                self._failure = f"The code cannot be lowered to Gen IR: {error.cause}."

    def allocate(self, options: Options, progress: Progress) -> None:
        """Run the Gen passes."""
        if lowering := self.lowering:
            history = self._model.run(options, progress)
            self.gen = GenModelRun(history, lowering.notes, self.origins.source, progress)

    @property
    def outcome(self) -> Outcome:
        below = self.gen.outcome if self.gen else Outcome(failure=self._failure)
        above, dump = self._differences, self.dump
        # Sound vector passes do not verify a result whose allocation was never checked.
        checked = above + below.check if below.check else above if above.failures else None
        return replace(
            below,
            check=checked,
            vector=VectorFigures(dump.peak_bytes, dump.counts) if dump else None,
        )

    @cached_property
    def loop_depths(self) -> dict[int | None, int]:
        """The loop depth of each input instruction that is in a loop, by its id."""
        return {
            each.id: depth
            for function in self.compiled.stages[INPUT].functions
            for block, depth in zip(function.blocks, Flow(function).structure.depth, strict=True)
            for each in block.instructions
            if depth
        }

    def functions_after(self, stage: str) -> dict[str, Function]:
        """The region passes also run on the functions that are not in the group."""
        if stage == INPUT:
            return {}
        done = {each.name: each for each in self.compiled.stages[stage].functions}
        context = Context(self.context.module, self.context.target, self.context.options)
        context.declared = dict(self.context.declared)
        names = list(self.compiled.stages)
        passes = [REGION_PASSES[n] for n in names[: names.index(stage) + 1] if n in REGION_PASSES]
        for name, function in context.module.functions.items():
            if name not in done:
                done[name] = without_unreachable(function, context)
                for run in passes:
                    done[name] = run(done[name], context)
        return done
