"""A oneDNN kernel, from the text of its body or from a log."""

from __future__ import annotations

import re
from pathlib import Path

from msgspec.structs import replace

from grfscope.options.settings import Options
from grfscope.options.tree import CseOptions
from grfscope.support.collector import collector_paused
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.target.platforms import Platform, find_platform
from grfscope.tree.cse.budget import Setup
from grfscope.tree.cse.lets import PASS
from grfscope.tree.cse.numbering import Numbering
from grfscope.tree.cse.reasons import LIMIT_OPTION
from grfscope.tree.cse.run import Sharing, next_name
from grfscope.tree.logs import LoggedKernel, Printed, body_lines, is_log, split_log
from grfscope.tree.present.cse_input import INPUT, CseInput
from grfscope.tree.present.model_run import TreeModelRun
from grfscope.tree.present.recorded_run import TreeRecordedRun
from grfscope.tree.present.series import LoggedSeries, stage_names
from grfscope.tree.reader import Reading, read_body
from grfscope.views.runs import Facts, Kernel, Level, Overrides, Progress, Run, no_progress
from grfscope.views.summary import Summary
from grfscope.views.tradeoff import Point, TradeOff

_CONVOLUTION_RESERVE = 16
_WIDE_REGISTERS = re.compile(r"\s*(?:(?:load|store|prefetch)_2d\.|dpas\d+x\d+\.x16\()")
_MOST_POINTS, _FEWEST_POINTS = 96, 8
_SWEEP_STATEMENTS = 100_000
"""The most statements that one trade-off curve may rewrite, summed over all its limits."""


def read_kernels(text: str, path: Path, overrides: Overrides) -> list[TreeKernel]:
    """List the kernels. Their bodies are read on first use."""
    stem = path.stem
    if not is_log(text):
        body = LoggedKernel([Printed(INPUT, body_lines(text))])
        return [TreeKernel(stem, path, body, overrides, is_recorded=False)]
    logged = split_log(text)
    if not logged:
        raise InputError(path, None, "this log announces a body and holds none")
    numbers = [f"_{each}" * (len(logged) > 1) for each in range(1, len(logged) + 1)]
    return [
        TreeKernel((each.kind or stem) + number, path, each, overrides, is_recorded=True)
        for each, number in zip(logged, numbers, strict=True)
    ]


class TreeKernel(Kernel):
    has_model = True

    def __init__(
        self, name: str, path: Path, log: LoggedKernel, overrides: Overrides, *, is_recorded: bool
    ) -> None:
        self.is_recorded, self._log = is_recorded, log
        self._names = stage_names(stage.name for stage in log.stages)
        cse = log.cse_index
        self._input = len(log.stages) - 1 if cse is None else max(cse - 1, 0)
        self.facts, self._setup = _target(name, path, log, log.stages[self._input], overrides)
        self.summary = Summary(name, (), can_open=True)
        self._numbering = Numbering()
        self._readings: dict[int, Reading] = {}
        self._last: tuple[CseOptions, Sharing] | None = None
        self._curve: tuple[Sharing, tuple[Point, ...]] | None = None
        self._recorded: Run | None = None

    @collector_paused()
    def recorded(self, progress: Progress = no_progress) -> Run | None:
        if self.is_recorded and self._recorded is None:
            cse_input = self._cse_input(CseOptions(), progress)
            if self._log.cse_index is not None:
                self._read(self._log.cse_index, progress)
            series = LoggedSeries(self._names, self._read, cse_input)
            self._recorded = TreeRecordedRun(cse_input, series, self._log.skips)
        return self._recorded

    @collector_paused()
    def model(self, options: Options, progress: Progress = no_progress) -> Run | None:
        if self._log.cse_index == 0:
            return None
        if options.overrides.names:
            raise GrfscopeError("--keep, --spill and --waive do not apply to oneDNN's IR")
        cse_input = self._cse_input(options.cse, progress)
        limit = cse_input.budget.limit
        return TreeModelRun(
            cse_input, cse_input.sharing.under(limit, progress) if options.enabled(PASS) else None
        )

    @collector_paused()
    def trade_off(self, options: Options, progress: Progress = no_progress) -> TradeOff | None:
        if self._log.cse_index == 0:
            return None
        cse_input = self._cse_input(options.cse, progress)
        sharing = cse_input.sharing
        if self._curve is None or self._curve[0] is not sharing:
            points = tuple(_point(sharing, each, progress) for each in _limits(sharing))
            self._curve = sharing, points
        return TradeOff(
            LIMIT_OPTION, self._curve[1], _point(sharing, cse_input.budget.limit, progress)
        )

    def _read(self, index: int, progress: Progress = no_progress) -> Reading:
        if index not in self._readings:
            self._readings[index] = read_body(
                self._log.stages[index].lines, self.facts.path, progress
            )
        return self._readings[index]

    def _cse_input(self, options: CseOptions, progress: Progress) -> CseInput:
        reading = self._read(self._input, progress)
        logged = self._log.first_temporary
        first_name = next_name([logged]) - 1 if logged else next_name(reading.names)
        setup = replace(self._setup, first_name=max(first_name, 0))
        unlimited = replace(options, limit_bytes=-1, reserved_regs=-1, gmem_bufs=-1)
        if (last := self._last) is None or last[0] != unlimited:
            body = reading.body if options.scopes == "wide" else reading.scopes.narrow
            sharing = Sharing(body, reading.names, self._numbering, setup, unlimited, progress)
            last = self._last = unlimited, sharing
        name = self._names[self._input]
        return CseInput(name, reading, last[1], setup, options, self.facts.path.name)


def _target(
    name: str, path: Path, log: LoggedKernel, body: Printed, overrides: Overrides
) -> tuple[Facts, Setup]:
    stated = log.target
    platform = find_platform(overrides.platform) if overrides.platform else _stated_platform(log)
    assumed = []
    if platform:
        grf_bytes = platform.grf_bytes
    else:
        is_wide = any(_WIDE_REGISTERS.match(line) for _, line in body.lines)
        grf_bytes = 64 if is_wide else 32
        reason = ", since it has instructions of XeHPC and later" * is_wide
        assumed.append(f"Assumed registers of {grf_bytes} bytes{reason}; --platform sets the GPU.")
    grf_count = overrides.grf_count or (stated.grf_count if stated else 128)
    if not (overrides.grf_count or stated or log.limit is not None):
        assumed.append(f"Assumed {grf_count} registers; --grf or cse.limit_bytes sets the limit.")
    simd = overrides.simd or (stated.simd if stated else 0)
    facts = Facts(
        name, Level.TREE, platform.name if platform else "", simd, grf_count, None, "", path,
        tuple(assumed),
    )  # fmt: skip
    reserved = _CONVOLUTION_RESERVE if log.kind == "convolution" else 0
    limit = None if overrides.grf_count else log.limit
    return facts, Setup(grf_bytes, grf_count, reserved, limit, log.load_buffers)


def _stated_platform(log: LoggedKernel) -> Platform | None:
    try:
        return find_platform(log.target.platform) if log.target else None
    except GrfscopeError:  # A GPU that is newer than our list.
        return None


def _limits(sharing: Sharing) -> list[int]:
    low, high = max(sharing.body.usage(sharing.sizes)), max(sharing.unlimited_usage)
    wanted = min(
        max(_SWEEP_STATEMENTS // len(sharing.body.statements), _FEWEST_POINTS), _MOST_POINTS
    )
    step = sharing.sizes.let
    while (high - low) // step >= wanted:
        step *= 2
    return sorted({low, *range(low // step * step + step, high, step), high})


def _point(sharing: Sharing, limit: int, progress: Progress) -> Point:
    progress(f"Trying a limit of {limit:,} B")
    result = sharing.under(limit, progress)
    body = result.final.body
    return Point(
        limit,
        max(body.usage(sharing.sizes)) / sharing.sizes.alloc,
        sharing.body.operations - body.operations,
        len(result.final.temporaries),
        len(result.skips),
    )
