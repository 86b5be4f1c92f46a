"""The buffer stage: gives tensors memory."""
