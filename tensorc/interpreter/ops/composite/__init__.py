"""Softmax, packing and the iree_linalg_ext ops, each from its definition and not from its decomposition."""
