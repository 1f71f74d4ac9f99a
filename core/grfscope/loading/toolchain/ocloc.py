"""Compile OpenCL C or SPIR-V with Intel's offline compiler, which needs no GPU."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from grfscope.loading.dumps import Findings, open_dumps
from grfscope.loading.formats import Format, Found
from grfscope.loading.recipes import INCLUDE, CompileSettings, Container, Recipe
from grfscope.loading.scratch import Scratch
from grfscope.loading.toolchain.patches import write_copies
from grfscope.loading.toolchain.programs import (
    VISA_OPTIONS,
    dump_settings,
    folder_settings,
    run_tool,
)
from grfscope.loading.toolchain.spirv_names import refuse_paths_as_names
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.source_files import drop_quotes
from grfscope.support.text import read_bytes, read_text
from grfscope.target.platforms import find_platform
from grfscope.target.switches import FINALIZER, parse_switch
from grfscope.views.runs import Kernel, Overrides, Progress

DEFAULT_DEVICE = "dg2"
HOW_TO_INSTALL = (
    "compiling needs ocloc, Intel's offline compiler, and it is not on the PATH. It needs no GPU: "
    "`sudo apt install intel-opencl-icd` (newer releases: intel-ocloc), `sudo dnf install "
    "intel-ocloc`, or the oneAPI Base Toolkit on Windows. --compiler names one elsewhere"
)

# Where ocloc does not take a platform's name as the dump headers spell it.
_DEVICES = {
    "PVCXT": "pvc", "XE2": "bmg", "XE3": "ptl", "XE3P_CRI": "cri", "NVL": "nvl-p", "MTL": "mtl-h",
    "ARL": "arl-h", "XeHP_SDV": "xe_hp_sdv",
}  # fmt: skip
_PROGRAM = re.compile(r"ocloc(?:-[\d.]+)?(?:\.exe)?")
_VERSION = re.compile(r"\d+\.\d+\.\d+(?:\.\d+)?")
_VERSION_SECONDS = 10
_OVERLAYS = ".edited"
_CHATTER = ("Build succeeded", "Command was:", "Compilation from IR", "Build failed with")
_ERROR_LINE = r"{}:(\d+):\d+: (?:fatal )?error"
_NO_DEVICE = "for device"
_MOST_MESSAGES = 40
_Identity = tuple[str, int, int, int | None]


def compilers() -> list[tuple[Path, str]]:
    """Return each ocloc on the PATH with its version, the default one first."""
    return [(path, _version(path)) for path in _installed()]


def compile_source(
    file: Found,
    label: Path,
    build: CompileSettings,
    overrides: Overrides,
    progress: Progress,
    *,
    plain: bool = False,
    visa_options: str | None = None,
) -> Findings:
    """A `plain` compile dumps no pass and adds no -g. `visa_options` replace the environment's."""
    if build.device and "," in build.device:
        # In one run of ocloc, each device's dumps would overwrite those of the one before.
        devices = dict.fromkeys(filter(None, map(str.strip, build.device.split(","))))
        parts = [
            compile_source(
                file, label, replace(build, device=each), overrides, progress, plain=plain,
                visa_options=visa_options,
            )
            for each in devices
        ]  # fmt: skip
        return Findings(
            [k for p in parts for k in p.kernels], [e for p in parts for e in p.problems]
        )
    compiler = choose_compiler(build.compiler)
    device = build.device or (overrides.platform and device_of(overrides.platform))
    job = _Job(
        file, label, compiler, device or DEFAULT_DEVICE, build, overrides, progress, plain,
        visa_options,
    )  # fmt: skip
    findings = job.run({})
    if plain:
        return findings
    # The 2022 compiler keeps only its last attempt's .g4 files, though the first may have shipped.
    if any(_lost_its_dumps(each, findings) for each in findings.kernels):
        first = {_identity(k): k for k in job.run({"IGC_DisableRecompilation": "1"}).kernels}
        findings.kernels = [
            _in_place_of(each, first) if _lost_its_dumps(each, findings) else each
            for each in findings.kernels
        ]
    assumed = [f"No device was chosen; it was compiled for {DEFAULT_DEVICE} (--device sets it)."]
    for kernel in (each for each in findings.kernels if each.facts.level.records_spills):
        kernel.facts = replace(
            kernel.facts, assumed=(*assumed * (not device), *kernel.facts.assumed)
        )
    for dumped in findings.dumped:
        dumped.recipe = job.recipe
    return findings


def _identity(kernel: Kernel) -> _Identity:
    about = kernel.summary
    return kernel.facts.name, kernel.facts.simd, about.retry, about.spill_registers


def _in_place_of(kernel: Kernel, again: Mapping[_Identity, Kernel]) -> Kernel:
    """The second compile ran in another folder, but repeats an attempt of the same build."""
    other = again.get(_identity(kernel), kernel)
    if other.machine:
        other.summary = replace(other.summary, build=kernel.summary.build)
    return other


def _lost_its_dumps(kernel: Kernel, findings: Findings) -> bool:
    if not kernel.facts.shipped or kernel.summary.retry or Format.G4 in kernel.summary.contents:
        return False
    return any(k.facts.name == kernel.facts.name and k.summary.retry for k in findings.kernels)


@dataclass(frozen=True)
class _Job:
    file: Found
    label: Path
    compiler: Path
    device: str
    build: CompileSettings
    overrides: Overrides
    progress: Progress
    is_plain: bool
    visa_options: str | None

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.file, self.label, self.build, self.overrides)

    def run(self, settings: dict[str, str]) -> Findings:
        """Work in a folder of its own, as the 2022 compiler writes where it runs."""
        scratch = Scratch(self.label, names_members=False)
        name = self._copy_into(scratch.folder)
        overlays = write_copies(self.recipe, scratch.folder / name, scratch.folder / _OVERLAYS)
        with_debug = not (self.is_plain or self.build.repeats)
        options = build_options(self.recipe, overlays, with_debug=with_debug)
        is_spirv = self.file.format is Format.SPIRV
        command = compile_command(str(self.compiler), name, self.device, options, is_spirv=is_spirv)
        command += ["--format", "zebin"] * (self.build.repeats is Container.ZEBIN)
        settings = self._settings() | settings
        step = f"Compiling {self.label.name} for {self.device}"
        status, output = run_tool(command, scratch.folder, settings, step, self.progress)
        messages = "\n".join([m for m in output if not m.startswith(_CHATTER)][:_MOST_MESSAGES])
        compiler = f"{self.compiler.name} {_version(self.compiler)}"
        if status:
            line = re.search(_ERROR_LINE.format(re.escape(name)), messages)
            cause = messages or f"It ended with status {status} and no message."
            cause = f"{compiler} cannot compile it for {self.device}:\n{cause}"
            if self.file.format is Format.SPIRV and _NO_DEVICE not in messages:
                cause += f"\n{_perhaps_too_new(self.file.path)}"
            raise InputError(self.label, int(line[1]) if line else None, cause)
        if self.file.format is Format.SPIRV:
            drop_quotes(scratch.folder)
        # The overrides chose what to compile, so the dumps state the facts.
        given = Overrides(
            grf_count=self.overrides.grf_count, finalizer_options=self.overrides.finalizer_options
        )
        findings = open_dumps([], [scratch.folder], given, self.progress, scratch)
        if not any(each.summary.can_open for each in findings.kernels):
            cause = "it defines no kernel, or this build of the compiler cannot dump"
            raise InputError(self.label, None, f"{compiler} wrote no dump: {cause}")
        for kernel in (each for each in findings.kernels if each.facts.level.records_spills):
            remarks = (*kernel.summary.remarks, *filter(None, [_diagnostics(messages)]))
            kernel.summary = replace(
                kernel.summary, compiler=compiler, device=self.device, remarks=remarks
            )
        return findings

    def _copy_into(self, folder: Path) -> str:
        """ocloc takes only UTF-8, and passes the file's name on inside a string of options."""
        name = re.sub(r"[^A-Za-z0-9_.]", "_", self.label.stem)[:100].lstrip(".") or "kernel"
        name += self.file.format.value
        is_text = self.file.format is Format.SOURCE
        data = read_text(self.file.path).encode() if is_text else read_bytes(self.file.path)
        if not is_text:
            refuse_paths_as_names(data, self.label)
        (folder / name).write_bytes(data)
        return name

    def _settings(self) -> dict[str, str]:
        settings = folder_settings(Path()) if self.is_plain else dump_settings(Path())
        if self.visa_options is not None:
            settings[VISA_OPTIONS] = self.visa_options
        return with_overrides(settings, self.overrides)


def compile_command(
    program: str, file: str, device: str, options: str, *, is_spirv: bool
) -> list[str]:
    command = [program, "compile", "-file", file, "-device", device]
    return command + ["-spirv_input"] * is_spirv + ["-options", options] * bool(options)


def with_overrides(settings: Mapping[str, str], overrides: Overrides) -> dict[str, str]:
    """Add the environment variables that ask for a SIMD width and for IGC's switches."""
    settings = dict(settings)
    for name, value in map(parse_switch, overrides.switches):
        if name == FINALIZER:
            value = f"{(os.environ | settings).get(VISA_OPTIONS, '')} {value}".strip()
        settings[f"IGC_{name}"] = value
    if overrides.simd:
        settings["IGC_ForceOCLSIMDWidth"] = str(overrides.simd)
    return settings


def build_options(recipe: Recipe, overlays: Mapping[Path, Path], *, with_debug: bool) -> str:
    """`overlays` hold edited copies of the headers in some of the include folders."""
    options = ["-g" * with_debug, INCLUDE.sub("", recipe.settings.build_options).strip()]
    for folder in recipe.include_folders:
        options += [f'-I "{each}"' for each in (overlays.get(folder), folder) if each]
    if recipe.overrides.grf_count == 256:
        options.append("-cl-intel-256-GRF-per-thread")
    return " ".join(filter(None, options))


def _perhaps_too_new(spirv: Path) -> str:
    """An older compiler rejects a newer version or extension, often without a word."""
    minor, major = read_bytes(spirv, 8).ljust(8, b"\0")[5:7]
    return (
        f"The module is SPIR-V {major}.{minor}; its version or an extension may be too new for "
        "this ocloc. Name a newer one with --compiler, or get the dumps with `grfscope capture` "
        "where the program runs."
    )


def _diagnostics(messages: str) -> str:
    """Spill warnings are left out, as the figures say more."""
    lines = [line for line in messages.split("\n") if line and "spilled around" not in line]
    return "\n".join(["The compiler said:", *lines]) if lines else ""


def device_of(platform: str) -> str:
    name = find_platform(platform).name
    if platform.lower() != name.lower():
        return platform.lower()
    return _DEVICES.get(name, name.lower())


def _installed() -> list[Path]:
    found: dict[Path, Path] = {}
    for folder in filter(None, os.get_exec_path()):
        for path in sorted(Path(folder).glob("ocloc*"), key=lambda each: len(each.name)):
            if _PROGRAM.fullmatch(path.name) and shutil.which(path):
                found.setdefault(path.resolve(), path.absolute())
    return list(found.values())


def choose_compiler(compiler: Path | None) -> Path:
    if compiler is None:
        if not (installed := _installed()):
            raise GrfscopeError(HOW_TO_INSTALL)
        return installed[0]
    if (program := shutil.which(compiler)) is None:
        raise GrfscopeError(f"the compiler {compiler} is not a program that can be run")
    return Path(program).absolute()


@cache
def _version(compiler: Path) -> str:
    """Older ones know only the query, which writes its answer to a file."""
    for question in (["--version"], ["query", "OCL_DRIVER_VERSION"]):
        with tempfile.TemporaryDirectory() as folder:
            try:
                answer = subprocess.run(
                    [compiler, *question], cwd=folder, stdin=subprocess.DEVNULL, check=False,
                    capture_output=True, errors="replace", timeout=_VERSION_SECONDS,
                ).stdout  # fmt: skip
                answer += "".join(each.read_text("latin-1") for each in Path(folder).iterdir())
            except (OSError, subprocess.TimeoutExpired):
                break
        if version := _VERSION.search(answer):
            return version[0]
    return "of unknown version"
