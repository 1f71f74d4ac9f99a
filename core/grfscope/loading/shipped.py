"""Tell which of a kernel's attempts the driver kept, from the `.zeinfo` or the binary.

An attempt counts as discarded only on the word of its own build: a gate does not judge it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, field

from grfscope.loading.attempts import Attempt, by_enclosing_folder
from grfscope.loading.binaries.modules import BinaryModule, read_modules
from grfscope.loading.binaries.zeinfo import Entry
from grfscope.loading.builds import is_of_platform
from grfscope.loading.formats import Format, Found
from grfscope.support.errors import InputError
from grfscope.support.text import read_bytes
from grfscope.views.summary import Build


class ShippedProgram(Struct):
    """What one module of a `.zeinfo` or binary says has shipped."""

    file: Found
    module: BinaryModule
    dumps: dict[Entry, list[Attempt]] = field(default_factory=dict)
    """The attempts that an entry may stand for."""
    builds: dict[Entry, Build] = field(default_factory=dict)
    """The build of an entry whose discarded attempts alone were dumped."""
    kin: Attempt | None = None
    """An attempt of the same build, whose header names the platform."""


def mark_shipped(
    attempts: Sequence[Attempt],
    files: Sequence[Found],
    opened: Collection[Path],
    wholes: Mapping[Path, Path],
    problems: list[InputError],
) -> list[ShippedProgram]:
    """Set `shipped` where the files tell, and return each program of the opened files once."""
    by_module = defaultdict(list)
    for attempt in attempts:
        by_module[attempt.folder, attempt.name.module].append(attempt)
    programs: dict[tuple[Entry, ...], list[ShippedProgram]] = defaultdict(list)
    # Only these can repeat each other: a module's files, or one of each kind where it has no name.
    of_module: dict[object, list[ShippedProgram]] = defaultdict(list)
    kinds: dict[tuple[Entry, ...], dict[object, ShippedProgram]] = defaultdict(dict)
    witnesses = [each for each in files if each.format in (Format.ZEINFO, Format.BINARY)]
    below = by_enclosing_folder(attempts)
    for file in sorted(witnesses, key=lambda f: (not f.name.module, f.format is Format.ZEINFO)):
        folder, name = wholes.get(file.path, file.path).parent, file.name.module
        near = by_module[folder, name] + by_module[folder, ""] if name else below[folder]
        modules = read_modules(file.path, problems)
        if not modules and file.format is Format.BINARY:
            with suppress(InputError):  # A damaged binary may still hold an attempt's code.
                modules = [BinaryModule(file.path, (), data=read_bytes(file.path))]
        for module in modules:
            program = ShippedProgram(file, module)
            _mark(program, [each for each in near if _suits(each, module)])
            alike = programs[module.entries]
            mates, others = of_module[module.entries, file.path.parent, name], kinds[module.entries]
            earlier = mates if name else others.values()
            if file.path in opened and not any(_repeats(program, each) for each in earlier):
                alike.append(program)
                mates.append(program)
                others[bool(name), file.format, module.platform and module.platform.name] = program
    return [each for alike in programs.values() for each in alike]


def _suits(attempt: Attempt, module: BinaryModule) -> bool:
    platform = attempt.build.platform
    return not (platform and module.platform) or is_of_platform(module.platform.name, platform)


def _repeats(later: ShippedProgram, earlier: ShippedProgram) -> bool:
    """A program's `.zeinfo` is in its binary too, and that in the compiler's output file."""
    ours, theirs = later.file, earlier.file
    if ours.name.module:
        return ours.path != theirs.path and (ours.path.parent, ours.name.module) == (
            theirs.path.parent,
            theirs.name.module,
        )
    platforms = {later.module.platform, earlier.module.platform} - {None}
    return len(platforms) < 2 and bool(theirs.name.module or ours.format is not theirs.format)


def _mark(program: ShippedProgram, attempts: Sequence[Attempt]) -> None:
    by_kernel: dict[str, dict[Build, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
    for attempt in sorted(attempts, key=lambda each: each.order):
        by_kernel[attempt.kernel][attempt.build].append(attempt)
    for name in by_kernel.keys() - {entry.name for entry in program.module.entries}:
        _by_code(program.module, by_kernel[name].values())
    for entry in program.module.entries:
        builds = by_kernel[entry.name]
        found = _by_code(program.module, builds.values()) or _by_metadata(program, entry, builds)
        program.dumps[entry] = found
        for attempt in (each for build in {a.build for a in found} for each in builds[build]):
            attempt.entry = attempt.entry or entry
        for attempt in found:
            attempt.device = attempt.device or program.module.device or ""
            program.kin = program.kin or (attempt if attempt.header else None)
        if not found and len(builds) == 1:
            ((build, tries),) = builds.items()
            if _is_own(program, tries[0]) and build.grf_count in (0, entry.grf_count):
                _keep(None, tries)
                program.builds[entry] = build
                program.kin = program.kin or next((each for each in tries if each.header), None)


def _is_own(program: ShippedProgram, attempt: Attempt) -> bool:
    return attempt.name.is_as_dumped and attempt.name.module == program.file.name.module


def _keep(shipped: Attempt | None, tries: Sequence[Attempt]) -> None:
    if not any(each.shipped for each in tries):
        for attempt in tries:
            attempt.shipped = attempt is shipped


def _by_code(module: BinaryModule, builds: Collection[Sequence[Attempt]]) -> list[Attempt]:
    found = []
    for tries in builds if module.data else ():
        # A retry that changed nothing gives the same code, and the later one is kept.
        if kept := next((each for each in reversed(tries) if _is_in(module.data, each)), None):
            _keep(kept, tries)
            found.append(kept)
    return found


def _is_in(binary: bytes, attempt: Attempt) -> bool:
    with suppress(InputError):
        code = read_bytes(Path(attempt.folder, f"{attempt.name.stem}.dat"))
        return bool(code) and code in binary
    return False


def _by_metadata(
    program: ShippedProgram, entry: Entry, builds: dict[Build, list[Attempt]]
) -> list[Attempt]:
    fitting = [
        each
        for tries in builds.values()
        for each in tries
        if _fits(each, entry, _is_own(program, each))
    ]
    likely = [each for each in fitting if each.header] or fitting
    # Old metadata states no spill size, so attempts that differ can fit it alike.
    if len({(each.build, each.header and each.header.spill_bytes) for each in likely}) == 1:
        _keep(likely[-1], builds[likely[-1].build])
    return likely


def _fits(attempt: Attempt, entry: Entry, is_own: bool) -> bool:
    header = attempt.header
    simd = attempt.name.simd or (header.simd if header else None)
    if simd not in (None, entry.simd) and entry.simd > 1:  # The vector compiler's entries say 1.
        return False
    if header is None:
        return is_own
    if entry.grf_count and header.grf_count not in (None, entry.grf_count):
        return False
    if entry.has_stack_calls:
        return is_own or bool(header.stack_bytes)
    if entry.spill_bytes is None:
        # Another program's clean kernel of this name must not answer for the scratch memory.
        return is_own or bool(header.spill_bytes or header.private_bytes)
    return entry.spill_bytes == header.spill_bytes
