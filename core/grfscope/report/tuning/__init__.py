"""The output of `tune`."""
