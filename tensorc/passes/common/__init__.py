"""Passes that any stage may run."""
