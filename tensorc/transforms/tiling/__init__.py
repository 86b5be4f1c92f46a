"""Splitting structured ops into tiles, fusing their neighbours into the loops, and choosing the sizes."""
