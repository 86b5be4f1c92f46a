// RUN: tensorc-run %s --function=twice --input='2xf32=1 2' | filecheck %s
// RUN: tensorc-run %s --function=twice --input='2xf32=1 2' --interpret | filecheck %s

// A script is applied only when asked for, so this one, which would fail, is not.
// CHECK: 2xf32=2 4
module attributes {transform.with_named_sequence} {
  func.func @twice(%x: tensor<2xf32>) -> tensor<2xf32> {
    %y = linalg.add ins(%x, %x : tensor<2xf32>, tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.match.operation_empty %root : !transform.any_op
    transform.yield
  }
}
