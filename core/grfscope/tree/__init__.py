"""oneDNN's GPU JIT IR, and its elimination of common subexpressions."""
