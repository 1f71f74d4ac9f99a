"""Spilling general variables to scratch memory."""
