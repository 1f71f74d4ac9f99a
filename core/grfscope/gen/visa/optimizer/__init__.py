"""The passes of the finalizer's optimizer. Each rewrites one block in place."""
