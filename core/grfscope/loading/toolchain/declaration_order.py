"""Rewrite a `.visaasm` so that GenX_IR numbers and names its variables as the driver did.

The finalizer numbers variables as they are made, and breaks ties in allocation by that order. The
driver makes each one when its code first needs it, so they alternate with the temporaries that the
finalizer makes for an instruction. A `.visaasm` instead declares them all at the top, sorted by
kind. The parser takes a declaration anywhere, and the driver's `.asm` tells where each belongs.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import filterfalse

_LISTED = re.compile(r"\n//\.declare (\S*) \((\d{1,9})\)")
_DECLARED = re.compile(r"\n\.decl (\S+)")
_FUNCTION = re.compile(r'\n\.function "(\w+)(_\d+)"')
_WORD = re.compile(r"\b[A-Za-z_]\w*")
_SHORT_NAME = re.compile(r'(?=["PATS])(?:"[^"\n]*"|\b([PATS])(\d+)\b)')
_DIGITS = {"P": 2, "A": 2, "T": 3, "S": 3}
_MADE_FIRST = ("T006", "S000")  # The finalizer gives every kernel of the driver these two.


def as_the_driver_built_it(visaasm: str, asm: str) -> str:
    """Return the same kernel. Only a comparison of the results shows that the rewrite succeeded."""
    declarations, inputs, lines = {}, [], []
    # A later compiler ends the file with a comment, and no line end.
    for line in f"{_with_drivers_names(visaasm)}\n".splitlines(keepends=True):
        if line.startswith(".decl "):
            declarations[line[len(".decl ") :].partition(" ")[0]] = line
        elif line.startswith((".input", ".implicit")):
            inputs.append(line)
        else:
            lines.append(line)
    first = [declarations.pop(name) for name in _MADE_FIRST if name in declarations]
    operands = [
        [*filter(declarations.__contains__, _WORD.findall(line))] if line[0] in " \t" else []
        for line in lines
    ]
    numbers = _drivers_numbers(declarations, operands, asm)
    first += [text for name, text in declarations.items() if name not in numbers]
    code = _interleaved(lines, operands, numbers, declarations)
    # The driver, too, binds the inputs after it has written the code.
    head, mark, rest = "".join([*code, *inputs]).partition("\n.kernel ")
    name, _, body = rest.partition("\n")
    return "".join([head, mark, name, "\n", *first, body])


def _with_drivers_names(visaasm: str) -> str:
    """The file has `P1` for the driver's `P01`, and adds a number to each function's label."""
    declared = set(_DECLARED.findall(visaasm))

    def padded(found: re.Match[str]) -> str:
        return found[1] + found[2].zfill(_DIGITS[found[1]]) if found[0] in declared else found[0]

    for name, suffix in _FUNCTION.findall(visaasm):
        visaasm = re.sub(rf"{name}{suffix}\b", name, visaasm)
    return _SHORT_NAME.sub(padded, visaasm)


def _drivers_numbers(
    declarations: Mapping[str, str], operands: Sequence[Sequence[str]], asm: str
) -> dict[str, int]:
    """The `.asm` leaves out the variables that were optimized away, so these share its gaps."""
    listed = {int(number): name for name, number in _LISTED.findall(asm)}
    numbers = {name: number for number, name in listed.items() if name in declarations}
    gaps = [each for each in range(max(listed, default=0)) if each not in listed]
    general = [name for name, text in declarations.items() if "v_type=G" in text]
    _number_in_order(general, numbers, gaps)
    _number_by_first_use(operands, numbers, gaps)
    return numbers


def _number_in_order(names: Sequence[str], numbers: dict[str, int], gaps: list[int]) -> None:
    """The variables of one kind are declared in the order in which they were made."""
    known = next((at for at, name in enumerate(names) if name in numbers), 0)
    last = numbers.get(names[known], 0) - known - 1 if names else 0
    for name in names:
        if name not in numbers:
            at = bisect_left(gaps, last + 1)
            numbers[name] = gaps.pop(at) if at < len(gaps) else last + 1
        last = numbers[name]


def _number_by_first_use(
    operands: Sequence[Sequence[str]], numbers: dict[str, int], gaps: list[int]
) -> None:
    """A flag was made at about the same time as the newest variable before its first use."""
    newest = 0
    for names in filter(None, operands):
        for name in names:
            newest = max(newest, numbers.get(name, 0))
        for name in filterfalse(numbers.__contains__, names):
            after = bisect_left(gaps, newest)
            near = [at for at in (after, after - 1) if 0 <= at < len(gaps)]
            nearest = min(near, key=lambda at: abs(gaps[at] - newest), default=None)
            numbers[name] = newest if nearest is None else gaps.pop(nearest)


def _interleaved(
    lines: Sequence[str],
    operands: Sequence[Sequence[str]],
    numbers: Mapping[str, int],
    declarations: Mapping[str, str],
) -> Iterator[str]:
    """Declare each variable as late as possible, but those with consecutive numbers together.

    A gap between two numbers is left for the temporaries of the instructions in between.
    """
    pending = deque(sorted(numbers, key=numbers.__getitem__))
    made = -1
    for line, names in zip(lines, operands, strict=True):
        needed = max(map(numbers.__getitem__, names), default=-1)
        while names and pending and numbers[pending[0]] <= max(needed, made + 1):
            made = numbers[pending[0]]
            yield declarations[pending.popleft()]
        yield line
    yield from map(declarations.__getitem__, pending)
