// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --transform-interpreter --drop-schedule \
// RUN:   | filecheck %s

func.func @no_sizes(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @no_sizes(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %first = transform.structured.tile_using_for %negf tile_sizes [0] : (!op) -> !op
    transform.yield
  }
}

// -----
func.func @no_sizes_for_threads(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @no_sizes_for_threads(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [0] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @nothing_to_fuse_into(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nothing_to_fuse_into(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[X]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   return %[[NEGF]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled = transform.structured.fuse %negf tile_sizes [0] : (!op) -> !op
    transform.yield
  }
}

// -----
func.func @negative_size(%x: tensor<4xf32>) -> tensor<4xf32> {
  %size = arith.constant -1 : index
  // expected-decline {{the size for d0 is negative}}
  %r = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @negative_size(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
      %constant = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.fuse %negf tile_sizes [%constant] : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
// The second handle is the inner loop, which gets the fill.
func.func @loops_outermost_first(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %v = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.negf ins(%filled : tensor<2x3xf32>) outs(%x : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @loops_outermost_first(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C3:.+]] = arith.constant 3
//  CHECK-NEXT:     %[[C1_2:.+]] = arith.constant 1
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C3]] step %[[C1_2]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], %[[I_2]]] [1, 1]
//  CHECK-NEXT:       %[[FILL:.+]] = linalg.fill ins(%[[CST]] : {{.+}}) outs(%[[SLICE]] : tensor<1x1xf32>)
//  CHECK-NEXT:       %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]], %[[I_2]]] [1, 1]
//  CHECK-NEXT:       %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL]] : {{.+}}) outs(%[[SLICE_2]] : tensor<1x1xf32>)
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC_2]][%[[I]], %[[I_2]]] [1, 1]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %tiled, %outer, %inner = transform.structured.tile_using_for %negf tile_sizes [1, 1] : (!op) -> (!op, !op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %inner : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @empty_loop(%x: tensor<0x2xf32>) -> tensor<0x2xf32> {
  %r = linalg.negf ins(%x : tensor<0x2xf32>) outs(%x : tensor<0x2xf32>) -> tensor<0x2xf32>
  return %r : tensor<0x2xf32>
}
// CHECK-LABEL: func @empty_loop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[I]]] [0, 1]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][0, %[[I]]] [0, 1]
//  CHECK-NEXT:     linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<0x1xf32>)
//  CHECK-NEXT:     scf.yield %[[ACC]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %negf tile_sizes [0, 1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @two_results(%x: tensor<4x2xf32>, %z: tensor<2x4xf32>) -> (tensor<4x2xf32>, tensor<2x4xf32>) {
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x2xf32>) outs(%x, %z : tensor<4x2xf32>, tensor<2x4xf32>) {
  ^bb0(%in: f32, %out: f32, %out1: f32):
    %new = arith.mulf %in, %in : f32
    %new1 = arith.addf %in, %in : f32
    linalg.yield %new, %new1 : f32, f32
  } -> (tensor<4x2xf32>, tensor<2x4xf32>)
  return %a, %b : tensor<4x2xf32>, tensor<2x4xf32>
}
// CHECK-LABEL: func @two_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Z:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]], %[[ACC_2:[a-z0-9_]+]] = %[[Z]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC_2]][0, %[[I]]] [2, 2]
//  CHECK-NEXT:     %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]], %[[SLICE_3]] : tensor<2x2xf32>, tensor<2x2xf32>)
//       CHECK:     %[[INSERTED:.+]] = tensor.insert_slice %[[GENERIC]]#0 into %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[INSERTED_2:.+]] = tensor.insert_slice %[[GENERIC]]#1 into %[[ACC_2]][0, %[[I]]] [2, 2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]], %[[INSERTED_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]#0, %[[FOR]]#1
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %generic tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @sum_in_any_order(%x: tensor<2x4xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x4xf32>) outs(%y : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @sum_in_any_order(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %generic tile_sizes [0, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @ordered_with_parallel_loops(%x: tensor<4x4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.subf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @ordered_with_parallel_loops(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//   CHECK-NOT:     ins(
//       CHECK:     scf.for %{{.+}}
//       CHECK:       = linalg.
//  CHECK-SAME:         generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:       ins(
//       CHECK:       scf.yield
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %outer, %inner = transform.structured.tile_using_for %generic tile_sizes [2, 2] interchange = [1, 0] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
func.func @ordered_but_only_parallel_tiles(%x: tensor<4x4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.subf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @ordered_but_only_parallel_tiles(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %generic tile_sizes [0, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @ordered_loops_swapped(%x: tensor<2x2xf32>, %y: tensor<f32>) -> tensor<f32> {
  // expected-decline {{the tiles would reorder a reduction}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%y : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.subf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @ordered_loops_swapped(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %tiled, %outer, %inner = transform.structured.tile_using_for %generic tile_sizes [1, 1] interchange = [1, 0] : (!op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----
func.func @one_thread_along_the_reduction(%x: tensor<4x3xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x3xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @one_thread_along_the_reduction(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]], %[[I_2:[a-z0-9_]+]]) in (2, 1) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 * 3)>()[%[[I_2]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]], %[[APPLY_2]]] [2, 3]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[APPLY]]] [2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[GENERIC]] into %[[ACC]][%[[APPLY]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %generic num_threads [2, 1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @one_tile_along_the_reduction(%x: tensor<4x1xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x1xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @one_tile_along_the_reduction(
//  CHECK-NEXT:   scf.forall (%{{.+}}, %{{.+}}) in (2, 1)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %generic tile_sizes [2, 1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @two_tiles_along_the_reduction(%x: tensor<4x2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{not thread safe at axis #1}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x2xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @two_tiles_along_the_reduction(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %generic tile_sizes [2, 1] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
// No thread would run.
func.func @no_tile_along_the_reduction(%x: tensor<4x0xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{not thread safe at axis #1}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x0xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @no_tile_along_the_reduction(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %generic tile_sizes [2, 1] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @unknown_tile_along_the_reduction(%x: tensor<4xf32>, %y: tensor<f32>, %any: tensor<?xf32>) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 3)>()[%length]
  %size = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  // expected-decline {{not thread safe at axis #0}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @unknown_tile_along_the_reduction(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %apply = transform.structured.match ops{["affine.apply"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %generic tile_sizes [%apply] : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @dynamic_tile_size(%x: tensor<4xf32>, %any: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 3)>()[%length]
  %size = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  %r = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @dynamic_tile_size(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 3)>()[%[[DIM]]]
//  CHECK-NEXT:   affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[MIN]]]
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (4 ceildiv (s0 + 1))>()[%[[MIN]]]
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) in (%[[APPLY_2]]) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[APPLY_3:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 * (s1 + 1))>()[%[[I]], %[[MIN]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0, s1] -> (-(s0 * (s1 + 1)) + 4)>()[%[[I]], %[[MIN]]]
//  CHECK-NEXT:     %[[MIN_2:.+]] = affine.min affine_map<()[s0, s1] -> (-(s0 * (s1 + 1)) + 4, s1 + 1)>()[%[[I]], %[[MIN]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY_3]]] [%[[MIN_2]]]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[APPLY_3]]] [%[[MIN_2]]]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<?xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[APPLY_3]]] [%[[MIN_2]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %apply = transform.structured.match ops{["affine.apply"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [%apply] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @dynamic_number_of_threads(%x: tensor<4xf32>, %any: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 3)>()[%length]
  %count = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  %r = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @dynamic_number_of_threads(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 3)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[MIN]]]
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) in (%[[APPLY]]) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (4 ceildiv (s0 + 1))>()[%[[MIN]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0, s1] -> (s0 * (4 ceildiv (s1 + 1)))>()[%[[I]], %[[MIN]]]
//  CHECK-NEXT:     %[[MIN_2:.+]] = affine.min affine_map<()[s0, s1] -> (s0 * (4 ceildiv (s1 + 1)), 4)>()[%[[I]], %[[MIN]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (-s0 + 4)>()[%[[MIN_2]]]
//  CHECK-NEXT:     %[[MIN_3:.+]] = affine.min affine_map<()[s0, s1] -> (-s0 + 4, 4 ceildiv (s1 + 1))>()[%[[MIN_2]], %[[MIN]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[MIN_2]]] [%[[MIN_3]]]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[MIN_2]]] [%[[MIN_3]]]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<?xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[MIN_2]]] [%[[MIN_3]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %apply = transform.structured.match ops{["affine.apply"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf num_threads [%apply] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @threads_share_a_dynamic_extent(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.negf ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @threads_share_a_dynamic_extent(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]]
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) in (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%[[DIM]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0, s1] -> (s0 * (s1 ceildiv 2))>()[%[[I]], %[[DIM]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0, s1] -> (s0 * (s1 ceildiv 2), s1)>()[%[[I]], %[[DIM]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0, s1] -> (s0 - s1)>()[%[[DIM]], %[[MIN]]]
//  CHECK-NEXT:     %[[MIN_2:.+]] = affine.min affine_map<()[s0, s1] -> (s0 - s1, s0 ceildiv 2)>()[%[[DIM]], %[[MIN]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[MIN]]] [%[[MIN_2]]]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[MIN]]] [%[[MIN_2]]]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<?xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[MIN]]] [%[[MIN_2]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf num_threads [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @last_thread_gets_less(%x: tensor<5xf32>) -> tensor<5xf32> {
  %r = linalg.negf ins(%x : tensor<5xf32>) outs(%x : tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func @last_thread_gets_less(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) in (3) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (s0 * -2 + 5)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0 * -2 + 5, 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]]] [%[[MIN]]]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[APPLY]]] [%[[MIN]]]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<?xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[APPLY]]] [%[[MIN]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf num_threads [3] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @size_of_one(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @size_of_one(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %negf tile_sizes [1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @extents_are_static_where_one_operand_says(%x: tensor<1x0xf32>) -> tensor<?x?xf32> {
  %y = tensor.cast %x : tensor<1x0xf32> to tensor<?x?xf32>
  %r = linalg.negf ins(%x : tensor<1x0xf32>) outs(%y : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @extents_are_static_where_one_operand_says(
//   CHECK-NOT:   ins(
//       CHECK:   scf.forall (%{{.+}}, %{{.+}}) in (1, 0)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x1xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [1, 1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @dynamic_threads_share_nothing(%x: tensor<0xf32>, %any: tensor<?xf32>) -> tensor<0xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 3)>()[%length]
  %count = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  %r = linalg.negf ins(%x : tensor<0xf32>) outs(%x : tensor<0xf32>) -> tensor<0xf32>
  return %r : tensor<0xf32>
}
// CHECK-LABEL: func @dynamic_threads_share_nothing(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 3)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[MIN]]]
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) in (%[[APPLY]]) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (0 ceildiv (s0 + 1))>()[%[[MIN]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0, s1] -> (s0 * (0 ceildiv (s1 + 1)))>()[%[[I]], %[[MIN]]]
//  CHECK-NEXT:     %[[MIN_2:.+]] = affine.min affine_map<()[s0, s1] -> (s0 * (0 ceildiv (s1 + 1)), 0)>()[%[[I]], %[[MIN]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (-s0)>()[%[[MIN_2]]]
//  CHECK-NEXT:     %[[MIN_3:.+]] = affine.min affine_map<()[s0, s1] -> (-s0, 0 ceildiv (s1 + 1))>()[%[[MIN_2]], %[[MIN]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[MIN_2]]] [%[[MIN_3]]]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[MIN_2]]] [%[[MIN_3]]]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<?xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[MIN_2]]] [%[[MIN_3]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %apply = transform.structured.match ops{["affine.apply"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf num_threads [%apply] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
