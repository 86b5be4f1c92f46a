// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --pack-operands | filecheck %s

func.func @no_vector_loop(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{its schedule is not complete}}
  %r = linalg.matmul {tensorc.packing = {input = 1, width = 2, copy_tile = [0, 2, 1]}}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @no_width(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{its schedule is not complete}}
  %r = linalg.matmul {tensorc.vector_loop = 1, tensorc.packing = {input = 1, copy_tile = [0, 2, 1]}}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
func.func @no_tile_for_the_copy(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{its schedule is not complete}}
  %r = linalg.matmul {tensorc.vector_loop = 1, tensorc.packing = {input = 1, width = 2}}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
// The part of the schedule that has been applied is gone.
func.func @complete(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.matmul {tensorc.vector_loop = 1, tensorc.packing = {input = 1, width = 1, copy_tile = [0, 1, 1]}}
      ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @complete(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2x1xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}}) outs(%[[EMPTY]] : tensor<2x2x1xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : {{.+}}) outs(%[[X]] : tensor<2x2xf32>) attrs =  {tensorc.vector_loop = 1 : i64}
//       CHECK:   return %[[GENERIC_2]]
