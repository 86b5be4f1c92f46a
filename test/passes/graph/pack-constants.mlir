// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --generalize-named-ops --pack-constants --mlir-print-local-scope %s | filecheck %s

// The last panel is partly used, and the matmul keeps its 56 columns.
func.func @weights(%x: tensor<12x64xf32>, %init: tensor<12x56xf32>) -> tensor<12x56xf32> {
  %w = arith.constant dense<2.0> : tensor<64x56xf32>
  %r = linalg.matmul ins(%x, %w : tensor<12x64xf32>, tensor<64x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r : tensor<12x56xf32>
}
// CHECK-LABEL: func @weights(
//       CHECK:   %[[W:.+]] = arith.constant dense
//       CHECK:   %[[PACKED:.+]] = linalg.generic {{.+}} -> (d1 floordiv 16, d0, d1 mod 16)>{{.+}} ins(%[[W]] : {{.+}} tensor<4x64x16xf32>)
//       CHECK:   linalg.generic {{.+}} -> (d1 floordiv 16, d2, d1 mod 16)>{{.+}} ins(%{{.+}}, %[[PACKED]] : {{.+}} tensor<12x56xf32>)

// -----
// Rows of five would leave most lanes empty, so the lanes run over the filters, which go last.
func.func @filter_of_narrow_image(%x: tensor<1x8x7x7xf32>, %init: tensor<1x32x5x5xf32>) -> tensor<1x32x5x5xf32> {
  %w = arith.constant dense<2.0> : tensor<32x8x3x3xf32>
  %r = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x8x7x7xf32>, tensor<32x8x3x3xf32>) outs(%init : tensor<1x32x5x5xf32>) -> tensor<1x32x5x5xf32>
  return %r : tensor<1x32x5x5xf32>
}
// CHECK-LABEL: func @filter_of_narrow_image(
//       CHECK:   tensor.empty() : tensor<2x8x3x3x16xf32>

// -----
// In turn: an operand that isn't constant, weights that are one panel already, and an op with its own tile sizes.
func.func @keeps(%x: tensor<12x3xf32>, %y: tensor<3x40xf32>, %wide: tensor<12x40xf32>, %narrow: tensor<12x16xf32>)
    -> (tensor<12x40xf32>, tensor<12x16xf32>, tensor<12x40xf32>) {
  %one_panel = arith.constant dense<2.0> : tensor<3x16xf32>
  %w = arith.constant dense<2.0> : tensor<3x40xf32>
  %a = linalg.matmul ins(%x, %y : tensor<12x3xf32>, tensor<3x40xf32>) outs(%wide : tensor<12x40xf32>) -> tensor<12x40xf32>
  %b = linalg.matmul ins(%x, %one_panel : tensor<12x3xf32>, tensor<3x16xf32>) outs(%narrow : tensor<12x16xf32>) -> tensor<12x16xf32>
  %c = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [5, 5, 0]>}
      ins(%x, %w : tensor<12x3xf32>, tensor<3x40xf32>) outs(%wide : tensor<12x40xf32>) -> tensor<12x40xf32>
  return %a, %b, %c : tensor<12x40xf32>, tensor<12x16xf32>, tensor<12x40xf32>
}
// CHECK-LABEL: func @keeps(
//       CHECK:   linalg.generic {{.+}} : tensor<12x3xf32>, tensor<3x40xf32>)
//       CHECK:   linalg.generic {{.+}} : tensor<12x3xf32>, tensor<3x16xf32>)
//       CHECK:   linalg.generic {{.+}} : tensor<12x3xf32>, tensor<3x40xf32>)
