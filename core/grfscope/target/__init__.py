"""The Gen register model: platforms, element types, regions, and what a kernel is built for."""
