"""Convolutions of an image that was spread out with zeros, which is how front ends write transposed ones."""
