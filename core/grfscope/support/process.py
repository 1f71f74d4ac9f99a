"""Spare a process of our own the work at its start that gives it nothing."""

from __future__ import annotations

import os
import sys
import warnings


def start_lean() -> None:
    """Call this before numpy or bs4 is imported. Child processes inherit the environment."""
    # Nothing here multiplies matrices, and OpenBLAS would start a spinning thread on each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # bs4 only decodes text for us. Its optional CSS selectors take three quarters of its import.
    sys.modules.setdefault("soupsieve", None)  # type: ignore[arg-type]
    warnings.filterwarnings("ignore", "The soupsieve package is not installed")
