"""The window that compiles one source over a matrix of variants."""
