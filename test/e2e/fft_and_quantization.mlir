// REQUIRES: long
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The expected values are NumPy's.

// The halves hold the transforms of the even and the odd samples.
func.func @last_fft_stage() {
  %stage = arith.constant 3 : index
  %real = flow.tensor.dynamic_constant dense<[
    [-3.25, -2.75, -1.25, 4.25, -0.25, 1.25, 0.25, 4.75],
    [-0.25, 3.25, -2.75, -0.25, 1.75, -0.75, 0.25, 1.75]]> : tensor<2x8xf32> -> tensor<?x?xf32>
  %imaginary = flow.tensor.dynamic_constant dense<[
    [3.75, -0.25, 2.75, 0.75, -1.0, -4.0, -0.5, 3.5],
    [1.25, -1.25, 2.75, -0.75, -3.0, 3.0, -3.5, -3.5]]> : tensor<2x8xf32> -> tensor<?x?xf32>
  %r:2 = iree_linalg_ext.fft ins(%stage : index) outs(%real, %imaginary : tensor<?x?xf32>, tensor<?x?xf32>) : tensor<?x?xf32>, tensor<?x?xf32>
  %static0 = tensor.cast %r#0 : tensor<?x?xf32> to tensor<2x8xf32>
  check.expect_almost_eq_const(%static0, dense<[
    [-3.5, -4.69454, -1.75, 3.36612, -3.0, -0.80546, -0.75, 5.13388],
    [1.5, 4.84099, -6.25, -3.96231, -2.0, 1.65901, 0.75, 3.46231]]> : tensor<2x8xf32>) : tensor<2x8xf32>
  %static1 = tensor.cast %r#1 : tensor<?x?xf32> to tensor<2x8xf32>
  check.expect_almost_eq_const(%static1, dense<[
    [2.75, -3.96231, 2.5, -5.08363, 4.75, 3.46231, 3.0, 6.58363],
    [-1.75, 1.40165, 2.5, 0.48744, 4.25, -3.90165, 3.0, -1.98744]]> : tensor<2x8xf32>) : tensor<2x8xf32>
  return
}

func.func @fft_with_twiddles() {
  %stage = arith.constant 3 : index
  %real = util.unfoldable_constant dense<[
    [-3.25, -2.75, -1.25, 4.25, -0.25, 1.25, 0.25, 4.75],
    [-0.25, 3.25, -2.75, -0.25, 1.75, -0.75, 0.25, 1.75]]> : tensor<2x8xf32>
  %imaginary = util.unfoldable_constant dense<[
    [3.75, -0.25, 2.75, 0.75, -1.0, -4.0, -0.5, 3.5],
    [1.25, -1.25, 2.75, -0.75, -3.0, 3.0, -3.5, -3.5]]> : tensor<2x8xf32>
  %cosines = util.unfoldable_constant dense<[1.0, 0.70711, 0.0, -0.70711]> : tensor<4xf32>
  %sines = util.unfoldable_constant dense<[0.0, -0.70711, -1.0, -0.70711]> : tensor<4xf32>
  %r:2 = iree_linalg_ext.fft ins(%stage, %cosines, %sines : index, tensor<4xf32>, tensor<4xf32>)
      outs(%real, %imaginary : tensor<2x8xf32>, tensor<2x8xf32>) : tensor<2x8xf32>, tensor<2x8xf32>
  check.expect_almost_eq_const(%r#0, dense<[
    [-3.5, -4.69454, -1.75, 3.36612, -3.0, -0.80546, -0.75, 5.13388],
    [1.5, 4.84099, -6.25, -3.96231, -2.0, 1.65901, 0.75, 3.46231]]> : tensor<2x8xf32>) : tensor<2x8xf32>
  check.expect_almost_eq_const(%r#1, dense<[
    [2.75, -3.96231, 2.5, -5.08363, 4.75, 3.46231, 3.0, 6.58363],
    [-1.75, 1.40165, 2.5, 0.48744, 4.25, -3.90165, 3.0, -1.98744]]> : tensor<2x8xf32>) : tensor<2x8xf32>
  return
}

// Halves round to even, and NaN gives the least value.
func.func @quantize_rows() {
  %x = util.unfoldable_constant dense<[[0.25, 0.75, -500.0, 0x7FC00000], [3.0, 5.0, 900.0, -7.0]]> : tensor<2x4xf32>
  %scales = util.unfoldable_constant dense<[0.5, 2.0]> : tensor<2xf32>
  %zeros = util.unfoldable_constant dense<[-56, 10]> : tensor<2xi8>
  %init = util.unfoldable_constant dense<0> : tensor<2x4xi8>
  %r = iree_linalg_ext.quantize_affine <indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      quant_min = 0, quant_max = 255, storage_unsigned, zp_unsigned>
      ins(%x, %scales, %zeros : tensor<2x4xf32>, tensor<2xf32>, tensor<2xi8>) outs(%init : tensor<2x4xi8>) -> tensor<2x4xi8>
  check.expect_eq_const(%r, dense<[[-56, -54, 0, 0], [12, 12, -1, 6]]> : tensor<2x4xi8>) : tensor<2x4xi8>
  return
}

func.func @dequantize_rows() {
  %x = flow.tensor.dynamic_constant dense<[[-56, -54, 0, 0], [12, 12, -1, 6]]> : tensor<2x4xi8> -> tensor<?x?xi8>
  %scales = util.unfoldable_constant dense<[0.5, 2.0]> : tensor<2xf32>
  %zeros = util.unfoldable_constant dense<[-56, 10]> : tensor<2xi8>
  %init = flow.tensor.dynamic_constant dense<0.0> : tensor<2x4xf32> -> tensor<?x?xf32>
  %r = iree_linalg_ext.dequantize_affine <indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      input_unsigned, zp_unsigned>
      ins(%x, %scales, %zeros : tensor<?x?xi8>, tensor<2xf32>, tensor<2xi8>) outs(%init : tensor<?x?xf32>) -> tensor<?x?xf32>
  %static0 = tensor.cast %r : tensor<?x?xf32> to tensor<2x4xf32>
  check.expect_almost_eq_const(%static0, dense<[[0.0, 1.0, -100.0, -100.0], [4.0, 4.0, 490.0, -8.0]]> : tensor<2x4xf32>) : tensor<2x4xf32>
  return
}

// f16 has no 32767 to clamp to.
func.func @quantize_half_floats() {
  %x = util.unfoldable_constant dense<[20000.0, -20000.0, 3.0]> : tensor<3xf16>
  %scale = arith.constant 0.5 : f16
  %init = util.unfoldable_constant dense<0> : tensor<3xi16>
  %r = iree_linalg_ext.quantize_affine <indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
      quant_min = -32768, quant_max = 32767> ins(%x, %scale : tensor<3xf16>, f16) outs(%init : tensor<3xi16>) -> tensor<3xi16>
  check.expect_eq_const(%r, dense<[32767, -32768, 6]> : tensor<3xi16>) : tensor<3xi16>
  return
}
