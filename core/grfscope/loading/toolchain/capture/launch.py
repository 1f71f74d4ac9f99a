"""Start the program so that its streams, signals and terminal are as without a capture.

grfscope forks a recorder, which starts the program. All three are in one process group. grfscope
goes on when the program ends; the recorder stays for as long as anything that the program started,
since a watched process cannot write without it.
"""

from __future__ import annotations

import os
import shutil
import signal
import stat
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Thread

from msgspec import Struct

from grfscope.loading.toolchain.capture.command import Ending
from grfscope.loading.toolchain.capture.recorder import Recorder
from grfscope.loading.toolchain.capture.seccomp import Listener, adopt_orphans
from grfscope.loading.toolchain.programs import cannot_run
from grfscope.support.errors import GrfscopeError

_PASSED_ON = (
    signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2,
)  # fmt: skip
_DELIVERY_SECONDS = 0.05  # A signal to a group reaches its members one after another.
_SAME_SIGNAL_SECONDS = 1.0
_UNWATCHED = (
    "the program could not be watched ({cause}), so there are no .g4 files, and a second build of "
    "a module overwrote the first. --replay gives a kernel's stages from its .visaasm"
)


class Launch(Struct, frozen=True):
    words: Sequence[str]
    environment: Mapping[str, str]
    when_watched: Mapping[str, str]
    """Further variables, which would litter the user's files and output without a recorder."""
    folder: Path
    alias: Path
    """The folder's path as the compiler was told it."""


def run(launch: Launch) -> Ending:
    ours, theirs = Pipe()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _PASSED_ON)
    if os.fork() == 0:
        try:
            ours.close()
            _record(launch, theirs, lambda: signal.pthread_sigmask(signal.SIG_SETMASK, mask))
        finally:
            os._exit(1)
    theirs.close()
    restore = _catch(lambda number: _send(ours, number))
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    try:
        with ours:
            ending: Ending | GrfscopeError = ours.recv()
    except (EOFError, ConnectionError):
        raise GrfscopeError(f"the recorder stopped before {launch.words[0]} had ended") from None
    finally:
        restore()
    if isinstance(ending, GrfscopeError):
        raise ending
    return ending


def _record(launch: Launch, grfscope: Connection, unblock: Callable[[], object]) -> None:
    heard: dict[int, float] = {}
    _catch(lambda number: heard.update({number: time.monotonic()}))
    unblock()
    adopt_orphans()
    watched_thread = ThreadPoolExecutor(1)
    environment, shortfalls = dict(launch.environment), []
    try:
        _refuse_setuid(launch.words[0])
        listener = watched_thread.submit(Listener).result()
    except OSError as error:
        shortfalls.append(_UNWATCHED.format(cause=error.strerror or error))
    else:
        recorder = Recorder(listener, launch.folder, launch.alias, shortfalls.append)
        Thread(target=recorder.serve).start()
        environment |= launch.when_watched
    try:
        # Inherited descriptors stay open: make's jobserver and `<(…)` need them.
        program = watched_thread.submit(
            lambda: subprocess.Popen(launch.words, env=environment, close_fds=False)
        ).result()
    except (OSError, ValueError) as error:
        _send(grfscope, cannot_run(launch.words[0], error))
        return
    reaper = Thread(target=_reap, args=(program.pid, grfscope, shortfalls))
    reaper.start()
    _pass_signals_on(grfscope, program.pid, heard)
    reaper.join()


def _refuse_setuid(program: str) -> None:
    mode = Path(shutil.which(program) or program).stat().st_mode
    if mode & (stat.S_ISUID | stat.S_ISGID) and os.geteuid() != 0:
        raise OSError(f"{program} would lose its privileges")


def _pass_signals_on(grfscope: Connection, program: int, heard: Mapping[int, float]) -> None:
    """A signal that came here too, as Ctrl+C does, went to the group: the program has had it."""
    with suppress(EOFError, OSError):
        while True:
            number = grfscope.recv()
            time.sleep(_DELIVERY_SECONDS)
            if number not in heard or time.monotonic() - heard[number] > _SAME_SIGNAL_SECONDS:
                os.kill(program, number)


def _reap(program: int, grfscope: Connection, shortfalls: Sequence[str]) -> None:
    """Report the program's end, and return when the last of its descendants has ended."""
    with suppress(ChildProcessError):
        while True:
            process, status = os.wait()
            if process == program:
                _detach()
                shortfall = shortfalls[0] if shortfalls else None
                _send(grfscope, Ending(os.waitstatus_to_exitcode(status), shortfall))


def _detach() -> None:
    """Let go of the terminal and the streams, so that nobody waits for the recorder."""
    os.setsid()
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        with suppress(OSError):
            if os.get_inheritable(stream):  # Else it was closed, and the number is in our own use.
                os.dup2(nothing, stream)


def _catch(handle: Callable[[int], None]) -> Callable[[], None]:
    """Return a function that undoes it. Ignored signals stay so, for the program to inherit."""
    earlier = {
        number: signal.signal(number, lambda caught, _: handle(caught))
        for number in _PASSED_ON
        if signal.getsignal(number) is not signal.SIG_IGN
    }

    def restore() -> None:
        for number, handler in earlier.items():
            signal.signal(number, handler)

    return restore


def _send(connection: Connection, message: object) -> None:
    with suppress(OSError):  # The other end has gone.
        connection.send(message)
