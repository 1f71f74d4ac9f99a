"""Get grfscope's figures for a case, through its command line only."""

from __future__ import annotations

import io
import json
import shutil
import signal
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from measure.cases import Case, Outcome, Traffic

TIME_LIMIT = 300  # seconds for one report

Main = Callable[[list[str]], int]
Answer = TypeVar("Answer")


class Result(Struct, frozen=True):
    """Our outcomes for one case.  Each is None where grfscope failed or was not asked."""

    case: Case
    recorded: Outcome | None
    model: Outcome | None
    noremat: Outcome | None
    failures: tuple[str, ...] = ()
    with_visa: Outcome | None = None


class _ReportError(Exception):
    pass


class _Overdue(BaseException):
    """Not an Exception, so that the command line's own handlers let it through."""


def grfscope_main(argv: list[str]) -> int:
    main: Main = import_module("grfscope.cli").main
    return main(argv)


@contextmanager
def _time_limit() -> Iterator[None]:
    def expire(*_: object) -> None:
        raise _Overdue(f"no answer within {TIME_LIMIT} s")

    previous = signal.signal(signal.SIGALRM, expire)
    signal.alarm(TIME_LIMIT)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, previous)


def _traffic(entry: dict[str, Any] | None) -> Traffic:
    return Traffic(entry["loads"] or 0, entry["stores"] or 0) if entry else Traffic()


def _outcome(entry: dict[str, Any], case: Case) -> Outcome:
    return Outcome(
        pressure=tuple(entry["pressure"] or ()),
        peak=entry["peak"],
        spill_bytes=entry["spill_bytes"],
        spilled=case.variables.intersection(entry["spilled"] or ()),
        remat_copies=(entry["remat"] or {}).get("added") or 0,
        flag=_traffic(entry["flag_spill"]),
        address=_traffic(entry["address_spill"]),
        verified=entry.get("verified"),
    )


def output(main: Main, arguments: list[str]) -> str:
    """Return what `grfscope report` prints."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), _time_limit():
        status = main(["report", *arguments])
    if status:
        raise _ReportError(f"exit status {status}: {err.getvalue().strip()}")
    return out.getvalue()


def entry(main: Main, kernel: str, key: str, arguments: list[str]) -> dict[str, Any]:
    """Return the kernel's part of a JSON report, which must have the outcome `key`."""
    kernels = json.loads(output(main, [*arguments, "--format", "json"]))["kernels"]
    entries: list[dict[str, Any]] = [each for each in kernels if each["name"] == kernel]
    if len(entries) != 1 or entries[0][key] is None:
        raise _ReportError(f"expected one {key} outcome for {kernel}")
    return entries[0]


def attempt(label: str, action: Callable[[], Answer], failures: list[str]) -> Answer | None:
    """Return the action's answer, or None after adding to `failures`."""
    try:
        return action()
    except (Exception, SystemExit, _Overdue) as error:  # A crash is a miss like any other.
        kind = "" if isinstance(error, _ReportError | _Overdue) else f"{type(error).__name__}: "
        failures.append(f"{label}: {kind}{' '.join(str(error).split())[:300]}")
        return None


def ask(case: Case, main: Main = grfscope_main) -> Result:
    """Report on the whole folder for Recorded, and on a copy of the input alone for Model."""
    failures: list[str] = []

    def report(label: str, key: str, arguments: list[str]) -> Outcome | None:
        return attempt(
            label, lambda: _outcome(entry(main, case.kernel, key, arguments)[key], case), failures
        )

    recorded = report("recorded", "recorded", [str(case.folder), "--no-model"])
    with tempfile.TemporaryDirectory() as folder:
        shutil.copyfile(case.allocator_input, Path(folder, case.allocator_input.name))
        blind = [folder, "--platform", case.platform, "--simd", str(case.simd)]
        blind += ["--grf", str(case.grf_count), f"--finalizer-options={case.options}"]
        model = report("model", "model", blind)
        noremat = None
        if case.noremat_bytes is not None:
            noremat = report("model without remat", "model", [*blind, "--disable", "remat"])
        with_visa = None
        if case.visaasm.exists() and not case.is_igc2:
            shutil.copyfile(case.visaasm, Path(folder, case.visaasm.name))
            with_visa = report("model with the .visaasm", "model", blind)
    return Result(case, recorded, model, noremat, tuple(failures), with_visa)
