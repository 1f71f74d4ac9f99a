"""Find the loops in the text of OpenCL C, and put unroll hints on them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Mapping

from msgspec import Struct

from grfscope.support.patterns import regex

_NOT_CODE = regex(
    r"//(?:\\\n|[^\n])*|/\*.*?\*/|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])*'", re.DOTALL
)
_DIRECTIVE = regex(r"^[ \t]*#(?:\\\n|[^\n])*", re.MULTILINE)
_TOKEN = regex(r"\w+|\S")
_PRAGMA = regex(r"^[ \t]*#[ \t]*pragma[ \t]+(?:no)?unroll\b.*\n", re.MULTILINE)
_INLINE_HINT = regex(
    r"(?:__attribute__\s*\(\(\s*opencl_unroll_hint\s*(?:\([^;{}]*?\))?\s*\)\)"
    r'|_Pragma\s*\(\s*"(?:no)?unroll[^"]*"\s*\))\s*\Z'
)
_LONGEST_INLINE_HINT = 200
_CLOSING = {"(": ")", "{": "}", "[": "]"}


class SourceLoop(Struct, frozen=True):
    line: int
    last_line: int
    offset: int
    """Where its keyword stands in the text."""


def find_loops(text: str) -> list[SourceLoop]:
    """Return the loops in their order. Those in a macro's body have no line of their own."""
    tokens = list(_TOKEN.finditer(_code(text)))
    words = [each[0] for each in tokens]
    partners = _partners(words)
    line_starts = [0, *(each.end() for each in re.finditer("\n", text))]
    loops, do_tails = [], set()
    for at, word in enumerate(words):
        if word in ("for", "while", "do") and at not in do_tails:
            if word == "do":
                do_tails.add(_statement_end(words, partners, at + 1) + 1)
            first, last = (
                tokens[each].start() for each in (at, _statement_end(words, partners, at))
            )
            lines = bisect_right(line_starts, first), bisect_right(line_starts, last)
            loops.append(SourceLoop(*lines, first))
    return loops


def with_hints(text: str, counts: Mapping[int, int]) -> str:
    """Return the text with the first loop of each given line unrolled so many times.

    A count of 0 leaves the number to the compiler. A hint that the loop has already is replaced.
    """
    code = _code(text)
    loops = {each.line: each for each in reversed(find_loops(text))}
    for line in sorted(counts, reverse=True):
        start = loops[line].offset
        hint = f"unroll {counts[line]}" if counts[line] else "unroll"
        old = _INLINE_HINT.search(text, max(start - _LONGEST_INLINE_HINT, 0), start)
        end = old.start() if old and not code[old.start()].isspace() else start
        gap = len(code[:end].rstrip())  # Only comments and directives stand from here to the loop.
        before = text[:gap] + _PRAGMA.sub("", text[gap:end])
        indent = before.rpartition("\n")[2]
        added = f'_Pragma("{hint}") ' if indent.strip() else f"#pragma {hint}\n{indent}"
        text = before + added + text[start:]
    return text


def _code(text: str) -> str:
    """Blank out comments, literals and directives, and leave everything else in its place."""

    def blank(match: re.Match[str]) -> str:
        return re.sub(r"[^\n]", " ", match[0])

    return _DIRECTIVE.sub(blank, _NOT_CODE.sub(blank, text))


def _partners(words: list[str]) -> dict[int, int]:
    """Return the closing bracket of each opening one. The arms of an `#if` can leave some open."""
    partners = {}
    waiting: dict[str, list[int]] = {each: [] for each in _CLOSING.values()}
    for at, word in enumerate(words):
        if word in _CLOSING:
            waiting[_CLOSING[word]].append(at)
        elif waiting.get(word):
            partners[waiting[word].pop()] = at
    return partners


def _statement_end(words: list[str], partners: Mapping[int, int], at: int) -> int:
    """Return the last token of the statement that starts at `at`."""
    open_ifs = open_dos = 0
    while at < len(words) - 1:
        word = words[at]
        open_ifs, open_dos = open_ifs + (word == "if"), open_dos + (word == "do")
        at = partners.get(at, at)
        following = words[at + 1] if at + 1 < len(words) else ""
        if word in ("{", ";", "}"):
            if following == "else" and open_ifs:
                open_ifs -= 1
            elif following == "while" and open_dos:
                open_dos -= 1
            else:
                return at
        at += 1
    return len(words) - 1
