"""The shell command that repeats a kernel's compile, for a report to carry."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from grfscope.loading.formats import Format
from grfscope.loading.kernels import DumpedKernel
from grfscope.loading.names import file_name
from grfscope.loading.recipes import Recipe
from grfscope.support.errors import InputError
from grfscope.support.patterns import regex
from grfscope.support.text import read_text
from grfscope.views.runs import Kernel

_LONGEST_OPTIONS = 20_000
# The compiler lists the variables that were set, and prints those that hold text as a number.
_NUMERIC_SETTING = regex(r"^ +(?!\w*(?:Dump|Options?\b|Dir\b|Path\b))(\w+) +(\d+)\s*$", re.M)
_SWITCH = regex(r"IGC_(?!\w*Dump)\w+")
_SOURCE_NAME = regex(r'(?<!\S)-s\s+(?:"[^"]*"|\S+)')


class Reproduction(Struct, frozen=True):
    about: str
    """A sentence on what the command repeats, and where to run it."""
    command: str


def reproduction(kernel: Kernel) -> Reproduction | None:
    """Return None where the files hold no input of the compiler, as a lone `.asm` does not."""
    if not isinstance(kernel, DumpedKernel):
        return None
    if kernel.recipe:
        return _compiled(kernel, kernel.recipe)
    return (None if kernel.original else _from_module(kernel)) or _from_visa(kernel)


def _compiled(kernel: DumpedKernel, recipe: Recipe) -> Reproduction:
    from grfscope.loading.toolchain import ocloc

    device = kernel.summary.device
    about = f"This compiles it as {kernel.summary.compiler} did."
    if recipe.overrides.unroll or recipe.label != recipe.file.path:
        # What was compiled is an edited copy, or was taken out of another file.
        outer = next((each for each in recipe.label.parents if each.is_file()), recipe.label)
        words = ["grfscope", "report", str(outer), f"--device={device}"]
        words += [f"--kernel={kernel.facts.short_name}", *recipe.overrides.arguments()]
        words += ["--recompile"] * bool(recipe.settings.repeats)
        options = recipe.settings.build_options
        return Reproduction(
            about, shlex.join(words + [f"--build-options={options}"] * bool(options))
        )
    program = str(recipe.settings.compiler or "ocloc")
    is_spirv = recipe.file.format is Format.SPIRV
    options = ocloc.build_options(recipe, {})
    words = ocloc.compile_command(program, str(recipe.label), device, options, is_spirv=is_spirv)
    settings = {name: value for name, value in os.environ.items() if _SWITCH.fullmatch(name)}
    return Reproduction(about, _line(ocloc.with_overrides(settings, recipe.overrides), words))


def _from_module(kernel: DumpedKernel) -> Reproduction | None:
    """The driver dumps each module as SPIR-V, with the options of its build."""
    dump = kernel.asm or kernel.visaasm
    if dump is None or not (module := file_name(dump).module):
        return None
    spirv = dump.with_name(f"{module}.spv")
    options = _beside(dump.with_name(f"{module}_options.txt"))
    if options is None or not spirv.is_file():
        return None
    from grfscope.loading.toolchain import finalizer, ocloc
    from grfscope.loading.toolchain.programs import VISA_OPTIONS

    stated = _NUMERIC_SETTING.findall(_beside(dump.with_name(f"{module}_cmd.txt")) or "")
    settings = {f"IGC_{name}": value for name, value in stated}
    if (build := kernel.summary.build) and (added := finalizer.replayed_options(build.options)):
        settings[VISA_OPTIONS] = " ".join(word for option in added for word in option)
    device = kernel.summary.device or ocloc.device_of(kernel.machine.platform.name)
    options = " ".join(_SOURCE_NAME.sub("", options).split())
    words = ocloc.compile_command("ocloc", spirv.name, device, options, is_spirv=True)
    about = "In the dumps' folder, this compiles the module again. Use the same driver's ocloc."
    return Reproduction(about, _line(settings, words))


def _from_visa(kernel: DumpedKernel) -> Reproduction | None:
    visaasm = (kernel.original or kernel).visaasm
    if visaasm is None or kernel.summary.stack_bytes:
        return None
    from grfscope.loading.toolchain import finalizer

    options = finalizer.replayed_options(kernel.machine.finalizer_options)
    words = [finalizer.PROGRAM, visaasm.name, *finalizer.target_options(kernel.machine), "-output"]
    about = "In the dumps' folder, this repeats register allocation. Use the same compiler version."
    # The finalizer gives its outputs the names of the driver's dumps, and would overwrite those.
    copy = f'cd "$(mktemp -d)" && cp "$OLDPWD"/{shlex.quote(visaasm.name)} .'
    words += [word for each in options for word in each]
    return Reproduction(about, f"{copy} && {shlex.join(words)}")


def _beside(path: Path) -> str | None:
    """A link in a dump could lead to any local file, whose text must not get into a report."""
    with suppress(InputError):
        if path.is_file() and not path.is_symlink():
            return read_text(path, _LONGEST_OPTIONS).replace("\0", "")
    return None


def _line(settings: Mapping[str, str], words: Sequence[str]) -> str:
    return " ".join([*(f"{k}={shlex.quote(v)}" for k, v in settings.items()), shlex.join(words)])
