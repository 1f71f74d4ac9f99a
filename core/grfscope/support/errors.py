"""The errors that users see as a message, never as a traceback."""

from __future__ import annotations

from pathlib import PurePath


class GrfscopeError(Exception):
    """Something that the user can mend. Its text says what."""


class InputError(GrfscopeError):
    """A file cannot be used."""

    def __init__(self, path: PurePath | str, line: int | None, cause: str) -> None:
        super().__init__(path, line, cause)
        self.path, self.line, self.cause = path, line, cause

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else str(self.path)
        return f"{place}: {self.cause}"


class UnrelatedFileError(InputError):
    """A file that holds no result of a compile, such as a README or scalar LLVM IR.

    Leaving it out hides no spill, so beside judged kernels it does not keep `check` from passing.
    Every other InputError does.
    """


class CancelledError(Exception):
    """Raised by a progress callback to abandon the work that reports to it."""
