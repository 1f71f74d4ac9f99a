"""The samples that come with the program."""

from __future__ import annotations

from pathlib import Path

import grfscope_resources

_FOLDER = Path(grfscope_resources.__file__).parent / "samples"
_TITLES = {
    "bvh": "Ray traversal: branches, remat and fills in a loop (DG2)",
    "sgemm": "Matrix multiply: spills in the inner loop (TGLLP)",
    "lagrange": "Interpolation: remat avoids every spill (TGLLP)",
    "flags_dg2": "Rule engine: flag spills (DG2)",
    "denoise": "Video filter: from the vector compiler's .ll down to spills (TGLLP)",
    "conv": "Convolution: oneDNN shares expressions under a tight limit",
}


def samples() -> dict[str, Path]:
    """Return each sample's folder by its title."""
    return {title: _FOLDER / name for name, title in _TITLES.items()}


def default_sample() -> Path:
    return _FOLDER / "bvh"
