"""Run the compiler's programs with their dumps on."""

from __future__ import annotations

import os
import re
import subprocess
import time
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from threading import Thread

from grfscope.loading.series import keep_allocation_dumps
from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Progress

TRACE_OPTIONS = ("-ratrace", "-dumpRPE")
DUMP_OPTIONS = ("-dumpPassesAll", *TRACE_OPTIONS)
LOG_NAME = "output.log"

VISA_OPTIONS = "IGC_VISAOptions"
WITHOUT_RETRY = {"IGC_DisableRecompilation": "1"}
_DUMP_REGALLOC = "-genx-dump-regalloc"
_FIGURE_FILES = "[.](asm|visaasm|dat|zeinfo)$|_optimized|_codegen"
_POLL_SECONDS = 0.02
_TRACE_LINE = re.compile(
    r"\t?--[A-Za-z#][^\n]*|(?:\[\d+\] )+.*|BB \d+: \(Pred:.*|max pressure: .*|\t.*// [#$&]\d.*"
    r"|Loop Register Pressure:.*|Loop \(header BB.*|(?=\w*[_\d])\w+:"
    r"|\t +join \(\d+\) +\w* *"  # It can lack the comment of other instructions.
)


def is_trace(line: str) -> bool:
    """Whether a line of output is there only because of DUMP_OPTIONS."""
    return _TRACE_LINE.fullmatch(line.rstrip("\r\n")) is not None


def dump_settings(folder: Path) -> dict[str, str]:
    """Return the environment variables that make the compiler dump all that grfscope reads."""
    return folder_settings(folder) | pass_dump_settings()


def figure_settings(folder: Path) -> dict[str, str]:
    """Return the variables that dump little more than the figures need, at next to no cost."""
    # IGC 2.x ignores this filter. Its own also decides whether the dump folder is made.
    return folder_settings(folder) | {"IGC_ShaderDumpFilter": _FIGURE_FILES}


def name_settings(folder: Path) -> dict[str, str]:
    """Return the variables that also dump what links the code to its debug information."""
    return folder_settings(folder) | {"IGC_ShaderDumpFilter": f"{_FIGURE_FILES}|[.]visa[.]ll$"}


def folder_settings(folder: Path) -> dict[str, str]:
    """Return the variables that make the compiler dump its input and its code into a folder."""
    return {
        "IGC_ShaderDumpEnable": "1",
        "IGC_ShaderDumpPidDisable": "1",
        "IGC_DumpToCustomDir": f"{folder}{os.sep}",
        "NEO_CACHE_PERSISTENT": "0",
    }


def pass_dump_settings(command: Sequence[str] = ()) -> dict[str, str]:
    """Return the variables that add the allocator's stages and trace. The user's values stay."""
    added = {
        VISA_OPTIONS: " ".join(DUMP_OPTIONS),
        # The vector compiler ignores that variable.
        "IGC_VCApiOptions": " ".join(f"-Xfinalizer {option}" for option in DUMP_OPTIONS),
    }
    # It also stops if this option is given twice.
    if not any(_DUMP_REGALLOC in text for text in (*command, *os.environ.values())):
        added["IGC_VCInternalOptions"] = f"-llvm-options={_DUMP_REGALLOC}"
    return {name: f"{os.environ.get(name, '')} {more}".strip() for name, more in added.items()}


class RunningTool:
    """A program at work in a folder, whose log gets the whole output."""

    def __init__(self, command: Sequence[str], folder: Path, settings: Mapping[str, str]) -> None:
        self._folder, self._start = folder, time.monotonic()
        with (folder / LOG_NAME).open("wb") as output:
            try:
                self._process = subprocess.Popen(
                    command, cwd=folder, env={**os.environ, **settings}, stdin=subprocess.DEVNULL,
                    stdout=output, stderr=subprocess.STDOUT,
                )  # fmt: skip
            except (OSError, ValueError) as error:
                raise cannot_run(command[0], error) from None
        # Ctrl+C can come before the caller has it, and so before anybody can stop it.
        weakref.finalize(self, _kill, self._process)
        # A wait with a time limit would poll, and so notice the end late.
        self._waiter = Thread(target=self._process.wait, daemon=True)
        self._waiter.start()

    def wait(
        self, step: str, progress: Progress, until: Callable[[], bool] = lambda: False
    ) -> None:
        """Wait for its end, or for something that it does before."""
        progress(step)
        while not (self.has_ended or until()):
            self.wait_briefly(step, progress)

    def wait_briefly(self, step: str, progress: Progress) -> None:
        self._waiter.join(_POLL_SECONDS)
        progress(f"{step} ({time.monotonic() - self._start:.0f} s)")

    @property
    def has_ended(self) -> bool:
        return not self._waiter.is_alive()

    def finish(self, step: str, progress: Progress) -> tuple[int, list[str]]:
        """Wait for its end, and return the exit status and the messages."""
        try:
            self.wait(step, progress)
        finally:
            self.stop()
        keep_allocation_dumps(self._folder)
        with (self._folder / LOG_NAME).open(encoding="utf-8", errors="replace") as lines:
            return self._process.returncode, _messages(lines, self._folder)

    def stop(self) -> None:
        _kill(self._process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def run_tool(
    command: Sequence[str], folder: Path, settings: Mapping[str, str], step: str, progress: Progress
) -> tuple[int, list[str]]:
    """Return the exit status and the messages. The whole output stays in the folder's log."""
    return RunningTool(command, folder, settings).finish(step, progress)


def cannot_run(program: str, error: Exception) -> GrfscopeError:
    return GrfscopeError(f"cannot run {program}: {getattr(error, 'strerror', None) or error}")


def _messages(lines: Iterable[str], folder: Path) -> list[str]:
    kept = (line.rstrip() for line in lines if line.strip() and not is_trace(line))
    return [line.replace(f"{folder}{os.sep}", "") for line in kept]
