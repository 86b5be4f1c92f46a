// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --iree-codegen-propagate-reshapes-by-expansion %s | filecheck %s

// A buffer is no part of a binding, and the loop keeps its attributes.
func.func @stored_to_a_buffer(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<16xf32>) {
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %new = math.absf %x : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>], tag}
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<16xf32>
  return
}
// CHECK-LABEL: func.func @stored_to_a_buffer(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>) {
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[INIT]] {{\[\[}}0, 1]] output_shape [4, 4]
//  CHECK-SAME:       : tensor<16xf32> into tensor<4x4xf32>
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG3:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG4:[a-z0-9_]+]] = %[[EXPANDED]])
//  CHECK-SAME:       -> (tensor<4x4xf32>) {
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[X]]
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%[[ARG3]]]
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ABSF]] into %[[ARG4]][%[[APPLY]], 0] [2, 4] [1, 1]
//  CHECK-SAME:           : tensor<2x4xf32> into tensor<4x4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>], tag}
//  CHECK-NEXT:   %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[BUFFER]] {{\[\[}}0, 1]] output_shape [4, 4]
//  CHECK-SAME:       : memref<16xf32> into memref<4x4xf32>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]], %[[EXPAND_SHAPE]] : tensor<4x4xf32> into memref<4x4xf32>
//  CHECK-NEXT:   return

// -----
func.func @keeps_read_of_another_tile(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<16xf32>) {
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %other = tensor.extract_slice %out[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %wide = tensor.expand_shape %other [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
    %new = arith.addf %wide, %x : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the body reads the destination other than to expand its own tile}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<16xf32>
  return
}
// CHECK-LABEL: func.func @keeps_read_of_another_tile(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>) {
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG3:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG4:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<16xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG4]][8] [8] [1]
//  CHECK-SAME:         : tensor<16xf32> to tensor<8xf32>
//  CHECK-NEXT:     %[[EXPANDED:.+]] = tensor.expand_shape %[[EXTRACTED_SLICE]] {{\[\[}}0, 1]] output_shape [2, 4]
//  CHECK-SAME:         : tensor<8xf32> into tensor<2x4xf32>
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[EXPANDED]], %[[X]]
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ADDF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG4]][%[[ARG3]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]], %[[BUFFER]] : tensor<16xf32> into memref<16xf32>
//  CHECK-NEXT:   return

// -----
func.func @keeps_tile_with_a_flat_reader(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %tile = tensor.extract_slice %out[%i] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %wide = tensor.expand_shape %tile [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
    %first = tensor.extract %tile[%c0] : tensor<8xf32>
    %filled = linalg.fill ins(%first : f32) outs(%x : tensor<2x4xf32>) -> tensor<2x4xf32>
    %new = arith.addf %wide, %filled : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the body reads the destination other than to expand its own tile}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<16xf32>
  return
}
// CHECK-LABEL: func.func @keeps_tile_with_a_flat_reader(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG3:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG4:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<16xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG4]][%[[ARG3]]] [8] [1]
//  CHECK-SAME:         : tensor<16xf32> to tensor<8xf32>
//  CHECK-NEXT:     %[[EXPANDED:.+]] = tensor.expand_shape %[[EXTRACTED_SLICE]] {{\[\[}}0, 1]] output_shape [2, 4]
//  CHECK-SAME:         : tensor<8xf32> into tensor<2x4xf32>
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[EXTRACTED_SLICE]][%[[C0]]]
//       CHECK:     %[[ADDF:.+]] = arith.addf %[[EXPANDED]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ADDF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG4]][%[[ARG3]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]], %[[BUFFER]] : tensor<16xf32> into memref<16xf32>
//  CHECK-NEXT:   return

// -----
func.func @keeps_tile_expanded_another_way(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %tile = tensor.extract_slice %out[%i] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %wide = tensor.expand_shape %tile [[0, 1, 2]] output_shape [2, 2, 2] : tensor<8xf32> into tensor<2x2x2xf32>
    %first = tensor.extract %wide[%c0, %c0, %c1] : tensor<2x2x2xf32>
    %filled = linalg.fill ins(%first : f32) outs(%x : tensor<2x4xf32>) -> tensor<2x4xf32>
    %new = math.absf %filled : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the body reads the destination other than to expand its own tile}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<16xf32>
  return
}
// CHECK-LABEL: func.func @keeps_tile_expanded_another_way(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG3:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG4:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<16xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG4]][%[[ARG3]]] [8] [1]
//  CHECK-SAME:         : tensor<16xf32> to tensor<8xf32>
//  CHECK-NEXT:     %[[EXPANDED:.+]] = tensor.expand_shape %[[EXTRACTED_SLICE]] {{\[\[}}0, 1, 2]] output_shape [2,
//  CHECK-SAME:         2, 2] : tensor<8xf32> into tensor<2x2x2xf32>
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[EXPANDED]][%[[C0]], %[[C0]], %[[C1]]]
//       CHECK:     %[[ABSF:.+]] = math.absf %{{[a-z0-9_]+}}
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG4]][%[[ARG3]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]], %[[BUFFER]] : tensor<16xf32> into memref<16xf32>
//  CHECK-NEXT:   return

// -----
func.func @keeps_second_insert(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<16xf32>, %none: tensor<0xf32>) {
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %new = math.absf %x : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the body reads the destination other than to expand its own tile}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
      tensor.parallel_insert_slice %none into %out[%i] [0] [1] : tensor<0xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<16xf32>
  return
}
// CHECK-LABEL: func.func @keeps_second_insert(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>, %[[NONE:[a-z0-9_]+]]: tensor<0xf32>) {
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG4:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG5:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<16xf32>) {
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[X]]
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG5]][%[[ARG4]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NONE]] into %[[ARG5]][%[[ARG4]]] [0] [1]
//  CHECK-SAME:           : tensor<0xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]], %[[BUFFER]] : tensor<16xf32> into memref<16xf32>
//  CHECK-NEXT:   return

// -----
// An insert that is not the loop's own makes a new tensor of the whole destination.
func.func @keeps_destination_inserted_into(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<16xf32>, %part: tensor<4xf32>) {
  %c5 = arith.constant 5 : index
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %changed = tensor.insert_slice %part into %out[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
    %first = tensor.extract %changed[%c5] : tensor<16xf32>
    %filled = linalg.fill ins(%first : f32) outs(%x : tensor<2x4xf32>) -> tensor<2x4xf32>
    %new = math.absf %filled : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{'tensor.insert_slice' uses the whole destination}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<16xf32>
  return
}
// CHECK-LABEL: func.func @keeps_destination_inserted_into(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>, %[[PART:[a-z0-9_]+]]: tensor<4xf32>) {
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG4:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG5:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<16xf32>) {
//  CHECK-NEXT:     %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[PART]] into %[[ARG5]][0] [4] [1]
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[INSERTED_SLICE]][%[[C5]]]
//       CHECK:     %[[ABSF:.+]] = math.absf %{{[a-z0-9_]+}}
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG5]][%[[ARG4]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]], %[[BUFFER]] : tensor<16xf32> into memref<16xf32>
//  CHECK-NEXT:   return

// -----
func.func @keeps_buffer_of_dynamic_size(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<?xf32>) {
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %new = math.absf %x : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the collapse would not fold into 'iree_codegen.store_to_buffer'}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<?xf32>
  return
}
// CHECK-LABEL: func.func @keeps_buffer_of_dynamic_size(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<?xf32>) {
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG3:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG4:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<16xf32>) {
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[X]]
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG4]][%[[ARG3]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]], %[[BUFFER]] : tensor<16xf32> into memref<?xf32>
//  CHECK-NEXT:   return

// -----
func.func @keeps_value_that_is_not_collapsed(%x: tensor<6xf32>, %from: index, %to: index, %by: index) -> tensor<6xf32> {
  %c1 = arith.constant 1 : index
  // expected-decline {{no carried value is only expanded, and then collapsed again}}
  %r = scf.for %i = %from to %to step %by iter_args(%carried = %x) -> (tensor<6xf32>) {
    %wide = tensor.expand_shape %carried [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %corner = tensor.extract %wide[%c1, %c1] : tensor<2x3xf32>
    %next = linalg.fill ins(%corner : f32) outs(%x : tensor<6xf32>) -> tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func.func @keeps_value_that_is_not_collapsed(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<6xf32>, %[[FROM:[a-z0-9_]+]]: index, %[[TO:[a-z0-9_]+]]: index,
//  CHECK-SAME:     %[[BY:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG4:[a-z0-9_]+]] = %[[FROM]] to %[[TO]] step %[[BY]]
//  CHECK-SAME:       iter_args(%[[ARG5:[a-z0-9_]+]] = %[[X]]) -> (tensor<6xf32>) {
//  CHECK-NEXT:     %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG5]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:         : tensor<6xf32> into tensor<2x3xf32>
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[EXPANDED]][%[[C1]], %[[C1]]]
//       CHECK:     scf.yield %{{[a-z0-9_]+}} : tensor<6xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
func.func @keeps_collapse_of_another_shape(%x: tensor<6xf32>, %from: index, %to: index, %by: index) -> tensor<6xf32> {
  %c1 = arith.constant 1 : index
  // expected-decline {{no carried value is only expanded, and then collapsed again}}
  %r = scf.for %i = %from to %to step %by iter_args(%carried = %x) -> (tensor<6xf32>) {
    %wide = tensor.expand_shape %carried [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %corner = tensor.extract %wide[%c1, %c1] : tensor<2x3xf32>
    %other = tensor.splat %corner : tensor<3x2xf32>
    %new = math.absf %other : tensor<3x2xf32>
    %next = tensor.collapse_shape %new [[0, 1]] : tensor<3x2xf32> into tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func.func @keeps_collapse_of_another_shape(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<6xf32>, %[[FROM:[a-z0-9_]+]]: index, %[[TO:[a-z0-9_]+]]: index,
//  CHECK-SAME:     %[[BY:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG4:[a-z0-9_]+]] = %[[FROM]] to %[[TO]] step %[[BY]]
//  CHECK-SAME:       iter_args(%[[ARG5:[a-z0-9_]+]] = %[[X]]) -> (tensor<6xf32>) {
//  CHECK-NEXT:     %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG5]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:         : tensor<6xf32> into tensor<2x3xf32>
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[EXPANDED]][%[[C1]], %[[C1]]]
//  CHECK-NEXT:     %[[SPLAT:.+]] = tensor.splat %[[EXTRACTED]] : tensor<3x2xf32>
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[SPLAT]]
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<3x2xf32> into tensor<6xf32>
//  CHECK-NEXT:     scf.yield %[[COLLAPSED]] : tensor<6xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
// The unit axis goes with the other neighbour.
func.func @keeps_collapse_of_other_groups(%x: tensor<2x3xf32>, %from: index, %to: index, %by: index) -> tensor<2x3xf32> {
  // expected-decline {{no carried value is only expanded, and then collapsed again}}
  %r = scf.for %i = %from to %to step %by iter_args(%carried = %x) -> (tensor<2x3xf32>) {
    %wide = tensor.expand_shape %carried [[0, 1], [2]] output_shape [2, 1, 3] : tensor<2x3xf32> into tensor<2x1x3xf32>
    %new = math.absf %wide : tensor<2x1x3xf32>
    %next = tensor.collapse_shape %new [[0], [1, 2]] : tensor<2x1x3xf32> into tensor<2x3xf32>
    scf.yield %next : tensor<2x3xf32>
  }
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func.func @keeps_collapse_of_other_groups(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>, %[[FROM:[a-z0-9_]+]]: index, %[[TO:[a-z0-9_]+]]: index,
//  CHECK-SAME:     %[[BY:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG4:[a-z0-9_]+]] = %[[FROM]] to %[[TO]] step %[[BY]]
//  CHECK-SAME:       iter_args(%[[ARG5:[a-z0-9_]+]] = %[[X]]) -> (tensor<2x3xf32>) {
//  CHECK-NEXT:     %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG5]] {{\[\[}}0, 1], [2]] output_shape [2, 1, 3]
//  CHECK-SAME:         : tensor<2x3xf32> into tensor<2x1x3xf32>
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[EXPANDED]]
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0], [1, 2]]
//  CHECK-SAME:         : tensor<2x1x3xf32> into tensor<2x3xf32>
//  CHECK-NEXT:     scf.yield %[[COLLAPSED]] : tensor<2x3xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
// Each trip might split the axis in another way.
func.func @keeps_dynamic_expansion(%x: tensor<?xf32>, %from: index, %to: index, %by: index) -> tensor<?xf32> {
  // expected-decline {{no carried value is only expanded, and then collapsed again}}
  %r = scf.for %i = %from to %to step %by iter_args(%carried = %x) -> (tensor<?xf32>) {
    %wide = tensor.expand_shape %carried [[0, 1]] output_shape [%i, %by] : tensor<?xf32> into tensor<?x?xf32>
    %new = math.absf %wide : tensor<?x?xf32>
    %next = tensor.collapse_shape %new [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @keeps_dynamic_expansion(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xf32>, %[[FROM:[a-z0-9_]+]]: index, %[[TO:[a-z0-9_]+]]: index,
//  CHECK-SAME:     %[[BY:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG4:[a-z0-9_]+]] = %[[FROM]] to %[[TO]] step %[[BY]]
//  CHECK-SAME:       iter_args(%[[ARG5:[a-z0-9_]+]] = %[[X]]) -> (tensor<?xf32>) {
//  CHECK-NEXT:     %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG5]] {{\[\[}}0, 1]] output_shape [%[[ARG4]],
//  CHECK-SAME:         %[[BY]]] : tensor<?xf32> into tensor<?x?xf32>
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[EXPANDED]]
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<?x?xf32> into tensor<?xf32>
//  CHECK-NEXT:     scf.yield %[[COLLAPSED]] : tensor<?xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
// One store fills its binding, and the other does not.
func.func @keeps_second_store_to_a_part(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<16xf32>) {
  %whole = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>) binding(0) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<16xf32>>
  %larger = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>) binding(1) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<32xf32>>
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %new = math.absf %x : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{stored to only a part of a binding}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_tensor_ext.dispatch.tensor.store %r, %whole, offsets = [0], sizes = [16], strides = [1] : tensor<16xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<16xf32>>
  iree_tensor_ext.dispatch.tensor.store %r, %larger, offsets = [0], sizes = [16], strides = [1] : tensor<16xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<32xf32>>
  return
}
// CHECK-LABEL: func.func @keeps_second_store_to_a_part(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>) {
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>,
//  CHECK-SAME:       #hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<16xf32>>
//  CHECK-NEXT:   %[[SUBSPAN_1:.+]] = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>,
//  CHECK-SAME:       #hal.pipeline.binding<storage_buffer>]>) binding(1)
//  CHECK-SAME:       : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<32xf32>>
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG3:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG4:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<16xf32>) {
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[X]]
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG4]][%[[ARG3]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[FORALL]], %[[SUBSPAN]], offsets = [0], sizes = [16],
//  CHECK-SAME:       strides = [1] : tensor<16xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<16xf32>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[FORALL]], %[[SUBSPAN_1]], offsets = [0], sizes = [16],
//  CHECK-SAME:       strides = [1] : tensor<16xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<32xf32>>
//  CHECK-NEXT:   return

// -----
// A size is no tile.
func.func @keeps_size_of_the_destination(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<16xf32>, %axis: index) {
  %r = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init) -> (tensor<16xf32>) {
    %size = tensor.dim %out, %axis : tensor<16xf32>
    %number = arith.index_cast %size : index to i32
    %value = arith.sitofp %number : i32 to f32
    %filled = linalg.fill ins(%value : f32) outs(%x : tensor<2x4xf32>) -> tensor<2x4xf32>
    %new = math.absf %filled : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the body reads the destination other than}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<16xf32>
  return
}
// CHECK-LABEL: func.func @keeps_size_of_the_destination(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>, %[[AXIS:[a-z0-9_]+]]: index) {
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[ARG4:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG5:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<16xf32>) {
//  CHECK-NEXT:     %[[DIM:.+]] = tensor.dim %[[ARG5]], %[[AXIS]]
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[DIM]] : index to i32
//  CHECK-NEXT:     %[[SITOFP:.+]] = arith.sitofp %[[INDEX_CAST]] : i32 to f32
//       CHECK:     %[[ABSF:.+]] = math.absf %{{[a-z0-9_]+}}
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG5]][%[[ARG4]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]], %[[BUFFER]] : tensor<16xf32> into memref<16xf32>
//  CHECK-NEXT:   return

// -----
// The whole destination is inserted into the other one.
func.func @keeps_destination_that_is_a_tile(%init: tensor<16xf32>, %x: tensor<2x4xf32>, %buffer: memref<16xf32>) {
  %r, %other = scf.forall (%i) = (0) to (16) step (8) shared_outs(%out = %init, %copy = %init) -> (tensor<16xf32>, tensor<16xf32>) {
    %new = math.absf %x : tensor<2x4xf32>
    %flat = tensor.collapse_shape %new [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{'tensor.parallel_insert_slice' uses the whole destination}}
      tensor.parallel_insert_slice %flat into %out[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
      tensor.parallel_insert_slice %out into %copy[0] [16] [1] : tensor<16xf32> into tensor<16xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<16xf32> into memref<16xf32>
  return
}
// CHECK-LABEL: func.func @keeps_destination_that_is_a_tile(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>, %[[X:[a-z0-9_]+]]: tensor<2x4xf32>,
//  CHECK-SAME:     %[[BUFFER:[a-z0-9_]+]]: memref<16xf32>) {
//  CHECK-NEXT:   %[[FORALL:.+]]:2 = scf.forall (%[[ARG3:[a-z0-9_]+]]) = (0) to (16) step (8) shared_outs(%[[ARG4:[a-z0-9_]+]] = %[[INIT]],
//  CHECK-SAME:       %[[ARG5:[a-z0-9_]+]] = %[[INIT]]) -> (tensor<16xf32>, tensor<16xf32>) {
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[X]]
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ABSF]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COLLAPSED]] into %[[ARG4]][%[[ARG3]]] [8] [1]
//  CHECK-SAME:           : tensor<8xf32> into tensor<16xf32>
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ARG4]] into %[[ARG5]][0] [16] [1]
//  CHECK-SAME:           : tensor<16xf32> into tensor<16xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[FORALL]]#0, %[[BUFFER]] : tensor<16xf32> into memref<16xf32>
//  CHECK-NEXT:   return
