"""The `options` command."""

from __future__ import annotations

from argparse import Namespace

from grfscope.cli.output import write_result
from grfscope.report.as_text import options_text


def run(_: Namespace) -> None:
    write_result(options_text())
