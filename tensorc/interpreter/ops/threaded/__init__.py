"""The meanings of the ops that kernels spend their time in, for all threads at once. Any other op runs without one."""
