"""What users store: workspaces and option files."""
