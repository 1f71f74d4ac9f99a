"""Present Gen programs and runs in the neutral form that panes and reports know."""
