"""The axes of a matrix, and the variants that they span."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from grfscope.loading.recipes import CompileSettings
from grfscope.loading.target import GRF_COUNTS
from grfscope.loading.toolchain.ocloc import DEFAULT_DEVICE
from grfscope.support.errors import GrfscopeError
from grfscope.target.devices import platform_of_device
from grfscope.target.platforms import USUAL_GRF_COUNT
from grfscope.views.runs import Overrides

MOST_VARIANTS = 1000

_WIDTHS = (8, 16, 32)
_MACRO = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_DEVICE = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")
# ocloc takes all options as one string, and has no way to escape these inside a value.
_UNQUOTABLE = re.compile(r"""["'\\\x00-\x1f]""")
_REGISTER_OPTION = re.compile(
    r"(?<!\S)-(?:cl|ze)-(?:intel-\d+-GRF-per-thread|opt-large-register-file"
    r"|(?:intel|opt)-enable-auto-large-GRF-mode|exp-register-file-size=\d+)(?!\S)"
)


class Variant(Struct, frozen=True):
    """One compile. A width or register count of None is left to the compiler."""

    defines: tuple[tuple[str, str], ...]
    device: str
    simd: int | None = None
    grf_count: int | None = None

    @property
    def words(self) -> tuple[str, ...]:
        """Its place on each axis: the defines, the device, the width and the register count."""
        return (
            *(f"{name}={value}" for name, value in self.defines),
            self.device,
            f"SIMD{self.simd}" if self.simd else "",
            f"{self.grf_count} GRF" if self.grf_count else "",
        )

    def __str__(self) -> str:
        return " ".join(filter(None, self.words))

    def settings(self, base: CompileSettings) -> CompileSettings:
        """Raise GrfscopeError for a register count that the device does not have."""
        own = _REGISTER_OPTION.sub("", base.build_options) if self.grf_count else base.build_options
        options = [own.strip(), *(_define(*each) for each in self.defines), self._register_option()]
        return replace(base, device=self.device, build_options=" ".join(filter(None, options)))

    def overrides(self, base: Overrides) -> Overrides:
        return replace(base, simd=self.simd, grf_count=None, platform=None)

    def _register_option(self) -> str:
        count, platform = self.grf_count, platform_of_device(self.device)
        if count is None:
            return ""
        if platform and count not in platform.grf_counts:
            counts = " or ".join(map(str, platform.grf_counts))
            raise GrfscopeError(f"{self.device} has {counts} registers per thread, not {count}")
        if count == USUAL_GRF_COUNT and platform and not platform.chooses_grf_count:
            return ""
        if count in (USUAL_GRF_COUNT, 256, 512):
            return f"-cl-intel-{count}-GRF-per-thread"
        return f"-ze-exp-register-file-size={count}"


class Axes(Struct, frozen=True):
    defines: tuple[tuple[str, tuple[str, ...]], ...] = ()
    devices: tuple[str, ...] = (DEFAULT_DEVICE,)
    widths: tuple[int | None, ...] = (None,)
    grf_counts: tuple[int | None, ...] = (None,)

    @property
    def size(self) -> int:
        targets = self.devices, self.widths, self.grf_counts
        return prod(map(len, (*(values for _, values in self.defines), *targets)))

    def variants(self) -> Iterator[Variant]:
        """The last axis changes fastest."""
        named = ([(name, value) for value in values] for name, values in self.defines)
        for defines in product(*named):
            for target in product(self.devices, self.widths, self.grf_counts):
                yield Variant(defines, *target)


def parse_axes(
    defines: Iterable[str], devices: Sequence[str], widths: Sequence[str], counts: Sequence[str]
) -> Axes:
    """Each text lists values with commas between them. Refuse more than MOST_VARIANTS."""
    macros: dict[str, list[str]] = {}
    for text in defines:
        name, values = _parse_define(text)
        macros.setdefault(name, []).extend(values)
    for device in _listed(devices):
        if not _DEVICE.fullmatch(device):
            raise GrfscopeError(f"{device!r} is not the name of one device, such as dg2 or 12.55.8")
    axes = Axes(
        tuple((name, tuple(dict.fromkeys(values))) for name, values in macros.items()),
        _listed(devices) or (DEFAULT_DEVICE,),
        _numbers(widths, _WIDTHS, "a SIMD width is 8, 16 or 32"),
        _numbers(counts, GRF_COUNTS, "a register count is a number such as 128 or 256"),
    )
    if axes.size > MOST_VARIANTS:
        size = f"{axes.size:,}" if axes.size < 10**15 else "far too many"
        raise GrfscopeError(
            f"these values make {size} variants, and the limit is {MOST_VARIANTS:,}; give fewer"
        )
    return axes


def _parse_define(text: str) -> tuple[str, list[str]]:
    name, equals, values = text.strip().removeprefix("-D").partition("=")
    if not equals or not _MACRO.fullmatch(name.strip()) or not values.strip(", "):
        raise GrfscopeError(f"a define looks like TILE=4,8,16, not {text!r}")
    if _UNQUOTABLE.search(values):
        raise GrfscopeError(f"ocloc cannot take quotes, backslashes or line breaks in {text!r}")
    return name.strip(), [each for each in map(str.strip, _outside_brackets(values)) if each]


def _outside_brackets(text: str) -> Iterator[str]:
    """Split at commas, but leave a value such as `mad(a,b,c)` whole."""
    depth = start = 0
    for mark in re.finditer(r"[(){}\[\],]", text):
        depth += (mark[0] in "({[") - (mark[0] in ")}]")
        if mark[0] == "," and depth <= 0:
            yield text[start : mark.start()]
            start = mark.end()
    yield text[start:]


def _define(name: str, value: str) -> str:
    return f'-D{name}="{value}"' if " " in value else f"-D{name}={value}"


def _listed(texts: Iterable[str]) -> tuple[str, ...]:
    words = (word.strip() for text in texts for word in text.split(","))
    return tuple(dict.fromkeys(filter(None, words)))


def _numbers(texts: Iterable[str], allowed: Sequence[int], rule: str) -> tuple[int | None, ...]:
    """`auto` leaves the choice to the compiler."""
    known: dict[str, int | None] = {"auto": None, **{str(each): each for each in allowed}}
    for word in _listed(texts):
        if word not in known:
            raise GrfscopeError(f"{rule}, or auto; not {word!r}")
    return tuple(known[word] for word in _listed(texts)) or (None,)
