"""Run the compiler: ocloc, GenX_IR, or a user's program under capture."""
