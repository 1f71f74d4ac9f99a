"""Facts about a program. An analysis takes what it depends on as arguments."""
