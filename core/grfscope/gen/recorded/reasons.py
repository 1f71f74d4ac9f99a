"""Find the reasons for the compiler's choices by replaying one pass from the stage before it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from grfscope.gen.analyses.table import CodeTable
from grfscope.gen.ir import Program, Variable
from grfscope.gen.passes.context import CannotAllocateError
from grfscope.gen.present.why import DISAGREEMENT
from grfscope.gen.recorded.series import REMAT
from grfscope.options.settings import Options
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict

if TYPE_CHECKING:
    from grfscope.gen.replay import RematReplay


class Choice(Struct, frozen=True, eq=False):
    """A recorded colouring of one file."""

    program: Program | None
    """The stage that entered it, if the dumps hold that."""
    file: File
    round: int
    spilled: Collection[Variable]


class RecordedReasons:
    def __init__(
        self,
        choices: Sequence[Choice],
        before_remat: Choice | None,
        record: Sequence[Decision],
        start: Callable[[], Program | None],
        table: Callable[[], CodeTable | None],
    ) -> None:
        """`start` reads the allocator's input, if the series has it.

        `table` gives that of a stage which was analysed already, so that a replay reads less.
        """
        self._table = table
        self._choices, self._before_remat, self._start = choices, before_remat, start
        self._replays: dict[Hashable, dict[int | None, list[Decision]]] = {}
        self._copies: dict[int | None, int] = defaultdict(int)
        for each in record:
            self._copies[each.value] += each.verdict is Verdict.REMATERIALIZED

    @cached_property
    def refusals(self) -> list[Decision]:
        """The refusals of the replayed remat that the recorded code confirms."""
        return [
            each
            for value, replayed in (self._remat.whole().items() if self._remat else ())
            if _copies(replayed) == self._copies[value]
            for each in replayed
            if each.verdict in (Verdict.REFUSED, Verdict.SKIPPED)
        ]

    def about(self, value: int) -> list[Decision]:
        found = []
        for choice in self._choices:
            if any(variable.origin.id == value for variable in choice.spilled):
                found += self._why_spilled(choice, value)
        return found + self._why_remat(value) + self._remat_of(None)

    def _why_spilled(self, choice: Choice, value: int) -> list[Decision]:
        """Ask a replay of the round, then a whole run, then a replay that follows the record."""
        program = choice.program
        if program is None:
            text = "The code that entered this colouring is missing, so it cannot be replayed."
            return [_doubt("colour", text, value)]
        from grfscope.gen.replay import replay_allocation, replay_choice, replay_colouring

        counts = {c.round: len(c.spilled) for c in self._choices if c.file is choice.file}
        # A round whose dump is missing is taken to have spilled several values.
        earlier = [counts.get(round_, 2) for round_ in range(1, choice.round)]
        replays: dict[Hashable, Callable[[], list[Decision]]] = {
            choice: lambda: replay_colouring(
                program, Options(), earlier, choice.file, self._table()
            ),
            None: lambda: replay_allocation(start) if (start := self._start()) else [],
            (choice, "guided"): lambda: replay_choice(
                program, choice.spilled, earlier, choice.file
            ),
        }
        for key, replay in replays.items():
            if key not in self._replays:
                self._replays[key] = _by_value(replay)
            found = (e for e in self._replays[key].get(value, ()) if e.verdict is Verdict.SPILLED)
            if reasons := [each for each in found if ("round", choice.round) in each.numbers]:
                return reasons
        theirs = {variable.origin.id for variable in choice.spilled}
        text = (
            f"A replay of round {choice.round} finds a register for this value, so the model "
            "cannot say why the compiler spilled it. The replay agrees on "
            f"{len(theirs & self._replays[choice].keys())} of the round's "
            f"{count(len(theirs), 'value')}."
        )
        return [_doubt("colour", text, value)]

    def _why_remat(self, value: int) -> list[Decision]:
        replayed, recorded = self._remat_of(value), self._copies[value]
        ours = _copies(replayed)
        if ours == recorded:
            return replayed
        if self._before_remat is None or self._before_remat.program is None:
            text = "The code that entered remat is missing, so it cannot be replayed."
        elif ours and recorded:
            text = f"The replay makes {ours} of these copies, and the compiler made {recorded}."
            return [*replayed, _doubt(REMAT, text, value)]
        elif ours:
            text = (
                "A replay of remat recomputes this value and the compiler did not, so the model "
                "cannot say why not."
            )
        else:
            text = (
                "A replay of remat does not recompute this value, so the model cannot say why the "
                "compiler did."
            )
        return [_doubt(REMAT, text, value)]

    def _remat_of(self, value: int | None) -> list[Decision]:
        return self._remat.about(value) if self._remat else []

    @cached_property
    def _remat(self) -> RematReplay | None:
        failed = self._before_remat
        if failed is None or failed.program is None:
            return None
        from grfscope.gen.replay import RematReplay

        try:
            return RematReplay(failed.program, failed.spilled, Options(), self._table())
        except CannotAllocateError:
            return None


def _by_value(replay: Callable[[], list[Decision]]) -> dict[int | None, list[Decision]]:
    found: dict[int | None, list[Decision]] = {}
    try:
        decisions = replay()
    except CannotAllocateError:
        return found
    for each in decisions:
        found.setdefault(each.value, []).append(each)
    return found


def _copies(decisions: Sequence[Decision]) -> int:
    return sum(each.verdict is Verdict.REMATERIALIZED for each in decisions)


def _doubt(pass_name: str, text: str, value: int) -> Decision:
    return Decision(pass_name, DISAGREEMENT, Verdict.SKIPPED, text, value)
