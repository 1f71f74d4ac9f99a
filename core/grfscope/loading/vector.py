"""Open the vector compiler's `.ll` files and `.regalloc` dumps."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grfscope.gen.asm.header import AsmHeader, header_of
from grfscope.loading.formats import Format, Found
from grfscope.loading.names import file_name
from grfscope.support.errors import InputError, UnrelatedFileError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.target.devices import platform_of_device
from grfscope.target.vector import target_name
from grfscope.views.runs import Overrides
from grfscope.views.summary import Summary

if TYPE_CHECKING:
    from grfscope.vector.kernel import VectorKernel

FORMATS = (Format.LLVM, Format.REGALLOC)

_VECTOR_CODE = regex(
    r"llvm\.genx\.(?!GenISA)|!genx\.kernels|CMGenxMain|\"VCFunction\"|!sycl_explicit_simd"
    r"|(?:target triple *= *\"|-march=)genx"
)
_SCALAR_CODE = regex(
    r"^[ \t]*target triple|@llvm\.genx\.GenISA|@\w*(?:__spirv_|__builtin_IB_|get_global_id)"
    r"|!igc\.functions|!opencl\.|!kernel_arg_|!intel_reqd_sub_group_size|; visa id: \d",
    re.MULTILINE,
)
_NOT_VECTOR_CODE = (
    "this is scalar LLVM IR, not the vector compiler's IR. Its values get their lanes and "
    "registers only later, so it cannot show spills. `grfscope capture -o dumps -- COMMAND` gets "
    "the dumps of a build or a program; a .cl or .spv file opens as it is"
)
_LARGE_GRF_OPTION = regex(r"-doubleGRF|-ze-opt-large-register-file|-256-GRF-per-thread")
_DEFINED = regex(r'^[ \t]*define [^@\n]*@"?([^"(\n]+)', re.MULTILINE)
_NEAREST_TO_DUMP = ("numbering", "regalloc", "final")


def open_vector(
    files: Sequence[Found],
    overrides: Overrides,
    shown: Callable[[Path], Path],
    problems: list[InputError],
    named: Iterable[Path],
) -> list[VectorKernel]:
    """Give each dump to the code of its kernel. One from a folder looks for that beside it."""
    opener = _Opener(overrides, shown, problems)
    kernels = [k for each in files if each.format is Format.LLVM for k in opener.code(each.path)]
    named = set(named)
    for file in (each for each in files if each.format is Format.REGALLOC):
        for recorded in opener.dumps(file.path):
            name, folder = recorded.facts.name, shown(file.path).parent
            alike = [each for each in kernels if each.facts.name == name and each.dump is None]
            kernel = min(alike, key=lambda each: each.facts.path.parent != folder, default=None)
            if kernel is None:
                kernel = None if file.path in named else opener.beside(file.path, name)
                kernels.append(kernel := kernel or recorded)
            kernel.dump = recorded.dump
    for kernel in kernels:
        kernel.summary = _described(kernel)
    return kernels


def _described(kernel: VectorKernel) -> Summary:
    """Name the files that a vector kernel has. Its dump ties it to the finalizer's beside it."""
    dump = kernel.dump[1] if kernel.dump else None
    return replace(
        kernel.summary,
        contents=(*[Format.LLVM] * kernel.has_model, *[Format.REGALLOC] * bool(dump)),
        program=dump.parent / file_name(dump).module if dump else None,
        remarks=tuple(f"Warning: {each}" for each in kernel.warnings),
    )


def loose_code(folders: Sequence[Path], opened: Collection[Found]) -> list[Found]:
    """Return the folders' vector `.ll` files, but not the input or a stage of an opened dump."""
    dumps = [each for each in opened if each.kernel or each.format in FORMATS]
    modules = {each.name.module for each in dumps} - {""}
    taken = {each.path.parent for each in dumps if each.format in FORMATS}
    names = {each.kernel for each in dumps}
    paths = (path for folder in folders for path in sorted(folder.rglob("*.ll")))
    return [
        Found(path, Format.LLVM)
        for path in paths
        if file_name(path).module not in modules
        and path.parent not in taken
        and _is_vector_code(path)
        and names.isdisjoint(_DEFINED.findall(read_dump(path)))
    ]


def _is_vector_code(path: Path) -> bool:
    try:
        return path.is_file() and _VECTOR_CODE.search(read_dump(path)) is not None
    except (InputError, OSError):
        return False


def _with_target_beside(given: Overrides, path: Path, text: str) -> Overrides:
    """Vector IR seldom states its platform or register count, but its compile's other files do."""
    module = file_name(path).module
    targets = {
        (each.platform or "", each.rules, each.grf_count)
        for each in _headers(path.parent, module)
        if module or f"@{each.name}(" in text or f"FunctionGroup: {each.name} " in text
    }
    if len(targets) == 1:
        written, rules, grf_count = targets.pop()
        platform = platform_of_device(written)
        if platform and not given.platform and '"target-cpu"' not in text:
            given = replace(given, platform=target_name(platform, rules.syntax))
        return replace(given, grf_count=given.grf_count or grf_count)
    with suppress(InputError):
        if module and _LARGE_GRF_OPTION.search(read_dump(path.with_name(f"{module}_options.txt"))):
            return replace(given, grf_count=given.grf_count or 256)
    return given


def _headers(folder: Path, module: str) -> Iterator[AsmHeader]:
    for path in folder.glob(f"{module}*.asm"):
        with suppress(InputError, OSError):
            if path.is_file():
                yield header_of(path)


class _Opener:
    def __init__(
        self, overrides: Overrides, shown: Callable[[Path], Path], problems: list[InputError]
    ) -> None:
        self._overrides, self._shown, self._problems = overrides, shown, problems
        self._read: dict[Path, list[VectorKernel]] = {}

    def code(self, path: Path) -> list[VectorKernel]:
        from grfscope.vector.kernel import read_ll

        return self._kernels(path, read_ll)

    def dumps(self, path: Path) -> list[VectorKernel]:
        from grfscope.vector.kernel import read_regalloc

        return self._kernels(path, read_regalloc)

    def beside(self, dump: Path, name: str) -> VectorKernel | None:
        """Of a compile's many `.ll` files, prefer the one that the dump's numbers refer to."""

        def distance(path: Path) -> tuple[bool, list[bool], int]:
            is_other_program = path.name.split("_")[:2] != dump.name.split("_")[:2]
            far = [word not in path.name.lower() for word in _NEAREST_TO_DUMP]
            return is_other_program and dump.name.startswith("VC_asm"), far, -paths.index(path)

        paths = sorted(dump.parent.glob("*.ll"))
        for path in filter(_is_vector_code, sorted(paths, key=distance)):
            for kernel in self.code(path):
                if kernel.facts.name == name and kernel.dump is None:
                    return kernel
        return None

    def _kernels(
        self, path: Path, read: Callable[[str, Path, Overrides], list[VectorKernel]]
    ) -> list[VectorKernel]:
        if path not in self._read:
            self._read[path] = []
            try:
                text = read_dump(path)
                if _SCALAR_CODE.search(text) and not _VECTOR_CODE.search(text):
                    raise UnrelatedFileError(path, None, _NOT_VECTOR_CODE)
                target = _with_target_beside(self._overrides, path, text)
                self._read[path] = read(text, self._shown(path), target)
            except InputError as error:
                self._problems.append(error)
        return self._read[path]
