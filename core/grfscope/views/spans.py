"""Build the paragraphs of an explanation from text and links."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from grfscope.options.settings import OPTIONS
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import Span

Paragraph = tuple[Span, ...]
Piece = str | Span | Iterable[Span]

_MOST_LINKS = 8
_REFUSALS = (Verdict.REFUSED, Verdict.SKIPPED, Verdict.EXCLUDED)


def listed(links: Sequence[Span]) -> Iterator[Span]:
    shown = links if len(links) <= _MOST_LINKS + 1 else links[:_MOST_LINKS]
    for index, link in enumerate(shown):
        if index:
            yield Span(" and " if index == len(links) - 1 else ", ")
        yield link
    if len(shown) < len(links):
        yield Span(f" and {len(links) - len(shown):,} more")


def paragraph(*pieces: Piece) -> Paragraph:
    spans: list[Span] = []
    for piece in pieces:
        if isinstance(piece, str):
            spans += [Span(piece)] if piece else []
        elif isinstance(piece, Span):
            spans.append(piece)
        else:
            spans += piece
    return tuple(spans)


def offer(decision: Decision) -> Paragraph:
    """Offer the setting at which the rule would answer otherwise, if the option takes it."""
    spec, flip = OPTIONS.get(decision.option or ""), decision.flip
    if spec is None or flip is None or decision.verdict not in _REFUSALS:
        return ()
    if isinstance(spec.default, bool):
        shown = f"{spec.key} {'on' if flip else 'off'}"
    elif spec.low is not None and spec.high is not None and spec.low <= flip <= spec.high:
        shown = f"{flip:g}"
    else:
        return ()
    return paragraph(" ", Span(f"Try {shown}", setting=(spec.key, flip)))
