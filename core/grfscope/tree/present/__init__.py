"""Bodies and decisions in the neutral form that panes and reports read."""
