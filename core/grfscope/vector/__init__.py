"""A model of IGC's vector compiler: LLVM text, regions, virtual registers and lowering."""
