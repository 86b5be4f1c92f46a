"""The calling convention that the interpreter and compiled code share."""
