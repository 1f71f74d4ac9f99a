"""What the names of the compiler's files tell."""

from __future__ import annotations

from pathlib import Path

from msgspec import Struct

from grfscope.support.patterns import regex

FIRST_STAGE, LAST_STAGE = "before.regAlloc", "after.regAlloc"
# The bulk of a driver's dump folder. Under the driver's names these are not even opened.
BY_PRODUCTS = (
    ".ll", ".bc", ".spvasm", ".cos", ".dbg", ".elf", ".isa", ".dot", ".json", ".ra_metadata",
    "_options.txt", "_cmd.txt", "-dyn-perf.txt",
)  # fmt: skip

_PASS_DUMP = regex(r"(.*?)(?:\.(\d{3,4})\.|(?:^|\.)(?=(?:before|after)\.))([A-Za-z].*)")
_SUFFIX = regex(r"(?:\.inline)?\.[A-Za-z][A-Za-z0-9]*$")
_DRIVER_STEM = regex(r"([A-Z]+_asm[0-9a-f]{8,16})(?:_(\d{1,3})(?=_))?(?:_simd(8|16|32)_)?")
_AS_DUMPED = regex(r"VC_asm.*|\w+_asm\w+_\d{4,}(?:_f\d+)?")
_SOURCE_FACTS = regex(r"(?:\.visa|_(?:codegen|optimized)(?:_\d+)?)\.ll$")
_DISASSEMBLED = regex(r"\.text\..+\.asm|\.ze_info")  # `ocloc disasm` names files by section.
_CALLEE = regex(r"(.+)_f\d+")


class FileName(Struct, frozen=True):
    stem: str
    """What the files of one compile share."""
    module: str
    """The driver's `OCL_asm<hash>`, which a program's kernels share. Empty for other names."""
    retry: int
    simd: int | None
    number: int | None
    """A pass dump's place in its series."""
    stage: str

    @property
    def is_as_dumped(self) -> bool:
        """Whether it is the driver's name. A copy such as `<stem> (1)` may be of any build."""
        return bool(self.module and _AS_DUMPED.fullmatch(self.stem))

    @property
    def caller(self) -> str | None:
        """For a name such as `<stem>_f0`, the stem of the kernel that calls the function."""
        match = _CALLEE.fullmatch(self.stem)
        return match[1] if match else None


def file_name(path: Path) -> FileName:
    name = path.name.removesuffix(".txt")
    dump = _PASS_DUMP.fullmatch(name.removesuffix(".g4"))
    stem = dump[1] if dump else _SUFFIX.sub("", name)
    driver = _DRIVER_STEM.match(stem)
    return FileName(
        stem=stem,
        module=driver[1] if driver else "",
        retry=int(driver[2] or 0) if driver else 0,
        simd=int(driver[3]) if driver and driver[3] else None,
        number=int(dump[2]) if dump and dump[2] else None,
        stage=dump[3] if dump else "",
    )


def tells_of_source(name: str) -> bool:
    """Return whether a by-product is one of those that hold names, calls or private arrays."""
    return _SOURCE_FACTS.search(name) is not None


def is_of_use(name: str) -> bool:
    is_by_product = name.endswith(BY_PRODUCTS) and bool(file_name(Path(name)).module)
    is_hidden = name.startswith(".") and not _DISASSEMBLED.fullmatch(name)
    return not is_hidden and not is_by_product
