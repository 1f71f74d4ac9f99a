"""The parts that panes and the window are built from."""
