"""The sentences that the command line and the window share."""

from __future__ import annotations

from grfscope.loading.toolchain.patches import Patch
from grfscope.queries.advice import Advice
from grfscope.support.numbers import count
from grfscope.tuning.figures import Figures
from grfscope.tuning.results import (
    Confirmation,
    Distance,
    Doubt,
    PressureRegion,
    Suggestion,
    Tuning,
)

NO_SPILLS = "The model spills no general register, so there is nothing to gain."
UNCOUNTED = "The registers that a reload or a recomputation itself needs are not counted."
ALTERNATIVE = "Or, with no other edit:"
MOST_EDITS = 8
_MOST_ALIKE = 2
_SOURCE_WIDTH = 60
NOTHING_FOUND = "Nothing that was tried lowers the traffic enough to be worth its price."


def brief(figures: Figures) -> str:
    if not figures.has_spills:
        return "no spills"
    return f"{figures.spill_bytes:,} B, traffic {figures.traffic:,}"


def starting_point(tuning: Tuning) -> str:
    if tuning.base and not (tuning.spills or tuning.doubt):
        return NO_SPILLS
    if tuning.compiled and tuning.compiled[1] == tuning.base:
        return f"As it stands, {tuning.compiled[0]} and the model give {brief(tuning.compiled[1])}."
    said = [f"{tuning.compiled[0]} gives {brief(tuning.compiled[1])}"] if tuning.compiled else []
    said += [f"the model gives {brief(tuning.base)}"] if tuning.base else []
    said += ["the model cannot allocate it"] * bool(tuning.failure)
    return f"As it stands, {', and '.join(said)}. {tuning.failure or ''}".strip() if said else ""


def gain(confirmation: Confirmation) -> str:
    """Such as `traffic −52%`. It is −100% only where no spill code is left."""
    percent = round(100 * confirmation.cut)
    percent = min(percent, 99) if confirmation.after.traffic else percent
    return f"traffic {'−' if percent >= 0 else '+'}{abs(percent)}%"


def confirmed(confirmation: Confirmation) -> str:
    verdict = f"{gain(confirmation)}, " * confirmation.helps + confirmation.verdict
    return f"{brief(confirmation.before)} → {brief(confirmation.after)} ({verdict})"


def alike(suggestion: Suggestion) -> list[str]:
    more = len(suggestion.alike) - _MOST_ALIKE
    return [*suggestion.alike[:_MOST_ALIKE], *[f"and {more} more"] * (more > 0)]


def patch_place(patch: Patch) -> str:
    return (
        f"Your files are unchanged. To edit them, give it to patch -p1 --binary in {patch.folder}"
    )


def effort(tuning: Tuning) -> str:
    runs, compiles = count(tuning.runs, "run"), count(tuning.compiles, "compile")
    return f"That took {runs} of the model and {compiles}."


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
    if distance.doubt and distance.advice:
        return "These hold the values that the compiler spilled. The model has not confirmed them."
    if distance.doubt:
        return "None of the values that the compiler spilled can be found in the model's input."
    if not distance.advice:
        return "No edit of the kernel's variables was found that ends the spills."
    edits = "this edit" if len(distance.advice) == 1 else f"these {len(distance.advice):,} edits"
    return f"After {edits}, the model does not spill."


def warning(doubt: Doubt) -> str:
    theirs = f"spilled {doubt.recorded_bytes:,} B" if doubt.recorded_bytes else "spilled nothing"
    ours = f"spills {doubt.model_bytes:,} B" if doubt.model_bytes else "spills nothing"
    ours = "cannot allocate it" if doubt.model_bytes is None else ours
    consequence = (
        "Take its figures as rough. Advice is drawn only from the values that the compiler spilled."
        if doubt.recorded_bytes
        else "There is nothing to fix, so no advice is given."
    )
    return (
        f"The model is far from the record on this kernel: the compiler {theirs}, and the model "
        f"{ours}. {consequence}"
    )


def place_text(place: PressureRegion) -> str:
    loop = f"at loop depth {place.loop_depth}" if place.loop_depth else "outside loops"
    return f"{place.missing} over, {loop}; {count(place.length, 'instruction')} above the limit"


def source_place(place: PressureRegion) -> str:
    return str(place.location or "no source line")


def source_text(distance: Distance, advice: Advice) -> str:
    return distance.sources.describe(advice.variable.location, _SOURCE_WIDTH)
