// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope \
// RUN:   --tile-and-fuse='tiling-level=cache_parallel only-fuse-producer-input-operands' | filecheck %s

// Producers of inputs are computed again for each tile.

// A recomputed op has applied all its sizes.
func.func @chain(%x: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %e = tensor.empty() : tensor<4x2xf32>
  %a = linalg.negf {lowering_config = #iree_cpu.lowering_config<cache_parallel = [1, 1]>}
      ins(%x : tensor<4x2xf32>) outs(%e : tensor<4x2xf32>) -> tensor<4x2xf32>
  %b = linalg.abs ins(%a : tensor<4x2xf32>) outs(%e : tensor<4x2xf32>) -> tensor<4x2xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 0]>}
      ins(%b : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @chain(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[EMPTY]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[EMPTY_2:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:     %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[NEGF]] : {{.+}}) outs(%[[EMPTY_2]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[CEIL:.+]] = linalg.elementwise <ceil> ins(%[[ABS]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[CEIL]] into %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @shared_producer(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r, %n : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @shared_producer(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <ceil> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @reduction(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x2xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2]>}
      ins(%sums : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @reduction(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <ceil> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @fill_as_init(%x: tensor<4xf32>, %y: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%filled : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @fill_as_init(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[Y]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//       CHECK:     %[[INSERTED:.+]] = tensor.insert_slice %[[GENERIC]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @asserting_producer(%x: tensor<4xf32>) -> tensor<4xf32> {
  %ok = arith.constant true
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    cf.assert %ok, "not ok"
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @asserting_producer(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <ceil> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The row is not cut, so its producer runs once.
func.func @broadcast_of_a_whole_row(%w: tensor<2xf32>, %x: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %n = linalg.negf ins(%w : tensor<2xf32>) outs(%w : tensor<2xf32>) -> tensor<2xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%n : tensor<2xf32>) outs(%x : tensor<4x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x2xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 0]>}
      ins(%rows : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @broadcast_of_a_whole_row(
//  CHECK-SAME:     %[[W:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[W]] : {{.+}}) outs(%[[W]] : tensor<2xf32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[NEGF]] : {{.+}}) outs(%[[EMPTY]] : tensor<2x2xf32>)
//       CHECK:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[CEIL:.+]] = linalg.elementwise <ceil> ins(%[[GENERIC]] : {{.+}}) outs(%[[SLICE]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[CEIL]] into %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @part_of_a_row(%w: tensor<3xf32>, %x: tensor<4x3xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%w : tensor<3xf32>) outs(%x : tensor<4x3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x3xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j + 1)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%rows : tensor<4x3xf32>) outs(%y : tensor<4x2xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 1]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @part_of_a_row(
//  CHECK-SAME:     %[[W:[a-z0-9_]+]]: {{[^%]+}}%{{[^:]+}}: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C2_2:.+]] = arith.constant 2
//  CHECK-NEXT:     %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C2_2]] step %[[C1]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[I_2]]]
//  CHECK-NEXT:       %[[SLICE:.+]] = tensor.extract_slice %[[W]][%[[APPLY]]] [1]
//  CHECK-NEXT:       %[[EMPTY:.+]] = tensor.empty() : tensor<2x1xf32>
//  CHECK-NEXT:       %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[EMPTY]] : tensor<2x1xf32>)
//       CHECK:       %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]], %[[I_2]]] [2, 1]
//  CHECK-NEXT:       %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x1xf32>)
//       CHECK:       %[[INSERTED:.+]] = tensor.insert_slice %[[GENERIC_2]] into %[[ACC_2]][%[[I]], %[[I_2]]] [2, 1]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @ignored_scalar(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %v : tensor<4xf32>, f32) outs(%x : tensor<4xf32>) {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @ignored_scalar(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]], %[[V]] : {{.+}}) outs(%[[EMPTY]] : tensor<2xf32>)
//       CHECK:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[CEIL:.+]] = linalg.elementwise <ceil> ins(%[[GENERIC]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[CEIL]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @producer_reads_empty_tensors(%x: tensor<4x2xf32>) {
  %cut = tensor.empty() : tensor<4x2xf32>
  %whole = tensor.empty() : tensor<2xf32>
  %n = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%cut, %whole : tensor<4x2xf32>, tensor<2xf32>) outs(%x : tensor<4x2xf32>) {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    linalg.yield %term : f32
  } -> tensor<4x2xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 0]>}
      ins(%n : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  return
}
// CHECK-LABEL: func @producer_reads_empty_tensors(
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   scf.for %{{.+}} = %[[C0]] to %[[C4]] step %[[C2]] {
//  CHECK-NEXT:     %[[EMPTY_2:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:     %[[EMPTY_3:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[EMPTY_2]], %[[EMPTY]] : {{.+}}) outs(%[[EMPTY_3]] : tensor<2x2xf32>)
//       CHECK:     %[[EMPTY_4:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:     linalg.elementwise <ceil> ins(%[[GENERIC]] : {{.+}}) outs(%[[EMPTY_4]] : tensor<2x2xf32>)
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @second_result_of_a_producer(%x: tensor<4xf32>, %y: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x, %y : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32, %out1: f32):
    %new = arith.mulf %in, %in : f32
    %new1 = arith.addf %in, %in : f32
    linalg.yield %new, %new1 : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2]>}
      ins(%b : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @second_result_of_a_producer(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[EMPTY_2:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[EMPTY]], %[[EMPTY_2]] : tensor<2xf32>, tensor<2xf32>)
//       CHECK:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[CEIL:.+]] = linalg.elementwise <ceil> ins(%[[GENERIC]]#1 : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[CEIL]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @member_accumulates(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @member_accumulates(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//       CHECK:     %[[INSERTED:.+]] = tensor.insert_slice %[[GENERIC]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @producer_accumulates_into_nothing(%x: tensor<4xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%e : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %n : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2]>} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    linalg.yield %term : f32
  } -> tensor<4xf32>
  return
}
// CHECK-LABEL: func @producer_accumulates_into_nothing(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] {
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE_2]] : {{.+}}) outs(%[[EMPTY]] : tensor<2xf32>)
//       CHECK:     %[[EMPTY_2:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.generic {{.+}} ins(%[[SLICE]], %[[GENERIC]] : {{.+}}) outs(%[[EMPTY_2]] : tensor<2xf32>)
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
