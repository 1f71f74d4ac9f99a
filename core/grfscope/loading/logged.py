"""Make kernels of what logs say."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from pathlib import Path

from grfscope.loading.formats import Format, Found
from grfscope.loading.kernels import ListedKernel
from grfscope.loading.logs import UNNAMED, Mention, read_log
from grfscope.loading.scratch import Scratch, shown
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.target.compilers import IGC_2026
from grfscope.target.devices import platform_of_device
from grfscope.target.platforms import Platform
from grfscope.target.vector import find_target
from grfscope.views.labels import name_key
from grfscope.views.runs import Facts, Kernel, Level, Overrides
from grfscope.views.summary import Summary, in_registers, per_lane

_MOST_UNREAD = 10


def logged_kernels(
    logs: Collection[Found],
    dumped: Iterable[Kernel],
    overrides: Overrides,
    scratch: Scratch | None,
    problems: list[InputError],
) -> list[ListedKernel]:
    """Return the kernels of the logs, without the builds that are among the `dumped` ones."""
    known = _Dumped(dumped if logs else ())
    given = find_target(overrides.platform).platform if overrides.platform else None
    kernels = []
    for file in logs:
        try:
            log = read_log(read_dump(file.path))
        except InputError as error:
            problems.append(error)
            continue
        problems += [InputError(file.path, *each) for each in log.unread[:_MOST_UNREAD]]
        if (more := len(log.unread) - _MOST_UNREAD) > 0:
            problems.append(InputError(file.path, None, f"{more:,} more lines cannot be read"))
        path = shown(file.path, scratch)
        for attempts in log.kernels:
            first = attempts[0]
            if not known.include(first, file.path):
                program = path / f"line {first.line}" if len(attempts) > 1 else None
                kernels += [_kernel(each, path, program, given) for each in attempts]
    return kernels


class _Dumped:
    """The builds that have dumps, filed by all that a log can say of them.

    A name is not enough: the dump of a clean build must not hide the warning of another.
    """

    def __init__(self, kernels: Iterable[Kernel]) -> None:
        self._signs: dict[str, dict[str, set[Hashable]]] = defaultdict(lambda: defaultdict(set))
        """By name and platform."""
        for kernel in kernels:
            for name in (name_key(kernel.facts.name), UNNAMED):
                self._signs[name][kernel.facts.platform].update(_signs_of_dump(kernel))

    def include(self, mention: Mention, log: Path) -> bool:
        stated = platform_of_device(mention.device)
        return not mention.failure and any(
            not signs.isdisjoint(_signs_in_log(mention, log, platform))
            for platform, signs in self._signs[name_key(mention.name)].items()
            if not stated or platform in ("", stated.name)
        )


def _signs_of_dump(kernel: Kernel) -> Iterator[Hashable]:
    facts, about = kernel.facts, kernel.summary
    if about.spill_bytes is None:
        yield "trace", kernel.trace
    elif about.retry or facts.shipped or about.spill_bytes:
        yield "outcome of a retry"  # A clean first attempt is none.
    yield "bytes", about.spill_bytes
    yield "registers", about.spill_registers
    yield "warning", facts.simd, facts.grf_count, about.spill_registers


def _signs_in_log(mention: Mention, log: Path, platform: str) -> Iterator[Hashable]:
    """Yield the signs that would show a dump for this platform to be of the mentioned build."""
    is_named = mention.name != UNNAMED
    if is_named:
        yield "trace", log
    if mention.spill_bytes is not None:
        yield "bytes", mention.spill_bytes
        # The 2022 compiler's header rounds a size up to whole registers.
        target = platform_of_device(platform)
        rows = in_registers(mention.spill_bytes, target.grf_bytes if target else None)
        if rows is not None:
            yield "registers", rows
    elif mention.spill_registers is not None:
        yield "warning", mention.simd, mention.grf_count, mention.spill_registers
    elif is_named:
        yield "outcome of a retry"


def _kernel(
    mention: Mention, path: Path, program: Path | None, given: Platform | None
) -> ListedKernel:
    """A warning counts registers, and only the platform tells how large they are."""
    platform = platform_of_device(mention.device) or given
    grf_bytes = platform.grf_bytes if platform else None
    size, registers = mention.spill_bytes, mention.spill_registers
    if registers is None:
        registers = in_registers(size, grf_bytes)
    elif grf_bytes:
        size = registers * grf_bytes
    about = Summary(
        name=mention.name,
        contents=(Format.LOG.value,),
        can_open=False,
        program=program,
        device=mention.device,
        retry=mention.retry,
        spill_bytes=size,
        spill_registers=registers,
        dwords_per_lane=per_lane(size, mention.simd),
        private_bytes=mention.private_bytes,
        remarks=(*filter(None, [mention.failure]), *mention.remarks),
        why_unknown=mention.why_unknown,
        failure=mention.failure,
    )
    ignored: tuple[str, ...] = ()
    if given and given is not platform:
        ignored = (
            f"The given platform, {given.name}, is ignored: the log names {mention.device}.",
        )
    name = platform.name if platform else ""
    facts = Facts(
        mention.name, Level.GEN, name, mention.simd, mention.grf_count, mention.shipped,
        IGC_2026.family, path, ignored,
    )  # fmt: skip
    return ListedKernel(facts, about)
