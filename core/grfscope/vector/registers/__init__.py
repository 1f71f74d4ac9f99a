"""Virtual registers: numbering, live ranges, coalescing and the compiler's dump."""
