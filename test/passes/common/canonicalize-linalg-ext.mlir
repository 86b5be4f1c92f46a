// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @gather_one_row(%x: tensor<4x3xf32>, %at: tensor<1x1x1xi32>) -> tensor<1x1x3xf32> {
  %empty = tensor.empty() : tensor<1x1x3xf32>
  // expected-decline {{the source is not a splat or a list of elements, with static sizes}}
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at : tensor<4x3xf32>, tensor<1x1x1xi32>) outs(%empty : tensor<1x1x3xf32>) -> tensor<1x1x3xf32>
  return %r : tensor<1x1x3xf32>
}
// CHECK-LABEL: func.func @gather_one_row(
//  CHECK-SAME:     %[[X:.+]]: tensor<4x3xf32>, %[[AT:.+]]: tensor<1x1x1xi32>) -> tensor<1x1x3xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[AT]][%[[C0]], %[[C0]], %[[C0]]] : tensor<1x1x1xi32>
//  CHECK-NEXT:   %[[INDEX_CAST:.+]] = arith.index_cast %[[EXTRACTED]] : i32 to index
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[INDEX_CAST]], 0] [1, 3] [1, 1]
//  CHECK-SAME:       : tensor<4x3xf32> to tensor<1x3xf32>
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[EXTRACTED_SLICE]] {{\[\[}}0, 1], [2]] output_shape [1,
//  CHECK-SAME:       1, 3] : tensor<1x3xf32> into tensor<1x1x3xf32>
//  CHECK-NEXT:   return %[[EXPANDED]] : tensor<1x1x3xf32>
//  CHECK-NEXT: }

// -----
func.func @gather_with_permuted_coordinates(%x: tensor<2x3x4x5xf32>) -> tensor<5xf32> {
  %at = arith.constant dense<[2, 3, 1]> : tensor<3xi32>
  %empty = tensor.empty() : tensor<5xf32>
  %r = iree_linalg_ext.gather dimension_map = [1, 2, 0] ins(%x, %at : tensor<2x3x4x5xf32>, tensor<3xi32>) outs(%empty : tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @gather_with_permuted_coordinates(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3x4x5xf32>) -> tensor<5xf32> {
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][1, 2, 3, 0] [1, 1, 1, 5] [1, 1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x4x5xf32> to tensor<1x1x1x5xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EXTRACTED_SLICE]] {{\[\[}}0, 1, 2, 3]]
//  CHECK-SAME:       : tensor<1x1x1x5xf32> into tensor<5xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]] : tensor<5xf32>
//  CHECK-NEXT: }

// -----
// Two rows are no slice.
func.func @gather_two_rows(%x: tensor<4x3xf32>, %at: tensor<2xi32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-decline {{the op doesn't take exactly one slice of a tensor}}
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at : tensor<4x3xf32>, tensor<2xi32>) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func.func @gather_two_rows(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4x3xf32>, %[[AT:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
//  CHECK-NEXT:   %[[GATHER:.+]] = iree_linalg_ext.gather dimension_map = [0] ins(%[[X]], %[[AT]] : tensor<4x3xf32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%[[INIT]] : tensor<2x3xf32>) -> tensor<2x3xf32>
//  CHECK-NEXT:   return %[[GATHER]] : tensor<2x3xf32>
//  CHECK-NEXT: }

// -----
// Only the first store writes every element.
func.func @identity_stores(%x: tensor<4xf32>, %init: tensor<4xf32>, %writes: i1) -> (tensor<4xf32>, tensor<4xf32>) {
  %true = arith.constant true
  // expected-decline {{no operand knows a size that another lacks}}
  // expected-decline {{the op copies to another place}}
  // expected-decline {{the op neither moves nor overwrites a fill}}
  %all = iree_linalg_ext.map_store %x into %init {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %true : index, i1
  } : tensor<4xf32> into tensor<4xf32> -> tensor<4xf32>
  // expected-decline {{an element may move or be left out}}
  %some = iree_linalg_ext.map_store %x into %init {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %writes : index, i1
  } : tensor<4xf32> into tensor<4xf32> -> tensor<4xf32>
  return %all, %some : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func.func @identity_stores(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[INIT:[a-z0-9_]+]]: tensor<4xf32>,
//  CHECK-SAME:     %[[WRITES:[a-z0-9_]+]]: i1) -> (tensor<4xf32>, tensor<4xf32>) {
//  CHECK-NEXT:   %[[COPY:.+]] = linalg.copy ins(%[[X]] : tensor<4xf32>) outs(%[[INIT]] : tensor<4xf32>)
//  CHECK-SAME:       -> tensor<4xf32>
//  CHECK-NEXT:   %[[MAP_STORE:.+]] = iree_linalg_ext.map_store %[[X]] into %[[INIT]] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//  CHECK-NEXT:     iree_linalg_ext.yield %[[ARG3]], %[[WRITES]] : index, i1
//  CHECK-NEXT:   } : tensor<4xf32> into tensor<4xf32> -> tensor<4xf32>
//  CHECK-NEXT:   return %[[COPY]], %[[MAP_STORE]] : tensor<4xf32>, tensor<4xf32>
//  CHECK-NEXT: }

// -----
// The keys stay although their result is unused.
func.func @sort_with_unused_payload(%keys: tensor<5xi32>, %unused: tensor<5xf32>, %used: tensor<5xi64>) -> tensor<5xi64> {
  // expected-decline {{every tensor is compared or used}}
  %r:3 = iree_linalg_ext.sort dimension(0) outs(%keys, %unused, %used : tensor<5xi32>, tensor<5xf32>, tensor<5xi64>) {
  ^bb0(%a: i32, %b: i32, %c: f32, %d: f32, %e: i64, %f: i64):
    // expected-decline {{the left operand is not the only constant}}
    %less = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %less : i1
  } -> tensor<5xi32>, tensor<5xf32>, tensor<5xi64>
  return %r#2 : tensor<5xi64>
}
// CHECK-LABEL: func.func @sort_with_unused_payload(
//  CHECK-SAME:     %[[KEYS:[a-z0-9_]+]]: tensor<5xi32>, %[[UNUSED:[a-z0-9_]+]]: tensor<5xf32>,
//  CHECK-SAME:     %[[USED:[a-z0-9_]+]]: tensor<5xi64>) -> tensor<5xi64> {
//  CHECK-NEXT:   %[[SORT:.+]]:2 = iree_linalg_ext.sort dimension(0) ins(%[[KEYS]], %[[USED]] : tensor<5xi32>,
//  CHECK-SAME:       tensor<5xi64>) outs(%[[KEYS]], %[[USED]] : tensor<5xi32>, tensor<5xi64>) {
//  CHECK-NEXT:   ^bb0(%[[ARG3:[a-z0-9_]+]]: i32, %[[ARG4:[a-z0-9_]+]]: i32, %[[ARG5:[a-z0-9_]+]]: i64,
//  CHECK-SAME:       %[[ARG6:[a-z0-9_]+]]: i64):
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi slt, %[[ARG3]], %[[ARG4]] : i32
//  CHECK-NEXT:     iree_linalg_ext.yield %[[CMPI]] : i1
//  CHECK-NEXT:   } -> tensor<5xi32>, tensor<5xi64>
//  CHECK-NEXT:   return %[[SORT]]#1 : tensor<5xi64>
//  CHECK-NEXT: }

// -----
func.func @softmax_of_casts(%x: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %any = tensor.cast %x : tensor<2x3xf32> to tensor<?x?xf32>
  %r = linalg.softmax dimension(1) ins(%any : tensor<?x?xf32>) outs(%any : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func.func @softmax_of_casts(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xf32>) -> tensor<?x?xf32> {
//  CHECK-NEXT:   %[[SOFTMAX:.+]] = linalg.softmax dimension(1) ins(%[[X]] : tensor<2x3xf32>) outs(%[[X]]
//  CHECK-SAME:       : tensor<2x3xf32>) -> tensor<2x3xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[SOFTMAX]] : tensor<2x3xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   return %[[CAST]] : tensor<?x?xf32>
//  CHECK-NEXT: }

// -----
func.func @attention_sizes(%q: tensor<?x4xf32>, %k: tensor<3x?xf32>, %v: tensor<?x5xf32>, %scale: f32, %init: tensor<2x?xf32>) -> tensor<2x?xf32> {
  // expected-decline {{no operand knows a size that another lacks}}
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(m, k, p, n) -> (m, k)>, affine_map<(m, k, p, n) -> (p, k)>, affine_map<(m, k, p, n) -> (p, n)>, affine_map<(m, k, p, n) -> ()>, affine_map<(m, k, p, n) -> (m, n)>]}
      ins(%q, %k, %v, %scale : tensor<?x4xf32>, tensor<3x?xf32>, tensor<?x5xf32>, f32) outs(%init : tensor<2x?xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func.func @attention_sizes(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: tensor<?x4xf32>, %[[K:[a-z0-9_]+]]: tensor<3x?xf32>,
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: tensor<?x5xf32>, %[[SCALE:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2x?xf32>) -> tensor<2x?xf32> {
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[Q]] : tensor<?x4xf32> to tensor<2x4xf32>
//  CHECK-NEXT:   %[[CAST_1:.+]] = tensor.cast %[[K]] : tensor<3x?xf32> to tensor<3x4xf32>
//  CHECK-NEXT:   %[[CAST_2:.+]] = tensor.cast %[[V]] : tensor<?x5xf32> to tensor<3x5xf32>
//  CHECK-NEXT:   %[[CAST_3:.+]] = tensor.cast %[[INIT]] : tensor<2x?xf32> to tensor<2x5xf32>
//  CHECK-NEXT:   %[[ATTENTION:.+]] = iree_linalg_ext.attention <indexing_maps = [affine_map<(d0, d1, d2, d3)
//  CHECK-SAME:       -> (d0, d1)>, affine_map<(d0, d1, d2, d3) -> (d2, d1)>, affine_map<(d0, d1, d2, d3) -> (d2, d3)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3) -> ()>, affine_map<(d0, d1, d2, d3) -> (d0, d3)>]> ins(%[[CAST]],
//  CHECK-SAME:       %[[CAST_1]], %[[CAST_2]], %[[SCALE]] : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32)
//  CHECK-SAME:       outs(%[[CAST_3]] : tensor<2x5xf32>) {
//  CHECK-NEXT:   ^bb0(%[[ARG5:.+]]: f32):
//  CHECK-NEXT:     iree_linalg_ext.yield %[[ARG5]] : f32
//  CHECK-NEXT:   } -> tensor<2x5xf32>
//  CHECK-NEXT:   %[[CAST_4:.+]] = tensor.cast %[[ATTENTION]] : tensor<2x5xf32> to tensor<2x?xf32>
//  CHECK-NEXT:   return %[[CAST_4]] : tensor<2x?xf32>
//  CHECK-NEXT: }

// -----
func.func @im2col_between_pads(%x: tensor<4x2xf32>, %v: f32) -> tensor<6x6xf32> {
  %padded = tensor.pad %x low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x2xf32> to tensor<6x2xf32>
  %empty = tensor.empty() : tensor<4x6xf32>
  // expected-decline {{the input is not a pad}}
  %windows = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0, 0] output_sizes = [[4], [3, 2]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      ins(%padded : tensor<6x2xf32>) outs(%empty : tensor<4x6xf32>) -> tensor<4x6xf32>
  %r = tensor.pad %windows low[0, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x6xf32> to tensor<6x6xf32>
  return %r : tensor<6x6xf32>
}
// CHECK-LABEL: func.func @im2col_between_pads(
//  CHECK-SAME:     %[[X:.+]]: tensor<4x2xf32>, %[[V:.+]]: f32) -> tensor<6x6xf32> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<6x6xf32>
//  CHECK-NEXT:   %[[IM2COL:.+]] = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0,
//  CHECK-SAME:       0] output_sizes = {{\[\[}}4], [3, 2]] batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0,
//  CHECK-SAME:       1] output_perm = [0, 1] input_pad_low = [1, 0] input_pad_high = [1, 0] output_pad_low = [0,
//  CHECK-SAME:       0] output_pad_high = [2, 0] pad_value(%[[V]] : f32) ins(%[[X]] : tensor<4x2xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<6x6xf32>) -> tensor<6x6xf32>
//  CHECK-NEXT:   return %[[IM2COL]] : tensor<6x6xf32>
//  CHECK-NEXT: }

// -----
// The first pad has another value, and the second may crop.
func.func @im2col_keeps_pads(%x: tensor<4x2xf32>, %v: f32, %other: f32, %n: index) -> tensor<?x6xf32> {
  // expected-decline {{the op doesn't just lengthen the result of an im2col that nothing else uses}}
  %padded = tensor.pad %x low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %other : f32
  } : tensor<4x2xf32> to tensor<5x2xf32>
  %empty = tensor.empty() : tensor<4x6xf32>
  // expected-decline {{no operand is a cast that forgets sizes}}
  // expected-decline {{the pad is marked nofold, or its value is not the op's own}}
  %windows = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0, 0] output_sizes = [[4], [3, 2]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      input_pad_low = [0, 0] input_pad_high = [1, 0] pad_value(%v : f32)
      ins(%padded : tensor<5x2xf32>) outs(%empty : tensor<4x6xf32>) -> tensor<4x6xf32>
  // expected-decline {{the pad may crop}}
  %r = tensor.pad %windows low[0, 0] high[%n, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x6xf32> to tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}
// CHECK-LABEL: func.func @im2col_keeps_pads(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4x2xf32>, %[[V:[a-z0-9_]+]]: f32, %[[OTHER:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: index) -> tensor<?x6xf32> {
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1, 0] high[0, 0] {
//  CHECK-NEXT:   ^bb0(%[[ARG4:.+]]: index, %[[ARG5:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[OTHER]] : f32
//  CHECK-NEXT:   } : tensor<4x2xf32> to tensor<5x2xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4x6xf32>
//  CHECK-NEXT:   %[[IM2COL:.+]] = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0,
//  CHECK-SAME:       0] output_sizes = {{\[\[}}4], [3, 2]] batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0,
//  CHECK-SAME:       1] output_perm = [0, 1] input_pad_low = [0, 0] input_pad_high = [1, 0] pad_value(%[[V]] : f32)
//  CHECK-SAME:       ins(%[[PADDED]] : tensor<5x2xf32>) outs(%[[EMPTY]] : tensor<4x6xf32>) -> tensor<4x6xf32>
//  CHECK-NEXT:   %[[PADDED_1:.+]] = tensor.pad %[[IM2COL]] low[0, 0] high[%[[N]], 0] {
//  CHECK-NEXT:   ^bb0(%[[ARG4_1:.+]]: index, %[[ARG5_1:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[V]] : f32
//  CHECK-NEXT:   } : tensor<4x6xf32> to tensor<?x6xf32>
//  CHECK-NEXT:   return %[[PADDED_1]] : tensor<?x6xf32>
//  CHECK-NEXT: }

// -----
func.func @keeps_gathers_with_a_mask_or_buffers(%x: tensor<4x3xf32>, %at: tensor<1xi32>, %mask: tensor<1xi1>,
    %init: tensor<1x3xf32>, %from: memref<4x3xf32>, %place: memref<1xi32>, %to: memref<1x3xf32>) -> tensor<1x3xf32> {
  // expected-decline {{the op doesn't take exactly one slice of a tensor}}
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at, %mask : tensor<4x3xf32>, tensor<1xi32>, tensor<1xi1>)
      outs(%init : tensor<1x3xf32>) -> tensor<1x3xf32>
  // expected-decline {{the op doesn't take exactly one slice of a tensor}}
  iree_linalg_ext.gather dimension_map = [0] ins(%from, %place : memref<4x3xf32>, memref<1xi32>) outs(%to : memref<1x3xf32>)
  return %r : tensor<1x3xf32>
}
// CHECK-LABEL: func @keeps_gathers_with_a_mask_or_buffers(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[AT:[^:]+]]: {{[^%]+}}%[[MASK:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-SAME:     %[[FROM:[^:]+]]: {{[^%]+}}%[[PLACE:[^:]+]]: {{[^%]+}}%[[TO:[^:]+]]:
//  CHECK-NEXT:   %[[GATHER:.+]] = iree_linalg_ext.gather dimension_map = [0] ins(%[[X]], %[[AT]], %[[MASK]]
//  CHECK-SAME:       : tensor<4x3xf32>, tensor<1xi32>, tensor<1xi1>) outs(%[[INIT]] : tensor<1x3xf32>) -> tensor<1x3xf32>
//  CHECK-NEXT:   iree_linalg_ext.gather dimension_map = [0] ins(%[[FROM]], %[[PLACE]] : memref<4x3xf32>, memref<1xi32>)
//  CHECK-SAME:       outs(%[[TO]] : memref<1x3xf32>)
//  CHECK-NEXT:   return %[[GATHER]]

// -----
// The indices have no axis for the coordinates, and the result keeps the source's rank.
func.func @gather_by_one_index(%x: tensor<4x3xf32>, %at: tensor<1xindex>, %init: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at : tensor<4x3xf32>, tensor<1xindex>)
      outs(%init : tensor<1x3xf32>) -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}
// CHECK-LABEL: func @gather_by_one_index(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[AT:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[AT]][%[[C0]]] : tensor<1xindex>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[EXTRACTED]], 0] [1, 3] [1, 1]
//  CHECK-SAME:       : tensor<4x3xf32> to tensor<1x3xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

// -----
func.func @gather_drops_one_axis(%x: tensor<4x3x2xf32>, %init: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %at = arith.constant dense<[[3, 1]]> : tensor<1x2xi32>
  %r = iree_linalg_ext.gather dimension_map = [0, 1] ins(%x, %at : tensor<4x3x2xf32>, tensor<1x2xi32>)
      outs(%init : tensor<1x2xf32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}
// CHECK-LABEL: func @gather_drops_one_axis(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][3, 1, 0] [1, 1, 2] [1, 1, 1]
//  CHECK-SAME:       : tensor<4x3x2xf32> to tensor<1x1x2xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[EXTRACTED_SLICE]] {{\[\[}}0, 1], [2]] : tensor<1x1x2xf32>
//  CHECK-SAME:       into tensor<1x2xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
func.func @keeps_gather_with_unknown_coordinates(%x: tensor<4x3xf32>, %at: tensor<1x?xi32>, %init: tensor<1x3xf32>)
    -> tensor<1x3xf32> {
  // expected-decline {{the op doesn't take exactly one slice of a tensor}}
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at : tensor<4x3xf32>, tensor<1x?xi32>)
      outs(%init : tensor<1x3xf32>) -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}
// CHECK-LABEL: func @keeps_gather_with_unknown_coordinates(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[AT:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[GATHER:.+]] = iree_linalg_ext.gather dimension_map = [0] ins(%[[X]], %[[AT]]
//  CHECK-SAME:       : tensor<4x3xf32>, tensor<1x?xi32>) outs(%[[INIT]] : tensor<1x3xf32>) -> tensor<1x3xf32>
//  CHECK-NEXT:   return %[[GATHER]]

// -----
// No position is outside the input, so the padding is never used.
func.func @identity_load(%x: tensor<4xf32>, %init: tensor<4xf32>, %pad: f32) -> tensor<4xf32> {
  %r = iree_linalg_ext.map_load %x into %init {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %pad : index, f32
  } : tensor<4xf32> into tensor<4xf32> -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @identity_load(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[COPY:.+]] = linalg.copy ins(%[[X]] : tensor<4xf32>) outs(%[[INIT]] : tensor<4xf32>) -> tensor<4xf32>
//  CHECK-NEXT:   return %[[COPY]]

// -----
func.func @keeps_loads_that_may_pad(%x: tensor<2xf32>, %longer: tensor<4xf32>, %y: tensor<?xf32>, %any: tensor<?xf32>, %pad: f32)
    -> (tensor<4xf32>, tensor<?xf32>) {
  // expected-decline {{an element may move or be left out}}
  %a = iree_linalg_ext.map_load %x into %longer {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %pad : index, f32
  } : tensor<2xf32> into tensor<4xf32> -> tensor<4xf32>
  // expected-decline {{an element may move or be left out}}
  %b = iree_linalg_ext.map_load %y into %any {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %pad : index, f32
  } : tensor<?xf32> into tensor<?xf32> -> tensor<?xf32>
  return %a, %b : tensor<4xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @keeps_loads_that_may_pad(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[LONGER:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[ANY:[^:]+]]:
//  CHECK-SAME:     %[[PAD:[^:]+]]:
//  CHECK-NEXT:   %[[MAP_LOAD:.+]] = iree_linalg_ext.map_load %[[X]] into %[[LONGER]] {
//  CHECK-NEXT:   ^bb0(%[[ARG:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     iree_linalg_ext.yield %[[ARG]], %[[PAD]]
//       CHECK:   %[[MAP_LOAD_2:.+]] = iree_linalg_ext.map_load %[[Y]] into %[[ANY]] {
//  CHECK-NEXT:   ^bb0(%[[ARG_2:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     iree_linalg_ext.yield %[[ARG_2]], %[[PAD]]
//       CHECK:   return %[[MAP_LOAD]], %[[MAP_LOAD_2]]

// -----
func.func @keeps_loads_that_transpose_or_assert(%x: tensor<2x2xf32>, %init: tensor<2x2xf32>, %pad: f32, %ok: i1)
    -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  // expected-decline {{an element may move or be left out}}
  %a = iree_linalg_ext.map_load %x into %init {
  ^bb0(%i: index, %j: index):
    iree_linalg_ext.yield %j, %i, %pad : index, index, f32
  } : tensor<2x2xf32> into tensor<2x2xf32> -> tensor<2x2xf32>
  // expected-decline {{an element may move or be left out}}
  %b = iree_linalg_ext.map_load %x into %init {
  ^bb0(%i: index, %j: index):
    cf.assert %ok, "not ok"
    iree_linalg_ext.yield %i, %j, %pad : index, index, f32
  } : tensor<2x2xf32> into tensor<2x2xf32> -> tensor<2x2xf32>
  return %a, %b : tensor<2x2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_loads_that_transpose_or_assert(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]: {{[^%]+}}%[[PAD:[^:]+]]: {{[^%]+}}%[[OK:[^:]+]]:
//  CHECK-NEXT:   %[[MAP_LOAD:.+]] = iree_linalg_ext.map_load %[[X]] into %[[INIT]] {
//  CHECK-NEXT:   ^bb0(%[[ARG:[a-z0-9_]+]]: index, %[[ARG_2:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     iree_linalg_ext.yield %[[ARG_2]], %[[ARG]], %[[PAD]]
//       CHECK:   %[[MAP_LOAD_2:.+]] = iree_linalg_ext.map_load %[[X]] into %[[INIT]] {
//  CHECK-NEXT:   ^bb0(%[[ARG_3:[a-z0-9_]+]]: index, %[[ARG_4:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     cf.assert %[[OK]], "not ok"
//  CHECK-NEXT:     iree_linalg_ext.yield %[[ARG_3]], %[[ARG_4]], %[[PAD]]
//       CHECK:   return %[[MAP_LOAD]], %[[MAP_LOAD_2]]

// -----
func.func @sort_of_just_the_keys(%keys: tensor<5xi32>, %unused: tensor<5xf32>) -> tensor<5xi32> {
  %r:2 = iree_linalg_ext.sort {tag} dimension(0) outs(%keys, %unused : tensor<5xi32>, tensor<5xf32>) {
  ^bb0(%a: i32, %b: i32, %c: f32, %d: f32):
    %less = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %less : i1
  } -> tensor<5xi32>, tensor<5xf32>
  return %r#0 : tensor<5xi32>
}
// CHECK-LABEL: func @sort_of_just_the_keys(
//  CHECK-SAME:     %[[KEYS:[^:]+]]:
//  CHECK-NEXT:   %[[SORT:.+]] = iree_linalg_ext.sort {tag} dimension(0) ins(%[[KEYS]] : tensor<5xi32>) outs(%[[KEYS]]
//  CHECK-SAME:       : tensor<5xi32>) {
//  CHECK-NEXT:   ^bb0(%[[ARG:[a-z0-9_]+]]: i32, %[[ARG_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi slt, %[[ARG]], %[[ARG_2]] : i32
//  CHECK-NEXT:     iree_linalg_ext.yield %[[CMPI]] : i1
//  CHECK-NEXT:   } -> tensor<5xi32>
//  CHECK-NEXT:   return %[[SORT]]

// -----
// This sort has no inputs besides its inits.
func.func @torch_sort_with_unused_payload(%keys: tensor<5xi32>, %unused: tensor<5xf32>) -> tensor<5xi32> {
  %r:2 = tm_tensor.sort dimension(0) outs(%keys, %unused : tensor<5xi32>, tensor<5xf32>) {
  ^bb0(%a: i32, %b: i32, %c: f32, %d: f32):
    %less = arith.cmpi slt, %a, %b : i32
    tm_tensor.yield %less : i1
  } -> tensor<5xi32>, tensor<5xf32>
  return %r#0 : tensor<5xi32>
}
// CHECK-LABEL: func @torch_sort_with_unused_payload(
//  CHECK-SAME:     %[[KEYS:[^:]+]]:
//  CHECK-NEXT:   %[[SORT:.+]] = tm_tensor.sort dimension(0) outs(%[[KEYS]] : tensor<5xi32>) {
//  CHECK-NEXT:   ^bb0(%[[ARG:[a-z0-9_]+]]: i32, %[[ARG_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi slt, %[[ARG]], %[[ARG_2]] : i32
//  CHECK-NEXT:     tm_tensor.yield %[[CMPI]] : i1
//  CHECK-NEXT:   } -> tensor<5xi32>
//  CHECK-NEXT:   return %[[SORT]]

// -----
// A sort that only asserts keeps its tensor, since it needs one.
func.func @keeps_sort_that_only_asserts(%x: tensor<5xi32>, %ok: i1) {
  // expected-decline {{every tensor is compared or used}}
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<5xi32>) {
  ^bb0(%a: i32, %b: i32):
    cf.assert %ok, "not ok"
    iree_linalg_ext.yield %ok : i1
  } -> tensor<5xi32>
  return
}
// CHECK-LABEL: func @keeps_sort_that_only_asserts(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[OK:[^:]+]]:
//  CHECK-NEXT:   iree_linalg_ext.sort dimension(0) ins(%[[X]] : tensor<5xi32>) outs(%[[X]] : tensor<5xi32>) {
//  CHECK-NEXT:   ^bb0(%{{[^ ,)]+}}: i32, %{{[^ ,)]+}}: i32):
//  CHECK-NEXT:     cf.assert %[[OK]], "not ok"
//  CHECK-NEXT:     iree_linalg_ext.yield %[[OK]]
//       CHECK:   return

// -----
func.func @keeps_sizes_of_attention_on_buffers(%q: memref<?x4xf32>, %k: memref<3x4xf32>, %scale: f32, %out: memref<2x4xf32>) {
  // expected-decline {{no operand knows a size that another lacks}}
  iree_linalg_ext.attention {indexing_maps = [affine_map<(m, k, p, n) -> (m, k)>, affine_map<(m, k, p, n) -> (p, k)>,
      affine_map<(m, k, p, n) -> (p, n)>, affine_map<(m, k, p, n) -> ()>, affine_map<(m, k, p, n) -> (m, n)>]}
      ins(%q, %k, %k, %scale : memref<?x4xf32>, memref<3x4xf32>, memref<3x4xf32>, f32) outs(%out : memref<2x4xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  }
  return
}
// CHECK-LABEL: func @keeps_sizes_of_attention_on_buffers(
//  CHECK-SAME:     %[[Q:[^:]+]]: {{[^%]+}}%[[K:[^:]+]]: {{[^%]+}}%[[SCALE:[^:]+]]: {{[^%]+}}%[[OUT:[^:]+]]:
//  CHECK-NEXT:   iree_linalg_ext.attention <indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3) -> (d2, d1)>, affine_map<(d0, d1, d2, d3) -> (d2, d3)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3) -> ()>, affine_map<(d0, d1, d2, d3) -> (d0, d3)>]> ins(%[[Q]], %[[K]],
//  CHECK-SAME:       %[[K]], %[[SCALE]] : memref<?x4xf32>, memref<3x4xf32>, memref<3x4xf32>, f32) outs(%[[OUT]]
//  CHECK-SAME:       : memref<2x4xf32>) {
//  CHECK-NEXT:   ^bb0(%[[ARG:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     iree_linalg_ext.yield %[[ARG]]
//       CHECK:   return

// -----
// An op with no padding yet can take a pad that crops, and takes its value too.
func.func @im2col_of_pad_that_may_crop(%x: tensor<5x2xf32>, %v: f32, %init: tensor<4x6xf32>, %n: index)
    -> tensor<4x6xf32> {
  %low = affine.apply affine_map<()[n] -> (n mod 2 - 1)>()[%n]
  %padded = tensor.pad %x low[%low, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<5x2xf32> to tensor<?x2xf32>
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0, 0] output_sizes = [[4], [3, 2]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      ins(%padded : tensor<?x2xf32>) outs(%init : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}
// CHECK-LABEL: func @im2col_of_pad_that_may_crop(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 2 - 1)>()[%[[N]]]
//  CHECK-NEXT:   %[[IM2COL:.+]] = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0, 0] output_sizes = {{\[\[}}4], [3, 2]] batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1] input_pad_low = [%[[APPLY]], 0] input_pad_high = [2, 0] pad_value(%[[V]] : f32) ins(%[[X]] : tensor<5x2xf32>) outs(%[[INIT]] : tensor<4x6xf32>) -> tensor<4x6xf32>
//  CHECK-NEXT:   return %[[IM2COL]]

// -----
func.func @padding_of_im2col_adds_up(%x: tensor<4x2xf32>, %v: f32, %init: tensor<5x6xf32>, %n: index)
    -> tensor<7x6xf32> {
  %start = affine.apply affine_map<()[n] -> (n mod 2)>()[%n]
  %padded = tensor.pad %x low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x2xf32> to tensor<5x2xf32>
  %windows = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [%start, 0] output_sizes = [[4], [3, 2]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      input_pad_low = [0, 0] input_pad_high = [1, 0] output_pad_low = [1, 0] output_pad_high = [1, 0] pad_value(%v : f32)
      ins(%padded : tensor<5x2xf32>) outs(%init : tensor<5x6xf32>) -> tensor<5x6xf32>
  %r = tensor.pad %windows low[0, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<5x6xf32> to tensor<7x6xf32>
  return %r : tensor<7x6xf32>
}
// CHECK-LABEL: func @padding_of_im2col_adds_up(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 2)>()[%[[N]]]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<7x6xf32>
//  CHECK-NEXT:   %[[IM2COL:.+]] = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [%[[APPLY]], 0] output_sizes = {{\[\[}}4], [3, 2]] batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1] input_pad_low = [1, 0] input_pad_high = [1, 0] output_pad_low = [1, 0] output_pad_high = [3, 0] pad_value(%[[V]] : f32) ins(%[[X]] : tensor<4x2xf32>) outs(%[[EMPTY]] : tensor<7x6xf32>) -> tensor<7x6xf32>
//  CHECK-NEXT:   return %[[IM2COL]]

// -----
// The op takes the pad's value, and keeps its offset.
func.func @pad_of_plain_im2col(%x: tensor<6x2xf32>, %v: f32, %init: tensor<2x6xf32>, %n: index) -> tensor<3x6xf32> {
  %start = affine.apply affine_map<()[n] -> (n mod 3)>()[%n]
  %windows = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [%start, 0] output_sizes = [[4], [3, 2]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      ins(%x : tensor<6x2xf32>) outs(%init : tensor<2x6xf32>) -> tensor<2x6xf32>
  %r = tensor.pad %windows low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x6xf32> to tensor<3x6xf32>
  return %r : tensor<3x6xf32>
}
// CHECK-LABEL: func @pad_of_plain_im2col(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 3)>()[%[[N]]]
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<3x6xf32>
//  CHECK-NEXT:   %[[IM2COL:.+]] = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [%[[APPLY]], 0] output_sizes = {{\[\[}}4], [3, 2]] batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1] output_pad_low = [0, 0] output_pad_high = [1, 0] pad_value(%[[V]] : f32) ins(%[[X]] : tensor<6x2xf32>) outs(%[[EMPTY]] : tensor<3x6xf32>) -> tensor<3x6xf32>
//  CHECK-NEXT:   return %[[IM2COL]]

// -----
// The first pad is marked, and the second has no one value.
func.func @im2col_keeps_special_pads(%x: tensor<4x2xindex>, %v: index, %init: tensor<4x6xindex>)
    -> tensor<5x6xindex> {
  %padded = tensor.pad %x nofold low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : index
  } : tensor<4x2xindex> to tensor<6x2xindex>
  // expected-decline {{the pad is marked nofold}}
  %windows = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0, 0] output_sizes = [[4], [3, 2]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      ins(%padded : tensor<6x2xindex>) outs(%init : tensor<4x6xindex>) -> tensor<4x6xindex>
  // expected-decline {{its value is not the op's own}}
  %r = tensor.pad %windows low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<4x6xindex> to tensor<5x6xindex>
  return %r : tensor<5x6xindex>
}
// CHECK-LABEL: func @im2col_keeps_special_pads(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] nofold low[1, 0] high[1, 0] {
//       CHECK:   %[[IM2COL:.+]] = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0, 0] output_sizes = {{\[\[}}4], [3, 2]] batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1] ins(%[[PADDED]] : tensor<6x2xindex>) outs(%[[INIT]] : tensor<4x6xindex>) -> tensor<4x6xindex>
//  CHECK-NEXT:   %[[PADDED_2:.+]] = tensor.pad %[[IM2COL]] low[0, 0] high[1, 0] {
//       CHECK:   return %[[PADDED_2]]

// -----
func.func @keeps_pads_that_shift_or_share_an_im2col(%x: tensor<6x2xf32>, %v: f32, %init: tensor<4x6xf32>)
    -> (tensor<5x6xf32>, tensor<4x6xf32>, tensor<5x6xf32>) {
  %single = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0, 0] output_sizes = [[4], [3, 2]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      ins(%x : tensor<6x2xf32>) outs(%init : tensor<4x6xf32>) -> tensor<4x6xf32>
  // expected-decline {{the op doesn't just lengthen the result of an im2col}}
  %shifted = tensor.pad %single low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x6xf32> to tensor<5x6xf32>
  %shared = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0, 0] output_sizes = [[4], [3, 2]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      ins(%x : tensor<6x2xf32>) outs(%init : tensor<4x6xf32>) -> tensor<4x6xf32>
  // expected-decline {{an im2col that nothing else uses}}
  %longer = tensor.pad %shared low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x6xf32> to tensor<5x6xf32>
  return %shifted, %shared, %longer : tensor<5x6xf32>, tensor<4x6xf32>, tensor<5x6xf32>
}
// CHECK-LABEL: func @keeps_pads_that_shift_or_share_an_im2col(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[IM2COL:.+]] = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0, 0] output_sizes = {{\[\[}}4], [3, 2]] batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1] ins(%[[X]] : tensor<6x2xf32>) outs(%[[INIT]] : tensor<4x6xf32>) -> tensor<4x6xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[IM2COL]] low[1, 0] high[0, 0] {
//       CHECK:   %[[IM2COL_2:.+]] = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [3] offsets = [0, 0] output_sizes = {{\[\[}}4], [3, 2]] batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1] ins(%[[X]] : tensor<6x2xf32>) outs(%[[INIT]] : tensor<4x6xf32>) -> tensor<4x6xf32>
//  CHECK-NEXT:   %[[PADDED_2:.+]] = tensor.pad %[[IM2COL_2]] low[0, 0] high[1, 0] {
//       CHECK:   return %[[PADDED]], %[[IM2COL_2]], %[[PADDED_2]]

// -----
func.func @keeps_identity_store_to_a_buffer(%from: memref<4xf32>, %to: memref<4xf32>) {
  %true = arith.constant true
  // expected-decline {{an element may move or be left out}}
  iree_linalg_ext.map_store %from into %to {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %true : index, i1
  } : memref<4xf32> into memref<4xf32>
  return
}
// CHECK-LABEL: func @keeps_identity_store_to_a_buffer(
//  CHECK-SAME:     %[[FROM:[^:]+]]: {{[^%]+}}%[[TO:[^:]+]]:
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//  CHECK-NEXT:   iree_linalg_ext.map_store %[[FROM]] into %[[TO]] {
//  CHECK-NEXT:   ^bb0(%[[ARG:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     iree_linalg_ext.yield %[[ARG]], %[[TRUE]]
//       CHECK:   return
