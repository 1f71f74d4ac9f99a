"""The register files, and the types of their elements."""

from enum import StrEnum

# `v`, `uv` and `vf` are packed immediates. Types under a byte are moved as bytes.
TYPE_SIZES = {
    **dict.fromkeys(("ub", "b", "bf8", "hf8", "u4", "s4", "u2", "s2", "e2m1"), 1),
    **dict.fromkeys(("uw", "w", "hf", "bf", "bool"), 2),
    **dict.fromkeys(("ud", "d", "f", "tf32", "v", "uv", "vf"), 4),
    **dict.fromkeys(("uq", "q", "df", "nf"), 8),
}
FLOAT_TYPES = frozenset({"hf", "bf", "f", "vf", "tf32", "df", "nf"})
UNSIGNED_OF_SIZE = {1: "ub", 2: "uw", 4: "ud", 8: "uq"}
WORD = 2
"""The unit in which parts of a register are allocated."""


class File(StrEnum):
    """A register file."""

    GRF = "GRF"
    FLAG = "flag"
    ADDRESS = "address"
