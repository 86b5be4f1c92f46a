"""Fetches what a loop will read next, while it works on what is in the cache already.

An op's schedule says which inputs to prefetch. Vectorizing marks their reads, and the addresses follow from the loops.
"""

FIRST_LEVEL, SECOND_LEVEL = 3, 2
"""The localities of a `memref.prefetch` into the nearest cache, and of one that leaves it alone."""
