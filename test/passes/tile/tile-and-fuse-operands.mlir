// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --tile-and-fuse | filecheck %s

// The part of each operand that a tile takes.

// Both read one slice, which starts at the lower offset.
func.func @interleaved_inputs(%x: tensor<11xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2 + 3)>, affine_map<(i) -> (i * 2 + 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %x : tensor<11xf32>, tensor<11xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    linalg.yield %term : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @interleaved_inputs(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2 + 2)>()[%[[I]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (s0 * 2 + 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]]] [4]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2 + 1)>, affine_map<(d0) -> (d0 * 2)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[SLICE]], %[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @mirrored_window(%x: tensor<5xf32>, %w: tensor<2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i - k + 1)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %w : tensor<5xf32>, tensor<2xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    %new = arith.addf %term, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @mirrored_window(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[W:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<f32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> ()>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%[[EMPTY]], %[[W]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     ^bb0(%{{.+}}: f32, %[[IN_2:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:       %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[INDEX]], %[[I]]]
//  CHECK-NEXT:       %[[INDEX_2:.+]] = linalg.index 1 : index
//  CHECK-NEXT:       %[[APPLY_2:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 - s1 + 1)>()[%[[APPLY]], %[[INDEX_2]]]
//  CHECK-NEXT:       %[[EXTRACT:.+]] = tensor.extract %[[X]][%[[APPLY_2]]]
//  CHECK-NEXT:       %[[SUBF:.+]] = arith.subf %[[EXTRACT]], %[[IN_2]] : f32
//  CHECK-NEXT:       %[[ADDF:.+]] = arith.addf %[[SUBF]], %[[OUT]] : f32
//  CHECK-NEXT:       linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @window_may_be_empty(%x: tensor<6xf32>, %long: tensor<3xf32>, %y: tensor<4xf32>, %any: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 3)>()[%length]
  %w = tensor.extract_slice %long[0] [%n] [1] : tensor<3xf32> to tensor<?xf32>
  %r = linalg.conv_1d {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>}
      ins(%x, %w : tensor<6xf32>, tensor<?xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @window_may_be_empty(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[LONG:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 3)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[LONG]][0] [%[[MIN]]]
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[MIN]]]
//  CHECK-NEXT:     %[[MIN_2:.+]] = affine.min affine_map<()[s0] -> (s0, 6)>()[%[[I]]]
//  CHECK-NEXT:     %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0 + 1, 0)>()[%[[MIN]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (-s0 + 6)>()[%[[MIN_2]]]
//  CHECK-NEXT:     %[[MIN_3:.+]] = affine.min affine_map<()[s0, s1] -> (s0, -s1 + 6)>()[%[[MAX]], %[[MIN_2]]]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[MIN_2]]] [%[[MIN_3]]]
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[CONV_1D:.+]] = linalg.conv_1d ins(%[[SLICE_2]], %[[SLICE]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[CONV_1D]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @shifted_blocks(%x: tensor<3x4x3xf32>, %y: tensor<4x4x3xf32>) -> tensor<4x4x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> ((i + 1) floordiv 2, j, k)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<3x4x3xf32>) outs(%y : tensor<4x4x3xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 2, 0]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x4x3xf32>
  return %r : tensor<4x4x3xf32>
}
// CHECK-LABEL: func @shifted_blocks(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]], %[[I_2:[a-z0-9_]+]]) = (0, 0) to (4, 4) step (2, 2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]], %[[I_2]], 0] [2, 2, 3]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2x3xf32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%[[EMPTY]] : {{.+}}) outs(%[[SLICE]] : tensor<2x2x3xf32>)
//  CHECK-NEXT:     ^bb0(%{{.+}}: f32, %{{.+}}: f32):
//  CHECK-NEXT:       %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[INDEX]], %[[I]]]
//  CHECK-NEXT:       %[[INDEX_2:.+]] = linalg.index 1 : index
//  CHECK-NEXT:       %[[APPLY_2:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[INDEX_2]], %[[I_2]]]
//  CHECK-NEXT:       %[[INDEX_3:.+]] = linalg.index 2 : index
//  CHECK-NEXT:       %[[APPLY_3:.+]] = affine.apply affine_map<()[s0] -> ((s0 + 1) floordiv 2)>()[%[[APPLY]]]
//  CHECK-NEXT:       %[[EXTRACT:.+]] = tensor.extract %[[X]][%[[APPLY_3]], %[[APPLY_2]], %[[INDEX_3]]]
//  CHECK-NEXT:       %[[MULF:.+]] = arith.mulf %[[EXTRACT]], %[[EXTRACT]] : f32
//  CHECK-NEXT:       linalg.yield %[[MULF]] : f32
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[I]], %[[I_2]], 0] [2, 2, 3]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @positions(%y: tensor<4x2xindex>) -> tensor<4x2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%y : tensor<4x2xindex>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>} {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  } -> tensor<4x2xindex>
  return %r : tensor<4x2xindex>
}
// CHECK-LABEL: func @positions(
//  CHECK-SAME:     %[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%[[SLICE]] : tensor<2x2xindex>)
//  CHECK-NEXT:     ^bb0(%{{.+}}: index):
//  CHECK-NEXT:       %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[INDEX]], %[[I]]]
//  CHECK-NEXT:       %[[INDEX_2:.+]] = linalg.index 1 : index
//  CHECK-NEXT:       %[[ADDI:.+]] = arith.addi %[[APPLY]], %[[INDEX_2]] : index
//  CHECK-NEXT:       linalg.yield %[[ADDI]] : index
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
// The one that is cut only gives an extent. The whole one is passed on.
func.func @ignored_inputs(%x: tensor<4x2xf32>, %w: tensor<2xf32>, %z: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %w, %z : tensor<4x2xf32>, tensor<2xf32>, tensor<4xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>} {
  ^bb0(%in: f32, %in1: f32, %in2: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @ignored_inputs(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[W:[a-z0-9_]+]]: {{[^%]+}}%{{[^:]+}}: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]], %[[W]], %[[EMPTY]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @two_results(%x: tensor<4x2xf32>, %y: tensor<4x2xf32>, %z: tensor<2x4xf32>) -> (tensor<4x2xf32>, tensor<2x4xf32>) {
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x2xf32>) outs(%y, %z : tensor<4x2xf32>, tensor<2x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>} {
  ^bb0(%in: f32, %out: f32, %out1: f32):
    %new = arith.mulf %in, %in : f32
    %new1 = arith.addf %in, %in : f32
    linalg.yield %new, %new1 : f32, f32
  } -> (tensor<4x2xf32>, tensor<2x4xf32>)
  return %a, %b : tensor<4x2xf32>, tensor<2x4xf32>
}
// CHECK-LABEL: func @two_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[Z:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]]:2 = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]], %[[ACC_2:[a-z0-9_]+]] = %[[Z]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC_2]][0, %[[I]]] [2, 2]
//  CHECK-NEXT:     %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]], %[[SLICE_3]] : tensor<2x2xf32>, tensor<2x2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]]#0 into %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]]#1 into %[[ACC_2]][0, %[[I]]] [2, 2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]#0, %[[FORALL]]#1

// -----
func.func @half_a_panel(%x: tensor<8xf32>, %y: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 4, i mod 4)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<2x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @half_a_panel(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (8) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%[[I]]]
//  CHECK-NEXT:     %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[APPLY]], %[[APPLY_2]]] [1, 2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (0, d0)>], iterator_types = ["parallel"]} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<1x2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[APPLY]], %[[APPLY_2]]] [1, 2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @two_panels(%x: tensor<8xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2, i mod 2)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<4x2xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [4]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @two_panels(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (8) step (4) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [4]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[APPLY]], 0] [2, 2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>], iterator_types = ["parallel"]} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[APPLY]], 0] [2, 2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
// Only the rows are tiled.
func.func @straddles_panels(%x: tensor<6x8xf32>, %y: tensor<2x6x4xf32>) -> tensor<2x6x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j floordiv 4, i, j mod 4)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<6x8xf32>) outs(%y : tensor<2x6x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [3, 3]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x6x4xf32>
  return %r : tensor<2x6x4xf32>
}
// CHECK-LABEL: func @straddles_panels(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (6) step (3) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [3, 8]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][0, %[[I]], 0] [2, 3, 4]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x3x4xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][0, %[[I]], 0] [2, 3, 4]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @one_past_a_panel(%x: tensor<8xf32>, %y: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 4, i mod 4)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<2x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [5]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @one_past_a_panel(
//   CHECK-NOT:   scf.for

// -----
func.func @consumer_would_straddle_panels(%x: tensor<8xf32>, %y: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [3]>}
      ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 4, i mod 4)>], iterator_types = ["parallel"]}
      ins(%n : tensor<8xf32>) outs(%y : tensor<2x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @consumer_would_straddle_panels(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (8) step (3)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<?xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<2x4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
// No tile has the last element, so the fill stays outside.
func.func @fill_of_a_padded_panel(%x: tensor<7xf32>, %y: tensor<2x4xf32>, %v: f32) -> tensor<2x4xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%y : tensor<2x4xf32>) -> tensor<2x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 4, i mod 4)>], iterator_types = ["parallel"]}
      ins(%x : tensor<7xf32>) outs(%filled : tensor<2x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @fill_of_a_padded_panel(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[Y]] : tensor<2x4xf32>)
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (7) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (-s0 + 7)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (-s0 + 7, 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%[[I]]]
//  CHECK-NEXT:     %[[APPLY_3:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [%[[MIN]]]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[APPLY_2]], %[[APPLY_3]]] [1, %[[MIN]]]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<1x?xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[APPLY_2]], %[[APPLY_3]]] [1, %[[MIN]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @fill_across_panels(%x: tensor<4x8xf32>, %y: tensor<2x4x4xf32>, %v: f32) -> tensor<2x4x4xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%y : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j floordiv 4, i, j mod 4)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x8xf32>) outs(%filled : tensor<2x4x4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<2x4x4xf32>
  return %r : tensor<2x4x4xf32>
}
// CHECK-LABEL: func @fill_across_panels(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 8]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][0, %[[I]], 0] [2, 2, 4]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x2x4xf32>)
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[FILL]] : tensor<2x2x4xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][0, %[[I]], 0] [2, 2, 4]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
// The producer writes the loop's output itself, and its other result goes to scratch.
func.func @init_is_the_second_result(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%y, %z : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32, %out1: f32):
    %new = arith.mulf %in, %in : f32
    %new1 = arith.addf %in, %in : f32
    linalg.yield %new, %new1 : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%b : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @init_is_the_second_result(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%{{[^:]+}}: {{[^%]+}}%[[Z:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Z]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[EMPTY]], %[[SLICE_2]] : tensor<2xf32>, tensor<2xf32>)
//       CHECK:     %[[SLICE_3:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[SLICE_3]] : {{.+}}) outs(%[[GENERIC]]#1 : tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC_2]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @accumulates_into_an_empty_tensor(%x: tensor<4xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%e : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return
}
// CHECK-LABEL: func @accumulates_into_an_empty_tensor(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) {
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[EMPTY]] : tensor<2xf32>)
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
