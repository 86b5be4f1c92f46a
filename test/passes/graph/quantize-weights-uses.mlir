// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --evaluate-constants --quantize-weights="weights=int4 least-elements=32" %s | filecheck %s

// Levels lie only along what is summed over. The floats are gone.
func.func @rows_and_batch(%x: tensor<2x3x32xf32>, %init: tensor<2x3x1xf32>) -> tensor<2x3x1xf32> {
  %w = arith.constant dense<[[[0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0]], [[1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0]]]> : tensor<2x1x32xf32>
  %r = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%x, %w : tensor<2x3x32xf32>, tensor<2x1x32xf32>) outs(%init : tensor<2x3x1xf32>) -> tensor<2x3x1xf32>
  return %r : tensor<2x3x1xf32>
}
// CHECK-LABEL: func @rows_and_batch(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<32xf32>
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x1x32xi4>
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x1x1xbf16>
//   CHECK-NOT:   arith.constant

// -----
// One reduction is no axis of the weights.
func.func @sums_its_factor(%x: tensor<3x32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense<[[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0], [1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]]> : tensor<2x32xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(n, j, k) -> (n, k)>, affine_map<(n, j, k) -> (j, k)>, affine_map<(n, j, k) -> (n)>],
      iterator_types = ["parallel", "reduction", "reduction"]} ins(%w, %x : tensor<2x32xf32>, tensor<3x32xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %term = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @sums_its_factor(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<32xf32>
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xi4>

// -----
// No levels suit both products.
func.func @different_reductions(%x: tensor<2x32xf32>, %y: tensor<32xf32>, %a: tensor<1xf32>, %b: tensor<1x2xf32>) -> (tensor<1xf32>, tensor<1x2xf32>) {
  %w = arith.constant dense<[[[0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0], [2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0, 3.0, 1.0, 4.0, 2.0, 0.0]]]> : tensor<1x2x32xf32>
  %r = linalg.contract indexing_maps = [affine_map<(n, j, k) -> (j, k)>, affine_map<(n, j, k) -> (n, j, k)>, affine_map<(n, j, k) -> (n)>]
      ins(%x, %w : tensor<2x32xf32>, tensor<1x2x32xf32>) outs(%a : tensor<1xf32>) -> tensor<1xf32>
  %s = linalg.contract indexing_maps = [affine_map<(n, j, k) -> (k)>, affine_map<(n, j, k) -> (n, j, k)>, affine_map<(n, j, k) -> (n, j)>]
      ins(%y, %w : tensor<32xf32>, tensor<1x2x32xf32>) outs(%b : tensor<1x2xf32>) -> tensor<1x2xf32>
  return %r, %s : tensor<1xf32>, tensor<1x2xf32>
}
// CHECK-LABEL: func @different_reductions(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<1x2x32xi4>
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<1x2x1xbf16>
//   CHECK-NOT:   arith.constant

// -----
// Each function reads its own constants.
func.func @prompt(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense<[[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0], [1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]]> : tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @prompt(
//       CHECK:   %[[CODES:.+]] = arith.constant {{.+}} : tensor<2x32xi4>
//       CHECK:   linalg.generic {{.+}} ins(%[[CODES]],
func.func @step(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense<[[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0], [1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]]> : tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @step(
//       CHECK:   %[[CODES:.+]] = arith.constant {{.+}} : tensor<2x32xi4>
//       CHECK:   linalg.generic {{.+}} ins(%[[CODES]],

// -----
func.func @unused_copy(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %unused = arith.constant dense<[[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0], [1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]]> : tensor<2x32xf32>
  %w = arith.constant dense<[[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0], [1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]]> : tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @unused_copy(
//   CHECK-NOT:   dense<{{.+}}> : tensor<2x32xf32>
//       CHECK:   tensor<2x32xi4>

// -----
func.func @also_flat(%x: tensor<32xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>, tensor<64xf32>) {
  // expected-decline {{several shapes}}
  %w = arith.constant dense<[[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0], [1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]]> : tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  %flat = arith.constant dense<[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]> : tensor<64xf32>
  return %r, %flat : tensor<2xf32>, tensor<64xf32>
}
// CHECK-LABEL: func @also_flat(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf32>

// -----
func.func @unused() {
  %w = arith.constant dense<[[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0], [1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]]> : tensor<2x32xf32>
  return
}
// CHECK-LABEL: func @unused(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf32>

// -----
// A bias or a table of one axis stays exact.
func.func @vector(%row: index) -> tensor<32xf32> {
  %w = arith.constant dense<[0.0, 1.0, 2.0, 3.0, 4.0, 0.0, 1.0, 2.0, 3.0, 4.0, 0.0, 1.0, 2.0, 3.0, 4.0, 0.0, 1.0, 2.0, 3.0, 4.0, 0.0, 1.0, 2.0, 3.0, 4.0, 0.0, 1.0, 2.0, 3.0, 4.0, 0.0, 1.0]> : tensor<32xf32>
  %empty = tensor.empty() : tensor<32xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>],
      iterator_types = ["parallel"]} outs(%empty : tensor<32xf32>) {
  ^bb0(%unused: f32):
    %k = linalg.index 0 : index
    %element = tensor.extract %w[%k] : tensor<32xf32>
    %at = arith.index_cast %row : index to i32
    %number = arith.sitofp %at : i32 to f32
    %sum = arith.addf %element, %number : f32
    linalg.yield %sum : f32
  } -> tensor<32xf32>
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @vector(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<32xf32>

// -----
func.func @doubles(%row: index) -> tensor<32xf64> {
  %w = arith.constant dense<[[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0], [1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]]> : tensor<2x32xf64>
  %c1 = arith.constant 1 : index
  %odd = arith.andi %row, %c1 : index
  %empty = tensor.empty() : tensor<32xf64>
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>],
      iterator_types = ["parallel"]} outs(%empty : tensor<32xf64>) {
  ^bb0(%unused: f64):
    %k = linalg.index 0 : index
    %element = tensor.extract %w[%odd, %k] : tensor<2x32xf64>
    linalg.yield %element : f64
  } -> tensor<32xf64>
  return %r : tensor<32xf64>
}
// CHECK-LABEL: func @doubles(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf64>

// -----
func.func @init(%x: tensor<2x3xf32>, %y: tensor<3x32xf32>) -> tensor<2x32xf32> {
  // expected-decline {{neither a lookup nor a product}}
  %w = arith.constant dense<[[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0], [1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]]> : tensor<2x32xf32>
  %r = linalg.matmul ins(%x, %y : tensor<2x3xf32>, tensor<3x32xf32>) outs(%w : tensor<2x32xf32>) -> tensor<2x32xf32>
  return %r : tensor<2x32xf32>
}
// CHECK-LABEL: func @init(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf32>

// -----
func.func @added(%x: tensor<2x32xf32>) -> tensor<2x32xf32> {
  // expected-decline {{neither a lookup nor a product}}
  %w = arith.constant dense<[[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0], [1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]]> : tensor<2x32xf32>
  %r = linalg.add ins(%x, %w : tensor<2x32xf32>, tensor<2x32xf32>) outs(%x : tensor<2x32xf32>) -> tensor<2x32xf32>
  return %r : tensor<2x32xf32>
}
// CHECK-LABEL: func @added(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf32>

// -----
func.func @negated_factor(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{neither a lookup nor a product}}
  %w = arith.constant dense<[[0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0], [1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0, 0.0, 2.0, 4.0, 1.0, 3.0]]> : tensor<2x32xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(n, k) -> (n, k)>, affine_map<(n, k) -> (k)>, affine_map<(n, k) -> (n)>],
      iterator_types = ["parallel", "reduction"]} ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %less = arith.negf %a : f32
    %term = arith.mulf %less, %b : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @negated_factor(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf32>
