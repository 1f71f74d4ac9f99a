"""Answer a program's system calls: divert the compiler's files and trace, and let all else pass."""

from __future__ import annotations

import errno
import os
import re
import struct
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from grfscope.loading.names import FIRST_STAGE
from grfscope.loading.toolchain.capture.builds import Builds
from grfscope.loading.toolchain.capture.command import Command
from grfscope.loading.toolchain.capture.seccomp import Call, CallKind, Listener
from grfscope.loading.toolchain.capture.trace import LISTING_START, CapturedListing, CapturedRounds
from grfscope.loading.toolchain.programs import LOG_NAME

_STDOUT, _STDERR = 1, 2
_LONGEST_PATH = 4096
_MOST_READ = 1 << 24
_VECTOR = struct.Struct("PN")


class Recorder:
    def __init__(
        self, listener: Listener, folder: Path, alias: Path, complain: Callable[[str], None]
    ) -> None:
        self._listener = listener
        self._log = folder / LOG_NAME
        self._alias = alias
        self._complain = complain
        self._builds = Builds(folder, _command_of)
        self._our_streams = {_stream(os.getpid(), each) for each in (_STDOUT, _STDERR)} - {None}
        self._rounds: dict[int, CapturedRounds] = {}  # by process
        self._rests: dict[int, int] = {}  # by thread, the address of text that it has yet to write
        self._listings: dict[int, tuple[CapturedListing, FileIO]] = {}  # by thread, with its memory

    def serve(self) -> None:
        while True:
            call, result = self._listener.receive(), None
            try:
                result = self._handle(call)
            except Exception as error:  # Whatever went wrong, the caller is waiting.
                self._complain(f"some dumps or output could not be kept: {error}")
            self._listener.answer(call, result)

    def _handle(self, call: Call) -> int | None:
        if call.thread in self._listings:
            listing, memory = self._listings[call.thread]
            stream, address, length = call.arguments[:3]
            is_stderr = call.kind is CallKind.WRITE and stream == _STDERR
            if is_stderr and listing.take(os.pread(memory.fileno(), length, address)):
                return length
            self._end_listing(call.thread)
        try:
            with _memory(call.thread) as memory:
                data = _read_argument(call, memory)
        except (OSError, OverflowError):
            return None  # It has ended, is protected as ssh-agent is, or gave a bad address.
        if call.kind is CallKind.CREATE:
            return self._create(call, Path(os.fsdecode(data)))
        return self._write(call, data)

    def _create(self, call: Call, wanted: Path) -> int | None:
        flags = call.arguments[2] & 0xFFFFFFFF
        try:
            path = self._place(call.thread, wanted)
            if path is None:
                return None
            descriptor = os.open(path, flags, 0o666)
            try:
                return self._listener.hand_over(call, descriptor, flags)
            finally:
                os.close(descriptor)
        except OSError as error:  # Going ahead would overwrite another build, or the user's file.
            self._complain(f"{wanted.name} could not be kept: {error.strerror}")
            return -(error.errno or errno.EIO)

    def _place(self, thread: int, wanted: Path) -> Path | None:
        if wanted.parent == self._alias:
            return self._builds.place_dump(thread, wanted.name)
        if wanted.parent != Path():
            return None
        path = self._builds.place_stray(thread, wanted.name)
        if path and path.name.endswith(f".{FIRST_STAGE}.g4"):
            log = path.with_name(LOG_NAME)
            self._rounds.setdefault(_process_of(thread), CapturedRounds(log)).expect(log)
        return path

    def _write(self, call: Call, data: bytes) -> int | None:
        stream, allocating = call.arguments[0], self._builds.is_allocating(call.thread)
        if (
            call.kind is CallKind.WRITE
            and stream == _STDERR
            and allocating
            and data == LISTING_START
        ):
            self._listings[call.thread] = CapturedListing(), _memory(call.thread)
            return self._handle(call)
        if (
            call.kind is CallKind.WRITE
            and stream == _STDOUT
            and (taken := self._take_rounds(call, data))
        ):
            return taken
        if _stream(call.thread, stream) in self._our_streams:
            self._append(self._log, data.replace(b"\0", b""))
        return None

    def _take_rounds(self, call: Call, data: bytes) -> int:
        """Log the trace in a stdio buffer, and return its length.

        The trace is moved to the front. Told that only so much was written, stdio writes the rest.
        """
        address = call.arguments[1]
        rounds = self._rounds.get(_process_of(call.thread)) if self._rounds else None
        if rounds is None or self._rests.pop(call.thread, None) == address:
            return 0
        lines, trace, own = rounds.split(data, address, self._builds.is_allocating(call.thread))
        if trace and own:
            with _memory(call.thread, "r+") as memory:
                os.pwrite(memory.fileno(), trace + own, address)
            self._rests[call.thread] = address + len(trace)
        for log, line in lines:
            self._append(log, line)
        return len(trace)

    def _end_listing(self, thread: int) -> None:
        listing, memory = self._listings.pop(thread)
        memory.close()
        self._append(self._builds.of_thread[thread].folder / LOG_NAME, b"".join(listing.lines))

    def _append(self, log: Path, data: bytes) -> None:
        try:
            with log.open("ab") as file:
                file.write(data)
        except OSError as error:
            self._complain(f"{log} is incomplete: {error.strerror}")


def _memory(thread: int, mode: str = "r") -> FileIO:
    return FileIO(f"/proc/{thread}/mem", mode)


def _read_argument(call: Call, memory: FileIO) -> bytes:
    """Return the path that is opened, or the bytes that are written."""

    def read(address: int, length: int) -> bytes:
        return os.pread(memory.fileno(), min(length, _MOST_READ), address)

    address, length = call.arguments[1:3]
    if call.kind is CallKind.CREATE:
        return read(address, _LONGEST_PATH).partition(b"\0")[0]
    if call.kind is CallKind.WRITE:
        return read(address, length)
    return b"".join(
        read(*each) for each in _VECTOR.iter_unpack(read(address, length * _VECTOR.size))
    )


def _stream(thread: int, descriptor: int) -> tuple[int, int] | None:
    """Return what identifies the file, pipe or terminal behind a descriptor."""
    with suppress(OSError):
        found = Path(f"/proc/{thread}/fd/{descriptor}").stat()
        return found.st_dev, found.st_ino
    return None


def _process_of(thread: int) -> int:
    with suppress(OSError):
        if found := re.search(
            rb"^Tgid:\s*(\d+)", Path(f"/proc/{thread}/status").read_bytes(), re.M
        ):
            return int(found[1])
    return thread


def _command_of(thread: int) -> Command:
    words = Path(f"/proc/{thread}/cmdline").read_bytes().removesuffix(b"\0").split(b"\0")
    return Command(tuple(map(os.fsdecode, words)), Path(f"/proc/{thread}/cwd").readlink())
