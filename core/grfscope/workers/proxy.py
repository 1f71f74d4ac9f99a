"""A kernel and its runs, by calls to the process that holds them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from operator import methodcaller
from threading import Thread
from typing import TypeVar
from weakref import WeakSet, finalize

from msgspec import Struct, field

from grfscope.gen.kernel import GenKernel
from grfscope.options.settings import Options
from grfscope.views.asking import RunElsewhere
from grfscope.views.lazy_decisions import WithReplay
from grfscope.views.runs import Explanation, Progress, Run, Runner, no_progress
from grfscope.views.stage import StageView
from grfscope.workers.child import Kind
from grfscope.workers.held import Digest, ask_run, replayed_decisions, start_run, view_of
from grfscope.workers.process import WAITING, Process

_Result = TypeVar("_Result")
_ADVICE = "Reload (F5) to start another."
_KERNEL_MODULES = (
    "grfscope.workers.held", "grfscope.gen.asm.run", "grfscope.gen.final.run",
    "grfscope.gen.replay", "grfscope.queries.curves",
)  # fmt: skip
_spare: list[Process] = []


def expect_large_kernel() -> None:
    """Start the process of the next `RemoteKernel` now, so that its imports are done by then."""
    if not _spare:
        _spare.append(Process(_ADVICE, _KERNEL_MODULES))


class _Claim(Struct, eq=False, weakref=True):
    """The process keeps a run for as long as its claim lives."""

    process: Process
    key: int = field(default_factory=count().__next__)

    def ask(self, question: Callable[[Run], _Result]) -> _Result:
        return self.process.call(Kind.SHORT, partial(ask_run, self.key, question), WAITING.get())


class RemoteKernel(Runner):
    """A process that has died is replaced at the next request."""

    def __init__(self, kernel: GenKernel) -> None:
        self.facts = kernel.facts
        self.process = _spare.pop() if _spare else Process(_ADVICE)
        self._kernel = kernel
        self._claims: WeakSet[_Claim] = WeakSet()
        self._recorded: dict[Process, Run | None] = {}

    def work_ahead(self, progress: Progress, options: Options | None = None) -> None:
        self._run(partial(GenKernel.work_ahead_for_panes, options=options), progress)

    def preview(self, progress: Progress = no_progress) -> Run | None:
        return self._run(GenKernel.preview, progress)

    def recorded(self, progress: Progress = no_progress) -> Run | None:
        if self.process not in self._recorded or not self.process.is_alive:
            run = self._run(GenKernel.recorded, progress)
            self._recorded = {self.process: run}
        return self._recorded[self.process]

    def model(self, options: Options, progress: Progress = no_progress) -> Run | None:
        return self._run(partial(GenKernel.model, options=options), progress)

    def _run(self, make_run: Callable[..., Run | None], progress: Progress) -> Run | None:
        if not self.process.is_alive:
            self.process = Process(_ADVICE)
        claim = _Claim(self.process)
        self._claims.add(claim)
        in_use = {each.key for each in self._claims}
        kernel = self._kernel.facts, self._kernel.machine, self._kernel.files
        work = partial(start_run, *kernel, make_run, claim.key, in_use)
        digest = claim.process.call(Kind.LONG, work, progress)
        return None if digest is None else RemoteRun(claim, digest)


class RemoteRun(RunElsewhere):
    """Implements `runs.Run`. What the `Digest` lacks is fetched when it is asked for."""

    def __init__(self, claim: _Claim, digest: Digest) -> None:
        self.origin, self.outcome, self.effects = digest.origin, digest.outcome, digest.effects
        self.stages, self.decisions, self.values = digest.stages, digest.decisions, digest.values
        self.main_stage, self.final_stage = digest.main_stage, digest.final_stage
        self.costliest_spill = digest.costliest_spill
        if digest.has_replay:
            self.decisions = WithReplay(digest.decisions, partial(claim.ask, replayed_decisions))
        self._claim = claim
        self._views: dict[str, StageView] = {}
        finalize(self, _free_gradually, digest, self._views).atexit = False

    @property
    def is_lost(self) -> bool:
        """Its process has ended, so it can answer nothing more."""
        return not self._claim.process.is_alive

    def view(self, stage: str) -> StageView:
        if stage not in self._views:
            view, values = self.ask(partial(view_of, stage, len(self.values)))
            self.values = values or self.values
            self._views.setdefault(stage, view)
        return self._views[stage]

    def explain(self, value: int, stage: str | None = None) -> Explanation:
        explanation: Explanation = self.ask(methodcaller("explain", value, stage))
        return explanation

    def text(self, stage: str) -> str:
        return str(self.ask(methodcaller("text", stage)))

    def ask(self, question: Callable[[Run], _Result]) -> _Result:
        return self._claim.ask(question)


def _free_gradually(digest: Digest, views: Mapping[str, StageView]) -> None:
    """A list frees its items in one step, during which no other thread can run."""

    def drain() -> None:
        while items:
            items.pop()

    items: list[object] = [*digest.values.values(), *digest.decisions]
    for view in views.values():
        items += [*view.lines, *view.ranges]
    Thread(target=drain, daemon=True).start()
