"""Gen IR: the code that the vISA finalizer allocates registers for."""
