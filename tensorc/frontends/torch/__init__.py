"""PyTorch modules and graphs. `importer` runs in a child process, and the rest in the caller's."""
