"""The `matrix` command."""

from __future__ import annotations

from argparse import Namespace

from grfscope.cli.output import STANDARD_OUTPUT, progress, write_result
from grfscope.cli.qt import needing_qt
from grfscope.loading.overwriting import refuse_input, refuse_same
from grfscope.loading.recipes import CompileSettings
from grfscope.matrix.compiling import Plan, compile_matrix
from grfscope.matrix.variants import parse_axes
from grfscope.options.settings import Options
from grfscope.report.matrix.formats import FORMATS
from grfscope.support.errors import GrfscopeError
from grfscope.target.switches import parse_switch
from grfscope.views.runs import Overrides


def run(arguments: Namespace) -> None:
    plan = plan_of(arguments)
    if not arguments.window:
        _write(plan, arguments)
        return
    with needing_qt():
        from grfscope_qt.windows.app import run_window
    run_window([plan.source], plan.overrides, Options(), None, True, plan.settings, matrix=plan)


def plan_of(arguments: Namespace) -> Plan:
    axes = parse_axes(arguments.defines, arguments.devices, arguments.widths, arguments.counts)
    for switch in arguments.switches:
        parse_switch(switch)
    settings = CompileSettings(arguments.compiler, None, arguments.build_options)
    overrides = Overrides(switches=tuple(arguments.switches))
    return Plan(arguments.source, axes, settings, overrides, arguments.kernel)


def _write(plan: Plan, arguments: Namespace) -> None:
    if (output := arguments.output) and output != STANDARD_OUTPUT:
        refuse_input(output, [plan.source])
        if arguments.compiler:
            refuse_same(output, arguments.compiler, "the compiler")
    matrix = compile_matrix(plan, progress, jobs=arguments.jobs)
    write_result(FORMATS[arguments.format](matrix), output)
    if not matrix.kernels:
        raise GrfscopeError(f"no variant was built; the first says:\n{matrix.results[0].error}")
