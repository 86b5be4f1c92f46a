"""The reference meaning of every op, at every stage. It shares the IR with the compiler and nothing else."""
