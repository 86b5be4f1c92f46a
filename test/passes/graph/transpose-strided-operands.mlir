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
  %0 = linalg.matmul ins(%rows, %b : tensor<18x8xf32>, tensor<8x256xf32>) outs(%c : tensor<18x256xf32>) -> tensor<18x256xf32>
  %1 = linalg.matmul_transpose_a ins(%thin, %b : tensor<8x6xf32>, tensor<8x256xf32>) outs(%d : tensor<6x256xf32>) -> tensor<6x256xf32>
  %2 = linalg.matmul_transpose_a ins(%a, %few : tensor<8x18xf32>, tensor<8x32xf32>) outs(%e : tensor<18x32xf32>) -> tensor<18x32xf32>
  return %0, %1, %2 : tensor<18x256xf32>, tensor<6x256xf32>, tensor<18x32xf32>
}
//   CHECK-LABEL: func @keeps(
// CHECK-COUNT-3:   linalg.generic {{.+}} ins(%arg{{[0-9]}}, %arg{{[0-9]}} :
