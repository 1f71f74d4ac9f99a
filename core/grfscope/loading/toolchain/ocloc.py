"""Compile OpenCL C or SPIR-V with Intel's offline compiler, which needs no GPU."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grfscope.loading.dumps import Findings, open_dumps
from grfscope.loading.formats import Format, Found
from grfscope.loading.kernels import DumpedKernel
from grfscope.loading.recipes import (
    EVERYTHING,
    INCLUDE,
    CompileSettings,
    Container,
    Depth,
    Recipe,
    Wanted,
)
from grfscope.loading.scratch import Scratch
from grfscope.loading.toolchain.later_passes import MODULE, LaterPasses, TracedModule
from grfscope.loading.toolchain.patches import write_copies
from grfscope.loading.toolchain.programs import (
    VISA_OPTIONS,
    WITHOUT_RETRY,
    RunningTool,
    dump_settings,
    figure_settings,
    name_settings,
)
from grfscope.loading.toolchain.spirv_names import refuse_paths_as_names
from grfscope.loading.toolchain.stages import DebugInfo, StageCompiles, Tracing
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.patterns import compile_ahead, regex
from grfscope.support.source_files import drop_quotes
from grfscope.support.text import read_bytes, read_text
from grfscope.target.platforms import find_platform
from grfscope.target.switches import FINALIZER, parse_switch
from grfscope.views.runs import Overrides, Progress

if TYPE_CHECKING:
    from grfscope.loading.toolchain.faithful_replay import Replay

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
_PROGRAM = regex(r"ocloc(?:-[\d.]+)?(?:\.exe)?")
_VERSION = regex(r"\d+\.\d+\.\d+(?:\.\d+)?")
_VERSION_SECONDS = 10
_OVERLAYS = ".edited"
_CHATTER = ("Build succeeded", "Command was:", "Compilation from IR", "Build failed with")
_ERROR_LINE = r"{}:(\d+):\d+: (?:fatal )?error"
# Without -g, the front end calls the source by a number.
_NAMELESS_SOURCE = regex(r"^((?:In file included from )?)\d+(?=:\d+:)", re.MULTILINE)
_RETRY = regex(r".*\[RetryManager\].*(?:\nin kernel: .*)?")
_NO_DEVICE = "for device"
_MOST_MESSAGES = 40
_DEVICE_ASSUMED = f"No device was chosen; it was compiled for {DEFAULT_DEVICE} (--device sets it)."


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
    wanted: Wanted = EVERYTHING,
    visa_options: str | None = None,
) -> Findings:
    """The figures are those of a plain compile. `visa_options` replace the environment's."""
    if build.device and "," in build.device:
        # In one run of ocloc, each device's dumps would overwrite those of the one before.
        devices = dict.fromkeys(filter(None, map(str.strip, build.device.split(","))))
        parts = [
            compile_source(
                file, label, replace(build, device=each), overrides, progress, wanted=wanted,
                visa_options=visa_options,
            )
            for each in devices
        ]  # fmt: skip
        return Findings(
            [k for p in parts for k in p.kernels], [e for p in parts for e in p.problems]
        )
    recipe = Recipe(file, label, build, overrides)
    start = partial(_Compile, recipe, choose_compiler(build.compiler), visa_options, progress)
    with StageCompiles(start, _debug_levels(recipe)) as stages:
        plain = start(None)
        try:
            if wanted.depth is Depth.STAGES:
                stages.start_early()
            findings = plain.finish()
        finally:
            plain.stop()
        if wanted.on_figures:
            wanted.on_figures(findings.kernels)
        needs_model = any(each.facts.is_what_if for each in findings.kernels)
        if wanted.depth is Depth.STAGES or (wanted.depth is Depth.VERDICT and needs_model):
            findings = stages.add_to(findings, wanted.first_read)
    return findings


def _debug_levels(recipe: Recipe) -> list[DebugInfo]:
    if recipe.settings.repeats or "-g" in recipe.settings.build_options.split():
        return [DebugInfo.NONE]
    # SPIR-V has been through the front end, which alone knows the option for line tables.
    is_source = recipe.file.format is Format.SOURCE
    return [DebugInfo.FULL, *[DebugInfo.LINES] * is_source, DebugInfo.NONE]


class _Compile:
    """One run of ocloc, in a folder of its own, as the 2022 compiler writes where it runs."""

    def __init__(
        self,
        recipe: Recipe,
        compiler: Path,
        visa_options: str | None,
        progress: Progress,
        tracing: Tracing | None,
    ) -> None:
        """Start it. Without `tracing` it is a plain compile."""
        self._recipe, self._compiler, self._progress = recipe, compiler, progress
        _, label, build, overrides = recipe
        self._chosen = build.device or (overrides.platform and device_of(overrides.platform))
        self._device = self._chosen or DEFAULT_DEVICE
        self._tracing, self._visa_options = tracing, visa_options
        dumps_passes = tracing is not None and tracing.dumps_passes
        activity = "Tracing the passes of" if dumps_passes else "Compiling"
        self._step = f"{activity} {label.name} for {self._device}"
        self._scratch = Scratch(label, names_members=False)
        folder = self._scratch.folder
        self._name = self._copy_into(folder)
        overlays = write_copies(recipe, folder / self._name, folder / _OVERLAYS)
        debug_info = tracing.debug_info if tracing else DebugInfo.NONE
        self._options = build_options(recipe, overlays, debug_info)
        command = self._command(self._name, is_spirv=self._is_spirv)
        dumping = dump_settings if dumps_passes else name_settings if tracing else figure_settings
        settings = self._settings(dumping(Path()))
        if tracing and not tracing.may_retry:
            settings |= WITHOUT_RETRY
        if dumps_passes and not self._is_spirv:
            self._check_names(command, settings)
        self._tool = RunningTool(command, folder, settings)
        self._early: Replay | None = None

    def _command(self, file: str, *, is_spirv: bool) -> list[str]:
        program = str(self._compiler)
        command = compile_command(program, file, self._device, self._options, is_spirv=is_spirv)
        return command + ["--format", "zebin"] * (self._recipe.settings.repeats is Container.ZEBIN)

    def _settings(self, dumping: dict[str, str]) -> dict[str, str]:
        if self._visa_options is not None:
            dumping[VISA_OPTIONS] = self._visa_options
        return with_overrides(dumping, self._recipe.overrides)

    def _check_names(self, command: list[str], settings: Mapping[str, str]) -> None:
        """Pass dumps are named after functions, and an asm label can give one any name.

        Macros and headers can hide the label, so the front end is asked. If it fails, so will
        the compile, which reports that.
        """
        folder, quiet = self._scratch.folder, {**settings, "IGC_ShaderDumpEnable": "0"}
        RunningTool([*command, "-spv_only"], folder, quiet).finish(self._step, self._progress)
        for module in list(folder.glob("*.spv")):
            refuse_paths_as_names(module.read_bytes(), self._recipe.label)
            module.unlink()

    @property
    def _is_spirv(self) -> bool:
        return self._recipe.file.format is Format.SPIRV

    def stop(self) -> None:
        self._tool.stop()

    def replay_early(self, plain: DumpedKernel) -> None:
        from grfscope.loading.toolchain.early_replay import replay_early

        self._early = replay_early(plain, self._tool, self._scratch, self._step, self._progress)

    def finish(self) -> Findings:
        file, label, _, overrides = self._recipe
        # These take a moment, which costs nothing while the compiler is at work.
        compiler = f"{self._compiler.name} {_version(self._compiler)}"
        import_module("elftools.elf.elffile")
        compile_ahead()
        status, output = self._tool.finish(self._step, self._progress)
        messages = "\n".join([m for m in output if not m.startswith(_CHATTER)][:_MOST_MESSAGES])
        messages = _NAMELESS_SOURCE.sub(lambda found: found[1] + self._name, messages)
        if status:
            line = re.search(_ERROR_LINE.format(re.escape(self._name)), messages)
            cause = messages or f"It ended with status {status} and no message."
            cause = f"{compiler} cannot compile it for {self._device}:\n{cause}"
            if self._is_spirv and _NO_DEVICE not in messages:
                cause += f"\n{_perhaps_too_new(file.path)}"
            raise InputError(label, int(line[1]) if line else None, cause)
        if self._is_spirv:
            drop_quotes(self._scratch.folder)
        # The overrides chose what to compile, so the dumps state the facts.
        given = Overrides(
            grf_count=overrides.grf_count, finalizer_options=overrides.finalizer_options
        )
        findings = open_dumps([], [self._scratch.folder], given, self._progress, self._scratch)
        if not any(each.summary.can_open for each in findings.kernels):
            cause = "it defines no kernel, or this build of the compiler cannot dump"
            raise InputError(label, None, f"{compiler} wrote no dump: {cause}")
        assumed = () if self._chosen else (_DEVICE_ASSUMED,)
        for kernel in (each for each in findings.kernels if each.facts.level.records_spills):
            remarks = (*kernel.summary.remarks, *filter(None, [_diagnostics(messages)]))
            kernel.summary = replace(
                kernel.summary, compiler=compiler, device=self._device, remarks=remarks
            )
            kernel.facts = replace(kernel.facts, assumed=(*assumed, *kernel.facts.assumed))
        for dumped in findings.dumped:
            dumped.recipe = self._recipe
        if self._tracing and not self._tracing.dumps_passes:
            self._promise_passes(findings)
        return findings

    def _promise_passes(self, findings: Findings) -> None:
        command = self._command(MODULE, is_spirv=True)
        settings = self._settings(dump_settings(Path()))
        module = TracedModule(command, settings, quotes=not self._is_spirv)
        for kernel in (each for each in findings.dumped if each.asm):
            kernel.promise_passes(LaterPasses(kernel, module, self._early))

    def _copy_into(self, folder: Path) -> str:
        """ocloc takes only UTF-8, and passes the file's name on inside a string of options."""
        file, label = self._recipe.file, self._recipe.label
        name = re.sub(r"[^A-Za-z0-9_.]", "_", label.stem)[:100].lstrip(".") or "kernel"
        name += file.format.value
        data = read_bytes(file.path) if self._is_spirv else read_text(file.path).encode()
        if self._is_spirv:
            refuse_paths_as_names(data, label)
        (folder / name).write_bytes(data)
        return name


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


def build_options(
    recipe: Recipe, overlays: Mapping[Path, Path], debug_info: DebugInfo = DebugInfo.NONE
) -> str:
    """`overlays` hold edited copies of the headers in some of the include folders."""
    options = [debug_info.value, INCLUDE.sub("", recipe.settings.build_options).strip()]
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
    """Warnings of spills and retries are left out, as the figures say more."""
    said = _RETRY.sub("", messages).split("\n")
    lines = [line for line in said if line and "spilled around" not in line]
    return "The compiler said: " + "\n".join(lines) if lines else ""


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
