// RUN: tensorc-opt --split-input-file --pack-operands=before=cache_parallel --mlir-print-local-scope %s | filecheck %s

// Schedules that are written by hand, and that select-schedule has not checked.

// Five columns take two panels of four, and the last is partly used. The elements keep their narrow type.
func.func @tail_panel(%a: tensor<2x3xi8>, %b: tensor<3x5xi8>, %c: tensor<2x5xi32>) -> tensor<2x5xi32> {
  %r = linalg.matmul {tensorc.packing = {input = 1, width = 4, before = "cache_parallel", copy_tile = [0, 4, 1]}, tensorc.vector_loop = 1}
      ins(%a, %b : tensor<2x3xi8>, tensor<3x5xi8>) outs(%c : tensor<2x5xi32>) -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func @tail_panel(
//  CHECK-SAME:     %[[A:.+]]: tensor<2x3xi8>, %[[B:.+]]: tensor<3x5xi8>,
//       CHECK:   %[[PACKED:.+]] = linalg.generic {{.+}} -> (d1 floordiv 4, d0, d1 mod 4)>{{.+}} ins(%[[B]] : {{.+}} : tensor<2x3x4xi8>)
//       CHECK:   linalg.generic {{.+}} -> (d1 floordiv 4, d2, d1 mod 4)>{{.+}} ins(%[[A]], %[[PACKED]] :
//  CHECK-SAME:     attrs = {tensorc.vector_loop = 1 : i64}

// -----
// With the lanes along the rows, the left operand is packed. A copy that was due at an earlier level is made too.
func.func @left_operand(%a: tensor<4x3xf32>, %b: tensor<3x1xf32>, %c: tensor<4x1xf32>) -> tensor<4x1xf32> {
  %r = linalg.matmul {tensorc.packing = {input = 0, width = 2, before = "distribution", copy_tile = [2, 0, 3], copy_tasks = [2, 0, 0]}, tensorc.vector_loop = 0}
      ins(%a, %b : tensor<4x3xf32>, tensor<3x1xf32>) outs(%c : tensor<4x1xf32>) -> tensor<4x1xf32>
  return %r : tensor<4x1xf32>
}
// CHECK-LABEL: func @left_operand(
//       CHECK:   %[[PACKED:.+]] = linalg.generic {{.+}} -> (d0 floordiv 2, d1, d0 mod 2)>{{.+}} : tensor<2x3x2xf32>)
//  CHECK-SAME:     <distribution = [2, 0], vector_common_parallel = [2, 3]>, tensorc.vector_loop = 0 : i64}
//       CHECK:   linalg.generic {{.+}} ins(%[[PACKED]], %{{.+}} :

// -----
// In turn: a copy that is due at a later level, one without a width, and lanes that the input doesn't have.
!t = tensor<2x2xf32>
func.func @keeps_products(%a: !t, %b: !t, %c: !t) -> !t {
  // expected-decline {{its schedule packs nothing at this level}}
  %later = linalg.matmul {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1}
      ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  // expected-decline {{its schedule is not complete}}
  %open = linalg.matmul {tensorc.packing = {input = 1, before = "cache_parallel"}, tensorc.vector_loop = 1}
      ins(%a, %b : !t, !t) outs(%later : !t) -> !t
  // expected-decline {{the lanes are not along one axis of the input}}
  %across = linalg.matmul {tensorc.packing = {input = 0, width = 2, before = "cache_parallel", copy_tile = [2, 0, 1]}, tensorc.vector_loop = 1}
      ins(%a, %b : !t, !t) outs(%open : !t) -> !t
  return %across : !t
}
//   CHECK-LABEL: func @keeps_products(
// CHECK-COUNT-3:   linalg.matmul {tensorc.packing =

// -----
// Panels serve the register tile of a product, which a sum doesn't have.
!t = tensor<2x2xf32>
func.func @keeps_sum(%a: !t, %b: !t) -> !t {
  // expected-decline {{the op is not a contraction that will be vectorized}}
  %r = linalg.add {tensorc.packing = {input = 1, width = 2, before = "cache_parallel", copy_tile = [1, 2]}, tensorc.vector_loop = 1}
      ins(%a, %b : !t, !t) outs(%a : !t) -> !t
  return %r : !t
}
// CHECK-LABEL: func @keeps_sum(
//  CHECK-NEXT:   %[[R:.+]] = linalg.elementwise <add>
//  CHECK-NEXT:   return %[[R]]

// -----
// The producer reads its init, which has no panels, so a copy follows it.
!t = tensor<2x2xi32>
#ij = affine_map<(i, j) -> (i, j)>
func.func @producer_that_accumulates(%a: !t, %b: !t, %c: !t) -> !t {
  %sum = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]} ins(%a : !t) outs(%b : !t) {
  ^bb0(%x: i32, %old: i32):
    %new = arith.addi %x, %old : i32
    linalg.yield %new : i32
  } -> !t
  %r = linalg.matmul {tensorc.packing = {input = 1, width = 2, before = "cache_parallel", copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1}
      ins(%a, %sum : !t, !t) outs(%c : !t) -> !t
  return %r : !t
}
// CHECK-LABEL: func @producer_that_accumulates(
//  CHECK-NEXT:   %[[SUM:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[SUM]] : {{.+}} : tensor<1x2x2xi32>)

// -----
// Panels are a tensor, which an op on buffers can't read.
!m = memref<2x2xf32>
func.func @keeps_product_of_buffers(%a: !m, %b: !m, %c: !m) {
  // expected-decline {{the op is not a contraction that will be vectorized}}
  linalg.matmul {tensorc.packing = {input = 1, width = 2, before = "cache_parallel", copy_tile = [0, 2, 1]}, tensorc.vector_loop = 1}
      ins(%a, %b : !m, !m) outs(%c : !m)
  return
}
// CHECK-LABEL: func @keeps_product_of_buffers(
//  CHECK-NEXT:   linalg.matmul
