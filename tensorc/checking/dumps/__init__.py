"""Finds the pass that changed a function's meaning, from the dumps that a pass manager printed. See docs/dumps.md."""
