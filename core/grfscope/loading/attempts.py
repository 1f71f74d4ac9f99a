"""Group files by the compile attempt that wrote them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grfscope.errors import InputError
from grfscope.gen.asm.header import Header, header_of
from grfscope.loading.formats import Format, Found
from grfscope.loading.names import FileName
from grfscope.loading.series import last_compile
from grfscope.text import read_text

_TRACED_KERNEL = re.compile(r"^--GRF RA iteration 0--(.*?)[ \t]*$", re.MULTILINE)
_TRACE = re.compile(r"^--(?:GRF|flag|address) RA iteration", re.MULTILINE)
_LISTING = re.compile(r"^BB \d+: \(Pred:", re.MULTILINE)


@dataclass(eq=False)
class Attempt:
    kernel: str
    folder: Path
    name: FileName
    g4: list[Found] = field(default_factory=list)
    asm: Found | None = None
    header: Header | None = None
    visaasm: Found | None = None
    trace: Path | None = None
    listing: Path | None = None
    relative: Attempt | None = None
    """The attempt that gives the target facts, where this one's own files do not."""
    callees: list[Attempt] = field(default_factory=list)
    shipped: bool | None = None
    doubts: list[str] = field(default_factory=list)

    @property
    def dumps(self) -> list[Found]:
        return [each for each in (self.asm, *self.g4, self.visaasm) if each]

    @property
    def order(self) -> tuple[int, int]:
        """Sorts a kernel's attempts as they were compiled: each try starts at the widest SIMD."""
        return self.name.retry, -(self.name.simd or 0)


def group(files: Sequence[Found], problems: list[InputError]) -> list[Attempt]:
    """Return the kernels' attempts. A stack-call function is among its caller's `callees`."""
    attempts = _by_stem(files, problems)
    for attempt in attempts:
        attempt.g4, doubt = last_compile(attempt.g4)
        attempt.doubts += [doubt] if doubt else []
    attempts = _join_namesakes(attempts)
    _attach_logs(attempts, [each for each in files if each.format is Format.LOG], problems)
    return _nest_callees(attempts)


def _by_stem(files: Iterable[Found], problems: list[InputError]) -> list[Attempt]:
    attempts: dict[tuple[Path, str, str], Attempt] = {}
    for file in files:
        if file.format not in (Format.G4, Format.ASM, Format.VISAASM):
            continue
        try:
            header = header_of(file.path) if file.format is Format.ASM else None
        except InputError as error:
            problems.append(error)
            continue
        key = file.path.parent, file.name.stem, "" if file.name.simd else file.kernel
        attempt = attempts.setdefault(key, Attempt(file.kernel, file.path.parent, file.name))
        if header:
            attempt.asm, attempt.header, attempt.kernel = file, header, file.kernel
        elif file.format is Format.G4:
            attempt.g4.append(file)
        elif attempt.visaasm is None or _worth(file) > _worth(attempt.visaasm):
            attempt.visaasm = file
    return list(attempts.values())


def _worth(visaasm: Found) -> tuple[bool, bool]:
    """Flattening inline vISA makes names ambiguous, and `.isaasm` appends the callees."""
    return ".inline." in visaasm.path.name, ".visaasm" in visaasm.path.name


def _join_namesakes(attempts: list[Attempt]) -> list[Attempt]:
    """Join files that share a kernel's name but no stem: 2022's `.g4` files, and renamed ones."""
    by_kernel = defaultdict(list)
    for attempt in attempts:
        by_kernel[attempt.kernel].append(attempt)
    joined = set()
    strays = [each for each in attempts if not each.asm and not each.name.module]
    for stray in sorted(strays, key=lambda each: (bool(each.g4), -len(each.g4))):
        hosts = [
            each
            for each in by_kernel[stray.kernel]
            if each is not stray
            and each not in joined
            and (each.asm or (each.visaasm and not stray.visaasm))
            and each.folder.is_relative_to(stray.folder)
        ]
        hosts = [each for each in hosts if each.folder == stray.folder] or hosts
        if not hosts:
            continue
        host = _latest(hosts, stray)
        if (stray.g4 and host.g4) or (stray.visaasm and host.visaasm):
            stray.relative = host
        else:
            host.g4, host.visaasm = host.g4 or stray.g4, host.visaasm or stray.visaasm
            host.doubts += stray.doubts
            joined.add(stray)
    return [each for each in attempts if each not in joined]


def _latest(hosts: list[Attempt], stray: Attempt) -> Attempt:
    """Each compile overwrites the `.g4` files, so they are the last one's."""

    def program(attempt: Attempt) -> tuple[Path, str]:
        return attempt.folder, attempt.name.module or attempt.name.stem

    newest = max(hosts, key=lambda each: each.dumps[0].path.stat().st_mtime_ns)
    host = max((each for each in hosts if program(each) == program(newest)), key=lambda a: a.order)
    if any(program(each) != program(newest) for each in hosts):
        stray.doubts.append(
            f"Several programs have a kernel of this name; {stray.dumps[0].path.name} is taken to "
            f"belong to the newest, {host.name.stem}."
        )
    return host


def _attach_logs(attempts: list[Attempt], logs: list[Found], problems: list[InputError]) -> None:
    by_folder = defaultdict(list)
    for attempt in attempts:
        if attempt.g4:
            by_folder[attempt.g4[0].path.parent].append(attempt)
    for log in logs:
        near = by_folder.get(log.path.parent)
        if not near:
            continue
        try:
            text = read_text(log.path)
        except InputError as error:
            problems.append(error)
            continue
        for owner in _owners(log, text, near):
            if _TRACE.search(text):
                owner.trace = owner.trace or log.path
            elif _LISTING.search(text):
                owner.listing = owner.listing or log.path


def _owners(log: Found, text: str, near: list[Attempt]) -> list[Attempt]:
    if log.name.module:
        return [each for each in near if each.name.stem == log.name.stem]
    # Only graph colouring prints the kernel's name.
    names = set(_TRACED_KERNEL.findall(text))
    if not names and len(near) == 1:
        return near
    last = {each.kernel: each for each in sorted(near, key=lambda each: each.order)}
    return [each for name, each in last.items() if name in names or name == log.name.stem]


def _nest_callees(attempts: list[Attempt]) -> list[Attempt]:
    by_stem = {(each.folder, each.name.stem): each for each in attempts}
    kernels = []
    for attempt in attempts:
        is_function = attempt.visaasm.is_function if attempt.visaasm else bool(attempt.name.simd)
        caller = by_stem.get((attempt.folder, attempt.name.caller or "/"))
        if caller and is_function and not attempt.asm:
            attempt.relative = caller
            caller.callees.append(attempt)
        else:
            kernels.append(attempt)
    return kernels
