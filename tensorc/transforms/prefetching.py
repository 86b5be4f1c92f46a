"""Fetches what a loop will read next, while it works on what is in the cache already.

An op's schedule says which inputs to prefetch. Vectorizing marks their reads, and the addresses follow from the loops.
"""

SECOND_LEVEL = 2
"""The locality of a `memref.prefetch` that leaves the first-level cache alone."""
