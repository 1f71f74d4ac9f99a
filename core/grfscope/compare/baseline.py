"""Read a stored `report --format json`, to hold a later build against it."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from grfscope.compare.matching import Identity, match, whereabouts
from grfscope.compare.merged import pair_with_merged
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.text import read_text
from grfscope.views.stage import Origin

SCHEMA = 1
"""The version of every JSON document that we write, and of the reports that we can read."""

_Kind = TypeVar("_Kind")
_REMEDY = "`grfscope report PATH --format json -o FILE` writes a baseline"
_UNNAMED = "(unnamed)"
_KINDS = {int: "a whole number from 0", str: "a string", bool: "true or false", dict: "an object"}


class Stored(Struct, frozen=True, eq=False):
    identity: Identity
    shipped: bool | None
    is_primary: bool | None
    """Whether the attempt stands for its kernel. The first release's reports do not say."""
    spill_bytes: dict[Origin, int]
    """The figures that the report has, Recorded first."""
    other_sizes: frozenset[int]
    """The first release gave one attempt a size from its header and another from its code."""
    spill_registers: int | None
    is_warning: bool
    """The first release read it from a log: without its device, and in bytes of `--platform`."""


class Baseline(Struct, frozen=True):
    kernels: list[Stored]
    """One attempt for each kernel."""
    merged: list[Stored]
    """The first release took a kernel's other builds for its attempts. These may be such builds."""

    def of(self, names: Collection[str]) -> Baseline:
        kept = [each for each in self.kernels if each.identity.name in {*names, _UNNAMED}]
        return replace(self, kernels=kept)

    def counterparts(self, build: Sequence[Identity]) -> dict[int, Stored]:
        """Return the entry for each kernel of a build that has one, by the kernel's index."""
        matched = match(build, [each.identity for each in self.kernels])
        found = {index: self.kernels[at] for index, at in matched.items()}
        entries = defaultdict(list)
        for entry in (*self.kernels, *self.merged):
            if entry.is_primary is None:
                entries[entry.identity.name].append(entry)
        for name, indices in _by_name(build).items():
            # Only where the build has more kernels of the name can an "attempt" be one of them.
            has_warnings = sum(each.is_warning for each in entries[name]) > 1
            if has_warnings or any(index not in found for index in indices):
                candidates = entries[name] or entries[_UNNAMED]
                found |= _among_merged({index: build[index] for index in indices}, candidates)
            elif any(not found[index].identity.may_be_for(build[index]) for index in indices):
                candidates = [each for each in entries[name] if each.shipped is not False]
                found |= _among_merged({index: build[index] for index in indices}, candidates)
        return found


def _by_name(build: Sequence[Identity]) -> dict[str, list[int]]:
    indices = defaultdict(list)
    for index, each in enumerate(build):
        indices[each.name].append(index)
    return indices


def _among_merged(kernels: Mapping[int, Identity], entries: Sequence[Stored]) -> dict[int, Stored]:
    by_size = sorted(entries, key=lambda each: each.spill_registers or 0)
    pairs = pair_with_merged(
        kernels, [each.identity for each in by_size], [each.spill_registers for each in by_size]
    )
    return {index: by_size[at] for index, at in pairs.items()}


def read_baseline(path: Path) -> Baseline:
    try:
        entries = _entries(json.loads(read_text(path)))
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise InputError(path, error.lineno, f"this is not JSON: {error.msg}; {_REMEDY}") from None
    except (RecursionError, ValueError):
        raise InputError(path, None, f"this JSON is too deep or too large; {_REMEDY}") from None
    except GrfscopeError as error:
        raise InputError(path, None, str(error)) from None
    kernels = [each for each in entries if each.is_primary]
    merged: list[Stored] = []
    seen = set()
    unmarked = (each for each in entries if each.is_primary is None)
    for entry in sorted(unmarked, key=lambda each: (each.shipped is False, not each.shipped)):
        key = entry.identity.name, entry.identity.folder, entry.identity.module
        (merged if key in seen else kernels).append(entry)
        seen.add(key)
    return Baseline(kernels, merged)


def _entries(report: Any) -> list[Stored]:
    if not isinstance(report, dict) or "schema" not in report:
        raise GrfscopeError(f'this is no report of grfscope: it has no "schema"; {_REMEDY}')
    if report["schema"] != SCHEMA or isinstance(report["schema"], bool):
        found = json.dumps(report["schema"])[:40]
        raise GrfscopeError(f"its schema is {found}, and this grfscope reads schema {SCHEMA} only")
    if not isinstance(report.get("kernels"), list):
        raise GrfscopeError(f'it has no list of "kernels"; {_REMEDY}')
    return [_entry(each, f"kernels[{index}]") for index, each in enumerate(report["kernels"])]


def _entry(entry: Any, place: str) -> Stored:
    def field(kind: type[_Kind], *keys: str) -> _Kind | None:
        owner = field(dict, *keys[:-1]) if len(keys) > 1 else entry
        value = owner.get(keys[-1]) if owner else None
        if value is None:
            return None
        if type(value) is not kind or (isinstance(value, int) and value < 0):
            raise GrfscopeError(f"{'.'.join((place, *keys))} should be {_KINDS[kind]}, or null")
        return value

    if not isinstance(entry, dict) or not isinstance(entry.get("name"), str):
        raise GrfscopeError(f'{place} should be an object with a "name"')
    folder, module, file = whereabouts(field(str, "path") or "")
    is_primary, registers = field(bool, "primary"), field(int, "stated", "spill_registers")
    is_warning = is_primary is None and bool(registers)
    is_warning &= field(int, "stated", "stack_bytes") is None
    platform = "" if is_warning else field(str, "platform") or ""
    identity = Identity(
        entry["name"], folder, module, platform, field(int, "simd") or 0,
        field(int, "grf_count") or 0, device=field(str, "device") or "", file=file,
    )  # fmt: skip
    stated, recorded, model = (
        field(int, key, "spill_bytes") for key in ("stated", "recorded", "model")
    )
    spills = field(int, "recorded", "spills")
    if recorded == 0 and spills:
        recorded = None  # The first release wrote 0 where a trace broke off.
    sizes = {Origin.RECORDED: stated if recorded is None else stated or recorded}
    sizes[Origin.MODEL] = model
    return Stored(
        identity,
        field(bool, "shipped"),
        is_primary,
        {origin: size for origin, size in sizes.items() if size is not None},
        frozenset(size for size in (stated, recorded) if size),
        registers,
        is_warning,
    )
