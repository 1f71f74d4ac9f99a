"""The panes and commands that look for fewer spills, and that keep the work."""
