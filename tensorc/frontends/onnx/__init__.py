"""ONNX models. `model` runs in the caller's process, and the rest in a child."""
