// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --generalize-named-ops --pack-constants --mlir-print-local-scope %s | filecheck %s

// Constants with the same elements are one weight, whatever their shapes. It is packed only if that gives them all the same bytes.

// The second product takes the same steps by two loops, so its panels hold the same bytes.
func.func @split_steps(%x: tensor<12x4xf32>, %init: tensor<12x8xf32>, %y: tensor<2x2xf32>, %z: tensor<8xf32>) -> (tensor<12x8xf32>, tensor<8xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0], [16.0, 17.0, 18.0, 19.0, 20.0, 21.0, 22.0, 23.0], [24.0, 25.0, 26.0, 27.0, 28.0, 29.0, 30.0, 31.0]]> : tensor<4x8xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x4xf32>, tensor<4x8xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %v = arith.constant dense<[[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]], [[16.0, 17.0, 18.0, 19.0, 20.0, 21.0, 22.0, 23.0], [24.0, 25.0, 26.0, 27.0, 28.0, 29.0, 30.0, 31.0]]]> : tensor<2x2x8xf32>
  %s = linalg.contract indexing_maps = [affine_map<(n, j, k) -> (j, k)>, affine_map<(n, j, k) -> (j, k, n)>, affine_map<(n, j, k) -> (n)>]
      ins(%y, %v : tensor<2x2xf32>, tensor<2x2x8xf32>) outs(%z : tensor<8xf32>) -> tensor<8xf32>
  return %r, %s : tensor<12x8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @split_steps(
//       CHECK:   tensor.empty() : tensor<2x4x4xf32>
//       CHECK:   tensor.empty() : tensor<2x2x2x4xf32>

// -----
// An axis of one changes no order.
func.func @unit_batch(%x: tensor<12x2xf32>, %init: tensor<12x8xf32>, %y: tensor<1x2xf32>, %z: tensor<1x8xf32>) -> (tensor<12x8xf32>, tensor<1x8xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]]> : tensor<2x8xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x2xf32>, tensor<2x8xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %v = arith.constant dense<[[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]]]> : tensor<1x2x8xf32>
  %s = linalg.batch_vecmat ins(%y, %v : tensor<1x2xf32>, tensor<1x2x8xf32>) outs(%z : tensor<1x8xf32>) -> tensor<1x8xf32>
  return %r, %s : tensor<12x8xf32>, tensor<1x8xf32>
}
// CHECK-LABEL: func @unit_batch(
//       CHECK:   tensor.empty() : tensor<2x2x4xf32>
//       CHECK:   tensor.empty() : tensor<1x2x2x4xf32>

// -----
func.func @unit_step(%x: tensor<12x2xf32>, %init: tensor<12x8xf32>, %y: tensor<2x1xf32>, %z: tensor<8xf32>) -> (tensor<12x8xf32>, tensor<8xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]]> : tensor<2x8xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x2xf32>, tensor<2x8xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %v = arith.constant dense<[[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]], [[8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]]]> : tensor<2x1x8xf32>
  %s = linalg.contract indexing_maps = [affine_map<(n, k, j) -> (k, j)>, affine_map<(n, k, j) -> (k, j, n)>, affine_map<(n, k, j) -> (n)>]
      ins(%y, %v : tensor<2x1xf32>, tensor<2x1x8xf32>) outs(%z : tensor<8xf32>) -> tensor<8xf32>
  return %r, %s : tensor<12x8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @unit_step(
//       CHECK:   tensor.empty() : tensor<2x2x4xf32>
//       CHECK:   tensor.empty() : tensor<2x2x1x4xf32>

// -----
// The columns are split into heads that are as wide as a panel.
func.func @one_panel_for_each_head(%x: tensor<12x2xf32>, %init: tensor<12x8xf32>, %y: tensor<2xf32>, %z: tensor<4x2xf32>) -> (tensor<12x8xf32>, tensor<4x2xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]]> : tensor<2x8xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 2, 0]>}
      ins(%x, %w : tensor<12x2xf32>, tensor<2x8xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %v = arith.constant dense<[[[0.0, 1.0], [2.0, 3.0], [4.0, 5.0], [6.0, 7.0]], [[8.0, 9.0], [10.0, 11.0], [12.0, 13.0], [14.0, 15.0]]]> : tensor<2x4x2xf32>
  %s = linalg.contract indexing_maps = [affine_map<(h, n, k) -> (k)>, affine_map<(h, n, k) -> (k, h, n)>, affine_map<(h, n, k) -> (h, n)>]
      ins(%y, %v : tensor<2xf32>, tensor<2x4x2xf32>) outs(%z : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r, %s : tensor<12x8xf32>, tensor<4x2xf32>
}
// CHECK-LABEL: func @one_panel_for_each_head(
//       CHECK:   tensor.empty() : tensor<4x2x2xf32>
//       CHECK:   tensor.empty() : tensor<4x1x2x2xf32>

// -----
func.func @two_panels_for_each_head(%x: tensor<12x2xf32>, %init: tensor<12x8xf32>, %y: tensor<2xf32>, %z: tensor<2x4xf32>) -> (tensor<12x8xf32>, tensor<2x4xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]]> : tensor<2x8xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 2, 0]>}
      ins(%x, %w : tensor<12x2xf32>, tensor<2x8xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %v = arith.constant dense<[[[0.0, 1.0, 2.0, 3.0], [4.0, 5.0, 6.0, 7.0]], [[8.0, 9.0, 10.0, 11.0], [12.0, 13.0, 14.0, 15.0]]]> : tensor<2x2x4xf32>
  %s = linalg.contract indexing_maps = [affine_map<(h, n, k) -> (k)>, affine_map<(h, n, k) -> (k, h, n)>, affine_map<(h, n, k) -> (h, n)>]
      ins(%y, %v : tensor<2xf32>, tensor<2x2x4xf32>) outs(%z : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %r, %s : tensor<12x8xf32>, tensor<2x4xf32>
}
// CHECK-LABEL: func @two_panels_for_each_head(
//       CHECK:   tensor.empty() : tensor<4x2x2xf32>
//       CHECK:   tensor.empty() : tensor<2x2x2x2xf32>

// -----
// The lanes are four elements apart in both shapes.
func.func @lanes_along_the_first_axis(%x: tensor<12x4xf32>, %init: tensor<12x8xf32>, %y: tensor<2x2xf32>, %z: tensor<8xf32>) -> (tensor<12x8xf32>, tensor<8xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0], [4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0], [12.0, 13.0, 14.0, 15.0], [16.0, 17.0, 18.0, 19.0], [20.0, 21.0, 22.0, 23.0], [24.0, 25.0, 26.0, 27.0], [28.0, 29.0, 30.0, 31.0]]> : tensor<8x4xf32>
  %r = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x4xf32>, tensor<8x4xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %v = arith.constant dense<[[[0.0, 1.0], [2.0, 3.0]], [[4.0, 5.0], [6.0, 7.0]], [[8.0, 9.0], [10.0, 11.0]], [[12.0, 13.0], [14.0, 15.0]], [[16.0, 17.0], [18.0, 19.0]], [[20.0, 21.0], [22.0, 23.0]], [[24.0, 25.0], [26.0, 27.0]], [[28.0, 29.0], [30.0, 31.0]]]> : tensor<8x2x2xf32>
  %s = linalg.contract indexing_maps = [affine_map<(n, j, k) -> (j, k)>, affine_map<(n, j, k) -> (n, j, k)>, affine_map<(n, j, k) -> (n)>]
      ins(%y, %v : tensor<2x2xf32>, tensor<8x2x2xf32>) outs(%z : tensor<8xf32>) -> tensor<8xf32>
  return %r, %s : tensor<12x8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @lanes_along_the_first_axis(
//       CHECK:   tensor.empty() : tensor<2x4x4xf32>
//       CHECK:   tensor.empty() : tensor<2x2x2x4xf32>

// -----
// Each head of six columns would have two panels, where all twelve columns have three.
func.func @heads_end_in_part_of_a_panel(%x: tensor<12x2xf32>, %init: tensor<12x12xf32>, %y: tensor<2xf32>, %z: tensor<2x6xf32>) -> (tensor<12x12xf32>, tensor<2x6xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0], [12.0, 13.0, 14.0, 15.0, 16.0, 17.0, 18.0, 19.0, 20.0, 21.0, 22.0, 23.0]]> : tensor<2x12xf32>
  // expected-decline {{another op reads the same weights, and can't take their panels}}
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x2xf32>, tensor<2x12xf32>) outs(%init : tensor<12x12xf32>) -> tensor<12x12xf32>
  %v = arith.constant dense<[[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], [6.0, 7.0, 8.0, 9.0, 10.0, 11.0]], [[12.0, 13.0, 14.0, 15.0, 16.0, 17.0], [18.0, 19.0, 20.0, 21.0, 22.0, 23.0]]]> : tensor<2x2x6xf32>
  %s = linalg.contract indexing_maps = [affine_map<(h, n, k) -> (k)>, affine_map<(h, n, k) -> (k, h, n)>, affine_map<(h, n, k) -> (h, n)>]
      ins(%y, %v : tensor<2xf32>, tensor<2x2x6xf32>) outs(%z : tensor<2x6xf32>) -> tensor<2x6xf32>
  return %r, %s : tensor<12x12xf32>, tensor<2x6xf32>
}
// CHECK-LABEL: func @heads_end_in_part_of_a_panel(
//   CHECK-NOT:   floordiv
//       CHECK:   return

// -----
// As four rows of four, the weights would keep their order.
func.func @other_rows(%x: tensor<12x2xf32>, %init: tensor<12x8xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> (tensor<12x8xf32>, tensor<4xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]]> : tensor<2x8xf32>
  // expected-decline {{another op reads the same weights, and can't take their panels}}
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x2xf32>, tensor<2x8xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %v = arith.constant dense<[[0.0, 1.0, 2.0, 3.0], [4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0], [12.0, 13.0, 14.0, 15.0]]> : tensor<4x4xf32>
  %s = linalg.vecmat ins(%y, %v : tensor<4xf32>, tensor<4x4xf32>) outs(%z : tensor<4xf32>) -> tensor<4xf32>
  return %r, %s : tensor<12x8xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @other_rows(
//   CHECK-NOT:   floordiv
//       CHECK:   return

// -----
// The batch would go outside the panels, and the steps that it came from are inside.
func.func @batch_of_steps(%x: tensor<12x4xf32>, %init: tensor<12x8xf32>, %y: tensor<2x2xf32>, %z: tensor<2x8xf32>) -> (tensor<12x8xf32>, tensor<2x8xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0], [16.0, 17.0, 18.0, 19.0, 20.0, 21.0, 22.0, 23.0], [24.0, 25.0, 26.0, 27.0, 28.0, 29.0, 30.0, 31.0]]> : tensor<4x8xf32>
  // expected-decline {{another op reads the same weights, and can't take their panels}}
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x4xf32>, tensor<4x8xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %v = arith.constant dense<[[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]], [[16.0, 17.0, 18.0, 19.0, 20.0, 21.0, 22.0, 23.0], [24.0, 25.0, 26.0, 27.0, 28.0, 29.0, 30.0, 31.0]]]> : tensor<2x2x8xf32>
  %s = linalg.batch_vecmat ins(%y, %v : tensor<2x2xf32>, tensor<2x2x8xf32>) outs(%z : tensor<2x8xf32>) -> tensor<2x8xf32>
  return %r, %s : tensor<12x8xf32>, tensor<2x8xf32>
}
// CHECK-LABEL: func @batch_of_steps(
//   CHECK-NOT:   floordiv
//       CHECK:   return

// -----
// No axis of the second shape has its elements two apart.
func.func @no_axis_for_the_lanes(%x: tensor<12x2xf32>, %init: tensor<12x8xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> (tensor<12x8xf32>, tensor<4xf32>) {
  %w = arith.constant dense<[[0.0, 1.0], [2.0, 3.0], [4.0, 5.0], [6.0, 7.0], [8.0, 9.0], [10.0, 11.0], [12.0, 13.0], [14.0, 15.0]]> : tensor<8x2xf32>
  // expected-decline {{another op reads the same weights, and can't take their panels}}
  %r = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x2xf32>, tensor<8x2xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %v = arith.constant dense<[[0.0, 1.0, 2.0, 3.0], [4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0], [12.0, 13.0, 14.0, 15.0]]> : tensor<4x4xf32>
  %s = linalg.vecmat ins(%y, %v : tensor<4xf32>, tensor<4x4xf32>) outs(%z : tensor<4xf32>) -> tensor<4xf32>
  return %r, %s : tensor<12x8xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @no_axis_for_the_lanes(
//   CHECK-NOT:   floordiv
//       CHECK:   return

// -----
// The second product sums along the panels.
func.func @lanes_would_be_reduced(%x: tensor<12x2xf32>, %init: tensor<12x8xf32>, %y: tensor<8xf32>, %z: tensor<2xf32>) -> (tensor<12x8xf32>, tensor<2xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]]> : tensor<2x8xf32>
  // expected-decline {{another op reads the same weights, and can't take their panels}}
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x2xf32>, tensor<2x8xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %s = linalg.contract indexing_maps = [affine_map<(n, k) -> (k)>, affine_map<(n, k) -> (n, k)>, affine_map<(n, k) -> (n)>]
      ins(%y, %w : tensor<8xf32>, tensor<2x8xf32>) outs(%z : tensor<2xf32>) -> tensor<2xf32>
  return %r, %s : tensor<12x8xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @lanes_would_be_reduced(
//   CHECK-NOT:   floordiv
//       CHECK:   return

// -----
// A window would straddle the panels.
func.func @lanes_under_a_window(%x: tensor<12x2xf32>, %init: tensor<12x8xf32>, %y: tensor<3xf32>, %z: tensor<14xf32>) -> (tensor<12x8xf32>, tensor<14xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]]> : tensor<2x8xf32>
  // expected-decline {{another op reads the same weights, and can't take their panels}}
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x2xf32>, tensor<2x8xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %v = arith.constant dense<[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]> : tensor<16xf32>
  %s = linalg.conv_1d ins(%v, %y : tensor<16xf32>, tensor<3xf32>) outs(%z : tensor<14xf32>) -> tensor<14xf32>
  return %r, %s : tensor<12x8xf32>, tensor<14xf32>
}
// CHECK-LABEL: func @lanes_under_a_window(
//   CHECK-NOT:   floordiv
//       CHECK:   return

// -----
func.func @weights_are_an_init(%x: tensor<12x2xf32>, %init: tensor<12x8xf32>, %y: tensor<2x3xf32>, %z: tensor<3x8xf32>) -> (tensor<12x8xf32>, tensor<2x8xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]]> : tensor<2x8xf32>
  // expected-decline {{another op reads the same weights, and can't take their panels}}
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x2xf32>, tensor<2x8xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %s = linalg.matmul ins(%y, %z : tensor<2x3xf32>, tensor<3x8xf32>) outs(%w : tensor<2x8xf32>) -> tensor<2x8xf32>
  return %r, %s : tensor<12x8xf32>, tensor<2x8xf32>
}
// CHECK-LABEL: func @weights_are_an_init(
//   CHECK-NOT:   floordiv
//       CHECK:   return

// -----
// An op can read only one input in panels.
func.func @read_twice_by_one_op(%x: tensor<12x2xf32>, %init: tensor<12x8xf32>, %z: tensor<8xf32>) -> (tensor<12x8xf32>, tensor<8xf32>) {
  %w = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]]> : tensor<2x8xf32>
  // expected-decline {{another op reads the same weights, and can't take their panels}}
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 4, 0]>}
      ins(%x, %w : tensor<12x2xf32>, tensor<2x8xf32>) outs(%init : tensor<12x8xf32>) -> tensor<12x8xf32>
  %s = linalg.contract indexing_maps = [affine_map<(n, k) -> (k, n)>, affine_map<(n, k) -> (k, n)>, affine_map<(n, k) -> (n)>]
      ins(%w, %w : tensor<2x8xf32>, tensor<2x8xf32>) outs(%z : tensor<8xf32>) -> tensor<8xf32>
  return %r, %s : tensor<12x8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @read_twice_by_one_op(
//   CHECK-NOT:   floordiv
//       CHECK:   return

// -----
func.func @packing_turned_off(%x: tensor<12x64xf32>, %init: tensor<12x56xf32>) -> tensor<12x56xf32> {
  %w = arith.constant dense<2.0> : tensor<64x56xf32>
  // expected-decline {{no register tile gains from packing them}}
  %r = linalg.matmul {tensorc.packing = false} ins(%x, %w : tensor<12x64xf32>, tensor<64x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r : tensor<12x56xf32>
}
// CHECK-LABEL: func @packing_turned_off(
//   CHECK-NOT:   floordiv
//       CHECK:   return

// -----
func.func @no_rows(%x: tensor<0x64xf32>, %init: tensor<0x56xf32>) -> tensor<0x56xf32> {
  %w = arith.constant dense<2.0> : tensor<64x56xf32>
  // expected-decline {{no register tile gains from packing them}}
  %r = linalg.matmul ins(%x, %w : tensor<0x64xf32>, tensor<64x56xf32>) outs(%init : tensor<0x56xf32>) -> tensor<0x56xf32>
  return %r : tensor<0x56xf32>
}
// CHECK-LABEL: func @no_rows(
//   CHECK-NOT:   floordiv
//       CHECK:   return

// -----
// No loop has two trips.
func.func @no_lanes(%x: tensor<1x1xf32>, %init: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %w = arith.constant dense<2.0> : tensor<1x1xf32>
  // expected-decline {{no register tile gains from packing them}}
  %r = linalg.matmul ins(%x, %w : tensor<1x1xf32>, tensor<1x1xf32>) outs(%init : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}
// CHECK-LABEL: func @no_lanes(
//   CHECK-NOT:   floordiv
//       CHECK:   return

// -----
// The lanes run along the other constant, and only that is packed.
func.func @weights_are_the_rows(%init: tensor<12x56xf32>) -> tensor<12x56xf32> {
  %a = arith.constant dense<2.0> : tensor<12x64xf32>
  %b = arith.constant dense<3.0> : tensor<64x56xf32>
  // expected-decline {{no register tile gains from packing them}}
  %r = linalg.matmul ins(%a, %b : tensor<12x64xf32>, tensor<64x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r : tensor<12x56xf32>
}
// CHECK-LABEL: func @weights_are_the_rows(
//       CHECK:   linalg.generic {{.+}} : tensor<12x64xf32>, tensor<4x64x16xf32>)
