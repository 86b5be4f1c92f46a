"""Writes random programs and models, and finds those that the compiler gets wrong."""
