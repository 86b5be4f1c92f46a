// REQUIRES: long
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// RUN: tensorc-run %s --check --quantized-math=integer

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

func.func private @row_sums(%x: tensor<9x21xi32>) -> tensor<9xi32> {
  %zeros = arith.constant dense<0> : tensor<9xi32>
  %sums = linalg.reduce {arith.addi} ins(%x : tensor<9x21xi32>) outs(%zeros : tensor<9xi32>) dimensions = [1]
  return %sums : tensor<9xi32>
}

// Whole vectors of words, with tails along all three loops. As bf16, the signed bytes are exact.
func.func @words() {
  %a_init = tensor.empty() : tensor<9x37xi8>
  %a = linalg.map outs(%a_init : tensor<9x37xi8>) (%out: i8) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %position = affine.apply affine_map<(i, j) -> (i * 71 + j * 29 + 200)>(%i, %j)
    %byte = arith.index_cast %position : index to i8
    linalg.yield %byte : i8
  }
  %hidden_a = util.optimization_barrier %a : tensor<9x37xi8>
  %b_init = tensor.empty() : tensor<37x21xi8>
  %b = linalg.map outs(%b_init : tensor<37x21xi8>) (%out: i8) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %position = affine.apply affine_map<(i, j) -> (i * 53 + j * 101 + 7)>(%i, %j)
    %byte = arith.index_cast %position : index to i8
    linalg.yield %byte : i8
  }
  %hidden_b = util.optimization_barrier %b : tensor<37x21xi8>
  %zeros = arith.constant dense<0> : tensor<9x21xi32>
  %unsigned = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%hidden_a, %hidden_b : tensor<9x37xi8>, tensor<37x21xi8>) outs(%zeros : tensor<9x21xi32>) -> tensor<9x21xi32>
  %unsigned_sums = call @row_sums(%unsigned) : (tensor<9x21xi32>) -> tensor<9xi32>
  check.expect_eq_const(%unsigned_sums, dense<[12641672, 12056405, 12308002, 13100271, 12608444, 12086153, 12303446, 13169699, 11949296]> : tensor<9xi32>) : tensor<9xi32>

  %wide_a = arith.extui %hidden_a : tensor<9x37xi8> to tensor<9x37xi32>
  %mixed = linalg.matmul ins(%wide_a, %hidden_b : tensor<9x37xi32>, tensor<37x21xi8>) outs(%zeros : tensor<9x21xi32>) -> tensor<9x21xi32>
  %mixed_sums = call @row_sums(%mixed) : (tensor<9x21xi32>) -> tensor<9xi32>
  check.expect_eq_const(%mixed_sums, dense<[-9592, 20565, -95454, 1519, -5956, 21641, -63146, 42275, 27120]> : tensor<9xi32>) : tensor<9xi32>

  %float_a = arith.sitofp %hidden_a : tensor<9x37xi8> to tensor<9x37xbf16>
  %float_b = arith.sitofp %hidden_b : tensor<37x21xi8> to tensor<37x21xbf16>
  %floats:2 = util.optimization_barrier %float_a, %float_b : tensor<9x37xbf16>, tensor<37x21xbf16>
  %float_zeros = arith.constant dense<0.0> : tensor<9x21xf32>
  %product = linalg.matmul ins(%floats#0, %floats#1 : tensor<9x37xbf16>, tensor<37x21xbf16>)
      outs(%float_zeros : tensor<9x21xf32>) -> tensor<9x21xf32>
  %signed = arith.fptosi %product : tensor<9x21xf32> to tensor<9x21xi32>
  %signed_sums = call @row_sums(%signed) : (tensor<9x21xi32>) -> tensor<9xi32>
  check.expect_eq_const(%signed_sums, dense<[-59768, 17749, 66082, 5615, -45380, 35721, 30806, -78813, -55824]> : tensor<9xi32>) : tensor<9xi32>
  return
}

// Both layers share one dispatch, which gets their bounds and scales. Each then looks up a square root.
func.func @layers_with_tables() {
  %x = util.unfoldable_constant dense<[0, 9, 100, -128, -1]> : tensor<5xi8>
  %half = arith.constant 0.5 : f32
  %three = arith.constant 3.0 : f32
  %first = func.call @layer(%x, %half) : (tensor<5xi8>, f32) -> tensor<5xi8>
  %other = util.optimization_barrier %x : tensor<5xi8>
  %second = func.call @layer(%other, %three) : (tensor<5xi8>, f32) -> tensor<5xi8>
  check.expect_eq_const(%first, dense<[0, 2, 7, 8, 11]> : tensor<5xi8>) : tensor<5xi8>
  check.expect_eq_const(%second, dense<[3, 5, 15, 15, 15]> : tensor<5xi8>) : tensor<5xi8>
  return
}

func.func private @layer(%x: tensor<5xi8>, %scale: f32) -> tensor<5xi8> {
  %least = arith.constant 0.0 : f32
  %most = arith.constant 255.0 : f32
  %ones = util.unfoldable_constant dense<1.0> : tensor<5xf32>
  %empty = tensor.empty() : tensor<5xi8>
  %r = linalg.map ins(%x, %ones : tensor<5xi8>, tensor<5xf32>) outs(%empty : tensor<5xi8>) (%q: i8, %one: f32, %out: i8) {
    %number = arith.uitofp %q : i8 to f32
    %bounded = arith.maxnumf %number, %scale : f32
    %scaled = arith.mulf %bounded, %scale : f32
    %same = arith.mulf %scaled, %one : f32
    %rounded = math.roundeven %same : f32
    %above = arith.maximumf %rounded, %least : f32
    %clamped = arith.minimumf %above, %most : f32
    %stored = arith.fptoui %clamped : f32 to i8
    %loaded = arith.uitofp %stored : i8 to f32
    %root = math.sqrt %loaded : f32
    %result = arith.fptoui %root : f32 to i8
    linalg.yield %result : i8
  }
  return %r : tensor<5xi8>
}
