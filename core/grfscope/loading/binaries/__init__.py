"""Read GPU binaries, and the metadata that lists their kernels."""
