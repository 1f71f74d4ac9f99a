"""Allocation of the architecture register files: addresses and flags."""
