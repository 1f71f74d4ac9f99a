"""The vector compiler: LLVM text, regions, virtual registers, and the way down to Gen IR."""
