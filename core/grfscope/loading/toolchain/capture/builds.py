"""Decide where each file goes that the compiler creates: a folder per build, nothing overwritten.

One thread does a whole build. It dumps its inputs first, and each kernel's `.visaasm` before that
kernel's `.g4` files.
"""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path

from msgspec import Struct, field

from grfscope.loading.names import FIRST_STAGE, LAST_STAGE
from grfscope.loading.toolchain.capture.command import Command
from grfscope.support.patterns import regex

_DUMP = regex(r"[A-Z]+_asm([0-9a-f]{8,16})(.*)")
_INPUT = regex(r".*\.(?:cl|spv|spvasm|bc)|.*_(?:options|cmd|specconst)(?:_raw)?\.txt")
_PASS_DUMP = regex(r"(.+?)\.(\d{3,})\.([A-Za-z].*)\.g4")
_VISA_NAME = regex(rb'^\.(?:kernel|global_function) "?([^"\n]+)', re.MULTILINE)
_VISA_HEAD_BYTES = 1 << 16


class CapturedBuild(Struct):
    folder: Path
    module: str
    """The hash in its files' names."""
    command: Command
    has_results: bool = False
    unread_visa: list[Path] = field(default_factory=list)
    stems: dict[str, str] = field(default_factory=dict)
    """For a kernel or function, the stem of its latest `.visaasm`."""
    allocating: bool = False
    """Whether the thread is in the register allocator now."""

    def stem_of(self, kernel: str) -> str:
        for path in self.unread_visa:
            with path.open("rb") as file:
                if named := _VISA_NAME.search(file.read(_VISA_HEAD_BYTES)):
                    self.stems[os.fsdecode(named[1]).strip()] = path.stem
        self.unread_visa.clear()
        return self.stems.get(kernel, kernel)


class Builds:
    def __init__(self, folder: Path, command_of: Callable[[int], Command]) -> None:
        self._folder = folder
        self._command_of = command_of
        self._numbers = count(1)
        self._sources: dict[str, Path] = {}
        self.of_thread: dict[int, CapturedBuild] = {}

    def place_dump(self, thread: int, name: str) -> Path | None:
        """Return where a file of the dump folder goes, or None if it belongs to no build."""
        dump = _DUMP.fullmatch(name)
        if dump is None or _PASS_DUMP.fullmatch(name):
            return self.place_stray(thread, name)
        module, is_input = dump[1], _INPUT.fullmatch(dump[2]) is not None
        build = self.of_thread.get(thread)
        if build is None or _is_over(build, module, name, is_input):
            build = self.of_thread[thread] = self._start(thread, module)
        path = build.folder / name
        if dump[2] == ".cl":
            self._sources[module] = path
        elif not is_input and not build.has_results:
            build.module, build.has_results = module, True
            self._add_source(build)
        if path.suffix == ".visaasm" and not path.stem.endswith(".inline"):
            build.unread_visa.append(path)
        return path

    def place_stray(self, thread: int, name: str) -> Path | None:
        """Return where a `.g4` or `.rpe` file goes, or None if this is no such dump.

        The 2022 compiler names it after its kernel, so a retry would overwrite it; here it gets
        its attempt's stem, as in current releases. Of a hundred stages, the allocator's are kept.
        """
        build, dump = self.of_thread.get(thread), _PASS_DUMP.fullmatch(name)
        if build and build.allocating and name.endswith(".rpe"):
            return build.folder / f"{build.stem_of(name.removesuffix('.rpe'))}.rpe"
        if build is None or dump is None:
            return None
        kernel, number, stage = dump.groups()
        # An abandoned attempt has no last stage, so a new series ends it too.
        kept = stage == FIRST_STAGE or (build.allocating and int(number) > 0)
        build.allocating = kept and stage != LAST_STAGE
        if not kept:
            return Path(os.devnull)
        return build.folder / f"{build.stem_of(kernel)}.{number}.{stage}.g4"

    def is_allocating(self, thread: int) -> bool:
        return thread in self.of_thread and self.of_thread[thread].allocating

    def _start(self, thread: int, module: str) -> CapturedBuild:
        folder = self._folder / f"{next(self._numbers):03}"
        folder.mkdir()
        command = self._command_of(thread)
        command.write(folder)
        return CapturedBuild(folder, module, command)

    def _add_source(self, build: CapturedBuild) -> None:
        """The source is dumped once, however many devices it is then built for."""
        source = self._sources.get(build.module)
        if source is None:
            return
        build.command.name_source(build.folder, source)
        if source.parent != build.folder:
            shutil.copyfile(source, build.folder / source.name)


def _is_over(build: CapturedBuild, module: str, name: str, is_input: bool) -> bool:
    """Return whether this file is the first of the thread's next build."""
    if not build.has_results:
        return False
    # A build writes some files twice, such as the .visaasm, but never its inputs or its code.
    written_once = is_input or name.endswith(".asm")
    return module != build.module or (written_once and (build.folder / name).exists())
