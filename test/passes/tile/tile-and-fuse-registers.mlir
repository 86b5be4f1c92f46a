// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope \
// RUN:   --tile-and-fuse='tiling-level=vector_common_parallel sequential keep-register-tiles' \
// RUN:   --tile-and-fuse='tiling-level=vector_inner_parallel sequential' \
// RUN:   --tile-and-fuse='tiling-level=cache_parallel only-fuse-producer-input-operands keep-register-tiles' \
// RUN:   | filecheck %s

// An op with a vector loop and no tile is an epilogue. One with neither is left to its consumer.

func.func @loop_order(%x: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 3]>, tensorc.loop_order = [1, 0]}
      ins(%x : tensor<4x6xf32>) outs(%x : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}
// CHECK-LABEL: func @loop_order(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C6:.+]] = arith.constant 6
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C6]] step %[[C3]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:     %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C4]] step %[[C2]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I_2]], %[[I]]] [2, 3]
//  CHECK-NEXT:       %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC_2]][%[[I_2]], %[[I]]] [2, 3]
//  CHECK-NEXT:       %[[NEGF:.+]] = linalg.elementwise <negf> {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [0, 0]>} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x3xf32>)
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC_2]][%[[I_2]], %[[I]]] [2, 3]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @order_is_only_for_registers(%x: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %r = linalg.negf {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 3]>, tensorc.loop_order = [1, 0]}
      ins(%x : tensor<4x6xf32>) outs(%x : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}
// CHECK-LABEL: func @order_is_only_for_registers(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C6:.+]] = arith.constant 6
//  CHECK-NEXT:     %[[C3:.+]] = arith.constant 3
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C6]] step %[[C3]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], %[[I_2]]] [2, 3]
//  CHECK-NEXT:       %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]], %[[I_2]]] [2, 3]
//  CHECK-NEXT:       %[[NEGF:.+]] = linalg.elementwise <negf> {tensorc.loop_order = [1, 0]} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x3xf32>)
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC_2]][%[[I]], %[[I_2]]] [2, 3]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @epilogues(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>, tensorc.vector_loop = 0}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs {tensorc.vector_loop = 0}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {tensorc.vector_loop = 0}
      ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @epilogues(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <ceil> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @second_epilogue_has_a_tile(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>, tensorc.vector_loop = 0}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs {tensorc.vector_loop = 0}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [4]>, tensorc.vector_loop = 0}
      ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @second_epilogue_has_a_tile(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.elementwise <ceil> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   return

// -----
func.func @consumer_is_no_epilogue(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>, tensorc.vector_loop = 0}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.abs ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @consumer_is_no_epilogue(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.elementwise <abs> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   return

// -----
// Then the ops that have nothing join, on either side.
func.func @no_vector_loop(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {tensorc.vector_loop = 0}
      ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @no_vector_loop(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.elementwise <ceil> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   return

// -----
// An input's producer joins if it is left to its consumer, and an init's if it is an epilogue.
func.func @shared_input_and_init(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %start = linalg.abs {tensorc.vector_loop = 0}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n : tensor<4xf32>) outs(%start : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>, tensorc.vector_loop = 0} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r, %n, %start : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @shared_input_and_init(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     linalg.generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @epilogue_reads_a_shared_input(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %other = linalg.ceil ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>, tensorc.vector_loop = 0}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.add {tensorc.vector_loop = 0}
      ins(%n, %other : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r, %other : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @epilogue_reads_a_shared_input(
//  CHECK-NEXT:   linalg.elementwise <ceil> {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <add> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @reduction_after_an_epilogue(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2, 0]>}
      ins(%x : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  %a = linalg.abs ins(%n : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x2xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @reduction_after_an_epilogue(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @other_tiles_are_not_kept(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_reduction = [4]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_cpu.lowering_config<vector_reduction = [4]>}
      ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @other_tiles_are_not_kept(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <ceil> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @recomputes_despite_a_register_tile(%x: tensor<5xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_reduction = [4]>}
      ins(%x : tensor<5xf32>) outs(%x : tensor<5xf32>) -> tensor<5xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n : tensor<5xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @recomputes_despite_a_register_tile(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @cache_block_recomputes_it_too(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_reduction = [4]>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.abs {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2]>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @cache_block_recomputes_it_too(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @whole_operand_at_other_levels(%a: tensor<4x2xf32>, %b: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %n = linalg.negf ins(%b : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<cache_parallel = [2, 0, 0]>}
      ins(%a, %n : tensor<4x2xf32>, tensor<2x2xf32>) outs(%a : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @whole_operand_at_other_levels(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       matmul {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// Where register tiles are not kept, it doesn't matter which could store the producer.
func.func @later_reduction_goes_first(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf ins(%x : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%n : tensor<4x2xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [1, 0]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%n, %n : tensor<4x2xf32>, tensor<4x2xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2, 0]>} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    %new = arith.addf %term, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.add ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @later_reduction_goes_first(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<1xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <add> {{.+}} outs({{.+}} : tensor<1xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @elementwise_op_stores_nothing(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1]>, tensorc.vector_loop = 0}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.add {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2]>, tensorc.vector_loop = 0}
      ins(%n, %n : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @elementwise_op_stores_nothing(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <add> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<1xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @product_reads_all_of_a_producer(%a: tensor<4x2xf32>, %b: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %n = linalg.negf ins(%b : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0, 0]>, tensorc.vector_loop = 1}
      ins(%a, %n : tensor<4x2xf32>, tensor<2x2xf32>) outs(%a : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @product_reads_all_of_a_producer(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       matmul {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// So neither reduction stores it, and the later one takes the common consumer.
func.func @shared_producer_has_a_tile(%x: tensor<4x2xf32>, %w: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_cpu.lowering_config<vector_reduction = [4, 2]>}
      ins(%x : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%n : tensor<4x2xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 0]>, tensorc.vector_loop = 1} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%n, %n : tensor<4x2xf32>, tensor<4x2xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0]>, tensorc.vector_loop = 1} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    %new = arith.addf %term, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.add {tensorc.vector_loop = 0}
      ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @shared_producer_has_a_tile(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4x2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<1xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <add> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @product_without_kept_tiles(%a: tensor<4x2xf32>, %b: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %n = linalg.negf ins(%b : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_inner_parallel = [2, 0, 0]>}
      ins(%a, %n : tensor<4x2xf32>, tensor<2x2xf32>) outs(%a : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @product_without_kept_tiles(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       matmul {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// That reduction goes first, though the other one is later.
func.func @second_input_is_stored(%x: tensor<4x2xf32>, %w: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf ins(%x : tensor<4x2xf32>) outs(%x : tensor<4x2xf32>) -> tensor<4x2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%w, %n : tensor<4x2xf32>, tensor<4x2xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 0]>, tensorc.vector_loop = 1} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    %new = arith.addf %term, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%n, %n : tensor<4x2xf32>, tensor<4x2xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 0]>, tensorc.vector_loop = 1} {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    %new = arith.addf %term, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.add {tensorc.vector_loop = 0}
      ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @second_input_is_stored(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<1xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <add> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
