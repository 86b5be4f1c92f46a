"""Runs the threads of a GPU in lockstep, as an axis of NumPy's arrays. docs/gpu-ir.md describes the model."""
