"""Checks the passes of another compiler by running what they print."""
