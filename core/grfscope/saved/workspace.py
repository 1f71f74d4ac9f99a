"""Work that is kept: option files, and workspace files with all that the window showed."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from grfscope import loading
from grfscope.options.settings import OPTION_FILE_VERSION, Options
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.files import write_file
from grfscope.support.text import read_text
from grfscope.views.runs import Kernel, Overrides
from grfscope.views.stage import Origin

SUFFIX = ".grfscope"
VERSION = 1

_MARK = "grfscope_workspace"
_START = re.compile(rf'\s*\{{\s*"{_MARK}"')
_START_BYTES = 256
_Entry = TypeVar("_Entry")
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


@dataclass(frozen=True)
class SavedWorkspace:
    paths: tuple[Path, ...]
    overrides: Overrides = field(default_factory=Overrides)
    build: loading.CompileSettings = field(default_factory=loading.CompileSettings)
    options: Options = field(default_factory=Options)
    kernel: str | None = None
    attempt: int = 0
    """Among the attempts of that name, in the order in which they are listed."""
    replayed: bool = False
    origin: Origin = Origin.RECORDED
    stage: str | None = None
    position: int | None = None
    value: str | None = None
    layout: bytes = b""

    def chosen(self, kernels: Sequence[Kernel]) -> Kernel | None:
        """Return the attempt that was shown, if the inputs still hold it."""
        attempts = attempts_of(kernels, self.kernel)
        return attempts[self.attempt] if 0 <= self.attempt < len(attempts) else None


def attempts_of(kernels: Sequence[Kernel], name: str | None) -> list[Kernel]:
    return loading.in_stored_order(each for each in kernels if each.facts.name == name)


def is_workspace(paths: Sequence[Path]) -> bool:
    """Whether the paths are one workspace, known by its suffix or its first key."""
    if len(paths) != 1 or paths[0].is_dir():
        return False
    with suppress(InputError):
        if paths[0].is_file() and _START.match(read_text(paths[0], _START_BYTES)):
            return True
    return paths[0].suffix == SUFFIX


def save_options(path: Path, options: Options) -> None:
    lines = [f"version = {OPTION_FILE_VERSION}"]
    for name, table in options.tables().items():
        # TOML spells these numbers, strings and lists as JSON does.
        entries = (f"{key} = {json.dumps(v, ensure_ascii=False)}" for key, v in table.items())
        lines += ["", f"[{name}]", *entries]
    write_file(path, ("\n".join(lines) + "\n").encode())


def save_workspace(path: Path, saved: SavedWorkspace) -> None:
    compiler = saved.build.compiler
    content = {
        _MARK: VERSION,
        "inputs": [_portable(each, path.resolve().parent) for each in saved.paths],
        "target": asdict(saved.overrides),
        "build": asdict(saved.build) | {"compiler": compiler and str(compiler)},
        "options": saved.options.tables(),
        "selection": {
            key: getattr(saved, key)
            for key in ("kernel", "attempt", "replayed", "origin", "stage", "position", "value")
        },
        "layout": base64.b64encode(saved.layout).decode(),
    }
    write_file(path, (json.dumps(content, indent=1) + "\n").encode())


def read_workspace(path: Path) -> SavedWorkspace:
    text = read_text(path)
    try:
        content = json.loads(text)
        if not isinstance(content, dict) or (version := _get(content, _MARK, int)) is None:
            raise GrfscopeError("it is not a grfscope workspace")
        if version != VERSION:
            hint = "; a newer grfscope wrote it" * (version > VERSION)
            raise GrfscopeError(f"it has version {version}, and this one reads {VERSION}{hint}")
        return _workspace(content, path.resolve().parent)
    except json.JSONDecodeError as error:
        raise InputError(path, error.lineno, f"the workspace is broken: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(path, None, f"the workspace is broken: {error}") from None
    except GrfscopeError as error:
        raise InputError(path, None, str(error)) from None


def _workspace(content: dict[str, Any], folder: Path) -> SavedWorkspace:
    inputs = _get(content, "inputs", list)
    if not inputs or not all(isinstance(each, str) for each in inputs):
        raise GrfscopeError('"inputs" must list the files to open')
    target, build, options, chosen = (
        _get(content, key, dict) or {} for key in ("target", "build", "options", "selection")
    )
    return SavedWorkspace(
        paths=tuple(folder / each for each in inputs),
        overrides=Overrides(
            _get(target, "platform", str),
            _get(target, "simd", int),
            _get(target, "grf_count", int),
            _get(target, "finalizer_options", str),
        ),
        build=loading.CompileSettings(
            _installed(_get(build, "compiler", str)),
            _get(build, "device", str),
            _get(build, "build_options", str) or "",
        ),
        options=Options().with_tables(options),
        kernel=_get(chosen, "kernel", str),
        attempt=_get(chosen, "attempt", int) or 0,
        replayed=bool(_get(chosen, "replayed", bool)),
        origin=Origin(_get(chosen, "origin", str) or Origin.RECORDED),
        stage=_get(chosen, "stage", str),
        position=_get(chosen, "position", int),
        value=_get(chosen, "value", str),
        layout=base64.b64decode(_get(content, "layout", str) or "", validate=True),
    )


def _get(table: dict[str, Any], key: str, kind: type[_Entry]) -> _Entry | None:
    value = table.get(key)
    if value is not None and type(value) is not kind:
        raise GrfscopeError(f'"{key}" must be {_KINDS[kind]}')
    return value


def _installed(compiler: str | None) -> Path | None:
    """A workspace may come from anybody, so it cannot name a program of its own to run."""
    known = (path for path, _ in (loading.compilers() if compiler else ()))
    return next((path for path in known if str(path) == compiler), None)


def _portable(path: Path, folder: Path) -> str:
    """What lies in the workspace's folder moves with it."""
    path = path.resolve()
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)
