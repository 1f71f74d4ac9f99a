"""The finalizer's `.g4` dumps, and the files that come with them."""
