"""Keep a copy of the headers that a captured build read, since the driver copies only its text."""

from __future__ import annotations

import shutil
from contextlib import suppress
from pathlib import Path

from grfscope.gen.debug.metadata import Metadata
from grfscope.gen.g4.quotes import Quotes
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.source_files import Lines, SourceSearch, is_source, kept_copy, original_of


def keep_headers(build: Path) -> None:
    """Only a build from source text counts, since SPIR-V or vISA can name any file.

    The headers are chosen as they are when grfscope compiles a source file itself.
    """
    for text in build.glob("*_asm*.cl"):
        with suppress(InputError, OSError):  # A header that is lost still shows its quoted lines.
            search = SourceSearch("", build, copy=text, compiled_in=build)
            for path, found in search.find(_quoted(build)).items():
                copy, header = kept_copy(build, path), found.local
                if copy and header and is_source(header.name) and not original_of(text, [header]):
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(header, copy)


def _quoted(build: Path) -> dict[str, Lines]:
    """A header that holds nothing but calls is named only by the LLVM code."""
    quoted: dict[str, dict[int, str]] = {}
    for dump in sorted(build.glob("*.asm")):
        quotes = Quotes(quoted)
        for line in read_dump(dump).splitlines():
            quotes.take(line.strip())
    for module in sorted(build.glob("*_codegen*.ll")):
        for path in Metadata(read_dump(module)).code_paths():
            quoted.setdefault(path, {})
    return {path: lines for path, lines in quoted.items() if path}
