// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --linalg-fold-unit-extent-dims %s | filecheck %s

#bij = affine_map<(b, i, j) -> (b, i, j)>
#bij_to_bi0 = affine_map<(b, i, j) -> (b, i, 0)>
func.func @kept_reduction_axis(%x: tensor<1x?x8xf32>, %v: f32, %n: index) -> tensor<1x?x8xf32> {
  %empty = tensor.empty(%n) : tensor<1x?x1xf32>
  %init = linalg.fill ins(%v : f32) outs(%empty : tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
  %total = linalg.generic {indexing_maps = [#bij, #bij_to_bi0], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<1x?x8xf32>) outs(%init : tensor<1x?x1xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<1x?x1xf32>
  %empty2 = tensor.empty(%n) : tensor<1x?x8xf32>
  %r = linalg.generic {indexing_maps = [#bij, #bij_to_bi0, #bij], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x, %total : tensor<1x?x8xf32>, tensor<1x?x1xf32>) outs(%empty2 : tensor<1x?x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.divf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<1x?x8xf32>
  return %r : tensor<1x?x8xf32>
}
// CHECK-LABEL: func @kept_reduction_axis(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<1x?x8xf32>, %{{[a-z0-9]+}}: f32, %[[N:[a-z0-9]+]]: index
//       CHECK:   %[[ROWS:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1], [2]]
//       CHECK:   %[[INIT:.+]] = linalg.fill {{.*}} -> tensor<?xf32>
//  CHECK-NEXT:   %[[TOTAL:.+]] = linalg.generic {{.*}} iterator_types = ["parallel", "reduction"]} ins(%[[ROWS]] : tensor<?x8xf32>) outs(%[[INIT]] :
//       CHECK:   %[[R:.+]] = linalg.generic {{.*}} ins(%{{.+}}, %[[TOTAL]] : tensor<?x8xf32>, tensor<?xf32>)
//       CHECK:   tensor.expand_shape %[[R]] {{\[}}[0, 1], [2]] output_shape [1, %[[N]], 8]

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
func.func @unit_reduction_is_elementwise(%x: tensor<4x1xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x1xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @unit_reduction_is_elementwise(
//  CHECK-SAME:     %{{[a-z0-9]+}}: tensor<4x1xf32>, %[[INIT:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   linalg.generic {{.*}} iterator_types = ["parallel"]} {{.*}} outs(%[[INIT]] :

// -----
#ij = affine_map<(i, j) -> (i, j)>
func.func @indices_are_renumbered(%init: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %r = linalg.generic {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<1x4xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %n = arith.subi %i, %j : index
    %s = arith.index_cast %n : index to i32
    linalg.yield %s : i32
  } -> tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}
// CHECK-LABEL: func @indices_are_renumbered(
//       CHECK:   %[[ZERO:.+]] = arith.constant 0 : index
//       CHECK:   %[[J:.+]] = linalg.index 0
//  CHECK-NEXT:   arith.subi %[[ZERO]], %[[J]]

// -----
#ij = affine_map<(i, j) -> (i, j)>
func.func @dynamic_axis_of_unit_loop(%x: tensor<1x4xf32>, %init: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %r = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1x4xf32>) outs(%init : tensor<?x4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @dynamic_axis_of_unit_loop(
//  CHECK-SAME:     %{{[a-z0-9]+}}: tensor<1x4xf32>, %[[INIT:[a-z0-9]+]]: tensor<?x4xf32>
//       CHECK:   tensor.cast %[[INIT]] : tensor<?x4xf32> to tensor<1x4xf32>
//       CHECK:   %[[R:.+]] = linalg.generic {{.*}} outs(%{{.+}} : tensor<4xf32>)
//       CHECK:   %[[WIDE:.+]] = tensor.expand_shape %[[R]]
//  CHECK-NEXT:   tensor.cast %[[WIDE]] : tensor<1x4xf32> to tensor<?x4xf32>

// -----
#ik_to_ix2_plus_k = affine_map<(i, k) -> (i * 2 + k)>
#ik_to_k = affine_map<(i, k) -> (k)>
#ik_to_i = affine_map<(i, k) -> (i)>
// One window of 3 reads only part of the 4 elements.
func.func @spare_elements_are_cut(%x: tensor<4xf32>, %window: tensor<3xf32>, %init: tensor<1xf32>) -> tensor<1xf32> {
  %r = linalg.generic {indexing_maps = [#ik_to_ix2_plus_k, #ik_to_k, #ik_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%x, %window : tensor<4xf32>, tensor<3xf32>) outs(%init : tensor<1xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<1xf32>
  return %r : tensor<1xf32>
}
// CHECK-LABEL: func @spare_elements_are_cut(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4xf32>, %[[WINDOW:[a-z0-9]+]]: tensor<3xf32>
//       CHECK:   %[[PART:.+]] = tensor.extract_slice %[[X]][0] [3] [1]
//       CHECK:   linalg.generic {{.*}} ins(%[[PART]], %[[WINDOW]] :

// -----
#ik = affine_map<(i, k) -> (i, k)>
#ik_to_i_plus_k = affine_map<(i, k) -> (i + k)>
func.func @keeps_init_with_spare_elements(%x: tensor<3x1xf32>, %init: tensor<5xf32>) -> tensor<5xf32> {
  // expected-decline {{a loop would index an axis of an init that may be longer than it}}
  %r = linalg.generic {indexing_maps = [#ik, #ik_to_i_plus_k], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x1xf32>) outs(%init : tensor<5xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func @keeps_init_with_spare_elements(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<3x1xf32>, %[[INIT:[a-z0-9]+]]: tensor<5xf32>
//       CHECK:   linalg.generic {{.*}} ins(%[[X]] : tensor<3x1xf32>) outs(%[[INIT]] :

// -----
#i_to_0i = affine_map<(i) -> (0, i)>
#i = affine_map<(i) -> (i)>
func.func @keeps_constant_index_of_longer_axis(%x: tensor<3x4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#i_to_0i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<3x4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_constant_index_of_longer_axis(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<3x4xf32>
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0) -> (0, d0)>, {{.*}} ins(%[[X]] :

// -----
#ij = affine_map<(i, j) -> (i, j)>
// The unit loop takes its tile size with it.
func.func @configured_op(%x: tensor<1x8xf32>, %v: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<1x8xf32>
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1x8xf32>) outs(%empty : tensor<1x8xf32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 2]>} {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<1x8xf32>
  %part = tensor.extract_slice %p[0, 2] [1, 4] [1, 1] : tensor<1x8xf32> to tensor<1x4xf32>
  %r = tensor.collapse_shape %part [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @configured_op(
//       CHECK:   %[[P:.+]] = linalg.generic {{.*}} : tensor<8xf32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>}
//       CHECK:   tensor.extract_slice %[[P]][2] [4] [1]

// -----
#ij = affine_map<(i, j) -> (i, j)>
func.func @through_pad_slices_and_cast(%x: tensor<1x8xf32>, %v: f32) -> tensor<1x?xf32> {
  %empty = tensor.empty() : tensor<1x8xf32>
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1x8xf32>) outs(%empty : tensor<1x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<1x8xf32>
  %padded = tensor.pad %p low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<1x8xf32> to tensor<1x10xf32>
  %part = tensor.extract_slice %padded[0, 0] [1, 6] [1, 1] : tensor<1x10xf32> to tensor<1x6xf32>
  %empty2 = tensor.empty() : tensor<1x12xf32>
  %wide = linalg.fill ins(%v : f32) outs(%empty2 : tensor<1x12xf32>) -> tensor<1x12xf32>
  %joined = tensor.insert_slice %part into %wide[0, 3] [1, 6] [1, 1] : tensor<1x6xf32> into tensor<1x12xf32>
  %cast = tensor.cast %joined : tensor<1x12xf32> to tensor<1x?xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%cast : tensor<1x?xf32>) outs(%cast : tensor<1x?xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
// CHECK-LABEL: func @through_pad_slices_and_cast(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[P]] low[1] high[1]
//       CHECK:   %[[PART:.+]] = tensor.extract_slice %[[PADDED]][0] [6] [1]
//       CHECK:   %[[JOINED:.+]] = tensor.insert_slice %[[PART]] into %{{.+}}[3] [6] [1]
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[JOINED]] : tensor<12xf32> to tensor<?xf32>
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%[[CAST]] :

// -----
func.func @keeps_padded_unit_axis_and_nofold(%x: tensor<8xf32>, %v: f32) -> (tensor<3x8xf32>, tensor<1x10xf32>) {
  %row = tensor.expand_shape %x [[0, 1]] output_shape [1, 8] : tensor<8xf32> into tensor<1x8xf32>
  %tall = tensor.pad %row low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<1x8xf32> to tensor<3x8xf32>
  // expected-decline {{the padding is not one value, or the pad is marked nofold}}
  %pinned = tensor.pad %row nofold low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<1x8xf32> to tensor<1x10xf32>
  return %tall, %pinned : tensor<3x8xf32>, tensor<1x10xf32>
}
// CHECK-LABEL: func @keeps_padded_unit_axis_and_nofold(
//       CHECK:   %[[ROW:.+]] = tensor.expand_shape
//  CHECK-NEXT:   tensor.pad %[[ROW]] low[1, 0]
//       CHECK:   tensor.pad %[[ROW]] nofold

// -----
func.func @keeps_lone_slice(%x: tensor<1x8xf32>) -> tensor<1x4xf32> {
  // expected-decline {{no reshape is next to it}}
  %r = tensor.extract_slice %x[0, 2] [1, 4] [1, 1] : tensor<1x8xf32> to tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @keeps_lone_slice(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<1x8xf32>
//  CHECK-NEXT:   %[[R:.+]] = tensor.extract_slice %[[X]]{{.*}} to tensor<1x4xf32>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @extraction(%x: tensor<8xf32>, %i: index) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %row = tensor.expand_shape %x [[0, 1]] output_shape [1, 8] : tensor<8xf32> into tensor<1x8xf32>
  %first = tensor.extract %row[%c0, %i] : tensor<1x8xf32>
  %unknown = tensor.extract %row[%i, %i] : tensor<1x8xf32>
  return %first, %unknown : f32, f32
}
// CHECK-LABEL: func @extraction(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<8xf32>, %[[I:[a-z0-9]+]]: index
//       CHECK:   %[[ROW:.+]] = tensor.expand_shape %[[X]]
//  CHECK-NEXT:   tensor.extract %[[X]][%[[I]]]
//  CHECK-NEXT:   tensor.extract %[[ROW]][%[[I]], %[[I]]]

// -----
#ij = affine_map<(i, j) -> (i, j)>
// The loop's tensor keeps its type, so that it is still updated in place.
func.func @tiles_of_loop(%x: tensor<1x8xf32>, %start: index, %end: index, %step: index) -> tensor<1x8xf32> {
  %r = scf.for %n = %start to %end step %step iter_args(%carried = %x) -> (tensor<1x8xf32>) {
    %tile = tensor.extract_slice %carried[0, %n] [1, 4] [1, 1] : tensor<1x8xf32> to tensor<1x4xf32>
    %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
        ins(%tile : tensor<1x4xf32>) outs(%tile : tensor<1x4xf32>) {
    ^bb0(%a: f32, %out: f32):
      %s = math.exp %a : f32
      linalg.yield %s : f32
    } -> tensor<1x4xf32>
    %next = tensor.insert_slice %p into %carried[0, %n] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<1x8xf32>
    scf.yield %next : tensor<1x8xf32>
  }
  return %r : tensor<1x8xf32>
}
// CHECK-LABEL: func @tiles_of_loop(
//       CHECK:   iter_args(%[[CARRIED:.+]] =
//  CHECK-NEXT:   %[[TILE:.+]] = tensor.extract_slice %[[CARRIED]]{{.*}} to tensor<4xf32>
//  CHECK-NEXT:   %[[P:.+]] = linalg.generic {{.*}} ins(%[[TILE]] :
//       CHECK:   tensor.insert_slice %[[P]] into %[[CARRIED]]

// -----
#ij = affine_map<(i, j) -> (i, j)>
func.func @tiles_of_forall(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = scf.forall (%n) in (4) shared_outs(%shared = %x) -> (tensor<4x8xf32>) {
    %tile = tensor.extract_slice %shared[%n, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<1x8xf32>
    %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
        ins(%tile : tensor<1x8xf32>) outs(%tile : tensor<1x8xf32>) {
    ^bb0(%a: f32, %out: f32):
      %s = math.exp %a : f32
      linalg.yield %s : f32
    } -> tensor<1x8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %shared[%n, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
    }
  }
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @tiles_of_forall(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   tensor.parallel_insert_slice %[[P]] into {{.*}} : tensor<8xf32> into

// -----
// A buffer keeps its rank.
func.func @keeps_buffers(%x: memref<1x4xf32>, %y: memref<1x4xf32>) {
  // expected-decline {{the op is on buffers}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : memref<1x4xf32>) outs(%y : memref<1x4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  }
  return
}
// CHECK-LABEL: func.func @keeps_buffers(
//  CHECK-SAME:     %[[X:.+]]: memref<1x4xf32>, %[[Y:.+]]: memref<1x4xf32>)
//       CHECK:   linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[Y]] :
//       CHECK:   return

// -----
// The position on the unit axis is not known to be 0, and any other must still fail.
func.func @keeps_extraction_at_unknown_position(%x: tensor<4xf32>, %i: index, %j: index) -> f32 {
  %row = tensor.expand_shape %x [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
  // expected-decline {{it doesn't read position 0 of a unit axis of an expansion}}
  %r = tensor.extract %row[%i, %j] : tensor<1x4xf32>
  return %r : f32
}
// CHECK-LABEL: func.func @keeps_extraction_at_unknown_position(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[I:[a-z0-9_]+]]: index, %[[J:[a-z0-9_]+]]: index)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[EXPANDED]][%[[I]], %[[J]]]
//       CHECK:   return %[[EXTRACTED]]

// -----
// An empty axis is not a unit one.
func.func @keeps_empty_axis(%x: tensor<0x2xf32>, %init: tensor<0x2xf32>) -> tensor<0x2xf32> {
  // expected-decline {{no loop or operand axis has size 1}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<0x2xf32>) outs(%init : tensor<0x2xf32>) {
  ^bb0(%a: f32, %out: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<0x2xf32>
  return %r : tensor<0x2xf32>
}
// CHECK-LABEL: func.func @keeps_empty_axis(
//  CHECK-SAME:     %[[X:.+]]: tensor<0x2xf32>, %[[INIT:.+]]: tensor<0x2xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// The slice is beside a reshape, but all of its axes are longer than 1.
func.func @keeps_slice_without_unit_axes(%x: tensor<12xf32>) -> tensor<2x2xf32> {
  %rows = tensor.expand_shape %x [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  // expected-decline {{it has no unit axis to drop}}
  %r = tensor.extract_slice %rows[1, 1] [2, 2] [1, 1] : tensor<3x4xf32> to tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func.func @keeps_slice_without_unit_axes(
//  CHECK-SAME:     %[[X:.+]]: tensor<12xf32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[EXPANDED]][1, 1] [2, 2] [1, 1]
//       CHECK:   return %[[EXTRACTED_SLICE]]

// -----
// Every loop is long, and an input has a unit axis that it reads at 0.
func.func @unit_axis_without_unit_loop(%x: tensor<1x3xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (0, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<1x3xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%v: i32, %out: i32):
    %p = arith.muli %v, %v : i32
    linalg.yield %p : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @unit_axis_without_unit_loop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<1x3xi32> into tensor<3xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[COLLAPSED]] : tensor<3xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<3xi32>)
//       CHECK:   return %[[R]]

// -----
// The unit loop indexes only a window, whose axis stays.
func.func @unit_loop_in_a_window(%x: tensor<3xi32>, %w: tensor<1xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %w : tensor<3xi32>, tensor<1xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%v: i32, %t: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @unit_loop_in_a_window(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<1xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[W]] [] : tensor<1xi32> into tensor<i32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]], %[[COLLAPSED]]
//  CHECK-SAME:       : tensor<3xi32>, tensor<i32>) outs(%[[INIT]] : tensor<3xi32>)
//       CHECK:   return %[[R]]

// -----
// One init of two may be longer than the loop that would index it.
func.func @keeps_second_init_with_spare_elements(%x: tensor<1x3xi32>, %exact: tensor<3xi32>, %longer: tensor<4xi32>)
    -> (tensor<3xi32>, tensor<4xi32>) {
  // expected-decline {{a loop would index an axis of an init that may be longer than it}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(u, i) -> (u, i)>, affine_map<(u, i) -> (i)>, affine_map<(u, i) -> (u + i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1x3xi32>) outs(%exact, %longer : tensor<3xi32>, tensor<4xi32>) {
  ^bb0(%v: i32, %out: i32, %out2: i32):
    linalg.yield %v, %v : i32, i32
  } -> (tensor<3xi32>, tensor<4xi32>)
  return %a, %b : tensor<3xi32>, tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_second_init_with_spare_elements(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x3xi32>, %[[EXACT:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[LONGER:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<1x3xi32>) outs(%[[EXACT]],
//  CHECK-SAME:       %[[LONGER]] : tensor<3xi32>, tensor<4xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
// The slice drops the unit axis itself, and can be taken before the expansion.
func.func @slice_that_drops_the_unit_axis(%x: tensor<4xi32>) -> tensor<2xi32> {
  %wide = tensor.expand_shape %x [[0, 1]] output_shape [1, 4] : tensor<4xi32> into tensor<1x4xi32>
  %r = tensor.extract_slice %wide[0, 1] [1, 2] [1, 1] : tensor<1x4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @slice_that_drops_the_unit_axis(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][1] [2] [1] : tensor<4xi32> to tensor<2xi32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

// -----
func.func @insert_that_adds_the_unit_axis(%x: tensor<2xi32>, %into: tensor<4xi32>) -> tensor<1x4xi32> {
  %wide = tensor.expand_shape %into [[0, 1]] output_shape [1, 4] : tensor<4xi32> into tensor<1x4xi32>
  %r = tensor.insert_slice %x into %wide[0, 1] [1, 2] [1, 1] : tensor<2xi32> into tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}
// CHECK-LABEL: func.func @insert_that_adds_the_unit_axis(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INTO:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %[[INTO]][1] [2] [1]
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[INSERTED_SLICE]] {{\[\[}}0, 1]] output_shape [1, 4]
//  CHECK-SAME:       : tensor<4xi32> into tensor<1x4xi32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
func.func @keeps_pad_that_uses_its_indices(%x: tensor<2xi32>) -> tensor<1x4xi32> {
  %wide = tensor.expand_shape %x [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
  // expected-decline {{the padding is not one value, or the pad is marked nofold}}
  %r = tensor.pad %wide low[0, 1] high[0, 1] {
  ^bb0(%i0: index, %i1: index):
    %place = arith.index_cast %i1 : index to i32
    tensor.yield %place : i32
  } : tensor<1x2xi32> to tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}
// CHECK-LABEL: func.func @keeps_pad_that_uses_its_indices(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0, 1]] output_shape [1, 2]
//  CHECK-SAME:       : tensor<2xi32> into tensor<1x2xi32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXPANDED]] low[0, 1] high[0, 1]
//       CHECK:   return %[[PADDED]]

// -----
func.func @keeps_extraction_from_an_argument(%x: tensor<1x4xi32>, %at: index) -> i32 {
  %c0 = arith.constant 0 : index
  // expected-decline {{it doesn't read position 0 of a unit axis of an expansion}}
  %r = tensor.extract %x[%c0, %at] : tensor<1x4xi32>
  return %r : i32
}
// CHECK-LABEL: func.func @keeps_extraction_from_an_argument(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x4xi32>, %[[AT:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[C0]], %[[AT]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// The spare elements are cut at the dynamic extent, which only the init gives.
func.func @spare_elements_of_dynamic_window(%x: tensor<?xi32>, %w: tensor<1xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %w : tensor<?xi32>, tensor<1xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func.func @spare_elements_of_dynamic_window(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xi32>, %[[W:[a-z0-9_]+]]: tensor<1xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<?xi32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[INIT]], %[[C0]]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0] [%[[DIM]]] [1]
//  CHECK-SAME:       : tensor<?xi32> to tensor<?xi32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[W]] [] : tensor<1xi32> into tensor<i32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]], %[[COLLAPSED]] : tensor<?xi32>,
//  CHECK-SAME:       tensor<i32>) outs(%[[INIT]] : tensor<?xi32>)
//       CHECK:   return %[[R]]
