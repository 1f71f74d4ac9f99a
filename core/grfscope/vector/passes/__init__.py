"""The passes that rewrite vector IR. Each takes a function and returns a new one."""
