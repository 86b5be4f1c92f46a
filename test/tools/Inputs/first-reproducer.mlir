// A reproducer in the form that the first release with reproducers wrote. Never refresh it: every release must replay it.
module {
  func.func @scale(%arg0: i32) -> (i32, tensor<2xi8>) {
    %cst = arith.constant dense_resource<weights> : tensor<2xi8>
    %0 = arith.muli %arg0, %arg0 : i32
    %1 = arith.muli %arg0, %arg0 : i32
    %2 = arith.subi %0, %1 : i32
    return %2, %cst : i32, tensor<2xi8>
  }
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x010000000709"
    }
  },
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(cse,canonicalize{test-convergence=true region-simplify=\22normal\22}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
