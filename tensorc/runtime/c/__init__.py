"""Programs for C: an object file that holds the code, the weights and the runtime, and its header."""
