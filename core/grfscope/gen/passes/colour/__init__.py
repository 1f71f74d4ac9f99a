"""Graph colouring of one register file."""
