"""PyTorch's exported programs and compiled graphs, built op by op with the array builder."""
