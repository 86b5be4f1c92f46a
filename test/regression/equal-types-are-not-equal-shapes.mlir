// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// Reshapes, transposes and packs move only as far as the sizes and the order of elements allow.

// Two expansions of one tensor have the same type, and only their output_shape tells 2x6 from 4x3.
func.func @same_type_different_splits() {
  %x = flow.tensor.dynamic_constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]> : tensor<12xi32> -> tensor<?xi32>
  %twice = arith.addi %x, %x : tensor<?xi32>
  %wide_rows = util.unfoldable_constant 2 : index
  %wide_columns = util.unfoldable_constant 6 : index
  %wide = tensor.expand_shape %twice [[0, 1]] output_shape [%wide_rows, %wide_columns]
      : tensor<?xi32> into tensor<?x?xi32>
  %wide_zeros_value = arith.constant 0 : i32
  %wide_zeros_empty = tensor.empty(%wide_rows) : tensor<?xi32>
  %wide_zeros = linalg.fill ins(%wide_zeros_value : i32) outs(%wide_zeros_empty : tensor<?xi32>) -> tensor<?xi32>
  %wide_sums = linalg.reduce { arith.addi }
      ins(%wide : tensor<?x?xi32>) outs(%wide_zeros : tensor<?xi32>) dimensions = [1]
  %wide_sums_static = tensor.cast %wide_sums : tensor<?xi32> to tensor<2xi32>
  check.expect_eq_const(%wide_sums_static, dense<[30, 102]> : tensor<2xi32>) : tensor<2xi32>
  %tall_rows = util.unfoldable_constant 4 : index
  %tall_columns = util.unfoldable_constant 3 : index
  %tall = tensor.expand_shape %twice [[0, 1]] output_shape [%tall_rows, %tall_columns]
      : tensor<?xi32> into tensor<?x?xi32>
  %tall_zeros_value = arith.constant 0 : i32
  %tall_zeros_empty = tensor.empty(%tall_rows) : tensor<?xi32>
  %tall_zeros = linalg.fill ins(%tall_zeros_value : i32) outs(%tall_zeros_empty : tensor<?xi32>) -> tensor<?xi32>
  %tall_sums = linalg.reduce { arith.addi }
      ins(%tall : tensor<?x?xi32>) outs(%tall_zeros : tensor<?xi32>) dimensions = [1]
  %tall_sums_static = tensor.cast %tall_sums : tensor<?xi32> to tensor<4xi32>
  check.expect_eq_const(%tall_sums_static, dense<[6, 24, 42, 60]> : tensor<4xi32>) : tensor<4xi32>
  return
}

// Moving a reshape or dropping a unit axis renumbers the loops, and each op's indices must follow.
func.func @indices_on_both_sides_of_reshapes() {
  %cube = tensor.empty() : tensor<3x1x4xindex>
  %c10 = arith.constant 10 : index
  %c100 = arith.constant 100 : index
  %before = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%cube : tensor<3x1x4xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %k = linalg.index 2 : index
    %tens = arith.muli %i, %c10 : index
    %sum = arith.addi %tens, %k : index
    linalg.yield %sum : index
  } -> tensor<3x1x4xindex>
  %flat = tensor.collapse_shape %before [[0, 1, 2]] : tensor<3x1x4xindex> into tensor<12xindex>
  %rows = tensor.expand_shape %flat [[0, 1]] output_shape [2, 6] : tensor<12xindex> into tensor<2x6xindex>
  %empty = tensor.empty() : tensor<2x6xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%rows : tensor<2x6xindex>) outs(%empty : tensor<2x6xi32>) {
  ^bb0(%a: index, %out: i32):
    %j = linalg.index 1 : index
    %hundreds = arith.muli %j, %c100 : index
    %sum = arith.addi %hundreds, %a : index
    %narrow = arith.index_cast %sum : index to i32
    linalg.yield %narrow : i32
  } -> tensor<2x6xi32>
  check.expect_eq_const(%r, dense<[[0, 101, 202, 303, 410, 511],
      [12, 113, 220, 321, 422, 523]]> : tensor<2x6xi32>) : tensor<2x6xi32>
  return
}

// The batch axis of the first product is transposed and merged into the axis that the second reduces.
func.func @batches_become_the_reduction() {
  %x = util.unfoldable_constant dense<[[[1.0, 1.0], [4.0, -2.0], [-1.0, 0.0]], [[-1.0, 2.0], [3.0, -3.0],
      [-4.0, 4.0]]]> : tensor<2x3x2xf32>
  %y = util.unfoldable_constant dense<[[[0.0, 2.0, 2.0, 4.0, -4.0], [-2.0, 4.0, -1.0, -1.0, -2.0]],
      [[-4.0, -4.0, 4.0, -4.0, -3.0], [-2.0, -2.0, 3.0, -2.0, -3.0]]]> : tensor<2x2x5xf32>
  %v = util.unfoldable_constant dense<[-1.0, 2.0, 0.0, -2.0, -3.0, -4.0, 0.0, -3.0, 1.0, 2.0]> : tensor<10xf32>
  %zeros_value = arith.constant 0.0 : f32
  %zeros_empty = tensor.empty() : tensor<2x3x5xf32>
  %zeros = linalg.fill ins(%zeros_value : f32) outs(%zeros_empty : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  %heads = linalg.batch_matmul
      ins(%x, %y : tensor<2x3x2xf32>, tensor<2x2x5xf32>) outs(%zeros : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  %empty = tensor.empty() : tensor<3x5x2xf32>
  %moved = linalg.transpose ins(%heads : tensor<2x3x5xf32>) outs(%empty : tensor<3x5x2xf32>) permutation = [1, 2, 0]
  %merged = tensor.collapse_shape %moved [[0], [1, 2]] : tensor<3x5x2xf32> into tensor<3x10xf32>
  %start_value = arith.constant 0.0 : f32
  %start_empty = tensor.empty() : tensor<3xf32>
  %start = linalg.fill ins(%start_value : f32) outs(%start_empty : tensor<3xf32>) -> tensor<3xf32>
  %r = linalg.matvec ins(%merged, %v : tensor<3x10xf32>, tensor<10xf32>) outs(%start : tensor<3xf32>) -> tensor<3xf32>
  check.expect_eq_const(%r, dense<[-21.0, -40.0, 2.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}

// The padding is not squared with the elements, and the outer and inner permutations are separate.
func.func @pack_of_a_dynamic_square() {
  %x = flow.tensor.dynamic_constant dense<[[0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10, 11],
      [12, 13, 14]]> : tensor<5x3xi16> -> tensor<?x?xi16>
  %squares = arith.muli %x, %x : tensor<?x?xi16>
  %padding = arith.constant -3 : i16
  %across = util.unfoldable_constant 2 : index
  %down = util.unfoldable_constant 2 : index
  %empty = tensor.empty(%across, %down) : tensor<?x?x2x3xi16>
  %r = linalg.pack %squares padding_value(%padding : i16) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0]
      inner_tiles = [2, 3] into %empty : tensor<?x?xi16> -> tensor<?x?x2x3xi16>
  %r_static = tensor.cast %r : tensor<?x?x2x3xi16> to tensor<2x2x2x3xi16>
  check.expect_eq_const(%r_static, dense<[[[[0, 9, 36], [1, 16, 49]], [[81, 144, -3], [100, 169, -3]]], [[[4, 25, 64],
      [-3, -3, -3]], [[121, 196, -3], [-3, -3, -3]]]]> : tensor<2x2x2x3xi16>) : tensor<2x2x2x3xi16>
  return
}

// Each size is a sum of two quotients of the last one, so spelling it out in full would take 2^32 terms.
func.func @halves_of_halves() {
  %x = flow.tensor.dynamic_constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]> : tensor<11xi32> -> tensor<?xi32>
  %v0 = call @deal_16(%x) : (tensor<?xi32>) -> tensor<?xi32>
  %v1 = call @deal_16(%v0) : (tensor<?xi32>) -> tensor<?xi32>
  %v1_static = tensor.cast %v1 : tensor<?xi32> to tensor<11xi32>
  check.expect_eq_const(%v1_static, dense<[3, 7, 0, 4, 8, 1, 5, 9, 2, 6, 10]> : tensor<11xi32>) : tensor<11xi32>
  return
}

func.func private @deal_1(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %fewer = affine.apply affine_map<(n) -> (n floordiv 2)>(%n)
  %more = affine.apply affine_map<(n) -> (n ceildiv 2)>(%n)
  %odd = tensor.extract_slice %x[1] [%fewer] [2] : tensor<?xi32> to tensor<?xi32>
  %even = tensor.extract_slice %x[0] [%more] [2] : tensor<?xi32> to tensor<?xi32>
  %r = tensor.concat dim(0) %odd, %even : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func private @deal_4(%x: tensor<?xi32>) -> tensor<?xi32> {
  %a = call @deal_1(%x) : (tensor<?xi32>) -> tensor<?xi32>
  %b = call @deal_1(%a) : (tensor<?xi32>) -> tensor<?xi32>
  %c = call @deal_1(%b) : (tensor<?xi32>) -> tensor<?xi32>
  %r = call @deal_1(%c) : (tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func private @deal_16(%x: tensor<?xi32>) -> tensor<?xi32> {
  %a = call @deal_4(%x) : (tensor<?xi32>) -> tensor<?xi32>
  %b = call @deal_4(%a) : (tensor<?xi32>) -> tensor<?xi32>
  %c = call @deal_4(%b) : (tensor<?xi32>) -> tensor<?xi32>
  %r = call @deal_4(%c) : (tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
