// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --transform-interpreter --drop-schedule \
// RUN:   | filecheck %s

func.func @rows_and_steps(%x: tensor<4x4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x4xf32>) outs(%y : tensor<4xf32>) attrs = {tag} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @rows_and_steps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4x2xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant -0.000000e+00 : f32
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : {{.+}}) outs(%[[EMPTY]] : tensor<4x2xf32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C4_2:.+]] = arith.constant 4
//  CHECK-NEXT:     %[[C2_2:.+]] = arith.constant 2
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C4_2]] step %[[C2_2]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], %[[I_2]]] [2, 2]
//  CHECK-NEXT:       %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:       %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x2xf32>) attrs =  {tag}
//       CHECK:       %[[INSERTED:.+]] = tensor.insert_slice %[[GENERIC]] into %[[ACC_2]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[REDUCE:.+]] = linalg.reduce { arith.addf } ins(%[[FOR]] : {{.+}}) outs(%[[Y]] : tensor<4xf32>) dimensions = [1]
//  CHECK-NEXT:   return %[[REDUCE]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %fill, %part, %merge, %loop = transform.structured.tile_reduction_using_for %generic by tile_sizes = [2, 2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----
// The handle has the loop over rows, and not the loop that was there or that over steps.
func.func @outermost_new_loop(%x: tensor<4x4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %t = %c0 to %c2 step %c1 iter_args(%acc = %y) -> (tensor<4xf32>) {
    %n = linalg.negf ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
    %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
        ins(%n : tensor<4x4xf32>) outs(%acc : tensor<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %new = arith.addf %in, %out : f32
      linalg.yield %new : f32
    } -> tensor<4xf32>
    scf.yield %sums : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @outermost_new_loop(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//  CHECK-NEXT:     tensor.empty() : tensor<4x2xf32>
//       CHECK:     = linalg.
//  CHECK-SAME:       fill {{.+}} outs({{.+}} : tensor<4x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.for %{{.+}}
//   CHECK-NOT:       ins(
//       CHECK:       scf.for %{{.+}}
//       CHECK:         = linalg.
//  CHECK-SAME:           elementwise <negf> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:         = linalg.
//  CHECK-SAME:           generic {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:         ins(
//       CHECK:         scf.yield
//  CHECK-NEXT:       }
//  CHECK-NEXT:       scf.yield
//  CHECK-NEXT:     }
//  CHECK-NEXT:     linalg.reduce { arith.addf } {{.+}} outs({{.+}} : tensor<4xf32>) dimensions = [1]
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %fill, %part, %merge, %loop = transform.structured.tile_reduction_using_for %generic by tile_sizes = [2, 2] : (!op) -> (!op, !op, !op, !op)
    %whole, %same = transform.structured.fuse_into_containing_op %negf into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @threads_by_size(%x: tensor<2x5xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x5xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @threads_by_size(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x3xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant -0.000000e+00 : f32
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : {{.+}}) outs(%[[EMPTY]] : tensor<2x3xf32>)
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (5) step (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%[[I]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> ((s0 floordiv 2) * -2 + 5)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> ((s0 floordiv 2) * -2 + 5, 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[APPLY_2]]] [2, %[[MIN]]]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][0, %[[APPLY]]] [2, 1]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][0, %[[APPLY]]] [2, 1]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[REDUCE:.+]] = linalg.reduce { arith.addf } ins(%[[FORALL]] : {{.+}}) outs(%[[Y]] : tensor<2xf32>) dimensions = [1]
//  CHECK-NEXT:   return %[[REDUCE]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %fill, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %generic by tile_sizes = [0, 2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----
func.func @negative_size(%x: tensor<4x4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{the sizes are negative}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x4xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @negative_size(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %fill, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %generic by tile_sizes = [-1, 2] : (!op) -> (!op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @one_of_two_combiners(%x: tensor<4xf32>, %y: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  // expected-decline {{an init is not reduced by one associative and commutative op}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xf32>) outs(%y, %y : tensor<f32>, tensor<f32>) {
  ^bb0(%in: f32, %out: f32, %out1: f32):
    %new = arith.addf %in, %out : f32
    %new1 = arith.subf %in, %out1 : f32
    linalg.yield %new, %new1 : f32, f32
  } -> (tensor<f32>, tensor<f32>)
  return %a, %b : tensor<f32>, tensor<f32>
}
// CHECK-LABEL: func @one_of_two_combiners(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %first, %second, %part, %merge, %loop = transform.structured.tile_reduction_using_for %generic by tile_sizes = [2] : (!op) -> (!op, !op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @one_init_is_a_diagonal(%x: tensor<2x4xf32>, %y: tensor<2xf32>, %z: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2x2xf32>) {
  // expected-decline {{an init is not indexed by just the parallel loops}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%y, %z : tensor<2xf32>, tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32, %out1: f32):
    %new = arith.addf %in, %out : f32
    %new1 = arith.addf %in, %out1 : f32
    linalg.yield %new, %new1 : f32, f32
  } -> (tensor<2xf32>, tensor<2x2xf32>)
  return %a, %b : tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @one_init_is_a_diagonal(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %first, %second, %part, %merge, %loop = transform.structured.tile_reduction_using_for %generic by tile_sizes = [0, 2] : (!op) -> (!op, !op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----
// But only at a level that tiles something.
func.func @added_loop_steps_by_one(%x: tensor<2x4xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%y : tensor<2xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0], vector_common_parallel = [2, 0]>} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @added_loop_steps_by_one(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EXPAND_SHAPE:.+]] = tensor.expand_shape %[[X]] {{.}}[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xf32> into tensor<2x2x2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x2xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant -0.000000e+00 : f32
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : {{.+}}) outs(%[[EMPTY]] : tensor<2x2xf32>)
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[EXPAND_SHAPE]] : {{.+}}) outs(%[[FILL]] : tensor<2x2xf32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [0, 0, 0], vector_common_parallel = [1, 2, 0]>}
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : {{.+}}) outs(%[[Y]] : tensor<2xf32>)
//       CHECK:   return %[[GENERIC_2]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %init, %fill, %part, %merge = transform.structured.split_reduction %generic {split_factor = 2, insert_split_dimension = 0} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----
func.func @search_in_rows_and_parts(%x: tensor<3x4xi8>, %best: tensor<3xi8>, %at: tensor<3xi32>) -> tensor<3xi32> {
  %r, %where = iree_linalg_ext.arg_compare {tag} dimension(1) ins(%x : tensor<3x4xi8>) outs(%best, %at : tensor<3xi8>, tensor<3xi32>) {
  ^bb0(%a: i8, %b: i8):
    %wins = arith.cmpi sgt, %a, %b : i8
    iree_linalg_ext.yield %wins : i1
  } -> tensor<3xi8>, tensor<3xi32>
  return %where : tensor<3xi32>
}
// CHECK-LABEL: func @search_in_rows_and_parts(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[BEST:[a-z0-9_]+]]: {{[^%]+}}%[[AT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<3x2xi8>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<3x2xi32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = linalg.broadcast ins(%[[BEST]] : {{.+}}) outs(%[[EMPTY]] : tensor<3x2xi8>) dimensions = [1]
//  CHECK-NEXT:   %[[BROADCAST_2:.+]] = linalg.broadcast ins(%[[AT]] : {{.+}}) outs(%[[EMPTY_2]] : tensor<3x2xi32>) dimensions = [1]
//  CHECK-NEXT:   %[[FORALL:.+]]:2 = scf.forall (%[[I:[a-z0-9_]+]], %[[I_2:[a-z0-9_]+]]) = (0, 0) to (3, 4) step (2, 2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[BROADCAST]], %[[ACC_2:[a-z0-9_]+]] = %[[BROADCAST_2]])
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[I_2]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (-s0 + 3)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (-s0 + 3, 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], %[[I_2]]] [%[[MIN]], 2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]], %[[APPLY_2]]] [%[[MIN]], 1]
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]], %[[APPLY_2]]] [%[[MIN]], 1]
//  CHECK-NEXT:     %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[APPLY_2]], %[[C2]] : index
//  CHECK-NEXT:     %[[ARG_KOMPARE:.+]]:2 = iree_linalg_ext.arg_compare dimension(1) ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]], %[[SLICE_3]] : tensor<?xi8>, tensor<?xi32>) index_base(%[[MULI]] : index)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ARG_KOMPARE]]#0 into %[[ACC]][%[[I]], %[[APPLY_2]]] [%[[MIN]], 1]
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ARG_KOMPARE]]#1 into %[[ACC_2]][%[[I]], %[[APPLY_2]]] [%[[MIN]], 1]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[ARG_KOMPARE_2:.+]]:2 = iree_linalg_ext.arg_compare dimension(1) ins(%[[FORALL]]#0, %[[FORALL]]#1 : {{.+}}) outs(%[[BEST]], %[[AT]] : tensor<3xi8>, tensor<3xi32>)
//       CHECK:   return %[[ARG_KOMPARE_2]]#1
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %arg_compare = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %root : (!op) -> !op
    %values, %positions, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %arg_compare by tile_sizes = [2, 2] : (!op) -> (!op, !op, !op, !op, !op)
    transform.yield
  }
}

// -----
func.func @search_with_a_given_answer(%x: tensor<3x4xi8>, %best: tensor<3xi8>, %at: tensor<3xi32>, %wins: i1) -> tensor<3xi32> {
  // expected-decline {{the body is not one strict comparison}}
  %r, %where = iree_linalg_ext.arg_compare dimension(1) ins(%x : tensor<3x4xi8>) outs(%best, %at : tensor<3xi8>, tensor<3xi32>) {
  ^bb0(%a: i8, %b: i8):
    iree_linalg_ext.yield %wins : i1
  } -> tensor<3xi8>, tensor<3xi32>
  return %where : tensor<3xi32>
}
// CHECK-LABEL: func @search_with_a_given_answer(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %arg_compare = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %root : (!op) -> !op
      %values, %positions, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %arg_compare by tile_sizes = [0, 2] : (!op) -> (!op, !op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @search_against_a_threshold(%x: tensor<3x4xi8>, %best: tensor<3xi8>, %at: tensor<3xi32>, %limit: i8) -> tensor<3xi32> {
  // expected-decline {{the body is not one strict comparison}}
  %r, %where = iree_linalg_ext.arg_compare dimension(1) ins(%x : tensor<3x4xi8>) outs(%best, %at : tensor<3xi8>, tensor<3xi32>) {
  ^bb0(%a: i8, %b: i8):
    %wins = arith.cmpi sgt, %a, %limit : i8
    iree_linalg_ext.yield %wins : i1
  } -> tensor<3xi8>, tensor<3xi32>
  return %where : tensor<3xi32>
}
// CHECK-LABEL: func @search_against_a_threshold(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %arg_compare = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %root : (!op) -> !op
      %values, %positions, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %arg_compare by tile_sizes = [0, 2] : (!op) -> (!op, !op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @search_that_asserts(%x: tensor<3x4xi8>, %best: tensor<3xi8>, %at: tensor<3xi32>) -> tensor<3xi32> {
  %ok = arith.constant true
  // expected-decline {{the op is not on tensors, or the sizes don't tile its axis}}
  %r, %where = iree_linalg_ext.arg_compare dimension(1) ins(%x : tensor<3x4xi8>) outs(%best, %at : tensor<3xi8>, tensor<3xi32>) {
  ^bb0(%a: i8, %b: i8):
    cf.assert %ok, "not ok"
    %wins = arith.cmpi sgt, %a, %b : i8
    iree_linalg_ext.yield %wins : i1
  } -> tensor<3xi8>, tensor<3xi32>
  return %where : tensor<3xi32>
}
// CHECK-LABEL: func @search_that_asserts(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %arg_compare = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %root : (!op) -> !op
      %values, %positions, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %arg_compare by tile_sizes = [0, 2] : (!op) -> (!op, !op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @search_in_memrefs(%x: memref<3x4xi8>, %best: memref<3xi8>, %at: memref<3xi32>) {
  // expected-decline {{the op is not on tensors, or the sizes don't tile its axis}}
  iree_linalg_ext.arg_compare dimension(1) ins(%x : memref<3x4xi8>) outs(%best, %at : memref<3xi8>, memref<3xi32>) {
  ^bb0(%a: i8, %b: i8):
    %wins = arith.cmpi sgt, %a, %b : i8
    iree_linalg_ext.yield %wins : i1
  }
  return
}
// CHECK-LABEL: func @search_in_memrefs(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %arg_compare = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %root : (!op) -> !op
      %values, %positions, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %arg_compare by tile_sizes = [0, 2] : (!op) -> (!op, !op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @search_with_three_sizes(%x: tensor<3x4xi8>, %best: tensor<3xi8>, %at: tensor<3xi32>) -> tensor<3xi32> {
  // expected-decline {{the op is not on tensors, or the sizes don't tile its axis}}
  %r, %where = iree_linalg_ext.arg_compare dimension(1) ins(%x : tensor<3x4xi8>) outs(%best, %at : tensor<3xi8>, tensor<3xi32>) {
  ^bb0(%a: i8, %b: i8):
    %wins = arith.cmpi sgt, %a, %b : i8
    iree_linalg_ext.yield %wins : i1
  } -> tensor<3xi8>, tensor<3xi32>
  return %where : tensor<3xi32>
}
// CHECK-LABEL: func @search_with_three_sizes(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %arg_compare = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %root : (!op) -> !op
      %values, %positions, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %arg_compare by tile_sizes = [0, 2, 2] : (!op) -> (!op, !op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @search_with_a_negative_size(%x: tensor<3x4xi8>, %best: tensor<3xi8>, %at: tensor<3xi32>) -> tensor<3xi32> {
  // expected-decline {{the op is not on tensors, or the sizes don't tile its axis}}
  %r, %where = iree_linalg_ext.arg_compare dimension(1) ins(%x : tensor<3x4xi8>) outs(%best, %at : tensor<3xi8>, tensor<3xi32>) {
  ^bb0(%a: i8, %b: i8):
    %wins = arith.cmpi sgt, %a, %b : i8
    iree_linalg_ext.yield %wins : i1
  } -> tensor<3xi8>, tensor<3xi32>
  return %where : tensor<3xi32>
}
// CHECK-LABEL: func @search_with_a_negative_size(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %arg_compare = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %root : (!op) -> !op
      %values, %positions, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %arg_compare by tile_sizes = [-1, 2] : (!op) -> (!op, !op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @search_by_threads(%x: tensor<3x4xi8>, %best: tensor<3xi8>, %at: tensor<3xi32>) -> tensor<3xi32> {
  // expected-decline {{not a reduction on tensors}}
  %r, %where = iree_linalg_ext.arg_compare dimension(1) ins(%x : tensor<3x4xi8>) outs(%best, %at : tensor<3xi8>, tensor<3xi32>) {
  ^bb0(%a: i8, %b: i8):
    %wins = arith.cmpi sgt, %a, %b : i8
    iree_linalg_ext.yield %wins : i1
  } -> tensor<3xi8>, tensor<3xi32>
  return %where : tensor<3xi32>
}
// CHECK-LABEL: func @search_by_threads(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %arg_compare = transform.structured.match ops{["iree_linalg_ext.arg_compare"]} in %root : (!op) -> !op
      %values, %positions, %part, %merge, %loop = transform.structured.tile_reduction_using_forall %arg_compare by num_threads = [0, 2] : (!op) -> (!op, !op, !op, !op, !op)
    }
    transform.yield
  }
}
