// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --stage-transposes | filecheck %s

// Neither arm keeps the request to stage.
func.func @dynamic_rows(%x: tensor<?x2xf32>) -> tensor<2x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x2xf32>
  %y = tensor.empty(%n) : tensor<2x?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x2xf32>) outs(%y : tensor<2x?xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 2]>, tensorc.staging = {input = 0, period = 8, copy_tile = [2, 2], tile = [1, 2]}} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @dynamic_rows(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[DIM]]) : tensor<2x?xf32>
//  CHECK-NEXT:   affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> ((s0 * 4) mod 8)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[APPLY_2]], %[[C0_2]] : index
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[CMPI]] -> (tensor<2x?xf32>) {
//  CHECK-NEXT:     %[[C0_3:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[DIM_2:.+]] = tensor.dim %[[X]], %[[C0_3]]
//  CHECK-NEXT:     %[[APPLY_3:.+]] = affine.apply affine_map<()[s0] -> (s0 + 16)>()[%[[DIM_2]]]
//  CHECK-NEXT:     %[[ALLOC_TENSOR:.+]] = bufferization.alloc_tensor(%[[APPLY_3]]) : tensor<2x?xf32>
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ALLOC_TENSOR]][0, 0] [2, %[[DIM_2]]]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}}) outs(%[[SLICE]] : tensor<2x?xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 2]>, tensorc.vector_loop = 1 : i64}
//       CHECK:     %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : {{.+}}) outs(%[[EMPTY]] : tensor<2x?xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 2]>, tensorc.vector_loop = 1 : i64}
//       CHECK:     scf.yield %[[GENERIC_2]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}}) outs(%[[EMPTY]] : tensor<2x?xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 2]>}
//       CHECK:     scf.yield %[[GENERIC_3]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]

// -----
func.func @two_results(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  // expected-decline {{the op is not an elementwise generic, on tensors and with one result}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) attrs = {tensorc.staging = {input = 0, period = 8, copy_tile = [2, 2], tile = [1, 2]}} {
  ^bb0(%in: f32, %out: f32, %out1: f32):
    %new = arith.mulf %in, %in : f32
    %new1 = arith.addf %in, %in : f32
    linalg.yield %new, %new1 : f32, f32
  } -> (tensor<2x2xf32>, tensor<2x2xf32>)
  return %a, %b : tensor<2x2xf32>, tensor<2x2xf32>
}

// -----
func.func @memrefs(%x: memref<2x2xf32>, %y: memref<2x2xf32>) {
  // expected-decline {{the op is not an elementwise generic, on tensors and with one result}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : memref<2x2xf32>) outs(%y : memref<2x2xf32>) attrs = {tensorc.staging = {input = 0, period = 8, copy_tile = [2, 2], tile = [1, 2]}} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  }
  return
}

// -----
func.func @no_loops(%x: tensor<f32>) -> tensor<f32> {
  // expected-decline {{the input doesn't have the axes of the result}}
  %r = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%x : tensor<f32>) outs(%x : tensor<f32>) attrs = {tensorc.staging = {input = 0, period = 8, copy_tile = [], tile = []}} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
