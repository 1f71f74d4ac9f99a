"""The experiments as text and as JSON."""

from __future__ import annotations

import json
import shlex
import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from grfscope.report.tuning import wording
from grfscope.report.wording import table, target
from grfscope.support.numbers import count
from grfscope.tuning.figures import TRAFFIC, Figures
from grfscope.tuning.results import Distance, Suggestion, Sweep, Tuning
from grfscope.views.labels import abbreviate, demangle
from grfscope.views.locations import Location, location_json
from grfscope.views.runs import Facts, Overrides
from grfscope.views.stage import Origin

_SCHEMA = 1
_WIDTH = 100
_MOST_NAMES = 8
_BAR = 40
_PLACE_KEYS = ("position", "missing", "loop_depth")


@dataclass(frozen=True)
class Given:
    """How the user chose the kernel. A suggestion's arguments repeat it."""

    overrides: Overrides
    words: Sequence[str]

    def arguments(self, suggestion: Suggestion) -> list[str]:
        facts = (self.overrides | suggestion.target).arguments()
        return [*suggestion.options.arguments(), *facts, *self.words]


def tuning_text(facts: Facts, tuning: Tuning, distance: Distance | None, given: Given) -> str:
    lines = [_title(facts), wording.starting_point(tuning)]
    if tuning.spills:
        lines.append(TRAFFIC)
        for title, suggestions in tuning.lists.items():
            entries = [line for each in suggestions for line in _entry(each, given)]
            lines += ["", title, *(entries or [f"  {wording.NOTHING_FOUND}"])]
        lines += _distance_text(distance) if distance else []
        lines += ["", f"{count(tuning.runs, 'set')} of options tried."]
    return "\n".join([*lines, *tuning.notes]) + "\n"


def tuning_json(facts: Facts, tuning: Tuning, distance: Distance | None, given: Given) -> str:
    suggestions = [
        {
            "arguments": given.arguments(each),
            **asdict(each.figures),
            "title": each.change.title,
            "possible_today": each.change.possible_today,
            "how": [text for _, text in each.recipe],
            "price": each.price,
            "compiler": each.confirmation and asdict(each.confirmation),
        }
        for each in tuning.suggestions
    ]
    return _json(
        facts, model=tuning.base and asdict(tuning.base), suggestions=suggestions,
        distance=distance and _distance_json(distance), notes=tuning.notes,
    )  # fmt: skip


def sweep_text(facts: Facts, sweep: Sweep) -> str:
    most = max((each.spill_bytes for each in sweep.figures.values() if each), default=0)

    def cells(figures: Figures | None) -> list[str]:
        if figures is None:
            return ["-", "-", "does not fit"]
        bar = "#" * round(_BAR * figures.spill_bytes / (most or 1))
        return [f"{figures.traffic:,}", f"{figures.spill_bytes:,}", bar]

    rows = [[str(value).lower(), *cells(sweep.figures[value])] for value in sweep.values]
    lines = table([[sweep.key, "Traffic", "Spill bytes", ""], *rows], ">>><")
    return "\n".join([f"{_title(facts)} (Model)", *lines]) + "\n"


def sweep_json(facts: Facts, sweep: Sweep) -> str:
    points = [
        {"value": value, "model": (figures := sweep.figures[value]) and asdict(figures)}
        for value in sweep.values
    ]
    return _json(facts, option=sweep.key, points=points)


def _title(facts: Facts) -> str:
    name = abbreviate(demangle(facts.name))
    return f"{name}  {target(facts)}, {facts.budget(Origin.MODEL)} registers"


def _json(facts: Facts, **content: object) -> str:
    return json.dumps({"schema": _SCHEMA, "kernel": facts.name, **content}, indent=1) + "\n"


def _entry(suggestion: Suggestion, given: Given) -> list[str]:
    rows = [("Model", wording.brief(suggestion.figures))]
    if real := suggestion.confirmation:
        rows.append((real.compiler, wording.confirmed(real)))
    rows += [*suggestion.recipe, *(("Price", each) for each in suggestion.price)]
    rows.append(("To see it", shlex.join(given.arguments(suggestion))))
    return [f"  {suggestion.change.title}", *table(rows, "<<", "    ")]


def _distance_text(distance: Distance) -> list[str]:
    places = [
        [f"#{p.position}", wording.source_place(p), wording.place_text(p)] for p in distance.places
    ]
    lines = ["", "Distance to zero (Model)", f"  {wording.shortfall(distance)}"]
    lines += _indented(wording.pressure(distance))
    lines += [*(table(places, "><<", "    ") if places else []), f"  {wording.remedy(distance)}"]
    for holder in distance.holders:
        names = [each.name for each in holder.values]
        source = f"{holder.place}  {wording.source_text(distance, holder)}"
        listed = " ".join(names[:_MOST_NAMES]) + " …" * (len(names) > _MOST_NAMES)
        lines.append(f"    {source}"[:_WIDTH].rstrip())
        lines.append(f"      {wording.holder_size(holder)}: {listed}")
    return lines + (_indented(wording.SHORTENED) if distance.holders else [])


def _indented(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="  ")


def _place_json(location: Location | None) -> dict[str, object]:
    return {"source_line": location and location.line, "location": location_json(location)}


def _distance_json(distance: Distance) -> dict[str, object]:
    return {
        "wanted": distance.wanted,
        "usable": distance.usable,
        "more_registers": distance.more_registers,
        "places": [
            {key: getattr(each, key) for key in _PLACE_KEYS} | _place_json(each.location)
            for each in distance.places
        ],
        "shorten": [
            _place_json(each.location) | {"values": [value.name for value in each.values]}
            for each in distance.holders
        ],
    }
