"""Models from ONNX and PyTorch, built as linalg on tensors."""

ENTRY_POINT = "main"
"""The name of the function that a model becomes."""


class FallbackWarning(UserWarning):
    """Under `torch.compile`, an op that tensorc lacks runs in PyTorch, between compiled parts."""

    __module__ = "tensorc"
