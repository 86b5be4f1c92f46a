// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --transform-interpreter --drop-schedule \
// RUN:   | filecheck %s

// Ops that write panels, windows or mirrored places, and packs and unpacks.

func.func @whole_panels(%x: tensor<8xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2, i mod 2)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<4x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @whole_panels(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C8:.+]] = arith.constant 8
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C8]] step %[[C4]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [4]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[APPLY]], 0] [2, 2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>], iterator_types = ["parallel"]} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x2xf32>)
//       CHECK:     %[[INSERTED:.+]] = tensor.insert_slice %[[GENERIC]] into %[[ACC]][%[[APPLY]], 0] [2, 2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %generic tile_sizes [4] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @straddles_panels(%x: tensor<8xf32>, %y: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-decline {{a tile of d0 is not a slice}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 4, i mod 4)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<2x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @straddles_panels(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %generic tile_sizes [3] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
// Two threads is no size of a tile.
func.func @threads_along_panels(%x: tensor<8xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  // expected-decline {{a tile of d0 is not a slice}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2, i mod 2)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%y : tensor<4x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @threads_along_panels(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %generic num_threads [2] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @mirrored_rows_of_panels(%x: tensor<4x4xf32>, %y: tensor<2x4x2xf32>) -> tensor<2x4x2xf32> {
  // expected-decline {{a tile of d0 is not a slice}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j floordiv 2, 3 - i, j mod 2)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%y : tensor<2x4x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x4x2xf32>
  return %r : tensor<2x4x2xf32>
}
// CHECK-LABEL: func @mirrored_rows_of_panels(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %generic tile_sizes [2] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @mirrored_axis_stays_whole(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 3 - j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @mirrored_axis_stays_whole(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 4]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [2, 4]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, -d1 + 3)>], iterator_types = ["parallel", "parallel"]} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2x4xf32>)
//       CHECK:     %[[INSERTED:.+]] = tensor.insert_slice %[[GENERIC]] into %[[ACC]][%[[I]], 0] [2, 4]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %generic tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @mirrored_window(%x: tensor<2x2xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  // expected-decline {{a tile of d0 is not a slice}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i - j + 1)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%y : tensor<3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @mirrored_window(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %generic tile_sizes [1] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @mirrored_tensor_input(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @mirrored_tensor_input(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[EMPTY:.+]] = tensor.empty() : tensor<f32>
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[EMPTY]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     ^bb0(%{{.+}}: f32, %{{.+}}: f32):
//  CHECK-NEXT:       %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[INDEX]], %[[I]]]
//  CHECK-NEXT:       %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (-s0 + 3)>()[%[[APPLY]]]
//  CHECK-NEXT:       %[[EXTRACT:.+]] = tensor.extract %[[X]][%[[APPLY_2]]]
//  CHECK-NEXT:       %[[MULF:.+]] = arith.mulf %[[EXTRACT]], %[[EXTRACT]] : f32
//  CHECK-NEXT:       linalg.yield %[[MULF]] : f32
//  CHECK-NEXT:     }
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[GENERIC]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %generic tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @mirrored_memref_input(%x: memref<4xf32>, %y: memref<4xf32>) {
  // expected-decline {{a tile of d0 is not a slice}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : memref<4xf32>) outs(%y : memref<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  }
  return
}
// CHECK-LABEL: func @mirrored_memref_input(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %generic tile_sizes [2] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @pack(%x: tensor<4x3xf32>, %y: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y {tag} : tensor<4x3xf32> -> tensor<2x3x2xf32>
  return %r : tensor<2x3x2xf32>
}
// CHECK-LABEL: func @pack(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C3:.+]] = arith.constant 3
//  CHECK-NEXT:     %[[C1_2:.+]] = arith.constant 1
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C3]] step %[[C1_2]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:       %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]], %[[I_2]]] [2, 1]
//  CHECK-NEXT:       %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]], %[[I_2]], 0] [1, 1, 2]
//  CHECK-NEXT:       %[[PACK:.+]] = linalg.pack %[[SLICE]] inner_dims_pos = [0] inner_tiles = [2] into %[[SLICE_2]] {tag} : tensor<2x1xf32>
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert_slice %[[PACK]] into %[[ACC_2]][%[[I]], %[[I_2]], 0] [1, 1, 2]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %tiled, %rows, %columns = transform.structured.tile_using_for %pack tile_sizes [1, 1] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
// Only the packed axis is clamped.
func.func @padded_pack(%x: tensor<3x3xf32>, %y: tensor<2x3x2xf32>, %v: f32) -> tensor<2x3x2xf32> {
  %r = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<3x3xf32> -> tensor<2x3x2xf32>
  return %r : tensor<2x3x2xf32>
}
// CHECK-LABEL: func @padded_pack(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C3:.+]] = arith.constant 3
//  CHECK-NEXT:     %[[C1_2:.+]] = arith.constant 1
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C3]] step %[[C1_2]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:       affine.apply affine_map<()[s0] -> (s0 * -2 + 3)>()[%[[I]]]
//  CHECK-NEXT:       %[[MIN:.+]] = affine.min affine_map<()[s0] -> (2, s0 * -2 + 3)>()[%[[I]]]
//  CHECK-NEXT:       %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]], %[[I_2]]] [%[[MIN]], 1]
//  CHECK-NEXT:       %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]], %[[I_2]], 0] [1, 1, 2]
//  CHECK-NEXT:       %[[PACK:.+]] = linalg.pack %[[SLICE]] padding_value(%[[V]] : f32) inner_dims_pos = [0] inner_tiles = [2] into %[[SLICE_2]] : tensor<?x1xf32>
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert_slice %[[PACK]] into %[[ACC_2]][%[[I]], %[[I_2]], 0] [1, 1, 2]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %tiled, %rows, %columns = transform.structured.tile_using_for %pack tile_sizes [1, 1] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
func.func @unpack(%x: tensor<2x3x2xf32>, %y: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %r = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %y {tag} : tensor<2x3x2xf32> -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}
// CHECK-LABEL: func @unpack(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C3:.+]] = arith.constant 3
//  CHECK-NEXT:     %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C3]] step %[[C1]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[I]]]
//  CHECK-NEXT:       %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 2)>()[%[[I]]]
//  CHECK-NEXT:       affine.apply affine_map<()[s0] -> (s0 mod 2 + 2)>()[%[[I]]]
//  CHECK-NEXT:       %[[APPLY_4:.+]] = affine.apply affine_map<()[s0] -> ((s0 mod 2) ceildiv 2 + 1)>()[%[[I]]]
//  CHECK-NEXT:       %[[APPLY_5:.+]] = affine.apply affine_map<()[s0] -> (((s0 mod 2) ceildiv 2) * 2 + 2)>()[%[[I]]]
//  CHECK-NEXT:       %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]], %[[I_2]], 0] [%[[APPLY_4]], 1, 2]
//  CHECK-NEXT:       %[[EMPTY:.+]] = tensor.empty(%[[APPLY_5]]) : tensor<?x1xf32>
//  CHECK-NEXT:       %[[UNPACK:.+]] = linalg.unpack %[[SLICE]] inner_dims_pos = [0] inner_tiles = [2] into %[[EMPTY]] {tag} : tensor<?x1x2xf32>
//  CHECK-NEXT:       %[[SLICE_2:.+]] = tensor.extract_slice %[[UNPACK]][%[[APPLY_2]], 0] [2, 1]
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert_slice %[[SLICE_2]] into %[[ACC_2]][%[[I]], %[[I_2]]] [2, 1]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %unpack = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %tiled, %rows, %columns = transform.structured.tile_using_for %unpack tile_sizes [2, 1] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
func.func @split_after_one(%y: tensor<3xindex>) -> tensor<3xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%y : tensor<3xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<3xindex>
  return %r : tensor<3xindex>
}
// CHECK-LABEL: func @split_after_one(
//  CHECK-SAME:     %[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   arith.constant 1
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[Y]][0] [1]
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%[[SLICE]] : tensor<1xindex>)
//  CHECK-NEXT:   ^bb0(%{{.+}}: index):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     linalg.yield %[[INDEX]] : index
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[INSERTED:.+]] = tensor.insert_slice %[[GENERIC]] into %[[Y]][0] [1]
//  CHECK-NEXT:   %[[SLICE_2:.+]] = tensor.extract_slice %[[INSERTED]][1] [2]
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} outs(%[[SLICE_2]] : tensor<2xindex>)
//  CHECK-NEXT:   ^bb0(%{{.+}}: index):
//  CHECK-NEXT:     %[[INDEX_2:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[INDEX_2]]]
//  CHECK-NEXT:     linalg.yield %[[APPLY]] : index
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[INSERTED_2:.+]] = tensor.insert_slice %[[GENERIC_2]] into %[[INSERTED]][1] [2]
//  CHECK-NEXT:   return %[[INSERTED_2]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %parts = transform.structured.split %generic after 1 {dimension = 0} : !op
    transform.yield
  }
}

// -----
func.func @split_of_nothing(%x: tensor<0xf32>) -> tensor<0xf32> {
  %r = linalg.negf ins(%x : tensor<0xf32>) outs(%x : tensor<0xf32>) -> tensor<0xf32>
  return %r : tensor<0xf32>
}
// CHECK-LABEL: func @split_of_nothing(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[X]] : {{.+}}) outs(%[[X]] : tensor<0xf32>)
//  CHECK-NEXT:   return %[[NEGF]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %parts = transform.structured.split %negf after 1 {dimension = 0} : !op
    transform.yield
  }
}

// -----
func.func @split_at_a_dynamic_point(%x: tensor<4xf32>, %any: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 6)>()[%length]
  %r = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @split_at_a_dynamic_point(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 6)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[MIN_2:.+]] = affine.min affine_map<()[s0] -> (s0, 4)>()[%[[MIN]]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (-s0 + 4)>()[%[[MIN_2]]]
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[X]][0] [%[[MIN_2]]]
//  CHECK-NEXT:   %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][0] [%[[MIN_2]]]
//  CHECK-NEXT:   %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<?xf32>)
//  CHECK-NEXT:   %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[X]][0] [%[[MIN_2]]]
//  CHECK-NEXT:   %[[SLICE_3:.+]] = tensor.extract_slice %[[X]][%[[MIN_2]]] [%[[APPLY]]]
//  CHECK-NEXT:   %[[SLICE_4:.+]] = tensor.extract_slice %[[INSERTED]][%[[MIN_2]]] [%[[APPLY]]]
//  CHECK-NEXT:   %[[NEGF_2:.+]] = linalg.elementwise <negf> ins(%[[SLICE_3]] : {{.+}}) outs(%[[SLICE_4]] : tensor<?xf32>)
//  CHECK-NEXT:   %[[INSERTED_2:.+]] = tensor.insert_slice %[[NEGF_2]] into %[[INSERTED]][%[[MIN_2]]] [%[[APPLY]]]
//  CHECK-NEXT:   return %[[INSERTED_2]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %min = transform.structured.match ops{["affine.min"]} in %root : (!op) -> !op
    %parts = transform.structured.split %negf after %min {dimension = 0} : !op, !op
    transform.yield
  }
}

// -----
func.func @split_of_an_inner_sum(%x: tensor<2x3xf32>, %y: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%y : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @split_of_an_inner_sum(
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<f32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:   ins(
//       CHECK:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %parts = transform.structured.split %generic after 1 {dimension = 1} : !op
    transform.yield
  }
}

// -----
func.func @split_past_the_last_loop(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{dimension 1 does not exist}}
  %r = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
      %parts = transform.structured.split %negf after 1 {dimension = 1} : !op
    }
    transform.yield
  }
}
