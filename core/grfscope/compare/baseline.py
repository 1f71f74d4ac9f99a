"""Read a stored `report --format json`, to hold a later build against it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from grfscope.compare.matching import Identity, whereabouts
from grfscope.errors import GrfscopeError, InputError
from grfscope.report.as_json import SCHEMA
from grfscope.text import read_text
from grfscope.view import Origin

_Kind = TypeVar("_Kind")
_REMEDY = "`grfscope report PATH --format json -o FILE` writes a baseline"
_KINDS = {int: "a whole number from 0", str: "a string", bool: "true or false", dict: "an object"}


@dataclass(frozen=True)
class Stored:
    identity: Identity
    shipped: bool | None
    spill_bytes: dict[Origin, int]
    """The figures that the report has, Recorded first."""
    spill_registers: int | None


def read_baseline(path: Path) -> list[Stored]:
    """Return one attempt per kernel: the shipped one, or else the first that is listed."""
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
    kernels: dict[object, Stored] = {}
    for entry in sorted(entries, key=lambda each: (each.shipped is False, not each.shipped)):
        known = entry.identity
        kernels.setdefault((known.name, known.folder, known.module), entry)
    return list(kernels.values())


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
    identity = Identity(
        entry["name"], *whereabouts(field(str, "path") or ""), field(str, "platform") or "",
        field(int, "simd") or 0, field(int, "grf_count") or 0,
    )  # fmt: skip
    sizes: dict[Origin, int] = {}
    for origin, key in (
        (Origin.RECORDED, "recorded"),
        (Origin.RECORDED, "stated"),
        (Origin.MODEL, "model"),
    ):
        if (size := field(int, key, "spill_bytes")) is not None:
            sizes.setdefault(origin, size)
    return Stored(identity, field(bool, "shipped"), sizes, field(int, "stated", "spill_registers"))
