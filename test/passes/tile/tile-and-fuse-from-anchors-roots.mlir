// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope \
// RUN:   --tile-and-fuse='from-anchors tiling-level=vector_common_parallel' \
// RUN:   --tile-and-fuse='from-anchors tiling-level=cache_parallel only-fuse-producer-input-operands' | filecheck %s

// Which op is tiled, and along which of its loops.

// expected-decline {{there is not exactly one op to start from with sizes for vector_common_parallel}}
func.func @root_lacks_the_level(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [0]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.abs {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>}
      ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @root_lacks_the_level(
//   CHECK-NOT:   scf.for

// -----
// Only the root has sizes for tasks.
func.func @sizes_of_a_neighbour(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [0], vector_common_parallel = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.abs {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1]>}
      ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @sizes_of_a_neighbour(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @root_of_no_known_kind(%x: tensor<4xi32>) -> tensor<4xi32> {
  // expected-decline {{tensorc can't tile 'arith.mulsi_extended'}}
  %low, %high = arith.mulsi_extended %x, %x {lowering_config = #iree_cpu.lowering_config<distribution = [0], vector_common_parallel = [2]>} : tensor<4xi32>
  return %high : tensor<4xi32>
}
// CHECK-LABEL: func @root_of_no_known_kind(
//   CHECK-NOT:   scf.for

// -----
func.func @loops_of_one_tile(%x: tensor<4x3x1xf32>) -> tensor<4x3x1xf32> {
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], vector_common_parallel = [2, 3, 2]>}
      ins(%x : tensor<4x3x1xf32>) outs(%x : tensor<4x3x1xf32>) -> tensor<4x3x1xf32>
  return %r : tensor<4x3x1xf32>
}
// CHECK-LABEL: func @loops_of_one_tile(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0, 0] [2, 3, 1]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0, 0] [2, 3, 1]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x3x1xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[I]], 0, 0] [2, 3, 1]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @empty_and_dynamic_loops(%x: tensor<0x?xf32>) -> tensor<0x?xf32> {
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [2, 2]>}
      ins(%x : tensor<0x?xf32>) outs(%x : tensor<0x?xf32>) -> tensor<0x?xf32>
  return %r : tensor<0x?xf32>
}
// CHECK-LABEL: func @empty_and_dynamic_loops(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C1]]
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (%[[DIM]]) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0, s1] -> (s0 - s1, 2)>()[%[[DIM]], %[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[I]]] [0, %[[MIN]]]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][0, %[[I]]] [0, %[[MIN]]]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<0x?xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][0, %[[I]]] [0, %[[MIN]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @reduction_stays_whole(%a: tensor<4x4xf32>, %b: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], vector_common_parallel = [2, 0, 2]>}
      ins(%a, %b : tensor<4x4xf32>, tensor<4x2xf32>) outs(%b : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @reduction_stays_whole(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       matmul {{.+}} outs({{.+}} : tensor<2x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The tiles run in turn, with the producer of an input but not that of the init.
func.func @only_the_reduction(%a: tensor<2x4xf32>, %b: tensor<4x2xf32>, %c: tensor<2x2xf32>, %v: f32) -> tensor<2x2xf32> {
  %n = linalg.negf ins(%a : tensor<2x4xf32>) outs(%a : tensor<2x4xf32>) -> tensor<2x4xf32>
  %filled = linalg.fill ins(%v : f32) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], vector_common_parallel = [0, 0, 2]>}
      ins(%n, %b : tensor<2x4xf32>, tensor<4x2xf32>) outs(%filled : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @only_the_reduction(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: {{[^%]+}}%[[B:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[C]] : tensor<2x2xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[A]][0, %[[I]]] [2, 2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[A]][0, %[[I]]] [2, 2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[B]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[MATMUL:.+]] = linalg.matmul {{.+}} ins(%[[NEGF]], %[[SLICE_3]] : {{.+}}) outs(%[[ACC]] : tensor<2x2xf32>)
//  CHECK-NEXT:     scf.yield %[[MATMUL]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @only_inputs(%x: tensor<4xf32>, %y: tensor<4xf32>, %v: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %filled = linalg.fill ins(%v : f32) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n : tensor<4xf32>) outs(%filled : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0], cache_parallel = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.abs ins(%sum : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r, %n : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @only_inputs(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[X]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[Y]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF_2:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[NEGF_2]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//       CHECK:     %[[INSERTED:.+]] = tensor.insert_slice %[[GENERIC]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[FOR]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   return %[[ABS]], %[[NEGF]]

// -----
func.func @one_tile_of_a_pad(%x: tensor<3xf32>, %y: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } {lowering_config = #iree_cpu.lowering_config<distribution = [0], vector_common_parallel = [4]>} : tensor<3xf32> to tensor<4xf32>
  %r = linalg.abs ins(%padded : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @one_tile_of_a_pad(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (4) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0 - 1, 0)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 3)>()[%[[MAX]]]
//  CHECK-NEXT:     %[[MAX_2:.+]] = affine.max affine_map<()[s0] -> (s0 + 3, 0)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN_2:.+]] = affine.min affine_map<()[s0] -> (s0, 3)>()[%[[MAX_2]]]
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 - s1)>()[%[[MIN_2]], %[[MIN]]]
//  CHECK-NEXT:     %[[MAX_3:.+]] = affine.max affine_map<()[s0] -> (-s0 + 1, 0)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN_3:.+]] = affine.min affine_map<()[s0] -> (s0, 4)>()[%[[MAX_3]]]
//  CHECK-NEXT:     %[[APPLY_2:.+]] = affine.apply affine_map<()[s0, s1, s2] -> (-s0 - s1 + s2 + 4)>()[%[[MIN_3]], %[[MIN_2]], %[[MIN]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[MIN]]] [%[[APPLY]]]
//  CHECK-NEXT:     %[[PAD:.+]] = tensor.pad %[[SLICE]] low[%[[MIN_3]]] high[%[[APPLY_2]]]
//       CHECK:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [4]
//  CHECK-NEXT:     %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[PAD]] : {{.+}}) outs(%[[SLICE_2]] : tensor<4xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ABS]] into %[[ACC]][%[[I]]] [4]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
