// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --evaluate-constants --quantize-weights="weights=int8 least-elements=32" %s | filecheck %s --check-prefixes=CHECK,INT8
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --evaluate-constants --quantize-weights="weights=int4 least-elements=32" %s | filecheck %s --check-prefixes=CHECK,INT4

// In 4 bits each block takes the number of steps that suits it best.
func.func @steps(%x: tensor<32xbf16>, %init: tensor<3xf32>) -> tensor<3xf32> {
  %w = arith.constant dense<[[0.125, 1.25, -0.875, 1.0, -0.25, -0.25, 1.875, 0.125, 0.0, 0.75, 1.125, 0.0, 0.625, -1.0, -0.375, -0.5, -1.375, -1.5, -1.625, -0.25, -0.125, -0.375, 0.125, -1.375, -0.125, 0.25, 0.75, -0.875, -0.375, -2.0, -0.5, -2.25], [-1.375, 1.125, -2.25, 0.75, 0.375, -0.25, 0.5, 0.5, 1.0, -0.25, -0.625, -0.625, -1.0, 0.0, -0.75, 1.125, -1.875, -1.125, -1.0, -2.125, 1.875, -2.375, -0.25, -0.5, 1.625, -2.0, 1.125, -0.75, -0.125, -0.625, 0.625, -1.125], [-0.125, 0.375, 1.875, -2.375, 1.5, 1.0, -0.5, 0.25, -0.5, 1.625, 0.25, -0.25, -0.25, -0.25, -0.125, -0.875, 2.0, -1.875, -3.625, -0.125, -0.125, 0.375, -0.25, -0.125, 0.375, 1.0, -0.5, -0.375, 2.0, 0.5, -1.0, 2.375]]> : tensor<3x32xbf16>
  %r = linalg.matvec ins(%w, %x : tensor<3x32xbf16>, tensor<32xbf16>) outs(%init : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @steps(
//   INT8-NEXT:   arith.constant dense<{{\[}}[7, 71, -49, 56, -14, -14, 106, 7, 0, 42, 64, 0, 35, -56, -21, -28, -78, -85, -92, -14, -7, -21, 7, -78, -7, 14, 42, -49, -21, -113, -28, -127], [-74, 60, -120, 40, 20, -13, 27, 27, 54, -13, -33, -33, -54, 0, -40, 60, -100, -60, -54, -114, 100, -127, -13, -27, 87, -107, 60, -40, -7, -33, 33, -60], [-4, 13, 66, -84, 53, 35, -18, 9, -18, 57, 9, -9, -9, -9, -4, -31, 70, -66, -127, -4, -4, 13, -9, -4, 13, 35, -18, -13, 70, 18, -35, 84]]> : tensor<3x32xi8>
//   INT8-NEXT:   arith.constant dense<{{\[}}[1.770020e-02], [1.867680e-02], [2.844240e-02]]> : tensor<3x1xbf16>
//   INT4-NEXT:   arith.constant dense<{{.+}}0.680{{.+}}, 1.811{{.+}}> : tensor<32xf32>
//   INT4-NEXT:   arith.constant dense<{{\[}}[1, 6, -3, 3, -1, -2, 7, 2, 0, 4, 7, 0, 4, -7, -4, -3, -4, -5, -4, -1, -1, -1, 3, -7, -1, 1, 4, -6, -2, -7, -3, -5], [7, -4, 5, -2, -2, 2, -2, -6, -6, 1, 3, 7, 6, 0, 6, -5, 4, 3, 2, 7, -7, 7, 5, 2, -7, 6, -5, 4, 0, 2, -3, 2], [1, -2, -5, 7, -8, -8, 2, -3, 4, -7, -1, 3, 2, 2, 1, 5, -5, 5, 7, 0, 1, -1, 5, 1, -2, -4, 3, 2, -8, -2, 6, -5]]> : tensor<3x32xi4>
//   INT4-NEXT:   arith.constant dense<{{\[}}[2.285160e-01], [-2.851560e-01], [-2.558590e-01]]> : tensor<3x1xbf16>

// -----
// One extreme gets the most negative code, and the other's is cut to the largest.
func.func @both_extremes(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense<[[31.875, -31.875, 31.875, -31.875, 31.875, -31.875, 31.875, -31.875, 31.875, -31.875, 31.875, -31.875, 31.875, -31.875, 31.875, -31.875, 255.0, -255.0, 255.0, -255.0, 255.0, -255.0, 255.0, -255.0, 255.0, -255.0, 255.0, -255.0, 255.0, -255.0, 255.0, -255.0], [255.0, -255.0, 255.0, -255.0, 255.0, -255.0, 255.0, -255.0, 255.0, -255.0, 255.0, -255.0, 255.0, -255.0, 255.0, -255.0, 31.875, -31.875, 31.875, -31.875, 31.875, -31.875, 31.875, -31.875, 31.875, -31.875, 31.875, -31.875, 31.875, -31.875, 31.875, -31.875]]> : tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @both_extremes(
//   INT8-NEXT:   arith.constant dense<{{\[}}[-16, 16, -16, 16, -16, 16, -16, 16, -16, 16, -16, 16, -16, 16, -16, 16, -128, 127, -128, 127, -128, 127, -128, 127, -128, 127, -128, 127, -128, 127, -128, 127], [-128, 127, -128, 127, -128, 127, -128, 127, -128, 127, -128, 127, -128, 127, -128, 127, -16, 16, -16, 16, -16, 16, -16, 16, -16, 16, -16, 16, -16, 16, -16, 16]]> : tensor<2x32xi8>
//   INT8-NEXT:   arith.constant dense<-2.000000e+00> : tensor<2x1xbf16>
//   INT4-NEXT:   arith.constant dense<1.000000e+00> : tensor<32xf32>
//   INT4-NEXT:   arith.constant dense<{{\[}}[-1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -7, 7, -7, 7, -7, 7, -7, 7, -7, 7, -7, 7, -7, 7, -7, 7], [-7, 7, -7, 7, -7, 7, -7, 7, -7, 7, -7, 7, -7, 7, -7, 7, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1]]> : tensor<2x32xi4>
//   INT4-NEXT:   arith.constant dense<-3.650000e+01> : tensor<2x1xbf16>

// -----
// 2^-118 is kept. Below it a scale would be subnormal.
func.func @tiny_blocks(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense<[[0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000, 0x04800000], [0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000, 0x04400000]]> : tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @tiny_blocks(
//   INT8-NEXT:   arith.constant dense<{{\[}}[-127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127, -127], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]> : tensor<2x32xi8>
//   INT8-NEXT:   arith.constant dense<{{\[}}[-2.369360e-38], [0.000000e+00]]> : tensor<2x1xbf16>
//   INT4-NEXT:   arith.constant dense<1.000000e+00> : tensor<32xf32>
//   INT4-NEXT:   arith.constant dense<{{\[}}[-7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7, -7], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]> : tensor<2x32xi4>
//   INT4-NEXT:   arith.constant dense<{{\[}}[-4.290550e-37], [0.000000e+00]]> : tensor<2x1xbf16>

// -----
// Their squares overflow, so all levels are 1.
func.func @huge_weights(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense<[[1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30], [2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30, 2.0e30, 1.0e30]]> : tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @huge_weights(
//   INT8-NEXT:   arith.constant dense<{{\[}}[-64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127], [-127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64, -127, -64]]> : tensor<2x32xi8>
//   INT8-NEXT:   arith.constant dense<-1.570640e+28> : tensor<2x1xbf16>
//   INT4-NEXT:   arith.constant dense<1.000000e+00> : tensor<32xf32>
//   INT4-NEXT:   arith.constant dense<{{\[}}[-4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8], [-8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4, -8, -4]]> : tensor<2x32xi4>
//   INT4-NEXT:   arith.constant dense<-2.500640e+29> : tensor<2x1xbf16>

// -----
// No level is under a sixteenth.
func.func @narrow_levels(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense<[[1.0, 0.015625, 0.0078125, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [-1.0, 0.03125, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]]> : tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @narrow_levels(
//   INT8-NEXT:   arith.constant dense<{{\[}}[-127, -2, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [-127, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]> : tensor<2x32xi8>
//   INT8-NEXT:   arith.constant dense<{{\[}}[-7.873530e-03], [7.873530e-03]]> : tensor<2x1xbf16>
//   INT4-NEXT:   arith.constant dense<{{.+}}5.655{{.+}}, 6.250{{.+}}> : tensor<32xf32>
//   INT4-NEXT:   arith.constant dense<{{\[}}[-8, -5, -6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [6, -8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]> : tensor<2x32xi4>
//   INT4-NEXT:   arith.constant dense<{{\[}}[-2.185060e-02], [-2.844240e-02]]> : tensor<2x1xbf16>

// -----
// Half of the largest f16 can be looked up.
func.func @half_of_f16(%x: tensor<32xf16>, %init: tensor<1xf32>) -> tensor<1xf32> {
  %w = arith.constant dense<[[1.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0, 32752.0]]> : tensor<1x32xf16>
  %r = linalg.matvec ins(%w, %x : tensor<1x32xf16>, tensor<32xf16>) outs(%init : tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
// CHECK-LABEL: func @half_of_f16(
//   INT8-NEXT:   arith.constant {{.+}} : tensor<1x32xi8>

// -----
// With levels, the weights are only ever computed in f32.
func.func @over_half_of_f16(%x: tensor<32xf16>, %init: tensor<1xf32>) -> tensor<1xf32> {
  %w = arith.constant dense<[[60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0, 60000.0, 59008.0]]> : tensor<1x32xf16>
  %r = linalg.matvec ins(%w, %x : tensor<1x32xf16>, tensor<32xf16>) outs(%init : tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
// CHECK-LABEL: func @over_half_of_f16(
//   INT8-NEXT:   arith.constant {{.+}} : tensor<1x32xf16>
//   INT4-NEXT:   arith.constant {{.+}} : tensor<32xf32>
//   INT4-NEXT:   arith.constant {{.+}} : tensor<1x32xi4>

// -----
// Divided by their levels, both blocks have the same scale.
func.func @levels_of_two_axes(%x: tensor<2x32xf32>, %init: tensor<1xf32>) -> tensor<1xf32> {
  %w = arith.constant dense<[[[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0], [3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0]]]> : tensor<1x2x32xf32>
  %r = linalg.contract indexing_maps = [affine_map<(n, i, j) -> (i, j)>, affine_map<(n, i, j) -> (n, i, j)>, affine_map<(n, i, j) -> (n)>]
      ins(%x, %w : tensor<2x32xf32>, tensor<1x2x32xf32>) outs(%init : tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
// CHECK-LABEL: func @levels_of_two_axes(
//   INT8-NEXT:   arith.constant dense<-127> : tensor<1x2x32xi8>
//   INT8-NEXT:   arith.constant dense<{{\[\[}}[-7.873530e-03], [-2.355960e-02]]]> : tensor<1x2x1xbf16>
//   INT4-NEXT:   arith.constant dense<{{.+}}0.447{{.+}}, 1.341{{.+}}> : tensor<2x32xf32>
//   INT4-NEXT:   arith.constant dense<-7> : tensor<1x2x32xi4>
//   INT4-NEXT:   arith.constant dense<-3.203130e-01> : tensor<1x2x1xbf16>

// -----
// Of more than 512 rows every second one is measured, and those are flat.
func.func @sampled_rows(%x: tensor<32xf32>, %init: tensor<513xf32>) -> tensor<513xf32> {
  %w_empty = tensor.empty() : tensor<513x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} outs(%w_empty : tensor<513x32xf32>) {
  ^bb0(%unused: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = affine.apply affine_map<(i, j) -> ((i mod 2) * j + 1)>(%i, %j)
    %integer = arith.index_cast %at : index to i32
    %number = arith.sitofp %integer : i32 to f32
    %root = math.sqrt %number : f32
    linalg.yield %root : f32
  } -> tensor<513x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<513x32xf32>, tensor<32xf32>) outs(%init : tensor<513xf32>) -> tensor<513xf32>
  return %r : tensor<513xf32>
}
// CHECK-LABEL: func @sampled_rows(
//   INT4-NEXT:   arith.constant dense<1.000000e+00> : tensor<32xf32>
//   INT4-NEXT:   arith.constant dense<"0x090909

// -----
// The last columns are a piece of their own, and only the last two are larger.
func.func @several_pieces(%x: tensor<32xbf16>, %init: tensor<8200xf32>) -> tensor<8200xf32> {
  %w_empty = tensor.empty() : tensor<32x8200xbf16>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} outs(%w_empty : tensor<32x8200xbf16>) {
  ^bb0(%unused: bf16):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = affine.apply affine_map<(i, j) -> (j floordiv 8198 * 8 + 1)>(%i, %j)
    %integer = arith.index_cast %at : index to i32
    %number = arith.sitofp %integer : i32 to f32
    %root = math.sqrt %number : f32
    %element = arith.truncf %root : f32 to bf16
    linalg.yield %element : bf16
  } -> tensor<32x8200xbf16>
  %r = linalg.vecmat ins(%x, %w : tensor<32xbf16>, tensor<32x8200xbf16>) outs(%init : tensor<8200xf32>) -> tensor<8200xf32>
  return %r : tensor<8200xf32>
}
// CHECK-LABEL: func @several_pieces(
//   INT8-NEXT:   arith.constant dense<-127> : tensor<32x8200xi8>
//   INT8-NEXT:   01BC01BCC1BCC1BC"> : tensor<1x8200xbf16>
//        INT4:   arith.constant dense<-7> : tensor<32x8200xi4>
//   INT4-NEXT:   12BE12BEDBBEDBBE"> : tensor<1x8200xbf16>
