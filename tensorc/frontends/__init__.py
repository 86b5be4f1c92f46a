"""Models from ONNX and PyTorch, lowered to linalg on tensors by torch-mlir."""

ENTRY_POINT = "main"
"""The name of the function that a model becomes."""
