"""The allocator's passes. Each returns a new program and leaves its decisions."""
