"""Rewrites composite ops as structured ops and loops, so that later stages know only those."""
