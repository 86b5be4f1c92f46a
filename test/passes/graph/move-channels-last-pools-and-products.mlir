// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --record-target=cpu=x86-64-v3 --generalize-named-ops=keep-fills=true --move-channels-last %s | filecheck %s

// Neither factor has fewer axes than the other, so neither is a filter of one tap.
func.func @product_of_two_matrices(%x: tensor<2x4xi32>, %w: tensor<8x2x2xi32>, %other: tensor<8x8xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %zeros_empty = tensor.empty() : tensor<8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<8x3xi32>) -> tensor<8x3xi32>
  %a = linalg.generic {indexing_maps = [affine_map<(f, i, c, k) -> (c, i + k)>, affine_map<(f, i, c, k) -> (f, c, k)>, affine_map<(f, i, c, k) -> (f, i)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<8x3xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<8x3xi32>
  %b = linalg.matmul ins(%other, %a : tensor<8x8xi32>, tensor<8x3xi32>) outs(%zeros : tensor<8x3xi32>) -> tensor<8x3xi32>
  %first = tensor.extract %b[%c0, %c0] : tensor<8x3xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @product_of_two_matrices(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>,
//  CHECK-SAME:     %[[OTHER:[a-z0-9_]+]]: tensor<8x8xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<3x8xi32>)
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[OTHER]], %[[A]] : tensor<8x8xi32>,
//  CHECK-SAME:       tensor<3x8xi32>) outs(%{{[a-z0-9_]+}} : tensor<8x3xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[B]][%[[C0]], %[[C0]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// The matrix is read at a stride, and so is no filter.
func.func @product_with_strided_matrix(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>, %other: tensor<16x8xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(n, o, i, c) -> (n, c, i)>, affine_map<(n, o, i, c) -> (o * 2, c)>, affine_map<(n, o, i, c) -> (n, o, i)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%a, %other : tensor<1x8x3xi32>, tensor<16x8xi32>) outs(%zeros : tensor<1x8x3xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<1x8x3xi32>
  %first = tensor.extract %b[%c0, %c0, %c0] : tensor<1x8x3xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @product_with_strided_matrix(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>,
//  CHECK-SAME:     %[[OTHER:[a-z0-9_]+]]: tensor<16x8xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x3x8xi32>)
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[OTHER]] : tensor<1x3x8xi32>,
//  CHECK-SAME:       tensor<16x8xi32>) outs(%{{[a-z0-9_]+}} : tensor<1x8x3xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[B]][%[[C0]], %[[C0]], %[[C0]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// The matrix mixes positions. Those are no channels, but the channels pass through.
func.func @product_along_positions(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>, %other: tensor<2x3xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %start_empty = tensor.empty() : tensor<1x8x2xi32>
  %start = linalg.fill ins(%c0_i32 : i32) outs(%start_empty : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  %b = linalg.contract indexing_maps = [affine_map<(n, c, o, i) -> (n, c, i)>, affine_map<(n, c, o, i) -> (o, i)>, affine_map<(n, c, o, i) -> (n, c, o)>]
      ins(%a, %other : tensor<1x8x3xi32>, tensor<2x3xi32>) outs(%start : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  %first = tensor.extract %b[%c0, %c0, %c0] : tensor<1x8x2xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @product_along_positions(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>,
//  CHECK-SAME:     %[[OTHER:[a-z0-9_]+]]: tensor<2x3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x3x8xi32>)
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[OTHER]] : tensor<1x3x8xi32>,
//  CHECK-SAME:       tensor<2x3xi32>) outs(%{{[a-z0-9_]+}} : tensor<1x2x8xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[B]][%[[C0]], %[[C0]], %[[C0]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// The axis that was last is the pool's first window, and so holds no channels.
func.func @keeps_pool_along_the_moved_axis(%x: tensor<1x2x2x8xi32>, %window: tensor<2x2xi32>, %init: tensor<1x2x8x1xi32>)
    -> tensor<1x2x8x1xi32> {
  %c0_i32 = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<1x2x8x2xi32>
  %turned = linalg.transpose ins(%x : tensor<1x2x2x8xi32>) outs(%empty : tensor<1x2x8x2xi32>) permutation = [0, 1, 3, 2]
  %padded = tensor.pad %turned low[0, 0, 1, 0] high[0, 0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %c0_i32 : i32
  } : tensor<1x2x8x2xi32> to tensor<1x2x9x2xi32>
  %r = linalg.pooling_nchw_max
      ins(%padded, %window : tensor<1x2x9x2xi32>, tensor<2x2xi32>) outs(%init : tensor<1x2x8x1xi32>) -> tensor<1x2x8x1xi32>
  return %r : tensor<1x2x8x1xi32>
}
// CHECK-LABEL: func.func @keeps_pool_along_the_moved_axis(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x2x8xi32>, %[[WINDOW:[a-z0-9_]+]]: tensor<2x2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<1x2x8x1xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//       CHECK:   %[[TURNED:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<1x2x2x8xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1x2x8x2xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[TURNED]] low[0, 0, 1, 0] high[0, 0, 0, 0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[WINDOW]] : tensor<1x2x9x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[INIT]] : tensor<1x2x8x1xi32>)
//       CHECK:   return %[[R]]

// -----
// The axis that was last now lies between the batch and the window.
func.func @pool_with_one_window(%x: tensor<1x2x8xi32>, %bias: tensor<2xi32>, %window: tensor<2xi32>, %init: tensor<1x8x2xi32>)
    -> tensor<1x8x2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<1x8x2xi32>
  %turned = linalg.generic {indexing_maps = [affine_map<(n, c, i) -> (i)>, affine_map<(n, c, i) -> (n, i, c)>, affine_map<(n, c, i) -> (n, c, i)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%bias, %x : tensor<2xi32>, tensor<1x2x8xi32>) outs(%empty : tensor<1x8x2xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<1x8x2xi32>
  %padded = tensor.pad %turned low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %c0_i32 : i32
  } : tensor<1x8x2xi32> to tensor<1x8x3xi32>
  %r = linalg.pooling_ncw_max
      ins(%padded, %window : tensor<1x8x3xi32>, tensor<2xi32>) outs(%init : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  return %r : tensor<1x8x2xi32>
}
// CHECK-LABEL: func.func @pool_with_one_window(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x8xi32>, %[[BIAS:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[WINDOW:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<1x8x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<1x2x8xi32>
//  CHECK-NEXT:   %[[TURNED:.+]] = linalg.generic {{.+}} ins(%[[BIAS]], %[[X]] : tensor<2xi32>, tensor<1x2x8xi32>)
//  CHECK-SAME:       outs(%[[EMPTY]] : tensor<1x2x8xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i32, %[[IN_1:[a-z0-9_]+]]: i32, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[IN]], %[[IN_1]]
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<1x2x8xi32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[TURNED]] low[0, 1, 0] high[0, 0, 0] {
//  CHECK-NEXT:   ^bb0(%[[ARG4:[a-z0-9_]+]]: index, %[[ARG5:[a-z0-9_]+]]: index, %[[ARG6:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     tensor.yield %[[C0_I32]] : i32
//  CHECK-NEXT:   } : tensor<1x2x8xi32> to tensor<1x3x8xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[WINDOW]] : tensor<1x3x8xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%[[INIT]] : tensor<1x8x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_2:[a-z0-9_]+]]: i32, %[[IN_3:[a-z0-9_]+]]: i32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[MAXSI:.+]] = arith.maxsi %[[OUT_1]], %[[IN_2]]
//  CHECK-NEXT:     linalg.yield %[[MAXSI]] : i32
//  CHECK-NEXT:   } -> tensor<1x8x2xi32>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @keeps_pool_of_a_broadcast(%x: tensor<8xi32>, %window: tensor<2xi32>, %init: tensor<1x8x2xi32>) -> tensor<1x8x2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<1x8x2xi32>
  %spread = linalg.broadcast ins(%x : tensor<8xi32>) outs(%empty : tensor<1x8x2xi32>) dimensions = [0, 2]
  %padded = tensor.pad %spread low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %c0_i32 : i32
  } : tensor<1x8x2xi32> to tensor<1x8x3xi32>
  %r = linalg.pooling_ncw_max
      ins(%padded, %window : tensor<1x8x3xi32>, tensor<2xi32>) outs(%init : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  return %r : tensor<1x8x2xi32>
}
// CHECK-LABEL: func.func @keeps_pool_of_a_broadcast(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<8xi32>, %[[WINDOW:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<1x8x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//       CHECK:   %[[SPREAD:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<8xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1x8x2xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[SPREAD]] low[0, 0, 1] high[0, 0, 0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[WINDOW]] : tensor<1x8x3xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%[[INIT]] : tensor<1x8x2xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_pool_of_an_argument(%x: tensor<1x8x2xi32>, %window: tensor<2xi32>, %init: tensor<1x8x2xi32>)
    -> tensor<1x8x2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %padded = tensor.pad %x low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %c0_i32 : i32
  } : tensor<1x8x2xi32> to tensor<1x8x3xi32>
  %r = linalg.pooling_ncw_max
      ins(%padded, %window : tensor<1x8x3xi32>, tensor<2xi32>) outs(%init : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  return %r : tensor<1x8x2xi32>
}
// CHECK-LABEL: func.func @keeps_pool_of_an_argument(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x8x2xi32>, %[[WINDOW:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<1x8x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 0, 1] high[0, 0, 0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[WINDOW]] : tensor<1x8x3xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%[[INIT]] : tensor<1x8x2xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_pool_of_sums(%x: tensor<1x2x2x8xi32>, %window: tensor<2xi32>, %init: tensor<1x8x2xi32>) -> tensor<1x8x2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %zeros_empty = tensor.empty() : tensor<1x8x2xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  %sums = linalg.generic {indexing_maps = [affine_map<(n, c, i, k) -> (n, i, k, c)>, affine_map<(n, c, i, k) -> (n, c, i)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x : tensor<1x2x2x8xi32>) outs(%zeros : tensor<1x8x2xi32>) {
  ^bb0(%v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<1x8x2xi32>
  %padded = tensor.pad %sums low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %c0_i32 : i32
  } : tensor<1x8x2xi32> to tensor<1x8x3xi32>
  %r = linalg.pooling_ncw_max
      ins(%padded, %window : tensor<1x8x3xi32>, tensor<2xi32>) outs(%init : tensor<1x8x2xi32>) -> tensor<1x8x2xi32>
  return %r : tensor<1x8x2xi32>
}
// CHECK-LABEL: func.func @keeps_pool_of_sums(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x2x8xi32>, %[[WINDOW:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<1x8x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//       CHECK:   %[[SUMS:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<1x2x2x8xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1x8x2xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[SUMS]] low[0, 0, 1] high[0, 0, 0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[WINDOW]] : tensor<1x8x3xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%[[INIT]] : tensor<1x8x2xi32>)
//       CHECK:   return %[[R]]

// -----
// With no pool, nothing says that the moved axis holds channels.
func.func @keeps_padded_transpose(%x: tensor<2x8xi32>, %init: tensor<8x3xi32>) -> tensor<8x3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<8x2xi32>
  %turned = linalg.transpose ins(%x : tensor<2x8xi32>) outs(%empty : tensor<8x2xi32>) permutation = [1, 0]
  %padded = tensor.pad %turned low[0, 1] high[0, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %c0_i32 : i32
  } : tensor<8x2xi32> to tensor<8x3xi32>
  %r = linalg.mul ins(%padded, %padded : tensor<8x3xi32>, tensor<8x3xi32>) outs(%init : tensor<8x3xi32>) -> tensor<8x3xi32>
  return %r : tensor<8x3xi32>
}
// CHECK-LABEL: func.func @keeps_padded_transpose(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x8xi32>, %[[INIT:[a-z0-9_]+]]: tensor<8x3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//       CHECK:   %[[TURNED:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x8xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<8x2xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[TURNED]] low[0, 1] high[0, 0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]] : tensor<8x3xi32>,
//  CHECK-SAME:       tensor<8x3xi32>) outs(%[[INIT]] : tensor<8x3xi32>)
//       CHECK:   return %[[R]]

// -----
// The axis that was last now lies after the window, so the pool has contiguous elements as it is.
func.func @keeps_pool_with_the_moved_axis_inside(%x: tensor<2x2x8xi32>, %window: tensor<2xi32>, %init: tensor<2x8x2xi32>)
    -> tensor<2x8x2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<2x8x2xi32>
  %turned = linalg.transpose ins(%x : tensor<2x2x8xi32>) outs(%empty : tensor<2x8x2xi32>) permutation = [0, 2, 1]
  %padded = tensor.pad %turned low[1, 0, 0] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %c0_i32 : i32
  } : tensor<2x8x2xi32> to tensor<3x8x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, c, n, k) -> (i + k, c, n)>, affine_map<(i, c, n, k) -> (k)>, affine_map<(i, c, n, k) -> (i, c, n)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%padded, %window : tensor<3x8x2xi32>, tensor<2xi32>) outs(%init : tensor<2x8x2xi32>) {
  ^bb0(%v: i32, %unused: i32, %most: i32):
    %m = arith.maxsi %most, %v : i32
    linalg.yield %m : i32
  } -> tensor<2x8x2xi32>
  return %r : tensor<2x8x2xi32>
}
// CHECK-LABEL: func.func @keeps_pool_with_the_moved_axis_inside(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2x8xi32>, %[[WINDOW:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2x8x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//       CHECK:   %[[TURNED:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x2x8xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2x8x2xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[TURNED]] low[1, 0, 0] high[0, 0, 0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[WINDOW]] : tensor<3x8x2xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%[[INIT]] : tensor<2x8x2xi32>)
//       CHECK:   return %[[R]]

// -----
// The scalar is no factor, and so is not taken for the matrix.
func.func @one_tap_with_a_zero_point(%x: tensor<1x2x4xi32>, %w: tensor<8x2x2xi32>, %matrix: tensor<8x8xi32>, %point: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %zeros_empty = tensor.empty() : tensor<1x8x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %a = linalg.conv_1d_ncw_fcw
      ins(%x, %w : tensor<1x2x4xi32>, tensor<8x2x2xi32>) outs(%zeros : tensor<1x8x3xi32>) -> tensor<1x8x3xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(n, o, i, c) -> (n, c, i)>, affine_map<(n, o, i, c) -> (o, c)>, affine_map<(n, o, i, c) -> ()>, affine_map<(n, o, i, c) -> (n, o, i)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%a, %matrix, %point : tensor<1x8x3xi32>, tensor<8x8xi32>, i32) outs(%zeros : tensor<1x8x3xi32>) {
  ^bb0(%u: i32, %v: i32, %z: i32, %sum: i32):
    %d = arith.subi %u, %z : i32
    %p = arith.muli %d, %v : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<1x8x3xi32>
  %first = tensor.extract %b[%c0, %c0, %c0] : tensor<1x8x3xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @one_tap_with_a_zero_point(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x2x4xi32>, %[[W:[a-z0-9_]+]]: tensor<8x2x2xi32>,
//  CHECK-SAME:     %[[MATRIX:[a-z0-9_]+]]: tensor<8x8xi32>, %[[POINT:[a-z0-9_]+]]: i32)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<1x2x4xi32>, tensor<8x2x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1x3x8xi32>)
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[MATRIX]], %[[POINT]]
//  CHECK-SAME:       : tensor<1x3x8xi32>, tensor<8x8xi32>, i32) outs(%{{[a-z0-9_]+}} : tensor<1x3x8xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[B]][%{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}]
//  CHECK-NEXT:   return %[[EXTRACTED]]
