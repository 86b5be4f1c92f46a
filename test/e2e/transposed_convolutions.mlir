// REQUIRES: long
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// Each expected value is from NumPy: every element of the image adds its products to the positions that it reaches.
// A result with a bias has over 256 bytes, or its init would be evaluated to a constant and the op left whole.

// Four phases, each with 2x2 taps.
func.func @overlapping_taps() {
  %x = util.unfoldable_constant dense<
    [[[[3.0, -4.0, -3.0], [-2.0, -3.0, 3.0]], [[3.0, 1.0, -4.0], [-4.0, -2.0, -1.0]]]]
  > : tensor<1x2x2x3xf32>
  %w = arith.constant dense<
    [[[[1.0, 0.0, -2.0, -2.0], [1.0, 2.0, -3.0, -3.0], [0.0, -1.0, 3.0, 0.0], [-1.0, 0.0, 1.0, 1.0]], [[-2.0, 2.0,
    2.0, 3.0], [2.0, -2.0, -1.0, 1.0], [1.0, 1.0, 3.0, -1.0], [3.0, -3.0, -3.0, 3.0]]], [[[3.0, -1.0, -3.0, -1.0],
    [-3.0, 3.0, 1.0, 1.0], [-2.0, 0.0, -2.0, 2.0], [0.0, -3.0, -2.0, 1.0]], [[0.0, -1.0, -2.0, -3.0], [1.0, 1.0, 0.0,
    3.0], [3.0, -2.0, 1.0, 1.0], [-2.0, -1.0, 0.0, 2.0]]], [[[-1.0, 2.0, 1.0, -2.0], [-1.0, 2.0, 2.0, 1.0], [-3.0,
    1.0, -2.0, 2.0], [3.0, 0.0, 3.0, 2.0]], [[-1.0, 3.0, -1.0, -3.0], [1.0, 2.0, 1.0, -1.0], [3.0, 0.0, -1.0, -2.0],
    [-2.0, 1.0, 2.0, -1.0]]]]
  > : tensor<3x2x4x4xf32>
  %gap = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x7x9xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<1x2x7x9xf32>) -> tensor<1x2x7x9xf32>
  %spread = tensor.insert_slice %x into %gaps[0, 0, 2, 2] [1, 2, 2, 3] [1, 1, 2, 2]
    : tensor<1x2x2x3xf32> into tensor<1x2x7x9xf32>
  %out = tensor.empty() : tensor<1x3x4x6xf32>
  %bias = arith.constant dense<[60.0, 70.0, 20.0]> : tensor<3xf32>
  %init = linalg.broadcast ins(%bias : tensor<3xf32>) outs(%out : tensor<1x3x4x6xf32>) dimensions = [0, 2, 3]
  %y = linalg.conv_2d_nchw_fchw ins(%spread, %w : tensor<1x2x7x9xf32>, tensor<3x2x4x4xf32>)
    outs(%init : tensor<1x3x4x6xf32>) -> tensor<1x3x4x6xf32>
  check.expect_eq_const(%y, dense<
    [[[[78.0, 59.0, 54.0, 69.0, 40.0, 59.0], [58.0, 76.0, 73.0, 61.0, 74.0, 65.0], [42.0, 77.0, 48.0, 58.0, 56.0,
    48.0], [70.0, 71.0, 61.0, 48.0, 45.0, 68.0]], [[67.0, 57.0, 82.0, 58.0, 83.0, 78.0], [77.0, 84.0, 74.0, 56.0,
    78.0, 49.0], [55.0, 65.0, 85.0, 97.0, 68.0, 79.0], [68.0, 51.0, 69.0, 59.0, 80.0, 78.0]], [[11.0, 13.0, 27.0,
    18.0, 45.0, 17.0], [15.0, 19.0, 2.0, 20.0, 17.0, 5.0], [28.0, 36.0, 11.0, 38.0, 22.0, 5.0], [12.0, 7.0, 10.0,
    14.0, 26.0, 24.0]]]]
  > : tensor<1x3x4x6xf32>) : tensor<1x3x4x6xf32>
  return
}

// Channels last. No two elements reach one position, so all phases are one product.
func.func @taps_that_tile() {
  %x = util.unfoldable_constant dense<
    [[[[-2.0, -1.0, -3.0], [0.0, -3.0, 3.0]], [[1.0, 1.0, -3.0], [-1.0, 4.0, -4.0]]]]
  > : tensor<1x2x2x3xf32>
  %w = arith.constant dense<
    [[[[2.0, 1.0, 3.0], [3.0, 2.0, 0.0], [-2.0, -3.0, 1.0]], [[-2.0, 0.0, 0.0], [0.0, 3.0, -1.0], [3.0, -2.0, -3.0]],
    [[2.0, 3.0, -3.0], [-2.0, -3.0, 2.0], [3.0, -2.0, -2.0]]], [[[-1.0, 1.0, -3.0], [-2.0, 0.0, 0.0], [3.0, 2.0,
    2.0]], [[0.0, 2.0, -1.0], [2.0, -1.0, 3.0], [1.0, -2.0, 0.0]], [[3.0, -1.0, -1.0], [1.0, -3.0, 3.0], [3.0, 1.0,
    3.0]]]]
  > : tensor<2x3x3x3xf32>
  %gap = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x5x8x3xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<1x5x8x3xf32>) -> tensor<1x5x8x3xf32>
  %spread = tensor.insert_slice %x into %gaps[0, 1, 2, 0] [1, 2, 2, 3] [1, 2, 3, 1]
    : tensor<1x2x2x3xf32> into tensor<1x5x8x3xf32>
  %out = tensor.empty() : tensor<1x4x6x3xf32>
  %bias = arith.constant dense<[60.0, 70.0, 10.0]> : tensor<3xf32>
  %init = linalg.broadcast ins(%bias : tensor<3xf32>) outs(%out : tensor<1x4x6x3xf32>) dimensions = [0, 1, 2]
  %y = linalg.conv_2d_nhwc_hwcf ins(%spread, %w : tensor<1x5x8x3xf32>, tensor<2x3x3x3xf32>)
    outs(%init : tensor<1x4x6x3xf32>) -> tensor<1x4x6x3xf32>
  check.expect_eq_const(%y, dense<
    [[[[44.0, 72.0, 0.0], [55.0, 73.0, 9.0], [55.0, 62.0, 10.0], [66.0, 82.0, 10.0], [57.0, 67.0, 1.0], [75.0, 76.0,
    16.0]], [[49.0, 73.0, 20.0], [55.0, 73.0, 20.0], [59.0, 75.0, 1.0], [75.0, 73.0, -2.0], [69.0, 55.0, 4.0], [45.0,
    55.0, 13.0]], [[55.0, 63.0, 3.0], [59.0, 77.0, 12.0], [48.0, 65.0, 1.0], [49.0, 55.0, 11.0], [64.0, 72.0, 23.0],
    [41.0, 61.0, 5.0]], [[51.0, 76.0, 15.0], [49.0, 79.0, 18.0], [71.0, 82.0, 10.0], [38.0, 63.0, 29.0], [50.0, 90.0,
    18.0], [78.0, 89.0, 3.0]]]]
  > : tensor<1x4x6x3xf32>) : tensor<1x4x6x3xf32>
  return
}

// The phases have one tap and two, and the last period is cut short.
func.func @uneven_phases_of_dynamic_size() {
  %x = flow.tensor.dynamic_constant dense<[[[-2.0, 2.0, 1.0, -1.0, -3.0], [1.0, -4.0, 2.0, 3.0, 2.0]]]> : tensor<1x2x5xf32> -> tensor<1x2x?xf32>
  %axis0 = arith.constant 2 : index
  %n0 = tensor.dim %x, %axis0 : tensor<1x2x?xf32>
  %z0 = affine.apply affine_map<(n) -> (n * 2 + 1)>(%n0)
  %y0 = affine.apply affine_map<(n) -> (n - 2)>(%z0)
  %w = arith.constant dense<
    [[[-3.0, 0.0, -1.0], [0.0, 1.0, -2.0]], [[-3.0, 0.0, 1.0], [-3.0, 3.0, 0.0]], [[3.0, 0.0, 2.0], [2.0, 0.0, -1.0]]]
  > : tensor<3x2x3xf32>
  %gap = arith.constant 0.0 : f32
  %empty = tensor.empty(%z0) : tensor<1x2x?xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<1x2x?xf32>) -> tensor<1x2x?xf32>
  %spread = tensor.insert_slice %x into %gaps[0, 0, 1] [1, 2, %n0] [1, 1, 2]
    : tensor<1x2x?xf32> into tensor<1x2x?xf32>
  %out = tensor.empty(%y0) : tensor<1x3x?xf32>
  %bias = arith.constant dense<[60.0, 10.0, 50.0]> : tensor<3xf32>
  %init = linalg.broadcast ins(%bias : tensor<3xf32>) outs(%out : tensor<1x3x?xf32>) dimensions = [0, 2]
  %y = linalg.conv_1d_ncw_fcw ins(%spread, %w : tensor<1x2x?xf32>, tensor<3x2x3xf32>)
    outs(%init : tensor<1x3x?xf32>) -> tensor<1x3x?xf32>
  %expected = flow.tensor.dynamic_constant dense<
    [[[61.0, 72.0, 56.0, 49.0, 62.0, 52.0, 63.0, 62.0, 62.0], [13.0, 15.0, -2.0, 17.0, 16.0, 0.0, 19.0, 1.0, 16.0],
    [50.0, 54.0, 50.0, 48.0, 50.0, 52.0, 50.0, 45.0, 50.0]]]
  > : tensor<1x3x9xf32> -> tensor<1x3x?xf32>
  check.expect_eq(%y, %expected) : tensor<1x3x?xf32>
  return
}

// Every other phase meets no element, and keeps the bias.
func.func @dilated_with_bare_phases() {
  %x = util.unfoldable_constant dense<[[[0.0, -4.0], [-3.0, 2.0], [-3.0, 2.0]]]> : tensor<1x3x2xf32>
  %w = arith.constant dense<
    [[[-1.0, -1.0, 0.0, 3.0, 3.0], [-1.0, 2.0, -1.0, 2.0, 2.0]], [[3.0, -3.0, -3.0, 2.0, -3.0], [3.0, -1.0, 0.0, 2.0,
    2.0]], [[-1.0, -1.0, -3.0, 0.0, 2.0], [-3.0, 0.0, -3.0, -3.0, -3.0]]]
  > : tensor<3x2x5xf32>
  %gap = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x17x2xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<1x17x2xf32>) -> tensor<1x17x2xf32>
  %spread = tensor.insert_slice %x into %gaps[0, 4, 0] [1, 3, 2] [1, 4, 1]
    : tensor<1x3x2xf32> into tensor<1x17x2xf32>
  %out = tensor.empty() : tensor<1x13x5xf32>
  %bias = arith.constant dense<[70.0, 80.0, 70.0, 60.0, 30.0]> : tensor<5xf32>
  %init = linalg.broadcast ins(%bias : tensor<5xf32>) outs(%out : tensor<1x13x5xf32>) dimensions = [0, 1]
  %y = linalg.conv_1d_nwc_wcf {dilations = dense<[2]> : tensor<1xi64>} ins(%spread, %w : tensor<1x17x2xf32>, tensor<3x2x5xf32>)
    outs(%init : tensor<1x13x5xf32>) -> tensor<1x13x5xf32>
  check.expect_eq_const(%y, dense<
    [[[82.0, 80.0, 82.0, 72.0, 42.0], [70.0, 80.0, 70.0, 60.0, 30.0], [58.0, 84.0, 70.0, 52.0, 22.0], [70.0, 80.0,
    70.0, 60.0, 30.0], [71.0, 75.0, 77.0, 46.0, 10.0], [70.0, 80.0, 70.0, 60.0, 30.0], [67.0, 87.0, 79.0, 58.0, 43.0],
    [70.0, 80.0, 70.0, 60.0, 30.0], [68.0, 90.0, 71.0, 49.0, 13.0], [70.0, 80.0, 70.0, 60.0, 30.0], [67.0, 87.0, 79.0,
    58.0, 43.0], [70.0, 80.0, 70.0, 60.0, 30.0], [71.0, 87.0, 68.0, 55.0, 25.0]]]
  > : tensor<1x13x5xf32>) : tensor<1x13x5xf32>
  return
}

// Only the depth and the width are spread out.
func.func @volume() {
  %x = util.unfoldable_constant dense<
    [[[[[0.0, 0.0], [3.0, -1.0]], [[-1.0, -2.0], [0.0, 1.0]]], [[[0.0, -2.0], [0.0, 1.0]], [[-3.0, 1.0], [2.0,
    -4.0]]]]]
  > : tensor<1x2x2x2x2xf32>
  %w = arith.constant dense<
    [[[[[1.0, 0.0, 3.0], [-1.0, -1.0, 1.0]], [[3.0, -3.0, -3.0], [-2.0, -1.0, 0.0]]], [[[0.0, -1.0, 3.0], [1.0, -2.0,
    -1.0]], [[-2.0, -2.0, 2.0], [3.0, 0.0, -2.0]]]]]
  > : tensor<1x2x2x2x3xf32>
  %gap = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x2x5x4x7xf32>
  %gaps = linalg.fill ins(%gap : f32) outs(%empty : tensor<1x2x5x4x7xf32>) -> tensor<1x2x5x4x7xf32>
  %spread = tensor.insert_slice %x into %gaps[0, 0, 1, 1, 2] [1, 2, 2, 2, 2] [1, 1, 2, 1, 2]
    : tensor<1x2x2x2x2xf32> into tensor<1x2x5x4x7xf32>
  %out = tensor.empty() : tensor<1x1x4x3x5xf32>
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<1x1x4x3x5xf32>) -> tensor<1x1x4x3x5xf32>
  %y = linalg.conv_3d_ncdhw_fcdhw ins(%spread, %w : tensor<1x2x5x4x7xf32>, tensor<1x2x2x2x3xf32>)
    outs(%init : tensor<1x1x4x3x5xf32>) -> tensor<1x1x4x3x5xf32>
  check.expect_eq_const(%y, dense<
    [[[[[0.0, 0.0, 4.0, 0.0, -6.0], [0.0, -3.0, -12.0, 5.0, 9.0], [-9.0, -9.0, 14.0, 1.0, -5.0]], [[0.0, 0.0, 2.0,
    4.0, -2.0], [3.0, -3.0, -11.0, 1.0, 2.0], [9.0, 0.0, 3.0, -1.0, -1.0]], [[6.0, 1.0, -9.0, 2.0, 7.0], [-7.0, 9.0,
    25.0, 3.0, -22.0], [4.0, -4.0, -15.0, 5.0, 11.0]], [[2.0, 7.0, -5.0, 0.0, 3.0], [-14.0, -1.0, 3.0, 6.0, -7.0],
    [6.0, -2.0, -9.0, 4.0, 1.0]]]]]
  > : tensor<1x1x4x3x5xf32>) : tensor<1x1x4x3x5xf32>
  return
}

// The gaps hold the zero point.
func.func @zero_point() {
  %x = util.unfoldable_constant dense<[[[[3, -2], [-3, -2], [-3, 1]], [[-2, 0], [-1, 1], [-1, 4]]]]> : tensor<1x2x3x2xi8>
  %w = arith.constant dense<
    [[[[3, 1], [-3, 3]], [[-3, 0], [3, 1]], [[2, -3], [3, -3]]], [[[-1, 3], [3, -2]], [[2, -2], [-3, 3]], [[1, -3],
    [-2, 2]]]]
  > : tensor<2x3x2x2xi8>
  %gap = arith.constant -3 : i8
  %empty = tensor.empty() : tensor<1x5x8x2xi8>
  %gaps = linalg.fill ins(%gap : i8) outs(%empty : tensor<1x5x8x2xi8>) -> tensor<1x5x8x2xi8>
  %spread = tensor.insert_slice %x into %gaps[0, 1, 1, 0] [1, 2, 3, 2] [1, 2, 2, 1]
    : tensor<1x2x3x2xi8> into tensor<1x5x8x2xi8>
  %out = tensor.empty() : tensor<1x4x6x2xi32>
  %zero = arith.constant 0 : i32
  %init = linalg.fill ins(%zero : i32) outs(%out : tensor<1x4x6x2xi32>) -> tensor<1x4x6x2xi32>
  %point = arith.constant -3 : i32
  %y = linalg.conv_2d_nhwc_hwcf_q ins(%spread, %w, %point, %zero : tensor<1x5x8x2xi8>, tensor<2x3x2x2xi8>, i32, i32)
    outs(%init : tensor<1x4x6x2xi32>) -> tensor<1x4x6x2xi32>
  check.expect_eq_const(%y, dense<
    [[[[9, -9], [-5, 18], [-3, 3], [-5, 6], [-12, 12], [12, -8]], [[-15, 1], [18, 6], [3, 1], [9, -9], [12, 4], [-12,
    12]], [[-7, 7], [2, -1], [-8, 8], [-2, 6], [-17, 17], [19, -8]], [[6, 3], [10, -8], [6, 4], [19, -13], [15, 7],
    [-15, 23]]]]
  > : tensor<1x4x6x2xi32>) : tensor<1x4x6x2xi32>
  return
}

// An infinite element reaches only the positions that a tap joins it to.
func.func @infinite_element() {
  %x = util.unfoldable_constant dense<[1.0, 0x7F800000, 2.0]> : tensor<3xf32>
  %w = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<9xf32>
  %gaps = linalg.fill ins(%zero : f32) outs(%empty : tensor<9xf32>) -> tensor<9xf32>
  %spread = tensor.insert_slice %x into %gaps[2] [3] [2] : tensor<3xf32> into tensor<9xf32>
  %out = tensor.empty() : tensor<7xf32>
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<7xf32>) -> tensor<7xf32>
  %y = linalg.conv_1d ins(%spread, %w : tensor<9xf32>, tensor<3xf32>) outs(%init : tensor<7xf32>) -> tensor<7xf32>
  check.expect_eq_const(%y, dense<[3.0, 2.0, 0x7F800000, 0x7F800000, 0x7F800000, 4.0, 2.0]> : tensor<7xf32>) : tensor<7xf32>
  return
}
