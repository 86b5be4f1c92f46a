"""Translates the last IR to LLVM IR for a CPU."""
