"""Contractions of 8- and 16-bit elements: dot products of words, zero points, and widening."""
