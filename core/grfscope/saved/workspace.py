"""Workspace files: JSON that holds the inputs, the options and all that the window showed."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from os.path import isdir
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import asdict, replace

from grfscope import loading
from grfscope.options.settings import Options
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.files import write_file
from grfscope.support.patterns import regex
from grfscope.support.text import read_text
from grfscope.views.runs import Kernel, Overrides
from grfscope.views.stage import Origin

SUFFIX = ".grfscope"
VERSION = 1

_MARK = "grfscope_workspace"
_START = regex(rf'\s*\{{\s*"{_MARK}"')
_START_BYTES = 256


class Layout(StrEnum):
    """The window's two arrangements of its panes."""

    ALLOCATOR = "allocator"
    SOURCE = "source"


class _Selection(Struct, frozen=True, kw_only=True):
    kernel: str | None = None
    attempt: int = 0
    """Among the attempts of that name, in the order in which they are listed."""
    replayed: bool = False
    origin: Origin = Origin.RECORDED
    stage: str | None = None
    position: int | None = None
    value: str | None = None


class _Content(Struct):
    """The file's format. A field that is added needs a default, so that older files still open."""

    inputs: list[str]
    target: Overrides = Overrides()
    build: loading.CompileSettings = loading.CompileSettings()
    options: dict[str, Any] = field(default_factory=dict)
    selection: _Selection = _Selection()
    layout: bytes = b""
    layout_name: Layout = Layout.ALLOCATOR
    source_dirs: list[str] = field(default_factory=list)


class SavedWorkspace(_Selection, frozen=True):
    paths: tuple[Path, ...]
    overrides: Overrides = field(default_factory=Overrides)
    build: loading.CompileSettings = field(default_factory=loading.CompileSettings)
    options: Options = field(default_factory=Options)
    layout: bytes = b""
    """Where the panes are, as Qt writes it."""
    layout_name: Layout = Layout.ALLOCATOR
    source_dirs: tuple[Path, ...] = ()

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


def save_workspace(path: Path, saved: SavedWorkspace) -> None:
    inputs = [_portable(each, path.resolve().parent) for each in saved.paths]
    selection = _Selection(**{name: getattr(saved, name) for name in _Selection.__struct_fields__})
    tables = saved.options.tables()
    sources = [_portable(each, path.resolve().parent) for each in saved.source_dirs]
    content = _Content(
        inputs, saved.overrides, saved.build, tables, selection, saved.layout, saved.layout_name,
        sources,
    )  # fmt: skip
    document = {_MARK: VERSION, **msgspec.to_builtins(content, enc_hook=str)}
    write_file(path, (json.dumps(document, indent=1) + "\n").encode())


def read_workspace(path: Path) -> SavedWorkspace:
    text = read_text(path)
    try:
        document = json.loads(text)
        if not isinstance(document, dict) or type(version := document.get(_MARK)) is not int:
            raise GrfscopeError("it is not a grfscope workspace")
        if version != VERSION:
            hint = "; a newer grfscope wrote it" * (version > VERSION)
            raise GrfscopeError(f"it has version {version}, and this one reads {VERSION}{hint}")
        content = msgspec.convert(document, _Content, dec_hook=lambda kind, value: kind(value))
        if not content.inputs:
            raise GrfscopeError('"inputs" must list the files to open')
        options = Options().with_tables(content.options)
    except json.JSONDecodeError as error:
        raise InputError(path, error.lineno, f"the workspace is broken: {error.msg}") from None
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        raise InputError(path, None, f"the workspace is broken: {error}") from None
    except GrfscopeError as error:
        raise InputError(path, None, str(error)) from None
    paths = tuple(path.resolve().parent / each for each in content.inputs)
    build = replace(content.build, compiler=_installed(content.build.compiler))
    selection = asdict(content.selection)
    # A source folder that is gone costs only the text, which the window offers to find again.
    sources = filter(isdir, (path.resolve().parent / each for each in content.source_dirs))
    return SavedWorkspace(
        paths, content.target, build, options, content.layout, content.layout_name, tuple(sources),
        **selection,
    )  # fmt: skip


def _installed(compiler: Path | None) -> Path | None:
    """A workspace may come from anybody, so it cannot name a program of its own to run."""
    return compiler if compiler and compiler in dict(loading.compilers()) else None


def _portable(path: Path, folder: Path) -> str:
    """What lies in the workspace's folder moves with it."""
    path = path.resolve()
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)
