"""The final code as the last stage of the compiler's run."""
