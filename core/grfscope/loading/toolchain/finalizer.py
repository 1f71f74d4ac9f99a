"""Replay a `.visaasm` through GenX_IR, the stand-alone finalizer, to get the allocator's dumps."""

from __future__ import annotations

import re
import shutil
import subprocess
from functools import cache
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from grfscope.loading.dumps import Findings, as_opened, open_dumps
from grfscope.loading.kernels import DumpedKernel
from grfscope.loading.scratch import Scratch, shown
from grfscope.loading.toolchain.programs import DUMP_OPTIONS, TRACE_OPTIONS, RunningTool, run_tool
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.support.source_files import drop_quotes
from grfscope.target.compilers import IGC_2022
from grfscope.target.machine import Machine
from grfscope.views.runs import Kernel, Opened, Overrides, Progress, no_progress

PROGRAM = "GenX_IR"
_INPUT = "replay.visaasm"
_ABSENT = "absent.visaasm"  # Options are read before the input, so this tests them at no cost.
_ONLY_CHANGES = ("-dumpPassesSubset", "1")
_OPTION = regex(r"(?<!\S)-[A-Za-z]\S*(?:\s+(?!-[A-Za-z])\S+)*")
# A header comes from elsewhere, so nothing that could name a file passes: only numbers as values.
_PLAIN_OPTION = regex(r"-[\w-]+(?:\s+-?\d\w*)*")
_NOT_REPLAYED = regex(
    r"-(?:dump|platform|TotalGRFNum|ratrace|output|binary|generateDebugInfo|abortonspill$|asm)"
)
_OUTPUT_PATH = regex(r"\.kernel_attr\s+(?:OutputAsmPath|AsmName)\b.*")
# A name is a string. Comments and a FILE instruction's path are matched only to be passed over.
_STRING = regex(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|^[ \t]*FILE[ \t]+"(?:\\.|[^"\\])*+"?|("(?:\\.|[^"\\])*+"?)',
    re.MULTILINE | re.DOTALL,
)
_PLATFORMS = regex(r"supported platforms are:(.*)")
_ANSWER_SECONDS = 10
_UNKNOWN_OPTION = "unrecognized option"
_LINE = regex(r"near line (\d+)")
_MOST_MESSAGES = 5


def can_replay(kernel: Kernel) -> bool:
    """Whether a replay can be tried. GenX_IR may still refuse a newer syntax."""
    return _obstacle(kernel) is None


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


def can_repeat(kernel: Kernel) -> bool:
    """Whether GenX_IR may well be of the driver's version: it knows each option in the header."""
    if kernel.machine is None or kernel.machine.is_cm or not can_replay(kernel):
        return False
    options = chain(*replayed_options(kernel.machine.finalizer_options))
    return _UNKNOWN_OPTION not in _answer(_program(), *target_options(kernel.machine), *options)


def start_allocation(visaasm: str, machine: Machine, folder: Path) -> RunningTool:
    """Start the finalizer on this text. It dumps the passes up to allocation, and then ends."""
    (folder / _INPUT).write_text(_without_paths(visaasm), encoding="utf-8")
    options = chain(*replayed_options(machine.finalizer_options))
    # In later versions, more steps of allocation can change nothing, so a gap could be any of them.
    dumping = (*_ONLY_CHANGES, *TRACE_OPTIONS) if machine.rules == IGC_2022 else DUMP_OPTIONS
    command = [_program(), _INPUT, *target_options(machine), *options, *dumping]
    return RunningTool([*command, "-stopafter", "regAlloc"], folder, {})


def _program() -> str:
    return str(Path(shutil.which(PROGRAM) or PROGRAM).absolute())


def _obstacle(kernel: Kernel) -> GrfscopeError | None:
    path = kernel.facts.path
    if kernel.machine is None or kernel.visaasm is None:
        return InputError(path, None, "a replay needs the kernel's .visaasm")
    if kernel.summary.stack_bytes:
        return InputError(path, None, f"{PROGRAM} cannot link stack-call functions")
    if (program := shutil.which(PROGRAM)) is None:
        return GrfscopeError(
            f"a replay needs {PROGRAM}, and it is not on the PATH: `sudo apt install libigc-tools`"
        )
    platform, known = kernel.machine.platform.name, _platforms(program)
    if known and platform.lower() not in map(str.lower, known):
        cause = f"the installed {PROGRAM} does not know {platform}, only {', '.join(known)}"
        return InputError(path, None, f"{cause}; a replay needs a newer one")
    return None


def _platforms(program: str) -> list[str]:
    """The finalizer lists its platforms when it is given an unknown one. Empty if it does not."""
    listed = _PLATFORMS.search(_answer(program, "-platform", "none"))
    return re.findall(r"\w+", listed[1]) if listed else []


@cache
def _answer(program: str, *options: str) -> str:
    """Return what the finalizer says to these options, without an input."""
    try:
        answer = subprocess.run(
            [program, _ABSENT, *options], stdin=subprocess.DEVNULL, check=False,
            capture_output=True, errors="replace", timeout=_ANSWER_SECONDS,
        )  # fmt: skip
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return answer.stdout + answer.stderr


def replay(kernel: Kernel, progress: Progress = no_progress) -> Opened:
    """Return the kernel as the installed finalizer compiles it, under the header's options."""
    if obstacle := _obstacle(kernel):
        raise obstacle
    assert isinstance(kernel, DumpedKernel) and kernel.visaasm
    target = kernel.facts.model_target
    machine = kernel.machine.varied(target.grf_count, target.finalizer_options)
    label = shown(kernel.visaasm, kernel.scratch)
    findings, unknown = finalize(kernel.visaasm, label, machine, progress)
    sentence = f"Recorded is a replay by the installed {PROGRAM}, and may differ from the driver's"
    sentence += f"; it does not know {', '.join(unknown)}." if unknown else "."
    for each in findings.kernels:
        each.facts = replace(each.facts, assumed=(sentence, *kernel.facts.assumed))
        each.summary = replace(each.summary, compiler=PROGRAM, retry=kernel.summary.retry)
    for dumped in findings.dumped:
        assert dumped.scratch
        dumped.original, dumped.scratch.made_from = kernel, kernel.scratch
    return as_opened([findings])


def finalize(
    visaasm: Path, label: Path, machine: Machine, progress: Progress, *, dumps: bool = True
) -> tuple[Findings, list[str]]:
    """Return what the installed finalizer writes, and the options that it does not know."""
    scratch = Scratch(label, names_members=False)
    (scratch.folder / _INPUT).write_text(_without_paths(read_dump(visaasm)), encoding="utf-8")
    unknown = _finalize(_program(), machine, scratch, progress, dumps)
    drop_quotes(scratch.folder)
    return open_dumps([], [scratch.folder], Overrides(), progress, scratch), unknown


def _without_paths(visaasm: str) -> str:
    """Keep the finalizer in its folder. An `.inline.visaasm` names the driver's own `.asm`."""

    def harmless(found: re.Match[str]) -> str:
        return re.sub(r"\\.|[/:]", "_", found[1]) if found[1] else found[0]

    return _STRING.sub(harmless, _OUTPUT_PATH.sub("", visaasm))


def replayed_options(stated: str) -> list[list[str]]:
    """Return the words of each option in a header that bears on the code."""
    return [
        each.split()
        for each in _OPTION.findall(stated)
        if _PLAIN_OPTION.fullmatch(each) and not _NOT_REPLAYED.match(each)
    ]


def target_options(machine: Machine) -> list[str]:
    count = [] if machine.chooses_grf_count else ["-TotalGRFNum", str(machine.grf_count)]
    return ["-platform", machine.platform.name, *count]


def _finalize(
    program: str, machine: Machine, scratch: Scratch, progress: Progress, dumps: bool
) -> list[str]:
    """Return the options that had to be dropped. An unknown one stops a run."""
    options, target = replayed_options(machine.finalizer_options), target_options(machine)
    fixed = [program, _INPUT, *target, "-output", *DUMP_OPTIONS * dumps]
    step = f"Replaying {scratch.label.name}"

    def run(command: list[str]) -> str:
        _, messages = run_tool(command, scratch.folder, {}, step, progress)
        said = "\n".join(each for each in messages if not each.startswith(program))
        return "\n".join(said.partition("USAGE")[0].strip().split("\n")[:_MOST_MESSAGES])

    def is_refused(option: list[str]) -> bool:
        return _UNKNOWN_OPTION in _answer(program, *target, *option)

    said = run([*fixed, *chain(*options)])
    unknown = [each for each in options if is_refused(each)] if _UNKNOWN_OPTION in said else []
    if unknown:
        said = run([*fixed, *chain(*(each for each in options if each not in unknown))])
    # Its exit status is 1 after a good compile too, if the kernel spills.
    if not any(scratch.folder.glob("*.asm")):
        line = _LINE.search(said)
        cause = f"{PROGRAM} does not accept it: {said or 'it ended without a message'}"
        raise InputError(scratch.label, int(line[1]) if line else None, cause)
    return [option[0] for option in unknown]
