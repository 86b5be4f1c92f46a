"""Models from ONNX and PyTorch, lowered to linalg on tensors by torch-mlir."""
