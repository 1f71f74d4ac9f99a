"""Make kernels of what logs say."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from grfscope.errors import InputError
from grfscope.loading.figures import Summary, per_lane
from grfscope.loading.formats import Format, Found
from grfscope.loading.kernels import ListedKernel
from grfscope.loading.logs import Mention, read_log
from grfscope.loading.scratch import Scratch, shown
from grfscope.runs import Facts, Kernel, Overrides
from grfscope.target.machine import Profile
from grfscope.target.platforms import find_platform
from grfscope.text import read_text


def logged_kernels(
    logs: Iterable[Found],
    dumped: Iterable[Kernel],
    overrides: Overrides,
    scratch: Scratch | None,
    problems: list[InputError],
) -> list[ListedKernel]:
    """Return the kernels of the logs, without those that are among the `dumped` ones."""
    names = {each.facts.name for each in dumped}
    kernels = []
    for log in logs:
        try:
            mentions = read_log(read_text(log.path))
        except InputError as error:
            problems.append(error)
        else:
            path = shown(log.path, scratch)
            kernels += [_kernel(m, path, overrides) for m in mentions if m.name not in names]
    return kernels


def _kernel(mention: Mention, path: Path, overrides: Overrides) -> ListedKernel:
    """A warning counts registers, and only the platform tells how large they are."""
    platform = find_platform(overrides.platform) if overrides.platform else None
    registers = mention.spill_registers
    spill = registers * platform.grf_bytes if platform and registers is not None else None
    remarks = mention.remarks
    if mention.retried and registers is None:
        remarks += ("It spilled and was compiled again. No warning tells of the outcome.",)
    summary = Summary(
        name=mention.name,
        contents=(Format.LOG.value,),
        can_open=False,
        retry=int(mention.retried),
        spill_bytes=spill,
        spill_registers=registers,
        dwords_per_lane=per_lane(spill, mention.simd),
        remarks=remarks,
    )
    name = platform.name if platform else ""
    facts = Facts(
        mention.name, "gen", name, mention.simd, mention.grf_count, None, Profile.CURRENT, path
    )
    return ListedKernel(facts, summary)
