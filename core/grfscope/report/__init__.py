"""Every output format: text, JSON, HTML, CSV and Markdown."""
