// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --transform-interpreter --drop-schedule \
// RUN:   | filecheck %s

// Which loops of a composite op may be tiled, and which of them threads may share.

func.func @threads_scatter_to_a_memref(%x: memref<2x2xf32>, %y: memref<4x2xf32>) {
  %list = arith.constant dense<[3, 0]> : tensor<2xi32>
  %at = bufferization.to_buffer %list read_only : tensor<2xi32> to memref<2xi32>
  iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%x, %at : memref<2x2xf32>, memref<2xi32>) outs(%y : memref<4x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    iree_linalg_ext.yield %new : f32
  }
  return
}
// CHECK-LABEL: func @threads_scatter_to_a_memref(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[3, 0]> : tensor<2xi32>
//  CHECK-NEXT:   %[[TO_BUFFER:.+]] = bufferization.to_buffer %[[CST]] read_only : tensor<2xi32> to memref<2xi32>
//  CHECK-NEXT:   scf.forall (%[[I:[a-z0-9_]+]]) in (2) {
//  CHECK-NEXT:     %[[SUBVIEW:.+]] = memref.subview %[[X]][%[[I]], 0] [1, 2]
//  CHECK-NEXT:     %[[SUBVIEW_2:.+]] = memref.subview %[[TO_BUFFER]][%[[I]]] [1]
//  CHECK-NEXT:     %[[SUBVIEW_3:.+]] = memref.subview %[[Y]][0, 0] [4, 2]
//  CHECK-NEXT:     iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%[[SUBVIEW]], %[[SUBVIEW_2]] : {{.+}}) outs(%[[SUBVIEW_3]] : memref<4x2xf32, strided<[2, 1]>>)
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %scatter = transform.structured.match ops{["iree_linalg_ext.scatter"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %scatter tile_sizes [1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @threads_would_meet_in_a_memref(%x: memref<2x2xf32>, %y: memref<4x2xf32>) {
  %list = arith.constant dense<[3, 0]> : tensor<2xi32>
  %at = bufferization.to_buffer %list read_only : tensor<2xi32> to memref<2xi32>
  // expected-decline {{not thread safe at axis #0}}
  iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%x, %at : memref<2x2xf32>, memref<2xi32>) outs(%y : memref<4x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    iree_linalg_ext.yield %new : f32
  }
  return
}
// CHECK-LABEL: func @threads_would_meet_in_a_memref(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %scatter = transform.structured.match ops{["iree_linalg_ext.scatter"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %scatter tile_sizes [1] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @threads_would_share_a_tensor(%x: tensor<2x2xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %at = arith.constant dense<[3, 0]> : tensor<2xi32>
  // expected-decline {{not thread safe at axis #0}}
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%x, %at : tensor<2x2xf32>, tensor<2xi32>) outs(%y : tensor<4x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    iree_linalg_ext.yield %new : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @threads_would_share_a_tensor(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %scatter = transform.structured.match ops{["iree_linalg_ext.scatter"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %scatter tile_sizes [1] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @unique_indices_in_any_order(%x: tensor<2x2x2xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %at = arith.constant dense<[[3, 0], [1, 2]]> : tensor<2x2xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%x, %at : tensor<2x2x2xf32>, tensor<2x2xi32>) outs(%y : tensor<4x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    iree_linalg_ext.yield %new : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @unique_indices_in_any_order(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{.}}[3, 0], [1, 2]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C2_2:.+]] = arith.constant 2
//  CHECK-NEXT:     %[[C1_2:.+]] = arith.constant 1
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C2_2]] step %[[C1_2]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       %[[SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[I]], %[[I_2]]] [2, 1, 1]
//  CHECK-NEXT:       %[[SLICE_2:.+]] = tensor.extract_slice %[[CST]][0, %[[I]]] [2, 1]
//  CHECK-NEXT:       %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC_2]][0, %[[I_2]]] [4, 1]
//  CHECK-NEXT:       %[[SCATTER:.+]] = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%[[SLICE]], %[[SLICE_2]] : {{.+}}) outs(%[[SLICE_3]] : tensor<4x1xf32>)
//       CHECK:       %[[INSERTED:.+]] = tensor.insert_slice %[[SCATTER]] into %[[ACC_2]][0, %[[I_2]]] [4, 1]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %scatter = transform.structured.match ops{["iree_linalg_ext.scatter"]} in %root : (!op) -> !op
    %tiled, %loop, %inner = transform.structured.tile_using_for %scatter tile_sizes [0, 1, 1] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
func.func @repeated_indices_keep_their_order(%x: tensor<2x2x2xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %at = arith.constant dense<[[3, 0], [1, 2]]> : tensor<2x2xi32>
  // expected-decline {{needs all of d1 at once}}
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%x, %at : tensor<2x2x2xf32>, tensor<2x2xi32>) outs(%y : tensor<4x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    iree_linalg_ext.yield %new : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @repeated_indices_keep_their_order(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %scatter = transform.structured.match ops{["iree_linalg_ext.scatter"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %scatter tile_sizes [0, 1] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @masked_gather(%x: tensor<4xf32>, %y: tensor<2xf32>, %mask: tensor<2xi1>) -> tensor<2xf32> {
  %at = arith.constant dense<[3, 0]> : tensor<2xi32>
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at, %mask : tensor<4xf32>, tensor<2xi32>, tensor<2xi1>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @masked_gather(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[MASK:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[3, 0]> : tensor<2xi32>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][0] [4]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[CST]][%[[I]]] [1]
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[MASK]][%[[I]]] [1]
//  CHECK-NEXT:     %[[SLICE_4:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [1]
//  CHECK-NEXT:     %[[GATHER:.+]] = iree_linalg_ext.gather dimension_map = [0] ins(%[[SLICE]], %[[SLICE_2]], %[[SLICE_3]] : {{.+}}) outs(%[[SLICE_4]] : tensor<1xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[GATHER]] into %[[ACC]][%[[I]]] [1]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %gather = transform.structured.match ops{["iree_linalg_ext.gather"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %gather tile_sizes [1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @threads_store_to_a_memref(%x: tensor<4xf32>, %y: memref<4xf32>) {
  %ok = arith.constant true
  iree_linalg_ext.map_store %x into %y {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %ok : index, i1
  } : tensor<4xf32> into memref<4xf32>
  return
}
// CHECK-LABEL: func @threads_store_to_a_memref(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   arith.constant true
//  CHECK-NEXT:   scf.forall (%[[I:[a-z0-9_]+]]) in (2) {
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]]] [2]
//  CHECK-NEXT:     iree_linalg_ext.map_store %[[SLICE]] into %[[Y]]
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %map_store = transform.structured.match ops{["iree_linalg_ext.map_store"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %map_store tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @threads_would_store_to_a_tensor(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %ok = arith.constant true
  // expected-decline {{not thread safe at axis #0}}
  %r = iree_linalg_ext.map_store %x into %y {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %ok : index, i1
  } : tensor<4xf32> into tensor<4xf32> -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @threads_would_store_to_a_tensor(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %map_store = transform.structured.match ops{["iree_linalg_ext.map_store"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %map_store tile_sizes [2] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @fft_by_rows(%x: tensor<3x4xf32>, %y: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %c2 = arith.constant 2 : index
  %r, %s = iree_linalg_ext.fft ins(%c2 : index) outs(%x, %y : tensor<3x4xf32>, tensor<3x4xf32>) : tensor<3x4xf32>, tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
// CHECK-LABEL: func @fft_by_rows(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]], %[[ACC_2:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [1, 4]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]], 0] [1, 4]
//  CHECK-NEXT:     %[[FFT:.+]]:2 = iree_linalg_ext.fft ins(%[[C2]] : {{.+}}) outs(%[[SLICE]], %[[SLICE_2]] : tensor<1x4xf32>, tensor<1x4xf32>) : tensor<1x4xf32>, tensor<1x4xf32>
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[FFT]]#0 into %[[ACC]][%[[I]], 0] [1, 4]
//  CHECK-NEXT:     %[[INSERTED_2:.+]] = tensor.insert_slice %[[FFT]]#1 into %[[ACC_2]][%[[I]], 0] [1, 4]
//  CHECK-NEXT:     scf.yield %[[INSERTED]], %[[INSERTED_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]#0
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fft = transform.structured.match ops{["iree_linalg_ext.fft"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %fft tile_sizes [1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @fft_of_an_unknown_stage(%x: tensor<8xf32>, %y: tensor<8xf32>, %stage: index) -> tensor<8xf32> {
  // expected-decline {{a power of two that holds whole butterflies}}
  %r, %s = iree_linalg_ext.fft ins(%stage : index) outs(%x, %y : tensor<8xf32>, tensor<8xf32>) : tensor<8xf32>, tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @fft_of_an_unknown_stage(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fft = transform.structured.match ops{["iree_linalg_ext.fft"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %fft tile_sizes [4] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @fft_in_tiles_of_six(%x: tensor<8xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %c1 = arith.constant 1 : index
  // expected-decline {{a power of two that holds whole butterflies}}
  %r, %s = iree_linalg_ext.fft ins(%c1 : index) outs(%x, %y : tensor<8xf32>, tensor<8xf32>) : tensor<8xf32>, tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @fft_in_tiles_of_six(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fft = transform.structured.match ops{["iree_linalg_ext.fft"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %fft tile_sizes [6] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @fft_by_threads(%x: tensor<8xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %c1 = arith.constant 1 : index
  // expected-decline {{a power of two that holds whole butterflies}}
  %r, %s = iree_linalg_ext.fft ins(%c1 : index) outs(%x, %y : tensor<8xf32>, tensor<8xf32>) : tensor<8xf32>, tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @fft_by_threads(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %fft = transform.structured.match ops{["iree_linalg_ext.fft"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %fft num_threads [2] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @window_beside_the_loop(%x: tensor<2x3xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = iree_linalg_ext.custom_op {indexing_maps = [affine_map<(i, j) -> (j, j + 1)>, affine_map<(i, j) -> (i)>],
      iterator_types = [#iree_linalg_ext.iterator_type<parallel>, #iree_linalg_ext.iterator_type<reduction>]} ins(%x : tensor<2x3xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%a: tensor<?x?xf32>, %b: tensor<?xf32>):
    iree_linalg_ext.yield %b : tensor<?xf32>
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @window_beside_the_loop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][0, 0] [2, 3]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[CUSTOM_OP:.+]] = iree_linalg_ext.custom_op{{.+}} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<2xf32>)
//       CHECK:     %[[INSERTED:.+]] = tensor.insert_slice %[[CUSTOM_OP]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %custom_op = transform.structured.match ops{["iree_linalg_ext.custom_op"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %custom_op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @loop_has_no_extent(%x: tensor<5xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{tensorc can't tile}}
  %r = iree_linalg_ext.custom_op {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>],
      iterator_types = [#iree_linalg_ext.iterator_type<parallel>, #iree_linalg_ext.iterator_type<reduction>]} ins(%x : tensor<5xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%a: tensor<?xf32>, %b: tensor<?xf32>):
    iree_linalg_ext.yield %b : tensor<?xf32>
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @loop_has_no_extent(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %custom_op = transform.structured.match ops{["iree_linalg_ext.custom_op"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %custom_op tile_sizes [2] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @one_init_lacks_the_loop(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>, %z: tensor<2xf32>) -> tensor<2x4xf32> {
  // expected-decline {{not thread safe at axis #1}}
  %r, %s = iree_linalg_ext.custom_op {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = [#iree_linalg_ext.iterator_type<parallel>, #iree_linalg_ext.iterator_type<reduction>]} ins(%x : tensor<2x4xf32>) outs(%y, %z : tensor<2x4xf32>, tensor<2xf32>) {
  ^bb0(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?xf32>):
    iree_linalg_ext.yield %b, %c : tensor<?x?xf32>, tensor<?xf32>
  } -> tensor<2x4xf32>, tensor<2xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @one_init_lacks_the_loop(
//   CHECK-NOT:   scf.for
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %custom_op = transform.structured.match ops{["iree_linalg_ext.custom_op"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %custom_op tile_sizes [0, 2] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @operand_without_a_map(%x: f32, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = iree_linalg_ext.custom_op {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
      iterator_types = [#iree_linalg_ext.iterator_type<parallel>]} ins(%x : f32) outs(%y : tensor<4xf32>) {
  ^bb0(%a: f32, %b: tensor<?xf32>):
    iree_linalg_ext.yield %b : tensor<?xf32>
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @operand_without_a_map(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[CUSTOM_OP:.+]] = iree_linalg_ext.custom_op{{.+}} ins(%[[X]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//       CHECK:     %[[INSERTED:.+]] = tensor.insert_slice %[[CUSTOM_OP]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %custom_op = transform.structured.match ops{["iree_linalg_ext.custom_op"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %custom_op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @im2col_without_padding(%x: tensor<5x1xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0] output_sizes = [[4], [2, 1]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      ins(%x : tensor<5x1xf32>) outs(%y : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @im2col_without_padding(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[IM2COL:.+]] = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [%[[I]], 0] output_sizes = {{.}}[4], [2, 1]] batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1] ins(%[[X]] : {{.+}}) outs(%[[SLICE]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[IM2COL]] into %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %im2col = transform.structured.match ops{["iree_linalg_ext.im2col"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %im2col tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @im2col_padded_on_one_side(%x: tensor<5x1xf32>, %y: tensor<5x3xf32>, %v: f32) -> tensor<5x3xf32> {
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0] output_sizes = [[4], [2, 1]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1] input_pad_low = [0, 0] input_pad_high = [0, 0] output_pad_low = [1, 0] output_pad_high = [0, 1] pad_value(%v : f32)
      ins(%x : tensor<5x1xf32>) outs(%y : tensor<5x3xf32>) -> tensor<5x3xf32>
  return %r : tensor<5x3xf32>
}
// CHECK-LABEL: func @im2col_padded_on_one_side(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C5]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C3:.+]] = arith.constant 3
//  CHECK-NEXT:     %[[C2_2:.+]] = arith.constant 2
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C3]] step %[[C2_2]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       affine.apply affine_map<()[s0] -> (-s0 + 5)>()[%[[I]]]
//  CHECK-NEXT:       %[[MIN:.+]] = affine.min affine_map<()[s0] -> (-s0 + 5, 2)>()[%[[I]]]
//  CHECK-NEXT:       affine.apply affine_map<()[s0] -> (-s0 + 3)>()[%[[I_2]]]
//  CHECK-NEXT:       %[[MIN_2:.+]] = affine.min affine_map<()[s0] -> (-s0 + 3, 2)>()[%[[I_2]]]
//  CHECK-NEXT:       %[[SLICE:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]], %[[I_2]]] [%[[MIN]], %[[MIN_2]]]
//  CHECK-NEXT:       affine.apply affine_map<()[s0] -> (-s0 + 1)>()[%[[I]]]
//  CHECK-NEXT:       %[[MAX:.+]] = affine.max affine_map<()[s0] -> (0, -s0 + 1)>()[%[[I]]]
//  CHECK-NEXT:       affine.apply affine_map<()[s0, s1] -> (s0 + s1 + 1)>()[%[[I_2]], %[[MIN_2]]]
//  CHECK-NEXT:       affine.apply affine_map<()[s0, s1] -> (s0 + s1 - 2)>()[%[[I_2]], %[[MIN_2]]]
//  CHECK-NEXT:       %[[MAX_2:.+]] = affine.max affine_map<()[s0, s1] -> (0, s0 + s1 - 2)>()[%[[I_2]], %[[MIN_2]]]
//  CHECK-NEXT:       %[[IM2COL:.+]] = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [%[[I]], %[[I_2]]] output_sizes = {{.}}[4], [2, 1]] batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1] input_pad_low = [0, 0] input_pad_high = [0, 0] output_pad_low = [%[[MAX]], 0] output_pad_high = [0, %[[MAX_2]]] pad_value(%[[V]] : f32) ins(%[[X]] : {{.+}}) outs(%[[SLICE]] : tensor<?x?xf32>)
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert_slice %[[IM2COL]] into %[[ACC_2]][%[[I]], %[[I_2]]] [%[[MIN]], %[[MIN_2]]]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %im2col = transform.structured.match ops{["iree_linalg_ext.im2col"]} in %root : (!op) -> !op
    %tiled, %loop, %inner = transform.structured.tile_using_for %im2col tile_sizes [2, 2] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
func.func @four_axes_are_no_image(%x: tensor<1x2x1x1xf32>, %y: tensor<1x2x1x1xf32>, %v: f32) -> tensor<1x2x1x1xf32> {
  %r = iree_linalg_ext.map_load %x into %y {
  ^bb0(%n: index, %i: index, %j: index, %k: index):
    iree_linalg_ext.yield %n, %i, %j, %k, %v : index, index, index, index, f32
  } : tensor<1x2x1x1xf32> into tensor<1x2x1x1xf32> -> tensor<1x2x1x1xf32>
  return %r : tensor<1x2x1x1xf32>
}
// CHECK-LABEL: func @four_axes_are_no_image(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][0, %[[I]], 0, 0] [1, 1, 1, 1]
//  CHECK-NEXT:     %[[MAP_LOAD:.+]] = iree_linalg_ext.map_load %[[X]] into %[[SLICE]]
//       CHECK:     %[[INSERTED:.+]] = tensor.insert_slice %[[MAP_LOAD]] into %[[ACC]][0, %[[I]], 0, 0] [1, 1, 1, 1]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %map_load = transform.structured.match ops{["iree_linalg_ext.map_load"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %map_load tile_sizes [0, 1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @inner_op_keeps_its_positions(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = iree_linalg_ext.custom_op {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = [#iree_linalg_ext.iterator_type<parallel>]} outs(%x : tensor<4xf32>) {
  ^bb0(%tile: tensor<?xf32>):
    %inner = iree_linalg_ext.custom_op {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = [#iree_linalg_ext.iterator_type<parallel>]} outs(%tile : tensor<?xf32>) {
    ^bb0(%part: tensor<?xf32>):
      %position = iree_linalg_ext.index 0 : index
      %size = tensor.dim %part, %position : tensor<?xf32>
      iree_linalg_ext.yield %part : tensor<?xf32>
    } -> tensor<?xf32>
    iree_linalg_ext.yield %inner : tensor<?xf32>
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @inner_op_keeps_its_positions(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[CUSTOM_OP:.+]] = iree_linalg_ext.custom_op{{.+}} outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     ^bb0(%[[ARG:[a-z0-9_]+]]: tensor<?xf32>):
//  CHECK-NEXT:       %[[CUSTOM_OP_2:.+]] = iree_linalg_ext.custom_op{{.+}} outs(%[[ARG]] : tensor<?xf32>)
//  CHECK-NEXT:       ^bb0(%[[ARG_2:[a-z0-9_]+]]: tensor<?xf32>):
//  CHECK-NEXT:         %[[INDEX:.+]] = iree_linalg_ext.index 0 : index
//  CHECK-NEXT:         tensor.dim %[[ARG_2]], %[[INDEX]]
//  CHECK-NEXT:         iree_linalg_ext.yield %[[ARG_2]] : tensor<?xf32>
//  CHECK-NEXT:       }
//  CHECK-NEXT:       iree_linalg_ext.yield %[[CUSTOM_OP_2]] : tensor<?xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[CUSTOM_OP]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %outer = transform.structured.match ops{["iree_linalg_ext.custom_op"]} filter_result_type = tensor<4xf32> in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %outer tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}
