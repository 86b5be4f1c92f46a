"""ONNX's values other than tensors, and how values of any kind pass through branches and loops.

None of them exists in the IR: each is a few arrays and scalars.
"""
