// RUN: tensorc-run %s --check --quantized-math=integer
// RUN: tensorc-run %s --check --quantized-math=integer --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The image is [[1, -2, 0, 62.5], [-65, 0.5, 1.5, 0]], padded by a zero on each side, and the filters are
// [[1, -1, 2], [0, 3, 1]] / 4 and [[-128, 0, 127], [1, 1, 1]] * 2.
#id = affine_map<(a, b, c) -> (a, b, c)>
func.func @padded_convolution() {
  %x = util.unfoldable_constant dense<[[[-124, 126, -126, -1], [0, -125, -123, -126]]]> : tensor<1x2x4xi8>
  %w = arith.constant dense<[[[1, -1, 2], [0, 3, 1]], [[-128, 0, 127], [1, 1, 1]]]> : tensor<2x2x3xi8>
  %scales = arith.constant dense<[0.25, 2.0]> : tensor<2xf32>
  %bias = arith.constant dense<1.0> : tensor<1x2x4xf32>
  %point = arith.constant 130 : i32
  %scale = arith.constant 0.5 : f32
  %zero = arith.constant 0.0 : f32
  %image = linalg.map ins(%x : tensor<1x2x4xi8>) outs(%bias : tensor<1x2x4xf32>) (%q: i8, %out: f32) {
    %wide = arith.extui %q : i8 to i32
    %centred = arith.subi %wide, %point : i32
    %number = arith.sitofp %centred : i32 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %padded = tensor.pad %image low[0, 0, 1] high[0, 0, 1] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %zero : f32
  } : tensor<1x2x4xf32> to tensor<1x2x6xf32>
  %empty = tensor.empty() : tensor<2x2x3xf32>
  %filter = linalg.generic {indexing_maps = [#id, affine_map<(a, b, c) -> (a)>, #id], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%w, %scales : tensor<2x2x3xi8>, tensor<2xf32>) outs(%empty : tensor<2x2x3xf32>) {
  ^bb0(%q: i8, %s: f32, %out: f32):
    %number = arith.sitofp %q : i8 to f32
    %scaled = arith.mulf %number, %s : f32
    linalg.yield %scaled : f32
  } -> tensor<2x2x3xf32>
  %r = linalg.conv_1d_ncw_fcw ins(%padded, %filter : tensor<1x2x6xf32>, tensor<2x2x3xf32>)
      outs(%bias : tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  check.expect_eq_const(%r, dense<[[[-48.875, 2.5, 32.875, -14.625], [-636.0, -381.0, 16392.0, 4.0]]]> : tensor<1x2x4xf32>) : tensor<1x2x4xf32>
  return
}

// The row is [-3, -1, -64, 2], and its padding never wins.
func.func @padded_maxima() {
  %x = util.unfoldable_constant dense<[[[-6], [-2], [-128], [4]]]> : tensor<1x4x1xi8>
  %scale = arith.constant 0.5 : f32
  %least = arith.constant 0xFF800000 : f32
  %empty = tensor.empty() : tensor<1x4x1xf32>
  %row = linalg.map ins(%x : tensor<1x4x1xi8>) outs(%empty : tensor<1x4x1xf32>) (%q: i8, %out: f32) {
    %number = arith.sitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %padded = tensor.pad %row low[0, 1, 0] high[0, 0, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %least : f32
  } : tensor<1x4x1xf32> to tensor<1x5x1xf32>
  %window = tensor.empty() : tensor<2xf32>
  %init = linalg.fill ins(%least : f32) outs(%empty : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  %r = linalg.pooling_nwc_max ins(%padded, %window : tensor<1x5x1xf32>, tensor<2xf32>)
      outs(%init : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  check.expect_eq_const(%r, dense<[[[-3.0], [-1.0], [-1.0], [2.0]]]> : tensor<1x4x1xf32>) : tensor<1x4x1xf32>
  return
}

// Two of these products add up to more than 16 bits hold. The zero points are 1 and -2.
func.func @extreme_bytes() {
  %a = util.unfoldable_constant dense<[[-128, -128, 127, 127, -128], [127, 127, 127, 127, 127]]> : tensor<2x5xi8>
  %b = util.unfoldable_constant dense<[[-128, 1], [-128, 2], [127, 3], [127, 4], [-128, 5]]> : tensor<5x2xi8>
  %p = util.unfoldable_constant 1 : i32
  %q = arith.constant -2 : i32
  %init = arith.constant dense<7> : tensor<2x2xi32>
  %r = linalg.quantized_matmul ins(%a, %b, %p, %q : tensor<2x5xi8>, tensor<5x2xi8>, i32, i32)
      outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const(%r, dense<[[81277, -413], [-15113, 3157]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  return
}
