"""Rematerialization: compute a value again where it is used, so that it need not stay live."""
