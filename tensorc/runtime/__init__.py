"""Loads compiled code and calls it: the thread pool, the allocator, and the path from Python."""
