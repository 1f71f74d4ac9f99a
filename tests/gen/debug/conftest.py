"""compiles.tar.xz holds four compiles with -g, each with the LLVM dumps.

`attend` is the second kernel of its module, with a header, a struct and two arrays (DG2, SIMD16).
`halves` is its retry at SIMD32 on TGLLP, where each value is in two variables. `calls` has a kernel
with a subroutine and one with inline assembly. In `delay`, three variables pass their values on.
"""

import tarfile
from pathlib import Path

import pytest


@pytest.fixture
def compiles(tmp_path):
    with tarfile.open(Path(__file__).with_name("compiles.tar.xz")) as archive:
        # Python 3.11.2, which Debian 12 ships, has no extraction filters.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(tmp_path)
    return tmp_path
