"""Files that ship with grfscope."""
