"""Judge a build against a byte budget and a baseline. Only spills of shipped attempts count."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from grfscope import loading
from grfscope.compare.baseline import Stored
from grfscope.compare.matching import identity, match
from grfscope.compare.sides import Basis, Side, stated
from grfscope.errors import GrfscopeError, InputError
from grfscope.report.as_json import document
from grfscope.report.wording import target
from grfscope.runs import Kernel, Progress
from grfscope.view import Origin
from grfscope.wording import count

_SMALLEST_REGISTER, _LARGEST_REGISTER = 32, 64


@dataclass
class Ruling:
    side: Side
    baseline_bytes: int | None = None
    failures: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Why it can be neither passed nor failed."""
    notes: list[str] = field(default_factory=list)

    @property
    def has_figure(self) -> bool:
        side = self.side
        return side.outcome.spill_bytes is not None or side.spill_registers is not None


@dataclass(frozen=True)
class Gate:
    budget: int | None
    rulings: list[Ruling]
    gone: list[str]
    """The baseline's kernels that the build lacks."""
    problems: list[str]

    @property
    def failed(self) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.failures]

    @property
    def doubts(self) -> list[str]:
        """A gate must not pass what it could not read."""
        doubts = [f"{_name(each.side)}: {doubt}" for each in self.rulings for doubt in each.doubts]
        if not (self.problems or any(each.has_figure for each in self.rulings)):
            doubts.append("the files tell of no kernel what it spills")
        return [*doubts, *self.problems]


def judge(
    kernels: Sequence[Kernel],
    basis: Basis,
    budget: int | None,
    baseline: Sequence[Stored] | None,
    progress: Progress,
    problems: Sequence[str] = (),
) -> Gate:
    """Code is read only where no header states the spill size."""
    sides = [stated(attempts[0], basis) for attempts in loading.attempts_by_kernel(kernels)]
    stored = baseline or ()
    matched = match([identity(side.kernel) for side in sides], [each.identity for each in stored])
    rulings, unread = [], list(problems)
    for index, side in enumerate(sides):
        try:
            ruling = Ruling(_measured(side, progress) if side.lacks_figures else side)
        except GrfscopeError as error:
            unread.append(str(error))
            continue
        rulings.append(ruling)
        if ruling.side.outcome.failure:
            ruling.failures.append(f"does not fit: {ruling.side.outcome.failure}")
        elif not ruling.has_figure:
            ruling.notes.append("not judged: its files do not tell what it spills")
        else:
            if budget is not None:
                _against_budget(ruling, budget)
            if index in matched:
                _against_stored(ruling, stored[matched[index]])
            elif baseline is not None:
                spills = ruling.side.outcome.spill_bytes or ruling.side.spill_registers
                said = ruling.failures if spills and budget is None else ruling.notes
                said.append(f"is not in the baseline, and spills {_amount(ruling.side)}")
    taken = set(matched.values())
    gone = [each.identity.name for index, each in enumerate(stored) if index not in taken]
    return Gate(budget, rulings, gone, unread)


def _measured(side: Side, progress: Progress) -> Side:
    """A record can end before the allocator. Then the model stands in, if it has its input."""
    read = side.read(progress)
    if (
        read.outcome.spill_bytes is None
        and read.origin is Origin.RECORDED
        and side.basis.allows_model
    ):
        with suppress(InputError):
            read = replace(side, basis=replace(side.basis, needs_model=True)).read(progress)
    return read.released()


def _against_budget(ruling: Ruling, budget: int) -> None:
    size, registers = ruling.side.outcome.spill_bytes, ruling.side.spill_registers or 0
    if (_SMALLEST_REGISTER * registers if size is None else size) > budget:
        ruling.failures.append(f"spills {_amount(ruling.side)}, over the budget of {budget:,} B")
    elif size is None and _LARGEST_REGISTER * registers > budget:
        ruling.doubts.append(f"it spills {_amount(ruling.side)}; --platform tells their size")


def _against_stored(ruling: Ruling, stored: Stored) -> None:
    side = ruling.side
    origin = (
        side.origin if side.origin in stored.spill_bytes else next(iter(stored.spill_bytes), None)
    )
    ruling.baseline_bytes = old = stored.spill_bytes[origin] if origin else None
    new, unit = side.outcome.spill_bytes, "B"
    if old is None or new is None:
        old, new, unit = stored.spill_registers, side.spill_registers, "registers"
    if old is None or new is None:
        if side.outcome.spill_bytes or side.spill_registers:
            ruling.doubts.append(f"it spills {_amount(side)}, and the baseline has no such figure")
    elif new != old:
        text = f"got {'worse' if new > old else 'better'}: {old:,} → {new:,} {unit} of spills"
        text += f" (the baseline is {origin})" * (origin not in (None, side.origin))
        (ruling.failures if new > old else ruling.notes).append(text)


def _amount(side: Side) -> str:
    size = side.outcome.spill_bytes
    return count(side.spill_registers or 0, "register") if size is None else f"{size:,} B"


def _name(side: Side) -> str:
    return loading.abbreviate(loading.summary(side.kernel).display_name, 120)


def gate_text(gate: Gate) -> str:
    lines = []
    for ruling in gate.failed + [each for each in gate.rulings if not each.failures]:
        side, facts = ruling.side, ruling.side.kernel.facts
        about = [target(facts), side.origin, "did not ship" * (facts.shipped is False)]
        if said := [*ruling.failures, *ruling.notes]:
            word = "FAIL" if ruling.failures else "note"
            lines.append(
                f"{word}  {_name(side)} ({', '.join(filter(None, about))}) {'; '.join(said)}"
            )
            more = [facts.name] * (facts.name != _name(side)) + [str(facts.path)]
            lines += [f"      {each}" for each in more if ruling.failures]
    lines += [
        f"note  {loading.abbreviate(name, 120)} is only in the baseline" for name in gate.gone
    ]
    judged = count(sum(each.has_figure or bool(each.failures) for each in gate.rulings), "kernel")
    if gate.failed:
        lines.append(f"Failed: {len(gate.failed):,} of {judged}.")
    elif not gate.doubts:
        modelled = sum(each.side.origin is Origin.MODEL for each in gate.rulings)
        lines.append(f"Passed: {judged}{f', {modelled:,} by the Model' * bool(modelled)}.")
    return "".join(f"{line}\n" for line in lines)


def gate_json(gate: Gate) -> str:
    kernels = [
        {
            "name": each.side.kernel.facts.name,
            "path": str(each.side.kernel.facts.path),
            "origin": each.side.origin.lower(),
            "spill_bytes": each.side.outcome.spill_bytes,
            "baseline_bytes": each.baseline_bytes,
            "failures": each.failures,
            "notes": each.notes,
        }
        for each in gate.rulings
    ]
    passed = not gate.failed and not gate.doubts
    return document(
        {
            "passed": passed,
            "max_spill_bytes": gate.budget,
            "kernels": kernels,
            "only_baseline": gate.gone,
            "problems": gate.doubts,
        }
    )
