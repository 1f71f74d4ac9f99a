"""Find how much private memory a kernel has, and which of its arrays lie there."""
