"""Runs the passes of another MLIR compiler, such as `iree-opt` or `mlir-opt`, and tells how they go wrong."""
