"""LLVM assembly: its reader and its printer."""
