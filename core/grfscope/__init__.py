"""Inspect register allocation on Intel GPUs.

The command line and its JSON are the public interface. These modules are internal.
"""

__version__ = "0.1.0"
