"""Turning register tiles into vector ops, and keeping their values out of memory."""
