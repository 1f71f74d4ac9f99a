"""What a checker says about a Model result, at any of the three levels, and how that is worded."""

from __future__ import annotations

from msgspec import Struct

AT_FAULT = (
    "The checker rejects this result. The fault is grfscope's, not your kernel's, and the "
    "Model's figures are in doubt."
)


class CheckResult(Struct, frozen=True):
    failures: tuple[str, ...] = ()
    """A sentence for each of the first few faults."""
    unchecked: tuple[str, ...] = ()
    """A sentence for each part of this kernel that the checker had to skip."""

    def __add__(self, other: CheckResult) -> CheckResult:
        return CheckResult(self.failures + other.failures, self.unchecked + other.unchecked)

    @property
    def verdict(self) -> str:
        return "failed" if self.failures else "passed in part" if self.unchecked else "passed"

    def failure_notes(self, most: int | None = None) -> list[str]:
        """Say whose fault a failure is, and then what failed."""
        found = [f"Checker: {each}" for each in self.failures[:most]]
        return [AT_FAULT, *found] if found else []

    def unchecked_notes(self) -> list[str]:
        return [f"Not checked: {each}" for each in self.unchecked]
