"""Measure the vector model against the compiler."""
