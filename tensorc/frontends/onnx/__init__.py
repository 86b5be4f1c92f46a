"""Imports ONNX models: `graphs` walks the nodes, and a function in `ops/` builds each with the array builder."""
