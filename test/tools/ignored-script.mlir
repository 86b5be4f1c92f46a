// RUN: tensorc-run %s --function=twice --input='2xf32=1 2' | filecheck %s
// RUN: tensorc-run %s --function=twice --input='2xf32=1 2' --interpret | filecheck %s
// RUN: not tensorc-run %s --function=twice --input='2xf32=1 2' --transform-script=%s 2>&1 | filecheck %s --check-prefix=ASKED
// RUN: not tensorc-compile %s -o %t --transform-script=%s 2>&1 | filecheck %s --check-prefix=ASKED

// A script is applied only when asked for, and this one fails.
// CHECK: 2xf32=2 4
// ASKED: error: operation is not empty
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
