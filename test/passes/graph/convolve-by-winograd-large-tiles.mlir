// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --convolve-by-winograd=tile=4 --mlir-print-local-scope %s | filecheck %s

// A line of a patch takes 12 fused products, and one of the sums 12 instructions.
func.func @four_by_four(%x: tensor<1x6x6x2xf32>) -> tensor<1x4x4x2xf32> {
  %w = arith.constant dense<[[[[4.0, 1.0], [4.0, 1.0]], [[-3.0, -1.0], [2.0, 1.0]], [[1.0, 4.0], [4.0, -1.0]]],
      [[[1.0, -1.0], [2.0, -2.0]], [[2.0, -2.0], [-1.0, -2.0]], [[4.0, -3.0], [2.0, 4.0]]],
      [[[-1.0, 2.0], [3.0, 4.0]], [[2.0, -2.0], [-1.0, -3.0]], [[3.0, -3.0], [4.0, 3.0]]]]> : tensor<3x3x2x2xf32>
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x4x4x2xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x6x6x2xf32>, tensor<3x3x2x2xf32>)
      outs(%init : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  return %sums : tensor<1x4x4x2xf32>
}
// CHECK-LABEL: func @four_by_four(
//       CHECK: arith.constant dense<{{.+}}> : tensor<36x2x2xf32>
//       CHECK: :36 = linalg.generic
//  CHECK-SAME: (d0, d1, d2, d3) -> (d0, d1 * 4 + 5, d2 * 4 + 5, d3)>
//       CHECK: %[[FIRST:.+]] = arith.constant 0.87890625 : f32
//  CHECK-NEXT: %[[TERM:.+]] = arith.mulf %{{.+}}, %[[FIRST]] fastmath<contract>
//  CHECK-NEXT: arith.addf %{{.+}}, %[[TERM]] fastmath<contract>
//  CHECK-NEXT: arith.constant -2.640625
//   CHECK-NOT: arith.constant 1.000000e+00
// CHECK-COUNT-143: arith.mulf
//   CHECK-NOT: arith.mulf
//       CHECK: linalg.yield
//       CHECK: :16 = linalg.generic
// CHECK-COUNT-60: arith.mulf
//   CHECK-NOT: arith.mulf
//       CHECK: linalg.yield
//       CHECK: tensor.insert_slice %{{.+}}#15 into %{{.+}}[0, 3, 3, 0] [1, 1, 1, 2] [1, 4, 4, 1]

// -----
// The points are 0, ±1/2, ±1 and ±2.
func.func @seven_points(%x: tensor<1x7x1xf32>, %init: tensor<1x4x1xf32>) -> tensor<1x4x1xf32> {
  %w = arith.constant dense<[[[-1.0]], [[-3.0]], [[1.0]], [[4.0]]]> : tensor<4x1x1xf32>
  %sums = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x7x1xf32>, tensor<4x1x1xf32>)
      outs(%init : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  return %sums : tensor<1x4x1xf32>
}
// CHECK-LABEL: func @seven_points(
//       CHECK: arith.constant dense<{{.+}}> : tensor<7x1x1xf32>
//       CHECK: :7 = linalg.generic
//       CHECK: arith.constant 5.250000e+00
//       CHECK: :4 = linalg.generic
//       CHECK: arith.constant 1.250000e-01
//       CHECK: arith.constant 8.000000e+00

// -----
// Each axis has phases of five and of four points.
func.func @most_points(%x: tensor<1x9x9x4xf32>, %init: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
    attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "", {cpu = "x86-64", native_vector_size = 8}>} {
  %w = arith.constant dense<0.5> : tensor<3x3x4x1xf32>
  %sums = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 2]> : tensor<2xi64>} ins(%x, %w : tensor<1x9x9x4xf32>, tensor<3x3x4x1xf32>)
      outs(%init : tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return %sums : tensor<1x4x4x1xf32>
}
// CHECK-LABEL: func @most_points(
//       CHECK: arith.constant dense<{{.+}}> : tensor<81x4x1xf32>
//       CHECK: :81 = linalg.generic
