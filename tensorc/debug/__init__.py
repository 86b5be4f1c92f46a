"""Aids for finding faults: inputs to try a function on, and comparison of what it gives."""
