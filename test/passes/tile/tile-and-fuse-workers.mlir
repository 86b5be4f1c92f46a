// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --tile-and-fuse=tiling-level=workgroup \
// RUN:   --tile-and-fuse='tiling-level=partial_reduction keep-register-tiles' \
// RUN:   --tile-and-fuse='tiling-level=reduction keep-register-tiles' --tile-and-fuse=tiling-level=serial \
// RUN:   --tile-and-fuse='tiling-level=thread keep-register-tiles' --tile-and-fuse=tiling-level=lane \
// RUN:   --tile-and-fuse='tiling-level=subgroup only-fuse-producer-input-operands' | filecheck %s

// The producer goes there too. The threads share the steps, so there is no loop over those.
func.func @shared_reduction_gets_one_block(%x: tensor<2x8xf32>, %y: tensor<f32>) -> (tensor<f32>, tensor<2x8xf32>) {
  %n = linalg.negf ins(%x : tensor<2x8xf32>) outs(%x : tensor<2x8xf32>) -> tensor<2x8xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%n : tensor<2x8xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_gpu.lowering_config<{workgroup = [1, 1], thread = [0, 1], partial_reduction = [0, 4]}>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r, %n : tensor<f32>, tensor<2x8xf32>
}
// CHECK-LABEL: func @shared_reduction_gets_one_block(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]]:2 = scf.forall (%{{.+}}) in (1) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]], %[[ACC_2:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[X]] : {{.+}}) outs(%[[ACC]] : tensor<2x8xf32>)
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[NEGF]] : {{.+}}) outs(%[[ACC_2]] : tensor<f32>) attrs =  {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 4], thread = [0, 0]}>}
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][0, 0] [2, 8]
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC_2]][] [] []
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   return %[[FORALL]]#1, %[[FORALL]]#0

// -----
func.func @neighbour_has_blocks(%x: tensor<8xf32>, %y: tensor<f32>) -> (tensor<f32>, tensor<8xf32>) {
  %n = linalg.negf {lowering_config = #iree_gpu.lowering_config<{workgroup = [0]}>}
      ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%n : tensor<8xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_gpu.lowering_config<{workgroup = [2], thread = [1], partial_reduction = [4]}>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r, %n : tensor<f32>, tensor<8xf32>
}
// CHECK-LABEL: func @neighbour_has_blocks(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<8xf32>)
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (1)
//  CHECK-NEXT:     linalg.generic {{.+}} outs({{.+}} : tensor<f32>)
//       CHECK:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   return

// -----
func.func @one_thread_takes_each_step(%x: tensor<8xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_gpu.lowering_config<{workgroup = [2], thread = [4], partial_reduction = [4]}>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @one_thread_takes_each_step(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @no_threads_along_the_reduction(%x: tensor<8xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_gpu.lowering_config<{workgroup = [2], thread = [0], partial_reduction = [4]}>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @no_threads_along_the_reduction(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @shared_reduction_at_another_level(%x: tensor<8xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<f32>) attrs = {lowering_config = #iree_gpu.lowering_config<{reduction = [4], thread = [1], partial_reduction = [2]}>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @shared_reduction_at_another_level(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @serial_reduction_then_rows(%x: tensor<4x4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x4xf32>) outs(%y : tensor<4xf32>) attrs = {lowering_config = #iree_gpu.lowering_config<{serial = [2, 2]}>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  %r = linalg.abs ins(%sums : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @serial_reduction_then_rows(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[I]]] [4, 2]
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C4_2:.+]] = arith.constant 4
//  CHECK-NEXT:     %[[C2_2:.+]] = arith.constant 2
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C4_2]] step %[[C2_2]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       %[[SLICE_2:.+]] = tensor.extract_slice %[[SLICE]][%[[I_2]], 0] [2, 2]
//  CHECK-NEXT:       %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC_2]][%[[I_2]]] [2]
//  CHECK-NEXT:       %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE_2]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//       CHECK:       %[[INSERTED:.+]] = tensor.insert_slice %[[GENERIC]] into %[[ACC_2]][%[[I_2]]] [2]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[ABS:.+]] = linalg.elementwise <abs> ins(%[[FOR]] : {{.+}}) outs(%[[Y]] : tensor<4xf32>)
//  CHECK-NEXT:   return %[[ABS]]

// -----
func.func @threads_take_an_epilogue(%x: tensor<4x1xf32>, %y: tensor<4xf32>) -> tensor<4x1xf32> {
  %n = linalg.negf {lowering_config = #iree_gpu.lowering_config<{thread = [2]}>}
      ins(%y : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x1xf32>
  return %r : tensor<4x1xf32>
}
// CHECK-LABEL: func @threads_take_an_epilogue(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (4) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[Y]][%[[I]]] [2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> {lowering_config = #iree_gpu.lowering_config<{thread = [0]}>} ins(%[[SLICE]] : {{.+}}) outs(%[[EMPTY]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [2, 1]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[NEGF]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x1xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[I]], 0] [2, 1]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @epilogue_is_wider(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4x2xf32> {
  %n = linalg.negf {lowering_config = #iree_gpu.lowering_config<{thread = [2]}>}
      ins(%y : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs ins(%n : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<4xf32>) outs(%x : tensor<4x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @epilogue_is_wider(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4x2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @consumer_has_its_own_threads(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_gpu.lowering_config<{thread = [2]}>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil {lowering_config = #iree_gpu.lowering_config<{thread = [1]}>}
      ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @consumer_has_its_own_threads(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (4)
//       CHECK:     tensor.empty() : tensor<1xf32>
//  CHECK-NEXT:     linalg.elementwise <abs> {{.+}} outs({{.+}} : tensor<1xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <ceil> {{.+}} outs({{.+}} : tensor<1xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   } {mapping = [#gpu.thread<linear_dim_0>]}
//  CHECK-NEXT:   return

// -----
func.func @reduction_gets_no_threads(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_gpu.lowering_config<{lane = [2, 0]}>}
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
// CHECK-LABEL: func @reduction_gets_no_threads(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   } {mapping = [#gpu.lane<linear_dim_0>]}
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<4xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @lanes_take_any_neighbour(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4x2xf32> {
  %n = linalg.negf {lowering_config = #iree_gpu.lowering_config<{lane = [2]}>}
      ins(%y : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4x2xf32>) attrs = {lowering_config = #iree_gpu.lowering_config<{thread = [4, 2]}>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @lanes_take_any_neighbour(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   } {mapping = [#gpu.lane<linear_dim_0>]}
//  CHECK-NEXT:   return

// -----
func.func @only_inputs(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_gpu.lowering_config<{thread = [4]}>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs {lowering_config = #iree_gpu.lowering_config<{subgroup = [2]}>}
      ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.ceil ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @only_inputs(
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
func.func @product_on_buffers(%a: tensor<4x2xf32>, %b: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %n = linalg.negf {lowering_config = #iree_gpu.lowering_config<{workgroup = [2, 0]}>}
      ins(%a : tensor<4x2xf32>) outs(%a : tensor<4x2xf32>) -> tensor<4x2xf32>
  %r = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{on_buffers}>}
      ins(%n, %b : tensor<4x2xf32>, tensor<2x2xf32>) outs(%a : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @product_on_buffers(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   } {mapping = [#gpu.block<linear_dim_0>]}
//  CHECK-NEXT:   linalg.matmul {{.+}} outs({{.+}} : tensor<4x2xf32>)
//  CHECK-NEXT:   return

// -----
func.func @serial_tiles_take_no_neighbour(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = linalg.negf {lowering_config = #iree_gpu.lowering_config<{serial = [2]}>}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.abs ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @serial_tiles_take_no_neighbour(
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
func.func @only_blocks_get_a_single_trip(%x: tensor<2x8xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x8xf32>) outs(%y : tensor<2xf32>) attrs = {lowering_config = #iree_gpu.lowering_config<{thread = [0, 1], partial_reduction = [0, 4], lane = [2, 0]}>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @only_blocks_get_a_single_trip(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return
