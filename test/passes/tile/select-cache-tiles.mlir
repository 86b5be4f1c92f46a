// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --select-cache-tiles=tiny-tiles --mlir-print-local-scope %s | filecheck %s

func.func @long_reduction(%a: tensor<8x96xf32>, %b: tensor<96x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x96xf32>, tensor<96x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
// CHECK-LABEL: func @long_reduction(
//       CHECK:   linalg.matmul {{.+}}<cache_reduction = [0, 0, 48]>

// -----
// The channels stay whole, and the window goes a row at a time.
func.func @convolution(%x: tensor<1x4x10x10xf32>, %w: tensor<3x3x10x8xf32>, %c: tensor<1x2x8x8xf32>) -> tensor<1x2x8x8xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x10x10xf32>, tensor<3x3x10x8xf32>) outs(%c : tensor<1x2x8x8xf32>) -> tensor<1x2x8x8xf32>
  return %r : tensor<1x2x8x8xf32>
}
// CHECK-LABEL: func @convolution(
//       CHECK:   linalg.conv_2d_nhwc_hwcf {{.+}}<cache_reduction = [0, 0, 0, 0, 1, 0, 0]>

// -----
// The first product's loops take the second one in, so the value between them holds just eight rows.
func.func @chain(%q: tensor<24x4xf32>, %k: tensor<4x8xf32>, %v: tensor<8x4xf32>, %s: tensor<24x8xf32>, %o: tensor<24x4xf32>) -> tensor<24x4xf32> {
  %scores = linalg.matmul ins(%q, %k : tensor<24x4xf32>, tensor<4x8xf32>) outs(%s : tensor<24x8xf32>) -> tensor<24x8xf32>
  %r = linalg.matmul ins(%scores, %v : tensor<24x8xf32>, tensor<8x4xf32>) outs(%o : tensor<24x4xf32>) -> tensor<24x4xf32>
  return %r : tensor<24x4xf32>
}
// CHECK-LABEL: func @chain(
//       CHECK:   linalg.matmul {{.+}}<cache_parallel = [8, 0, 0]>
//       CHECK:   linalg.matmul ins

// -----
// In turn: a short reduction, one whose panels are read just once, and an op with sizes of its own.
func.func @keeps(%a: tensor<8x96xf32>, %b: tensor<96x8xf32>, %c: tensor<8x8xf32>, %x: tensor<96xf32>, %y: tensor<8xf32>)
    -> (tensor<8x8xf32>, tensor<8xf32>, tensor<8x8xf32>) {
  %short = linalg.matmul ins(%c, %c : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  %once = linalg.vecmat ins(%x, %b : tensor<96xf32>, tensor<96x8xf32>) outs(%y : tensor<8xf32>) -> tensor<8xf32>
  %own = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 4, 0]>}
      ins(%a, %b : tensor<8x96xf32>, tensor<96x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %short, %once, %own : tensor<8x8xf32>, tensor<8xf32>, tensor<8x8xf32>
}
// CHECK-LABEL: func @keeps(
//       CHECK:   linalg.matmul ins
//       CHECK:   linalg.vecmat ins
//       CHECK:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 4, 0]>}
