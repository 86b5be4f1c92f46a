"""The rest of MLIR's and IREE's canonical patterns, which the pipeline leaves out.

They are for ops that it has lowered by then, or would undo forms that its later passes look for.
"""
