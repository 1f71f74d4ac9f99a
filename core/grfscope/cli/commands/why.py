"""The `why` command."""

from __future__ import annotations

from argparse import Namespace

from grfscope.cli.output import write_result
from grfscope.cli.request import only_kernel, tell_assumptions
from grfscope.queries.values import find_values
from grfscope.queries.variable_explanation import explain_name
from grfscope.report.as_json import why_json, why_kernel_json
from grfscope.report.as_text import why_kernel_text, why_text


def run(arguments: Namespace) -> None:
    if arguments.value is None:
        _why_kernel(arguments)
        return
    request, kernel = only_kernel(arguments)
    result = request.run(kernel, prefer_model=False)
    values = find_values(result, arguments.value)
    explanation = explain_name(result, arguments.value, values)
    explanation = explanation if request.use_model else explanation.without_model()
    tell_assumptions(kernel)
    text = why_json(explanation, values) if arguments.format == "json" else why_text(explanation)
    write_result(text, arguments.output)


def _why_kernel(arguments: Namespace) -> None:
    request, kernel = only_kernel(arguments)
    result = request.run(kernel, prefer_model=False)
    tell_assumptions(kernel)
    render = why_kernel_json if arguments.format == "json" else why_kernel_text
    write_result(render(kernel, result, may_replay=request.use_model), arguments.output)
