"""The gpu dialect: threads, what they do together, and the launch of kernels. docs/gpu-ir.md gives their meaning."""
