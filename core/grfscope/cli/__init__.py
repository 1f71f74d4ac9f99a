"""The command line. Results go to standard output, and everything else to standard error."""

from __future__ import annotations

import atexit
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from grfscope.cli.output import say, silence_stdout
from grfscope.cli.parser import parse
from grfscope.support.collector import collector_paused, skip_last_collection, spare_existing
from grfscope.support.errors import GrfscopeError
from grfscope.support.stopping import Stopped, handle_stop_signals, stopped_by_signals

BAD_INPUT = 2
SIGNALLED = 128
PIPE_CLOSED = 141


def start() -> NoReturn:
    """Run the program. Once all is written and cleaned up, it ends without freeing its objects."""
    status = None

    @atexit.register  # The first to be registered is the last to be called.
    def leave() -> None:
        if status is not None and "PySide6" not in sys.modules:
            for stream in filter(None, (sys.stdout, sys.stderr)):
                with suppress(OSError, ValueError):
                    stream.flush()
            os._exit(status)

    status = main()
    raise SystemExit(status)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        if argv is None:
            with stopped_by_signals():
                skip_last_collection()
                _run(sys.argv[1:], owns_process=True)
        else:
            _run(argv, owns_process=False)
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else BAD_INPUT
    except KeyboardInterrupt as stop:
        if argv is None:  # Temporary folders go at exit, and a second Ctrl+C must not prevent that.
            handle_stop_signals(signal.SIG_IGN)
        say("interrupted")
        return SIGNALLED + (stop.number if isinstance(stop, Stopped) else signal.SIGINT)
    except BrokenPipeError:
        silence_stdout()
        return PIPE_CLOSED
    except Exception as error:
        if sys.flags.dev_mode and not isinstance(error, GrfscopeError):
            raise
        say(_describe(error))
        return BAD_INPUT
    return 0


def _run(argv: Sequence[str], *, owns_process: bool) -> None:
    arguments = parse(argv)
    arguments.owns_process = owns_process
    if owns_process and arguments.command != "capture":  # That runs a user's program.
        # Nothing multiplies matrices, and numpy's import would start a thread on each core.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with collector_paused():  # Imports make many objects, and no garbage.
        command = import_module(f"grfscope.cli.commands.{arguments.command}")
        if owns_process:
            spare_existing()
    command.run(arguments)


def _describe(error: Exception) -> str:
    if isinstance(error, GrfscopeError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return "out of memory"
    return (
        f"internal error ({type(error).__name__}: {error}). Please report it with your input; "
        "PYTHONDEVMODE=1 shows where it happened"
    )
