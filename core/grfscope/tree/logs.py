"""Split oneDNN's verbose log into kernels, and each into the bodies that its passes printed."""

from __future__ import annotations

import re
from typing import NamedTuple

from msgspec import Struct, field

from grfscope.support.patterns import regex
from grfscope.tree import types

CSE_PASS = "eliminate_common_subexprs"

_STAGE = regex(r"=== After (\S.*?)\s*$")
_LEVELS = r"\[(?:TRACE|DEBUG| INFO| PERF| WARN|SUGGESTION)\]"
_IS_LOG = regex(r"=== After \w|(?:Convolution|Pooling|Reorder) kernel body:[ \t]*\n")
_IS_BODY = regex(
    rf"^(?:{_LEVELS})?[ \t]*(?:alloc \w+\[\d+\]|\w+\.{types.PATTERN}(?:\(\d+\))? = (?![^\n]*;)"
    r"|for \((\w+) = [^;\n]*; \1 < [^;\n]*; \1 \+= [^\n]*\{[ \t]*\n(?![^\n]*;[ \t]*\n))",
    re.MULTILINE | re.ASCII,
)
_LEVEL = regex(rf"{_LEVELS}(\[[^\]]*\])?")
_TRAILER = regex(r"\s*(?:relations:|modulus_info:|cse_pass:|onednn_verbose,)")
_FINISHED = regex(r"(\w+) kernel body:")
_TARGET = regex(r"Exec config:\s*(\w+),.*SIMD: (\d{1,2})\b.*regs: (\d{2,3})\b")
_LOAD_BUFFERS = regex(r"GRF buffers for GMEM load:\s*(\d{1,2})\b")
_ASSIGNED = regex(r"cse_pass: assigning var: (.*) -> (\w+)")
_SKIPPED = regex(r"cse_pass: skipping (.*) with cost (-?\d{1,12}), size ([1-9]\d{0,8}),")
_EXCEEDED = regex(r"CSE exceeded GRF usage limit. Usage: (\d{1,9}), limit: (-?\d{1,9})")
_TEMPORARY = regex(r"\bbool(?:x\d+)?\((tmp\w*)\)|\b(tmp\w*)")
_LONGEST_EXPANSION = 1_000_000

_FIRST_PASSES = ("build", "inject_external_var_let")
_EARLY_PASSES = (
    *_FIRST_PASSES, "merge_slm_buffers", "lift_buffer_offsets_in_send", "inject_send",
    "split_wide_stores", "fixup_if_conditions", "optimize_int64_exprs", "fix_int32_overflow",
)  # fmt: skip
"""These never follow CSE in one kernel."""


SourceLine = tuple[int, str]
"""A line's number in the file, and its text. A log's prefix is blanked, so columns hold."""


class Printed(Struct, frozen=True):
    name: str
    lines: list[SourceLine]


class LoggedSkip(NamedTuple):
    text: str
    """The expression, with the temporaries of the first attempt expanded."""
    cost: int
    size: int


class Target(Struct, frozen=True):
    platform: str
    simd: int
    grf_count: int


class LoggedKernel(Struct):
    stages: list[Printed] = field(default_factory=list)
    kind: str = ""
    """`convolution`, `pooling` or `reorder`, where the log says."""
    target: Target | None = None
    load_buffers: int = 1
    first_temporary: str = ""
    limit: int | None = None
    skips: list[LoggedSkip] = field(default_factory=list)

    @property
    def cse_index(self) -> int | None:
        return next((i for i, stage in enumerate(self.stages) if stage.name == CSE_PASS), None)


def is_log(text: str) -> bool:
    has_words = "=== After " in text or " kernel body:" in text  # They are quicker to look for.
    return has_words and _IS_LOG.search(text) is not None


def is_body(text: str) -> bool:
    return _IS_BODY.search(text) is not None


def body_lines(text: str) -> list[SourceLine]:
    """Number the lines of one body. It may have been cut from a log, prefixes and all."""
    lines = _LEVEL.sub(lambda level: " " * len(level[0]), text).split("\n")
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def split_log(text: str) -> list[LoggedKernel]:
    splitter = _Splitter()
    for number, line in enumerate(text.split("\n"), 1):
        splitter.read(number, line)
    for kernel in splitter.kernels:
        kernel.stages = [stage for stage in kernel.stages if stage.lines]
    return [kernel for kernel in splitter.kernels if kernel.stages]


class _Splitter:
    def __init__(self) -> None:
        self.kernels = [LoggedKernel()]
        self._lines: list[SourceLine] | None = None
        self._has_prefix = False
        self._target: Target | None = None
        self._load_buffers = 1
        self._temporaries: dict[str, str] = {}
        self._limit: int | None = None
        self._skips: list[LoggedSkip] = []

    def read(self, number: int, line: str) -> None:
        level = _LEVEL.search(line)
        if stage := _STAGE.search(line):
            self._begin(stage[1], line)
        elif self._lines is None:
            self._message(line)
        elif level or not self._has_prefix:  # Other output may come between prefixed lines.
            start = level.end() if level else 0
            code = line[start:]
            if (level and level[1]) or _TRAILER.match(code) or (self._lines and not code.strip()):
                self._lines = None
                self._message(line)
            elif code.strip():
                self._lines.append((number, " " * start + code))

    def _begin(self, name: str, line: str) -> None:
        kernel = self.kernels[-1]
        is_past_cse = kernel.cse_index is not None
        restarts = name.startswith(_FIRST_PASSES) and any(s.name == name for s in kernel.stages)
        if kernel.kind or restarts or (is_past_cse and name.startswith(_EARLY_PASSES)):
            kernel = self._next_kernel([])
        elif is_past_cse and name == CSE_PASS:
            kernel = self._next_kernel(
                [] if kernel.stages[-1].name == name else [kernel.stages.pop()]
            )
        if not kernel.stages:
            kernel.target, self._target = self._target, None
            kernel.load_buffers, self._load_buffers = self._load_buffers, 1
        self._lines, self._has_prefix = [], _LEVEL.search(line) is not None
        kernel.stages.append(Printed(name, self._lines))
        if name == CSE_PASS:
            kernel.first_temporary = next(iter(self._temporaries), "")
            kernel.limit, kernel.skips = self._limit, self._skips
        self._temporaries, self._limit, self._skips = {}, None, []

    def _next_kernel(self, stages: list[Printed]) -> LoggedKernel:
        self.kernels.append(LoggedKernel(stages))
        return self.kernels[-1]

    def _message(self, line: str) -> None:
        kernel = self.kernels[-1]
        if "cse_pass: add " in line:
            return
        if assigned := _ASSIGNED.search(line):
            self._temporaries[assigned[2]] = self._expanded(assigned[1])
        elif skipped := _SKIPPED.search(line):
            self._skips.append(
                LoggedSkip(self._expanded(skipped[1]), int(skipped[2]), int(skipped[3]))
            )
        elif exceeded := _EXCEEDED.search(line):
            self._limit = max(int(exceeded[2]), 0)
        elif "kernel body:" in line and (finished := _FINISHED.search(line[-80:])):
            if kernel.kind or not kernel.stages:  # A log of lower verbosity has only this body.
                self._begin("final", line)
            self.kernels[-1].kind = finished[1].lower()
        elif buffers := _LOAD_BUFFERS.search(line):
            self._load_buffers = int(buffers[1])
        elif target := _TARGET.search(line):
            self._target = Target(target[1], int(target[2]), int(target[3]))
            if kernel.kind == "pooling" and kernel.target is None:  # It tells its target last.
                kernel.target, self._target = self._target, None

    def _expanded(self, text: str) -> str:
        whole = _TEMPORARY.sub(
            lambda name: self._temporaries.get(name[1] or name[2], name[0]), text
        )
        return whole[:_LONGEST_EXPANSION]
