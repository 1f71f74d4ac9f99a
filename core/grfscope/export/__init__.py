"""Reports for other programs and other people: HTML, CSV and Markdown."""
