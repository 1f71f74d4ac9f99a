"""Tidying of the spill code after each round."""
