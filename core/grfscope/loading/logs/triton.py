"""Read Triton's notes on spills. They count bytes per thread, also where they say "spills".

Triton builds a kernel that spills a second time, with the large register file, and runs that build.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from grfscope.loading.logs.lines import LogMessage
from grfscope.loading.logs.mentions import UNNAMED, Attempts, Mention
from grfscope.support.patterns import regex

_LARGE_GRF = 256
_SIZE = r"(\d{1,12}) spill(?:s| bytes)\b"
_REBUILD = regex(r"\(I\): (?:Detected|Build failed) .*(?:recompiling|retrying) .*large GRF")
_RECOVERED = regex(r"\(I\): Build failure recovered .*\"")
_REBUILT = regex(rf"\(I\): (?:Kernel has now|Retry .* kernel has) {_SIZE}")
_LOADED = regex(rf"\(I\): Detected {_SIZE}(?: per hardware thread| for +\")")
_FIRST_SIZE = regex(rf"Detected {_SIZE}|spill (\d{{1,12}}) B/")
_NAME = regex(r'"([^"]+)"')
_SIMD = regex(r"\bSIMD(\d\d?)\b")

_NO_OUTCOME = "Triton built it again with the large register file, and does not tell the outcome."
_REBUILT_REMARK = "Triton built it again with the large register file."


def is_whole(text: str) -> bool:
    return any(each.search(text) for each in (_REBUILD, _RECOVERED, _REBUILT, _LOADED))


class TritonReader:
    def __init__(self, take_failure: Callable[[str], Mention | None]) -> None:
        self._take_failure = take_failure
        self._builds: list[list[Mention]] = []
        self._rebuilding: list[Mention] | None = None
        """The attempts of the kernel that the next notes are about, the second one first."""

    def read(self, message: LogMessage) -> bool:
        """Return whether the message was understood."""
        text = message.text
        if "(I): " not in text:
            return False
        name, simd = _NAME.search(text), _SIMD.search(text)
        about = Mention(
            name[1] if name else UNNAMED, message.line, simd=int(simd[1]) if simd else 0
        )
        if _RECOVERED.search(text):
            self._recover(about)
        elif _REBUILD.search(text):
            size = _FIRST_SIZE.search(text)
            self._start(replace(about, spill_bytes=int(size[1] or size[2]) if size else None))
        elif size := _REBUILT.search(text):
            attempts = self._awaited(about) or self._start(about)
            attempts[0] = _measured(attempts[0], about, int(size[1]))
        elif size := _LOADED.search(text):
            self._load(about, int(size[1]))
        else:
            return False
        return True

    def finish(self) -> list[Attempts]:
        return [tuple(each) for each in self._builds]

    def _start(self, first: Mention) -> list[Mention]:
        second = Mention(
            first.name, first.line, grf_count=_LARGE_GRF, retry=1, shipped=True,
            why_unknown=_NO_OUTCOME, remarks=(_REBUILT_REMARK,),
        )  # fmt: skip
        discarded = [] if first.spill_bytes is None else [replace(first, shipped=False)]
        self._rebuilding = [second, *discarded]
        self._builds.append(self._rebuilding)
        return self._rebuilding

    def _awaited(self, about: Mention) -> list[Mention] | None:
        """Return the attempts of the last kernel if its second size is still to come."""
        attempts = self._last(about)
        return attempts if attempts and attempts[0].spill_bytes is None else None

    def _last(self, about: Mention) -> list[Mention] | None:
        attempts = self._rebuilding
        names = {about.name, attempts[0].name} - {UNNAMED} if attempts else set()
        return attempts if len(names) <= 1 else None

    def _recover(self, about: Mention) -> None:
        attempts = self._awaited(about) or self._start(about)
        if failed := self._take_failure(about.name):
            remark = f"Its first build failed. {failed.failure}"
            attempts[0] = replace(attempts[0], remarks=(remark, *attempts[0].remarks))

    def _load(self, about: Mention, size: int) -> None:
        """This note closes a kernel's notes. In some years it is the only one with a name."""
        attempts = self._last(about)
        if attempts and attempts[0].spill_bytes == size:
            attempts[0] = _measured(attempts[0], about, size)
            if about.name != UNNAMED:
                attempts[:] = [replace(each, name=about.name) for each in attempts]
        else:
            self._builds.append([replace(about, spill_bytes=size, shipped=True)])
        self._rebuilding = None


def _measured(attempt: Mention, about: Mention, size: int) -> Mention:
    return replace(attempt, spill_bytes=size, simd=about.simd or attempt.simd, why_unknown="")
