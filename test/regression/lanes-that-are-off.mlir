// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// Lanes and elements that are off never trap, get stored or reach an accumulator.

// The lanes beyond a dynamic size would divide by zero, whatever value they are all given.
func.func @remainder_in_a_partial_vector() {
  %x = flow.tensor.dynamic_constant dense<[-46, -28, 75, -62, -87, -25, 35, -75, 73, -32,
      -54]> : tensor<11xi64> -> tensor<?xi64>
  %p = flow.tensor.dynamic_constant dense<[11, 14, 14, 14, 10, 8, 13, 12, 13, 8, 8]> : tensor<11xi64> -> tensor<?xi64>
  %q = flow.tensor.dynamic_constant dense<[3, 2, 3, 6, 1, 3, 2, 2, 5, 1, 2]> : tensor<11xi64> -> tensor<?xi64>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%p, %q : tensor<?xi64>, tensor<?xi64>) outs(%x : tensor<?xi64>) {
  ^bb0(%a: i64, %b: i64, %out: i64):
    %divisor = arith.xori %a, %b : i64
    %rest = arith.remsi %out, %divisor : i64
    linalg.yield %rest : i64
  } -> tensor<?xi64>
  %r_static = tensor.cast %r : tensor<?xi64> to tensor<11xi64>
  check.expect_eq_const(%r_static, dense<[-6, -4, 10, -6, -10, -3, 5, -5, 1, -5,
      -4]> : tensor<11xi64>) : tensor<11xi64>
  return
}

// A column whose weights are all zero has the average 0 / 0, which a select drops but a multiplication would keep.
func.func @selected_away_quotient() {
  %x = util.unfoldable_constant dense<[[-3.0, -3.0, -2.0, 2.0, 1.0], [0.0, -3.0, 3.0, 3.0, -2.0],
      [-4.0, -2.0, -3.0, 3.0, 0.0]]> : tensor<3x5xf32>
  %weights = util.unfoldable_constant dense<[[1.0, 0.0, 2.0, 0.0, 0.0], [1.0, 0.0, 1.0, 4.0, 0.0],
      [0.0, 0.0, 1.0, 0.0, 0.0]]> : tensor<3x5xf32>
  %zeros_value = arith.constant 0.0 : f32
  %zeros_empty = tensor.empty() : tensor<5xf32>
  %zeros = linalg.fill ins(%zeros_value : f32) outs(%zeros_empty : tensor<5xf32>) -> tensor<5xf32>
  %sums, %totals = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%x, %weights : tensor<3x5xf32>, tensor<3x5xf32>) outs(%zeros, %zeros : tensor<5xf32>, tensor<5xf32>) {
  ^bb0(%a: f32, %w: f32, %sum: f32, %total: f32):
    %term = arith.mulf %a, %w : f32
    %s = arith.addf %sum, %term : f32
    %t = arith.addf %total, %w : f32
    linalg.yield %s, %t : f32, f32
  } -> (tensor<5xf32>, tensor<5xf32>)
  %empty = tensor.empty() : tensor<3x5xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %weights, %sums, %totals : tensor<3x5xf32>, tensor<3x5xf32>, tensor<5xf32>, tensor<5xf32>)
      outs(%empty : tensor<3x5xf32>) {
  ^bb0(%a: f32, %w: f32, %sum: f32, %total: f32, %out: f32):
    %average = arith.divf %sum, %total : f32
    %counts = arith.cmpf ogt, %w, %zeros_value : f32
    %chosen = arith.select %counts, %average, %a : f32
    linalg.yield %chosen : f32
  } -> tensor<3x5xf32>
  check.expect_eq_const(%r, dense<[[-1.5, -3.0, -1.0, 2.0, 1.0], [-1.5, -3.0, -1.0, 3.0, -2.0],
      [-4.0, -2.0, -1.0, 3.0, 0.0]]> : tensor<3x5xf32>) : tensor<3x5xf32>
  return
}

// Both loops end in a partial vector, and each is the contiguous one for one operand.
func.func @product_with_two_tails() {
  %x = util.unfoldable_constant dense<[[0, -2, 0, 4, -2, 2, -4, -2, 4, 3, -4], [3, 3, 0, -1, 4, 4, 2, -1, -3, 4, -2],
      [1, 2, -2, -2, 2, -3, 2, 4, 2, 1, 0], [4, -3, -1, 1, 1, -4, -3, 2, 3, 1, 4],
      [-1, -2, 3, -4, -3, -3, -1, -3, 3, 3, -1]]> : tensor<5x11xi32>
  %y = util.unfoldable_constant dense<[[-4, 2, -4, 1, -3], [4, 2, 4, 1, 2], [-1, 3, -3, -3, -1], [2, 0, 3, 4, -1],
      [-1, 0, 1, 0, 1], [4, 2, -2, -1, -1], [-3, -4, 3, -1, -1], [1, 1, 4, 1, 4], [1, -2, -2, 4, 1],
      [-3, 3, 3, -4, -3], [2, -1, -1, -4, -3]]> : tensor<11x5xi32>
  %lowest_value = arith.constant -100 : i32
  %lowest_empty = tensor.empty() : tensor<5xi32>
  %lowest = linalg.fill ins(%lowest_value : i32) outs(%lowest_empty : tensor<5xi32>) -> tensor<5xi32>
  %shift = arith.constant 20 : i32
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %y : tensor<5x11xi32>, tensor<11x5xi32>) outs(%lowest : tensor<5xi32>) {
  ^bb0(%a: i32, %b: i32, %acc: i32):
    %p = arith.muli %a, %b : i32
    %negative = arith.subi %p, %shift : i32
    %m = arith.maxsi %acc, %negative : i32
    linalg.yield %m : i32
  } -> tensor<5xi32>
  check.expect_eq_const(%r, dense<[-8, -8, -4, -8, -16]> : tensor<5xi32>) : tensor<5xi32>
  return
}

// The padding of partial tiles is infinite here, and is no part of the unpacked tensor.
func.func @column_sums_of_unpacked_tiles() {
  %tiles = util.unfoldable_constant dense<[[[[3.0, 3.0], [1.0, -3.0], [0.0, 4.0]], [[3.0, 0x7F800000],
      [-2.0, 0x7F800000], [-2.0, 0x7F800000]]], [[[0.0, 0.0], [0.0, 2.0], [0x7F800000, 0x7F800000]],
      [[0.0, 0x7F800000], [-4.0, 0x7F800000], [0x7F800000, 0x7F800000]]]]> : tensor<2x2x3x2xf32>
  %empty = tensor.empty() : tensor<5x3xf32>
  %x = linalg.unpack %tiles inner_dims_pos = [0, 1] inner_tiles = [3, 2] into %empty
      : tensor<2x2x3x2xf32> -> tensor<5x3xf32>
  %zeros_value = arith.constant 0.0 : f32
  %zeros_empty = tensor.empty() : tensor<3xf32>
  %zeros = linalg.fill ins(%zeros_value : f32) outs(%zeros_empty : tensor<3xf32>) -> tensor<3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<5x3xf32>) outs(%zeros : tensor<3xf32>) {
  ^bb0(%a: f32, %acc: f32):
    %square = arith.mulf %a, %a : f32
    %sum = arith.addf %acc, %square : f32
    linalg.yield %sum : f32
  } -> tensor<3xf32>
  check.expect_eq_const(%r, dense<[10.0, 38.0, 33.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}
