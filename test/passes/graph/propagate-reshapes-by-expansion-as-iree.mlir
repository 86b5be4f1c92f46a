// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --iree-codegen-propagate-reshapes-by-expansion %s | filecheck %s

#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<16xf32>>
func.func @one_offset_for_both_slices(%init: tensor<16xf32>) {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %tile = tensor.extract_slice %out[%i] [8] [1] : tensor<16xf32> to tensor<8xf32>
    // expected-decline {{the slice is of a loop-carried tensor, whose shape is the loop's}}
    %wide = tensor.expand_shape %tile [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
    %new = math.absf %wide : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the tile is not a collapse with an axis to split}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  // expected-decline {{the value is not a bitcast}}
  iree_tensor_ext.dispatch.tensor.store %r, %binding, offsets = [0], sizes = [16], strides = [1] : tensor<16xf32> -> !whole
  return
}
// CHECK-LABEL: func.func @one_offset_for_both_slices(
//  CHECK-SAME:     %[[INIT:.+]]: tensor<16xf32>) {
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x4xf32>>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[INIT]] {{\[\[}}0, 1]] output_shape [4, 4]
//  CHECK-SAME:       : tensor<16xf32> into tensor<4x4xf32>
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG1:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG2:[a-z0-9_]+]] = %[[EXPANDED]])
//  CHECK-SAME:       -> (tensor<4x4xf32>) {
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%[[ARG1]]]
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG2]][%[[APPLY]], 0] [2, 4] [1, 1]
//  CHECK-SAME:         : tensor<4x4xf32> to tensor<2x4xf32>
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[EXTRACTED_SLICE]] : tensor<2x4xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ABSF]] into %[[ARG2]][%[[APPLY]], 0] [2, 4] [1, 1]
//  CHECK-SAME:           : tensor<2x4xf32> into tensor<4x4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[FORALL]], %[[SUBSPAN]], offsets = [0, 0], sizes = [4, 4],
//  CHECK-SAME:       strides = [1, 1] : tensor<4x4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x4xf32>>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<32xf32>>
func.func @partial_store(%init: tensor<16xf32>) {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %tile = tensor.extract_slice %out[%i] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %wide = tensor.expand_shape %tile [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
    %new = math.absf %wide : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the loop's result is stored to only a part of a binding, and any-slice is off}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  // expected-decline {{the value is not a collapse with an axis to split}}
  iree_tensor_ext.dispatch.tensor.store %r, %binding, offsets = [0], sizes = [16], strides = [1] : tensor<16xf32> -> !whole
  return
}
// CHECK-LABEL: func.func @partial_store(
//  CHECK-SAME:     %[[INIT:.+]]: tensor<16xf32>) {
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<32xf32>>
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG1:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG2:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<16xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG2]][%[[ARG1]]] [8] [1]
//  CHECK-SAME:         : tensor<16xf32> to tensor<8xf32>
//  CHECK-NEXT:     %[[EXPANDED:.+]] = tensor.expand_shape %[[EXTRACTED_SLICE]] {{\[\[}}0, 1]] output_shape [2, 4]
//  CHECK-SAME:         : tensor<8xf32> into tensor<2x4xf32>
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[EXPANDED]] : tensor<2x4xf32>
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG2]][%[[ARG1]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[FORALL]], %[[SUBSPAN]], offsets = [0], sizes = [16],
//  CHECK-SAME:       strides = [1] : tensor<16xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<32xf32>>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
!whole = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<16xf32>>
func.func @tile_is_read_flat(%init: tensor<16xf32>) {
  %binding = hal.interface.binding.subspan layout(#layout) binding(0) : !whole
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %tile = tensor.extract_slice %out[%i] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %negated = arith.negf %tile : tensor<8xf32>
    // expected-decline {{reshapes don't move through 'arith.negf'}}
    %wide = tensor.expand_shape %negated [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
    %new = math.absf %wide : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the body reads the destination other than to expand its own tile, and any-slice is off}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  // expected-decline {{the value is not an expansion}}
  iree_tensor_ext.dispatch.tensor.store %r, %binding, offsets = [0], sizes = [16], strides = [1] : tensor<16xf32> -> !whole
  return
}
// CHECK-LABEL: func.func @tile_is_read_flat(
//  CHECK-SAME:     %[[INIT:.+]]: tensor<16xf32>) {
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<16xf32>>
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG1:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG2:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<16xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG2]][%[[ARG1]]] [8] [1]
//  CHECK-SAME:         : tensor<16xf32> to tensor<8xf32>
//  CHECK-NEXT:     %[[NEGF:.+]] = arith.negf %[[EXTRACTED_SLICE]] : tensor<8xf32>
//  CHECK-NEXT:     %[[EXPANDED:.+]] = tensor.expand_shape %[[NEGF]] {{\[\[}}0, 1]] output_shape [2, 4]
//  CHECK-SAME:         : tensor<8xf32> into tensor<2x4xf32>
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[EXPANDED]] : tensor<2x4xf32>
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG2]][%[[ARG1]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[FORALL]], %[[SUBSPAN]], offsets = [0], sizes = [16],
//  CHECK-SAME:       strides = [1] : tensor<16xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<16xf32>>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The second value is also read as it is carried.
func.func @carried_values(%a: tensor<6xf32>, %b: tensor<6xf32>, %n: index) -> (tensor<6xf32>, tensor<6xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-decline {{no carried value is only expanded, and then collapsed again for the next trip}}
  // expected-decline {{the source is not a load_from_buffer}}
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %y = %b) -> (tensor<6xf32>, tensor<6xf32>) {
    %wide_x = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    // expected-decline {{the source is not a dispatch tensor load with an axis to split}}
    %wide_y = tensor.expand_shape %y [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %first = tensor.extract %y[%c0] : tensor<6xf32>
    %next_x = tensor.insert %first into %wide_x[%c1, %c1] : tensor<2x3xf32>
    %next_y = arith.negf %wide_y : tensor<2x3xf32>
    %flat_x = tensor.collapse_shape %next_x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    // expected-decline {{the source is not a dispatch tensor load}}
    %flat_y = tensor.collapse_shape %next_y [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    scf.yield %flat_x, %flat_y : tensor<6xf32>, tensor<6xf32>
  }
  return %r#0, %r#1 : tensor<6xf32>, tensor<6xf32>
}
// CHECK-LABEL: func.func @carried_values(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<6xf32>, %[[B:[a-z0-9_]+]]: tensor<6xf32>, %[[N:[a-z0-9_]+]]: index)
//  CHECK-SAME:     -> (tensor<6xf32>, tensor<6xf32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[A]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:       : tensor<6xf32> into tensor<2x3xf32>
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0]] to %[[N]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG4:[a-z0-9_]+]] = %[[EXPANDED]], %[[ARG5:[a-z0-9_]+]] = %[[B]])
//  CHECK-SAME:       -> (tensor<2x3xf32>, tensor<6xf32>) {
//  CHECK-NEXT:     %[[EXPANDED_1:.+]] = tensor.expand_shape %[[ARG5]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:         : tensor<6xf32> into tensor<2x3xf32>
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[ARG5]][%[[C0]]] : tensor<6xf32>
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert %[[EXTRACTED]] into %[[ARG4]][%[[C1]], %[[C1]]]
//  CHECK-SAME:         : tensor<2x3xf32>
//  CHECK-NEXT:     %[[NEGF:.+]] = arith.negf %[[EXPANDED_1]] : tensor<2x3xf32>
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[NEGF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x3xf32> into tensor<6xf32>
//  CHECK-NEXT:     scf.yield %[[INSERTED]], %[[COLLAPSED]] : tensor<2x3xf32>, tensor<6xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[FOR]]#0 {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xf32> into tensor<6xf32>
//  CHECK-NEXT:   return %[[COLLAPSED_1]], %[[FOR]]#1 : tensor<6xf32>, tensor<6xf32>
//  CHECK-NEXT: }

// -----
func.func @bitcast_of_slice(%x: tensor<?x4xi8>) -> tensor<2x1xi32> {
  %rows = tensor.extract_slice %x[1, 0] [2, 4] [1, 1] : tensor<?x4xi8> to tensor<2x4xi8>
  // expected-decline {{the source is not a slice}}
  %r = iree_tensor_ext.bitcast %rows : tensor<2x4xi8> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func.func @bitcast_of_slice(
//  CHECK-SAME:     %[[X:.+]]: tensor<?x4xi8>) -> tensor<2x1xi32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]] : tensor<?x4xi8>
//  CHECK-NEXT:   %[[BITCAST:.+]] = iree_tensor_ext.bitcast %[[X]] : tensor<?x4xi8>{%[[DIM]]}
//  CHECK-SAME:       -> tensor<?x1xi32>{%[[DIM]]}
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[BITCAST]][1, 0] [2, 1] [1, 1]
//  CHECK-SAME:       : tensor<?x1xi32> to tensor<2x1xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]] : tensor<2x1xi32>
//  CHECK-NEXT: }

// -----
// The collapse of the outer axes moves down, and that of the tile stays.
func.func @inner_tiled(%a: tensor<2x3x1x16x16xf16>, %c: tensor<6x1x16x16xf32>, %d: tensor<1x1x2x8x16xf16>) -> tensor<6x1x16x16xf32> {
  %rows = tensor.collapse_shape %a [[0, 1], [2], [3], [4]] : tensor<2x3x1x16x16xf16> into tensor<6x1x16x16xf16>
  %tile = tensor.collapse_shape %d [[0], [1], [2, 3], [4]] : tensor<1x1x2x8x16xf16> into tensor<1x1x16x16xf16>
  // expected-decline {{the reshape splits an axis of the instruction's tile}}
  %r = iree_codegen.inner_tiled ins(%rows, %tile) outs(%c) {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
      kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = true>}
      : tensor<6x1x16x16xf16>, tensor<1x1x16x16xf16> into tensor<6x1x16x16xf32>
  return %r : tensor<6x1x16x16xf32>
}
// CHECK-LABEL: func.func @inner_tiled(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2x3x1x16x16xf16>, %[[C:[a-z0-9_]+]]: tensor<6x1x16x16xf32>,
//  CHECK-SAME:     %[[D:[a-z0-9_]+]]: tensor<1x1x2x8x16xf16>) -> tensor<6x1x16x16xf32> {
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[D]] {{\[\[}}0], [1], [2, 3], [4]]
//  CHECK-SAME:       : tensor<1x1x2x8x16xf16> into tensor<1x1x16x16xf16>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[C]] {{\[\[}}0, 1], [2], [3], [4]] output_shape [2, 3, 1,
//  CHECK-SAME:       16, 16] : tensor<6x1x16x16xf32> into tensor<2x3x1x16x16xf32>
//  CHECK-NEXT:   %[[INNER_TILED:.+]] = iree_codegen.inner_tiled ins(%[[A]], %[[COLLAPSED]])
//  CHECK-SAME:       outs(%[[EXPANDED]]) <indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3) -> (d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>],
//  CHECK-SAME:       iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>,
//  CHECK-SAME:       #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
//  CHECK-SAME:       kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>,
//  CHECK-SAME:       semantics = #iree_gpu.mma_semantics<distributed = false, opaque = true>>
//  CHECK-SAME:       : tensor<2x3x1x16x16xf16>, tensor<1x1x16x16xf16> into tensor<2x3x1x16x16xf32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[INNER_TILED]] {{\[\[}}0, 1], [2], [3], [4]]
//  CHECK-SAME:       : tensor<2x3x1x16x16xf32> into tensor<6x1x16x16xf32>
//  CHECK-NEXT:   return %[[COLLAPSED_1]] : tensor<6x1x16x16xf32>
//  CHECK-NEXT: }
