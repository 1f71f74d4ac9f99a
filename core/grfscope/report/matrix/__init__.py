"""A matrix of variants, in words and in each format."""
