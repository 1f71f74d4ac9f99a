"""What a project and a recipe state.

A project is either adjusted on or held out, as a whole.  Targets read "device/SIMD width"; most
force a width at which the kernel spills.
"""

from __future__ import annotations

from enum import Enum, auto

from msgspec import Struct

ADJUST, HELD_OUT = "adjust", "held-out"


class Origin(Enum):
    DEBIAN = auto()
    DEBIAN_SOURCE = auto()  # upstream's archive, without Debian's patches
    WHEEL = auto()


class Recipe(Struct, frozen=True):
    name: str
    # Joined in this order: files of the project's folder or, where the sources are strings of a
    # library, a text that each of the strings contains.
    parts: tuple[str, ...]
    kernel: str
    targets: str
    options: str = ""
    caller: str = ""  # a kernel of ours, appended where the project has only functions


class Project(Struct, frozen=True):
    name: str
    group: str
    packages: tuple[str, ...]
    recipes: tuple[Recipe, ...]
    origin: Origin = Origin.DEBIAN
    folder: str = ""  # a pattern for that of sources and headers, in the unpacked packages
    libraries: str = ""  # a pattern for the files whose strings are the sources
    options: str = ""  # "{folder}" is the project's folder
    empty_headers: tuple[str, ...] = ()  # whose #include the project's own host code removes
    # Patterns and their replacements, which make of the joined parts what the host code would.
    # In a pattern, "{kernel}" is the recipe's.
    edits: tuple[tuple[str, str], ...] = ()


def file(name: str, path: str, kernel: str, targets: str, options: str = "") -> Recipe:
    return Recipe(name, (path,), kernel, targets, options)


def string(name: str, kernel: str, targets: str, options: str = "") -> Recipe:
    return Recipe(name, (f"void {kernel}",), kernel, targets, options)


def defines(text: str) -> str:
    return " ".join(f"-D{word}" for word in text.split())
