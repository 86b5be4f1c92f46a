"""Writing LLVM IR as text, and compiling it. Nothing here knows of MLIR ops."""
