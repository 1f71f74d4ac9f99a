"""Read vISA text, and lower it as the finalizer does before it allocates registers."""
