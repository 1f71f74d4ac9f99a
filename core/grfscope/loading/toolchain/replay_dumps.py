"""Take the allocator's dumps from a running replay, each as soon as it is complete.

Most of a replay's time goes into printing the passes before allocation, so a finalizer may be told
to leave out each dump that equals the one before. Such a dump is put back here.
"""

from __future__ import annotations

import re
import shutil
from itertools import takewhile
from pathlib import Path

from grfscope.loading.names import FIRST_STAGE, LAST_STAGE, FileName, file_name
from grfscope.loading.series import is_of_allocation
from grfscope.loading.toolchain.programs import LOG_NAME

_TRACE = re.compile(rb"^\t?--[A-Za-z]", re.MULTILINE)
_SPILLING, _CLEANUP = "after.Spill_GRF.", "after.spillCleanup."


class ReplayDumps:
    def __init__(self, folder: Path) -> None:
        self._folder, self._kept = folder, folder / "allocation"
        self._kept.mkdir()
        self.paths: list[Path] = []
        """From the allocator's input on, numbered anew and without a gap."""
        self._last: FileName | None = None
        self._has_gap = False

    @property
    def is_whole(self) -> bool:
        return self._last is not None and self._last.stage == LAST_STAGE and not self._has_gap

    def collect(self, *, has_ended: bool = False) -> list[Path]:
        """Return those that were added to `paths`."""
        if not (self.paths or has_ended or self._has_input()):
            return []
        known = len(self.paths)
        named = ((file_name(path), path) for path in self._folder.glob("*.g4"))
        dumps = sorted(named, key=lambda each: each[0].number or 0)
        if not self.paths:
            dumps = self._take_input(dumps)
        # A dump is complete once the next is begun.
        for name, path in dumps if has_ended else dumps[:-1]:
            self._take(name, path)
        return self.paths[known:]

    def _has_input(self) -> bool:
        """It is complete once the allocator has begun its trace, or else another dump."""
        if _TRACE.search((self._folder / LOG_NAME).read_bytes()):
            return True
        last = max(self._folder.glob("*.g4"), default=None)
        stage = file_name(last).stage if last else ""
        return stage != FIRST_STAGE and is_of_allocation(stage)

    def _take_input(self, dumps: list[tuple[FileName, Path]]) -> list[tuple[FileName, Path]]:
        """Return the dumps that follow it."""
        stages = [name.stage for name, _ in dumps]
        before = len([*takewhile(lambda each: not is_of_allocation(each), stages)])
        count = before + (FIRST_STAGE in stages)
        if not count:
            return []
        *earlier, (_, path) = dumps[:count]
        path.rename(self._add(FIRST_STAGE))
        for _, each in earlier:
            each.unlink()
        return dumps[count:]

    def _take(self, name: FileName, path: Path) -> None:
        last = self._last
        if last and last.stage == LAST_STAGE:
            path.unlink()
            return
        left_out = (name.number or 0) - (last.number or 0) - 1 if last else 0
        if last and left_out == 1 and last.stage.startswith(_SPILLING):
            shutil.copy(self.paths[-1], self._add(last.stage.replace(_SPILLING, _CLEANUP)))
        elif left_out:
            self._has_gap = True
        path.rename(self._add(name.stage))
        self._last = name

    def _add(self, stage: str) -> Path:
        self.paths.append(self._kept / f"kernel.{len(self.paths):03}.{stage}.g4")
        return self.paths[-1]
