"""Keep an output from replacing what the user has opened."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from grfscope.loading.formats import Format, claims_to_be_dump, identify
from grfscope.loading.names import file_name
from grfscope.loading.opening import STANDARD_INPUT
from grfscope.support.errors import InputError
from grfscope.support.text import read_text

_SOURCE_SUFFIXES = (".cl", ".h", ".hpp", ".inc", ".c", ".cc", ".cpp", ".cm", ".ispc", ".py")
_REPORT_SUFFIXES = (".html", ".md", ".json", ".csv", ".png", ".svg")


def refuse_same(output: Path, path: Path, role: str) -> None:
    """Raise InputError if both name one file, by whatever spelling or link."""
    with suppress(OSError, ValueError):
        other = os.fstat(0) if path == STANDARD_INPUT else path.stat()
        if output.is_file() and os.path.samestat(output.stat(), other):
            raise InputError(output, None, f"the output would overwrite {role}")


def refuse_input(output: Path, inputs: Iterable[Path], *, is_code: bool = False) -> None:
    """Raise InputError for an input, or a dump or source in or beside one. A report may go.

    An output that `is_code` looks like a dump itself, so beside a named file it is refused only
    under that file's stem.
    """
    if not os.path.isfile(output):  # noqa: PTH113  Path.is_file raises where access is denied.
        return
    target = output.resolve()
    for path in inputs:
        refuse_same(output, path, "this input")
        if path.is_dir():
            inside = any(target.is_relative_to(each) for each in _reached_from(path))
            place = f"in the input folder {path}" if inside else ""
        else:
            is_kin = not is_code or _is_source(target) or _stem(target) == _stem(path)
            beside = path.is_file() and target.parent == path.parent.resolve() and is_kin
            place = f"beside the input {path.name}" if beside else ""
        if place and (_is_source(target) or _is_from_compiler(target)):
            raise InputError(
                output, None, f"the output would overwrite a file of the build {place}"
            )


def _reached_from(folder: Path) -> Iterator[Path]:
    """Yield the folder's real path, and those of its links."""
    yield folder.resolve()
    for parent, folders, names in os.walk(folder):
        paths = (Path(parent, name) for name in (*folders, *names))
        yield from (Path(os.path.realpath(each)) for each in paths if each.is_symlink())


def _stem(path: Path) -> str:
    name = file_name(path)
    return name.module or name.stem


def _is_source(path: Path) -> bool:
    """The content cannot tell, since reports quote source."""
    return path.suffix in _SOURCE_SUFFIXES


def _is_from_compiler(path: Path) -> bool:
    if not path.stat().st_size:
        return False
    from grfscope.gen.g4.dump import MODEL_MARK

    with suppress(InputError):
        if path.suffix == ".g4" and MODEL_MARK in read_text(path):
            return False
    is_report = path.suffix in _REPORT_SUFFIXES and not path.name.endswith(".stats.json")
    if claims_to_be_dump(path) or (file_name(path).module and not is_report):
        return True
    try:
        return not is_report and identify(path).format is not Format.SOURCE
    except InputError:
        return path.suffix in (".ll", ".rpe")
