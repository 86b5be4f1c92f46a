// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule --mlir-print-local-scope | filecheck %s

// A sum may take its terms in any order.
func.func @reductions_of_a_sum(%x: tensor<2x3x4xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>],
      iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%x : tensor<2x3x4xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%element: i32, %total: i32):
    %next = arith.addi %element, %total : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %new = transform.structured.interchange %op iterator_interchange = [0, 2, 1] : (!op) -> !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @reductions_of_a_sum(
//  CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2, d1)>, affine_map<(d0, d1, d2) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel", "reduction", "reduction"]

// -----
// This body depends on the order of the reduction loops, which a parallel loop between them keeps.
func.func @parallel_loop_of_any_body(%x: tensor<2x3x4xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>],
      iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%x : tensor<2x3x4xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%element: i32, %total: i32):
    %next = arith.subi %element, %total : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %new = transform.structured.interchange %op iterator_interchange = [1, 0, 2] : (!op) -> !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @parallel_loop_of_any_body(
//  CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d0, d2)>, affine_map<(d0, d1, d2) -> (d1)>],
//  CHECK-SAME:       iterator_types = ["reduction", "parallel", "reduction"]
