"""What is open and selected, the undo stack, and the thread that does slow work."""
