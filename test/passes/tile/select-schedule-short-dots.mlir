// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --record-target=cpu=znver5 --select-schedule %s | filecheck %s

// Unrolled, 24 broadcast words wouldn't fit in registers beside 16 sums.
func.func @keeps_loop_of_words(%a: tensor<8x3xi32>, %b: tensor<3x32xi32>, %init: tensor<8x32xi32>) -> tensor<8x32xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<8x3xi32>, tensor<3x32xi32>) outs(%init : tensor<8x32xi32>) {
  ^bb0(%x: i32, %y: i32, %total: i32):
    %dot = packed.dot ui8 %x, si8 %y : i32, i32 to i32
    %sum = arith.addi %total, %dot : i32
    linalg.yield %sum : i32
  } -> tensor<8x32xi32>
  return %r : tensor<8x32xi32>
}
// CHECK-LABEL: func @keeps_loop_of_words(
//       CHECK:   vector_reduction = [0, 0, 1]

// -----
// Inside another reduction loop, it is unrolled.
func.func @unrolls_inner_words(%a: tensor<8x2x3xi32>, %b: tensor<2x3x32xi32>, %init: tensor<8x32xi32>)
    -> tensor<8x32xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, n, j, k) -> (m, j, k)>, affine_map<(m, n, j, k) -> (j, k, n)>,
                       affine_map<(m, n, j, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%a, %b : tensor<8x2x3xi32>, tensor<2x3x32xi32>) outs(%init : tensor<8x32xi32>) {
  ^bb0(%x: i32, %y: i32, %total: i32):
    %dot = packed.dot ui8 %x, si8 %y : i32, i32 to i32
    %sum = arith.addi %total, %dot : i32
    linalg.yield %sum : i32
  } -> tensor<8x32xi32>
  return %r : tensor<8x32xi32>
}
// CHECK-LABEL: func @unrolls_inner_words(
//       CHECK:   vector_reduction = [0, 0, 1, 3]

// -----
// 16 words just fit.
func.func @unrolls_few_words(%a: tensor<8x2xi32>, %b: tensor<2x32xi32>, %init: tensor<8x32xi32>) -> tensor<8x32xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<8x2xi32>, tensor<2x32xi32>) outs(%init : tensor<8x32xi32>) {
  ^bb0(%x: i32, %y: i32, %total: i32):
    %dot = packed.dot ui8 %x, si8 %y : i32, i32 to i32
    %sum = arith.addi %total, %dot : i32
    linalg.yield %sum : i32
  } -> tensor<8x32xi32>
  return %r : tensor<8x32xi32>
}
// CHECK-LABEL: func @unrolls_few_words(
//       CHECK:   vector_reduction = [0, 0, 2]

// -----
// A loop of one step is no loop.
func.func @keeps_loop_of_words_in_a_unit_loop(%a: tensor<8x1x3xi32>, %b: tensor<1x3x32xi32>, %init: tensor<8x32xi32>)
    -> tensor<8x32xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, n, j, k) -> (m, j, k)>, affine_map<(m, n, j, k) -> (j, k, n)>,
                       affine_map<(m, n, j, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%a, %b : tensor<8x1x3xi32>, tensor<1x3x32xi32>) outs(%init : tensor<8x32xi32>) {
  ^bb0(%x: i32, %y: i32, %total: i32):
    %dot = packed.dot ui8 %x, si8 %y : i32, i32 to i32
    %sum = arith.addi %total, %dot : i32
    linalg.yield %sum : i32
  } -> tensor<8x32xi32>
  return %r : tensor<8x32xi32>
}
// CHECK-LABEL: func @keeps_loop_of_words_in_a_unit_loop(
//       CHECK:   vector_reduction = [0, 0, 1, 1]
