"""The messages between the window and its worker process."""

from __future__ import annotations

import io
import pickle
from dataclasses import dataclass, fields
from enum import Enum, auto
from operator import attrgetter
from typing import IO, Any

from grfscope.views.decisions import Decision
from grfscope.views.stage import Block, Line, LiveRange, Mention, Value

# These come by the hundred thousand, and a constructor rebuilds them faster than pickle's default.
_ARGUMENTS: dict[type, attrgetter[tuple[Any, ...]]] = {
    kind: attrgetter(*(each.name for each in fields(kind)))
    for kind in (Block, Decision, Line, LiveRange, Mention, Value)
}


class Kind(Enum):
    LONG = auto()  # a request that reports progress, and that CANCEL interrupts
    SHORT = auto()  # a request that is answered even while a long one runs
    CANCEL = auto()
    PROGRESS = auto()
    RESULT = auto()
    ERROR = auto()


@dataclass(frozen=True)
class Message:
    call: int
    kind: Kind
    packed: bytes = b""

    @classmethod
    def of(cls, call: int, kind: Kind, content: object) -> Message:
        buffer = io.BytesIO()
        _Packer(buffer, pickle.HIGHEST_PROTOCOL).dump(content)
        return cls(call, kind, buffer.getvalue())

    def content(self) -> Any:
        """Other threads get their turns meanwhile, since the constructors are Python code."""
        return pickle.loads(self.packed)

    def write(self, stream: IO[bytes]) -> None:
        stream.write(pickle.dumps(self))
        stream.flush()


def read(stream: IO[bytes]) -> Message | None:
    """Return None once the other process has gone."""
    try:
        message: Message = pickle.load(stream)
    except (EOFError, OSError, pickle.UnpicklingError):
        return None
    return message


class _Packer(pickle.Pickler):
    def reducer_override(self, subject: object) -> Any:
        arguments = _ARGUMENTS.get(type(subject))
        return (type(subject), arguments(subject)) if arguments else NotImplemented
