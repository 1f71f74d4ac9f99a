"""Judge a build against a byte budget and a baseline. Only shipped attempts count."""

from __future__ import annotations

from collections.abc import Container, Sequence
from contextlib import suppress

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.compare.baseline import Baseline, Stored
from grfscope.compare.matching import identity
from grfscope.compare.sides import Basis, Side, stated_sides
from grfscope.loading.binaries.zeinfo import SYMBOL_TABLE
from grfscope.loading.logs import read_log
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.numbers import count
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.views.runs import Kernel, Progress
from grfscope.views.stage import Origin

_SMALLEST_REGISTER, _LARGEST_REGISTER = 32, 64
_STATISTICS = regex(r"// Bank Conflict|//\.(?:BankConflicts|accSubDef)")


class Ruling(Struct):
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


class Gate(Struct, frozen=True):
    budget: int | None
    rulings: list[Ruling]
    gone: list[str]
    """The baseline's kernels that the build lacks."""
    problems: list[str]
    failed_builds: list[str]
    """The messages of sources that the compiler gave up on for their scratch space or spills."""
    private_budget: int | None = None

    @property
    def has_failed(self) -> bool:
        return bool(self.failed_builds or self.failed)

    @property
    def failed(self) -> list[Ruling]:
        """A kernel that could not be built at all comes first."""
        failed = (ruling for ruling in self.rulings if ruling.failures)
        return sorted(failed, key=lambda ruling: not ruling.side.outcome.failure)

    @property
    def has_doubts(self) -> bool:
        """A gate must not pass what it could not read."""
        return bool(self.problems) or any(ruling.doubts for ruling in self.rulings)


def judge(
    kernels: Sequence[Kernel],
    basis: Basis,
    budget: int | None,
    baseline: Baseline | None,
    progress: Progress,
    problems: Sequence[str] = (),
    private_budget: int | None = None,
) -> Gate:
    """Code is read only where no header states the spill size, or a file may be cut off."""
    sides = stated_sides(kernels, basis)
    stored = baseline.counterparts([identity(side.kernel) for side in sides]) if baseline else {}
    failed_builds = list(filter(tells_of_failed_build, problems))
    retries = {
        (each.summary.program, each.summary.spill_registers)
        for each in kernels
        if each.facts.shipped is False and not each.summary.can_open
    }
    rulings, unread = [], [each for each in problems if each not in failed_builds]
    for index, side in enumerate(sides):
        try:
            ruling = Ruling(_measured(side, progress) if side.lacks_figures else side)
            rulings.append(ruling)
            entry = stored.get(index)
            if budget is None and entry and _repeats_retry(ruling, entry, retries):
                ruling.notes.append("is judged by its discarded retry, which is as in the baseline")
            else:
                _rule(ruling, budget, entry, is_new=bool(baseline) and not entry)
            if private_budget is not None and not side.outcome.failure:
                _against_private_budget(ruling, private_budget)
            if not ruling.failures and not ruling.side.is_read and _may_be_cut_off(side.kernel):
                side.read(progress).released()
        except GrfscopeError as error:
            unread.append(str(error))
        unread += side.kernel.left_out
    taken = set(stored.values())
    known = baseline.kernels if baseline else ()
    gone = [each.identity.name for each in known if each not in taken]
    gone = [name for name in gone if name != SYMBOL_TABLE]  # The first release listed it.
    return Gate(budget, rulings, gone, unread, failed_builds, private_budget)


def tells_of_failed_build(problem: str) -> bool:
    """The error for a source that does not compile quotes the compiler's log."""
    return any(each.failure for attempts in read_log(problem).kernels for each in attempts)


def _repeats_retry(ruling: Ruling, stored: Stored, retries: Container[object]) -> bool:
    """After "Used previous version", the first release stored the discarded retry's figure."""
    program = ruling.side.kernel.summary.program
    if ruling.has_figure or ruling.side.outcome.failure or stored.is_primary is not None:
        return False
    return bool(program and stored.spill_registers) and (program, stored.spill_registers) in retries


def _rule(ruling: Ruling, budget: int | None, stored: Stored | None, *, is_new: bool) -> None:
    side = ruling.side
    if failure := side.outcome.failure:
        lead = "does not fit" if side.origin is Origin.MODEL else "failed to build"
        ruling.failures.append(f"{lead}: {failure}")
    elif not ruling.has_figure:
        if budget == 0 and _shows_spills(side):
            ruling.failures.append("spills, and its files do not tell how much")
        else:
            why = side.kernel.summary.why_unknown
            ruling.doubts.append(why or "its files do not tell what it spills")
    else:
        if budget is not None:
            _against_budget(ruling, budget)
        if stored:
            _against_stored(ruling, stored)
        elif is_new:
            spills = side.outcome.spill_bytes or side.spill_registers
            said = ruling.failures if spills and budget is None else ruling.notes
            said.append(f"is not in the baseline, and spills {_amount(side)}")


def _shows_spills(side: Side) -> bool:
    return bool(side.outcome.spilled or side.outcome.spills or side.outcome.fills)


def _measured(side: Side, progress: Progress) -> Side:
    """A record can end before the allocator. Then the model stands in, if it has its input."""
    read = side.read(progress)
    is_silent = read.outcome.spill_bytes is None and not _shows_spills(read)
    if is_silent and read.origin is Origin.RECORDED and side.basis.allows_model:
        with suppress(InputError):
            read = replace(side, basis=replace(side.basis, needs_model=True)).read(progress)
    return read.released()


def _may_be_cut_off(kernel: Kernel) -> bool:
    """An `.asm` that lacks its closing statistics may have lost a callee or a further kernel."""
    if kernel.asm is None:
        return False
    text = read_dump(kernel.asm)
    return _STATISTICS.search(text, max(text.rfind("//.kernel"), 0)) is None


def _against_budget(ruling: Ruling, budget: int) -> None:
    size, registers = ruling.side.outcome.spill_bytes, ruling.side.spill_registers or 0
    if (_SMALLEST_REGISTER * registers if size is None else size) > budget:
        ruling.failures.append(f"spills {_amount(ruling.side)}, over the budget of {budget:,} B")
    elif size is None and _LARGEST_REGISTER * registers > budget:
        ruling.doubts.append(f"it spills {_amount(ruling.side)}; --platform tells their size")


def _against_private_budget(ruling: Ruling, budget: int) -> None:
    kernel = ruling.side.kernel
    size = kernel.summary.private_bytes
    if size is None:
        ruling.doubts.append(
            "its files do not tell how much private memory it has; its .asm with the .visaasm would"
        )
    elif size > budget:
        names = ", ".join(each.name for each in kernel.private_arrays() or () if each.name)
        ruling.failures.append(
            f"has {size:,} B of private memory per thread{f' ({names})' * bool(names)}, "
            f"over the budget of {budget:,} B"
        )


def _against_stored(ruling: Ruling, stored: Stored) -> None:
    side = ruling.side
    origin = (
        side.origin if side.origin in stored.spill_bytes else next(iter(stored.spill_bytes), None)
    )
    ruling.baseline_bytes = old = stored.spill_bytes[origin] if origin else None
    new, unit = side.outcome.spill_bytes, "B"
    if stored.is_warning and side.kernel.summary.device and side.spill_registers is not None:
        ruling.baseline_bytes = old = None
    if new is not None and old is not None and _is_unchanged(side, new, stored):
        return
    if old is None or new is None:
        old, new, unit = stored.spill_registers, side.spill_registers, "registers"
    if old is None or new is None:
        if side.outcome.spill_bytes or side.spill_registers:
            ruling.doubts.append(f"it spills {_amount(side)}, and the baseline has no such figure")
    elif new != old:
        text = f"got {'worse' if new > old else 'better'}: {old:,} → {new:,} {unit} of spills"
        text += f" (the baseline is {origin})" * (origin not in (None, side.origin))
        (ruling.failures if new > old else ruling.notes).append(text)


def _is_unchanged(side: Side, size: int, stored: Stored) -> bool:
    """The 2022 compiler's header rounds a size up to whole registers, and its dumps do not."""
    kernel = side.kernel
    if side.origin is not Origin.RECORDED or kernel.machine is None:
        return False
    return kernel.machine.rows(size) in map(kernel.machine.rows, stored.other_sizes)


def _amount(side: Side) -> str:
    size = side.outcome.spill_bytes
    return count(side.spill_registers or 0, "register") if size is None else f"{size:,} B"
