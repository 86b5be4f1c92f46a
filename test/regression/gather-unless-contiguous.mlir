// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// A read is contiguous only where that is proven, for every tile and in bounded time.

// The index rises by one for most of a row and then turns back, so a contiguous load would run past the end.
func.func @mirrored_border() {
  %x = util.unfoldable_constant dense<[[35, 2, 17, 0, 41, 20, 11, 36, 43],
      [5, 25, 18, 36, 46, 26, 37, 15, 28]]> : tensor<2x9xi32>
  %empty = tensor.empty() : tensor<2x13xi32>
  %c16 = arith.constant 16 : index
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%empty : tensor<2x13xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %back = arith.subi %c16, %j : index
    %column = arith.minsi %j, %back : index
    %a = tensor.extract %x[%i, %column] : tensor<2x9xi32>
    linalg.yield %a : i32
  } -> tensor<2x13xi32>
  check.expect_eq_const(%r, dense<[[35, 2, 17, 0, 41, 20, 11, 36, 43, 36, 11, 20, 41],
      [5, 25, 18, 36, 46, 26, 37, 15, 28, 15, 37, 26, 46]]> : tensor<2x13xi32>) : tensor<2x13xi32>
  return
}

// A tile that starts inside a group of five must still change offsets where the whole op does.
func.func @one_offset_for_five_rows() {
  %x = util.unfoldable_constant dense<[0, 2, -4, -2, -4, 4, 0, 0, 0, -4, 3, 3, -4, 1, 1, -1, 0, 3, 1,
      0]> : tensor<20xi32>
  %offsets = util.unfoldable_constant dense<[100, 200, 300, 400]> : tensor<4xi32>
  %empty = tensor.empty() : tensor<20xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 5)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %offsets : tensor<20xi32>, tensor<4xi32>) outs(%empty : tensor<20xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %sum = arith.addi %a, %b : i32
    linalg.yield %sum : i32
  } -> tensor<20xi32>
  check.expect_eq_const(%r, dense<[100, 102, 96, 98, 96, 204, 200, 200, 200, 196, 303, 303, 296, 301, 301, 399, 400,
      403, 401, 400]> : tensor<20xi32>) : tensor<20xi32>
  return
}

// A negative coefficient puts the first element of a tile at the high end of its slice.
func.func @rotated_by_half_a_turn() {
  %x = util.unfoldable_constant dense<[[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
      [11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21], [22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32]]> : tensor<3x11xi16>
  %empty = tensor.empty() : tensor<3x11xi16>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (2 - i, 10 - j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x11xi16>) outs(%empty : tensor<3x11xi16>) {
  ^bb0(%a: i16, %out: i16):
    linalg.yield %a : i16
  } -> tensor<3x11xi16>
  check.expect_eq_const(%r, dense<[[32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22],
      [21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11],
      [10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]]> : tensor<3x11xi16>) : tensor<3x11xi16>
  return
}

// Every step uses the last one twice, so a walk of the index without a memo takes 2^32 visits.
func.func @index_from_a_deep_diamond() {
  %table = util.unfoldable_constant dense<[0, 11, 22, 33, 44, 55, 66]> : tensor<7xi32>
  %empty = tensor.empty() : tensor<10xi32>
  %c7 = arith.constant 7 : index
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%empty : tensor<10xi32>) {
  ^bb0(%out: i32):
    %v0 = linalg.index 0 : index
    %v1 = arith.addi %v0, %v0 : index
    %v2 = arith.addi %v1, %v1 : index
    %v3 = arith.addi %v2, %v2 : index
    %v4 = arith.muli %v3, %v3 : index
    %v5 = arith.addi %v4, %v4 : index
    %v6 = arith.addi %v5, %v5 : index
    %v7 = arith.addi %v6, %v6 : index
    %v8 = arith.addi %v7, %v7 : index
    %v9 = arith.addi %v8, %v8 : index
    %v10 = arith.addi %v9, %v9 : index
    %v11 = arith.addi %v10, %v10 : index
    %v12 = arith.addi %v11, %v11 : index
    %v13 = arith.addi %v12, %v12 : index
    %v14 = arith.addi %v13, %v13 : index
    %v15 = arith.addi %v14, %v14 : index
    %v16 = arith.addi %v15, %v15 : index
    %v17 = arith.addi %v16, %v16 : index
    %v18 = arith.addi %v17, %v17 : index
    %v19 = arith.addi %v18, %v18 : index
    %v20 = arith.addi %v19, %v19 : index
    %v21 = arith.addi %v20, %v20 : index
    %v22 = arith.addi %v21, %v21 : index
    %v23 = arith.addi %v22, %v22 : index
    %v24 = arith.addi %v23, %v23 : index
    %v25 = arith.addi %v24, %v24 : index
    %v26 = arith.addi %v25, %v25 : index
    %v27 = arith.addi %v26, %v26 : index
    %v28 = arith.addi %v27, %v27 : index
    %v29 = arith.addi %v28, %v28 : index
    %v30 = arith.addi %v29, %v29 : index
    %v31 = arith.addi %v30, %v30 : index
    %v32 = arith.addi %v31, %v31 : index
    %slot = arith.remui %v32, %c7 : index
    %a = tensor.extract %table[%slot] : tensor<7xi32>
    linalg.yield %a : i32
  } -> tensor<10xi32>
  check.expect_eq_const(%r, dense<[0, 22, 11, 44, 44, 11, 22, 0, 22, 11]> : tensor<10xi32>) : tensor<10xi32>
  return
}

// Each index uses both of the last ones, so the map of a fully fused chain would have 2^32 terms.
func.func @many_shuffles() {
  %x = util.unfoldable_constant dense<[[0, 1, 2, 3, 4], [5, 6, 7, 8, 9], [10, 11, 12, 13, 14], [15, 16, 17, 18, 19],
      [20, 21, 22, 23, 24]]> : tensor<5x5xi32>
  %v0 = call @shuffle_16(%x) : (tensor<5x5xi32>) -> tensor<5x5xi32>
  %v1 = call @shuffle_16(%v0) : (tensor<5x5xi32>) -> tensor<5x5xi32>
  check.expect_eq_const(%v1, dense<[[32, 47, 37, 52, 42], [45, 35, 50, 40, 55], [53, 43, 33, 48, 38],
      [41, 56, 46, 36, 51], [49, 39, 54, 44, 34]]> : tensor<5x5xi32>) : tensor<5x5xi32>
  return
}

func.func private @shuffle_1(%x: tensor<5x5xi32>) -> tensor<5x5xi32> {
  %empty = tensor.empty() : tensor<5x5xi32>
  %one = arith.constant 1 : i32
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> ((i + j) mod 5, (i + j * 2) mod 5)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<5x5xi32>) outs(%empty : tensor<5x5xi32>) {
  ^bb0(%a: i32, %out: i32):
    %sum = arith.addi %a, %one : i32
    linalg.yield %sum : i32
  } -> tensor<5x5xi32>
  return %r : tensor<5x5xi32>
}

func.func private @shuffle_4(%x: tensor<5x5xi32>) -> tensor<5x5xi32> {
  %a = call @shuffle_1(%x) : (tensor<5x5xi32>) -> tensor<5x5xi32>
  %b = call @shuffle_1(%a) : (tensor<5x5xi32>) -> tensor<5x5xi32>
  %c = call @shuffle_1(%b) : (tensor<5x5xi32>) -> tensor<5x5xi32>
  %r = call @shuffle_1(%c) : (tensor<5x5xi32>) -> tensor<5x5xi32>
  return %r : tensor<5x5xi32>
}

func.func private @shuffle_16(%x: tensor<5x5xi32>) -> tensor<5x5xi32> {
  %a = call @shuffle_4(%x) : (tensor<5x5xi32>) -> tensor<5x5xi32>
  %b = call @shuffle_4(%a) : (tensor<5x5xi32>) -> tensor<5x5xi32>
  %c = call @shuffle_4(%b) : (tensor<5x5xi32>) -> tensor<5x5xi32>
  %r = call @shuffle_4(%c) : (tensor<5x5xi32>) -> tensor<5x5xi32>
  return %r : tensor<5x5xi32>
}
