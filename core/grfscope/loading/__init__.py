"""Find the kernels in files, folders, archives, logs and source. Listing reads headers only."""

from grfscope.loading.bundled import default_sample, samples
from grfscope.loading.figures import Summary
from grfscope.loading.kernels import (
    attempts_by_kernel,
    choose_kernel,
    forget,
    has_model,
    in_stored_order,
    kernel_labels,
    named_kernels,
    other_level,
    preview,
    ranked,
    set_apart,
    summary,
)
from grfscope.loading.labels import abbreviate
from grfscope.loading.opening import load, load_text, needs_compiler
from grfscope.loading.toolchain.finalizer import can_replay, replay
from grfscope.loading.toolchain.ocloc import compilers
from grfscope.loading.toolchain.recipes import CompileSettings
from grfscope.loading.toolchain.variants import compile_again, compiler_for, is_compiled, retargeted

__all__ = [
    "CompileSettings",
    "Summary",
    "abbreviate",
    "attempts_by_kernel",
    "can_replay",
    "choose_kernel",
    "compile_again",
    "compiler_for",
    "compilers",
    "default_sample",
    "forget",
    "has_model",
    "in_stored_order",
    "is_compiled",
    "kernel_labels",
    "load",
    "load_text",
    "named_kernels",
    "needs_compiler",
    "other_level",
    "preview",
    "ranked",
    "replay",
    "retargeted",
    "samples",
    "set_apart",
    "summary",
]
