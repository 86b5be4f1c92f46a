"""Shrinks a program for as long as it shows a symptom. `search.py` is the way in."""
