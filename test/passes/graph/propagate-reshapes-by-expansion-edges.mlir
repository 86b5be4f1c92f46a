// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --propagate-reshapes-by-expansion=resize-tiles=true %s | filecheck %s

// Reshapes at the limits of what slices, pads and loops can follow.

func.func @bitcast_of_half_rows(%x: tensor<2x8xi8>) -> tensor<2x1xi32> {
  %part = tensor.extract_slice %x[0, 4] [2, 4] [1, 1] : tensor<2x8xi8> to tensor<2x4xi8>
  // expected-decline {{drops an axis, or doesn't take whole rows}}
  %r = iree_tensor_ext.bitcast %part : tensor<2x4xi8> -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func @bitcast_of_half_rows(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x8xi8>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, 4] [2, 4] [1, 1] : tensor<2x8xi8> to tensor<2x4xi8>
//  CHECK-NEXT:   %[[BITCAST:.+]] = iree_tensor_ext.bitcast %[[EXTRACTED_SLICE]] : tensor<2x4xi8> -> tensor<2x1xi32>
//  CHECK-NEXT:   return %[[BITCAST]]

// -----
func.func @bitcast_that_merges_rows(%x: tensor<3x4xi8>) -> tensor<2xi32> {
  %part = tensor.extract_slice %x[1, 0] [2, 4] [1, 1] : tensor<3x4xi8> to tensor<2x4xi8>
  // expected-decline {{changes more than the length of the rows}}
  %r = iree_tensor_ext.bitcast %part : tensor<2x4xi8> -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @bitcast_that_merges_rows(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3x4xi8>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][1, 0] [2, 4] [1, 1] : tensor<3x4xi8> to tensor<2x4xi8>
//  CHECK-NEXT:   %[[BITCAST:.+]] = iree_tensor_ext.bitcast %[[EXTRACTED_SLICE]] : tensor<2x4xi8> -> tensor<2xi32>
//  CHECK-NEXT:   return %[[BITCAST]]

// -----
func.func @collapse_of_the_inserted_part(%x: tensor<2x3xf32>, %dest: tensor<12xf32>) -> tensor<12xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r = tensor.insert_slice %flat into %dest[3] [6] [1] : tensor<6xf32> into tensor<12xf32>
  return %r : tensor<12xf32>
}
// CHECK-LABEL: func @collapse_of_the_inserted_part(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x3xf32>, %[[DEST:[^:]+]]: tensor<12xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[DEST]] {{\[}}[0, 1]] output_shape [4, 3] : tensor<12xf32>
//  CHECK-SAME:       into tensor<4x3xf32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %[[EXPANDED]][1, 0] [2, 3] [1, 1] : tensor<2x3xf32>
//  CHECK-SAME:       into tensor<4x3xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE]] {{\[}}[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
func.func @collapse_of_the_destination(%x: tensor<6xf32>, %dest: tensor<4x3xf32>) -> tensor<12xf32> {
  %flat = tensor.collapse_shape %dest [[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
  %r = tensor.insert_slice %x into %flat[3] [6] [1] : tensor<6xf32> into tensor<12xf32>
  return %r : tensor<12xf32>
}
// CHECK-LABEL: func @collapse_of_the_destination(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<6xf32>, %[[DEST:[^:]+]]: tensor<4x3xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[}}[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[EXPANDED]] into %[[DEST]][1, 0] [2, 3] [1, 1] : tensor<2x3xf32>
//  CHECK-SAME:       into tensor<4x3xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INSERTED_SLICE]] {{\[}}[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
// The rows have no known length, but the slice takes all of them.
func.func @slice_that_covers_a_dynamic_split(%x: tensor<2x?x3xf32>) -> tensor<?x2xf32> {
  %flat = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x?x3xf32> into tensor<?x3xf32>
  %c0 = arith.constant 0 : index
  %n = tensor.dim %flat, %c0 : tensor<?x3xf32>
  %r = tensor.extract_slice %flat[0, 1] [%n, 2] [1, 1] : tensor<?x3xf32> to tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
// CHECK-LABEL: func @slice_that_covers_a_dynamic_split(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x?x3xf32>
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, 0, 1] [2, %{{[^ ]+}}, 2] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x?x3xf32> to tensor<2x?x2xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EXTRACTED_SLICE]] {{\[}}[0, 1], [2]] : tensor<2x?x2xf32>
//  CHECK-SAME:       into tensor<?x2xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
func.func @pad_at_one_end_of_the_split_axis(%x: tensor<2x3xf32>, %value: f32) -> tensor<7xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  // expected-decline {{an axis that the reshape splits is padded}}
  %r = tensor.pad %flat low[0] high[1] {
  ^bb0(%p0: index):
    tensor.yield %value : f32
  } : tensor<6xf32> to tensor<7xf32>
  return %r : tensor<7xf32>
}
// CHECK-LABEL: func @pad_at_one_end_of_the_split_axis(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x3xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[COLLAPSED]] low[0] high[1]
//       CHECK:   return %[[PADDED]]

// -----
func.func @padding_by_position(%x: tensor<2x3x1xindex>) -> tensor<6x2xindex> {
  %flat = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x1xindex> into tensor<6x1xindex>
  // expected-decline {{the padding is not one value}}
  %r = tensor.pad %flat low[0, 0] high[0, 1] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %p0 : index
  } : tensor<6x1xindex> to tensor<6x2xindex>
  return %r : tensor<6x2xindex>
}
// CHECK-LABEL: func @padding_by_position(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x3x1xindex>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1], [2]] : tensor<2x3x1xindex> into tensor<6x1xindex>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[COLLAPSED]] low[0, 0] high[0, 1]
//       CHECK:   return %[[PADDED]]

// -----
// The 2 is static on one side only, so one piece could not have both types.
func.func @constant_that_is_a_dynamic_size(%x: tensor<2x?xf32>) -> tensor<?x?xf32> {
  %two = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<2x?xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  // expected-decline {{no shape provably refines both}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%two, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @constant_that_is_a_dynamic_size(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x?xf32>
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1]] output_shape [%{{[^ ]+}}, %{{[^ ]+}}]
//  CHECK-SAME:       : tensor<?xf32> into tensor<?x?xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
func.func @expansion_of_a_tiled_product(%a: tensor<4x1x16x16xf16>, %b: tensor<1x1x16x16xf16>, %c: tensor<4x1x16x16xf32>) -> tensor<2x2x1x16x16xf32> {
  %y = iree_codegen.inner_tiled ins(%a, %b) outs(%c) {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
      kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = true>}
      : tensor<4x1x16x16xf16>, tensor<1x1x16x16xf16> into tensor<4x1x16x16xf32>
  %r = tensor.expand_shape %y [[0, 1], [2], [3], [4]] output_shape [2, 2, 1, 16, 16] : tensor<4x1x16x16xf32> into tensor<2x2x1x16x16xf32>
  return %r : tensor<2x2x1x16x16xf32>
}
// CHECK-LABEL: func @expansion_of_a_tiled_product(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<4x1x16x16xf16>, %{{[^:]+}}: tensor<1x1x16x16xf16>, %[[C:[^:]+]]: tensor<4x1x16x16xf32>
//  CHECK-NEXT:   tensor.expand_shape %[[A]] {{\[}}[0, 1], [2], [3], [4]] output_shape [2, 2, 1, 16, 16] : tensor<4x1x16x16xf16>
//  CHECK-SAME:       into tensor<2x2x1x16x16xf16>
//  CHECK-NEXT:   tensor.expand_shape %[[C]] {{\[}}[0, 1], [2], [3], [4]] output_shape [2, 2, 1, 16, 16] : tensor<4x1x16x16xf32>
//  CHECK-SAME:       into tensor<2x2x1x16x16xf32>

// -----
// One of the two splits is inside the tile, so neither moves.
func.func @collapse_of_rows_and_of_the_tile(%a: tensor<2x2x1x2x8x16xf16>, %b: tensor<1x1x16x16xf16>, %c: tensor<4x1x16x16xf32>) -> tensor<4x1x16x16xf32> {
  %flat = tensor.collapse_shape %a [[0, 1], [2], [3, 4], [5]] : tensor<2x2x1x2x8x16xf16> into tensor<4x1x16x16xf16>
  // expected-decline {{splits an axis of the instruction's tile}}
  %r = iree_codegen.inner_tiled ins(%flat, %b) outs(%c) {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>],
      kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>, semantics = #iree_gpu.mma_semantics<distributed = false, opaque = true>}
      : tensor<4x1x16x16xf16>, tensor<1x1x16x16xf16> into tensor<4x1x16x16xf32>
  return %r : tensor<4x1x16x16xf32>
}
// CHECK-LABEL: func @collapse_of_rows_and_of_the_tile(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2x2x1x2x8x16xf16>
//  CHECK-NEXT:   tensor.collapse_shape %[[A]] {{\[}}[0, 1], [2], [3, 4], [5]] : tensor<2x2x1x2x8x16xf16> into tensor<4x1x16x16xf16>

// -----
func.func @fill_with_another_user(%value: f32, %init: tensor<6xf32>) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %filled = linalg.fill ins(%value : f32) outs(%init : tensor<6xf32>) -> tensor<6xf32>
  // expected-decline {{reshapes don't move through 'linalg.fill'}}
  %r = tensor.expand_shape %filled [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  return %r, %filled : tensor<2x3xf32>, tensor<6xf32>
}
// CHECK-LABEL: func @fill_with_another_user(
//  CHECK-SAME:     %[[VALUE:[^:]+]]: f32, %[[INIT:[^:]+]]: tensor<6xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[VALUE]] : f32) outs(%[[INIT]] : tensor<6xf32>) -> tensor<6xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[FILL]] {{\[}}[0, 1]] output_shape [2, 3] : tensor<6xf32>
//  CHECK-SAME:       into tensor<2x3xf32>
//  CHECK-NEXT:   return %[[EXPANDED]], %[[FILL]]

// -----
// The op may have twelve loops, though no more.
func.func @twelve_loops(%x: tensor<1x1x1x1x1x1x1x1x1x1x6xf32>, %init: tensor<6xf32>) -> tensor<2x3xf32> {
  %sum = linalg.generic {
      indexing_maps = [affine_map<(a, b, c, d, e, f, g, h, k, l, i) -> (a, b, c, d, e, f, g, h, k, l, i)>, affine_map<(a, b, c, d, e, f, g, h, k, l, i) -> (i)>],
      iterator_types = ["reduction", "reduction", "reduction", "reduction", "reduction", "reduction", "reduction", "reduction", "reduction", "reduction", "parallel"]}
      ins(%x : tensor<1x1x1x1x1x1x1x1x1x1x6xf32>) outs(%init : tensor<6xf32>) {
  ^bb0(%v: f32, %total: f32):
    %next = arith.addf %total, %v : f32
    linalg.yield %next : f32
  } -> tensor<6xf32>
  %r = tensor.expand_shape %sum [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @twelve_loops(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<1x1x1x1x1x1x1x1x1x1x6xf32>, %[[INIT:[^:]+]]: tensor<6xf32>
//  CHECK-NEXT:   tensor.expand_shape %[[X]] {{\[}}[0], [1], [2], [3], [4], [5], [6], [7], [8], [9], [10, 11]]
//  CHECK-SAME:       output_shape [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3] : tensor<1x1x1x1x1x1x1x1x1x1x6xf32>
//  CHECK-SAME:       into tensor<1x1x1x1x1x1x1x1x1x1x2x3xf32>
//  CHECK-NEXT:   tensor.expand_shape %[[INIT]] {{\[}}[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
//       CHECK:   return %{{[^ ]+}}

// -----
// The tile of the split loop is shared out, and other attributes stay.
func.func @attributes_of_the_op(%x: tensor<2x4xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%flat : tensor<8xf32>) outs(%init : tensor<8xf32>) attrs = {demo.note = 7 : i64, lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4]>} {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @attributes_of_the_op(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x4xf32>, %[[INIT:[^:]+]]: tensor<8xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[INIT]] {{\[}}[0, 1]] output_shape [2, 4] : tensor<8xf32>
//  CHECK-SAME:       into tensor<2x4xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<2x4xf32>)
//  CHECK-SAME:       outs(%[[EXPANDED]] : tensor<2x4xf32>) attrs =  {demo.note = 7
//  CHECK-SAME:       : i64, lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 0]>}
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[GENERIC]] {{\[}}[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
// The size is known only in the branch, where the producer is not.
func.func @sizes_from_inside_a_branch(%x: tensor<?xf32>, %c: i1) -> f32 {
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<?xf32>
  %zero = arith.constant 0.0 : f32
  %r = scf.if %c -> f32 {
    %c0 = arith.constant 0 : index
    %size = tensor.dim %x, %c0 : tensor<?xf32>
    %n = arith.maxsi %size, %c0 : index
    // expected-decline {{the sizes of the expansion are not known}}
    %wide = tensor.expand_shape %y [[0, 1]] output_shape [%n, 1] : tensor<?xf32> into tensor<?x1xf32>
    %first = tensor.extract %wide[%c0, %c0] : tensor<?x1xf32>
    scf.yield %first : f32
  } else {
    scf.yield %zero : f32
  }
  return %r : f32
}
// CHECK-LABEL: func @sizes_from_inside_a_branch(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<?xf32>, %[[C:[^:]+]]: i1
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<?xf32>) outs(%[[X]] : tensor<?xf32>)
//       CHECK:   scf.if %[[C]] -> (f32)
//       CHECK:   tensor.expand_shape %[[GENERIC]] {{\[}}[0, 1]] output_shape [%{{[^ ]+}}, 1] : tensor<?xf32> into tensor<?x1xf32>

// -----
// The static split always holds, but the other one only after the assertion.
func.func @one_split_of_two_is_checked_later(%x: tensor<6x?xf32>, %n: index) -> (tensor<2x3x?x2xf32>, tensor<6x?xf32>) {
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<6x?xf32>) outs(%x : tensor<6x?xf32>) {
  ^bb0(%v: f32, %out: f32):
    %negated = arith.negf %v : f32
    linalg.yield %negated : f32
  } -> tensor<6x?xf32>
  %early = linalg.abs ins(%y : tensor<6x?xf32>) outs(%x : tensor<6x?xf32>) -> tensor<6x?xf32>
  %c1 = arith.constant 1 : index
  %size = tensor.dim %x, %c1 : tensor<6x?xf32>
  %twice = arith.addi %n, %n : index
  %fits = arith.cmpi eq, %size, %twice : index
  cf.assert %fits, "the size is not twice n"
  // expected-decline {{the sizes of the expansion are not known, or not checked yet}}
  %r = tensor.expand_shape %y [[0, 1], [2, 3]] output_shape [2, 3, %n, 2] : tensor<6x?xf32> into tensor<2x3x?x2xf32>
  return %r, %early : tensor<2x3x?x2xf32>, tensor<6x?xf32>
}
// CHECK-LABEL: func @one_split_of_two_is_checked_later(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<6x?xf32>, %[[N:[^:]+]]: index
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<6x?xf32>)
//  CHECK-SAME:       outs(%[[X]] : tensor<6x?xf32>)
//       CHECK:   cf.assert %{{[^ ]+}}, "the size is not twice n"
//  CHECK-NEXT:   tensor.expand_shape %[[GENERIC]] {{\[}}[0, 1], [2, 3]] output_shape [2, 3, %[[N]], 2] : tensor<6x?xf32>
//  CHECK-SAME:       into tensor<2x3x?x2xf32>

// -----
// The loop's value has the higher rank already.
func.func @slice_of_a_collapsed_loop_value(%x: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%carried = %x) -> tensor<4x3xf32> {
    %flat = tensor.collapse_shape %carried [[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
    %row = tensor.extract_slice %flat[3] [3] [1] : tensor<12xf32> to tensor<3xf32>
    %next = tensor.insert_slice %row into %carried[0, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<4x3xf32>
    scf.yield %next : tensor<4x3xf32>
  }
  return %r : tensor<4x3xf32>
}
// CHECK-LABEL: func @slice_of_a_collapsed_loop_value(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4x3xf32>
//       CHECK:   scf.for %{{[^ ]+}} = %{{[^ ]+}} to %{{[^ ]+}} step %{{[^ ]+}} iter_args(%[[ARG2:.+]] = %[[X]]) -> (tensor<4x3xf32>)
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG2]][1, 0] [1, 3] [1, 1] : tensor<4x3xf32> to tensor<1x3xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EXTRACTED_SLICE]] {{\[}}[0, 1]] : tensor<1x3xf32> into tensor<3xf32>
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[COLLAPSED]] into %[[ARG2]][0, 0] [1, 3] [1, 1] : tensor<3xf32>
//  CHECK-SAME:       into tensor<4x3xf32>
//  CHECK-NEXT:   scf.yield %[[INSERTED_SLICE]] : tensor<4x3xf32>
