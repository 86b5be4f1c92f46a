"""The textual form: reading and printing MLIR."""
