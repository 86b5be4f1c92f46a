"""Random ONNX models and PyTorch modules, with what their own runtimes make of them."""
