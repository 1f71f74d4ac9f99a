"""One module for each command, with its function `run`. Only the one that is used is imported."""
