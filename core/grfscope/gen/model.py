"""The model: what the allocator would do with an input under some options."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from msgspec.structs import replace

from grfscope.gen.allocation import Allocation
from grfscope.gen.history import INPUT, History, Snapshot
from grfscope.gen.ir import Instruction, Program
from grfscope.options.overrides import no_such_value
from grfscope.options.settings import Options, passes_of
from grfscope.support.collector import collector_paused
from grfscope.support.errors import GrfscopeError
from grfscope.target.machine import Machine
from grfscope.views.decisions import Decision
from grfscope.views.runs import Progress, no_progress

_KEPT_PER_PHASE = 2
_UNMODELLED = (
    "-adjustedrpe", "-dynamicSpillThreshold",
    "-debug", "-fastCompileRA", "-fasterRA", "-forceBCR", "-forcespills",
    "-hybridRAWithSpill", "-linearScan", "-newfailsafera", "-scatterSpill",
)  # fmt: skip


class Model:
    """Remembers its last results phase by phase, so that an edit reruns only what it affects."""

    def __init__(self, program: Program) -> None:
        self._start = Allocation(program)
        self._done: dict[str, dict[Hashable, Allocation]] = {}

    @collector_paused()
    def run(self, options: Options, progress: Progress = no_progress) -> History:
        self._check_overrides(options)
        decisions: list[Decision] = []
        state = self._start

        def advance(phase: Callable[[Allocation], None], *reads: str, code: Hashable = ()) -> None:
            nonlocal state
            done, visible = self._done.setdefault(phase.__name__, {}), options.only(*reads)
            if (key := (visible, code)) not in done:
                fork = state.fork(visible, progress)
                phase(fork)
                fork.progress = no_progress
                done[key] = fork
            state = done[key] = done.pop(key)
            while len(done) > _KEPT_PER_PHASE:
                del done[next(iter(done))]
            decisions.extend(state.context.decisions)

        first = ("address-spill", "flag-spill", "colour", "keep", "spill")
        advance(Allocation.enter, *first)
        entered = state.program
        advance(Allocation.rematerialize, *first, "remat", "waive")
        # Many settings of remat give the same code, so the later phases are keyed by that code.
        code = _fingerprint(state.program, entered)
        advance(Allocation.colour_again, *first, "split-scalars", code=code)
        spilling = ("split-scalars", "split-loops", "grf-spill", "spill-cleanup")
        advance(Allocation.finish, *first, *spilling, "fill-propagation", "allocate", code=code)
        return replace(state.history, options=options, decisions=decisions)

    def _check_overrides(self, options: Options) -> None:
        unknown = options.overrides.names
        for variable in self._start.program.variables if unknown else ():
            if variable.label in unknown and variable.precoloured is not None:
                raise GrfscopeError(f"{variable.label} has a fixed register, so it stays there")
            unknown.discard(variable.label)
        if unknown:
            raise no_such_value(min(unknown), [v.label for v in self._start.program.variables])


def run_model(program: Program, options: Options, progress: Progress = no_progress) -> History:
    return Model(program).run(options, progress)


def unmodelled_options(machine: Machine) -> list[str]:
    """Return a note for each finalizer option that changes allocation in a way that we lack."""
    return [
        f"The model does not follow the finalizer's option {option}, so its figures may be far off."
        for option in _UNMODELLED
        if machine.has(option)
    ]


def _fingerprint(program: Program, entered: Program) -> Hashable:
    """Describe the blocks that remat has changed."""

    def described(each: Instruction) -> Hashable:
        return each.id, each.copy_of, *[source.var.id for source in each.srcs if source.var]

    return tuple(
        (at, *map(described, block.instructions))
        for at, block in enumerate(program.blocks)
        if block is not entered.blocks[at]
    )


def stage_after(history: History, name: str) -> Snapshot:
    """Return a stage by its name, or the code at the point of a pass that changed nothing."""
    for stage in history.stages:
        if stage.name == name:
            return stage
    order = [spec.name for spec in passes_of("gen")]
    if name not in order:
        known = dict.fromkeys([INPUT, *order, *(stage.name for stage in history.stages)])
        raise GrfscopeError(f"there is no stage {name!r}; the stages are {', '.join(known)}")
    if name == order[-1]:
        return history.stages[-1]
    earlier = {INPUT, *order[: order.index(name)]}
    return [stage for stage in history.stages if stage.name in earlier][-1]
