"""Stop other processes at two kinds of system call, and answer in the kernel's place.

This is Linux's seccomp_unotify(2). It needs no privilege and no code in the watched program, and
a debugger can still attach. The caller waits for the answer, so there is no race with it.
"""

from __future__ import annotations

import ctypes
import errno
import fcntl
import os
import re
import struct
from contextlib import suppress
from enum import Enum

from msgspec import Struct


class CallKind(Enum):
    CREATE = "openat with O_CREAT and without O_EXCL"
    WRITE = "write to standard output or error"
    WRITE_VECTOR = "writev to standard output or error"


class Call(Struct, frozen=True):
    id: int
    thread: int
    kind: CallKind
    arguments: tuple[int, ...]


class _Machine(Struct, frozen=True):
    audit_arch: int
    seccomp: int
    openat: int
    write: int
    writev: int


_MACHINES = {
    "x86_64": _Machine(0xC000003E, 317, 257, 1, 20),
    "aarch64": _Machine(0xC00000B7, 277, 56, 64, 66),
}
_OLDEST_KERNEL = (5, 9)  # The first that can hand a descriptor to the caller.

# From <linux/prctl.h>, <linux/seccomp.h> and <linux/bpf_common.h>.
_SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS = 36, 38
_SET_MODE_FILTER = 1
_SPEC_ALLOW, _NEW_LISTENER, _WAIT_KILLABLE_RECV = 4, 8, 32
_RECV, _SEND, _ADDFD, _SET_FLAGS = 0xC0502100, 0xC0182101, 0x40182103, 0x40082104
_CONTINUE = _SYNC_WAKE_UP = 1
_ALLOW, _NOTIFY = 0x7FFF0000, 0x7FC00000
_LOAD, _AND, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_NUMBER, _ARCH, _ARGUMENT_0, _ARGUMENT_2 = 0, 4, 16, 32

_NOTIFICATION = struct.Struct("=QI4xi12x6Q")
_RESPONSE = struct.Struct("=QqiI")
_NEW_DESCRIPTOR = struct.Struct("=QIIII")

_libc = ctypes.CDLL(None, use_errno=True)


class Listener:
    """Hears the thread that creates it, and every process that this thread then starts.

    Another thread must answer. OSError says why the system offers no listener.
    """

    def __init__(self) -> None:
        system = os.uname()
        version = tuple(map(int, re.findall(r"\d+", system.release)[:2]))
        if system.machine not in _MACHINES or version < _OLDEST_KERNEL:
            raise OSError(errno.ENOSYS, "it takes Linux 5.9 or later on x86-64 or AArch64")
        machine = _MACHINES[system.machine]
        self._kinds = {
            machine.openat: CallKind.CREATE,
            machine.write: CallKind.WRITE,
            machine.writev: CallKind.WRITE_VECTOR,
        }
        try:
            self._descriptor = _install(machine)
        except PermissionError:
            _prctl(_SET_NO_NEW_PRIVS)  # The kernel's condition for all but root.
            self._descriptor = _install(machine)
        with suppress(OSError):  # Faster switches between caller and listener, from Linux 6.6.
            fcntl.ioctl(self._descriptor, _SET_FLAGS, _SYNC_WAKE_UP)

    def receive(self) -> Call:
        while True:
            data = bytearray(_NOTIFICATION.size)
            try:
                fcntl.ioctl(self._descriptor, _RECV, data)
            except (InterruptedError, FileNotFoundError):
                continue  # A signal came to this thread, or to the caller.
            fields = _NOTIFICATION.unpack(data)
            return Call(fields[0], fields[1], self._kinds[fields[2]], fields[3:])

    def answer(self, call: Call, result: int | None) -> None:
        """Make the call return a result, or fail with minus an errno. None lets it go ahead."""
        if result is None:
            response = _RESPONSE.pack(call.id, 0, 0, _CONTINUE)
        else:
            response = _RESPONSE.pack(call.id, max(result, 0), min(result, 0), 0)
        with suppress(FileNotFoundError):  # The caller is gone.
            fcntl.ioctl(self._descriptor, _SEND, response)

    def hand_over(self, call: Call, descriptor: int, flags: int) -> int:
        """Copy a descriptor into the calling process, and return its number there."""
        request = _NEW_DESCRIPTOR.pack(call.id, 0, descriptor, 0, flags & os.O_CLOEXEC)
        return int(fcntl.ioctl(self._descriptor, _ADDFD, bytearray(request)))


def adopt_orphans() -> None:
    """Stay the ancestor of every process started from here: only that may read their memory."""
    _prctl(_SET_CHILD_SUBREAPER)


def _prctl(option: int) -> None:
    _libc.prctl(option, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def _install(machine: _Machine) -> int:
    steps = _filter(machine)
    code = ctypes.create_string_buffer(b"".join(struct.pack("=HBBI", *each) for each in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    for newer in (_WAIT_KILLABLE_RECV, 0):  # From Linux 5.19, a signal leaves a heard call alone.
        numbers = machine.seccomp, _SET_MODE_FILTER, _SPEC_ALLOW | _NEW_LISTENER | newer
        descriptor: int = _libc.syscall(*map(ctypes.c_long, numbers), program)
        if descriptor >= 0:
            return descriptor
    number = ctypes.get_errno()
    cause = "another tool is watching it" if number == errno.EBUSY else os.strerror(number)
    raise OSError(number, cause)


def _filter(machine: _Machine) -> list[tuple[int, int, int, int]]:
    """Return classic BPF. A jump gives the steps to skip if equal, and if not."""
    return [
        (_LOAD, 0, 0, _ARCH),
        (_JUMP_IF_EQUAL, 0, 11, machine.audit_arch),
        (_LOAD, 0, 0, _NUMBER),
        (_JUMP_IF_EQUAL, 0, 3, machine.openat),
        (_LOAD, 0, 0, _ARGUMENT_2),
        (_AND, 0, 0, os.O_CREAT | os.O_EXCL),
        (_JUMP_IF_EQUAL, 5, 6, os.O_CREAT),
        (_JUMP_IF_EQUAL, 1, 0, machine.write),
        (_JUMP_IF_EQUAL, 0, 4, machine.writev),
        (_LOAD, 0, 0, _ARGUMENT_0),
        (_JUMP_IF_EQUAL, 1, 0, 1),
        (_JUMP_IF_EQUAL, 0, 1, 2),
        (_RETURN, 0, 0, _NOTIFY),
        (_RETURN, 0, 0, _ALLOW),
    ]
