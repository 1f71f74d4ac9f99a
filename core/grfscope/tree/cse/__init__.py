"""Common subexpression elimination under a register budget, as oneDNN does it."""
