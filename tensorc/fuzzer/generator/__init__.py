"""Writes random valid programs that look like real models and their dispatches. `programs.py` is the way in."""
