"""The report in each format. Kernels are added one at a time, so that their code can be freed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from grfscope.options.settings import Options
from grfscope.queries.results import Result
from grfscope.report.as_json import kernel_entry, report_json
from grfscope.views.runs import Kernel, Run

FOR_READERS = ("text", "html", "markdown")
"""These tell of a kernel's shipped attempt only. The others have an entry for every attempt."""


class Report:
    def __init__(self, kind: str, options: Options) -> None:
        self._kind, self._options = kind, options
        self.parts: dict[Kernel, Any] = {}

    def add(self, result: Result, main: Run | None = None) -> None:
        """`main` is the run to tell of, if not the one that the commands would choose."""
        self.parts[result.kernel] = self._part(result, main)

    def _part(self, result: Result, main: Run | None) -> object:
        if self._kind == "json":
            return kernel_entry(result)
        from grfscope.report import as_csv, as_markdown, as_text

        match self._kind:
            case "csv":
                return as_csv.kernel_row(result)
            case "spills-csv":
                return as_csv.spill_rows(result)
            case "text":
                return as_text.kernel_details(result, self._options)
        if not result.runs:
            return ""
        run = main or result.main(self._options)
        if self._kind == "markdown":
            return as_markdown.kernel_section(result, run, self._options)
        from grfscope.report import as_html

        return as_html.kernel_section(result, run, self._options)

    def text(self, kernels: Sequence[Kernel], problems: Sequence[str]) -> str:
        """Kernels that were not added are listed from their headers."""
        if self._kind == "json":
            return report_json(kernels, self.parts, problems)
        from grfscope.report import as_csv, as_markdown, as_text

        match self._kind:
            case "csv":
                return as_csv.kernels_csv(kernels, self.parts)
            case "spills-csv":
                return as_csv.spills_csv(kernels, self.parts)
            case "text":
                return as_text.report_text(kernels, self.parts)
            case "markdown":
                return as_markdown.markdown(kernels, self.parts)
        from grfscope.report import as_html

        return as_html.report_page(kernels, self.parts, problems)
