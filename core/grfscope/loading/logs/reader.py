"""Give each message of a log to the reader of its tool, and keep those that none understands."""

from __future__ import annotations

import re

from grfscope.loading.logs import compiler, triton
from grfscope.loading.logs.lines import messages
from grfscope.loading.logs.mentions import UNNAMED, Attempts, Log
from grfscope.loading.logs.profilers import SPILL_COLUMN, ProfilerReader
from grfscope.support.patterns import regex

_OF_SPILLS = (
    r"spilled\s+around|compiled\s+SIMD\d|Spill memory used|Spills detected in kernel"
    r"|\[RetryManager\]|scratch space exceeds|permitted PTSS"
    r"|Spill Memory Per Thread\"?,|Spill Mem Size: *[1-9]"
    r"| SPILL=\d+(?: [GL]W|,)|\(I\): [^\n]{0,300}(?:spill|large GRF)"
    r"|warning: [^\n]{0,20}kernel [^\n]{0,2000} spill(?:s|ed)\b"
)
_OF_BUILDS = r"Build (?:succeeded|failed (?:for :|with error code))|Function Name, +Calls,"
_LOG = regex(f"{_OF_SPILLS}|{_OF_BUILDS}")
_HINTS = ("pill", "SIMD", "SPILL", "Retry", "scratch", "PTSS", "(I): ", "Build ", "Function Name")
_WORDS_OF_LOG = (
    "around", "compiled", "Spill memory", "Spills detected", "[RetryManager]", "scratch space exc",
    "PTSS", "Spill Mem", " SPILL=", "(I): ", "warning: ", "Build succ", "Build fail",
    "Function Name",
)  # fmt: skip
"""Every match of `_LOG` holds one of these, and looking for them is many times faster."""
_WANTED = regex("|".join(map(re.escape, (*_HINTS, "warning", "error", "kernel", "==="))))
_WANTED_WITH_ROWS = regex(f"{_WANTED.pattern}|,")
"""A row of unitrace's table has no telling word, but each line of a long trace has a comma too."""
_CUT_OFF = r"warning: (?:in kernel '(?!.*':)|kernel \S+\s*(?:\sc[a-z]*(?: S[A-Z]*)?)?$)"
_KNOWN_WORDS = regex(rf"{_OF_SPILLS}|{_CUT_OFF}| SPILL=[1-9]|\bbytes for kernel ")
_SPILL_WORD = regex(r"(?<![\w/\\.'\"‘`-])spill(?:s|ed|ing)?(?![\w/\\'\"’`-]|\.\w)", re.I)
_DIAGNOSTIC = regex(
    r"\b(?:warning|error)\b ?:|\b[1-9][\d,]* ?(?:bytes|B|regs|registers|spills)\b", re.I
)
_OTHER_TOOL = regex(r"\s*--|ptxas|\s*\d+ bytes stack frame|.* // ")
"""The allocator's trace, NVIDIA's assembler, and an instruction of a dump in the log."""
_QUOTED_CODE = regex(r"\s*(?://|\d+ \| )")
_LONGEST_QUOTE = 120


def is_log(text: str) -> bool:
    return any(words in text for words in _WORDS_OF_LOG) and _LOG.search(text) is not None


def read_log(text: str) -> Log:
    """Lines may be wrapped, or carry a prefix such as a time. A repeated message counts once."""
    igc, tables = compiler.CompilerReader(), ProfilerReader()
    notes = triton.TritonReader(igc.take_failure)
    unread = []
    wanted = _WANTED_WITH_ROWS if SPILL_COLUMN in text else _WANTED
    for message in messages(text, wanted, _is_whole):
        if _QUOTED_CODE.match(message.text):
            continue
        is_read = notes.read(message) or igc.read(message) or tables.read(message)
        if not is_read and _speaks_of_spills(message.text):
            quote = message.text.strip()
            quote = quote if len(quote) <= _LONGEST_QUOTE else f"…{quote[-_LONGEST_QUOTE:]}"
            unread.append((message.line, f"this line speaks of spills and cannot be read: {quote}"))
    kernels: dict[object, Attempts] = {}
    for attempts in (*igc.finish(), *notes.finish(), *tables.finish()):
        # Without a name, equal figures do not show that two messages are of one kernel.
        kernels.setdefault(attempts[0].line if attempts[0].name == UNNAMED else attempts, attempts)
    return Log(list(kernels.values()), sorted(unread + igc.unread + tables.unread))


def _is_whole(text: str) -> bool:
    return compiler.is_whole(text) or triton.is_whole(text)


def _speaks_of_spills(text: str) -> bool:
    if _KNOWN_WORDS.search(text):
        return True
    return bool(_SPILL_WORD.search(text) and _DIAGNOSTIC.search(text)) and not _OTHER_TOOL.match(
        text
    )
