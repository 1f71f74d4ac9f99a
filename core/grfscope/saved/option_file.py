"""Option files: TOML that holds what differs from the default options."""

from __future__ import annotations

import tomllib
from pathlib import Path

import tomli_w

from grfscope.options.settings import Options
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.files import write_file
from grfscope.support.text import read_text

VERSION = 1


def save_options(path: Path, options: Options) -> None:
    write_file(path, tomli_w.dumps({"version": VERSION, **options.tables()}).encode())


def read_options(path: Path, base: Options | None = None) -> Options:
    """Apply the file to `base`, or to the defaults."""
    text = read_text(path)
    try:
        tables = tomllib.loads(text)
        if (version := tables.pop("version", VERSION)) != VERSION:
            raise GrfscopeError(f"it has version {version!r}, and this grfscope reads {VERSION}")
        return (base or Options()).with_tables(tables)
    except RecursionError:
        raise InputError(path, None, "its values are nested too deeply") from None
    except (ValueError, GrfscopeError) as error:
        raise InputError(path, None, str(error)) from None
