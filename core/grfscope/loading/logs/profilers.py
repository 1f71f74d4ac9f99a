"""Read the kernel tables of unitrace and cliloader. They list kernels that ran, in bytes."""

from __future__ import annotations

import re
from dataclasses import replace

from grfscope.loading.logs.lines import LogMessage
from grfscope.loading.logs.mentions import Attempts, Mention
from grfscope.support.patterns import regex

SPILL_COLUMN = "Spill Memory Per Thread"
_UNITRACE_NAME = regex(r'\s*"?(.*?)(?:\[SIMD(\d\d?|_ANY)\b[^][]*\])?"?')
_CLILOADER_HEADER = regex(r"Function Name, +Calls,")
_CLILOADER_ROW = regex(
    r" SIMD(\d\d?)(?: REG(\d{1,4}))?(?: SLM=\d+)?(?: TPM=(\d{1,12}))?(?: SPILL=(\d{1,12}))?"
    r"(?= [GL]W[SO]\[|,| \(enqueue| = )"
)
_CLILOADER_EVENT = regex(r"^.*Device Time(?:line)? for (?:call \d+ to )?")
_NUMBER = regex(r"[0-9]{1,12}")
_VECTOR_KERNEL = "The profiler shows no spills, but the vector compiler never tells the driver any."


class ProfilerReader:
    def __init__(self) -> None:
        self.unread: list[tuple[int, str]] = []
        self._kernels: list[Attempts] = []
        self._columns: list[str] = []
        """Those of the unitrace table that is being read, without the kernel's name."""
        self._is_cliloader = False

    def read(self, message: LogMessage) -> bool:
        """Return whether the message was understood."""
        text = message.text
        if SPILL_COLUMN in text and "," in text:
            self._columns = [each.strip(' \t"') for each in text.split(",")[1:]]
            return SPILL_COLUMN in self._columns
        if self._columns and "," in text and self._unitrace_row(message):
            return True
        if text.lstrip().startswith("===") or ", Calls," in " ".join(text.split()):
            self._columns = []
        self._is_cliloader |= bool(_CLILOADER_HEADER.search(text))
        row = _CLILOADER_ROW.search(text)
        if not row or not (row[4] or self._is_cliloader):
            return False
        # cliloader leaves out a figure that is 0.
        simd, count, private, spill = (int(each or 0) for each in row.groups())
        name = _CLILOADER_EVENT.sub("", text[: row.start()], count=1).strip()
        self._add(Mention(name, message.line, "", simd, count, None, spill, private))
        return True

    def finish(self) -> list[Attempts]:
        return self._kernels

    def _unitrace_row(self, message: LogMessage) -> bool:
        """Older versions do not quote a name, which may hold commas, so count from the right."""
        first, *cells = message.text.rsplit(",", len(self._columns))
        numbers = {
            column: int(cell)
            for column, cell in zip(self._columns, (c.strip(' \t"') for c in cells), strict=False)
            if _NUMBER.fullmatch(cell)
        }
        named = _UNITRACE_NAME.fullmatch(first.rstrip())
        is_row = len(cells) == len(self._columns) and SPILL_COLUMN in numbers
        if "Compiled" in self._columns and is_row:
            is_row = "Compiled" not in numbers and cells[0].strip(' \t"').isalpha()
        if not (named and is_row):
            if is_broken := bool(re.search(r'^\s*"|\[SIMD|, *(?:JIT|AOT)\b', message.text)):
                self.unread.append((message.line, "this row of unitrace's table cannot be read"))
            return is_broken
        width = int(named[2]) if named[2] and named[2].isdigit() else 0
        self._add(
            Mention(
                named[1],
                message.line,
                simd=numbers.get("SIMD", width),
                grf_count=numbers.get("Register File Size Per Thread", 0),
                spill_bytes=numbers[SPILL_COLUMN],
                private_bytes=numbers.get("Private Memory Per Thread"),
            )
        )
        return True

    def _add(self, mention: Mention) -> None:
        if mention.simd == 1 and not mention.spill_bytes:
            mention = replace(mention, spill_bytes=None, why_unknown=_VECTOR_KERNEL)
        self._kernels.append((replace(mention, shipped=True),))
