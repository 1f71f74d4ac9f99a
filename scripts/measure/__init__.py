"""Measure grfscope against the real compiler.  `scripts/agreement` is the entry point."""
