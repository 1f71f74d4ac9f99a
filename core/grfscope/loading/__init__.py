"""Find the kernels in files, folders, archives, logs and source. Listing reads headers only."""

from importlib import import_module
from typing import TYPE_CHECKING

from grfscope.loading.bundled import default_sample, samples
from grfscope.loading.kernels import (
    attempts_by_kernel,
    choose_kernel,
    in_stored_order,
    kernel_labels,
    named_kernels,
    other_level,
    ranked,
)
from grfscope.loading.opening import load, load_text, needs_compiler
from grfscope.loading.recipes import EVERYTHING, CompileSettings, Depth, Wanted

if TYPE_CHECKING:
    from grfscope.loading.stall_samples import attach_samples, is_samples
    from grfscope.loading.toolchain.finalizer import can_replay, replay
    from grfscope.loading.toolchain.ocloc import compilers
    from grfscope.loading.toolchain.variants import compiler_for, plain_job, retargeted
else:
    # Few commands use these, so each is imported when it is first asked for.
    _HOMES = {
        "attach_samples": "stall_samples",
        "is_samples": "stall_samples",
        "can_replay": "toolchain.finalizer",
        "replay": "toolchain.finalizer",
        "compilers": "toolchain.ocloc",
        "compiler_for": "toolchain.variants",
        "plain_job": "toolchain.variants",
        "retargeted": "toolchain.variants",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


__all__ = [
    "EVERYTHING",
    "CompileSettings",
    "Depth",
    "Wanted",
    "attach_samples",
    "attempts_by_kernel",
    "can_replay",
    "choose_kernel",
    "compiler_for",
    "compilers",
    "default_sample",
    "in_stored_order",
    "is_samples",
    "kernel_labels",
    "load",
    "load_text",
    "named_kernels",
    "needs_compiler",
    "other_level",
    "plain_job",
    "ranked",
    "replay",
    "retargeted",
    "samples",
]
