// RUN: tensorc-opt --split-input-file --record-target=cpu=znver4 --select-schedule %s --mlir-print-local-scope | filecheck %s

// The tasks and the tile suit an image of 32 by 32.
func.func @image(%a: tensor<1x?x?x16xf32>, %b: tensor<3x3x16x64xf32>, %c: tensor<1x?x?x64xf32>) -> tensor<1x?x?x64xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%a, %b : tensor<1x?x?x16xf32>, tensor<3x3x16x64xf32>) outs(%c : tensor<1x?x?x64xf32>) -> tensor<1x?x?x64xf32>
  return %r : tensor<1x?x?x64xf32>
}
// CHECK-LABEL: func @image(
//       CHECK:   distribution = [0, 16, 16, 32, 0, 0, 0], vector_common_parallel = [1, 1, 8, 32, 0, 0, 0]

// -----
// Along the lanes, they suit a width of 64.
func.func @lanes_along_the_width(%a: tensor<1x48x?x?xf32>, %b: tensor<8x48x3x3xf32>, %c: tensor<1x8x?x?xf32>) -> tensor<1x8x?x?xf32> {
  %r = linalg.conv_2d_nchw_fchw ins(%a, %b : tensor<1x48x?x?xf32>, tensor<8x48x3x3xf32>) outs(%c : tensor<1x8x?x?xf32>) -> tensor<1x8x?x?xf32>
  return %r : tensor<1x8x?x?xf32>
}
// CHECK-LABEL: func @lanes_along_the_width(
//       CHECK:   distribution = [0, 0, 2, 64, 0, 0, 0], vector_common_parallel = [1, 8, 1, 32, 0, 0, 0]

// -----
// One unknown axis may well be long.
func.func @sequence(%a: tensor<1x?x16xf32>, %b: tensor<3x16x64xf32>, %c: tensor<1x?x64xf32>) -> tensor<1x?x64xf32> {
  %r = linalg.conv_1d_nwc_wcf ins(%a, %b : tensor<1x?x16xf32>, tensor<3x16x64xf32>) outs(%c : tensor<1x?x64xf32>) -> tensor<1x?x64xf32>
  return %r : tensor<1x?x64xf32>
}
// CHECK-LABEL: func @sequence(
//       CHECK:   distribution = [0, 132, 0, 0, 0], vector_common_parallel = [1, 6, 64, 0, 0]

// -----
// One vector of short rows at a time.
func.func @short_rows(%a: tensor<?x3xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<?x3xf32>) outs(%b : tensor<?xf32>) dimensions = [1]
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @short_rows(
//       CHECK:   distribution = [7168, 0], vector_common_parallel = [16, 0]

// -----
// One register tile has all the rows, so it widens each weight just once.
#panels = affine_map<(j, k, lane) -> (j, k, lane)>
func.func @widened_in_the_tile(%a: tensor<4x8xf32>, %w: tensor<1x8x64xf16>, %c: tensor<4x64xf32>) -> tensor<4x64xf32> {
  %empty = tensor.empty() : tensor<1x8x64xf32>
  %wide = linalg.generic {indexing_maps = [#panels, #panels], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%w : tensor<1x8x64xf16>) outs(%empty : tensor<1x8x64xf32>) {
  ^bb0(%x: f16, %unused: f32):
    %y = arith.extf %x : f16 to f32
    linalg.yield %y : f32
  } -> tensor<1x8x64xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j floordiv 64, k, j mod 64)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %wide : tensor<4x8xf32>, tensor<1x8x64xf32>) outs(%c : tensor<4x64xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<4x64xf32>
  return %r : tensor<4x64xf32>
}
// CHECK-LABEL: func @widened_in_the_tile(
//       CHECK:   outs(%{{.+}} : tensor<1x8x64xf32>) {

// -----
// Several register tiles read each weight.
#panels = affine_map<(j, k, lane) -> (j, k, lane)>
func.func @widened_apart(%a: tensor<16x8xf32>, %w: tensor<1x8x64xf16>, %c: tensor<16x64xf32>) -> tensor<16x64xf32> {
  %empty = tensor.empty() : tensor<1x8x64xf32>
  %wide = linalg.generic {indexing_maps = [#panels, #panels], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%w : tensor<1x8x64xf16>) outs(%empty : tensor<1x8x64xf32>) {
  ^bb0(%x: f16, %unused: f32):
    %y = arith.extf %x : f16 to f32
    linalg.yield %y : f32
  } -> tensor<1x8x64xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j floordiv 64, k, j mod 64)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %wide : tensor<16x8xf32>, tensor<1x8x64xf32>) outs(%c : tensor<16x64xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<16x64xf32>
  return %r : tensor<16x64xf32>
}
// CHECK-LABEL: func @widened_apart(
//       CHECK:   outs(%{{.+}} : tensor<1x8x64xf32>) attrs = {lowering_config

// -----
// A matrix that each task computes for itself is not in memory.
func.func @computed_strips(%a: tensor<1x1025xf32>, %b: tensor<1025x4096xf32>, %c: tensor<1x4096xf32>) -> tensor<1x4096xf32> {
  %m = linalg.abs ins(%b : tensor<1025x4096xf32>) outs(%b : tensor<1025x4096xf32>) -> tensor<1025x4096xf32>
  %r = linalg.matmul ins(%a, %m : tensor<1x1025xf32>, tensor<1025x4096xf32>) outs(%c : tensor<1x4096xf32>) -> tensor<1x4096xf32>
  return %r : tensor<1x4096xf32>
}
// CHECK-LABEL: func @computed_strips(
//   CHECK-NOT:   tensorc.prefetch
//       CHECK:   return

// -----
// Strips of a matrix in memory are a page wide, and their next rows are fetched early.
func.func @pages(%a: tensor<1x1025xf32>, %b: tensor<1025x4096xf32>, %c: tensor<1x4096xf32>) -> tensor<1x4096xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<1x1025xf32>, tensor<1025x4096xf32>) outs(%c : tensor<1x4096xf32>) -> tensor<1x4096xf32>
  return %r : tensor<1x4096xf32>
}
// CHECK-LABEL: func @pages(
//       CHECK:   distribution = [0, 1024, 0]{{.+}} tensorc.prefetch = {bands = [1]}

// -----
// Half of the last cache holds this one.
func.func @half_pages(%a: tensor<1x1024xf32>, %b: tensor<1024x4096xf32>, %c: tensor<1x4096xf32>) -> tensor<1x4096xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<1x1024xf32>, tensor<1024x4096xf32>) outs(%c : tensor<1x4096xf32>) -> tensor<1x4096xf32>
  return %r : tensor<1x4096xf32>
}
// CHECK-LABEL: func @half_pages(
//       CHECK:   distribution = [0, 512, 0]
//   CHECK-NOT:   tensorc.prefetch
//       CHECK:   return
