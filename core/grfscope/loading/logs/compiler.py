"""Read the warnings and errors of IGC's two compilers, and ocloc's closing lines."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace

from grfscope.loading.logs.lines import LogMessage
from grfscope.loading.logs.mentions import UNNAMED, Attempts, Mention
from grfscope.support.patterns import regex
from grfscope.views.labels import name_key


def _phrase(pattern: str) -> re.Pattern[str]:
    """Wrapping a line can add blanks between its words, or lose them."""
    return regex(pattern.replace(" ", r"\s*"))


_SPILL = _phrase(
    r"compiled SIMD(\d{1,2}) allocated (\d{1,4}) regs and spilled around (\d{1,9})(?![.,]?\d)"
)
_VECTOR_SPILL = _phrase(r"Spill memory used = (\d{1,12}) bytes for kernel (\S.*)")
_ADVICE = _phrase(r"Compiling kernel with spill code")
_OVERFLOW = _phrase(r"total scratch space exceeds HW supported limit")
_OVERFLOW_KERNEL = _phrase(r"limit for kernel (\S.*?)(?:: \d+ bytes|:? $)")
_OVERFLOW_SIZE = _phrase(r": (\d{1,12}) bytes(?: \(max permitted PTSS (\d{1,12}))?")
_FORBIDDEN = _phrase(r"Spills detected in kernel:? (\S.*?)?(?:in kernel: '.*)?$")
_RETRY = _phrase(r"\[RetryManager\] Start recompilation|without exceeding max permitted PTSS")
_PREVIOUS = _phrase(r"\[RetryManager\] Used previous version")
_CLOSING = regex(r"\bBuild (succeeded|failed)(?: for ?: *([\w.-]*\w)|\.| with error code)")
_NAMES = (
    regex(r"in kernel:?\s*['‘`](.*)['’]"),
    regex(r"(?:warning|error):\s*kernel\s+(\S.*)"),
    regex(r"\b[Kk]ernel:?\s+(\S.*)"),
)
_MANGLED = regex(r"_Z[\w\s.$]*")

_NO_OUTCOME = "It was compiled again, and no warning tells of the outcome."
_FIRST_SHIPPED = "The first attempt shipped, and the log does not say how much that one spills."


def is_whole(text: str) -> bool:
    """Return whether a message has all its parts, so that the next line does not continue it."""
    if _OVERFLOW.search(text):
        return text.rstrip().endswith((")", "'"))
    if _RETRY.search(text) or _PREVIOUS.search(text):
        return bool(_NAMES[0].search(text))
    return any(each.search(text) for each in (_SPILL, _VECTOR_SPILL, _FORBIDDEN))


class CompilerReader:
    """A build's messages wait for its closing line, which may name their device."""

    def __init__(self) -> None:
        self.unread: list[tuple[int, str]] = []
        self._closed: list[Attempts] = []
        self._open: dict[tuple[str, str], list[Attempts]] = defaultdict(list)
        self._retried: dict[tuple[str, str], Mention] = {}

    def read(self, message: LogMessage) -> bool:
        """Return whether the message was understood."""
        text = message.text
        if spill := _SPILL.search(text):
            simd, count, registers = map(int, spill.groups())
            about = _mention(message, text[: spill.start()], text[spill.end() :])
            self._add(replace(about, simd=simd, grf_count=count, spill_registers=registers))
        elif spill := _VECTOR_SPILL.search(text):
            name = _tidy(_ADVICE.split(spill[2])[0])
            self._add(Mention(name, message.line, message.device, spill_bytes=int(spill[1])))
        elif retry := _RETRY.search(text):
            about = _mention(message, text[: retry.start()], text[retry.end() :])
            self._retried.setdefault(_key(about), about)
        elif previous := _PREVIOUS.search(text):
            self._discard_retry(_mention(message, text[: previous.start()], text[previous.end() :]))
        elif overflow := _OVERFLOW.search(text):
            self._fail(message, overflow, _OVERFLOW_KERNEL.search(text), _overflow(text))
        elif forbidden := _FORBIDDEN.search(text):
            failure = "It spills, which its igc-do-not-spill annotation makes an error."
            self._fail(message, forbidden, forbidden, failure)
        elif not _CLOSING.search(text):
            return bool(_ADVICE.search(text))
        if closing := _CLOSING.search(text):
            if closing[1] == "failed" and not self._has_failure():
                self.unread.append((message.line, "a build failed, so its spills are unknown"))
            self._close(closing[2] or "")
        return True

    def take_failure(self, name: str) -> Mention | None:
        """Remove and return a kernel's last failure, which a later build has made good."""
        key = name_key(name), ""
        builds = self._open.get(key)
        if not builds or not builds[-1][0].failure:
            return None
        self._retried.pop(key, None)
        return builds.pop()[0]

    def finish(self) -> list[Attempts]:
        self._close("")
        return self._closed

    def _add(self, mention: Mention) -> None:
        self._open[_key(mention)].append((mention,))

    def _take_warning(self, about: Mention) -> Mention | None:
        """Remove and return the kernel's last warning, unless a later message has settled it."""
        builds = self._open[_key(about)]
        is_open = builds and not builds[-1][0].failure and builds[-1][0].shipped is None
        return builds.pop()[0] if is_open else None

    def _fail(
        self, message: LogMessage, found: re.Match[str], named: re.Match[str] | None, failure: str
    ) -> None:
        about = _mention(message, message.text[: found.start()], message.text[found.end() :])
        if named and named[1]:
            about = replace(about, name=_tidy(named[1]))
        self._add(replace(self._take_warning(about) or about, failure=failure))

    def _discard_retry(self, about: Mention) -> None:
        """The warning before this message gave the figure of the retry."""
        retry = self._take_warning(about)
        first = replace(about, name=(retry or about).name, shipped=True, why_unknown=_FIRST_SHIPPED)
        discarded = [replace(retry, retry=1, shipped=False)] if retry else []
        self._open[_key(about)].append((first, *discarded))

    def _has_failure(self) -> bool:
        return any(each[0].failure for builds in self._open.values() for each in builds)

    def _close(self, device: str) -> None:
        for key, retried in self._retried.items():
            self._open[key] = self._open[key] or [(replace(retried, why_unknown=_NO_OUTCOME),)]
        for key, builds in self._open.items():
            for first, *others in builds:
                retry = int(key in self._retried and first.shipped is None)
                attempts = replace(first, retry=retry), *others
                self._closed.append(tuple(replace(m, device=m.device or device) for m in attempts))
        self._open.clear()
        self._retried.clear()


def _key(mention: Mention) -> tuple[str, str]:
    return name_key(mention.name), mention.device


def _mention(message: LogMessage, before: str, after: str) -> Mention:
    """The kernel's name stands before the message, or in older compilers' retries after it."""
    quoted = _NAMES[0].match(before, max(before.find("in kernel"), 0))
    found = quoted or _NAMES[1].search(before) or _NAMES[2].search(before)
    found = found or _NAMES[0].search(after)
    return Mention(_tidy(found[1]) if found else UNNAMED, message.line, message.device)


def _tidy(name: str) -> str:
    """A mangled name has no blanks but those that wrapping put into it."""
    return ("" if _MANGLED.fullmatch(name) else " ").join(name.split()) or UNNAMED


def _overflow(text: str) -> str:
    sizes = _OVERFLOW_SIZE.search(text)
    figures = f": {int(sizes[1]):,} B" if sizes else ""
    figures += f" of at most {int(sizes[2]):,}" if sizes and sizes[2] else ""
    return f"Its scratch space is over the hardware's limit{figures}."
