// RUN: tensorc-opt --split-input-file --vectorize --mlir-print-local-scope --mlir-print-debuginfo %s | filecheck %s

// Errors in later passes point at the source through these locations.

// Each op of the body keeps its location, and the write has that of the generic. The unused input is not read.
func.func @locations(%x: tensor<2xf32>, %y: tensor<2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %y : tensor<2xf32>, tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: f32, %unused: f32, %out: f32):
    %square = arith.mulf %v, %v : f32 loc("square")
    linalg.yield %square : f32
  } -> tensor<2xf32> loc("generic")
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @locations(
//       CHECK:   %[[X:.+]] = vector.transfer_read {{.+}} loc("generic")
//  CHECK-NEXT:   %[[SQUARE:.+]] = arith.mulf %[[X]], %[[X]] : vector<2xf32> loc("square")
//       CHECK:   vector.transfer_write %[[SQUARE]], {{.+}} loc("generic")
