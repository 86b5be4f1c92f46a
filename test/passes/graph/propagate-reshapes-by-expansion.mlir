// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --iree-codegen-propagate-reshapes-by-expansion %s \
// RUN:   | filecheck %s

func.func @expand_through_matmul(%x: tensor<6x8xf32>, %w: tensor<8x5xf32>, %v: f32) -> tensor<2x3x5xf32> {
  %empty = tensor.empty() : tensor<6x5xf32>
  %init = linalg.fill ins(%v : f32) outs(%empty : tensor<6x5xf32>) -> tensor<6x5xf32>
  %product = linalg.matmul ins(%x, %w : tensor<6x8xf32>, tensor<8x5xf32>) outs(%init : tensor<6x5xf32>) -> tensor<6x5xf32>
  %r = tensor.expand_shape %product [[0, 1], [2]] output_shape [2, 3, 5] : tensor<6x5xf32> into tensor<2x3x5xf32>
  return %r : tensor<2x3x5xf32>
}
// CHECK-LABEL: func @expand_through_matmul(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<6x8xf32>, %[[W:[a-z0-9]+]]: tensor<8x5xf32>
//       CHECK:   %[[ROWS:.+]] = tensor.expand_shape %[[X]] {{\[}}[0, 1], [2]] output_shape [2, 3, 8]
//       CHECK:   %[[INIT:.+]] = linalg.fill {{.*}} -> tensor<2x3x5xf32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.*}} ins(%[[ROWS]], %[[W]] : {{.*}}) outs(%[[INIT]] :
//       CHECK:   return %[[R]]

// -----
#i = affine_map<(i) -> (i)>
#i_to_scalar = affine_map<(i) -> ()>
func.func @collapse_through_reduction_with_index(%x: tensor<?x?x4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<?x?x4xi32> into tensor<?xi32>
  %r = linalg.generic {indexing_maps = [#i, #i_to_scalar], iterator_types = ["reduction"]}
      ins(%flat : tensor<?xi32>) outs(%init : tensor<i32>) {
  ^bb0(%a: i32, %out: i32):
    %n = linalg.index 0 : index
    %m = arith.index_cast %n : index to i32
    %p = arith.muli %a, %m : i32
    %s = arith.addi %p, %out : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func @collapse_through_reduction_with_index(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?x?x4xi32>
//       CHECK:   linalg.generic {{.*}} iterator_types = ["reduction", "reduction", "reduction"]} ins(%[[X]] :
//       CHECK:   %[[I:.+]] = linalg.index 0
//  CHECK-NEXT:   %[[J:.+]] = linalg.index 1
//  CHECK-NEXT:   %[[K:.+]] = linalg.index 2
//  CHECK-NEXT:   affine.apply affine_map<()[s0, s1, s2, s3] -> ((s0 * s1) * 4 + s2 * 4 + s3)>()[%[[I]], %{{.+}}, %[[J]], %[[K]]]

// -----
#i = affine_map<(i) -> (i)>
func.func @other_results_are_collapsed(%x: tensor<?xf32>, %init: tensor<8xf32>) -> (tensor<2x4xf32>, tensor<8xf32>) {
  %empty = tensor.empty() : tensor<8xf32>
  %p, %q = linalg.generic {indexing_maps = [#i, #i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%empty, %init : tensor<8xf32>, tensor<8xf32>) {
  ^bb0(%a: f32, %out: f32, %out1: f32):
    %s = math.exp %a : f32
    linalg.yield %s, %a : f32, f32
  } -> (tensor<8xf32>, tensor<8xf32>)
  %r = tensor.expand_shape %p [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  return %r, %q : tensor<2x4xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @other_results_are_collapsed(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?xf32>
//       CHECK:   %[[STATIC:.+]] = tensor.cast %[[X]] : tensor<?xf32> to tensor<8xf32>
//  CHECK-NEXT:   %[[WIDE:.+]] = tensor.expand_shape %[[STATIC]]
//       CHECK:   %[[BOTH:.+]]:2 = linalg.generic {{.*}} ins(%[[WIDE]] :
//       CHECK:   %[[Q:.+]] = tensor.collapse_shape %[[BOTH]]#1
//  CHECK-NEXT:   return %[[BOTH]]#0, %[[Q]]

// -----
#ick_to_i_plus_kc = affine_map<(i, c, k) -> (i + k, c)>
#ick_to_k = affine_map<(i, c, k) -> (k)>
#ick_to_ic = affine_map<(i, c, k) -> (i, c)>
func.func @expand_channels_of_window(%x: tensor<6x8xf32>, %window: tensor<3xf32>, %init: tensor<4x8xf32>) -> tensor<4x2x4xf32> {
  %p = linalg.generic {indexing_maps = [#ick_to_i_plus_kc, #ick_to_k, #ick_to_ic], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %window : tensor<6x8xf32>, tensor<3xf32>) outs(%init : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %r = tensor.expand_shape %p [[0], [1, 2]] output_shape [4, 2, 4] : tensor<4x8xf32> into tensor<4x2x4xf32>
  return %r : tensor<4x2x4xf32>
}
// CHECK-LABEL: func @expand_channels_of_window(
//       CHECK:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0 + d3, d1, d2)>,
//       CHECK:   return %[[R]]

// -----
#ik_to_i_plus_k = affine_map<(i, k) -> (i + k)>
#ik_to_k = affine_map<(i, k) -> (k)>
#ik_to_i = affine_map<(i, k) -> (i)>
func.func @noexpand_window(%x: tensor<2x3xf32>, %window: tensor<3xf32>, %init: tensor<4xf32>) -> tensor<2x2xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  // expected-decline {{an axis that the reshape splits has no loop of its own}}
  %p = linalg.generic {indexing_maps = [#ik_to_i_plus_k, #ik_to_k, #ik_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%flat, %window : tensor<6xf32>, tensor<3xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  // expected-decline {{a loop that the reshape splits is part of a compound index, such as a window's}}
  %r = tensor.expand_shape %p [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @noexpand_window(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<2x3xf32>, %[[WINDOW:[a-z0-9]+]]: tensor<3xf32>
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[X]]
//  CHECK-NEXT:   %[[P:.+]] = linalg.generic {{.*}} ins(%[[FLAT]], %[[WINDOW]] :
//       CHECK:   tensor.expand_shape %[[P]]

// -----
func.func @noexpand_named_convolution(%x: tensor<4x6x2xf32>, %w: tensor<3x2x5xf32>, %init: tensor<4x4x5xf32>) -> tensor<2x2x4x5xf32> {
  %p = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<4x6x2xf32>, tensor<3x2x5xf32>) outs(%init : tensor<4x4x5xf32>) -> tensor<4x4x5xf32>
  // expected-decline {{a named op with a window keeps its name}}
  %r = tensor.expand_shape %p [[0, 1], [2], [3]] output_shape [2, 2, 4, 5] : tensor<4x4x5xf32> into tensor<2x2x4x5xf32>
  return %r : tensor<2x2x4x5xf32>
}
// CHECK-LABEL: func @noexpand_named_convolution(
//       CHECK:   %[[P:.+]] = linalg.conv_1d_nwc_wcf
//  CHECK-NEXT:   tensor.expand_shape %[[P]]

// -----
#i = affine_map<(i) -> (i)>
func.func @noexpand_configured_op(%x: tensor<8xf32>) -> tensor<2x4xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  // expected-decline {{the op has a lowering_config, and resize-tiles is off}}
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<8xf32>
  // expected-decline {{the op has a lowering_config, and resize-tiles is off}}
  %r = tensor.expand_shape %p [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @noexpand_configured_op(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<8xf32>
//       CHECK:   %[[P:.+]] = linalg.generic {{.*}} ins(%[[X]] :
//       CHECK:   tensor.expand_shape %[[P]]

// -----
func.func @noexpand_too_many_axes(%x: tensor<2x2x2x2x2x2x2x2x2x2x2x2x2xf32>) -> tensor<4096xf32> {
  %flat = tensor.collapse_shape %x [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]] : tensor<2x2x2x2x2x2x2x2x2x2x2x2x2xf32> into tensor<8192xf32>
  // expected-decline {{the op would have more than 12 axes}}
  %r = tensor.extract_slice %flat[0] [4096] [1] : tensor<8192xf32> to tensor<4096xf32>
  return %r : tensor<4096xf32>
}
// CHECK-LABEL: func @noexpand_too_many_axes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<2x2x2x2x2x2x2x2x2x2x2x2x2xf32>
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[X]]
//  CHECK-NEXT:   tensor.extract_slice %[[FLAT]]

// -----
#ik_to_k = affine_map<(i, k) -> (k)>
#ik_to_i = affine_map<(i, k) -> (i)>
func.func @noexpand_too_many_loops(%x: tensor<2x2x2x2x2x2x2x2x2x2x2x2xf32>, %y: tensor<3xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  %flat = tensor.collapse_shape %x [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]] : tensor<2x2x2x2x2x2x2x2x2x2x2x2xf32> into tensor<4096xf32>
  // expected-decline {{the op would have more than 12 loops}}
  %r = linalg.generic {indexing_maps = [#ik_to_k, #ik_to_i, #ik_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%flat, %y : tensor<4096xf32>, tensor<3xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %term = arith.mulf %a, %b : f32
    %s = arith.addf %out, %term : f32
    linalg.yield %s : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @noexpand_too_many_loops(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<2x2x2x2x2x2x2x2x2x2x2x2xf32>
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[X]]
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%[[FLAT]],

// -----
#i = affine_map<(i) -> (i)>
// The expansion must not run before its check, so the producer moves down instead.
func.func @producer_sinks_below_assertion(%x: tensor<?xf32>, %init: tensor<?xf32>, %n: index, %fits: i1) -> tensor<?x4xf32> {
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  cf.assert %fits, "sizes differ"
  %r = tensor.expand_shape %p [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @producer_sinks_below_assertion(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?xf32>
//  CHECK-NEXT:   cf.assert
//  CHECK-NEXT:   tensor.expand_shape %[[X]]
//       CHECK:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
#i = affine_map<(i) -> (i)>
func.func @noexpand_above_assertion(%x: tensor<?xf32>, %init: tensor<?xf32>, %n: index, %fits: i1) -> (tensor<?xf32>, tensor<?x4xf32>) {
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  %q = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<?xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  cf.assert %fits, "sizes differ"
  // expected-decline {{the sizes of the expansion are not known, or not checked yet, where the producer must run}}
  %r = tensor.expand_shape %p [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %q, %r : tensor<?xf32>, tensor<?x4xf32>
}
// CHECK-LABEL: func @noexpand_above_assertion(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?xf32>
//       CHECK:   %[[P:.+]] = linalg.generic {{.*}} ins(%[[X]] :
//       CHECK:   cf.assert
//  CHECK-NEXT:   tensor.expand_shape %[[P]]

// -----
#i = affine_map<(i) -> (i)>
func.func @noexpand_above_its_size(%x: tensor<?xf32>, %init: tensor<?xf32>, %m: index) -> (tensor<?xf32>, tensor<?x4xf32>) {
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  %q = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<?xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  %n = arith.addi %m, %m : index
  // expected-decline {{the sizes of the expansion are not known, or not checked yet, where the producer must run}}
  %r = tensor.expand_shape %p [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %q, %r : tensor<?xf32>, tensor<?x4xf32>
}
// CHECK-LABEL: func @noexpand_above_its_size(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?xf32>
//       CHECK:   %[[P:.+]] = linalg.generic {{.*}} ins(%[[X]] :
//       CHECK:   tensor.expand_shape %[[P]]

// -----
#i = affine_map<(i) -> (i)>
// These sizes agree whatever the assertion says.
func.func @expand_above_unrelated_assertion(%x: tensor<?xf32>, %m: index, %n: index, %ok: i1) -> (tensor<?xf32>, tensor<?x4x?xf32>) {
  %rows = arith.muli %n, %m : index
  %size = affine.apply affine_map<()[rows] -> (rows * 4)>()[%rows]
  %empty = tensor.empty(%size) : tensor<?xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%empty : tensor<?xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  %q = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<?xf32>) outs(%empty : tensor<?xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  cf.assert %ok, "unrelated"
  %r = tensor.expand_shape %p [[0, 1, 2]] output_shape [%m, 4, %n] : tensor<?xf32> into tensor<?x4x?xf32>
  return %q, %r : tensor<?xf32>, tensor<?x4x?xf32>
}
// CHECK-LABEL: func @expand_above_unrelated_assertion(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?xf32>
//       CHECK:   tensor.expand_shape %[[X]]
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   cf.assert
//  CHECK-NEXT:   return %{{.+}}, %[[P]]

// -----
func.func @expand_through_slice(%x: tensor<3x?x48xf32>, %n: index) -> tensor<?x2x8xf32> {
  %part = tensor.extract_slice %x[1, 0, 16] [1, %n, 16] [1, 1, 1] : tensor<3x?x48xf32> to tensor<?x16xf32>
  %r = tensor.expand_shape %part [[0], [1, 2]] output_shape [%n, 2, 8] : tensor<?x16xf32> into tensor<?x2x8xf32>
  return %r : tensor<?x2x8xf32>
}
// CHECK-LABEL: func @expand_through_slice(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<3x?x48xf32>, %[[N:[a-z0-9]+]]: index
//       CHECK:   %[[WIDE:.+]] = tensor.expand_shape %[[X]] {{\[}}[0], [1], [2, 3]] output_shape [3, %{{.+}}, 6, 8]
//  CHECK-NEXT:   %[[R:.+]] = tensor.extract_slice %[[WIDE]][1, 0, 2, 0] [1, %[[N]], 2, 8] [1, 1, 1, 1] : tensor<3x?x6x8xf32> to tensor<?x2x8xf32>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @collapse_through_slice(%x: tensor<6x8xf32>, %row: index) -> tensor<16xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x8xf32> into tensor<48xf32>
  %offset = affine.apply affine_map<()[row] -> (row * 8)>()[%row]
  %r = tensor.extract_slice %flat[%offset] [16] [1] : tensor<48xf32> to tensor<16xf32>
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @collapse_through_slice(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<6x8xf32>, %[[ROW:[a-z0-9]+]]: index
//       CHECK:   %[[PART:.+]] = tensor.extract_slice %[[X]][%[[ROW]], 0] [2, 8] [1, 1]
//  CHECK-NEXT:   tensor.collapse_shape %[[PART]]

// -----
// The offset, the size, the stride and the source's length each break the rows of 8.
func.func @noexpand_misaligned_slices(%x: tensor<6x8xf32>, %y: tensor<44xf32>) -> (tensor<16xf32>, tensor<12xf32>, tensor<16xf32>, tensor<2x8xf32>) {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x8xf32> into tensor<48xf32>
  // expected-decline {{the slice of axis 0 is not provably a whole number of the rows that the reshape makes}}
  %offset = tensor.extract_slice %flat[4] [16] [1] : tensor<48xf32> to tensor<16xf32>
  // expected-decline {{the slice of axis 0 is not provably a whole number of the rows that the reshape makes}}
  %size = tensor.extract_slice %flat[8] [12] [1] : tensor<48xf32> to tensor<12xf32>
  // expected-decline {{the slice of axis 0 is not provably a whole number of the rows that the reshape makes}}
  %stride = tensor.extract_slice %flat[0] [16] [2] : tensor<48xf32> to tensor<16xf32>
  %length = tensor.extract_slice %y[8] [16] [1] : tensor<44xf32> to tensor<16xf32>
  // expected-decline {{the slice of axis 0 is not provably a whole number of the rows that the reshape makes}}
  %r = tensor.expand_shape %length [[0, 1]] output_shape [2, 8] : tensor<16xf32> into tensor<2x8xf32>
  return %offset, %size, %stride, %r : tensor<16xf32>, tensor<12xf32>, tensor<16xf32>, tensor<2x8xf32>
}
// CHECK-LABEL: func @noexpand_misaligned_slices(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<6x8xf32>, %[[Y:[a-z0-9]+]]: tensor<44xf32>
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[X]]
//  CHECK-NEXT:   tensor.extract_slice %[[FLAT]][4]
//  CHECK-NEXT:   tensor.extract_slice %[[FLAT]][8]
//  CHECK-NEXT:   tensor.extract_slice %[[FLAT]][0]
//  CHECK-NEXT:   %[[LENGTH:.+]] = tensor.extract_slice %[[Y]]
//  CHECK-NEXT:   tensor.expand_shape %[[LENGTH]]

// -----
func.func @collapse_through_insert_and_pad(%x: tensor<3x2x4xf32>, %dest: tensor<5x8xf32>, %v: f32) -> tensor<8x8xf32> {
  %flat = tensor.collapse_shape %x [[0], [1, 2]] : tensor<3x2x4xf32> into tensor<3x8xf32>
  %joined = tensor.insert_slice %flat into %dest[1, 0] [3, 8] [1, 1] : tensor<3x8xf32> into tensor<5x8xf32>
  %r = tensor.pad %joined low[1, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<5x8xf32> to tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
// CHECK-LABEL: func @collapse_through_insert_and_pad(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<3x2x4xf32>, %[[DEST:[a-z0-9]+]]: tensor<5x8xf32>
//       CHECK:   %[[WIDE:.+]] = tensor.expand_shape %[[DEST]]
//  CHECK-NEXT:   %[[JOINED:.+]] = tensor.insert_slice %[[X]] into %[[WIDE]][1, 0, 0] [3, 2, 4]
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[JOINED]] low[1, 0, 0] high[2, 0, 0]
//       CHECK:   tensor.collapse_shape %[[PADDED]]

// -----
func.func @noexpand_pads_and_misaligned_insert(%x: tensor<3x2x4xf32>, %dest: tensor<3x12xf32>, %v: f32) -> (tensor<3x10xf32>, tensor<4x8xf32>, tensor<3x12xf32>) {
  %flat = tensor.collapse_shape %x [[0], [1, 2]] : tensor<3x2x4xf32> into tensor<3x8xf32>
  // expected-decline {{an axis that the reshape splits is padded}}
  %padded = tensor.pad %flat low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<3x8xf32> to tensor<3x10xf32>
  // expected-decline {{the padding is not one value, or the pad is marked nofold}}
  %pinned = tensor.pad %flat nofold low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<3x8xf32> to tensor<4x8xf32>
  // expected-decline {{the slice of axis 1 is not provably a whole number of the rows that the reshape makes}}
  %joined = tensor.insert_slice %flat into %dest[0, 1] [3, 8] [1, 1] : tensor<3x8xf32> into tensor<3x12xf32>
  return %padded, %pinned, %joined : tensor<3x10xf32>, tensor<4x8xf32>, tensor<3x12xf32>
}
// CHECK-LABEL: func @noexpand_pads_and_misaligned_insert(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<3x2x4xf32>
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[X]]
//  CHECK-NEXT:   tensor.pad %[[FLAT]]
//       CHECK:   tensor.pad %[[FLAT]] nofold
//       CHECK:   tensor.insert_slice %[[FLAT]]

// -----
#ij = affine_map<(i, j) -> (i, j)>
func.func @noexpand_loop_carried_tensor(%x: tensor<32xf32>, %start: index, %end: index, %step: index) -> tensor<32xf32> {
  %r = scf.for %n = %start to %end step %step iter_args(%carried = %x) -> (tensor<32xf32>) {
    %tile = tensor.extract_slice %carried[8] [8] [1] : tensor<32xf32> to tensor<8xf32>
    // expected-decline {{the slice is of a loop-carried tensor, whose shape is the loop's}}
    %wide = tensor.expand_shape %tile [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
    %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
        ins(%wide : tensor<2x4xf32>) outs(%wide : tensor<2x4xf32>) {
    ^bb0(%a: f32, %out: f32):
      %s = math.exp %a : f32
      linalg.yield %s : f32
    } -> tensor<2x4xf32>
    %flat = tensor.collapse_shape %p [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    // expected-decline {{the destination is a loop-carried tensor, whose shape is the loop's}}
    %next = tensor.insert_slice %flat into %carried[8] [8] [1] : tensor<8xf32> into tensor<32xf32>
    scf.yield %next : tensor<32xf32>
  }
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @noexpand_loop_carried_tensor(
//       CHECK:   iter_args(%[[CARRIED:.+]] =
//  CHECK-NEXT:   tensor.extract_slice %[[CARRIED]]
//       CHECK:   tensor.insert_slice %{{.+}} into %[[CARRIED]]

// -----
// The binding is an argument, so it can't be given another shape.
!binding = !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>>
func.func @nofold_into_argument(%binding: !binding) -> tensor<2x3xf32> {
  %x = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [6], strides = [1] : !binding -> tensor<6xf32>
  // expected-decline {{the binding is not a subspan, so its shape is fixed by the function's signature}}
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func.func @nofold_into_argument(
//  CHECK-SAME:     %[[BINDING:.+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>>)
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[BINDING]], offsets = [0], sizes = [6], strides = [1]
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[LOAD]] {{\[\[}}0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
//       CHECK:   return %[[EXPANDED]]

// -----
// The buffer's rows are 4 elements apart, and 3 long.
func.func @nofold_strided_buffer(%m: memref<2x3xf32, strided<[4, 1]>>) -> tensor<6xf32> {
  %x = iree_codegen.load_from_buffer %m : memref<2x3xf32, strided<[4, 1]>> -> tensor<2x3xf32>
  // expected-decline {{are not provably contiguous}}
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func.func @nofold_strided_buffer(
//  CHECK-SAME:     %[[M:.+]]: memref<2x3xf32, strided<[4, 1]>>)
//       CHECK:   %[[LOAD_FROM_BUFFER:.+]] = iree_codegen.load_from_buffer %[[M]]
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[LOAD_FROM_BUFFER]] {{\[\[}}0, 1]] : tensor<2x3xf32> into tensor<6xf32>
//       CHECK:   return %[[COLLAPSED]]

// -----
// The reshape's static sizes say nothing of the buffer's type.
func.func @nofold_dynamic_buffer(%x: tensor<2x3xf32>, %m: memref<?xf32>) {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  // expected-decline {{differ in which sizes are static}}
  iree_codegen.store_to_buffer %flat, %m : tensor<6xf32> into memref<?xf32>
  return
}
// CHECK-LABEL: func.func @nofold_dynamic_buffer(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xf32>, %[[M:.+]]: memref<?xf32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]] : tensor<2x3xf32> into tensor<6xf32>
//       CHECK:   iree_codegen.store_to_buffer %[[COLLAPSED]], %[[M]] : tensor<6xf32> into memref<?xf32>
//       CHECK:   return

// -----
// The expansion is at the function's border already, and the op after it has no collapse to move down.
func.func @noexpand_argument(%x: tensor<6xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-decline {{the source is a block argument}}
  %rows = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  // expected-decline {{no operand is a collapse}}
  %r = linalg.abs ins(%rows : tensor<2x3xf32>) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func.func @noexpand_argument(
//  CHECK-SAME:     %[[X:.+]]: tensor<6xf32>, %[[INIT:.+]]: tensor<2x3xf32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[X]] {{\[\[}}0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
//       CHECK:   %[[ELEMENTWISE:.+]] = linalg.elementwise {{.+}} ins(%[[EXPANDED]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[ELEMENTWISE]]
