"""Whether two spellings of an instruction differ only in that registers were assigned."""

from __future__ import annotations

from grfscope.support.patterns import regex
from grfscope.views.stage import Line

_REGISTER = regex(r"\b(?:r\d+(?:\.\d+)?|[af]\d+\.\d+)\b")
_OPERATION = regex(r"([a-z]\w*)[\w.]* +\((\d+)")
_TYPE = regex(r":([a-z]+)\b")
_ANY = "□"


def is_renamed(before: Line, after: Line) -> bool:
    """A value may give way to a register, or one register to another, but not to another value."""
    (old_shape, old_names), (new_shape, new_names) = _masked(before), _masked(after)
    return old_shape == new_shape and (old_names <= new_names or new_names <= old_names)


def is_respelt(before: Line, after: Line) -> bool:
    """Assembly writes operands in its own way, so only operation, width and types are compared."""
    return _operation(before) == _operation(after)


def _masked(line: Line) -> tuple[list[str], set[str]]:
    """Return the words with all operands' names masked, and the names that are no registers."""
    text, names = line.text, set()
    for mention in sorted(line.mentions, key=lambda each: -each.start):
        name = text[mention.start : mention.end]
        if not _REGISTER.search(name):
            names.add(name)
        text = text[: mention.start] + _ANY + text[mention.end :]
    return _REGISTER.sub(_ANY, text.partition("//")[0]).split(), names


def _operation(line: Line) -> tuple[str, ...]:
    code = line.text.partition("//")[0]
    if not (found := _OPERATION.search(code)):
        return tuple(code.split()[:1])
    is_message = found[1].startswith("send")
    return ("send", found[2]) if is_message else (*found.groups(), *_TYPE.findall(code))
