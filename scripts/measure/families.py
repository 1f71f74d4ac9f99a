"""The kinds of generated OpenCL kernel, and the targets that each suits."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random

from msgspec import Struct

from measure.programs import nested_loops, reused_terms

TEMPLATES = Path(__file__).parent / "kernels"
EVERY_DEVICE = ("skl", "icllp", "tgllp", "dg2", "pvc")
EITHER = (0, 1)

Writer = Callable[[Random, int], str]


class Family(Struct, frozen=True):
    """Kernels of one kind.  `write` takes a size; pressure grows about linearly with it."""

    name: str
    write: Writer
    values_per_size: float = 1  # 32-bit values live in each lane
    fixed_values: int = 10
    most_values: int = 128  # per lane; filling a roomier target would take too much code
    devices: Sequence[str] = EVERY_DEVICE
    widths: Sequence[int] = (8, 16, 32)
    native_width_only: bool = False  # one 32-bit value per lane fills exactly one register
    may_retry: bool = True  # The retry moves private arrays from registers to memory.


def _template(name: str, **choices: Sequence[object]) -> Writer:
    """Return a writer of kernels/<name>.cl, with N the size and a draw for each other macro."""

    def write(rng: Random, size: int) -> str:
        drawn: Mapping[str, object] = {key: rng.choice(among) for key, among in choices.items()}
        macros = "".join(f"#define {key} {value}\n" for key, value in {"N": size, **drawn}.items())
        return f"{macros}\n{(TEMPLATES / f'{name}.cl').read_text(encoding='utf-8')}"

    return write


FAMILIES = (
    Family(
        "gemm",
        _template("gemm", T=("float", "float", "int"), WIDE=(3, 4, 6, 8), DEPTH=(1, 2),
                  ACCUMULATE=EITHER),
        1.2, 14,
    ),
    Family("convolution", _template("convolution", TAPS=(3, 5, 7), RELU=EITHER), 1.6, 12, 256),
    Family("stencil", _template("stencil", RADIUS=(1, 2, 4), GUARD=EITHER), 1.2, 14),
    Family("fft", _template("fft", STAGES=(2, 3, 4), LOOPED=EITHER), 6, 8),
    Family(
        "sort",
        _template("sort", T=("float", "int", "uint"), PASSES=(3, 4, 6), LOOPED=EITHER),
        1.6, 6,
    ),
    Family(
        "hash",
        _template("hash", T=("uint",), RATE=(4, 8), REACH=(3, 5, 9), CHOOSE=EITHER),
        1, 10,
    ),
    Family(
        "hash64",
        _template("hash", T=("ulong",), RATE=(2, 4), REACH=(3, 5), CHOOSE=EITHER),
        2, 12, 64,
    ),
    Family("nbody", _template("nbody", TILED=EITHER, CUTOFF=EITHER), 6.5, 10, 256),
    Family("rays", _template("rays", STACK=EITHER, MATERIALS=(1, 3, 4)), 1.5, 22),
    Family("forest", _template("forest", MISSING=EITHER, EARLY=EITHER), 1.2, 10),
    Family(
        "interpolation",
        _template("interpolation", LOADED=(0, 3, 6, 7), PLANAR=EITHER, LOOPED=(0, 0, 1)),
        1, 5, widths=(8, 16),
    ),
    Family(
        "normalise",
        _template("normalise", STRIDE=("stride", 1024), LOOPED=EITHER, GUARD=EITHER),
        2, 6, 256,
    ),
    Family("nests", nested_loops, 1.1, 10),
    Family("terms", reused_terms, 1, 6, widths=(8, 16)),
    Family(
        "switches",
        _template("switches", SWITCHES=(6, 9, 14, 20), GATED=EITHER, GUARD=EITHER),
        1.2, 10,
    ),
    Family("borders", _template("borders", WIDE=(3, 4, 5), TALL=(2, 3, 4)), 1, 20),
    Family(
        "lookup",
        _template("lookup", BINS=(4, 5, 6, 7), UNIFORM=(0, 0, 1), WRITTEN=EITHER),
        1, 10, widths=(8, 16), may_retry=False,
    ),
    Family(
        "shuffles",
        _template("shuffles", CROSSED=EITHER, REDUCED=EITHER),
        2, 14, 256, widths=(8, 16),
    ),
    Family(
        "sampling",
        _template("sampling", GRID=EITHER, COLOURED=(0, 0, 1), LOOPED=(0, 0, 1)),
        4, 6, devices=("skl", "icllp", "tgllp", "dg2"), widths=(8, 16),
    ),
    Family(
        "doubles",
        _template("doubles", CUBIC=EITHER, ESCAPE=EITHER),
        5, 8, 256, devices=("skl", "pvc"),
    ),
    Family("bignum", _template("bignum", T=("uint", "ulong"), SPARSE=(1, 2, 4)), 2.5, 10, 64),
    Family(
        "narrow",
        _template("narrow", T=("half", "short", "uchar", "char", "ushort"), PACKED=EITHER),
        1.3, 8, 64,
    ),
    Family(
        "scan",
        _template("scan", T=("float", "int"), BLOCKED=EITHER, EXCHANGED=EITHER),
        1.6, 6,
    ),
    Family("atomics", _template("atomics", SPACE=("global", "local"), SWAPPED=EITHER), 1, 8),
    Family(
        "subroutines",
        _template("subroutines", NESTED=EITHER, ITERATED=EITHER, SPACING=(3, 6, 12)),
        1.7, 10, widths=(8, 16),
    ),
    Family(
        "recursion",
        _template("recursion", FORKED=EITHER, LOOPED=EITHER),
        1.7, 14, widths=(8, 16),
    ),
    Family(
        "dpas",
        _template("dpas", WIDE=(2, 3, 4), RELU=EITHER),
        8, 36, 256, devices=("dg2", "pvc"), native_width_only=True,
    ),
)  # fmt: skip
