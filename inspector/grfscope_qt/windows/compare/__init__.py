"""The window that compares two builds, or two sets of options."""
