"""The output of `compare` and `check`."""
