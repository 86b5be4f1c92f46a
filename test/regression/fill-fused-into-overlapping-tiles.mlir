// RUN: tensorc-opt %s --transform-interpreter --drop-schedule -o %t
// RUN: tensorc-run %t --check

// Both rows add to the middle element. A fill in the loop over rows would wipe out the first row's part.
func.func @overlapping_tiles() {
  %x = util.unfoldable_constant dense<[[1, 2], [30, 40]]> : tensor<2x2xi32>
  %start = arith.constant 100 : i32
  %empty = tensor.empty() : tensor<3xi32>
  %init = linalg.fill ins(%start : i32) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<3xi32>
  check.expect_eq_const(%r, dense<[101, 132, 140]> : tensor<3xi32>) : tensor<3xi32>
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.fuse %op tile_sizes [1] : (!op) -> (!op, !op)
    transform.yield
  }
}
