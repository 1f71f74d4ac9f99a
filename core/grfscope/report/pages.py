"""Fill the HTML templates. Every value is escaped, unless it is the output of another template."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from msgspec import Struct

from grfscope import __version__
from grfscope.queries.diff import Change, Fold, Row, fold
from grfscope.report import plots
from grfscope.report.wording import tagged
from grfscope.support.numbers import count
from grfscope.support.patterns import regex
from grfscope.views.stage import StageView

_RESOURCES = "grfscope_resources"
_MOST_DIFF_ROWS = 600
_NOT_TEXT = regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class DiffListing(Struct, frozen=True):
    """A diff for the `diff` macro."""

    views: tuple[StageView, StageView]
    entries: Sequence[Row | Fold]
    left_out: int
    """Changed rows beyond the entries."""
    has_renamed: bool


def listing(views: tuple[StageView, StageView], rows: Sequence[Row]) -> DiffListing | None:
    if all(row.change is Change.SAME for row in rows):
        return None
    entries = fold(rows, context=1)
    rest = (each for each in entries[_MOST_DIFF_ROWS:] if isinstance(each, Row))
    left_out = sum(row.change is not Change.SAME for row in rest)
    return DiffListing(views, entries[:_MOST_DIFF_ROWS], left_out, any(r.is_renamed for r in rows))


def render(template: str, **values: object) -> Markup:
    """The result is ASCII, so it is right in whatever encoding it is written."""
    page = _NOT_TEXT.sub("?", _environment().get_template(template).render(values))
    return Markup(page.encode("ascii", "xmlcharrefreplace").decode("ascii"))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(_RESOURCES, "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    colours = tomllib.loads((files(_RESOURCES) / "themes" / "light.toml").read_text("utf-8"))
    environment.globals |= {"colour": colours, "version": __version__, "plots": plots}
    environment.filters |= {"counted": count, "tagged": tagged, "px": "{:.1f}".format}
    environment.tests["fold"] = lambda entry: isinstance(entry, Fold)
    return environment
