"""Read the table of `unitrace --stall-sampling`, and give each kernel the samples that fit it."""

from __future__ import annotations

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct, field

from grfscope.gen.asm.disassembly.dump import Disassembly
from grfscope.gen.asm.disassembly.lines import is_disassembly
from grfscope.gen.asm.header import KERNEL_LINE
from grfscope.loading.kernels import attempts_by_kernel
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.views.labels import abbreviate, name_key
from grfscope.views.runs import Kernel
from grfscope.views.samples import StallSamples

# It captures the separator, which a spreadsheet may have changed.
_HEADER = regex(r'([,;\t])[ "]{0,200}IP\[Address\]|IP\[Address\][ "]{0,200}([,;\t])')
_FIELDS = {
    "Address]": (regex(r"(?:0[xX])?[0-9A-Fa-f]{1,16}"), "a hexadecimal address"),
    "Events]": (regex(r"[0-9]{1,18}"), "a count"),
}
_FIRST_BLOCK = regex(r"^[ \t]*// B\d+:", re.MULTILINE)
_START_BYTES = 64 * 1024
_COMPACTED_BYTES, _FULL_BYTES = 8, 16
_MOST_NAMED = 4


class _Rows(Struct):
    """What the file says of one kernel name. The tables of several devices add up."""

    name: str
    events: dict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    lines: dict[int, int] = field(default_factory=dict)
    """The line of the file for each address."""


def is_samples(path: Path) -> bool:
    with suppress(InputError):
        return path.is_file() and _HEADER.search(read_dump(path, _START_BYTES)) is not None
    return False


def attach_samples(kernels: Sequence[Kernel], path: Path) -> None:
    """Raise InputError, and change no kernel, unless the samples of each named kernel fit it."""
    table = _read_table(path)
    namesakes = defaultdict(list)
    for kernel in kernels:
        if kernel.facts.level.records_spills and (key := name_key(kernel.facts.name)) in table:
            namesakes[key].append(kernel)
    if not namesakes:
        names = [abbreviate(rows.name) for rows in table.values()]
        listed = ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)
        raise InputError(path, None, f"it has samples of none of these kernels, only of {listed}")
    with_code = {key: [k for k in alike if k.asm] for key, alike in namesakes.items()}
    if not any(with_code.values()):
        cause = "samples are placed in the final code, so open the kernel's .asm as well"
        raise InputError(path, None, cause)
    fitted = [_fit(alike, table[key], path) for key, alike in with_code.items() if alike]
    for kernel, samples in (each for found in fitted for each in found):
        kernel.samples = samples
        kernel.forget()


def _read_table(path: Path) -> dict[str, _Rows]:
    text = read_dump(path)
    if not _HEADER.search(text):
        cause = (
            "these are not stall samples: no header has the column `IP[Address]`. "
            "`unitrace --stall-sampling -o NAME.csv` writes them to NAME.metrics.<pid>.csv"
        )
        raise InputError(path, 1, cause)
    by_name: dict[str, _Rows] = {}
    table: dict[str, _Rows] = {}
    columns: list[str] = []
    delimiter = ","
    for number, line in enumerate(text.split("\n"), 1):
        if header := _HEADER.search(line):
            delimiter = header[1] or header[2]
            columns = _cells(line, delimiter, path, number)
            if "Kernel" not in columns:
                raise InputError(path, number, "this header lacks the column `Kernel`")
        elif line.lstrip(' "').startswith("==="):
            columns = []
        elif columns and (cells := _cells(line, delimiter, path, number)):
            name, address, events = _read_row(columns, cells, path, number)
            if name not in by_name:
                by_name[name] = table.setdefault(name_key(name), _Rows(name))
            by_name[name].events[address].update(events)
            by_name[name].lines.setdefault(address, number)
    if not table:
        cause = "the table has no samples; the kernel may have run too briefly"
        raise InputError(path, None, cause)
    return table


def _cells(line: str, delimiter: str, path: Path, number: int) -> list[str]:
    row = line.rstrip(f" {delimiter}")
    try:
        cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(path, number, f"this row cannot be read: {error}") from None
    return [each.strip(' "') for each in cells] if row.strip(f' "{delimiter}') else []


def _read_row(
    columns: Sequence[str], cells: list[str], path: Path, line: int
) -> tuple[str, int, dict[str, int]]:
    """Return the kernel's name, the address, and the events of each column that has any."""
    if columns[0] == "Kernel" and (excess := len(cells) - len(columns)) > 0:
        # Older versions of unitrace do not quote a name, although it may hold commas.
        cells = [", ".join(cells[: excess + 1]), *cells[excess + 1 :]]
    name, address, events = "", 0, {}
    for column, cell in zip_longest(columns, cells[: len(columns)], fillvalue=""):
        title, _, unit = column.partition("[")
        if column == "Kernel":
            name = cell
        elif (unit := unit.capitalize()) in _FIELDS:
            pattern, wanted = _FIELDS[unit]
            if not pattern.fullmatch(cell):
                found = repr(cell[:40]) if cell else "missing"
                raise InputError(path, line, f"{title} should be {wanted}, and is {found}")
            if unit == "Address]":
                address = int(cell, 16)
            elif int(cell):
                events[title] = int(cell)
    return name, address, events


def _fit(kernels: list[Kernel], rows: _Rows, path: Path) -> list[tuple[Kernel, StallSamples]]:
    """The file does not say which build ran. Only one that shipped can have."""
    shipped = [each for each in kernels if each.facts.shipped is not False] or kernels
    numbers = {each: _instruction_numbers(each.asm) for each in shipped if each.asm}
    fitting = [each for each in shipped if rows.events.keys() <= numbers[each].keys()]
    name = abbreviate(rows.name)
    if not fitting:
        kernel = shipped[0]
        address = next(each for each in rows.events if each not in numbers[kernel])
        is_beyond = address > max(numbers[kernel], default=0)
        place = "beyond the last instruction" if is_beyond else "in the middle of an instruction"
        cause = (
            f"the samples do not fit the code of {name}: address {address:#x} is {place} of "
            f"{kernel.facts.path.name}. They were probably taken from another build"
        )
        raise InputError(path, rows.lines[address], cause)
    chosen = [attempts[0] for attempts in attempts_by_kernel(fitting)]
    if any(numbers[each] != numbers[chosen[0]] for each in chosen):
        cause = f"the samples fit {len(chosen)} builds of {name}; open only the one that ran"
        raise InputError(path, None, cause)
    events = {numbers[chosen[0]][address]: each for address, each in rows.events.items()}
    return [(each, StallSamples(path, events)) for each in chosen]


def _instruction_numbers(asm: Path) -> dict[int, int]:
    """Return the number of the instruction at each byte offset of the final code."""
    text = read_dump(asm)
    if is_disassembly(text):
        text = "\n".join(line for _, line in Disassembly(text, asm).as_dump())
    kernel = KERNEL_LINE.search(text)
    start = _FIRST_BLOCK.search(text, kernel.end() if kernel else 0)
    numbers: dict[int, int] = {}
    offset = 0
    for line in text[start.start() if start else len(text) :].split("\n"):
        code, _, comment = (each.strip() for each in line.partition("//"))
        if not code and comment.startswith((".BankConflicts", ".accSub", ".kernel", "Bank Conf")):
            break
        if code and not code.endswith(":"):
            numbers[offset] = len(numbers)
            offset += _COMPACTED_BYTES if "Compacted" in code else _FULL_BYTES
    return numbers
