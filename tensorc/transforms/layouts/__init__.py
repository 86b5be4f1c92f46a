"""Chooses the order of tensors' axes, and of the loops over them."""
