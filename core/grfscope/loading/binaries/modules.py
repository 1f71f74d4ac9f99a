"""Read the modules of a binary or a `.zeinfo`: their kernels, their device and their sections."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.loading.binaries import patch_tokens, zeinfo
from grfscope.loading.binaries.images import (
    AR,
    CUT_OFF,
    PATCH_TOKENS,
    Image,
    find_images,
    is_binary,
    open_elf,
)
from grfscope.loading.binaries.stored import StoredBuild, digest
from grfscope.loading.binaries.zeinfo import Entry
from grfscope.support.errors import InputError
from grfscope.support.pasted import as_written
from grfscope.support.patterns import regex
from grfscope.support.text import decode, read_bytes
from grfscope.target.devices import (
    devices_of,
    devices_of_product,
    platform_of_core,
    platform_of_device,
    platform_of_product,
)
from grfscope.target.platforms import Platform

if TYPE_CHECKING:
    from elftools.elf.elffile import ELFFile

# Each section's name in a zebin, and in the container of a patch-token program.
_SPIRV = (".spv", "SPIRV Object")
_OPTIONS = (".misc.buildOptions", "BuildOptions")
_CONSTANTS = (".misc.specConstantsIds", "SPIRV Specialization Constants Ids")
_ONE_DEVICE = regex(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,40}")
_PROGRAM = "Intel(R) OpenCL Device Binary"
_NOTES = ".note.intelgt.compat"
_PRODUCT_NOTE, _CORE_NOTE, _IP_VERSION_NOTE = 1, 2, 6


class BinaryModule(Struct, frozen=True, eq=False, dict=True):
    """The result of one compile for one device."""

    path: Path
    entries: tuple[Entry, ...]
    label: str = ""
    """What tells it from the other modules of its file. It is empty if there are none."""
    device: str | None = None
    """As ocloc's archive names it."""
    platform: Platform | None = None
    data: bytes = b""
    """The whole image, uncompressed. A `.zeinfo` has none."""
    sections: Mapping[str, slice] = field(default_factory=dict)
    """Where each ELF section lies in `data`. A zebin has a kernel's code in `.text.<kernel>`."""
    device_names: tuple[str, ...] = ()
    """What ocloc may call the device that its notes describe."""
    shared_input: BinaryModule | None = None
    """The member of ocloc's archive that holds the SPIR-V and options for all its devices."""

    def section(self, *names: str) -> bytes | None:
        """Return the first of these sections that the module has."""
        return next((self.data[self.sections[n]] for n in names if n in self.sections), None)

    @property
    def spirv(self) -> bytes | None:
        return self.section(*_SPIRV)

    @property
    def options(self) -> str | None:
        options = self.section(*_OPTIONS)
        return None if options is None else options.rstrip(b"\0").decode("utf-8", "replace")

    @property
    def code(self) -> dict[str, bytes]:
        """The digest of each kernel's machine code."""
        program = self.data if self.data.startswith(PATCH_TOKENS) else self.section(_PROGRAM)
        if program:
            places = patch_tokens.read_program(program).code
            return {each.name: digest(program[places[each.name]]) for each in self.entries}
        return {e.name: digest(self.section(f".text.{e.name}") or b"") for e in self.entries}

    @cached_property
    def stored_build(self) -> StoredBuild | None:
        holder = self if self.spirv else self.shared_input
        if holder is None or not holder.spirv or not self.sections:
            return None
        named = (self.device,) if self.device and _ONE_DEVICE.fullmatch(self.device) else ()
        return StoredBuild(
            holder.spirv,
            self.options or holder.options or "",
            named or self.device_names or devices_of(self.platform),
            is_zebin=".ze_info" in self.sections,
            has_constants=bool(self.section(*_CONSTANTS)),
            code=self.code,
        )


def read_modules(path: Path, problems: list[InputError]) -> list[BinaryModule]:
    """Add each module that cannot be read whole to `problems`."""
    try:
        data = read_bytes(path)
        if is_binary(data):
            return _with_shared_input(list(_in_binary(data, path, problems)))
        return list(_in_text(as_written(decode(data, path)), path, problems))
    except InputError as error:
        problems.append(error)
        return []


def _with_shared_input(modules: list[BinaryModule]) -> list[BinaryModule]:
    """An archive's `generic_ir` follows the members that were compiled from it."""
    shared = None
    for at in reversed(range(len(modules))):
        if not modules[at].device:
            shared = None if modules[at].entries else modules[at]
        elif shared:
            modules[at] = replace(modules[at], shared_input=shared)
    return modules


def _in_text(text: str, path: Path, problems: list[InputError]) -> Iterator[BinaryModule]:
    documents = zeinfo.documents(text)
    for number, document in enumerate(documents, 1):
        try:
            entries = tuple(zeinfo.read_zeinfo(document, path))
        except InputError as error:
            problems.append(error)
            continue
        if zeinfo.is_cut_off(document):
            cause = "the list of kernels is cut off: its closing line `...` is missing"
            problems.append(InputError(path, document.rstrip().count("\n") + 1, cause))
        yield BinaryModule(path, entries, f"module {number}" if len(documents) > 1 else "")


def _in_binary(data: bytes, path: Path, problems: list[InputError]) -> Iterator[BinaryModule]:
    images = list(find_images(data))
    if not images:
        cause = "it holds no GPU code; unpack it first" if data.startswith(AR) else CUT_OFF
        raise InputError(path, None, f"this binary cannot be read: {cause}")
    devices_differ = len({each.device for each in images}) == len(images)
    for number, image in enumerate(images, 1):
        label = f"image {number}" if len(images) > 1 else ""
        if image.device:
            label = image.device if devices_differ else f"{label}, {image.device}"
        platform = platform_of_device(image.device) if image.device else None
        module = BinaryModule(path, (), label, image.device, platform, image.data)
        try:
            if image.damage:
                yield from _salvaged(image, module)
                raise ValueError(image.damage)
            yield _read(module)
        except (ValueError, InputError) as error:
            cause = error.cause if isinstance(error, InputError) else str(error)
            part = f"its module `{label}`" if label else "this binary"
            problems.append(InputError(path, None, f"{part} cannot be read: {cause}"))


def _salvaged(image: Image, module: BinaryModule) -> Iterator[BinaryModule]:
    """The metadata of a damaged image may still be whole."""
    text = zeinfo.zeinfo_in_binary(image.data)
    if text and "\n...\n" in text:
        yield replace(module, entries=tuple(zeinfo.read_zeinfo(text, module.path)))


def _read(module: BinaryModule) -> BinaryModule:
    if module.data.startswith(PATCH_TOKENS):
        return _with_patch_tokens(module, module.data)
    elf = open_elf(module.data)[0]
    sections = {
        each.name: slice(each["sh_offset"], each["sh_offset"] + each["sh_size"])
        for each in elf.iter_sections()
        if each["sh_type"] != "SHT_NOBITS"
    }
    module = replace(module, sections=sections)
    if program := module.section(_PROGRAM):
        return _with_patch_tokens(module, program)
    metadata = module.section(".ze_info")
    if metadata is None:
        if module.spirv and not any(name.startswith(".text") for name in sections):
            return module  # It is not compiled yet, as the `generic_ir` of ocloc's archive.
        raise ValueError("it has no list of its kernels; `grfscope capture` gets their dumps")
    text = metadata.rstrip(b"\0").decode("utf-8", "replace")
    entries = tuple(zeinfo.read_zeinfo(text, module.path))
    has_code = any(n.startswith(".text.") and zeinfo.SYMBOL_TABLE not in n for n in sections)
    if zeinfo.is_cut_off(text) or (has_code and not entries and "\nfunctions:" not in text):
        raise ValueError(CUT_OFF)
    notes = _notes(elf)
    platform = module.platform or _noted_platform(notes)
    return replace(module, entries=entries, platform=platform, device_names=_noted_devices(notes))


def _with_patch_tokens(module: BinaryModule, data: bytes) -> BinaryModule:
    program = patch_tokens.read_program(data)
    platform = module.platform or platform_of_core(program.core_family)
    return replace(module, entries=program.entries, platform=platform)


def _notes(elf: ELFFile) -> dict[int, int]:
    from elftools.common.exceptions import ELFError
    from elftools.elf.enums import ENUM_NOTE_N_TYPE
    from elftools.elf.sections import NoteSection

    section = elf.get_section_by_name(_NOTES)
    notes: dict[Any, int] = {}
    with suppress(ELFError, ValueError):  # The kernels' figures do not depend on the notes.
        for note in section.iter_notes() if isinstance(section, NoteSection) else ():
            # pyelftools gives the types the names that they have in GNU's notes.
            kind = ENUM_NOTE_N_TYPE.get(note["n_type"], note["n_type"])
            notes[kind] = int.from_bytes(note["n_descdata"][:4], "little")
    return notes


def _noted_devices(notes: Mapping[int, int]) -> tuple[str, ...]:
    if version := notes.get(_IP_VERSION_NOTE):
        return (f"{version >> 22}.{version >> 14 & 0xFF}.{version & 0x3F}",)
    return devices_of_product(notes.get(_PRODUCT_NOTE, 0))


def _noted_platform(notes: Mapping[int, int]) -> Platform | None:
    version = notes.get(_IP_VERSION_NOTE, 0)
    return (
        platform_of_device(f"{version >> 22}.{version >> 14 & 0xFF}")
        or platform_of_product(notes.get(_PRODUCT_NOTE, 0))
        or platform_of_core(notes.get(_CORE_NOTE, 0))
    )
