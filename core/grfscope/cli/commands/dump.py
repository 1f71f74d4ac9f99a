"""The `dump` command."""

from __future__ import annotations

from argparse import Namespace

from grfscope.cli.output import write_result
from grfscope.cli.request import only_kernel, tell_assumptions


def run(arguments: Namespace) -> None:
    request, kernel = only_kernel(arguments)
    text = request.run(kernel, prefer_model=True).text(arguments.after)
    tell_assumptions(kernel)
    write_result(text, arguments.output)
