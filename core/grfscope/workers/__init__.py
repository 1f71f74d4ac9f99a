"""Worker processes, which keep slow runs away from the window and use every core."""
