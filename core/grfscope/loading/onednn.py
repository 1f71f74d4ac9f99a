"""Open oneDNN's IR text and verbose logs."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from grfscope.loading.formats import Format, Found
from grfscope.loading.scratch import Scratch, shown
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.views.runs import Kernel, Overrides


def onednn_kernels(
    files: Iterable[Found],
    overrides: Overrides,
    scratch: Scratch | None,
    problems: list[InputError],
) -> list[Kernel]:
    kernels: list[Kernel] = []
    for file in files:
        if file.format is Format.ONEDNN:
            from grfscope.tree.kernel import read_kernels

            try:
                kernels += read_kernels(read_dump(file.path), shown(file.path, scratch), overrides)
            except InputError as error:
                problems.append(error)
    for kernel in kernels:
        kernel.summary = replace(kernel.summary, contents=(Format.ONEDNN,))
    return kernels
