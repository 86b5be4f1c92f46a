// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --pack-narrow-constants=least-elements=16 %s | filecheck %s

// The codes are stored with 8 added. 0x78 more and a flip of the top bit extend the sign of each.
func.func @signed_bytes() -> tensor<4x2xi32> {
  %w = arith.constant dense<[[-8, -5], [-3, 0], [2, 5], [7, -6], [-4, -1], [1, 4], [6, -7], [-5, -2], [0, 3], [5, -8], [-6, -3], [-1, 2], [4, 7], [-7, -4], [-2, 1], [3, 6]]> : tensor<16x2xi4>
  %empty = tensor.empty() : tensor<4x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k * 4, n)>, affine_map<(k, n) -> (k * 4 + 1, n)>, affine_map<(k, n) -> (k * 4 + 2, n)>, affine_map<(k, n) -> (k * 4 + 3, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w, %w, %w : tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>) outs(%empty : tensor<4x2xi32>) {
  ^bb0(%c0: i4, %c1: i4, %c2: i4, %c3: i4, %unused: i32):
    %p0 = arith.extsi %c0 : i4 to i8
    %p1 = arith.extsi %c1 : i4 to i8
    %p2 = arith.extsi %c2 : i4 to i8
    %p3 = arith.extsi %c3 : i4 to i8
    %word = packed.join %p0, %p1, %p2, %p3 : i8, i8, i8, i8 to i32
    linalg.yield %word : i32
  } -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
// CHECK-LABEL: func @signed_bytes(
//  CHECK-NEXT:   %[[WORDS:.+]] = arith.constant {{.+}} : tensor<2x2xi32>
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 floordiv 2, d1)>, {{.+}} ins(%[[WORDS]] : tensor<2x2xi32>)
//  CHECK-NEXT:   ^bb0(%[[WORD:[a-z0-9_]+]]: i32,
//  CHECK-NEXT:   linalg.index 0
//  CHECK-NEXT:   affine.apply affine_map<()[s0] -> ((s0 mod 2) * 4)>
//  CHECK-NEXT:   %[[SHIFT:.+]] = arith.index_cast
//  CHECK-NEXT:   %[[LOW:.+]] = arith.shrui %[[WORD]], %[[SHIFT]]
//  CHECK-NEXT:   %[[MASK:.+]] = arith.constant 252645135
//  CHECK-NEXT:   %[[CODES:.+]] = arith.andi %[[LOW]], %[[MASK]]
//  CHECK-NEXT:   %[[REST:.+]] = arith.constant 2021161080
//  CHECK-NEXT:   %[[SUMS:.+]] = arith.addi %[[CODES]], %[[REST]]
//  CHECK-NEXT:   %[[SIGNS:.+]] = arith.constant -2139062144
//  CHECK-NEXT:   %[[PARTS:.+]] = arith.xori %[[SUMS]], %[[SIGNS]]
//  CHECK-NEXT:   linalg.yield %[[PARTS]]

// -----
func.func @unsigned_halves() -> tensor<8x2xi32> {
  %w = arith.constant dense<[[-2, -1], [-1, 0], [0, 1], [1, -2], [-1, 0], [0, 1], [1, -2], [-2, -1], [0, 1], [1, -2], [-2, -1], [-1, 0], [1, -2], [-2, -1], [-1, 0], [0, 1]]> : tensor<16x2xi2>
  %empty = tensor.empty() : tensor<8x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k * 2, n)>, affine_map<(k, n) -> (k * 2 + 1, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w : tensor<16x2xi2>, tensor<16x2xi2>) outs(%empty : tensor<8x2xi32>) {
  ^bb0(%c0: i2, %c1: i2, %unused: i32):
    %p0 = arith.extui %c0 : i2 to i16
    %p1 = arith.extui %c1 : i2 to i16
    %word = packed.join %p0, %p1 : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<8x2xi32>
  return %r : tensor<8x2xi32>
}
// CHECK-LABEL: func @unsigned_halves(
//       CHECK:   (s0 mod 8) * 2
//       CHECK:   %[[MASK:.+]] = arith.constant 196611
//  CHECK-NEXT:   %[[PARTS:.+]] = arith.andi %{{.+}}, %[[MASK]]
//  CHECK-NEXT:   linalg.yield %[[PARTS]]

// -----
func.func @along_rows() -> tensor<2x2xi32> {
  %w = arith.constant dense<[[-8, -5, -2, 1, 4, 7, -6, -3], [-3, 0, 3, 6, -7, -4, -1, 2]]> : tensor<2x8xi4>
  %empty = tensor.empty() : tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(n, k) -> (n, k * 4)>, affine_map<(n, k) -> (n, k * 4 + 1)>, affine_map<(n, k) -> (n, k * 4 + 2)>, affine_map<(n, k) -> (n, k * 4 + 3)>, affine_map<(n, k) -> (n, k)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w, %w, %w : tensor<2x8xi4>, tensor<2x8xi4>, tensor<2x8xi4>, tensor<2x8xi4>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%c0: i4, %c1: i4, %c2: i4, %c3: i4, %unused: i32):
    %p0 = arith.extsi %c0 : i4 to i8
    %p1 = arith.extsi %c1 : i4 to i8
    %p2 = arith.extsi %c2 : i4 to i8
    %p3 = arith.extsi %c3 : i4 to i8
    %word = packed.join %p0, %p1, %p2, %p3 : i8, i8, i8, i8 to i32
    linalg.yield %word : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @along_rows(
//       CHECK:   -> (d0, d1 floordiv 2)>
//       CHECK:   linalg.index 1
//   CHECK-NOT:   packed.join

// -----
// The first join picks the fields, and the second takes its codes one by one.
func.func @two_signs() -> (tensor<4x2xi32>, tensor<4x2xi32>) {
  %w = arith.constant dense<[[-8, -5], [-3, 0], [2, 5], [7, -6], [-4, -1], [1, 4], [6, -7], [-5, -2], [0, 3], [5, -8], [-6, -3], [-1, 2], [4, 7], [-7, -4], [-2, 1], [3, 6]]> : tensor<16x2xi4>
  %empty = tensor.empty() : tensor<4x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k * 4, n)>, affine_map<(k, n) -> (k * 4 + 1, n)>, affine_map<(k, n) -> (k * 4 + 2, n)>, affine_map<(k, n) -> (k * 4 + 3, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w, %w, %w : tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>) outs(%empty : tensor<4x2xi32>) {
  ^bb0(%c0: i4, %c1: i4, %c2: i4, %c3: i4, %unused: i32):
    %p0 = arith.extsi %c0 : i4 to i8
    %p1 = arith.extsi %c1 : i4 to i8
    %p2 = arith.extsi %c2 : i4 to i8
    %p3 = arith.extsi %c3 : i4 to i8
    %word = packed.join %p0, %p1, %p2, %p3 : i8, i8, i8, i8 to i32
    linalg.yield %word : i32
  } -> tensor<4x2xi32>
  %s = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k * 4, n)>, affine_map<(k, n) -> (k * 4 + 1, n)>, affine_map<(k, n) -> (k * 4 + 2, n)>, affine_map<(k, n) -> (k * 4 + 3, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w, %w, %w : tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>) outs(%empty : tensor<4x2xi32>) {
  ^bb0(%c0: i4, %c1: i4, %c2: i4, %c3: i4, %unused: i32):
    %p0 = arith.extui %c0 : i4 to i8
    %p1 = arith.extui %c1 : i4 to i8
    %p2 = arith.extui %c2 : i4 to i8
    %p3 = arith.extui %c3 : i4 to i8
    %word = packed.join %p0, %p1, %p2, %p3 : i8, i8, i8, i8 to i32
    linalg.yield %word : i32
  } -> tensor<4x2xi32>
  return %r, %s : tensor<4x2xi32>, tensor<4x2xi32>
}
// CHECK-LABEL: func @two_signs(
//   CHECK-NOT:   packed.join
//       CHECK:   arith.addi
//       CHECK:   arith.shli
//       CHECK:   packed.join

// -----
func.func @mixed_signs() -> tensor<4x2xi32> {
  %w = arith.constant dense<[[-8, -5], [-3, 0], [2, 5], [7, -6], [-4, -1], [1, 4], [6, -7], [-5, -2], [0, 3], [5, -8], [-6, -3], [-1, 2], [4, 7], [-7, -4], [-2, 1], [3, 6]]> : tensor<16x2xi4>
  %empty = tensor.empty() : tensor<4x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k * 4, n)>, affine_map<(k, n) -> (k * 4 + 1, n)>, affine_map<(k, n) -> (k * 4 + 2, n)>, affine_map<(k, n) -> (k * 4 + 3, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w, %w, %w : tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>) outs(%empty : tensor<4x2xi32>) {
  ^bb0(%c0: i4, %c1: i4, %c2: i4, %c3: i4, %unused: i32):
    %p0 = arith.extsi %c0 : i4 to i8
    %p1 = arith.extsi %c1 : i4 to i8
    %p2 = arith.extui %c2 : i4 to i8
    %p3 = arith.extsi %c3 : i4 to i8
    %word = packed.join %p0, %p1, %p2, %p3 : i8, i8, i8, i8 to i32
    linalg.yield %word : i32
  } -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
// CHECK-LABEL: func @mixed_signs(
//       CHECK:   arith.shli
//       CHECK:   packed.join

// -----
func.func @swapped_parts() -> tensor<4x2xi32> {
  %w = arith.constant dense<[[-8, -5], [-3, 0], [2, 5], [7, -6], [-4, -1], [1, 4], [6, -7], [-5, -2], [0, 3], [5, -8], [-6, -3], [-1, 2], [4, 7], [-7, -4], [-2, 1], [3, 6]]> : tensor<16x2xi4>
  %empty = tensor.empty() : tensor<4x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k * 4, n)>, affine_map<(k, n) -> (k * 4 + 1, n)>, affine_map<(k, n) -> (k * 4 + 2, n)>, affine_map<(k, n) -> (k * 4 + 3, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w, %w, %w : tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>) outs(%empty : tensor<4x2xi32>) {
  ^bb0(%c0: i4, %c1: i4, %c2: i4, %c3: i4, %unused: i32):
    %p0 = arith.extsi %c0 : i4 to i8
    %p1 = arith.extsi %c1 : i4 to i8
    %p2 = arith.extsi %c2 : i4 to i8
    %p3 = arith.extsi %c3 : i4 to i8
    %word = packed.join %p1, %p0, %p2, %p3 : i8, i8, i8, i8 to i32
    linalg.yield %word : i32
  } -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
// CHECK-LABEL: func @swapped_parts(
//       CHECK:   arith.shli
//       CHECK:   packed.join

// -----
func.func @not_neighbours() -> tensor<4x2xi32> {
  %w = arith.constant dense<[[-8, -5], [-3, 0], [2, 5], [7, -6], [-4, -1], [1, 4], [6, -7], [-5, -2], [0, 3], [5, -8], [-6, -3], [-1, 2], [4, 7], [-7, -4], [-2, 1], [3, 6]]> : tensor<16x2xi4>
  %empty = tensor.empty() : tensor<4x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k * 4, n)>, affine_map<(k, n) -> (k * 4 + 1, n)>, affine_map<(k, n) -> (k * 4 + 3, n)>, affine_map<(k, n) -> (k * 4 + 2, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w, %w, %w : tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>) outs(%empty : tensor<4x2xi32>) {
  ^bb0(%c0: i4, %c1: i4, %c2: i4, %c3: i4, %unused: i32):
    %p0 = arith.extsi %c0 : i4 to i8
    %p1 = arith.extsi %c1 : i4 to i8
    %p2 = arith.extsi %c2 : i4 to i8
    %p3 = arith.extsi %c3 : i4 to i8
    %word = packed.join %p0, %p1, %p2, %p3 : i8, i8, i8, i8 to i32
    linalg.yield %word : i32
  } -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
// CHECK-LABEL: func @not_neighbours(
//       CHECK:   arith.shli
//       CHECK:   packed.join

// -----
func.func @short_word() -> tensor<8x2xi16> {
  %w = arith.constant dense<[[-8, -5], [-3, 0], [2, 5], [7, -6], [-4, -1], [1, 4], [6, -7], [-5, -2], [0, 3], [5, -8], [-6, -3], [-1, 2], [4, 7], [-7, -4], [-2, 1], [3, 6]]> : tensor<16x2xi4>
  %empty = tensor.empty() : tensor<8x2xi16>
  %r = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k * 2, n)>, affine_map<(k, n) -> (k * 2 + 1, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w : tensor<16x2xi4>, tensor<16x2xi4>) outs(%empty : tensor<8x2xi16>) {
  ^bb0(%c0: i4, %c1: i4, %unused: i16):
    %p0 = arith.extsi %c0 : i4 to i8
    %p1 = arith.extsi %c1 : i4 to i8
    %word = packed.join %p0, %p1 : i8, i8 to i16
    linalg.yield %word : i16
  } -> tensor<8x2xi16>
  return %r : tensor<8x2xi16>
}
// CHECK-LABEL: func @short_word(
//       CHECK:   arith.shli
//       CHECK:   packed.join

// -----
func.func @other_input(%x: tensor<16x2xi4>) -> tensor<4x2xi32> {
  %w = arith.constant dense<[[-8, -5], [-3, 0], [2, 5], [7, -6], [-4, -1], [1, 4], [6, -7], [-5, -2], [0, 3], [5, -8], [-6, -3], [-1, 2], [4, 7], [-7, -4], [-2, 1], [3, 6]]> : tensor<16x2xi4>
  %empty = tensor.empty() : tensor<4x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k * 4, n)>, affine_map<(k, n) -> (k * 4 + 1, n)>, affine_map<(k, n) -> (k * 4 + 2, n)>, affine_map<(k, n) -> (k * 4 + 3, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w, %w, %x : tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>) outs(%empty : tensor<4x2xi32>) {
  ^bb0(%c0: i4, %c1: i4, %c2: i4, %c3: i4, %unused: i32):
    %p0 = arith.extsi %c0 : i4 to i8
    %p1 = arith.extsi %c1 : i4 to i8
    %p2 = arith.extsi %c2 : i4 to i8
    %p3 = arith.extsi %c3 : i4 to i8
    %word = packed.join %p0, %p1, %p2, %p3 : i8, i8, i8, i8 to i32
    linalg.yield %word : i32
  } -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
// CHECK-LABEL: func @other_input(
//       CHECK:   arith.shli
//       CHECK:   packed.join

// -----
func.func @code_read_again() -> tensor<4x2xi32> {
  %w = arith.constant dense<[[-8, -5], [-3, 0], [2, 5], [7, -6], [-4, -1], [1, 4], [6, -7], [-5, -2], [0, 3], [5, -8], [-6, -3], [-1, 2], [4, 7], [-7, -4], [-2, 1], [3, 6]]> : tensor<16x2xi4>
  %empty = tensor.empty() : tensor<4x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k * 4, n)>, affine_map<(k, n) -> (k * 4 + 1, n)>, affine_map<(k, n) -> (k * 4 + 2, n)>, affine_map<(k, n) -> (k * 4 + 3, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w, %w, %w : tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>) outs(%empty : tensor<4x2xi32>) {
  ^bb0(%c0: i4, %c1: i4, %c2: i4, %c3: i4, %unused: i32):
    %p0 = arith.extsi %c0 : i4 to i8
    %p1 = arith.extsi %c1 : i4 to i8
    %p2 = arith.extsi %c2 : i4 to i8
    %p3 = arith.extsi %c3 : i4 to i8
    %word = packed.join %p0, %p1, %p2, %p3 : i8, i8, i8, i8 to i32
    %wide = arith.extsi %c3 : i4 to i32
    %sum = arith.addi %word, %wide : i32
    linalg.yield %sum : i32
  } -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
// CHECK-LABEL: func @code_read_again(
//       CHECK:   arith.shli
//       CHECK:   packed.join

// -----
func.func @part_read_again() -> tensor<4x2xi32> {
  %w = arith.constant dense<[[-8, -5], [-3, 0], [2, 5], [7, -6], [-4, -1], [1, 4], [6, -7], [-5, -2], [0, 3], [5, -8], [-6, -3], [-1, 2], [4, 7], [-7, -4], [-2, 1], [3, 6]]> : tensor<16x2xi4>
  %empty = tensor.empty() : tensor<4x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k * 4, n)>, affine_map<(k, n) -> (k * 4 + 1, n)>, affine_map<(k, n) -> (k * 4 + 2, n)>, affine_map<(k, n) -> (k * 4 + 3, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w, %w, %w, %w : tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>, tensor<16x2xi4>) outs(%empty : tensor<4x2xi32>) {
  ^bb0(%c0: i4, %c1: i4, %c2: i4, %c3: i4, %unused: i32):
    %p0 = arith.extsi %c0 : i4 to i8
    %p1 = arith.extsi %c1 : i4 to i8
    %p2 = arith.extsi %c2 : i4 to i8
    %p3 = arith.extsi %c3 : i4 to i8
    %word = packed.join %p0, %p1, %p2, %p3 : i8, i8, i8, i8 to i32
    %wide = arith.extsi %p3 : i8 to i32
    %sum = arith.addi %word, %wide : i32
    linalg.yield %sum : i32
  } -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
// CHECK-LABEL: func @part_read_again(
//       CHECK:   arith.shli
//       CHECK:   packed.join
