"""The sizes among which the finalizer picks a kernel's register file under -autoGRFSelection."""

from __future__ import annotations

from msgspec import Struct

from grfscope.target.machine import Machine

_ALLOWED_BYTES = 256
_ROOM_ABOVE_INPUTS = 8
_SMALL_EXCESS = 1.04


class Choice(Struct, frozen=True):
    grf_count: int
    reason: str


def spill_allowance(machine: Machine, grf_count: int) -> int:
    """Return the spilled bytes below which neither a larger file nor another compile is tried."""
    version = machine.platform.version
    has_allowance = machine.grf_bytes == 64 and version >= machine.rules.allows_spills_from
    if not has_allowance or grf_count < (96 if version >= 35 else 128):
        return 0
    if grf_count == 256 and (special := machine.number("-spillAllowed256GRF")):
        return special
    if grf_count == 256 and version < 30:
        return 0
    stated = machine.number("-spillAllowed")
    return _ALLOWED_BYTES if stated is None else stated


def selectable_counts(machine: Machine) -> list[int]:
    """Return the sizes that the platform has and the options allow, in rising order."""
    has_512 = machine.has("-enableEfficient64b")
    has_all = has_512 and machine.has("-enable320and448Vrt")
    least, most = machine.number("-minGRFNum") or 0, machine.number("-maxGRFNum") or 512
    counts = [
        count
        for count in machine.platform.grf_counts
        if least <= count <= most and (count <= 256 or (has_512 if count == 512 else has_all))
    ]
    return counts or [machine.grf_count]


def choose_by_pressure(machine: Machine, pressure: int, input_registers: int) -> Choice:
    """Pick the size to start with, as the scheduler does before allocation."""
    counts = selectable_counts(machine)
    choice = _smallest_that_fits(machine, counts, pressure, input_registers + _ROOM_ABOVE_INPUTS)
    if (steps := machine.number("-forceGRFModeUp")) and pressure <= choice.grf_count:
        larger = counts[min(counts.index(choice.grf_count) + steps, len(counts) - 1)]
        return Choice(larger, f"{choice.reason} The option -forceGRFModeUp makes that {larger}.")
    return choice


def _smallest_that_fits(machine: Machine, counts: list[int], pressure: int, least: int) -> Choice:
    threads = machine.platform.threads_per_eu
    estimate = f"The scheduler estimates a pressure of {pressure}"
    for smaller, count in zip([0, *counts], counts, strict=False):
        spare = spill_allowance(machine, count) // machine.grf_bytes
        if count < least or pressure > count + spare:
            continue
        if pressure > count:
            return Choice(count, f"{estimate}, and starts with {count}, as that is nearly enough.")
        saves_threads = threads(smaller) != threads(count)
        if spare and saves_threads and smaller >= least and spill_allowance(machine, smaller):
            if pressure <= smaller * _SMALL_EXCESS:
                reason = f"{estimate}, and starts with {smaller}, as that is nearly enough."
                return Choice(smaller, reason)
            if count == counts[-1]:
                reason = f"{estimate}, and tries {smaller} before the largest file."
                return Choice(smaller, reason)
        if pressure <= smaller:
            inputs = least - _ROOM_ABOVE_INPUTS
            return Choice(
                count,
                f"{estimate}, but the inputs reach r{inputs}, and {count} is the smallest file "
                f"with {_ROOM_ABOVE_INPUTS} registers above them.",
            )
        return Choice(count, f"{estimate}, and {count} is the smallest file that holds it.")
    return Choice(counts[-1], f"{estimate}, and {counts[-1]} is the largest file allowed.")
