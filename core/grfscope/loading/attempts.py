"""Group files by the compile attempt that wrote them, and attempts by their build.

Names only say which files to compare. What the files declare decides whether they are joined.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.gen.asm.header import AsmHeader, header_of
from grfscope.loading.binaries.zeinfo import Entry
from grfscope.loading.builds import build_of
from grfscope.loading.fingerprints import GLANCE, WHOLE, Comparer, shared_constants
from grfscope.loading.formats import Format, Found
from grfscope.loading.names import FIRST_STAGE, LAST_STAGE, FileName
from grfscope.loading.series import last_compile
from grfscope.support.errors import InputError
from grfscope.support.grouping import grouped
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.views.summary import Build

_TRACED_KERNEL = regex(r"^--GRF RA iteration 0--(.*?)[ \t]*$", re.MULTILINE)
_TRACE = regex(r"^--(?:GRF|flag|address) RA iteration", re.MULTILINE)
_LISTING = regex(r"^BB \d+: \(Pred:", re.MULTILINE)
# An instruction's operands and its vISA number, without a flag that it uses or sets.
_OPERANDS = r"[^\n/]*?  (\S+<\d+>:[^\n/]*// [^\n$]*\$\d+:)"
_CODE, _LISTED_CODE = regex(rf"\n{_OPERANDS}"), regex(rf"\n\[\d+\] {_OPERANDS}")
_LEAST_LISTED = 0.9
_DRIVER_OPTION = "-output"
REMEDY = "`grfscope capture` keeps every build."


class Attempt(Struct, eq=False):
    kernel: str
    folder: Path
    name: FileName
    build: Build
    device: str = ""
    """As an archive names it."""
    g4: list[Found] = field(default_factory=list)
    asm: Found | None = None
    header: AsmHeader | None = None
    visaasm: Found | None = None
    trace: Path | None = None
    listing: Path | None = None
    relative: Attempt | None = None
    """The attempt that gives the target facts, where this one's own files do not."""
    is_abandoned: bool = False
    """The finalizer gave up on this width, and its `relative` is the narrower one that followed."""
    abandoned_widths: list[int] = field(default_factory=list)
    callees: list[Attempt] = field(default_factory=list)
    shipped: bool | None = None
    entry: Entry | None = None
    """What the metadata of its build says of the kernel."""
    doubts: list[str] = field(default_factory=list)
    clashes: list[str] = field(default_factory=list)
    """Sentences about other builds that wrote to the same files."""
    lost: list[Found] = field(default_factory=list)
    """The final pass dumps of builds of which nothing else is left."""
    overwritten: list[Found] = field(default_factory=list)
    """The pass dumps that an earlier compile left among its own."""

    @property
    def dumps(self) -> list[Found]:
        return [each for each in (self.asm, *self.g4, self.visaasm) if each]

    @property
    def order(self) -> tuple[int, int]:
        """Sorts a kernel's attempts as they were compiled: each try starts at the widest SIMD."""
        return self.name.retry, -(self.name.simd or 0)


def group(
    files: Sequence[Found],
    opened: Collection[Path],
    wholes: Mapping[Path, Path],
    problems: list[InputError],
) -> list[Attempt]:
    """Return the kernels' attempts. A stack-call function is among its caller's `callees`.

    `wholes` has the file that each part was cut from.
    """
    stems: dict[tuple[Path, str, str], list[Found]] = defaultdict(list)
    for file in files:
        if file.format in (Format.G4, Format.ASM, Format.VISAASM):
            folder = wholes.get(file.path, file.path).parent
            stems[folder, file.name.stem, "" if file.name.simd else file.kernel].append(file)
    namesakes = defaultdict(list)
    for (folder, _, _), mates in stems.items():
        for attempt in _of_stem(folder, mates, opened, problems):
            namesakes[attempt.kernel].append(attempt)
    attempts = []
    for alike in namesakes.values():
        _sort_into_builds(alike)
        kept = _join_strays(alike)
        _mark_abandoned(kept)
        attempts += kept
    _note_unfitting_visa(attempts)
    _attach_logs(attempts, [each for each in files if each.format is Format.LOG], problems)
    return _nest_callees(attempts)


def _of_stem(
    folder: Path, files: Sequence[Found], opened: Collection[Path], problems: list[InputError]
) -> list[Attempt]:
    """Files of one stem are one attempt, unless a later build overwrote only some of them."""
    attempts: list[Attempt] = []
    comparer = Comparer(GLANCE)

    def new(file: Found) -> Attempt:
        module = folder / file.name.module if file.name.is_as_dumped else file.path
        attempts.append(Attempt(file.kernel, folder, file.name, Build(module)))
        return attempts[-1]

    def mate(file: Found) -> Attempt:
        fitting = (each for each in attempts if _fits(file, each, comparer.same_compile))
        return next(fitting, None) or new(file)

    for file in (each for each in files if each.format is Format.ASM):
        try:
            header = header_of(file.path)
        except InputError as error:
            problems.append(error)
        else:
            attempt = new(file)
            attempt.asm, attempt.header = file, header
            attempt.build = build_of(attempt.build.module, header)
    inputs = [each for each in files if each.format is Format.VISAASM]
    for file in sorted(inputs, key=lambda each: (each.path in opened, *_worth(each)), reverse=True):
        attempt = mate(file)
        attempt.visaasm = attempt.visaasm or file
    if dumps := [each for each in files if each.format is Format.G4]:
        series, doubt = last_compile(dumps)
        attempt = mate(_telling(series))
        attempt.g4, attempt.overwritten = series, [each for each in dumps if each not in series]
        attempt.doubts += [doubt] if doubt else []
    return attempts


def _worth(visaasm: Found) -> tuple[bool, bool]:
    """Flattening inline vISA makes names ambiguous, and `.isaasm` appends the callees."""
    return ".inline." in visaasm.path.name, ".visaasm" in visaasm.path.name


def _telling(series: Sequence[Found]) -> Found:
    """Return the dump of a series that is nearest to the end of allocation."""
    return next((each for each in series if each.name.stage == LAST_STAGE), series[-1])


def _fits(file: Found, attempt: Attempt, test: Callable[[Found, Found], bool]) -> bool:
    witness = attempt.asm or attempt.visaasm
    return witness is not None and test(file, witness)


def _sort_into_builds(namesakes: Sequence[Attempt]) -> None:
    """The driver names files after the module alone, so all its builds write to the same names."""
    modules = defaultdict(list)
    for attempt in sorted(namesakes, key=lambda each: (not each.asm, each.order)):
        modules[attempt.build.module].append(attempt)
    for attempts in modules.values():
        builds: dict[Build, list[Attempt]] = {}
        for attempt in attempts:
            # An abandoned attempt has no header to state its build.
            stated = attempt.build
            candidates = (b for b in builds if not attempt.asm or replace(b, copy=0) == stated)
            fitting = [each for each in candidates if _can_follow(attempt, builds[each])]
            alike = (each for each in fitting if _has_width(builds[each], attempt))
            attempt.build = next(chain(alike, fitting), None) or replace(
                stated, copy=len(builds) * (stated in builds)
            )
            builds.setdefault(attempt.build, []).append(attempt)
        # A retry is left over from another build if this one had no reason to compile again.
        for build, tries in list(builds.items()):
            first = [each for each in tries if not each.name.retry]
            if first and all(map(_is_clean, first)):
                for attempt in (each for each in tries if each.name.retry):
                    attempt.build = replace(build, copy=len(attempts))
        if len(distinct := {each.build for each in attempts}) > 1:
            for attempt in attempts:
                others = "; ".join(sorted({str(each) for each in distinct - {attempt.build}}))
                attempt.clashes.append(
                    f"Another build of this module ({others}) was dumped into the same folder, and "
                    f"one has overwritten files of the other, so attempts may be missing. {REMEDY}"
                )


def _can_follow(attempt: Attempt, tries: Iterable[Attempt]) -> bool:
    """A build writes each stem once, and each of its tries ends with the first finished width."""
    return not any(
        each.name.stem == attempt.name.stem
        or (each.name.retry == attempt.name.retry and _ends_try(each) and _ends_try(attempt))
        for each in tries
    )


def _ends_try(attempt: Attempt) -> bool:
    """The driver gets no code from a width that it abandons. Its options show that it compiled."""
    return attempt.header is not None and _DRIVER_OPTION in attempt.header.full_options.split()


def _has_width(tries: Iterable[Attempt], attempt: Attempt) -> bool:
    return any(each.asm and each.name.simd == attempt.name.simd for each in tries)


def _mark_abandoned(namesakes: Sequence[Attempt]) -> None:
    """Under -abortonspill, a compile that spills too much ends before it writes an `.asm`."""
    finished = {(each.build, each.name.retry): each for each in namesakes if _ends_try(each)}
    for attempt in (each for each in namesakes if not each.asm and each.name.is_as_dumped):
        later = finished.get((attempt.build, attempt.name.retry))
        width = attempt.name.simd or 0
        if later and width > (later.name.simd or width):
            attempt.is_abandoned, attempt.relative = True, later
            later.abandoned_widths.append(width)


def _is_clean(attempt: Attempt) -> bool:
    header = attempt.header
    return header is not None and not (
        header.spill_bytes or header.private_bytes or header.stack_bytes or header.flag_stores
    )


def _join_strays(namesakes: list[Attempt]) -> list[Attempt]:
    """Join files that share no stem with their `.asm`: 2022's `.g4` files, and renamed ones."""
    comparer = Comparer(WHOLE)
    kept = dict.fromkeys(namesakes)
    strays = [each for each in namesakes if not each.asm and not each.name.is_as_dumped]
    below = by_enclosing_folder(namesakes if strays else ())
    for stray in sorted(strays, key=lambda each: (bool(each.g4), -len(each.g4))):
        near = [
            each
            for each in below[stray.folder]
            if each is not stray
            and each in kept
            and (each.asm or (each.visaasm and not stray.visaasm))
        ]
        near = [each for each in near if each.folder == stray.folder] or near
        file = _telling(stray.g4) if stray.g4 else stray.dumps[0]
        kin = [each for each in near if _fits(file, each, comparer.same_input)]
        hosts = [each for each in kin if _fits(file, each, comparer.same_compile)]
        free = [h for h in hosts if not (stray.g4 and h.g4) and not (stray.visaasm and h.visaasm)]
        if free:
            host = _likeliest(free, file, stray.doubts)
            host.g4, host.visaasm = host.g4 or stray.g4, host.visaasm or stray.visaasm
            host.overwritten += stray.overwritten
            host.doubts += stray.doubts
            del kept[stray]
        elif kin:
            stray.relative = _likeliest(hosts or kin, file, [])
    beside = grouped((each.folder, each) for each in kept)
    for attempt in kept:
        attempt.lost = [
            end
            for end in attempt.overwritten
            if end.name.stage == LAST_STAGE
            and not any(
                _fits(end, each, comparer.same_compile)
                for each in chain(beside[attempt.folder], kept)  # The likeliest come first.
            )
        ]
    return list(kept)


def by_enclosing_folder(attempts: Iterable[Attempt]) -> dict[Path, list[Attempt]]:
    """Return the attempts that are in each folder or below it."""
    return grouped((up, each) for each in attempts for up in (each.folder, *each.folder.parents))


def _likeliest(hosts: Sequence[Attempt], file: Found, doubts: list[str]) -> Attempt:
    """Of attempts that declare the same, the last one has overwritten the others' `.g4` files."""
    if len({each.build for each in hosts}) > 1:
        likeness = {each: shared_constants(file, each.visaasm or each.dumps[0]) for each in hosts}
        hosts = [each for each in hosts if likeness[each] == max(likeness.values())]
    host = max(hosts, key=lambda each: (bool(each.asm), each.order))
    if any(each.build != host.build for each in hosts):
        doubts.append(
            f"Several builds fit {file.path.name} equally well; it is shown with "
            f"{host.dumps[0].path.name}."
        )
    return host


def _note_unfitting_visa(attempts: Sequence[Attempt]) -> None:
    """Tell why a `.visaasm` whose name says that it belongs to a dump is not used with it."""
    inputs = [(each, each.visaasm) for each in attempts if each.visaasm and not each.asm]
    by_stem = {(each.folder, each.name.stem): file for each, file in inputs}
    # The `.g4` files of the 2022 compiler are named after their kernel alone.
    by_kernel = {
        (each.folder, each.kernel): file
        for each, file in inputs
        if not (each.g4 or each.is_abandoned)
    }
    for attempt in (each for each in attempts if not each.visaasm):
        is_stray = bool(attempt.g4) and not (attempt.asm or attempt.name.is_as_dumped)
        if attempt.name.simd:
            file = by_stem.get((attempt.folder, attempt.name.stem))
        else:
            file = by_kernel.get((attempt.folder, attempt.kernel)) if is_stray else None
        if file:
            attempt.doubts.append(
                f"{file.path.name} declares other variables than {attempt.dumps[0].path.name}, so "
                "it is taken to be of another build, and gives this one no names, lines or model."
            )


def _attach_logs(attempts: list[Attempt], logs: list[Found], problems: list[InputError]) -> None:
    by_folder = defaultdict(list)
    for attempt in attempts:
        if attempt.g4:
            by_folder[attempt.g4[0].path.parent].append(attempt)
    for log in sorted(logs, key=lambda each: not each.name.module):
        near = by_folder.get(log.path.parent)
        if not near:
            continue
        try:
            text = read_dump(log.path)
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
    if not names and (listed := set(_LISTED_CODE.findall(text))):
        # IGC of 2024 prints no trace, and the listings of a whole build without a name.
        return [each for each in near if not each.listing and _is_listed(each, listed)]
    # Where the trace has listings, each attempt finds its own part by them.
    last = {each.kernel: each for each in sorted(near, key=lambda each: each.order)}
    owners = near if names and _LISTING.search(text) else last.values()
    return [each for each in owners if each.kernel in names or each.kernel == log.name.stem]


def _is_listed(attempt: Attempt, listed: set[str]) -> bool:
    """Return whether its input is among these instructions, but for what flag spills rewrite."""
    for dump in (each for each in attempt.g4 if each.name.stage == FIRST_STAGE):
        with suppress(InputError):  # Opening the kernel reports it.
            code = _CODE.findall(read_dump(dump.path))
            return sum(each in listed for each in code) > _LEAST_LISTED * len(code)
    return False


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
