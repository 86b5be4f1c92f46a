"""Patterns, the worklist driver, passes and pipelines."""
