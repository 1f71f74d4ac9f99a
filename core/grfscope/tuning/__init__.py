"""What would make a kernel spill less: the search, the sweep and the distance to zero."""
