// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --convolve-by-winograd=tile=2 --mlir-print-local-scope %s | filecheck %s

// Windows other than 3x3, and strides.

func.func @one_axis(%x: tensor<1x4x2xf32>, %init: tensor<1x2x1xf32>) -> tensor<1x2x1xf32> {
  %w = arith.constant dense<[[[3.0], [-4.0]], [[-3.0], [-2.0]], [[-3.0], [3.0]]]> : tensor<3x2x1xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x4x2xf32>, tensor<3x2x1xf32>)
      outs(%init : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return %sums : tensor<1x2x1xf32>
}
// CHECK-LABEL: func @one_axis(
//       CHECK: arith.constant dense<{{.+}}> : tensor<4x2x1xf32>
//   CHECK-NOT: tensor.extract_slice
//       CHECK: :4 = linalg.generic
//  CHECK-SAME: (d0, d1, d2) -> (d0, d1 * 2 + 3, d2)>
//       CHECK: %[[TILE:.+]]:2 = linalg.generic
//       CHECK: tensor.insert_slice %[[TILE]]#1 into %{{.+}}[0, 1, 0] [1, 1, 1] [1, 2, 1]

// -----
// An odd number of points leaves out infinity.
func.func @two_taps(%x: tensor<1x3x1xf32>, %init: tensor<1x2x1xf32>) -> tensor<1x2x1xf32> {
  %w = arith.constant dense<[[[3.0]], [[1.0]]]> : tensor<2x1x1xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x3x1xf32>, tensor<2x1x1xf32>)
      outs(%init : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return %sums : tensor<1x2x1xf32>
}
// CHECK-LABEL: func @two_taps(
//       CHECK: arith.constant dense<{{.+}}> : tensor<3x1x1xf32>
//       CHECK: :3 = linalg.generic
//  CHECK-NEXT: ^bb0(%[[A:[^:]+]]: f32, %[[B:[^:]+]]: f32, %[[C:[^:]+]]: f32
//  CHECK-NEXT: %[[AT_ZERO:.+]] = arith.subf %[[C]], %[[A]]
//  CHECK-NEXT: %[[AT_ONE:.+]] = arith.addf %[[C]], %[[B]]
//  CHECK-NEXT: %[[AT_MINUS_ONE:.+]] = arith.subf %[[C]], %[[B]]
//  CHECK-NEXT: linalg.yield %[[AT_ZERO]], %[[AT_ONE]], %[[AT_MINUS_ONE]]

// -----
// The longest phase. The axis with one tap has no tiles.
func.func @column_of_seven(%x: tensor<1x8x3x1xf32>, %init: tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32> {
  %w = arith.constant dense<[[[[-4.0]]], [[[-4.0]]], [[[-2.0]]], [[[-1.0]]], [[[1.0]]], [[[0.0]]], [[[-2.0]]]]> : tensor<7x1x1x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x8x3x1xf32>, tensor<7x1x1x1xf32>)
      outs(%init : tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  return %sums : tensor<1x2x3x1xf32>
}
// CHECK-LABEL: func @column_of_seven(
//       CHECK: arith.constant dense<{{.+}}> : tensor<8x1x1xf32>
//       CHECK: :8 = linalg.generic
//  CHECK-SAME: (d0, d1, d2, d3) -> (d0, d1 * 2 + 7, d2, d3)>
// The squares of the points 1/2, 1 and 2 add up to this.
//       CHECK: arith.constant 5.250000e+00
//       CHECK: %[[TILE:.+]]:2 = linalg.generic
//       CHECK: tensor.insert_slice %[[TILE]]#1 into %{{.+}}[0, 1, 0, 0] [1, 1, 3, 1] [1, 2, 1, 1]

// -----
func.func @sides_differ(%x: tensor<1x3x5x1xf32>, %init: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %w = arith.constant dense<[[[[-3.0]], [[2.0]], [[2.0]], [[-4.0]]], [[[-3.0]], [[0.0]], [[-1.0]], [[3.0]]]]> : tensor<2x4x1x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x3x5x1xf32>, tensor<2x4x1x1xf32>)
      outs(%init : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %sums : tensor<1x2x2x1xf32>
}
// CHECK-LABEL: func @sides_differ(
//       CHECK: arith.constant dense<{{.+}}> : tensor<15x1x1xf32>
//       CHECK: :15 = linalg.generic
// Five points are 0, ±5/8 and ±3/2.
//       CHECK: arith.constant -2.640625
//       CHECK: :4 = linalg.generic

// -----
func.func @three_axes(%x: tensor<1x3x3x3x1xf32>, %init: tensor<1x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32> {
  %w = arith.constant dense<[[[[[0.0]], [[-1.0]]], [[[-1.0]], [[1.0]]]], [[[[1.0]], [[-3.0]]], [[[2.0]], [[2.0]]]]]> : tensor<2x2x2x1x1xf32>
  %sums = linalg.conv_3d_ndhwc_dhwcf ins(%x, %w : tensor<1x3x3x3x1xf32>, tensor<2x2x2x1x1xf32>)
      outs(%init : tensor<1x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32>
  return %sums : tensor<1x2x2x2x1xf32>
}
// CHECK-LABEL: func @three_axes(
//       CHECK: arith.constant dense<{{.+}}> : tensor<27x1x1xf32>
//       CHECK: :27 = linalg.generic
//       CHECK: :8 = linalg.generic

// -----
// The even pixels meet two taps, in three points. The odd ones meet one tap, and need no transform.
func.func @phases_of_a_stride(%x: tensor<1x9x4xf32>, %init: tensor<1x4x1xf32>) -> tensor<1x4x1xf32> {
  %w = arith.constant dense<[[[4.0], [3.0], [-2.0], [-2.0]], [[1.0], [1.0], [2.0], [3.0]], [[-2.0], [4.0], [-4.0], [-4.0]]]> : tensor<3x4x1xf32>
  %sums = linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>} ins(%x, %w : tensor<1x9x4xf32>, tensor<3x4x1xf32>)
      outs(%init : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  return %sums : tensor<1x4x1xf32>
}
// CHECK-LABEL: func @phases_of_a_stride(
//       CHECK: arith.constant dense<{{.+}}> : tensor<5x4x1xf32>
//       CHECK: :5 = linalg.generic
//  CHECK-SAME: (d0, d1, d2) -> (d0, d1 * 4 + 4, d2)>
//  CHECK-NEXT: ^bb0(%{{[^:]+}}: f32, %[[SECOND:[^:]+]]: f32, %{{[^:]+}}: f32, %[[FOURTH:[^:]+]]: f32
//       CHECK: linalg.yield {{.+}}, %[[SECOND]], %[[FOURTH]] :
//       CHECK: :2 = linalg.generic

// -----
func.func @stride_without_a_window(%x: tensor<1x3x4x1xf32>, %init: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %w = arith.constant dense<[[[[4.0]], [[4.0]], [[-2.0]]]]> : tensor<1x3x1x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>} ins(%x, %w : tensor<1x3x4x1xf32>, tensor<1x3x1x1xf32>)
      outs(%init : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %sums : tensor<1x2x2x1xf32>
}
// CHECK-LABEL: func @stride_without_a_window(
//       CHECK: arith.constant dense<{{.+}}> : tensor<4x1x1xf32>
//       CHECK: :4 = linalg.generic
//  CHECK-SAME: (d0, d1, d2, d3) -> (d0, d1 * 2, d2 * 2 + 3, d3)>

// -----
// One channel would leave most lanes empty. Zeros complete the windows to 4x6, which are then 2x3 of four channels.
func.func @stride_becomes_channels(%x: tensor<1x1x5x7xf32>, %init: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = arith.constant dense<[[[[-3.0, -2.0, -4.0, 4.0, 1.0], [1.0, -2.0, 0.0, -3.0, 2.0], [0.0, -4.0, -2.0, 2.0, 0.0]]],
      [[[-1.0, -2.0, -4.0, 1.0, 1.0], [0.0, 4.0, 4.0, -3.0, 1.0], [1.0, -2.0, -2.0, 0.0, 2.0]]]]> : tensor<2x1x3x5xf32>
  %sums = linalg.conv_2d_nchw_fchw {strides = dense<[2, 2]> : tensor<2xi64>} ins(%x, %w : tensor<1x1x5x7xf32>, tensor<2x1x3x5xf32>)
      outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %sums : tensor<1x2x2x2xf32>
}
// CHECK-LABEL: func @stride_becomes_channels(
//       CHECK: arith.constant dense<{{.+}}> : tensor<12x4x2xf32>
//       CHECK: %[[ZERO:.+]] = arith.constant 0.000000e+00
//       CHECK: %[[PADDED:.+]] = tensor.pad %{{.+}} low[0, 0, 0, 0] high[0, 1, 1, 0]
//       CHECK: tensor.yield %[[ZERO]]
//       CHECK: %[[ROWS:.+]] = tensor.collapse_shape %[[PADDED]] {{\[}}[0], [1], [2, 3]]
//       CHECK: %[[FOLDED:.+]] = linalg.generic
//  CHECK-SAME: -> (d0 + d3, d1 * 2 + d4, d2 * 2 + d5)>
//  CHECK-SAME: ins(%[[ROWS]] :
//  CHECK-SAME: tensorc.vector_loop = 5
//       CHECK: tensor.collapse_shape %[[FOLDED]] {{\[}}[0], [1], [2], [3, 4, 5]] : tensor<1x3x4x1x2x2xf32>
//       CHECK: :12 = linalg.generic

// -----
// The stride leaves the last zero over, so the pad shrinks.
func.func @border_that_no_window_reads(%x: tensor<1x4x4xf32>, %init: tensor<1x2x1xf32>) -> tensor<1x2x1xf32> {
  %w = arith.constant dense<[[[-2.0], [2.0], [1.0], [-3.0]], [[-1.0], [3.0], [3.0], [1.0]], [[-4.0], [2.0], [-2.0], [3.0]]]> : tensor<3x4x1xf32>
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 1, 0] high[0, 1, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %zero : f32
  } : tensor<1x4x4xf32> to tensor<1x6x4xf32>
  %sums = linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>} ins(%padded, %w : tensor<1x6x4xf32>, tensor<3x4x1xf32>)
      outs(%init : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return %sums : tensor<1x2x1xf32>
}
// CHECK-LABEL: func @border_that_no_window_reads(
//  CHECK-SAME: %[[X:[^:]+]]: tensor
//   CHECK-NOT: tensor.extract_slice
//       CHECK: tensor.pad %[[X]] low[0, 1, 0] high[0, 0, 0]

// -----
func.func @pixel_that_no_window_reads(%x: tensor<1x5x4xf32>, %init: tensor<1x2x1xf32>) -> tensor<1x2x1xf32> {
  %w = arith.constant dense<[[[4.0], [-1.0], [4.0], [2.0]], [[-2.0], [3.0], [-1.0], [-4.0]], [[1.0], [3.0], [1.0], [-1.0]]]> : tensor<3x4x1xf32>
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 1, 0] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %zero : f32
  } : tensor<1x5x4xf32> to tensor<1x6x4xf32>
  %sums = linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>} ins(%padded, %w : tensor<1x6x4xf32>, tensor<3x4x1xf32>)
      outs(%init : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return %sums : tensor<1x2x1xf32>
}
// CHECK-LABEL: func @pixel_that_no_window_reads(
//       CHECK: %[[READ:.+]] = tensor.extract_slice %{{.+}}[0, 0, 0] [1, 4, 4]
//       CHECK: tensor.pad %[[READ]] low[0, 1, 0] high[0, 0, 0]

// -----
func.func @windows_read_only_the_border(%x: tensor<1x1x1xf32>, %init: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %w = arith.constant dense<[[[4.0]], [[0.0]], [[-1.0]]]> : tensor<3x1x1xf32>
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 5, 0] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %zero : f32
  } : tensor<1x1x1xf32> to tensor<1x6x1xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%padded, %w : tensor<1x6x1xf32>, tensor<3x1x1xf32>)
      outs(%init : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %sums : tensor<1x1x1xf32>
}
// CHECK-LABEL: func @windows_read_only_the_border(
//       CHECK: %[[READ:.+]] = tensor.extract_slice %{{.+}}[0, 0, 0] [1, 0, 1]
//       CHECK: tensor.pad %[[READ]] low[0, 3, 0] high[0, 1, 0]

// -----
func.func @strips_with_a_stride(%x: tensor<3x73x4xf32>, %init: tensor<3x36x1xf32>) -> tensor<3x36x1xf32> {
  %w = arith.constant dense<[[[-3.0], [-3.0], [2.0], [3.0]], [[-2.0], [1.0], [3.0], [-3.0]], [[-2.0], [0.0], [1.0], [-1.0]]]> : tensor<3x4x1xf32>
  %sums = linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>} ins(%x, %w : tensor<3x73x4xf32>, tensor<3x4x1xf32>)
      outs(%init : tensor<3x36x1xf32>) -> tensor<3x36x1xf32>
  return %sums : tensor<3x36x1xf32>
}
// CHECK-LABEL: func @strips_with_a_stride(
//       CHECK: scf.forall (%[[N:.+]], %[[W:.+]]) = (0, 0) to (3, 36) step (1, 18)
//  CHECK-NEXT: %[[START:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[W]]]
//  CHECK-NEXT: tensor.extract_slice %{{.+}}[%[[N]], %[[START]], 0] [1, 37, 4]

// -----
// The stride along the width skips pixels, so a result of no columns must not be taken to read -1 of them.
func.func @gaps_along_a_dynamic_axis(%x: tensor<1x4x?x1xf32>, %init: tensor<1x2x?x1xf32>) -> tensor<1x2x?x1xf32> {
  %w = arith.constant dense<[[[[3.0]]], [[[1.0]]], [[[2.0]]]]> : tensor<3x1x1x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf {strides = dense<[1, 2]> : tensor<2xi64>}
      ins(%x, %w : tensor<1x4x?x1xf32>, tensor<3x1x1x1xf32>) outs(%init : tensor<1x2x?x1xf32>) -> tensor<1x2x?x1xf32>
  return %sums : tensor<1x2x?x1xf32>
}
// CHECK-LABEL: func @gaps_along_a_dynamic_axis(
//       CHECK: affine.max affine_map<()[s0] -> (s0 * 2 - 1, 0)>

// -----
// Tiles of one image are always whole, so nothing is cropped.
func.func @unknown_batch(%x: tensor<?x4x2xf32>, %init: tensor<?x2x1xf32>) -> tensor<?x2x1xf32> {
  %w = arith.constant dense<[[[3.0], [-4.0]], [[-3.0], [-2.0]], [[-3.0], [3.0]]]> : tensor<3x2x1xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<?x4x2xf32>, tensor<3x2x1xf32>)
      outs(%init : tensor<?x2x1xf32>) -> tensor<?x2x1xf32>
  return %sums : tensor<?x2x1xf32>
}
// CHECK-LABEL: func @unknown_batch(
//       CHECK: %[[TILE:.+]]:2 = linalg.generic
//       CHECK: %[[RESULT:.+]] = tensor.insert_slice %[[TILE]]#1
//  CHECK-NEXT: return %[[RESULT]]

// -----
// It may be longer than the windows reach.
func.func @image_of_unknown_length(%x: tensor<1x?x2xf32>, %init: tensor<1x2x1xf32>) -> tensor<1x2x1xf32> {
  %w = arith.constant dense<[[[3.0], [-4.0]], [[-3.0], [-2.0]], [[-3.0], [3.0]]]> : tensor<3x2x1xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x?x2xf32>, tensor<3x2x1xf32>)
      outs(%init : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return %sums : tensor<1x2x1xf32>
}
// CHECK-LABEL: func @image_of_unknown_length(
//       CHECK: %[[LENGTH:.+]] = affine.min affine_map<()[s0] -> (s0, 4)>
//  CHECK-NEXT: %[[READ:.+]] = tensor.extract_slice %{{.+}}[0, 0, 0] [1, %[[LENGTH]], 2]
//       CHECK: tensor.pad %[[READ]]

// -----
// Here no results read no pixels as it is.
func.func @no_gaps_along_a_dynamic_axis(%x: tensor<1x4x?x1xf32>, %init: tensor<1x2x?x1xf32>) -> tensor<1x2x?x1xf32> {
  %w = arith.constant dense<[[[[3.0]]], [[[1.0]]], [[[2.0]]]]> : tensor<3x1x1x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf
      ins(%x, %w : tensor<1x4x?x1xf32>, tensor<3x1x1x1xf32>) outs(%init : tensor<1x2x?x1xf32>) -> tensor<1x2x?x1xf32>
  return %sums : tensor<1x2x?x1xf32>
}
// CHECK-LABEL: func @no_gaps_along_a_dynamic_axis(
//   CHECK-NOT: affine.max
//       CHECK: :4 = linalg.generic
