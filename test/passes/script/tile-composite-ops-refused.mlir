// RUN: tensorc-opt --split-input-file --verify-diagnostics=only-expected --transform-interpreter %s

func.func @last_of_equals(%x: tensor<2x7xi8>, %best: tensor<2xi8>, %at: tensor<2xi64>) -> tensor<2xi64> {
  // expected-decline {{the body is not one strict comparison}}
  %r:2 = iree_linalg_ext.arg_compare dimension(1) ins(%x : tensor<2x7xi8>) outs(%best, %at : tensor<2xi8>, tensor<2xi64>) {
  ^bb0(%a: i8, %b: i8):
    %wins = arith.cmpi sge, %a, %b : i8
    iree_linalg_ext.yield %wins : i1
  } -> tensor<2xi8>, tensor<2xi64>
  return %r#1 : tensor<2xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %root : (!transform.any_op) -> !transform.any_op
    %starts:2, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %op by tile_sizes = [0, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @axis_stays_whole(%x: tensor<2x7xi8>, %best: tensor<2xi8>, %at: tensor<2xi64>) -> tensor<2xi64> {
  // expected-decline {{the sizes don't tile its axis}}
  %r:2 = iree_linalg_ext.arg_compare dimension(1) ins(%x : tensor<2x7xi8>) outs(%best, %at : tensor<2xi8>, tensor<2xi64>) {
  ^bb0(%a: i8, %b: i8):
    %wins = arith.cmpi sgt, %a, %b : i8
    iree_linalg_ext.yield %wins : i1
  } -> tensor<2xi8>, tensor<2xi64>
  return %r#1 : tensor<2xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %root : (!transform.any_op) -> !transform.any_op
    %starts:2, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %op by tile_sizes = [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @fft_cuts_butterflies(%real: tensor<8xf32>, %imaginary: tensor<8xf32>) -> tensor<8xf32> {
  %c2 = arith.constant 2 : index
  // expected-decline {{a power of two that holds whole butterflies}}
  %r:2 = iree_linalg_ext.fft ins(%c2 : index) outs(%real, %imaginary : tensor<8xf32>, tensor<8xf32>) : tensor<8xf32>, tensor<8xf32>
  return %r#0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["iree_linalg_ext.fft"]} in %root : (!transform.any_op) -> !transform.any_op
    %part, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
