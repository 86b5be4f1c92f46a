// RUN: tensorc-opt %s --split-input-file --transform-interpreter --explain --verify-diagnostics=only-expected

// Each step is told at the op that it changed.
!op = !transform.any_op
func.func @split(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  // expected-remark @+2 {{made a generic}}
  // expected-remark @+1 {{by 'transform.structured.split' at line 16}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %fill : (!op) -> !op
    transform.verify %generic : !op
    %parts = transform.structured.split %generic after 1 {dimension = 0} : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @transposed_tiles(%a: tensor<2x4xf32>, %b: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-remark @+1 {{by 'transform.structured.pack_transpose'}}
  %0 = linalg.exp ins(%a : tensor<2x4xf32>) outs(%b : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %exp packed_sizes = [2, 2] : (!op) -> !op
    %pack = transform.get_producer_of_operand %packed[0] : (!op) -> !op
    %0:3 = transform.structured.pack_transpose %pack with_compute_op(%packed) inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}
