"""The meanings of ops, a module for each dialect. Every module here is imported before the first op is run."""
