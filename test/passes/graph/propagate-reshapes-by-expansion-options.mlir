// RUN: tensorc-opt --split-input-file --propagate-reshapes-by-expansion='ignore-unit-dims any-forall resize-tiles' %s | filecheck %s

#i = affine_map<(i) -> (i)>
func.func @unit_axis_stays_behind(%x: tensor<8xf32>) -> tensor<1x2x4xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<8xf32>
  %r = tensor.expand_shape %p [[0, 1, 2]] output_shape [1, 2, 4] : tensor<8xf32> into tensor<1x2x4xf32>
  return %r : tensor<1x2x4xf32>
}
// CHECK-LABEL: func @unit_axis_stays_behind(
//       CHECK:   %[[P:.+]] = linalg.generic {{.*}} : tensor<2x4xf32>)
//       CHECK:   tensor.expand_shape %[[P]] {{\[}}[0, 1], [2]]

// -----
#i = affine_map<(i) -> (i)>
func.func @noexpand_only_unit_axes(%x: tensor<1x8xf32>) -> tensor<8x1xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<1x8xf32> into tensor<8xf32>
  %empty = tensor.empty() : tensor<8xf32>
  // expected-decline {{the reshape only adds or drops unit axes}}
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%flat : tensor<8xf32>) outs(%empty : tensor<8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<8xf32>
  // expected-decline {{the reshape only adds or drops unit axes}}
  %r = tensor.expand_shape %p [[0, 1]] output_shape [8, 1] : tensor<8xf32> into tensor<8x1xf32>
  return %r : tensor<8x1xf32>
}
// CHECK-LABEL: func @noexpand_only_unit_axes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<1x8xf32>
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[X]]
//       CHECK:   %[[P:.+]] = linalg.generic {{.*}} ins(%[[FLAT]] :
//       CHECK:   tensor.expand_shape %[[P]]

// -----
func.func @expand_dest_forall_no_mapping(%x: tensor<2x4xf32>, %init: tensor<32xf32>, %buffer: memref<32xf32>) {
  %r = scf.forall (%n) = (0) to (32) step (8) shared_outs(%shared = %init) -> (tensor<32xf32>) {
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %flat into %shared[%n] [8] [1] : tensor<8xf32> into tensor<32xf32>
    }
  }
  iree_codegen.store_to_buffer %r, %buffer : tensor<32xf32> into memref<32xf32>
  return
}
// CHECK-LABEL: func @expand_dest_forall_no_mapping(
//       CHECK:   scf.forall {{.*}} -> (tensor<8x4xf32>)

// -----
// Twelve elements are three whole rows, and two are half a row.
func.func @resizes_tiles(%x: tensor<24xf32>) -> tensor<6x4xf32> {
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : tensor<24xf32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [12], vector_common_parallel = [2]>, tensorc.vector_loop = 0} {
  ^bb0(%a: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<24xf32>
  %r = tensor.expand_shape %p [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}
//       CHECK: #[[CONFIG:.+]] = #iree_cpu.lowering_config<distribution = [3, 0], vector_common_parallel = [1, 2]>
// CHECK-LABEL: func @resizes_tiles(
//       CHECK:   linalg.generic {{.+}} : tensor<6x4xf32>) attrs = {lowering_config = #[[CONFIG]], tensorc.vector_loop = 1 : i64}

// -----
// Half of each row is loaded, so the merged rows have gaps between them.
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!binding = !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x4xf32>>
func.func @nofold_half_rows() -> tensor<4xf32> {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !binding
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0, 0], sizes = [2, 2], strides = [1, 1] : !binding -> tensor<2x2xf32>
  // expected-decline {{the slice of the axes [0, 1] is not contiguous}}
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func @nofold_half_rows() -> tensor<4xf32> {
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[SUBSPAN]], offsets = [0, 0], sizes = [2, 2], strides = [1, 1]
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[LOAD]] {{\[\[}}0, 1]] : tensor<2x2xf32> into tensor<4xf32>
//       CHECK:   return %[[COLLAPSED]]

// -----
// The offset that the branch computes for its slice is out of reach for the insert.
func.func @tile_read_in_a_branch(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<16xf32>, %taken: i1) {
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %new = scf.if %taken -> tensor<2x4xf32> {
      %tile = tensor.extract_slice %out[%i] [8] [1] : tensor<16xf32> to tensor<8xf32>
      %wide = tensor.expand_shape %tile [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
      %sizes = math.absf %wide : tensor<2x4xf32>
      scf.yield %sizes : tensor<2x4xf32>
    } else {
      scf.yield %x : tensor<2x4xf32>
    }
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<16xf32>
  return
}
// CHECK-LABEL: func.func @tile_read_in_a_branch(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>, %[[TAKEN:[a-z0-9_]+]]: i1) {
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[INIT]] {{\[\[}}0, 1]] output_shape [4, 4]
//  CHECK-SAME:       : tensor<16xf32> into tensor<4x4xf32>
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG4:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG5:[a-z0-9_]+]] = %[[EXPANDED]])
//  CHECK-SAME:       -> (tensor<4x4xf32>) {
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[TAKEN]] -> (tensor<2x4xf32>) {
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply #{{map[0-9]*}}()[%[[ARG4]]]
//  CHECK-NEXT:       %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG5]][%[[APPLY]], 0] [2, 4] [1, 1]
//  CHECK-SAME:           : tensor<4x4xf32> to tensor<2x4xf32>
//  CHECK-NEXT:       %[[ABSF:.+]] = math.absf %[[EXTRACTED_SLICE]]
//  CHECK-NEXT:       scf.yield %[[ABSF]] : tensor<2x4xf32>
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[X]] : tensor<2x4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     %[[APPLY_1:.+]] = affine.apply #{{map[0-9]*}}()[%[[ARG4]]]
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[IF]] into %[[ARG5]][%[[APPLY_1]], 0] [2, 4] [1, 1]
//  CHECK-SAME:           : tensor<2x4xf32> into tensor<4x4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[BUFFER]] {{\[\[}}0, 1]] output_shape [4, 4]
//  CHECK-SAME:       : memref<16xf32> into memref<4x4xf32>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]], %[[EXPAND_SHAPE]] : tensor<4x4xf32> into memref<4x4xf32>
//  CHECK-NEXT:   return

// -----
// A constant offset becomes a static one.
func.func @constant_offset(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<16xf32>) {
  %r = scf.forall (%i) = (0) to (2) step (2) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %start = arith.constant 8 : index
    %new = math.absf %x : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %flat into %out[%start] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<16xf32>
  return
}
// CHECK-LABEL: func.func @constant_offset(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>) {
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[INIT]] {{\[\[}}0, 1]] output_shape [4, 4]
//  CHECK-SAME:       : tensor<16xf32> into tensor<4x4xf32>
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG3:[a-z0-9_]+]]) = (0) to (2) step (2) shared_outs(%[[ARG4:[a-z0-9_]+]] = %[[EXPANDED]])
//  CHECK-SAME:       -> (tensor<4x4xf32>) {
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[X]]
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ABSF]] into %[[ARG4]][2, 0] [2, 4] [1, 1]
//  CHECK-SAME:           : tensor<2x4xf32> into tensor<4x4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[BUFFER]] {{\[\[}}0, 1]] output_shape [4, 4]
//  CHECK-SAME:       : memref<16xf32> into memref<4x4xf32>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]], %[[EXPAND_SHAPE]] : tensor<4x4xf32> into memref<4x4xf32>
//  CHECK-NEXT:   return

// -----
func.func @keeps_collapse_of_a_unit_axis(%init: tensor<16xf32>, %x: tensor<1x8xf32>, %buffer: memref<16xf32>) {
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<1x8xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the tile is not a collapse with an axis to split}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  }
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<16xf32>
  return
}
// CHECK-LABEL: func.func @keeps_collapse_of_a_unit_axis(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<1x8xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>) {
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG3:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG4:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<16xf32>) {
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<1x8xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG4]][%[[ARG3]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]], %[[BUFFER]] : tensor<16xf32> into memref<16xf32>
//  CHECK-NEXT:   return
