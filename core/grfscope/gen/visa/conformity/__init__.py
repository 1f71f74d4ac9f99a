"""Rewrite what the hardware cannot execute, as the finalizer's `HWConformity` does."""
