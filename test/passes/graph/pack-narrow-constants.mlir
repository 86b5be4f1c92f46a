// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --pack-narrow-constants=least-elements=16 %s | filecheck %s

// Both axes fill their words, so the last is left to the lanes.
func.func @signed() -> tensor<8x8xf32> {
  %w = arith.constant dense<[[-8, -7, -6, -5, -4, -3, -2, -1], [0, 1, 2, 3, 4, 5, 6, -8], [-7, -6, -5, -4, -3, -2, -1, 0], [1, 2, 3, 4, 5, 6, -8, -7], [-6, -5, -4, -3, -2, -1, 0, 1], [2, 3, 4, 5, 6, -8, -7, -6], [-5, -4, -3, -2, -1, 0, 1, 2], [3, 4, 5, 6, -8, -7, -6, -5]]> : tensor<8x8xi4>
  %empty = tensor.empty() : tensor<8x8xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%w : tensor<8x8xi4>) outs(%empty : tensor<8x8xf32>) {
  ^bb0(%code: i4, %unused: f32):
    %element = arith.sitofp %code : i4 to f32
    linalg.yield %element : f32
  } -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
// CHECK-LABEL: func @signed(
//  CHECK-NEXT:   %[[WORDS:.+]] = arith.constant {{.+}} : tensor<1x8xi32>
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 floordiv 8, d1)>, {{.+}} ins(%[[WORDS]] : tensor<1x8xi32>)
//       CHECK:     affine.apply affine_map<()[s0] -> ((s0 mod 8) * -4 + 28)>
//       CHECK:     %[[TOP:.+]] = arith.shli
//  CHECK-NEXT:     %[[CODE:.+]] = arith.shrsi %[[TOP]]
//  CHECK-NEXT:     arith.sitofp %[[CODE]] : i32 to f32

// -----
// Only the last axis comes near filling words.
func.func @unsigned() -> tensor<2x15xi64> {
  %w = arith.constant dense<[[-2, -1, 0, 1, -2, -1, 0, 1, -2, -1, 0, 1, -2, -1, 0], [1, -2, -1, 0, 1, -2, -1, 0, 1, -2, -1, 0, 1, -2, -1]]> : tensor<2x15xi2>
  %empty = tensor.empty() : tensor<2x15xi64>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%w : tensor<2x15xi2>) outs(%empty : tensor<2x15xi64>) {
  ^bb0(%code: i2, %unused: i64):
    %element = arith.extui %code : i2 to i64
    linalg.yield %element : i64
  } -> tensor<2x15xi64>
  return %r : tensor<2x15xi64>
}
// CHECK-LABEL: func @unsigned(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x1xi32>
//       CHECK:     %[[CODE:.+]] = arith.shrui
//  CHECK-NEXT:     arith.extsi %[[CODE]] : i32 to i64

// -----
// No other operand has the axis of the words.
func.func @sum(%init: tensor<i4>) -> tensor<i4> {
  %w = arith.constant dense<[-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, -8, -7]> : tensor<17xi4>
  %r = linalg.reduce { arith.addi } ins(%w : tensor<17xi4>) outs(%init : tensor<i4>) dimensions = [0]
  return %r : tensor<i4>
}
// CHECK-LABEL: func @sum(
//       CHECK:   linalg.generic {{.+}} : tensor<3xi32>, tensor<17xi32>)
//       CHECK:     arith.trunci %{{.+}} : i32 to i4

// -----
func.func @looked_up_and_returned(%i: index) -> (i4, tensor<16xi4>) {
  %w = arith.constant dense<[-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, -8]> : tensor<16xi4>
  %c15 = arith.constant 15 : index
  %place = arith.andi %i, %c15 : index
  %code = tensor.extract %w[%place] : tensor<16xi4>
  return %code, %w : i4, tensor<16xi4>
}
// CHECK-LABEL: func @looked_up_and_returned(
//  CHECK-NEXT:   %[[WORDS:.+]] = arith.constant dense<[-19088744, -2041302512]> : tensor<2xi32>
//       CHECK:   %[[WHOLE:.+]] = linalg.generic {{.+}} ins(%[[WORDS]] :
//       CHECK:   tensor.extract %[[WORDS]]
//       CHECK:   return %{{.+}}, %[[WHOLE]]

// -----
func.func @keeps() -> (tensor<15xi4>, tensor<64xi4>, tensor<16xi8>) {
  // expected-decline {{too little room}}
  %small = arith.constant dense<[-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6]> : tensor<15xi4>
  // expected-decline {{too little room}}
  %splat = arith.constant dense<3> : tensor<64xi4>
  %bytes = arith.constant dense<[-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, -8]> : tensor<16xi8>
  return %small, %splat, %bytes : tensor<15xi4>, tensor<64xi4>, tensor<16xi8>
}
// CHECK-LABEL: func @keeps(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<15xi4>
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<64xi4>
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<16xi8>

// -----
// One spare code in 32 is not worth the lanes.
func.func @nearly_fills() -> tensor<31x8xi32> {
  %w = arith.constant dense<[[-8, -5, -2, 1, 4, 7, -6, -3], [-3, 0, 3, 6, -7, -4, -1, 2], [2, 5, -8, -5, -2, 1, 4, 7], [7, -6, -3, 0, 3, 6, -7, -4], [-4, -1, 2, 5, -8, -5, -2, 1], [1, 4, 7, -6, -3, 0, 3, 6], [6, -7, -4, -1, 2, 5, -8, -5], [-5, -2, 1, 4, 7, -6, -3, 0], [0, 3, 6, -7, -4, -1, 2, 5], [5, -8, -5, -2, 1, 4, 7, -6], [-6, -3, 0, 3, 6, -7, -4, -1], [-1, 2, 5, -8, -5, -2, 1, 4], [4, 7, -6, -3, 0, 3, 6, -7], [-7, -4, -1, 2, 5, -8, -5, -2], [-2, 1, 4, 7, -6, -3, 0, 3], [3, 6, -7, -4, -1, 2, 5, -8], [-8, -5, -2, 1, 4, 7, -6, -3], [-3, 0, 3, 6, -7, -4, -1, 2], [2, 5, -8, -5, -2, 1, 4, 7], [7, -6, -3, 0, 3, 6, -7, -4], [-4, -1, 2, 5, -8, -5, -2, 1], [1, 4, 7, -6, -3, 0, 3, 6], [6, -7, -4, -1, 2, 5, -8, -5], [-5, -2, 1, 4, 7, -6, -3, 0], [0, 3, 6, -7, -4, -1, 2, 5], [5, -8, -5, -2, 1, 4, 7, -6], [-6, -3, 0, 3, 6, -7, -4, -1], [-1, 2, 5, -8, -5, -2, 1, 4], [4, 7, -6, -3, 0, 3, 6, -7], [-7, -4, -1, 2, 5, -8, -5, -2], [-2, 1, 4, 7, -6, -3, 0, 3]]> : tensor<31x8xi4>
  %empty = tensor.empty() : tensor<31x8xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%w : tensor<31x8xi4>) outs(%empty : tensor<31x8xi32>) {
  ^bb0(%code: i4, %unused: i32):
    %element = arith.extsi %code : i4 to i32
    linalg.yield %element : i32
  } -> tensor<31x8xi32>
  return %r : tensor<31x8xi32>
}
// CHECK-LABEL: func @nearly_fills(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<4x8xi32>

// -----
func.func @two_shapes() -> (tensor<2x8xi4>, tensor<16xi4>) {
  %a = arith.constant dense<[[-8, -7, -6, -5, -4, -3, -2, -1], [0, 1, 2, 3, 4, 5, 6, 7]]> : tensor<2x8xi4>
  %b = arith.constant dense<[-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7]> : tensor<16xi4>
  return %a, %b : tensor<2x8xi4>, tensor<16xi4>
}
// CHECK-LABEL: func @two_shapes(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x1xi32>
//       CHECK:   arith.constant dense<{{.+}}> : tensor<2xi32>

// -----
// The result gives the loop its extent.
func.func @strided() -> tensor<8xi32> {
  %w = arith.constant dense<[-8, -3, 2, 7, -4, 1, 6, -5, 0, 5, -6, -1, 4, -7, -2, 3]> : tensor<16xi4>
  %empty = tensor.empty() : tensor<8xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%w : tensor<16xi4>) outs(%empty : tensor<8xi32>) {
  ^bb0(%code: i4, %unused: i32):
    %element = arith.extsi %code : i4 to i32
    linalg.yield %element : i32
  } -> tensor<8xi32>
  return %r : tensor<8xi32>
}
// CHECK-LABEL: func @strided(
//       CHECK:   linalg.generic {{.+}} ins(%{{[a-z0-9_]+}} : tensor<2xi32>) outs(

// -----
func.func @init(%x: tensor<16xi4>) -> tensor<16xi4> {
  %w = arith.constant dense<[-8, -3, 2, 7, -4, 1, 6, -5, 0, 5, -6, -1, 4, -7, -2, 3]> : tensor<16xi4>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%x : tensor<16xi4>) outs(%w : tensor<16xi4>) {
  ^bb0(%a: i4, %b: i4):
    %sum = arith.addi %a, %b : i4
    linalg.yield %sum : i4
  } -> tensor<16xi4>
  return %r : tensor<16xi4>
}
// CHECK-LABEL: func @init(
//       CHECK:   %[[WHOLE:.+]] = linalg.generic {{.+}} : tensor<2xi32>)
//       CHECK:   linalg.generic {{.+}} outs(%[[WHOLE]] :

// -----
// What lies above a code in its byte is no part of it.
func.func @upper_bits() -> tensor<16xi4> {
  %w = arith.constant dense<"0xF102F304F506F708F102F304F506F708"> : tensor<16xi4>
  return %w : tensor<16xi4>
}
// CHECK-LABEL: func @upper_bits(
//  CHECK-NEXT:   arith.constant dense<-2023406815> : tensor<2xi32>
