// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

// Two reshapes in a row go through the coarsest shape that refines both ends.

// 2 divides 4, which leaves 2 for the 6.
func.func @sizes_that_divide(%x: tensor<2x6xf32>) -> tensor<4x3xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x6xf32> into tensor<12xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [4, 3] : tensor<12xf32> into tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}
// CHECK-LABEL: func @sizes_that_divide(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x6xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[}}[0], [1, 2]] output_shape [2, 2, 3] : tensor<2x6xf32>
//  CHECK-SAME:       into tensor<2x2x3xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EXPANDED]] {{\[}}[0, 1], [2]] : tensor<2x2x3xf32> into tensor<4x3xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
func.func @sizes_that_do_not_divide(%x: tensor<4x6xf32>) -> tensor<6x4xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  // expected-decline {{no shape provably refines both}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}
// CHECK-LABEL: func @sizes_that_do_not_divide(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4x6xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1]] output_shape [6, 4] : tensor<24xf32>
//  CHECK-SAME:       into tensor<6x4xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// 5 comes off the inner end, but then 6x2 and 4x3 have nothing in common.
func.func @inner_pieces_do_not_help(%x: tensor<6x2x5xf32>) -> tensor<4x15xf32> {
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<6x2x5xf32> into tensor<60xf32>
  // expected-decline {{no shape provably refines both}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [4, 15] : tensor<60xf32> into tensor<4x15xf32>
  return %r : tensor<4x15xf32>
}
// CHECK-LABEL: func @inner_pieces_do_not_help(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<6x2x5xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1, 2]] : tensor<6x2x5xf32> into tensor<60xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1]] output_shape [4, 15] : tensor<60xf32>
//  CHECK-SAME:       into tensor<4x15xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// The 4 comes off, and then neither of 3 and 2 divides the other.
func.func @outer_sizes_that_swap(%x: tensor<3x2x4xf32>) -> tensor<2x3x4xf32> {
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<3x2x4xf32> into tensor<24xf32>
  // expected-decline {{no shape provably refines both}}
  %r = tensor.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 4] : tensor<24xf32> into tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}
// CHECK-LABEL: func @outer_sizes_that_swap(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3x2x4xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1, 2]] : tensor<3x2x4xf32> into tensor<24xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1, 2]] output_shape [2, 3, 4] : tensor<24xf32>
//  CHECK-SAME:       into tensor<2x3x4xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// 6 has one 4 in it, and the inner 3 has one 2.
func.func @one_divides_only_with_a_rest(%x: tensor<6x2xf32>) -> tensor<4x3xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x2xf32> into tensor<12xf32>
  // expected-decline {{no shape provably refines both}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [4, 3] : tensor<12xf32> into tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}
// CHECK-LABEL: func @one_divides_only_with_a_rest(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<6x2xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]] : tensor<6x2xf32> into tensor<12xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1]] output_shape [4, 3] : tensor<12xf32>
//  CHECK-SAME:       into tensor<4x3xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
func.func @unit_axis_of_the_source(%x: tensor<2x1x3xf32>) -> tensor<2x3xf32> {
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<2x1x3xf32> into tensor<6xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @unit_axis_of_the_source(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x1x3xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1], [2]] : tensor<2x1x3xf32> into tensor<2x3xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
func.func @unit_axis_last(%x: tensor<2x3x1xf32>) -> tensor<2x3xf32> {
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<2x3x1xf32> into tensor<6xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @unit_axis_last(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x3x1xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0], [1, 2]] : tensor<2x3x1xf32> into tensor<2x3xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
func.func @unit_axis_of_the_target(%x: tensor<2x3xf32>) -> tensor<2x3x1xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r = tensor.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 1] : tensor<6xf32> into tensor<2x3x1xf32>
  return %r : tensor<2x3x1xf32>
}
// CHECK-LABEL: func @unit_axis_of_the_target(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x3xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[}}[0], [1, 2]] output_shape [2, 3, 1] : tensor<2x3xf32>
//  CHECK-SAME:       into tensor<2x3x1xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// Unit axes in the same gap are one axis, so one expansion is enough.
func.func @unit_axes_that_meet(%x: tensor<2x1x3xf32>) -> tensor<2x1x1x3xf32> {
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<2x1x3xf32> into tensor<6xf32>
  %r = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, 1, 1, 3] : tensor<6xf32> into tensor<2x1x1x3xf32>
  return %r : tensor<2x1x1x3xf32>
}
// CHECK-LABEL: func @unit_axes_that_meet(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x1x3xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[}}[0], [1, 2], [3]] output_shape [2, 1, 1, 3]
//  CHECK-SAME:       : tensor<2x1x3xf32> into tensor<2x1x1x3xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
func.func @unit_axis_that_moves(%x: tensor<2x1x6xf32>) -> tensor<2x2x1x3xf32> {
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<2x1x6xf32> into tensor<12xf32>
  %r = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, 2, 1, 3] : tensor<12xf32> into tensor<2x2x1x3xf32>
  return %r : tensor<2x2x1x3xf32>
}
// CHECK-LABEL: func @unit_axis_that_moves(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x1x6xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[}}[0], [1], [2, 3, 4]] output_shape [2, 1, 2, 1, 3]
//  CHECK-SAME:       : tensor<2x1x6xf32> into tensor<2x1x2x1x3xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EXPANDED]] {{\[}}[0, 1], [2], [3], [4]] : tensor<2x1x2x1x3xf32>
//  CHECK-SAME:       into tensor<2x2x1x3xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
// Nothing can be divided by 0, but the inner sizes divide.
func.func @empty_axis_first(%x: tensor<0x4xf32>) -> tensor<0x2x2xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<0x4xf32> into tensor<0xf32>
  %r = tensor.expand_shape %flat [[0, 1, 2]] output_shape [0, 2, 2] : tensor<0xf32> into tensor<0x2x2xf32>
  return %r : tensor<0x2x2xf32>
}
// CHECK-LABEL: func @empty_axis_first(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<0x4xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[}}[0], [1, 2]] output_shape [0, 2, 2] : tensor<0x4xf32>
//  CHECK-SAME:       into tensor<0x2x2xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// The products agree only since both are 0.
func.func @empty_with_other_sizes(%x: tensor<0x2xf32>) -> tensor<3x0xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<0x2xf32> into tensor<0xf32>
  // expected-decline {{no shape provably refines both}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [3, 0] : tensor<0xf32> into tensor<3x0xf32>
  return %r : tensor<3x0xf32>
}
// CHECK-LABEL: func @empty_with_other_sizes(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<0x2xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]] : tensor<0x2xf32> into tensor<0xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1]] output_shape [3, 0] : tensor<0xf32>
//  CHECK-SAME:       into tensor<3x0xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// The inner sizes come off, and keep their order. The axis that remains is split as the target says.
func.func @split_of_the_one_axis_left(%x: tensor<10x2x3xf32>, %bit: i1) -> tensor<?x5x2x3xf32> {
  %n = arith.index_castui %bit : i1 to index
  %rows = affine.apply affine_map<(n) -> (n * 5)>(%n)
  %part = tensor.extract_slice %x[0, 0, 0] [%rows, 2, 3] [1, 1, 1] : tensor<10x2x3xf32> to tensor<?x2x3xf32>
  %flat = tensor.collapse_shape %part [[0, 1, 2]] : tensor<?x2x3xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [%n, 5, 2, 3] : tensor<?xf32> into tensor<?x5x2x3xf32>
  return %r : tensor<?x5x2x3xf32>
}
// CHECK-LABEL: func @split_of_the_one_axis_left(
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %{{[^ ]+}} {{\[}}[0, 1], [2], [3]] output_shape [%{{[^ ]+}}, 5, 2, 3]
//  CHECK-SAME:       : tensor<?x2x3xf32> into tensor<?x5x2x3xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
func.func @same_unknown_outside(%x: tensor<?x6xf32>) -> tensor<?x2x3xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x6xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1, 2]] output_shape [%n, 2, 3] : tensor<?xf32> into tensor<?x2x3xf32>
  return %r : tensor<?x2x3xf32>
}
// CHECK-LABEL: func @same_unknown_outside(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<?x6xf32>
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[}}[0], [1, 2]] output_shape [%{{[^ ]+}}, 2, 3]
//  CHECK-SAME:       : tensor<?x6xf32> into tensor<?x2x3xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
func.func @same_unknown_inside(%x: tensor<6x?xf32>) -> tensor<2x3x?xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<6x?xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x?xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, %n] : tensor<?xf32> into tensor<2x3x?xf32>
  return %r : tensor<2x3x?xf32>
}
// CHECK-LABEL: func @same_unknown_inside(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<6x?xf32>
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[}}[0, 1], [2]] output_shape [2, 3, %{{[^ ]+}}]
//  CHECK-SAME:       : tensor<6x?xf32> into tensor<2x3x?xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// Both ends are equal unknowns, and the pieces from the inner end keep their order.
func.func @same_unknowns_around(%x: tensor<?x2x3x?xf32>) -> tensor<?x6x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x2x3x?xf32>
  %c3 = arith.constant 3 : index
  %m = tensor.dim %x, %c3 : tensor<?x2x3x?xf32>
  %flat = tensor.collapse_shape %x [[0, 1, 2, 3]] : tensor<?x2x3x?xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1, 2]] output_shape [%n, 6, %m] : tensor<?xf32> into tensor<?x6x?xf32>
  return %r : tensor<?x6x?xf32>
}
// CHECK-LABEL: func @same_unknowns_around(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<?x2x3x?xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0], [1, 2], [3]] : tensor<?x2x3x?xf32> into tensor<?x6x?xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
func.func @unknown_that_changes_sides(%x: tensor<?x2xf32>) -> tensor<2x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x2xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  // expected-decline {{no shape provably refines both}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [2, %n] : tensor<?xf32> into tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @unknown_that_changes_sides(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<?x2xf32>
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1]] output_shape [2, %{{[^ ]+}}] : tensor<?xf32>
//  CHECK-SAME:       into tensor<2x?xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
func.func @unknown_from_the_inner_end_only(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<?x?x?xf32>
  %c0 = arith.constant 0 : index
  %m = tensor.dim %x, %c0 : tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %k = tensor.dim %x, %c2 : tensor<?x?x?xf32>
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<?x?x?xf32> into tensor<?xf32>
  // expected-decline {{no shape provably refines both}}
  %r = tensor.expand_shape %flat [[0, 1, 2]] output_shape [%n, %m, %k] : tensor<?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
// CHECK-LABEL: func @unknown_from_the_inner_end_only(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<?x?x?xf32>
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1, 2]] : tensor<?x?x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1, 2]]
//  CHECK-SAME:       output_shape [%{{[^ ]+}}, %{{[^ ]+}}, %{{[^ ]+}}] : tensor<?xf32> into tensor<?x?x?xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// The unit axis goes from one group to another, and is not needed.
func.func @unit_axis_in_between(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %wide = tensor.expand_shape %x [[0, 1], [2]] output_shape [2, 1, 3] : tensor<2x3xf32> into tensor<2x1x3xf32>
  %r = tensor.collapse_shape %wide [[0], [1, 2]] : tensor<2x1x3xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @unit_axis_in_between(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x3xf32>
//  CHECK-NEXT:   return %[[X]]

// -----
// The common sizes may be 0, and then the last one can be anything.
func.func @target_axis_left_over(%x: tensor<?x?xf32>, %k: index) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x?xf32>
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c1 : tensor<?x?xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  // expected-decline {{no shape provably refines both}}
  %r = tensor.expand_shape %flat [[0, 1, 2]] output_shape [%n, %m, %k] : tensor<?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
// CHECK-LABEL: func @target_axis_left_over(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<?x?xf32>, %[[K:[^:]+]]: index
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1, 2]] output_shape [%{{[^ ]+}}, %{{[^ ]+}},
//  CHECK-SAME:       %[[K]]] : tensor<?xf32> into tensor<?x?x?xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
func.func @source_axis_left_over(%x: tensor<?x?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x?x?xf32>
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c1 : tensor<?x?x?xf32>
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<?x?x?xf32> into tensor<?xf32>
  // expected-decline {{no shape provably refines both}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%n, %m] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @source_axis_left_over(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<?x?x?xf32>
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1, 2]] : tensor<?x?x?xf32> into tensor<?xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1]] output_shape [%{{[^ ]+}}, %{{[^ ]+}}]
//  CHECK-SAME:       : tensor<?xf32> into tensor<?x?xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// The 2 and the 3 come off first, so the products of what remains are known to agree.
func.func @static_pieces_before_unknowns(%x: tensor<4x?x3xf32>) -> tensor<2x2x?x3xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<4x?x3xf32>
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<4x?x3xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, 2, %n, 3] : tensor<?xf32> into tensor<2x2x?x3xf32>
  return %r : tensor<2x2x?x3xf32>
}
// CHECK-LABEL: func @static_pieces_before_unknowns(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4x?x3xf32>
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[}}[0, 1], [2], [3]] output_shape [2, 2, %{{[^ ]+}}, 3]
//  CHECK-SAME:       : tensor<4x?x3xf32> into tensor<2x2x?x3xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
func.func @unit_axis_among_merged_axes(%x: tensor<6x2xf32>) -> tensor<2x6xf32> {
  %wide = tensor.expand_shape %x [[0, 1, 2], [3]] output_shape [2, 3, 1, 2] : tensor<6x2xf32> into tensor<2x3x1x2xf32>
  %r = tensor.collapse_shape %wide [[0], [1, 2, 3]] : tensor<2x3x1x2xf32> into tensor<2x6xf32>
  return %r : tensor<2x6xf32>
}
// CHECK-LABEL: func @unit_axis_among_merged_axes(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<6x2xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[}}[0, 1], [2]] output_shape [2, 3, 2] : tensor<6x2xf32>
//  CHECK-SAME:       into tensor<2x3x2xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EXPANDED]] {{\[}}[0], [1, 2]] : tensor<2x3x2xf32> into tensor<2x6xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
func.func @static_axes_that_stay_together(%x: tensor<12x2xf32>) -> tensor<2x12xf32> {
  %wide = tensor.expand_shape %x [[0, 1, 2], [3]] output_shape [2, 2, 3, 2] : tensor<12x2xf32> into tensor<2x2x3x2xf32>
  %r = tensor.collapse_shape %wide [[0], [1, 2, 3]] : tensor<2x2x3x2xf32> into tensor<2x12xf32>
  return %r : tensor<2x12xf32>
}
// CHECK-LABEL: func @static_axes_that_stay_together(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<12x2xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[}}[0, 1], [2]] output_shape [2, 6, 2] : tensor<12x2xf32>
//  CHECK-SAME:       into tensor<2x6x2xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EXPANDED]] {{\[}}[0], [1, 2]] : tensor<2x6x2xf32> into tensor<2x12xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
// The piece is a product of a known and an unknown size.
func.func @dynamic_axes_that_stay_together(%x: tensor<12xf32>, %bit: i1) -> tensor<2x?xf32> {
  %n = arith.index_castui %bit : i1 to index
  %size = affine.apply affine_map<(n) -> (n * 6)>(%n)
  %part = tensor.extract_slice %x[0] [%size] [1] : tensor<12xf32> to tensor<?xf32>
  %wide = tensor.expand_shape %part [[0, 1, 2]] output_shape [2, %n, 3] : tensor<?xf32> into tensor<2x?x3xf32>
  %r = tensor.collapse_shape %wide [[0], [1, 2]] : tensor<2x?x3xf32> into tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @dynamic_axes_that_stay_together(
//       CHECK:   affine.apply affine_map<()[s0] -> (s0 * 6)>()[%{{[^ ]+}}]
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 3)>()[%{{[^ ]+}}]
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %{{[^ ]+}} {{\[}}[0, 1]] output_shape [2, %[[APPLY]]] : tensor<?xf32>
//  CHECK-SAME:       into tensor<2x?xf32>
//  CHECK-NEXT:   return %[[EXPANDED]]
