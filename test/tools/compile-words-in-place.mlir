// RUN: tensorc-compile %s --emit=llvm --target=neoverse-v1 -o - | filecheck %s

// Each row's word is loaded as one scalar, from the argument.
func.func @brain_floats(%a: tensor<2x64xbf16>, %b: tensor<64x8xbf16>, %init: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x64xbf16>, tensor<64x8xbf16>) outs(%init : tensor<2x8xf32>) -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}
// CHECK-COUNT-2: load i32, ptr %{{.+}}, align 2
//         CHECK: bfdot
