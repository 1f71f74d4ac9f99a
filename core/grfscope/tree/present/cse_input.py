"""The pass's input under one set of options."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from grfscope.options.tree import CseOptions
from grfscope.tree.cse.budget import Budget, Setup, budget
from grfscope.tree.cse.run import Sharing
from grfscope.tree.ir import Body
from grfscope.tree.present.stage import TreeListing
from grfscope.tree.reader import Reading

INPUT = "input"

_MOST_NAMED = 4


class CseInput(Struct, frozen=True, dict=True):
    name: str
    """The name of the stage."""
    reading: Reading
    sharing: Sharing
    setup: Setup
    options: CseOptions
    source_name: str

    @property
    def body(self) -> Body:
        return self.sharing.body

    @property
    def listing(self) -> TreeListing:
        return TreeListing(self.body, range(len(self.body.statements)), self.reading.free)

    @cached_property
    def budget(self) -> Budget:
        return budget(self.body, self.setup, self.options)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        return f"The limit is {self.budget.limit:,} B: {self.budget.source}.", *self._assumptions()

    def _assumptions(self) -> Iterator[str]:
        reading, statements = self.reading, self.body.statements
        if open_ended := [statements[each].variable for each in reading.scopes.undetermined]:
            is_wide = self.options.scopes == "wide"
            yield (
                f"The text does not show where the scope of {_some(open_ended)} ends. "
                "A scope is taken to end as "
                f"{'late' if is_wide else 'early'} as it can; "
                f"cse.scopes={'narrow' if is_wide else 'wide'} shows the other extreme."
            )
        if lines := reading.scopes.unexplained:
            yield f"No choice of scopes gives the mem_usage at line {_some(lines)}."
        if reading.free:
            guesses = [f"{variable}.{variable.type}" for variable in reading.free]
            yield f"Nothing declares {_some(guesses)}, so the type is assumed."
        if reading.mistyped:
            yield (
                f"The value at line {_some(reading.mistyped)} seems to have another type than is "
                "stated. The text does not show the types of literals, so a temporary's may be off."
            )


def _some(items: Sequence[object]) -> str:
    rest = len(items) - _MOST_NAMED
    return ", ".join(map(str, items[:_MOST_NAMED])) + f" and {rest:,} more" * (rest > 0)
