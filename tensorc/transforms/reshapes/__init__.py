"""Moving, merging and removing `tensor.expand_shape` and `tensor.collapse_shape`."""
