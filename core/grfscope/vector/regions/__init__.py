"""Regions of vectors: their shape, and how much of one fits an instruction."""
