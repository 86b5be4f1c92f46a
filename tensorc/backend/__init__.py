"""Translates the last stage's IR to LLVM IR, and that to object code."""
