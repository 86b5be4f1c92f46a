"""What MLIR calls poison and undefined behavior. tensorc gives both a result, but another compiler need not."""
