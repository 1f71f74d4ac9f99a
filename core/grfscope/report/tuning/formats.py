"""The experiments as text and as JSON."""

from __future__ import annotations

import json
import shlex
import textwrap
from collections.abc import Sequence

from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from grfscope.queries.advice import Action, Advice
from grfscope.queries.pressure_by_source import group_by_source
from grfscope.report.advice import advice_sentence, saving
from grfscope.report.as_text import paragraph_text, wrap
from grfscope.report.resources import resources_json
from grfscope.report.tuning import wording
from grfscope.report.wording import table, target
from grfscope.support.numbers import count
from grfscope.tuning.figures import TRAFFIC, Figures
from grfscope.tuning.results import Distance, Suggestion, Sweep, Tuning
from grfscope.views.locations import Location, location_json
from grfscope.views.runs import Facts, Overrides
from grfscope.views.stage import Origin

_SCHEMA = 1
_WIDTH = 100
_MOST_NAMES = 8
_BAR = 40
_PLACE_KEYS = ("position", "missing", "loop_depth")


class Given(Struct, frozen=True):
    """How the user chose the kernel. A suggestion's arguments repeat it."""

    overrides: Overrides
    words: Sequence[str]

    def arguments(self, suggestion: Suggestion) -> list[str]:
        facts = (self.overrides | suggestion.target).arguments()
        return [*suggestion.options.arguments(), *facts, *self.words, *suggestion.words]


def tuning_text(facts: Facts, tuning: Tuning, distance: Distance | None, given: Given) -> str:
    warning = textwrap.wrap(wording.warning(tuning.doubt), _WIDTH) if tuning.doubt else []
    lines = [_title(facts), *warning, *textwrap.wrap(wording.starting_point(tuning), _WIDTH)]
    if tuning.spills:
        lines.append(TRAFFIC)
        for title, suggestions in tuning.lists.items():
            entries = [line for each in suggestions for line in _entry(each, given)]
            lines += ["", title, *(entries or [f"  {wording.NOTHING_FOUND}"])]
    if distance and (distance.more_registers != 0 or distance.advice):
        lines += _distance_text(distance)
    if tuning.spills:
        lines += ["", wording.effort(tuning)]
    return "\n".join([*lines, *tuning.notes]) + "\n"


def tuning_json(facts: Facts, tuning: Tuning, distance: Distance | None, given: Given) -> str:
    by_traffic = sorted(tuning.suggestions, key=lambda each: each.figures)
    suggestions = [_suggestion_json(each, given) for each in by_traffic]
    warning = tuning.doubt and wording.warning(tuning.doubt)
    notes = [*filter(None, [warning]), *tuning.notes]
    return _json(
        facts, warning=warning, model=tuning.base and asdict(tuning.base), suggestions=suggestions,
        distance=distance and _distance_json(distance), notes=notes,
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
    name = facts.short_name
    count = facts.budget(Origin.MODEL)
    return f"{name}  {target(facts)}" + f", {count} registers" * bool(count)


def _json(facts: Facts, **content: object) -> str:
    return json.dumps({"schema": _SCHEMA, "kernel": facts.name, **content}, indent=1) + "\n"


def _suggestion_json(suggestion: Suggestion, given: Given) -> dict[str, object]:
    spelling, patch, resources = suggestion.spelling, suggestion.patch, suggestion.resources
    return {
        "arguments": given.arguments(suggestion),
        **asdict(suggestion.figures),
        "predicted": suggestion.prediction is not None,
        "title": suggestion.change.title,
        "possible_today": suggestion.change.possible_today,
        "costs_occupancy": suggestion.costs_occupancy,
        "how": spelling.settings,
        "spellings": {tool.name.lower(): lines for tool, lines in spelling.by_tool.items()},
        "patch": patch and {"folder": str(patch.folder), "text": patch.text},
        "price": suggestion.price,
        "resources": resources and resources_json(resources),
        "compiler": to_builtins(suggestion.confirmation),
        "alike": suggestion.alike,
    }


def _entry(suggestion: Suggestion, given: Given) -> list[str]:
    rows = []
    if suggestion.prediction:
        rows.append(("Model", wording.brief(suggestion.figures)))
    if real := suggestion.confirmation:
        rows.append((real.compiler, wording.confirmed(real)))
    patch = None if suggestion.is_refuted else suggestion.patch
    if not suggestion.is_refuted:
        for tool, lines in suggestion.spelling.by_tool.items():
            rows += _labelled(f"With {tool}", lines)
        rows += _labelled("Price", suggestion.price)
        rows += _labelled("About as good", wording.alike(suggestion))
    rows.append(("To see it", shlex.join(given.arguments(suggestion))))
    rows += [("Patch", wording.patch_place(patch))] if patch else []
    diff = [f"      {line}" for line in patch.text.split("\n")[:-1]] if patch else []
    return [f"  {suggestion.change.title}", *table(rows, "<<", "    "), *diff]


def _labelled(label: str, lines: Sequence[str]) -> list[tuple[str, str]]:
    return [(label * (not at), line) for at, line in enumerate(lines)]


def _distance_text(distance: Distance) -> list[str]:
    places = [
        [
            f"#{each.position}",
            wording.source_place(each),
            wording.place_text(each),
        ]
        for each in distance.places
    ]
    lines = ["", "Distance to zero (Model)"]
    if distance.more_registers != 0:
        lines += [f"  {wording.shortfall(distance)}", *_indented(wording.pressure(distance))]
    lines += [*(table(places, "><<", "    ") if places else []), f"  {wording.remedy(distance)}"]
    lines += _edits(distance, distance.advice)
    if distance.alternative:
        lines += [f"  {wording.ALTERNATIVE}", *_edits(distance, distance.alternative)]
    return lines + _indented(wording.UNCOUNTED) * bool(distance.advice)


def _edits(distance: Distance, edits: Sequence[Advice]) -> list[str]:
    lines = []
    for each in edits[: wording.MOST_EDITS]:
        names = [value.name for value in each.values]
        details = [wording.source_text(distance, each)]
        if each.variable.source is None:
            details.append(" ".join(names[:_MOST_NAMES]) + " …" * (len(names) > _MOST_NAMES))
        lines += wrap(f"{paragraph_text(advice_sentence(each))} ({saving(each)})", "    ", "    ")
        lines += [f"      {detail}" for detail in details if detail]
    if (more := len(edits) - wording.MOST_EDITS) > 0:
        lines.append(f"    and {count(more, 'smaller edit')}, which --format json lists")
    return lines


def _indented(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="  ")


def _place_json(location: Location | None) -> dict[str, object]:
    return {"source_line": location and location.line, "location": location_json(location)}


def _distance_json(distance: Distance) -> dict[str, object]:
    edits = (each for each in distance.advice if each.action is not Action.SHRINK)
    shortened = (value for each in edits for value in each.values)
    return {
        "wanted": distance.wanted,
        "usable": distance.usable,
        "more_registers": distance.more_registers,
        "places": [
            {key: getattr(each, key) for key in _PLACE_KEYS} | _place_json(each.location)
            for each in distance.places
        ],
        "advice": [_advice_json(each) for each in distance.advice],
        "alternative": [_advice_json(each) for each in distance.alternative],
        "shorten": [
            _place_json(each.location) | {"values": [value.name for value in each.values]}
            for each in group_by_source(shortened)
        ],
    }


def _advice_json(advice: Advice) -> dict[str, object]:
    variable = advice.variable
    return {
        "action": advice.action,
        "variable": variable.name,
        "kind": variable.kind,
        "location": location_json(variable.location),
        "registers": advice.registers,
        "elements_left": advice.elements_left,
        "values": [value.name for value in advice.values],
        "text": paragraph_text(advice_sentence(advice)),
    }
