"""Why a kernel spills at all: where the registers run out, and what holds them there."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from grfscope.queries.unspilled import in_temporaries, unspilled
from grfscope.queries.variables import LiveVariable, StageVariables, VariableKey
from grfscope.target.platforms import find_platform
from grfscope.target.types import File
from grfscope.views.asking import peak_of
from grfscope.views.decisions import Verdict
from grfscope.views.lazy_values import with_fate
from grfscope.views.runs import Kernel, Run
from grfscope.views.stage import Fate, Loop, Origin, Role, StageView, Value
from grfscope.views.variables import VariableKind

_INPUT, _COLOUR = "input", "colour"
_BEFORE_SPILLING = ("remat", "split-scalars", "split-loops")
_SPILL_CODE = frozenset({Role.SPILL, Role.FILL})
_WIDEST_FLAG_BYTES = 4
_MOST_REPLAYED = 64
"""Of more spilled values than this, only the largest are asked for their reasons."""


class CauseKind(StrEnum):
    PRESSURE = "pressure"
    FLAGS = "flags"
    ALIGNMENT = "alignment"
    FRAGMENTATION = "fragmentation"
    LANES = "lanes"
    FORCED = "forced"


_KINDS = {each.value: each for each in CauseKind}
"""The colouring names the rule of each spill by the same words."""


class Evidence(StrEnum):
    """What the kind of a cause rests on."""

    COUNTED = "counted"  # the run's own pressure, or its spilled values
    COLOURING = "colouring"  # the model's colouring, or its replay of the compiler's
    INFERRED = "inferred"  # no colouring is at hand, so the other kinds are only ruled out


class Demand(Struct, frozen=True):
    """What one register file is asked for at one position of a stage."""

    view: StageView
    position: int
    loop: Loop | None
    wanted: int
    usable: int
    variables: Sequence[LiveVariable]
    """The largest first."""


class Cause(Struct, frozen=True):
    kind: CauseKind
    evidence: Evidence
    origin: Origin
    """MODEL also where only the kind comes from a replay."""
    registers: Demand
    peak: int
    """The highest demand anywhere, which can lie outside the loop that `registers` is of."""
    coloured: int
    """The highest demand that remat and splitting left."""
    is_allocated: bool
    """The files hold only final code, so the demand is the live registers plus those in scratch."""
    spilled_bytes: int
    """The scratch that the spilled values would take without sharing slots."""
    flag_bytes: int
    """The part of that which stands in for flags."""
    flags: Demand | None = None
    """Given if flags are the cause, and the code before their allocation is at hand."""


def find_cause(kernel: Kernel, run: Run, *, may_replay: bool = True) -> Cause | None:
    """Return None if no general register is spilled, or the run does not hold the spills."""
    outcome = run.outcome
    if not (outcome.spill_bytes or outcome.spilled or outcome.spills or outcome.failure):
        return None
    row = (
        kernel.machine.platform if kernel.machine else find_platform(kernel.facts.platform)
    ).grf_bytes
    names = [stage.name for stage in run.stages]
    view = run.view(_COLOUR if _COLOUR in names else run.main_stage)
    is_allocated = not _SPILL_CODE.isdisjoint([line.role for line in view.outlines])
    is_allocated |= view.name == run.final_stage and bool(outcome.spill_bytes)
    spilled = [each for each in with_fate(run.values, Fate.SPILLED) if each.file is File.GRF]
    sizes = {value: -(-value.size // row) * row for value in spilled}
    usable = _usable(kernel, run, view)
    if is_allocated:
        unseen = sum(value.size for value in spilled if value.id not in view.range_of)
        view = _before_spilling(view, min(unseen, outcome.spill_bytes or unseen) / row, usable)
    registers = _demand(view, File.GRF, usable)
    peak = int(view.peak)
    coloured = peak if is_allocated else int(peak_of(run, _coloured(run, view.name)))
    flag_bytes = sum(size for value, size in sizes.items() if _stands_in_for_flag(value, run))
    cause = Cause(
        CauseKind.PRESSURE, Evidence.INFERRED if is_allocated else Evidence.COUNTED, run.origin,
        registers, peak, coloured, is_allocated, sum(sizes.values()), flag_bytes,
    )  # fmt: skip
    if 2 * flag_bytes > cause.spilled_bytes:
        before = run.view(_INPUT) if _INPUT in names else None
        has_flags = before is not None and File.FLAG in before.pressure
        flags = (
            _demand(before, File.FLAG, before.budget[File.FLAG]) if before and has_flags else None
        )
        return replace(cause, kind=CauseKind.FLAGS, evidence=Evidence.COUNTED, flags=flags)
    if coloured > registers.usable:
        return cause
    if not spilled:
        return None  # The spills are a callee's, or the record ends before it names them.
    can_ask = run.origin is Origin.MODEL or (may_replay and not is_allocated)
    if can_ask and (kind := _by_colouring(run, sizes)):
        return replace(cause, kind=kind, evidence=Evidence.COLOURING, origin=Origin.MODEL)
    return replace(cause, kind=CauseKind.FRAGMENTATION, evidence=Evidence.INFERRED)


def _usable(kernel: Kernel, run: Run, view: StageView) -> int:
    if run.outcome.grf_usable:
        return run.outcome.grf_usable
    machine, has_stack = kernel.machine, bool(kernel.summary.stack_bytes)
    return view.budget[File.GRF] - (len(machine.reserved_registers(has_stack)) if machine else 0)


def _coloured(run: Run, first: str) -> str:
    """Return the stage whose colouring chose the first spills."""
    later = run.stages[[stage.name for stage in run.stages].index(first) + 1 :]
    between = [*takewhile(lambda stage: stage.pass_name in _BEFORE_SPILLING, later)]
    return between[-1].name if between else first


def _before_spilling(view: StageView, unseen: float, usable: int) -> StageView:
    """Count final code as the allocator would have, with its spilled values in registers.

    Remat and scheduling have lowered that count since. So where it would fit, the temporaries of
    spill code count too, and then the `unseen` registers, whose time in scratch is not known.
    """
    whole = unspilled(view)
    totals = whole.pressure[File.GRF]
    if max(totals) < usable + 1:
        totals = [sum(pair) for pair in zip(totals, in_temporaries(view), strict=False)]
    if max(totals) < usable + 1:
        totals = [each + unseen for each in totals]
    return replace(whole, pressure={**whole.pressure, File.GRF: totals})


def _demand(view: StageView, file: File, usable: int) -> Demand:
    """Take the fullest position, or the fullest in a loop if that is over the limit too."""
    pressure = view.pressure[file]
    looping = (at for each in view.blocks if each.loop_depth for at in range(each.start, each.end))
    position = max(range(len(pressure)), key=pressure.__getitem__)
    in_loop = max(looping, key=pressure.__getitem__, default=position)
    if pressure[in_loop] > usable or pressure[in_loop] == pressure[position]:
        position = in_loop
    variables = StageVariables(view)
    loop = next(iter(variables.loops_at(position)), None)
    holders = _merged(variables.at(position, file))
    return Demand(view, position, loop, int(pressure[position]), usable, holders)


def _merged(variables: Sequence[LiveVariable]) -> list[LiveVariable]:
    """Join the unnamed values that differ only in which loop their kind speaks of."""
    alike: dict[tuple[VariableKey, VariableKind], LiveVariable] = {}
    for each in variables:
        first = alike.setdefault((each.key, each.kind), each)
        if first is not each:
            alike[each.key, each.kind] = replace(first, ranges=first.ranges + each.ranges)
    return sorted(alike.values(), key=lambda each: -each.registers)


def _stands_in_for_flag(value: Value, run: Run) -> bool:
    parent = None if value.parent is None else run.values.get(value.parent)
    if parent is not None or value.description.is_flag:
        return value.description.is_flag or (parent is not None and parent.file is File.FLAG)
    # An `.asm` does not tie a slot to its flag, but nothing else is so small and has no vISA name.
    flags = run.outcome.flag_spill
    is_temporary = value.name.startswith(("%", "SP_LOC"))
    return bool(flags and flags.stores) and is_temporary and value.size <= _WIDEST_FLAG_BYTES


def _by_colouring(run: Run, sizes: dict[Value, int]) -> CauseKind | None:
    """Return the reason that the colouring gives for the most bytes."""
    largest = sorted(sizes, key=lambda value: -sizes[value])[:_MOST_REPLAYED]
    votes: Counter[CauseKind] = Counter()
    for value in largest:
        spills = (d for d in run.explain(value.id).decisions if d.verdict is Verdict.SPILLED)
        rules = (d.rule for d in spills if d.pass_name == _COLOUR and d.rule in _KINDS)
        if rule := next(rules, None):
            votes[_KINDS[rule]] += sizes[value]
    return votes.most_common(1)[0][0] if votes else None
