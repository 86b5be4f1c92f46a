"""Quantized models: computing on the 8-bit elements themselves, and not on what they dequantize to."""
