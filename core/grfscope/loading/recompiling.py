"""Compile a binary's own SPIR-V with its own options, and compare the code with what shipped."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from grfscope.loading.binaries.modules import read_modules
from grfscope.loading.binaries.options import sift_options
from grfscope.loading.binaries.stored import StoredBuild
from grfscope.loading.dumps import Findings
from grfscope.loading.formats import Format, Found
from grfscope.loading.kernels import ListedKernel, named_kernels
from grfscope.loading.recipes import EVERYTHING, PLAIN, CompileSettings, Container, Wanted
from grfscope.loading.scratch import Scratch
from grfscope.loading.toolchain.ocloc import compile_source
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.grouping import grouped
from grfscope.views.labels import abbreviate
from grfscope.views.runs import Kernel, Overrides, Progress

_NO_SPIRV = (
    "it holds no SPIR-V to recompile, as after ocloc's -exclude_ir; `grfscope capture` gets the "
    "dumps where it is built"
)
_EQUAL = "Recompiled from the binary's SPIR-V. The machine code equals the shipped code."
_DIFFERENT = (
    "Recompiled from the binary's SPIR-V. The machine code differs from the shipped code, so these "
    "figures may not be those that shipped. The usual cause is another version of the compiler "
    "(--compiler), or another stepping of the device (--device)."
)
_CONSTANTS = "The binary was built with specialization constants, which are left at their defaults."
_MOST_REFUSED, _LONGEST_REFUSED = 8, 80


def with_recompiled(
    parts: Sequence[Findings], build: CompileSettings, overrides: Overrides, progress: Progress
) -> list[Findings]:
    """Recompile the modules that hold the kernels of `build.recompile`.

    A kernel's listed figures stay beside the new ones unless the code is equal, since only they
    are of what shipped. If no module can be compiled, raise the first one's error.
    """
    kernels = [each for part in parts for each in part.kernels]
    listed = [e for e in kernels if isinstance(e, ListedKernel) and e.is_from_binary]
    wanted: dict[Kernel, None] = {}
    for name in build.recompile:
        with suppress(GrfscopeError):  # The caller tells of a name that matches nothing.
            wanted |= dict.fromkeys(named_kernels(listed, name))
    modules = grouped((each.stored or each.facts.path, each) for each in listed)
    added, replaced = Findings(), set()
    for stored, members in modules.items():
        if wanted.keys().isdisjoint(members):
            continue
        try:
            if not isinstance(stored, StoredBuild):
                raise InputError(stored, None, _NO_SPIRV)
            found = _Repeat(stored, members, build, overrides, progress).run()
        except InputError as error:
            added.problems.append(error)
            continue
        added.kernels += found.kernels
        added.problems += found.problems
        equal = {each.facts.name for each in found.kernels if each.summary.equals_shipped}
        replaced |= {each for each in members if each.facts.name in equal}
        for each in members:
            each.stored = None
    if added.problems and not added.kernels:
        raise added.problems[0]
    kept = [each for each in kernels if each not in replaced]
    return [Findings(kept, [each for part in parts for each in part.problems]), added]


class _Repeat:
    def __init__(
        self,
        stored: StoredBuild,
        members: Sequence[Kernel],
        build: CompileSettings,
        overrides: Overrides,
        progress: Progress,
    ) -> None:
        self._stored, self._overrides, self._progress = stored, overrides, progress
        self._label = members[0].facts.path
        self._options = sift_options(stored.options)
        self._devices = (build.device,) if build.device else stored.devices
        self._settings = CompileSettings(
            build.compiler,
            build_options=f"{self._options.kept} {build.build_options}".strip(),
            repeats=Container.ZEBIN if stored.is_zebin else Container.PATCH_TOKENS,
        )
        self._scratch = Scratch(self._label, names_members=False)
        self._file = Found(self._scratch.folder / "module.spv", Format.SPIRV)
        self._file.path.write_bytes(stored.spirv)

    def run(self) -> Findings:
        if not self._devices:
            raise InputError(self._label, None, "it does not state its device; --device names it")
        first, *others = self._devices
        found = self._compile(first)
        if not all(self._verdicts(found).values()) and (better := self._search(others)):
            found = self._compile(better)
        verdicts = self._verdicts(found)
        for kernel in found.kernels:
            is_equal = verdicts.get(kernel.facts.name, False)
            remarks = (*self._remarks(is_equal), *kernel.summary.remarks)
            kernel.summary = replace(kernel.summary, equals_shipped=is_equal, remarks=remarks)
        for dumped in found.dumped:
            if dumped.scratch:
                dumped.scratch.made_from = self._scratch
        return found

    def _search(self, devices: Sequence[str]) -> str | None:
        """Return the device that gives the shipped code. An older ocloc may not know each."""
        for device in devices:
            with suppress(InputError):
                if all(self._verdicts(self._compile(device, PLAIN)).values()):
                    return device
        return None

    def _compile(self, device: str, wanted: Wanted = EVERYTHING) -> Findings:
        settings = replace(self._settings, device=device)
        return compile_source(
            self._file, self._label, settings, self._overrides, self._progress, wanted=wanted
        )

    def _verdicts(self, found: Findings) -> dict[str, bool]:
        """Tell for each shipped kernel whether every new build of it has the same code."""
        code_in = cache(_code_in)
        folders = grouped(
            (each.facts.name, each.asm.parent)
            for each in found.dumped
            if each.asm and each.facts.shipped is not False
        )
        return {
            name: {code_in(each).get(name) for each in folders.get(name, ())} == {shipped}
            for name, shipped in self._stored.code.items()
        }

    def _remarks(self, is_equal: bool) -> list[str]:
        if is_equal:
            return [_EQUAL]
        remarks = [_DIFFERENT, *[_CONSTANTS] * self._stored.has_constants]
        if refused := self._options.refused[:_MOST_REFUSED]:
            named = ", ".join(abbreviate(each, _LONGEST_REFUSED) for each in refused)
            remarks.append(
                f"These of its options were left out, as they could reach files: {named}. "
                "--build-options passes those that you trust."
            )
        return remarks


def _code_in(folder: Path) -> Mapping[str, bytes]:
    """Read the binary that ocloc wrote there."""
    modules = (each for path in folder.glob("*.bin") for each in read_modules(path, []))
    return {name: code for module in modules for name, code in module.code.items()}
