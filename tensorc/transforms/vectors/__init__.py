"""Rewrites of vector ops as simpler ones, for `lower-vector-ops` and for scripts."""
