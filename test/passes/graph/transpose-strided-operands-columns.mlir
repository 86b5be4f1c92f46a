// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --transpose-strided-operands %s | filecheck %s

// Which loops of a contraction are its columns.

// Its panels are the columns, though the result runs along m. So x is the one that is broadcast, and is copied.
func.func @packed_operand(%x: tensor<2x16xf32>, %w: tensor<16x2x8xf32>, %y: tensor<128x16xf32>) -> tensor<128x16xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (n floordiv 8, k, n mod 8)>, affine_map<(m, n, k) -> (n, m)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x16xf32>, tensor<16x2x8xf32>) outs(%y : tensor<128x16xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<128x16xf32>
  return %r : tensor<128x16xf32>
}
// CHECK-LABEL: func @packed_operand(
//       CHECK:   %[[ROWS:.+]] = linalg.generic {{.+}} ins(%arg0 : tensor<2x16xf32>) outs(%{{.+}} : tensor<16x2xf32>)
//       CHECK:   linalg.generic {{.+}} ins(%[[ROWS]], %arg1 :

// -----
// The filters are the columns, though the result runs along the positions. So w is not broadcast.
func.func @filter(%x: tensor<129xf32>, %w: tensor<2x16xf32>, %y: tensor<16x128xf32>) -> tensor<16x128xf32> {
  // expected-decline {{the scalars of each step follow those of the last}}
  %r = linalg.generic {indexing_maps = [affine_map<(p, f, k) -> (p + k)>, affine_map<(p, f, k) -> (k, f)>, affine_map<(p, f, k) -> (f, p)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<129xf32>, tensor<2x16xf32>) outs(%y : tensor<16x128xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<16x128xf32>
  return %r : tensor<16x128xf32>
}
// CHECK-LABEL: func @filter(
//  CHECK-NEXT:   linalg.generic
//   CHECK-NOT:   linalg.generic

// -----
// It has no columns.
func.func @dot_product(%x: tensor<2x16xf32>, %w: tensor<16x2xf32>, %y: tensor<f32>) -> tensor<f32> {
  // expected-decline {{the scalars of each step follow those of the last}}
  %r = linalg.generic {indexing_maps = [affine_map<(k, l) -> (l, k)>, affine_map<(k, l) -> (k, l)>, affine_map<(k, l) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x, %w : tensor<2x16xf32>, tensor<16x2xf32>) outs(%y : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %old, %product : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @dot_product(
//  CHECK-NEXT:   linalg.generic
//   CHECK-NOT:   linalg.generic
