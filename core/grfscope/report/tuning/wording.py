"""The sentences that the command line and the window share."""

from __future__ import annotations

from grfscope.queries.pressure_by_source import SourceGroup
from grfscope.support.numbers import count, figure
from grfscope.tuning.figures import Figures
from grfscope.tuning.results import Confirmation, Distance, PressureRegion, Tuning

NO_SPILLS = "The model spills no general register, so there is nothing to gain."
SHORTENED = (
    "Shortened means that no register holds the value from one mention to the next, as if it were "
    "loaded or recomputed right before each use. What that itself would need is not counted."
)
NOTHING_FOUND = "Nothing that was tried lowers the traffic without spilling more bytes."


def brief(figures: Figures) -> str:
    if not figures.traffic and not figures.spill_bytes:
        return "no spills"
    return f"{figures.spill_bytes:,} B, traffic {figures.traffic:,}"


def starting_point(tuning: Tuning) -> str:
    if tuning.base is None:
        return f"As it stands, the model cannot allocate it. {tuning.failure}"
    return f"As it stands, the model gives {brief(tuning.base)}." if tuning.spills else NO_SPILLS


def confirmed(confirmation: Confirmation) -> str:
    return f"{brief(confirmation.before)} → {brief(confirmation.after)} ({confirmation.verdict})"


def shortfall(distance: Distance) -> str:
    if (more := distance.more_registers) is None:
        return "The model spills with any number of registers."
    return f"{count(more, 'register')} {'is' if more == 1 else 'are'} missing."


def pressure(distance: Distance) -> str:
    over, more = distance.wanted - distance.usable, distance.more_registers or 0
    size = distance.registers + more
    enough = f"With {size} registers the model does not spill, and with {size - 1} it does. "
    text = f"Now the pressure peaks at {distance.wanted}, and {distance.usable} are free to use"
    if distance.before_remat < distance.wanted:
        text += f"; remat raised it from {distance.before_remat}"
    elif more > over and distance.before_remat > distance.wanted:
        text += f"; remat brought it down from {distance.before_remat}, and does less in more room"
    elif more > over:
        text += "; alignment and divergent lanes need room beyond that"
    elif 0 < more < over:
        text += "; the compiler's count of pressure runs high"
    return f"{enough * bool(more)}{text}."


def remedy(distance: Distance) -> str:
    if not distance.holders:
        return "No set of values was found whose shortening ends the spills."
    values, registers = distance.values, sum(each.registers for each in distance.holders)
    return (
        f"With {count(len(values), 'value')} shortened ({count(registers, 'register')}), the model "
        "does not spill."
    )


def place_text(place: PressureRegion) -> str:
    loop = f"at loop depth {place.loop_depth}" if place.loop_depth else "outside loops"
    return f"{place.missing} over, {loop}; {count(place.length, 'instruction')} above the limit"


def holder_size(holder: SourceGroup) -> str:
    return f"{count(len(holder.values), 'value')}, {figure(holder.registers)} reg."


def source_place(place: PressureRegion) -> str:
    return str(place.location or "no source line")


def source_text(distance: Distance, holder: SourceGroup) -> str:
    return " ".join(distance.sources.text(holder.location).split())
