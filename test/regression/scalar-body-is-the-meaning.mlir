// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// Casts, signedness, widths and special values in a body survive every transform.

// A product of i1 matrices adds with `or`; adding modulo 2 would lose the pairs with an even number of paths.
func.func @reachability_in_two_steps() {
  %edges = util.unfoldable_constant dense<[[false, true, true, false, false], [false, false, false, true, true],
      [false, false, false, true, false], [true, true, true, true, false],
      [false, false, false, false, false]]> : tensor<5x5xi1>
  %none_value = arith.constant false
  %none_empty = tensor.empty() : tensor<5x5xi1>
  %none = linalg.fill ins(%none_value : i1) outs(%none_empty : tensor<5x5xi1>) -> tensor<5x5xi1>
  %paths = linalg.matmul
      ins(%edges, %edges : tensor<5x5xi1>, tensor<5x5xi1>) outs(%none : tensor<5x5xi1>) -> tensor<5x5xi1>
  check.expect_eq_const(%paths, dense<[[false, false, false, true, true], [true, true, true, true, false],
      [true, true, true, true, false], [true, true, true, true, true],
      [false, false, false, false, false]]> : tensor<5x5xi1>) : tensor<5x5xi1>
  %all = util.unfoldable_constant dense<true> : tensor<2x512xi1>
  %column = util.unfoldable_constant dense<true> : tensor<512xi1>
  %no_value = arith.constant false
  %no_empty = tensor.empty() : tensor<2xi1>
  %no = linalg.fill ins(%no_value : i1) outs(%no_empty : tensor<2xi1>) -> tensor<2xi1>
  %any = linalg.matvec ins(%all, %column : tensor<2x512xi1>, tensor<512xi1>) outs(%no : tensor<2xi1>) -> tensor<2xi1>
  check.expect_eq_const(%any, dense<true> : tensor<2xi1>) : tensor<2xi1>
  return
}

// Each operand of a convolution keeps its own extension, so bytes above 127 differ between the two.
func.func @signed_image_by_unsigned_filter() {
  %image = util.unfoldable_constant dense<[[43, 78, -123, 78, -8, 3, 33], [-55, 122, -115, -57, -30, 18, -24],
      [-95, -117, -128, -116, -90, 127, -80], [39, 64, -68, -56, -17, -61, 121]]> : tensor<4x7xi8>
  %filter = util.unfoldable_constant dense<[[200, 3], [255, 128]]> : tensor<2x2xi8>
  %zeros_value = arith.constant 0 : i32
  %zeros_empty = tensor.empty() : tensor<3x6xi32>
  %zeros = linalg.fill ins(%zeros_value : i32) outs(%zeros_empty : tensor<3x6xi32>) -> tensor<3x6xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i + k, j + l)>,
                       affine_map<(i, j, k, l) -> (k, l)>,
                       affine_map<(i, j, k, l) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%image, %filter : tensor<4x7xi8>, tensor<2x2xi8>) outs(%zeros : tensor<3x6xi32>) {
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %signed = arith.extsi %a : i8 to i32
    %unsigned = arith.extui %b : i8 to i32
    %product = arith.muli %signed, %unsigned : i32
    %sum = arith.addi %acc, %product : i32
    linalg.yield %sum : i32
  } -> tensor<3x6xi32>
  check.expect_eq_const(%r, dense<[[10425, 31621, -60987, -2799, -6937, 2217],
      [-49835, -22164, -70659, -52590, -12640, 25673],
      [-1214, -16168, -50456, -39926, -29762, 25093]]> : tensor<3x6xi32>) : tensor<3x6xi32>
  return
}

// A truncation followed by an extension is not the identity: it rounds ties to even, overflows and underflows.
func.func @fused_casts_still_round() {
  %x = util.unfoldable_constant dense<[2049.0, 2051.0, 257.0, 259.0, 65519.0, 65520.0, -100000.0, 1.0e-08,
      1.0004883]> : tensor<9xf32>
  %wide = tensor.empty() : tensor<9xf32>
  %half_empty = tensor.empty() : tensor<9xf16>
  %half = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<9xf32>) outs(%half_empty : tensor<9xf16>) {
  ^bb0(%a: f32, %out: f16):
    %b = arith.truncf %a : f32 to f16
    linalg.yield %b : f16
  } -> tensor<9xf16>
  %half_back = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%half : tensor<9xf16>) outs(%wide : tensor<9xf32>) {
  ^bb0(%a: f16, %out: f32):
    %b = arith.extf %a : f16 to f32
    linalg.yield %b : f32
  } -> tensor<9xf32>
  check.expect_eq_const(%half_back, dense<[2048.0, 2052.0, 257.0, 259.0, 65504.0, 0x7F800000, 0xFF800000, 0.0,
      1.0]> : tensor<9xf32>) : tensor<9xf32>
  %brain_empty = tensor.empty() : tensor<9xbf16>
  %brain = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<9xf32>) outs(%brain_empty : tensor<9xbf16>) {
  ^bb0(%a: f32, %out: bf16):
    %b = arith.truncf %a : f32 to bf16
    linalg.yield %b : bf16
  } -> tensor<9xbf16>
  %brain_back = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%brain : tensor<9xbf16>) outs(%wide : tensor<9xf32>) {
  ^bb0(%a: bf16, %out: f32):
    %b = arith.extf %a : bf16 to f32
    linalg.yield %b : f32
  } -> tensor<9xf32>
  check.expect_eq_const(%brain_back, dense<[2048.0, 2048.0, 256.0, 260.0, 65536.0, 65536.0, -99840.0, 1.0011718e-08,
      1.0]> : tensor<9xf32>) : tensor<9xf32>
  return
}

// Going through f32 would overflow at 300, and lose the digits that the tolerance asks for.
func.func @softplus_in_f64() {
  %x = util.unfoldable_constant dense<[300.0, -3.25, 0.1, 700.5, 2.0]> : tensor<5xf64>
  %empty = tensor.empty() : tensor<5xf64>
  %one = arith.constant 1.0 : f64
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<5xf64>) outs(%empty : tensor<5xf64>) {
  ^bb0(%a: f64, %out: f64):
    %e = math.exp %a : f64
    %s = arith.addf %e, %one : f64
    %l = math.log %s : f64
    linalg.yield %l : f64
  } -> tensor<5xf64>
  check.expect_almost_eq_const(%r, dense<[300.0, 0.03804137168778304, 0.744396660073571, 700.5,
      2.1269280110429727]> : tensor<5xf64>, atol 1.0e-12) : tensor<5xf64>
  return
}

// exp(y * log(x)) is NaN for a negative base and for 0 to the power 0, where powf has a value.
func.func @whole_powers() {
  %x = util.unfoldable_constant dense<[-2.0, -2.0, -0.5, 0.0, 0.0, -1.0, -3.0]> : tensor<7xf32>
  %y = util.unfoldable_constant dense<[3.0, 4.0, -3.0, 0.0, 2.0, 1001.0, 0.0]> : tensor<7xf32>
  %empty = tensor.empty() : tensor<7xf32>
  %three = arith.constant 3.0 : f32
  %varying, %cubes = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %y : tensor<7xf32>, tensor<7xf32>) outs(%empty, %empty : tensor<7xf32>, tensor<7xf32>) {
  ^bb0(%a: f32, %b: f32, %out0: f32, %out1: f32):
    %p = math.powf %a, %b : f32
    %q = math.powf %a, %three : f32
    linalg.yield %p, %q : f32, f32
  } -> (tensor<7xf32>, tensor<7xf32>)
  check.expect_almost_eq_const(%varying, dense<[-8.0, 16.0, -8.0, 1.0, 0.0, -1.0, 1.0]> : tensor<7xf32>,
      atol 1.0e-4) : tensor<7xf32>
  check.expect_almost_eq_const(%cubes, dense<[-8.0, -8.0, -0.125, 0.0, 0.0, -1.0, -27.0]> : tensor<7xf32>,
      atol 1.0e-4) : tensor<7xf32>
  return
}

// Rounding a quotient by first adding to or negating the dividend overflows at the ends of the range.
func.func @rounded_quotients_of_extremes() {
  %x = util.unfoldable_constant dense<[-128, -128, -128, -128, 127, 127, 127, 127, -127, 0, 1]> : tensor<11xi8>
  %y = util.unfoldable_constant dense<[3, -3, 127, -128, 2, -2, -128, 127, -1, -5, -128]> : tensor<11xi8>
  %empty = tensor.empty() : tensor<11xi8>
  %up, %down = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %y : tensor<11xi8>, tensor<11xi8>) outs(%empty, %empty : tensor<11xi8>, tensor<11xi8>) {
  ^bb0(%a: i8, %b: i8, %out0: i8, %out1: i8):
    %c = arith.ceildivsi %a, %b : i8
    %f = arith.floordivsi %a, %b : i8
    linalg.yield %c, %f : i8, i8
  } -> (tensor<11xi8>, tensor<11xi8>)
  check.expect_eq_const(%up, dense<[-42, 43, -1, 1, 64, -63, 0, 1, 127, 0, 0]> : tensor<11xi8>) : tensor<11xi8>
  check.expect_eq_const(%down, dense<[-43, 42, -2, 1, 63, -64, -1, 1, 127, 0, -1]> : tensor<11xi8>) : tensor<11xi8>
  return
}

// Rows of i4 with an odd length start in the middle of a byte if packed, as does a slice at an odd offset.
func.func @nibbles_at_odd_offsets() {
  %x = util.unfoldable_constant dense<[[-6, 6, 4], [5, -7, -2], [2, -1, 2], [2, 2, -8], [7, 0, 6]]> : tensor<5x3xi4>
  %empty = tensor.empty() : tensor<3x5xi4>
  %t = linalg.transpose ins(%x : tensor<5x3xi4>) outs(%empty : tensor<3x5xi4>) permutation = [1, 0]
  %part = tensor.extract_slice %t[1, 1] [2, 3] [1, 1] : tensor<3x5xi4> to tensor<2x3xi4>
  %r = arith.extsi %part : tensor<2x3xi4> to tensor<2x3xi32>
  check.expect_eq_const(%r, dense<[[-7, -1, 2], [-2, 2, -8]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}
