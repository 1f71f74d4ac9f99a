"""One file per pane. Panes know the neutral view of a stage, and never each other."""
