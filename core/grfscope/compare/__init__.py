"""Two builds against each other, and one build against a budget or a baseline."""
