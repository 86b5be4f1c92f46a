"""Translates each `gpu.launch` to a kernel in LLVM text and PTX, and to the host's call that launches it."""
