"""Pick one compile's dumps from a series that a later compile partly overwrote.

The 2022 compiler names a `.g4` file after its kernel, so every attempt writes the same series.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from grfscope.loading.formats import Format, Found
from grfscope.text import read_text

FIRST_STAGE, LAST_STAGE = "before.regAlloc", "after.regAlloc"


def last_compile(dumps: Sequence[Found]) -> tuple[list[Found], str | None]:
    """Return the dumps in order, and a sentence if some had to be left out on a guess."""
    ordered = sorted(dumps, key=lambda each: (each.name.number or 0, each.path.name))
    if _is_one_compile(ordered):
        return ordered, None
    start = _age(ordered[0])
    fresh = [each for each in ordered if _age(each) >= start]
    if _is_one_compile(fresh) and len(around_allocation(fresh)) > 1:
        return fresh, None
    inputs = [each for each in ordered if each.name.stage == FIRST_STAGE] or ordered
    return [max(inputs, key=_age)], (
        "The .g4 files mix several compiles, and their dates do not tell them apart, so only the "
        "allocator's input is used. `grfscope capture` keeps one compile's dumps."
    )


def around_allocation(dumps: Sequence[Found]) -> list[Found]:
    """Return the part of an ordered series that the allocator wrote."""
    stages = [each.name.stage for each in dumps]
    if FIRST_STAGE not in stages:
        return []
    end = stages.index(LAST_STAGE) + 1 if LAST_STAGE in stages else len(stages)
    return list(dumps[stages.index(FIRST_STAGE) : end])


def gives_model(dumps: Sequence[Found]) -> bool:
    """Tell whether the allocator's input is among them, or a stage that the model printed."""
    if any(each.name.stage == FIRST_STAGE for each in dumps):
        return True
    from grfscope.gen.g4.dump import MODEL_MARK
    from grfscope.gen.recorded.series import sort_dumps

    has_input = sort_dumps(each.path for each in dumps).input is not None
    return has_input or MODEL_MARK in read_text(dumps[0].path)


def pass_dumps(folder: Path) -> dict[Path, int]:
    """Return the files that are named as the compiler names its series, with their dates."""
    return {path: path.stat().st_mtime_ns for path in folder.glob("*.[0-9][0-9][0-9].*.g4")}


def keep_allocation_dumps(folder: Path) -> None:
    """Delete the rest: the compiler dumps around every pass, a hundred files per kernel."""
    series = defaultdict(list)
    for path in pass_dumps(folder):
        dump = Found(path, Format.G4)
        series[dump.name.stem].append(dump)
    for dumps in series.values():
        last, doubt = last_compile(dumps)
        kept = dumps if doubt else around_allocation(last) or dumps
        for dump in set(dumps) - set(kept):
            dump.path.unlink()


def _is_one_compile(dumps: Sequence[Found]) -> bool:
    numbers = [each.name.number for each in dumps if each.name.number is not None]
    stages = [each.name.stage for each in dumps if each.name.stage in (FIRST_STAGE, LAST_STAGE)]
    return len(set(numbers)) == len(numbers) and len(set(stages)) == len(stages)


def _age(dump: Found) -> int:
    return dump.path.stat().st_mtime_ns
