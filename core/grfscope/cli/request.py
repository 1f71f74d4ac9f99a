"""What the common flags ask for."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Collection, Sequence
from dataclasses import replace

from grfscope import loading
from grfscope.cli.output import progress, say
from grfscope.errors import GrfscopeError, InputError
from grfscope.loading.kernels import warnings
from grfscope.options import OPTIONS, Options, options_of, passes_of
from grfscope.report.results import left_out
from grfscope.runs import Kernel, Opened, Overrides, Run

NOTHING_RECORDED = "it records nothing that the compiler did, and --no-model hides the model"


class Request:
    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self.use_model: bool = not arguments.no_model
        self.sets_options = any(
            (arguments.settings, arguments.passes, arguments.files, arguments.wishes)
        )
        self.options = _options(arguments)
        self.overrides = Overrides(
            arguments.platform, arguments.simd, arguments.grf, arguments.finalizer_options
        )
        self.build = loading.Build(arguments.compiler, arguments.device, arguments.build_options)

    def open(self) -> Opened:
        """Return the kernels that were asked for, and tell of the files that were left out."""
        arguments = self._arguments
        paths = arguments.paths or [loading.default_sample()]
        output = getattr(arguments, "output", None)
        if output and output.is_file() and any(p.is_file() and output.samefile(p) for p in paths):
            raise InputError(output, None, "the output would overwrite this input")
        opened = loading.load(paths, self.overrides, progress, self.build)
        warn(opened.problems)
        for warning in dict.fromkeys(each for k in opened.kernels for each in warnings(k)):
            say(f"warning: {warning}")
        if idle := _idle_options(self.options, {each.facts.level for each in opened.kernels}):
            say(f"warning: these kernels go through no pass that uses {', '.join(idle)}")
        if arguments.kernel is not None:
            named = loading.named_kernels(opened.kernels, arguments.kernel)
            opened = replace(opened, kernels=tuple(named))
        return loading.replay(choose(opened), progress) if arguments.replay else opened

    def kernel(self) -> Kernel:
        return choose(self.open())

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
        warn(left_out(kernel))
        if run is None:
            raise InputError(kernel.facts.path, None, NOTHING_RECORDED)
        return run


def warn(problems: Sequence[str]) -> None:
    for problem in problems:
        say(f"left out {problem}")


def choose(opened: Opened) -> Kernel:
    kernel = loading.choose_kernel(opened.kernels, None)
    about = loading.summary(kernel)
    if not about.can_open:
        cause = "it has figures and no code; `grfscope capture` gets the kernels' dumps"
        raise InputError(kernel.facts.path, None, cause)
    if len(loading.attempts_by_kernel(opened.kernels)) > 1:
        say(f"using {loading.abbreviate(about.display_name)}; --kernel chooses another")
    if kernel.facts.shipped is False:
        say("this attempt did not ship")
    return kernel


def _idle_options(options: Options, levels: Collection[str]) -> list[str]:
    """Return the passes and options that were changed, and that belong to another pipeline."""
    used = {spec.name for level in levels for spec in passes_of(level)}
    used |= {spec.key for level in levels for spec in options_of(level)}
    changed = (key for key, spec in OPTIONS.items() if options.value(key) != spec.default)
    return sorted({*options.toggled, *changed} - used)


def _options(arguments: Namespace) -> Options:
    """Flags win over files, and a later one over an earlier."""
    options = Options()
    for path in arguments.files:
        options = options.with_file(path)
    for setting in arguments.settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise GrfscopeError(f"--set takes KEY=VALUE, such as remat.max_uses=8, not {setting!r}")
        options = options.with_value(key.strip(), value)
    for name, enabled in arguments.passes:
        options = options.with_pass(name, enabled)
    for kind, wish in arguments.wishes:
        options = options.with_wish(kind, wish)
    return options
