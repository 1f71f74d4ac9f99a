"""How to ask an unmodified compiler for a change, in each of the tools that drive it."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from msgspec import Struct, field

from grfscope.target.machine import Machine
from grfscope.target.switches import FINALIZER
from grfscope.tuning.changes import REGISTERS, SIMD, WITHOUT, Change

_LARGE_FILE = 256
_TRITON_FILES = (128, 256, 512)
_WIDTH_SWITCH = "IGC_ForceOCLSIMDWidth"


class Tool(StrEnum):
    OCLOC = "ocloc"
    SYCL = "SYCL"
    SYCL_AOT = "SYCL ahead of time"
    TRITON = "Triton"


class Spelling(Struct, frozen=True):
    """It is empty for a change that needs another compiler."""

    settings: tuple[str, ...] = ()
    """The bare variables, options and attributes."""
    by_tool: Mapping[Tool, Sequence[str]] = field(default_factory=dict)
    """Commands, and lines for the kernel's source. `…` stands for what is there already."""


def spell(change: Change, machine: Machine, device: str = "") -> Spelling:
    if not change.possible_today:
        return Spelling()
    count, width = int(change.value(REGISTERS) or 0), change.value(SIMD)
    variables = list(_variables(change, machine))
    options, level_zero = _options(change, machine)
    removal = [f"remove {flag} from IGC_{FINALIZER}" for flag in [change.value(WITHOUT)] if flag]
    pragmas = sorted({f"#pragma unroll {each.count or ''}".strip() for each in change.hints})
    opencl = [f"__attribute__((intel_reqd_sub_group_size({width})))"] * bool(width)
    sycl = [f"[[sycl::reqd_sub_group_size({width})]]"] * bool(width)
    quoted = f'-options "{options}"' * bool(options)
    appended = [f"SYCL_PROGRAM_APPEND_COMPILE_OPTIONS={shlex.quote(level_zero)}"] * bool(options)

    def command(settings: Sequence[str], program: str, *, is_changed: bool = False) -> list[str]:
        return [" ".join([*settings, program])] if settings or is_changed else []

    has_property = count == _LARGE_FILE and not machine.is_cm
    size_property = ["sycl::ext::intel::experimental::grf_size<256>"] * has_property
    backend = f"-device {device or 'DEVICE'}" + f" -options {shlex.quote(level_zero)}" * bool(
        options
    )
    ocloc = command(variables, f"ocloc compile … {quoted}".strip(), is_changed=bool(quoted))
    by_tool = {
        Tool.OCLOC: [*opencl, *ocloc],
        Tool.SYCL: [
            *pragmas, *sycl, *size_property,
            *command([*variables, *appended * (not has_property)], "./program"),
        ],
        Tool.SYCL_AOT: [
            *pragmas, *sycl,
            *command(
                variables, f'icpx -fsycl -fsycl-targets=spir64_gen -Xs "{backend}" …',
                is_changed=bool(options),
            ),
        ],
        Tool.TRITON: [] if machine.is_cm else list(_triton(change, variables, level_zero)),
    }  # fmt: skip
    forced = [f"{_WIDTH_SWITCH}={width}"] * bool(width)
    return Spelling(
        (*filter(None, [quoted]), *appended, *forced, *opencl, *sycl, *removal, *variables),
        {tool: (*lines, *removal) for tool, lines in by_tool.items() if lines or removal},
    )


def _variables(change: Change, machine: Machine) -> Iterator[str]:
    flags = change.flags + [each.value for each in change.switches if each.name == FINALIZER]
    if flags and not machine.is_cm:
        yield f"IGC_{FINALIZER}='{' '.join(flags)}'"
    yield from (f"IGC_{each.setting}" for each in change.switches if each.name != FINALIZER)


def _options(change: Change, machine: Machine) -> tuple[str, str]:
    """Return the build options as OpenCL and as Level Zero spell them."""
    count = change.value(REGISTERS)
    names = (f"-ze-exp-register-file-size={count}" * bool(count),) * 2
    if count == _LARGE_FILE:
        names = "-cl-intel-256-GRF-per-thread", "-ze-opt-large-register-file"
        names = ("-doubleGRF",) * 2 if machine.is_cm else names
    # The vector compiler does not read the finalizer's variable.
    passed = f"-Xfinalizer '{' '.join(change.flags)}'" * bool(machine.is_cm and change.flags)
    opencl, level_zero = (f"{each} {passed}".strip() for each in names)
    return opencl, level_zero


def _triton(change: Change, variables: Sequence[str], options: str) -> Iterator[str]:
    count, width = change.value(REGISTERS), change.value(SIMD)
    for unrolled in sorted({each.count for each in change.hints}):
        yield f"tl.range(…, loop_unroll_factor={unrolled})" if unrolled else "tl.static_range(…)"
    arguments = [f'grf_mode="{count}"'] * (count in _TRITON_FILES)
    if arguments := arguments + [f"warp_size={width}"] * bool(width):
        yield f"kernel[grid](…, {', '.join(arguments)})"
    if count and count not in _TRITON_FILES:
        variables = [*variables, f"IGC_ExtraOCLOptions={options}"]
    if variables:  # Triton's cache does not know of IGC's variables.
        yield " ".join([*variables, "TRITON_ALWAYS_COMPILE=1 python …"])
