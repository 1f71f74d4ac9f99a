"""What the panes draw, prepared without Qt."""
