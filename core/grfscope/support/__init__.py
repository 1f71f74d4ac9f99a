"""What every layer needs: errors, text, files and numbers."""
