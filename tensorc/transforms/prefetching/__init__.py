"""Fetches what a loop will read next, while it works on what is in the cache already."""

SECOND_LEVEL = 2
"""The locality of a `memref.prefetch` that leaves the first-level cache alone."""
