"""Kernels that are read and allocated in a process of their own, for the window."""
