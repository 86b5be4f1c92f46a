// RUN: tensorc-opt --record-target=cpu=tiny --form-dispatches --version-dispatches --mlir-pass-statistics %s 2>&1 | filecheck %s

// One for a single row and one for a few. The general body doesn't count.
func.func @rows(%a: tensor<?x3xf32>, %b: tensor<3x11xf32>, %c: tensor<?x11xf32>) -> tensor<?x11xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x3xf32>, tensor<3x11xf32>) outs(%c : tensor<?x11xf32>) -> tensor<?x11xf32>
  return %r : tensor<?x11xf32>
}
// CHECK: (S) 2 versions
