"""The text of `iga64` and `ocloc disasm`: instructions without a header, blocks or names."""
