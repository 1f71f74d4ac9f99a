"""The window: one file per pane, one selection model, and the workers."""
