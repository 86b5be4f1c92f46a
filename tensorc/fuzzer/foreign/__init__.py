"""Fuzzes the passes of other compilers: many programs through many commands."""
