"""The compiler's own run, read from its pass dumps, pressure listing and trace."""
