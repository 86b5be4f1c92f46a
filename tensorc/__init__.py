"""A tensor compiler: MLIR's linalg on tensors in, vectorized and threaded CPU code out."""

from tensorc.ir.diagnostics import Error

__all__ = ["Error"]
