"""Source names and inlined calls, from the LLVM dumps that lie beside a `.visaasm`."""
