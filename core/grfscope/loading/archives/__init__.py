"""Unpack archives and compressed files, within limits."""
