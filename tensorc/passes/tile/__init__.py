"""The tile stage: splits work for threads, caches and registers."""
