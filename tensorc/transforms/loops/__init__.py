"""Transforms of `scf` loops: peeling, unrolling and hoisting."""
