"""The graph stage: whole-program rewrites on tensors."""
