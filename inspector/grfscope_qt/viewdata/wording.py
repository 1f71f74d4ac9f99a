"""Texts that several panes share. A user's text is escaped here, so it stays text."""

from __future__ import annotations

from html import escape

from grfscope.queries.variables import Unnamed, VariableKey, variable_label
from grfscope.support.numbers import count, figure
from grfscope.target.types import File
from grfscope.views.locations import Location
from grfscope.views.stage import StageView, Value
from grfscope_qt.viewdata.stage_data import StageData

_MOST_MARKS = 6
_MOST_NAMES = 4
_WRAP_AT = 90

NO_CODE = (
    "These files hold this kernel's figures and no code. "
    "`grfscope capture -- COMMAND` runs a program and gathers its kernels' dumps."
)


def tip(*lines: str, title: str = "") -> str:
    """Return plain lines as a tooltip. Qt would take markup in them for rich text."""
    parts = [f"<b>{escape(title)}</b>"] if title else []
    parts += [escape(line).replace("\n", "<br>") for line in lines if line]
    long = any(len(line) > _WRAP_AT for line in lines)
    frame = "<table width='520'><tr><td>{}</td></tr></table>" if long else "<nobr>{}</nobr>"
    return f"<qt>{frame.format('<br>'.join(parts))}</qt>" if parts else ""


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith('.') else '.'}"


def source_line(view: StageView, location: Location | None) -> str:
    """Return a location with its text, and below it each call that it was inlined at."""
    calls = location.inlined_at if location else ()
    return "\ninlined at ".join(view.sources.describe(each) for each in (location, *calls))


def variable_name(key: VariableKey) -> str:
    """Return `acc[32]`, or for unnamed values what they are and where from: `loads, a.cl:9`."""
    if isinstance(key, Unnamed) and key.location:
        return f"{key.name}, {key.location.brief}"
    return variable_label(key)


def value_tip(view: StageView, value: Value) -> str:
    names = dict.fromkeys(map(str, (*value.parts[:1], *value.other_variables)))
    lines = [
        ", also ".join([*names][:_MOST_NAMES]),
        value.description.text,
        f"{value.size:,} B, {count(value.registers, f'{value.file} register')}",
    ]
    if live := view.range_of.get(value.id):
        first, last = live.segments[0][0], min(live.segments[-1][1], len(view.lines) - 1)
        uses = f"{count(len(live.defs), 'definition')}, {count(len(live.uses), 'use')}"
        lines.append(f"Live from #{first} to #{last}; {uses}")
        if live.place:
            start, end = (figure(edge) for edge in live.place)
            lines.append(f"In {value.file} registers {start} up to {end}")
    lines.append(source_line(view, value.location))
    return tip(*lines, title=f"{value.name} · {value.standing or value.fate} ({view.origin})")


def pressure_at(view: StageView, position: int) -> str:
    return ", ".join(
        f"{file} {figure(view.pressure[file][position])} of {view.budget[file]}"
        for file in File
        if file in view.pressure
    )


def line_tip(data: StageData, position: int, *more: str) -> str:
    view, marks = data.view, data.marks.get(position, ())
    line = view.lines[position]
    block = view.blocks[line.block]
    depth = f" · loop depth {block.loop_depth}" if block.loop_depth else ""
    notes = [
        f"{m.kind.capitalize()} {data.name_of(m.value)}: {m.text}" for m in marks[:_MOST_MARKS]
    ]
    if len(marks) > _MOST_MARKS:
        notes.append(f"and {len(marks) - _MOST_MARKS} more")
    return tip(
        " ".join(line.text.split()),
        source_line(view, line.location),
        f"Pressure: {pressure_at(view, position)}",
        *data.gutter.describe(data.gutter.at(position)),
        *more,
        *notes,
        title=f"#{position} · {block.name}{depth}",
    )
