"""Vector runs in the neutral form that panes and reports read."""
