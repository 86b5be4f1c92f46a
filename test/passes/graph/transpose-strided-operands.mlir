// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --generalize-named-ops --transpose-strided-operands --mlir-print-local-scope %s | filecheck %s

func.func @transposed_rows(%a: tensor<8x18xf32>, %b: tensor<8x256xf32>, %c: tensor<18x256xf32>) -> tensor<18x256xf32> {
  %r = linalg.matmul_transpose_a ins(%a, %b : tensor<8x18xf32>, tensor<8x256xf32>) outs(%c : tensor<18x256xf32>) -> tensor<18x256xf32>
  return %r : tensor<18x256xf32>
}
// CHECK-LABEL: func @transposed_rows(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^,]+}}, %[[B:[^:]+]]:
//       CHECK:   %[[ROWS:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} : tensor<18x8xf32>)
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, {{.+}} ins(%[[ROWS]], %[[B]] :

// -----
// In turn: rows that are contiguous, steps that share a cache line, and too few columns to repay a copy.
func.func @keeps(%rows: tensor<18x8xf32>, %thin: tensor<8x6xf32>, %a: tensor<8x18xf32>, %b: tensor<8x256xf32>, %few: tensor<8x32xf32>,
    %c: tensor<18x256xf32>, %d: tensor<6x256xf32>, %e: tensor<18x32xf32>) -> (tensor<18x256xf32>, tensor<6x256xf32>, tensor<18x32xf32>) {
  // expected-decline {{the scalars of each step follow those of the last}}
  %0 = linalg.matmul ins(%rows, %b : tensor<18x8xf32>, tensor<8x256xf32>) outs(%c : tensor<18x256xf32>) -> tensor<18x256xf32>
  // expected-decline {{the scalars of each step follow those of the last}}
  %1 = linalg.matmul_transpose_a ins(%thin, %b : tensor<8x6xf32>, tensor<8x256xf32>) outs(%d : tensor<6x256xf32>) -> tensor<6x256xf32>
  // expected-decline {{the operand is not read often enough to repay a copy}}
  %2 = linalg.matmul_transpose_a ins(%a, %few : tensor<8x18xf32>, tensor<8x32xf32>) outs(%e : tensor<18x32xf32>) -> tensor<18x32xf32>
  return %0, %1, %2 : tensor<18x256xf32>, tensor<6x256xf32>, tensor<18x32xf32>
}
//   CHECK-LABEL: func @keeps(
// CHECK-COUNT-3:   linalg.generic {{.+}} ins(%arg{{[0-9]}}, %arg{{[0-9]}} :

// -----
// An elementwise op has no reduction loop to make contiguous.
func.func @keeps_elementwise(%x: tensor<2x16xf32>, %init: tensor<16x2xf32>) -> tensor<16x2xf32> {
  // expected-decline {{the op is not a contraction}}
  %r = linalg.transpose ins(%x : tensor<2x16xf32>) outs(%init : tensor<16x2xf32>) permutation = [1, 0]
  return %r : tensor<16x2xf32>
}
// CHECK-LABEL: func.func @keeps_elementwise(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x16xf32>, %[[INIT:.+]]: tensor<16x2xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// Both limits are just met: the steps are one cache line apart, and a row of results fills the 16 registers.
func.func @at_both_limits(%a: tensor<2x16xf32>, %b: tensor<2x128xf32>, %c: tensor<16x128xf32>) -> tensor<16x128xf32> {
  %r = linalg.matmul_transpose_a ins(%a, %b : tensor<2x16xf32>, tensor<2x128xf32>) outs(%c : tensor<16x128xf32>) -> tensor<16x128xf32>
  return %r : tensor<16x128xf32>
}
// CHECK-LABEL: func.func @at_both_limits(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x16xf32>, %[[B:[a-z0-9_]+]]: tensor<2x128xf32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: tensor<16x128xf32>) -> tensor<16x128xf32> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<16x2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[A]]
//  CHECK-SAME:       : tensor<2x16xf32>) outs(%[[EMPTY]] : tensor<16x2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     linalg.yield %[[IN]] : f32
//  CHECK-NEXT:   } -> tensor<16x2xf32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[GENERIC]], %[[B]]
//  CHECK-SAME:       : tensor<16x2xf32>, tensor<2x128xf32>) outs(%[[C]] : tensor<16x128xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:[a-z0-9_]+]]: f32, %[[IN_2:[a-z0-9_]+]]: f32, %[[OUT_1:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[IN_1]], %[[IN_2]] : f32
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[OUT_1]], %[[MULF]] : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:   } -> tensor<16x128xf32>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<16x128xf32>
//  CHECK-NEXT: }

// -----
// The steps are 60 bytes apart.
func.func @keeps_steps_within_a_line(%a: tensor<2x15xf32>, %b: tensor<2x128xf32>, %c: tensor<15x128xf32>) -> tensor<15x128xf32> {
  // expected-decline {{the scalars of each step follow those of the last}}
  %r = linalg.matmul_transpose_a ins(%a, %b : tensor<2x15xf32>, tensor<2x128xf32>) outs(%c : tensor<15x128xf32>) -> tensor<15x128xf32>
  return %r : tensor<15x128xf32>
}
// CHECK-LABEL: func.func @keeps_steps_within_a_line(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x15xf32>, %[[B:[a-z0-9_]+]]: tensor<2x128xf32>, %[[C:[a-z0-9_]+]]: tensor<15x128xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[C]] :
//       CHECK:   return %[[GENERIC]]

// -----
// A row of results is one short of filling the registers.
func.func @keeps_one_column_too_few(%a: tensor<2x16xf32>, %b: tensor<2x127xf32>, %c: tensor<16x127xf32>) -> tensor<16x127xf32> {
  // expected-decline {{the operand is not read often enough to repay a copy}}
  %r = linalg.matmul_transpose_a ins(%a, %b : tensor<2x16xf32>, tensor<2x127xf32>) outs(%c : tensor<16x127xf32>) -> tensor<16x127xf32>
  return %r : tensor<16x127xf32>
}
// CHECK-LABEL: func.func @keeps_one_column_too_few(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x16xf32>, %[[B:[a-z0-9_]+]]: tensor<2x127xf32>, %[[C:[a-z0-9_]+]]: tensor<16x127xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[C]] :
//       CHECK:   return %[[GENERIC]]

// -----
// No loop belongs to just one factor, so neither is broadcast.
func.func @keeps_batch_of_dots(%a: tensor<2x16xf32>, %b: tensor<2x16xf32>, %init: tensor<16xf32>) -> tensor<16xf32> {
  // expected-decline {{the scalars of each step follow those of the last}}
  %r = linalg.contract indexing_maps = [affine_map<(n, k) -> (k, n)>, affine_map<(n, k) -> (k, n)>, affine_map<(n, k) -> (n)>]
      ins(%a, %b : tensor<2x16xf32>, tensor<2x16xf32>) outs(%init : tensor<16xf32>) -> tensor<16xf32>
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func.func @keeps_batch_of_dots(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x16xf32>, %[[B:[a-z0-9_]+]]: tensor<2x16xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : tensor<2x16xf32>, tensor<2x16xf32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<16xf32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_window(%a: tensor<3x16xf32>, %b: tensor<2x128xf32>, %init: tensor<16x128xf32>) -> tensor<16x128xf32> {
  // expected-decline {{the scalars of each step follow those of the last}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (k + 1, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<3x16xf32>, tensor<2x128xf32>) outs(%init : tensor<16x128xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<16x128xf32>
  return %r : tensor<16x128xf32>
}
// CHECK-LABEL: func.func @keeps_window(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3x16xf32>, %[[B:[a-z0-9_]+]]: tensor<2x128xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16x128xf32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : tensor<3x16xf32>, tensor<2x128xf32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<16x128xf32>)
//       CHECK:   return %[[R]]

// -----
// The left factor stays the same along the innermost loop.
func.func @keeps_factor_without_the_loop(%a: tensor<16xf32>, %b: tensor<2x128xf32>, %init: tensor<16x128xf32>)
    -> tensor<16x128xf32> {
  // expected-decline {{the scalars of each step follow those of the last}}
  %r = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<16xf32>, tensor<2x128xf32>) outs(%init : tensor<16x128xf32>) -> tensor<16x128xf32>
  return %r : tensor<16x128xf32>
}
// CHECK-LABEL: func.func @keeps_factor_without_the_loop(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<16xf32>, %[[B:[a-z0-9_]+]]: tensor<2x128xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16x128xf32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : tensor<16xf32>, tensor<2x128xf32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<16x128xf32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_unread_input(%a: tensor<16x2xf32>, %b: tensor<2x128xf32>, %shape: tensor<2x16xf32>, %init: tensor<16x128xf32>)
    -> tensor<16x128xf32> {
  // expected-decline {{the scalars of each step follow those of the last}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b, %shape : tensor<16x2xf32>, tensor<2x128xf32>, tensor<2x16xf32>) outs(%init : tensor<16x128xf32>) {
  ^bb0(%x: f32, %y: f32, %unused: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<16x128xf32>
  return %r : tensor<16x128xf32>
}
// CHECK-LABEL: func.func @keeps_unread_input(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<16x2xf32>, %[[B:[a-z0-9_]+]]: tensor<2x128xf32>,
//  CHECK-SAME:     %[[SHAPE:[a-z0-9_]+]]: tensor<2x16xf32>, %[[INIT:[a-z0-9_]+]]: tensor<16x128xf32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]], %[[SHAPE]] : tensor<16x2xf32>,
//  CHECK-SAME:       tensor<2x128xf32>, tensor<2x16xf32>) outs(%[[INIT]] : tensor<16x128xf32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_buffers(%a: memref<2x16xf32>, %b: memref<2x128xf32>, %c: memref<16x128xf32>) {
  // expected-decline {{the op is not a contraction}}
  linalg.matmul_transpose_a ins(%a, %b : memref<2x16xf32>, memref<2x128xf32>) outs(%c : memref<16x128xf32>)
  return
}
// CHECK-LABEL: func.func @keeps_buffers(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<2x16xf32>, %[[B:[a-z0-9_]+]]: memref<2x128xf32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: memref<16x128xf32>) {
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[A]], %[[B]] : memref<2x16xf32>, memref<2x128xf32>) outs(%[[C]]
//  CHECK-SAME:       : memref<16x128xf32>)
//       CHECK:   return
