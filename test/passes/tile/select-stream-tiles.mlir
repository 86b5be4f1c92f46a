// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --select-stream-tiles %s \
// RUN:   --mlir-print-local-scope | filecheck %s

// Eight whole rows of one matrix at a time.
func.func @columns(%x: tensor<2x64x256xf32>, %init: tensor<2x256xf32>) -> tensor<2x256xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<2x64x256xf32>) outs(%init : tensor<2x256xf32>) dimensions = [1]
  return %r : tensor<2x256xf32>
}
// CHECK-LABEL: func @columns(
//  CHECK-NEXT:   linalg.reduce {{.+}}<cache_parallel = [1, 0, 0], cache_reduction = [0, 8, 0]>

// -----
// The accumulators of a whole row fit in registers, and a row sum has no second pass to keep its rows for.
func.func @needs_no_tiles(%x: tensor<256x32xf32>, %columns: tensor<32xf32>, %rows: tensor<256xf32>) -> (tensor<32xf32>, tensor<256xf32>) {
  %down = linalg.reduce { arith.addf } ins(%x : tensor<256x32xf32>) outs(%columns : tensor<32xf32>) dimensions = [0]
  %along = linalg.reduce { arith.addf } ins(%x : tensor<256x32xf32>) outs(%rows : tensor<256xf32>) dimensions = [1]
  return %down, %along : tensor<32xf32>, tensor<256xf32>
}
// CHECK-LABEL: func @needs_no_tiles(
//  CHECK-NEXT:   linalg.reduce {{.+}} dimensions = [0]{{ *$}}
//  CHECK-NEXT:   linalg.reduce {{.+}} dimensions = [1]{{ *$}}

// -----
// The division finds its rows in the first-level cache.
func.func @normalize(%x: tensor<64x128xf32>, %init: tensor<64xf32>) -> tensor<64x128xf32> {
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<64x128xf32>) outs(%init : tensor<64xf32>) dimensions = [1]
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%sums : tensor<64xf32>) outs(%x : tensor<64x128xf32>) {
  ^bb0(%sum: f32, %element: f32):
    %share = arith.divf %element, %sum : f32
    linalg.yield %share : f32
  } -> tensor<64x128xf32>
  return %r : tensor<64x128xf32>
}
// CHECK-LABEL: func @normalize(
//  CHECK-NEXT:   linalg.reduce {{.+}}<cache_parallel = [8, 0]>

// -----
// Two rows of results are a weighted column sum of each matrix.
func.func @few_rows(%a: tensor<2x2x128xf32>, %b: tensor<2x128x256xf32>, %init: tensor<2x2x256xf32>) -> tensor<2x2x256xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<2x2x128xf32>, tensor<2x128x256xf32>) outs(%init : tensor<2x2x256xf32>) -> tensor<2x2x256xf32>
  return %r : tensor<2x2x256xf32>
}
// CHECK-LABEL: func @few_rows(
//  CHECK-NEXT:   linalg.batch_matmul {{.+}}<cache_parallel = [1, 0, 0, 0], cache_reduction = [0, 0, 0, 8]>

// -----
// This many rows repay packing the matrix.
func.func @many_rows(%a: tensor<32x128xf32>, %b: tensor<128x256xf32>, %init: tensor<32x256xf32>) -> tensor<32x256xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<32x128xf32>, tensor<128x256xf32>) outs(%init : tensor<32x256xf32>) -> tensor<32x256xf32>
  return %r : tensor<32x256xf32>
}
// CHECK-LABEL: func @many_rows(
//  CHECK-NEXT:   linalg.matmul ins
