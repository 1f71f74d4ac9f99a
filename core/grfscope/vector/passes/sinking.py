"""Compute predicates, and under pressure other values too, as late as their uses allow."""

from __future__ import annotations

from collections import defaultdict

from grfscope.vector import operations as ops
from grfscope.vector.ir import Instruction, Local
from grfscope.vector.passes.addresses import NAME
from grfscope.vector.passes.motion import is_movable
from grfscope.vector.passes.schedule import Schedule
from grfscope.vector.types import LABEL
from grfscope.views.decisions import Verdict

_HIGH_BYTES = 2560
"""From this pressure on, a value sinks if it is larger than the operands that it keeps alive."""
_MOST_BYTES_FOR_FLAGS = 3840
_MOST_FLAG_BYTES = 6
_LEAST_SUNK_BYTES = 32
_MOVES = ops.READS | ops.WRITES | {"bitcast", ops.ADD_ADDRESS, ops.TO_ADDRESS}


def sink_values(schedule: Schedule) -> None:
    if not schedule.is_large:
        _Sinker(schedule).run()


def _size(value: Local) -> int:
    return (value.type.bits * value.type.count + 15) // 16 * 2


class _Sinker:
    """Scans the code backwards. A value may sink to here once the scan has passed all its uses."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule, baling = schedule, schedule.baling
        self._code = [[each for each in block if baling.is_head(each)] for block in schedule.code()]
        self._reads: dict[Instruction, list[Local]] = {}
        self._readers: dict[Local, list[Instruction]] = defaultdict(list)
        self._sinkable: dict[Local, Instruction] = {}
        for head in (each for block in self._code for each in block):
            bale = baling.bale(head)
            operands = dict.fromkeys(user.operands[at] for user, at in bale.inputs())
            reads = [
                each for each in operands if isinstance(each, Local) and each.type is not LABEL
            ]
            self._reads[head] = reads
            for value in reads:
                self._readers[value].append(head)
            is_worth = head.type.is_predicate or head.type.size >= _LEAST_SUNK_BYTES
            if head.result and reads and is_worth and is_movable(head) and head.op not in _MOVES:
                self._sinkable[head.result] = head
        self._unseen = {value: len(readers) for value, readers in self._readers.items()}
        self._live: set[Local] = set()
        self._bytes = 0
        self._live_flags: dict[Local, None] = {}
        self._flags: dict[Local, None] = {}
        self._others: dict[Local, None] = {}
        self._waiting: dict[Local, list[Local]] = defaultdict(list)
        """The values that would gain from sinking if this operand were live anyway."""
        self._sunk: set[Instruction] = set()

    def run(self) -> None:
        schedule = self._schedule
        blocks, live_in = schedule.function.blocks, dict[int, set[Local]]()
        for block in reversed(schedule.flow.order):
            self._live, self._bytes, self._flags, self._others = set(), 0, {}, {}
            self._live_flags = {}
            values: set[Local] = set()
            for succ in schedule.flow.succs[block]:
                values |= live_in.get(succ, set())
                pairs = (pair for phi in blocks[succ].phis for pair in phi.incoming())
                values |= {
                    v for v, at in pairs if at is blocks[block].label and isinstance(v, Local)
                }
            for value in sorted(values, key=lambda each: each.id):
                self._add(value)
            self._scan(block)
            live_in[block] = self._live

    def _scan(self, block: int) -> None:
        overwrites: dict[object, Instruction] = {}
        for each in reversed(self._code[block]):
            if (at := ops.merged_operand(each)) is not None:
                overwrites[each.operands[at]] = each
        after: Instruction | None = None
        for each in reversed(self._code[block]):
            if each in self._sunk:
                continue
            if each.op == "phi":
                self._remove(each.result)
                continue
            had_room = self._has_flag_room()
            self._pass(each)
            if after:
                after = self._sink_to(after, self._reads[each], overwrites)
                if had_room and not self._has_flag_room() and self._bytes < _MOST_BYTES_FOR_FLAGS:
                    self._repeat_flags(each, after, overwrites)
            after = each
        if after:
            self._sink_to(after, [], overwrites)

    def _pass(self, head: Instruction) -> None:
        self._remove(head.result)
        for value in self._reads[head]:
            self._unseen[value] -= 1
            self._add(value)

    def _add(self, value: Local) -> None:
        if value not in self._live:
            self._live.add(value)
            self._bytes += _size(value)
            if value.type.is_predicate:
                self._live_flags[value] = None
            self._others |= {
                each: None for each in self._waiting.pop(value, ()) if each in self._live
            }
        if value in self._sinkable and not self._unseen[value]:
            (self._flags if value.type.is_predicate else self._others)[value] = None

    def _remove(self, value: Local | None) -> None:
        if value is not None and value in self._live:
            self._live.remove(value)
            self._bytes -= _size(value)
            self._live_flags.pop(value, None)
            self._flags.pop(value, None)
            self._others.pop(value, None)

    def _gain(self, value: Local) -> int:
        reads = self._reads[self._sinkable[value]]
        return _size(value) - sum(_size(each) for each in reads if each not in self._live)

    def _sink_to(
        self, before: Instruction, in_use: list[Local], overwrites: dict[object, Instruction]
    ) -> Instruction:
        """Return what now comes first of the code that the scan has passed."""

        def is_free(value: Local) -> bool:
            return value not in in_use and self._may_reach(value, before, overwrites)

        pending = [*self._flags] if self._bytes < _MOST_BYTES_FOR_FLAGS else []
        for value in pending:
            head = self._sinkable[value]
            if value in self._flags and is_free(value) and self._sink(value, before):
                before = head
                pending += [each for each in self._reads[head] if each in self._flags]
        if self._bytes <= _HIGH_BYTES:
            return before
        for value in sorted(self._others, key=lambda each: -self._gain(each)):
            head = self._sinkable[value]
            if self._gain(value) <= 0:
                del self._others[value]
                for each in self._reads[head]:
                    self._waiting[each] += [value] * (each not in self._live)
            elif self._bytes >= _HIGH_BYTES and is_free(value):
                pressure = self._bytes
                if self._sink(value, before):
                    before = head
                    text = (
                        f"{value} is computed nearer its use, as {pressure:,} bytes are live there."
                    )
                    self._schedule.context.decide(
                        NAME, "sunk", Verdict.REWRITTEN, text, value, head
                    )
        return before

    def _may_reach(
        self, value: Local, before: Instruction, overwrites: dict[object, Instruction]
    ) -> bool:
        """A value may not sink past a write to one of its operands, as that would need a copy."""
        head, place = self._sinkable[value], self._schedule.place
        writes = (overwrites[each] for each in self._reads[head] if each in overwrites)
        return not any(place[head] < place[each] < place[before] for each in writes)

    def _has_flag_room(self) -> bool:
        flags = self._live_flags
        return len(flags) <= _MOST_FLAG_BYTES and sum(map(_size, flags)) <= _MOST_FLAG_BYTES

    def _repeat_flags(
        self, here: Instruction, before: Instruction, overwrites: dict[object, Instruction]
    ) -> None:
        """Rematerialize the live predicates after `here`, for the uses that follow."""
        schedule = self._schedule
        for value in [each for each in self._live_flags if each in self._sinkable]:
            head, readers = self._sinkable[value], self._readers[value]
            later = [each for each in readers if schedule.place[each] > schedule.place[here]]
            is_compare = not any(each.type.is_predicate for each in self._reads[head])
            is_free = value not in self._reads[here] and self._may_reach(value, before, overwrites)
            if not is_compare or not is_free or not later or len(later) == len(readers):
                continue
            if all(each.op != "phi" and schedule.dominates(here, each) for each in later):
                copy = schedule.editor.copy(head)
                assert copy.result is not None
                schedule.move(copy, before)
                schedule.renamed |= {(each, value): copy.result for each in later}
                self._readers[value] = [each for each in readers if each not in later]
                self._remove(value)
                for each in self._reads[head]:
                    self._readers[each].append(copy)
                    self._add(each)
                text = f"{value} is computed again as {copy.result}, so that fewer flags are live."
                schedule.context.decide(NAME, "repeated-flag", Verdict.REWRITTEN, text, value, copy)

    def _sink(self, value: Local, before: Instruction) -> bool:
        schedule, head = self._schedule, self._sinkable[value]
        if not all(
            each is before or schedule.dominates(before, each) for each in self._readers[value]
        ):
            self._flags.pop(value, None)
            self._others.pop(value, None)
            return False
        schedule.move(head, before)
        self._sunk.add(head)
        self._pass(head)
        return True
