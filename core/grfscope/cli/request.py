"""What the common flags ask for."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grfscope import loading
from grfscope.cli.output import STANDARD_OUTPUT, progress, say
from grfscope.loading.overwriting import refuse_input, refuse_same
from grfscope.options.settings import OPTIONS, Options, options_of, passes_of
from grfscope.saved.workspace import SavedWorkspace, is_workspace, read_workspace
from grfscope.support.collector import stop_collecting
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.numbers import count
from grfscope.views.runs import Kernel, Opened, Overrides, Run

NOTHING_RECORDED = "it records nothing that the compiler did, and --no-model hides the model"


class Request:
    """A workspace stands for the inputs, target, build and options that it stores. Flags win."""

    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self.stored = stored = _stored(arguments)
        self.paths = stored.paths
        self.source_dirs: tuple[Path, ...] = (*arguments.source_dirs, *stored.source_dirs)
        self.samples: Path | None = arguments.samples
        self.use_model: bool = not arguments.no_model
        first = stored.options if self.use_model else Options()
        self.sets_options = first != Options() or any(
            (arguments.settings, arguments.passes, arguments.files, arguments.overrides)
        )
        self.options = _options(arguments, first)
        given = arguments.platform, arguments.simd, arguments.grf, arguments.finalizer_options
        edits = tuple(arguments.switches), tuple(arguments.unroll)
        self.overrides = stored.overrides | Overrides(*given, *edits)
        self.build = replace(
            stored.build,
            compiler=arguments.compiler or stored.build.compiler,
            device=arguments.device or stored.build.device,
            build_options=arguments.build_options or stored.build.build_options,
            recompile=(arguments.kernel or "*",) if arguments.recompile else stored.build.recompile,
        )
        if (output := getattr(arguments, "output", None)) and output != STANDARD_OUTPUT:
            self._protect_from(output)

    def _protect_from(self, output: Path) -> None:
        arguments = self._arguments
        for path in arguments.paths:
            refuse_same(output, path, "this input")
        for path in arguments.files:
            refuse_same(output, path, "this option file")
        for role in ("baseline", "compiler", "samples"):
            if path := getattr(arguments, role, None):
                refuse_same(output, path, f"the {role}")
        refuse_input(output, self.paths, is_code=arguments.command == "dump")

    def require_model(self) -> None:
        if not self.use_model:
            raise GrfscopeError("options need the model, and --no-model forbids it")

    @property
    def follows_workspace(self) -> bool:
        """Whether a command on one kernel takes the kernel that a workspace showed."""
        return self.stored.kernel is not None and self._arguments.kernel is None

    def open(self, depth: loading.Depth = loading.Depth.STAGES) -> Opened:
        """Return the kernels that were asked for, and tell of the files that were left out."""
        arguments = self._arguments
        opened = loading.load(
            self.paths, self.overrides, progress, self.build, self.source_dirs,
            loading.Wanted(depth, first_read=partial(loading.choose_kernel, name=arguments.kernel)),
        )  # fmt: skip
        warn(opened.problems)
        is_edited = self.overrides.switches or self.overrides.unroll
        if is_edited and not any(each.is_compiled for each in opened.kernels):
            raise GrfscopeError("--igc and --unroll change a compile, so they need source")
        for warning in dict.fromkeys(each for k in opened.kernels for each in k.warnings):
            say(f"warning: {warning}")
        if idle := _idle_options(self.options, {each.facts.level for each in opened.kernels}):
            say(f"warning: these kernels go through no pass that uses {', '.join(idle)}")
        if arguments.kernel is not None:
            named = loading.named_kernels(opened.kernels, arguments.kernel)
            opened = replace(opened, kernels=tuple(named))
        _tell_of_recompile(opened.kernels, was_asked=arguments.recompile)
        if self.samples:
            loading.attach_samples(opened.kernels, self.samples)
        return loading.replay(self.choose(opened), progress) if arguments.replay else opened

    def kernel(self) -> Kernel:
        return self.choose(self.open())

    def choose(self, opened: Opened) -> Kernel:
        if not self.follows_workspace:
            return _choose(opened)
        kernel = self.stored.chosen(opened.kernels)
        kernel = kernel or loading.choose_kernel(opened.kernels, self.stored.kernel)
        if self.stored.replayed and not self._arguments.replay:
            return _choose(loading.replay(kernel, progress))
        return _choose(Opened((kernel,)))

    def run(self, kernel: Kernel, *, prefer_model: bool) -> Run:
        """Return the preferred run, or the other one where the files do not give it."""
        model_first = self.use_model and (
            prefer_model or self.sets_options or kernel.facts.is_what_if
        )
        run = kernel.model(self.options, progress) if model_first else None
        if run is None and self.use_model and self.sets_options:
            cause = (
                "options need the model, and that needs the allocator's input: a .g4 or .visaasm"
            )
            raise InputError(kernel.facts.path, None, cause)
        run = run or kernel.recorded(progress)
        if run is None and self.use_model and not model_first:
            run = kernel.model(self.options, progress)
        warn(kernel.left_out)
        if run is None:
            raise InputError(kernel.facts.path, None, NOTHING_RECORDED)
        return run


def only_kernel(arguments: Namespace) -> tuple[Request, Kernel]:
    request = Request(arguments)
    kernel = request.kernel()
    if arguments.owns_process:
        stop_collecting()
    return request, kernel


def tell_assumptions(kernel: Kernel) -> None:
    for sentence in kernel.facts.assumed:
        say(sentence)


def warn(problems: Sequence[str]) -> None:
    for problem in problems:
        say(f"left out {problem}")


def _tell_of_recompile(kernels: Sequence[Kernel], *, was_asked: bool) -> None:
    firsts = (attempts[0].summary for attempts in loading.attempts_by_kernel(kernels))
    if verdicts := [each.equals_shipped for each in firsts if each.equals_shipped is not None]:
        different = verdicts.count(False)
        told = "differs from" if different else "equals"
        whose = f" of {different:,}" * (0 < different < len(verdicts))
        done = f"recompiled {count(len(verdicts), 'kernel')}"
        say(f"{done}; the machine code{whose} {told} the shipped code")
    elif was_asked:
        say("warning: --recompile had no effect, as no kernel is listed from a binary")
    elif any(each.can_recompile for each in kernels):
        say("the binary holds its SPIR-V; --recompile compiles that for the code and all figures")


def _choose(opened: Opened) -> Kernel:
    kernel = loading.choose_kernel(opened.kernels, None)
    about = kernel.summary
    if not about.can_open:
        cause = "it has figures and no code; `grfscope capture` gets the kernels' dumps"
        raise InputError(kernel.facts.path, None, cause)
    if len(loading.attempts_by_kernel(opened.kernels)) > 1:
        label = loading.kernel_labels(opened.kernels)[opened.kernels.index(kernel)]
        say(f"using {label}; --kernel chooses another")
    if kernel.facts.shipped is False:
        say("this attempt did not ship")
    return kernel


def _idle_options(options: Options, levels: Collection[str]) -> list[str]:
    """Return the passes and options that were changed, and that belong to another pipeline."""
    used = {spec.name for level in levels for spec in passes_of(level)}
    used |= {spec.key for level in levels for spec in options_of(level)}
    changed = (key for key, spec in OPTIONS.items() if options.value(key) != spec.default)
    return sorted({*options.toggled, *changed} - used)


def _stored(arguments: Namespace) -> SavedWorkspace:
    paths = arguments.paths or [loading.default_sample()]
    for path in paths:
        if is_workspace([path]):
            if len(paths) > 1:
                raise InputError(path, None, "a workspace names its own inputs, so give it alone")
            return read_workspace(path)
    return SavedWorkspace(tuple(paths))


def _options(arguments: Namespace, options: Options) -> Options:
    """Flags win over files, and a later one over an earlier."""
    for path in arguments.files:
        from grfscope.saved.option_file import read_options

        options = read_options(path, options)
    for setting in arguments.settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise GrfscopeError(f"--set takes KEY=VALUE, such as remat.max_uses=8, not {setting!r}")
        options = options.with_value(key.strip(), value)
    for name, enabled in arguments.passes:
        options = options.with_pass(name, enabled)
    for kind, override in arguments.overrides:
        options = options.with_override(kind, override)
    return options
