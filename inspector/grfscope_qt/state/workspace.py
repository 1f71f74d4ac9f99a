"""What is open: the kernel, the options, the run and the stage. Panes listen to it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain

from msgspec import Struct, field
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from grfscope import loading
from grfscope.options.overrides import ValueOverrides
from grfscope.options.settings import Options
from grfscope.queries.agreement import share_ids
from grfscope.support.errors import GrfscopeError
from grfscope.views.locations import Charge
from grfscope.views.runs import Kernel, Level, Opened, Progress, Run
from grfscope.views.stage import Origin
from grfscope.workers.proxy import RemoteKernel, RemoteRun
from grfscope_qt.state.history import History
from grfscope_qt.state.selection import SelectionModel
from grfscope_qt.state.worker import Worker
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.viewdata.stage_data import StageData, opening_stage, prepare
from grfscope_qt.viewdata.wording import NO_CODE

COMPILE, _SHOW, _COUNTERPART = "compile", "show", "counterpart"
_NO_RECORD = "These files hold only the allocator's input, not what the compiler made of it."
_NO_INPUT = (
    "The model needs the allocator's input: a .visaasm, or the .g4 from before allocation. "
    "`grfscope capture -- COMMAND` gets both."
)


class _State(Struct, frozen=True):
    """What the user asked for, and the runs that are known for it."""

    options: Options
    origin: Origin = Origin.RECORDED
    opened: Opened = field(default_factory=lambda: Opened(()))
    kernel: Kernel | None = None
    stage: str | None = None
    """None shows the stage that the run opens on."""
    runs: dict[Origin, Run | None] = field(default_factory=dict)
    """None for a run that the files cannot give. One not tried yet is absent."""


class Workspace(QObject):
    """A request takes effect as a whole, or not at all if it fails or is cancelled."""

    requested = Signal()
    """The kernel, options or origin that the controls should show have changed."""
    stage_changed = Signal()
    runs_changed = Signal()
    """The run that is not shown has arrived."""
    failed = Signal(str)
    stopped = Signal()
    """The user has cancelled all work."""
    sources_wanted = Signal()
    """The user wants to say where the source files are."""
    editor_wanted = Signal(object)
    """The user wants this Location in the editor."""

    def __init__(self, options: Options, *, use_model: bool = True) -> None:
        super().__init__()
        self.worker = Worker()
        self.selection = SelectionModel()
        self.history = History()
        self.use_model = use_model
        self.stage_data: StageData | None = None
        self.charge = Charge.OWN_LINE
        self._settled = self._wanted = _State(options)
        self._pending_done: Callable[[], None] | None = None
        """The `done` callback of the request whose preview is shown."""

    @property
    def opened(self) -> Opened:
        return self._settled.opened

    @property
    def kernel(self) -> Kernel | None:
        return self._wanted.kernel

    @property
    def level(self) -> Level:
        """Which pipeline the kernel goes through."""
        return self.kernel.facts.level if self.kernel else Level.GEN

    @property
    def options(self) -> Options:
        return self._wanted.options

    @property
    def shown_options(self) -> Options:
        """Those of the finished runs, while `options` may be a request under way."""
        return self._settled.options

    @property
    def origin(self) -> Origin:
        return self._wanted.origin

    @property
    def stage(self) -> str | None:
        """The stage that was asked for."""
        data = self.stage_data
        return self._wanted.stage or (opening_stage(data.run) if data else None)

    def run(self, origin: Origin) -> Run | None:
        """Return a finished run of the shown kernel under the shown options."""
        return self._settled.runs.get(origin)

    def lacks(self, origin: Origin) -> str | None:
        """Say why the kernel has no such run, if that is known."""
        if origin is Origin.MODEL and not self.use_model:
            return "The model is switched off by --no-model."
        kernel, runs = self._settled.kernel, self._settled.runs
        if origin is Origin.RECORDED:
            return _NO_RECORD if runs.get(origin, True) is None else None
        lacks_input = kernel is not None and not kernel.has_model
        return _NO_INPUT if lacks_input or runs.get(origin, True) is None else None

    def open(
        self,
        load: Callable[[Progress], Opened],
        kernel: str | None = None,
        done: Callable[[], None] | None = None,
        fail: Callable[[str], None] | None = None,
        options: Options | None = None,
    ) -> None:
        """Show the named kernel, or the only one. Of several, none is read until it is chosen."""
        blank, former = self._blank(options), self.kernel
        self.worker.cancel(COMPILE)

        def resolve(progress: Progress) -> _State:
            opened = load(progress)
            again = [each for each in opened.kernels if _is_again(each, former, kernel)]
            first = _first_kernel(again or opened.kernels, kernel)
            return self._on(replace(blank, opened=opened), first)

        self._submit(resolve, "Opening", done, fail)

    def add(self, load: Callable[[Progress], Opened]) -> None:
        """Open more kernels beside those that are open, and show the first of them."""
        blank, opened = self._blank(), self.opened

        def resolve(progress: Progress) -> _State:
            more = load(progress)
            both = Opened(opened.kernels + more.kernels, opened.problems + more.problems)
            return replace(blank, opened=both, kernel=more.kernels[0])

        self._submit(resolve, "Opening")

    def show_kernel(self, kernel: Kernel) -> None:
        if kernel.summary.can_open:
            self._request(self._on(replace(self._blank(), opened=self.opened), kernel), "Reading")
        else:
            self._refuse(NO_CODE)

    def show_origin(self, origin: Origin) -> None:
        is_due = origin is not self.origin or (self.stage_data and self.stage_data.is_preview)
        if is_due and not self.lacks(origin):
            self._request(replace(self._wanted, origin=origin), f"Showing {origin}")

    def show_stage(self, stage: str) -> None:
        main = self.stage_data is not None and stage == opening_stage(self.stage_data.run)
        self._request(replace(self._wanted, stage=None if main else stage), f"Reading {stage}")

    def step_stage(self, step: int) -> None:
        if data := self.stage_data:
            names = [stage.name for stage in data.run.stages]
            index = names.index(self.stage if self.stage in names else data.view.name) + step
            if 0 <= index < len(names):
                self.show_stage(names[index])

    def set_charge(self, charge: Charge) -> None:
        self.charge = charge
        if self.stage_data:
            self.stage_data = self.stage_data.charged(charge)
            self.stage_changed.emit()

    def set_options(self, options: Options) -> None:
        """Switch to the model and run it again."""
        if options == self.options:
            return
        if reason := self.lacks(Origin.MODEL):
            self._refuse(reason)
            return
        runs = dict(self._wanted.runs)
        runs.pop(Origin.MODEL, None)
        state = replace(self._wanted, options=options, origin=Origin.MODEL, runs=runs)
        self._request(state, "Running the model")

    def apply(self, kernel: Kernel, options: Options) -> None:
        """Show the model's run under these options, of this kernel or of a variant of it."""
        if kernel is self.kernel:
            self.set_options(options)
            return
        opened = self.opened
        if kernel not in opened.kernels:
            opened = replace(opened, kernels=(*opened.kernels, kernel))
        origin = Origin.MODEL if self.use_model else Origin.RECORDED
        self._request(_State(options, origin, opened, kernel), "Running the model")

    def fetch_counterpart(self) -> None:
        """Work out the run that is not shown, unless it is known or a request is under way."""
        state, kernel = self._settled, self._settled.kernel
        origin = _opposite(state.origin)
        busy = self.worker.has(_SHOW) or self.worker.has(_COUNTERPART)
        if kernel is None or busy or origin in state.runs or self.lacks(origin):
            return

        def work(progress: Progress) -> Run | None:
            if run := _run(kernel, origin, state.options, progress):
                run.values.values()  # This describes them here, and not in the GUI thread.
            return run

        def finish(run: Run | None) -> None:
            self._settled = self._wanted = replace(state, runs={**state.runs, origin: run})
            self.runs_changed.emit()

        self.worker.submit(
            _COUNTERPART,
            work,
            finish,
            self.failed.emit,
            label="Running the model" if origin is Origin.MODEL else "Reading the recorded run",
        )

    def cancel(self) -> None:
        """Abandon the request under way, and put the controls back to what the panes show."""
        self.worker.cancel(_SHOW)
        self.worker.cancel(_COUNTERPART)
        self._wanted = self._settled
        self._stop_waiting()
        self.requested.emit()
        self._call_done()

    def stop(self) -> None:
        self.worker.cancel(COMPILE)
        self.cancel()
        self.stopped.emit()

    def _blank(self, options: Options | None = None) -> _State:
        """Overrides name the values of one kernel, so they do not go on to the next."""
        if options is None and self.kernel:
            options = self.options.with_overrides(ValueOverrides())
        options = options or self.options
        edited = self.use_model and options != Options()
        return _State(options, Origin.MODEL if edited else Origin.RECORDED)

    def _on(self, blank: _State, kernel: Kernel | None) -> _State:
        is_what_if = self.use_model and kernel is not None and kernel.facts.is_what_if
        return replace(blank, kernel=kernel, origin=Origin.MODEL if is_what_if else blank.origin)

    def _refuse(self, reason: str) -> None:
        self.requested.emit()
        self.failed.emit(reason)

    def _request(self, state: _State, label: str) -> None:
        if state.kernel is not None:
            self._wanted = state
            self._submit(lambda _: state, label)
        self.requested.emit()

    def _submit(
        self,
        resolve: Callable[[Progress], _State],
        label: str,
        done: Callable[[], None] | None = None,
        fail: Callable[[str], None] | None = None,
    ) -> None:
        def finish(result: tuple[_State, StageData | None]) -> None:
            self._settle(*result)
            self._pending_done = done or self._pending_done
            self._call_done()

        def take_preview(state: _State, data: StageData) -> None:
            self._settle(state, data)
            self._pending_done = done

        def work(progress: Progress) -> tuple[_State, StageData | None]:
            state = resolve(progress)
            if first := _preview(state.kernel, former, progress):
                self.worker.hand_over(_SHOW, progress, partial(take_preview, state, first))
            return _build(state, use_model, progress)

        def give_up(message: str) -> None:
            self.cancel()
            (fail or self.failed.emit)(message)

        use_model, former = self.use_model, self._settled.kernel
        self.worker.cancel(_COUNTERPART)
        self.worker.submit(_SHOW, work, finish, give_up, label=label)

    def _call_done(self) -> None:
        done, self._pending_done = self._pending_done, None
        if done:
            done()

    def _settle(self, state: _State, data: StageData | None) -> None:
        if state.kernel is not self._settled.kernel:
            self._pending_done = None
            for kernel in self.opened.kernels:
                if kernel is not state.kernel:
                    kernel.forget()
        old = self.stage_data
        if data is None:
            self.selection.restart(Selection())
        elif old is None or old.kernel is not data.kernel or self._is_untouched():
            self.selection.restart(_opening_selection(data))
        elif old.run is not data.run and share_ids(old.run, data.run):
            self.selection.carry(old, data)
        elif old.run is not data.run:
            name = old.name_of(self.selection.current.outside(old.run).value)
            self.selection.restart(_opening_selection(data, data.value_named(name)))
        self._settled = self._wanted = state
        self.stage_data = data and data.charged(self.charge)
        self.worker.holds_much = data is not None and isinstance(data.run, RemoteRun)
        self.requested.emit()
        self.stage_changed.emit()
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        if not self.worker.has(COMPILE):
            self.history.stop_waiting()

    def _is_untouched(self) -> bool:
        """Whether a preview is shown in which the user has selected nothing."""
        data, selection = self.stage_data, self.selection.current
        return data is not None and data.is_preview and selection == _opening_selection(data)


def _is_again(kernel: Kernel, former: Kernel | None, name: str | None) -> bool:
    """A reload stays with the attempt that was shown, unless another ships in its place now."""
    if former is None or not name == kernel.facts.name == former.facts.name:
        return False
    return (kernel.facts.path, kernel.facts.shipped) == (former.facts.path, former.facts.shipped)


def _first_kernel(kernels: Sequence[Kernel], name: str | None) -> Kernel | None:
    if name is not None:
        with suppress(GrfscopeError):  # After a reload, the kernel may be gone.
            kernels = loading.named_kernels(kernels, name)
    if len({kernel.facts.name for kernel in kernels}) > 1:
        return None
    kernel = loading.choose_kernel(kernels, None)
    return kernel if kernel.summary.can_open else None


def _opening_selection(data: StageData, value: int | None = None) -> Selection:
    """Select the peak and the costliest spill, or else a rematerialized or a large value."""
    view = data.view
    marked = (mark.value for marks in data.marks.values() for mark in marks)
    large = (holder.values[0].id for holder in data.by_source.at(view.peak_position))
    choices = chain((value, data.run.costliest_spill), marked, large)
    value = next((each for each in choices if each is not None), None)
    return Selection().at(view.lines[view.peak_position], value)


def _opposite(origin: Origin) -> Origin:
    return Origin.MODEL if origin is Origin.RECORDED else Origin.RECORDED


def _run(kernel: Kernel, origin: Origin, options: Options, progress: Progress) -> Run | None:
    return kernel.model(options, progress) if origin is Origin.MODEL else kernel.recorded(progress)


def _preview(kernel: Kernel | None, former: Kernel | None, progress: Progress) -> StageData | None:
    """Runs in the worker. A large kernel moves to a process, and shows its input first.

    After a save it does not: the panes of the compile before tell more than the bare input.
    """
    if kernel is None or kernel is former:
        return None
    kernel.set_apart(RemoteKernel)
    if _is_recompiled(kernel, former) or (run := kernel.preview(progress)) is None:
        return None
    return replace(prepare(kernel, run, run.main_stage), is_preview=True)


def _is_recompiled(kernel: Kernel, former: Kernel | None) -> bool:
    if former is None or former.facts.name != kernel.facts.name:
        return False
    return former.is_compiled and kernel.is_compiled


def _build(state: _State, use_model: bool, progress: Progress) -> tuple[_State, StageData | None]:
    """Runs in the worker. Falls back to the other origin where the files lack the wanted one."""
    kernel = state.kernel
    runs = {o: r for o, r in state.runs.items() if not (isinstance(r, RemoteRun) and r.is_lost)}
    if kernel is None:
        return state, None
    for origin in (state.origin, _opposite(state.origin)):
        if origin not in runs and (use_model or origin is Origin.RECORDED):
            runs[origin] = _run(kernel, origin, state.options, progress)
        if run := runs.get(origin):
            known = any(stage.name == state.stage for stage in run.stages)
            stage = state.stage if known and state.stage else opening_stage(run)
            progress(f"Preparing {stage}")
            return replace(state, origin=origin, runs=runs), prepare(kernel, run, stage)
    hint = "" if use_model else ", and --no-model forbids the model"
    raise GrfscopeError(f"{kernel.facts.path}: there is no recorded run to show{hint}")
