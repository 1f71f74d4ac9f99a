"""Charge stall samples to the spill code that causes them.

A send sets a scoreboard token, such as `$5`, and returns at once. The time that it takes is
sampled at the instruction that waits for the token, which is marked `$5.dst` or `$5.src`.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from grfscope.gen.asm.analysis import Analysis
from grfscope.gen.asm.code import AsmOp
from grfscope.gen.asm.values import FIRST_ID
from grfscope.support.patterns import regex
from grfscope.views.samples import SAMPLES, SPILL_SAMPLES, SampledTime, StallSamples
from grfscope.views.stage import Metric, Origin

_TOKEN_COLUMN = "sbidstall"
_TOKEN = regex(r"\$(\d\d?)(\.dst|\.src)?")
_TOKENS = range(32)
_Pending = dict[int, int]
"""For each token that is still to be waited for, the position of the instruction that set it."""


class Stalls:
    def __init__(self, analysis: Analysis, samples: StallSamples) -> None:
        self._analysis = analysis
        positions = [at for at, op in enumerate(analysis.listing.ops) if not op.is_label]
        self._events = {positions[number]: each for number, each in samples.events.items()}
        self._moves = {move.position: move for move in analysis.traffic.moves}

    def metrics(self) -> dict[str, Metric]:
        sampled = {FIRST_ID + at: sum(each.values()) for at, each in self._events.items()}
        metrics = {SAMPLES: Metric(sampled, Origin.RECORDED)}
        if costs := {FIRST_ID + at: cost for at, cost in self._costs.items() if cost}:
            metrics[SPILL_SAMPLES] = Metric(costs, Origin.MODEL)
        return metrics

    def time(self) -> SampledTime:
        by_column: Counter[str] = Counter()
        for each in self._events.values():
            by_column.update(each)
        by_value: dict[int, float] = defaultdict(float)
        for tie in self._analysis.ties:
            owners, cost = tie.certain or tie.possible, self._costs[tie.move.position]
            for owner in owners if cost else ():
                by_value[self._analysis.values.of_spilled[owner].id] += cost / len(owners)
        own = sum(map(self._total, self._moves))
        waiting = round(sum(self._costs.values())) - own
        return SampledTime(by_column.total(), own, waiting, by_column, dict(by_value))

    def _total(self, position: int) -> int:
        return sum(self._events.get(position, {}).values())

    @cached_property
    def _costs(self) -> dict[int, float]:
        """By the position of each spill and fill. A wait for several sends is split evenly."""
        costs: dict[int, float] = {at: self._total(at) for at in self._moves}
        for block, pending in enumerate(self._pending_at_entries()):
            for position, awaited in self._walk(block, pending):
                events = {} if position in self._moves else self._events.get(position, {})
                stalls = sum(n for name, n in events.items() if name.lower() == _TOKEN_COLUMN)
                for send in awaited if stalls else ():
                    if send in self._moves and not self._moves[send].transfer.is_store:
                        costs[send] += stalls / len(awaited)
        return costs

    def _pending_at_entries(self) -> list[_Pending]:
        """Where paths join, a token counts as that of the send in the deepest loop, or the last."""
        listing, depths = self._analysis.listing, self._analysis.flow.nesting.depth
        depth_at = [
            depths[at] for at, b in enumerate(listing.blocks) for _ in range(b.end - b.start)
        ]
        entries: list[_Pending] = [{} for _ in listing.blocks]
        stale = set(range(len(entries)))
        while stale:
            for at, block in enumerate(listing.blocks):
                if at not in stale:
                    continue
                stale.remove(at)
                pending = dict(entries[at])
                for _ in self._walk(at, pending):
                    pass
                for succ in block.succs:
                    for token, send in pending.items():
                        known = entries[succ].get(token)
                        if known is None or (depth_at[send], send) > (depth_at[known], known):
                            entries[succ][token] = send
                            stale.add(succ)
        return entries

    def _walk(self, at: int, pending: _Pending) -> Iterator[tuple[int, list[int]]]:
        """Yield each waiting instruction of a block with the sends that it waits for."""
        listing = self._analysis.listing
        block = listing.blocks[at]
        for position, op in enumerate(listing.ops[block.start : block.end], block.start):
            uses = _token_uses(op)
            if awaited := [pending[token] for token, use in uses if use and token in pending]:
                yield position, awaited
            for token, use in uses:
                if not use:
                    pending[token] = position
                elif use == ".dst":
                    pending.pop(token, None)


def _token_uses(op: AsmOp) -> list[tuple[int, str]]:
    """Return each token with `.dst` or `.src` for a wait, or with nothing where it is set."""
    uses = [(int(token), use) for token, use in _TOKEN.findall(op.options)]
    if op.opcode.startswith("sync") and (every := re.search(r"all(wr|rd)", op.head)):
        listed = [int(token) for token, _ in _TOKEN.findall(" ".join(op.operands))]
        uses += [(token, ".dst" if every[1] == "wr" else ".src") for token in listed or _TOKENS]
    return uses
