"""Tell which of a kernel's attempts the driver kept, from the `.zeinfo` or the binary."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from grfscope.errors import InputError
from grfscope.loading.attempts import Attempt
from grfscope.loading.formats import Format, Found
from grfscope.loading.zeinfo import Entry, read_zeinfo, zeinfo_in_binary
from grfscope.text import read_bytes, read_text


@dataclass
class Program:
    """What one `.zeinfo` or binary says has shipped."""

    file: Found
    entries: list[Entry]
    attempts: list[Attempt]
    """Those that it can speak for."""
    without_dumps: list[Entry] = field(default_factory=list)


def mark_shipped(
    attempts: Sequence[Attempt], files: Sequence[Found], problems: list[InputError]
) -> list[Program]:
    """Set `shipped` where the files tell, and return the programs with their undumped kernels."""
    by_module = defaultdict(list)
    for attempt in attempts:
        by_module[attempt.folder, attempt.name.module].append(attempt)
    programs: list[Program] = []
    seen: set[tuple[Path, tuple[Entry, ...]]] = set()
    witnesses = [each for each in files if each.format in (Format.ZEINFO, Format.BINARY)]
    for file in sorted(witnesses, key=lambda f: (not f.name.module, f.format is Format.ZEINFO)):
        folder, module = file.path.parent, file.name.module
        if module:
            own = by_module[folder, module] + by_module[folder, ""]
        else:
            own = [each for each in attempts if each.folder.is_relative_to(folder)]
        try:
            program = Program(file, _entries(file, own), own)
        except InputError as error:
            problems.append(error)
            continue
        _mark_by_metadata(program)
        # A program's `.zeinfo` is in its binary too, and that in the compiler's output file.
        entries = tuple(program.entries)
        if (folder, entries) not in seen and (module or all(entries != e for _, e in seen)):
            seen.add((folder, entries))
            programs.append(program)
    return programs


def _by_kernel(attempts: Sequence[Attempt]) -> dict[str, list[Attempt]]:
    by_kernel = defaultdict(list)
    for attempt in sorted(attempts, key=lambda each: each.order):
        by_kernel[attempt.kernel].append(attempt)
    return by_kernel


def _keep(shipped: Attempt | None, tries: Sequence[Attempt]) -> None:
    for attempt in tries:
        attempt.shipped = attempt is shipped


def _entries(file: Found, attempts: Sequence[Attempt]) -> list[Entry]:
    if file.format is Format.ZEINFO:
        return read_zeinfo(read_text(file.path), file.path)
    binary = read_bytes(file.path)
    for tries in _by_kernel(attempts).values():
        if all(each.shipped is None for each in tries):
            # A retry that changed nothing gives the same code, and the later one is kept.
            kept = next((each for each in reversed(tries) if _is_in(binary, each)), None)
            if kept:
                _keep(kept, [each for each in tries if each.name.module == kept.name.module])
    return read_zeinfo(zeinfo_in_binary(binary) or "", file.path)


def _is_in(binary: bytes, attempt: Attempt) -> bool:
    with suppress(InputError):
        code = read_bytes(Path(attempt.folder, f"{attempt.name.stem}.dat"))
        return bool(code) and code in binary
    return False


def _mark_by_metadata(program: Program) -> None:
    by_kernel = _by_kernel(program.attempts)
    for entry in program.entries:
        tries = by_kernel.get(entry.name, [])
        fitting = [each for each in tries if _fits(each, entry)]
        finished = [each for each in fitting if each.header]
        if any(each.shipped for each in tries):
            continue
        if not fitting:
            _keep(None, tries)
            program.without_dumps.append(entry)
        # Old metadata states no spill size, so attempts that differ can fit it alike.
        elif len({each.header.spill_bytes for each in finished if each.header}) < 2:
            _keep((finished or fitting)[-1], tries)


def _fits(attempt: Attempt, entry: Entry) -> bool:
    header = attempt.header
    simd = attempt.name.simd or (header.simd if header else None)
    if simd not in (None, entry.simd) and entry.simd > 1:  # The vector compiler's entries say 1.
        return False
    if header is None:
        return True
    if entry.grf_count and header.grf_count not in (None, entry.grf_count):
        return False
    return entry.has_stack_calls or entry.spill_bytes in (None, header.spill_bytes)
