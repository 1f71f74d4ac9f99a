"""Compile one source over a grid of defines, devices, SIMD widths and register counts."""
