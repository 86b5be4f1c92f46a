// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --split-reductions-into-lanes | filecheck %s

func.func @no_sizes(%x: tensor<8xf32>, %y: tensor<f32>) -> tensor<f32> {
  // expected-decline {{no reduction loop is tiled into lanes}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<f32>) attrs = {tensorc.vector_loop = 0} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @no_sizes(
//   CHECK-NOT:   scf.for

// -----
func.func @too_few_sizes(%x: tensor<2x8xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{no reduction loop is tiled into lanes}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%y : tensor<2xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [4]>, tensorc.vector_loop = 1} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @too_few_sizes(
//   CHECK-NOT:   scf.for

// -----
func.func @memrefs(%x: memref<8xf32>, %y: memref<f32>) {
  // expected-decline {{its order must stay}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : memref<8xf32>) outs(%y : memref<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [4]>, tensorc.vector_loop = 0} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  }
  return
}
// CHECK-LABEL: func @memrefs(
//   CHECK-NOT:   scf.for

// -----
func.func @single_short_row(%x: tensor<1x4xf32>, %y: tensor<f32>) -> tensor<f32> {
  // expected-decline {{the lanes would be merged after one step}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<1x4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [1, 4]>, tensorc.vector_loop = 1} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @single_short_row(
//   CHECK-NOT:   scf.for

// -----
func.func @products_may_contract(%x: tensor<4xf32>, %w: tensor<4xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x, %w : tensor<4xf32>, tensor<4xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [2]>, tensorc.vector_loop = 0, tag} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %product = arith.mulf %in, %in1 : f32
    %sum = arith.addf %product, %out : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @products_may_contract(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[W:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant -0.000000e+00 : f32
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : {{.+}}) outs(%[[EMPTY]] : tensor<2xf32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[W]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]], %[[SLICE_2]] : {{.+}}) outs(%[[ACC]] : tensor<2xf32>) attrs =  {tag, tensorc.vector_loop = 0 : i64}
//  CHECK-NEXT:     ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[IN_2:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:       %[[MULF:.+]] = arith.mulf %[[IN]], %[[IN_2]] fastmath<contract> : f32
//  CHECK-NEXT:       %[[ADDF:.+]] = arith.addf %[[MULF]], %[[OUT]] fastmath<contract> : f32
//  CHECK-NEXT:       linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[GENERIC]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[FOR]] : {{.+}}) outs(%[[Y]] : tensor<f32>) attrs =  {tensorc.vector_loop = 0 : i64}
//  CHECK-NEXT:   ^bb0(%[[IN_3:[a-z0-9_]+]]: f32, %[[OUT_2:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[ADDF_2:.+]] = arith.addf %[[OUT_2]], %[[IN_3]] : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF_2]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[GENERIC_2]]

// -----
func.func @stored_producer_with_a_remainder(%x: tensor<5xf32>, %y: tensor<f32>) -> (tensor<f32>, tensor<5xf32>) {
  %n = linalg.negf ins(%x : tensor<5xf32>) outs(%x : tensor<5xf32>) -> tensor<5xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%n : tensor<5xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [2]>, tensorc.vector_loop = 0} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r, %n : tensor<f32>, tensor<5xf32>
}
// CHECK-LABEL: func @stored_producer_with_a_remainder(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant -0.000000e+00 : f32
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : {{.+}}) outs(%[[EMPTY]] : tensor<2xf32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]], %[[ACC_2:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[NEGF]] : {{.+}}) outs(%[[ACC]] : tensor<2xf32>)
//       CHECK:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC_2]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[GENERIC]], %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[FOR]]#0 : {{.+}}) outs(%[[Y]] : tensor<f32>)
//       CHECK:   %[[SLICE_3:.+]] = tensor.extract_slice %[[X]][4] [1]
//  CHECK-NEXT:   %[[SLICE_4:.+]] = tensor.extract_slice %[[FOR]]#1[4] [1]
//  CHECK-NEXT:   %[[NEGF_2:.+]] = linalg.elementwise <negf> ins(%[[SLICE_3]] : {{.+}}) outs(%[[SLICE_4]] : tensor<1xf32>)
//  CHECK-NEXT:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[NEGF_2]] : {{.+}}) outs(%[[GENERIC_2]] : tensor<f32>)
//       CHECK:   %[[INSERTED_2:.+]] = tensor.insert_slice %[[NEGF_2]] into %[[FOR]]#1[4] [1]
//  CHECK-NEXT:   return %[[GENERIC_3]], %[[INSERTED_2]]

// -----
func.func @one_element(%x: tensor<1xf32>, %y: tensor<f32>) -> tensor<f32> {
  // expected-decline {{the lanes would be merged after one step}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<1xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [4]>, tensorc.vector_loop = 0} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @one_element(
//   CHECK-NOT:   scf.for
