// RUN: tensorc-opt --split-input-file --generalize-named-ops --separate-pools --mlir-print-local-scope %s | filecheck %s

// The first pass widens and starts from the identity, and only the second takes the init.
func.func @overlapping(%x: tensor<2x9x7xi8>, %window: tensor<3x4xi8>, %init: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w, i, j) -> (c, h * 2 + i * 2, w + j)>, affine_map<(c, h, w, i, j) -> (i, j)>,
      affine_map<(c, h, w, i, j) -> (c, h, w)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %window : tensor<2x9x7xi8>, tensor<3x4xi8>) outs(%init : tensor<2x3x4xi32>) {
  ^bb0(%pixel: i8, %unused: i8, %total: i32):
    %wide = arith.extsi %pixel : i8 to i32
    %larger = arith.maxsi %wide, %total : i32
    linalg.yield %larger : i32
  } -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}
// CHECK-LABEL: func @overlapping(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x9x7xi8>, %{{.+}}: tensor<3x4xi8>, %[[INIT:.+]]: tensor<2x3x4xi32>
//       CHECK:   %[[LEAST:.+]] = arith.constant -2147483648 : i32
//       CHECK:   %[[START:.+]] = linalg.fill ins(%[[LEAST]] : i32) outs(%{{.+}} : tensor<2x3x7xi32>)
//       CHECK:   %[[ROWS:.+]] = linalg.generic {{.+}} -> (d0, d1 * 2 + d3 * 2, d2)>, {{.+}} -> (d3)>, {{.+}} -> (d0, d1, d2)>]
//  CHECK-SAME:     ["parallel", "parallel", "parallel", "reduction"]} ins(%[[X]], %{{.+}} : tensor<2x9x7xi8>, tensor<3xi32>) outs(%[[START]] :
//  CHECK-NEXT:   ^bb0(%[[PIXEL:[^:]+]]: i8, %{{.+}}: i32, %[[TOTAL:.+]]: i32):
//  CHECK-NEXT:     %[[WIDE:.+]] = arith.extsi %[[PIXEL]]
//  CHECK-NEXT:     %[[LARGER:.+]] = arith.maxsi %[[WIDE]], %[[TOTAL]]
//  CHECK-NEXT:     linalg.yield %[[LARGER]]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} -> (d0, d1, d2 + d3)>, {{.+}} -> (d3)>, {{.+}} -> (d0, d1, d2)>]
//  CHECK-SAME:     ["parallel", "parallel", "parallel", "reduction"]} ins(%[[ROWS]], %{{.+}} : tensor<2x3x7xi32>, tensor<4xi32>) outs(%[[INIT]] :
//  CHECK-NEXT:   ^bb0(%[[PART:[^:]+]]: i32, %{{.+}}: i32, %[[TOTAL:.+]]: i32):
//  CHECK-NEXT:     arith.maxsi %[[TOTAL]], %[[PART]]
//       CHECK:   return %[[R]]

// -----
// A stride along the last axis makes each tap cost a shuffle, so the same windows gain only with their channels first.
func.func @layouts(%first: tensor<1x2x9x9xf32>, %last: tensor<1x9x9x2xf32>, %window: tensor<3x3xf32>, %a: tensor<1x2x4x4xf32>, %b: tensor<1x4x4x2xf32>)
    -> (tensor<1x2x4x4xf32>, tensor<1x4x4x2xf32>) {
  %r = linalg.pooling_nchw_sum {strides = dense<2> : vector<2xi64>} ins(%first, %window : tensor<1x2x9x9xf32>, tensor<3x3xf32>)
      outs(%a : tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32>
  // expected-decline {{the windows overlap too little}}
  %s = linalg.pooling_nhwc_sum {strides = dense<2> : vector<2xi64>} ins(%last, %window : tensor<1x9x9x2xf32>, tensor<3x3xf32>)
      outs(%b : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  return %r, %s : tensor<1x2x4x4xf32>, tensor<1x4x4x2xf32>
}
// CHECK-LABEL: func @layouts(
//       CHECK:   arith.constant -0.000000e+00 : f32
//       CHECK:   linalg.generic {{.+}} : tensor<1x2x9x9xf32>, tensor<3xf32>) outs(%{{.+}} : tensor<1x2x4x9xf32>)
//       CHECK:   linalg.generic {{.+}} : tensor<1x2x4x9xf32>, tensor<3xf32>) outs(%{{.+}} : tensor<1x2x4x4xf32>)
//       CHECK:   linalg.generic {{.+}} : tensor<1x9x9x2xf32>, tensor<3x3xf32>)

// -----
// Four windows of 3 by 3 take 36 loads either way, and five take one less in two passes.
func.func @breaks_even(%x: tensor<1x3x6x1xf32>, %y: tensor<1x3x7x1xf32>, %window: tensor<3x3xf32>, %a: tensor<1x1x4x1xf32>, %b: tensor<1x1x5x1xf32>)
    -> (tensor<1x1x4x1xf32>, tensor<1x1x5x1xf32>) {
  %r = linalg.pooling_nhwc_max ins(%x, %window : tensor<1x3x6x1xf32>, tensor<3x3xf32>) outs(%a : tensor<1x1x4x1xf32>) -> tensor<1x1x4x1xf32>
  %s = linalg.pooling_nhwc_max ins(%y, %window : tensor<1x3x7x1xf32>, tensor<3x3xf32>) outs(%b : tensor<1x1x5x1xf32>) -> tensor<1x1x5x1xf32>
  return %r, %s : tensor<1x1x4x1xf32>, tensor<1x1x5x1xf32>
}
// CHECK-LABEL: func @breaks_even(
//       CHECK:   linalg.generic {{.+}} : tensor<1x3x6x1xf32>, tensor<3x3xf32>)
//       CHECK:   linalg.generic {{.+}} : tensor<1x3x7x1xf32>, tensor<3xf32>)

// -----
func.func @three_axes(%x: tensor<1x3x9x9x1xf32>, %window: tensor<3x3x3xf32>, %init: tensor<1x1x7x7x1xf32>) -> tensor<1x1x7x7x1xf32> {
  %r = linalg.pooling_ndhwc_min ins(%x, %window : tensor<1x3x9x9x1xf32>, tensor<3x3x3xf32>) outs(%init : tensor<1x1x7x7x1xf32>) -> tensor<1x1x7x7x1xf32>
  return %r : tensor<1x1x7x7x1xf32>
}
// CHECK-LABEL: func @three_axes(
//       CHECK:   linalg.generic {{.+}} outs(%{{.+}} : tensor<1x1x9x9x1xf32>)
//       CHECK:   linalg.generic {{.+}} outs(%{{.+}} : tensor<1x1x7x9x1xf32>)
//       CHECK:   linalg.generic {{.+}} outs(%{{.+}} : tensor<1x1x7x7x1xf32>)

// -----
#image = affine_map<(h, w, i, j) -> (h + i, w + j)>
#window = affine_map<(h, w, i, j) -> (i, j)>
#result = affine_map<(h, w, i, j) -> (h, w)>
#pool = {indexing_maps = [#image, #window, #result], iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
!image = tensor<9x9xi32>
!window = tensor<3x3xi32>
!result = tensor<7x7xi32>
func.func @stay_whole(%x: !image, %window: !window, %open: tensor<?x3xi32>, %init: !result, %table: tensor<4xi32>) -> !result {
  // expected-decline {{the op is not a pool along several axes}}
  %filtered = linalg.conv_2d ins(%x, %window : !image, !window) outs(%init : !result) -> !result
  // expected-decline {{the op is not a pool along several axes}}
  %ordered = linalg.generic #pool ins(%x, %window : !image, !window) outs(%filtered : !result) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.subi %pixel, %total : i32
    linalg.yield %next : i32
  } -> !result
  // expected-decline {{the op is not a pool along several axes}}
  %indexed = linalg.generic #pool ins(%x, %window : !image, !window) outs(%ordered : !result) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %j = linalg.index 3 : index
    %tap = arith.index_cast %j : index to i32
    %term = arith.muli %pixel, %tap : i32
    %next = arith.maxsi %term, %total : i32
    linalg.yield %next : i32
  } -> !result
  // expected-decline {{the body may fail}}
  %looked_up = linalg.generic #pool ins(%x, %window : !image, !window) outs(%indexed : !result) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %at = arith.index_cast %pixel : i32 to index
    %term = tensor.extract %table[%at] : tensor<4xi32>
    %next = arith.addi %term, %total : i32
    linalg.yield %next : i32
  } -> !result
  // expected-decline {{its window an unknown size}}
  %unknown = linalg.generic #pool ins(%x, %open : !image, tensor<?x3xi32>) outs(%looked_up : !result) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> !result
  // expected-decline {{the pool has a schedule}}
  %tuned = linalg.generic #pool ins(%x, %window : !image, !window) outs(%unknown : !result) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> !result
  return %tuned : !result
}
//   CHECK-LABEL: func @stay_whole(
// CHECK-COUNT-6:   linalg.generic {{.+}} -> (d0 + d2, d1 + d3)>

// -----
// Two positions in one index, or two taps, are no window.
func.func @no_windows(%x: tensor<13x5xi32>, %window: tensor<3x3xi32>, %init: tensor<7x7xi32>) -> tensor<7x7xi32> {
  // expected-decline {{the op is not a pool along several axes}}
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (h + w, i + j)>, affine_map<(h, w, i, j) -> (i, j)>, affine_map<(h, w, i, j) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%x, %window : tensor<13x5xi32>, tensor<3x3xi32>) outs(%init : tensor<7x7xi32>) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> tensor<7x7xi32>
  return %r : tensor<7x7xi32>
}
// CHECK-LABEL: func @no_windows(
//       CHECK:   linalg.generic {{.+}} -> (d0 + d1, d2 + d3)>

// -----
// An index that is not linear is no window.
func.func @taps_that_repeat(%x: tensor<9x9xi32>, %window: tensor<3x3xi32>, %init: tensor<7x7xi32>) -> tensor<7x7xi32> {
  // expected-decline {{the op is not a pool along several axes}}
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (h + i floordiv 2, w + j)>, affine_map<(h, w, i, j) -> (i, j)>, affine_map<(h, w, i, j) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%x, %window : tensor<9x9xi32>, tensor<3x3xi32>) outs(%init : tensor<7x7xi32>) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> tensor<7x7xi32>
  return %r : tensor<7x7xi32>
}
// CHECK-LABEL: func @taps_that_repeat(
//       CHECK:   linalg.generic {{.+}} : tensor<9x9xi32>, tensor<3x3xi32>)

// -----
// Nor is one with two positions.
func.func @sheared(%x: tensor<10x9xi32>, %window: tensor<3x3xi32>, %init: tensor<2x7x7xi32>) -> tensor<2x7x7xi32> {
  // expected-decline {{the op is not a pool along several axes}}
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w, i, j) -> (h + c + i, w + j)>, affine_map<(c, h, w, i, j) -> (i, j)>, affine_map<(c, h, w, i, j) -> (c, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%x, %window : tensor<10x9xi32>, tensor<3x3xi32>) outs(%init : tensor<2x7x7xi32>) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> tensor<2x7x7xi32>
  return %r : tensor<2x7x7xi32>
}
// CHECK-LABEL: func @sheared(
//       CHECK:   linalg.generic {{.+}} : tensor<10x9xi32>, tensor<3x3xi32>)

// -----
// The first pass would pool the planes that are not read.
func.func @one_plane(%x: tensor<2x9x9xi32>, %window: tensor<3x3xi32>, %init: tensor<7x7xi32>) -> tensor<7x7xi32> {
  // expected-decline {{the op is not a pool along several axes}}
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (1, h + i, w + j)>, affine_map<(h, w, i, j) -> (i, j)>, affine_map<(h, w, i, j) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%x, %window : tensor<2x9x9xi32>, tensor<3x3xi32>) outs(%init : tensor<7x7xi32>) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> tensor<7x7xi32>
  return %r : tensor<7x7xi32>
}
// CHECK-LABEL: func @one_plane(
//       CHECK:   linalg.generic {{.+}} : tensor<2x9x9xi32>, tensor<3x3xi32>)

// -----
// One loop is no axis of the image.
func.func @broadcast(%x: tensor<9x9xi32>, %window: tensor<3x3xi32>, %init: tensor<2x7x7xi32>) -> tensor<2x7x7xi32> {
  // expected-decline {{the op is not a pool along several axes}}
  %r = linalg.generic {indexing_maps = [affine_map<(c, h, w, i, j) -> (h + i, w + j)>, affine_map<(c, h, w, i, j) -> (i, j)>, affine_map<(c, h, w, i, j) -> (c, h, w)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%x, %window : tensor<9x9xi32>, tensor<3x3xi32>) outs(%init : tensor<2x7x7xi32>) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> tensor<2x7x7xi32>
  return %r : tensor<2x7x7xi32>
}
// CHECK-LABEL: func @broadcast(
//       CHECK:   linalg.generic {{.+}} : tensor<9x9xi32>, tensor<3x3xi32>)

// -----
// The columns ahead of the first window cost nothing.
func.func @offset(%x: tensor<3x10xi32>, %window: tensor<3x3xi32>, %init: tensor<1x5xi32>) -> tensor<1x5xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (h + i, w + j + 3)>, affine_map<(h, w, i, j) -> (i, j)>, affine_map<(h, w, i, j) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%x, %window : tensor<3x10xi32>, tensor<3x3xi32>) outs(%init : tensor<1x5xi32>) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> tensor<1x5xi32>
  return %r : tensor<1x5xi32>
}
// CHECK-LABEL: func @offset(
//       CHECK:   linalg.generic {{.+}} : tensor<3x10xi32>, tensor<3xi32>)

// -----
// That is 21 loads for 24.
func.func @one_strided_window(%x: tensor<4x3xi32>, %window: tensor<4x3xi32>, %init: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (h + i, w * 2 + j)>, affine_map<(h, w, i, j) -> (i, j)>, affine_map<(h, w, i, j) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%x, %window : tensor<4x3xi32>, tensor<4x3xi32>) outs(%init : tensor<1x1xi32>) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
// CHECK-LABEL: func @one_strided_window(
//       CHECK:   linalg.generic {{.+}} : tensor<4x3xi32>, tensor<4xi32>)

// -----
func.func @two_results(%x: tensor<9x9xi32>, %window: tensor<3x3xi32>, %init: tensor<7x7xi32>) -> (tensor<7x7xi32>, tensor<7x7xi32>) {
  // expected-decline {{the op is not a pool along several axes}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (h + i, w + j)>, affine_map<(h, w, i, j) -> (i, j)>, affine_map<(h, w, i, j) -> (h, w)>, affine_map<(h, w, i, j) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%x, %window : tensor<9x9xi32>, tensor<3x3xi32>) outs(%init, %init : tensor<7x7xi32>, tensor<7x7xi32>) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32, %most: i32):
    %next = arith.addi %pixel, %total : i32
    %larger = arith.maxsi %pixel, %most : i32
    linalg.yield %next, %larger : i32, i32
  } -> (tensor<7x7xi32>, tensor<7x7xi32>)
  return %r#0, %r#1 : tensor<7x7xi32>, tensor<7x7xi32>
}
// CHECK-LABEL: func @two_results(
//  CHECK-NEXT:   :2 = linalg.generic {{.+}} -> (d0 + d2, d1 + d3)>

// -----
func.func @buffers(%x: memref<9x9xi32>, %window: memref<3x3xi32>, %out: memref<7x7xi32>) {
  // expected-decline {{the op is not a pool along several axes}}
  linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (h + i, w + j)>, affine_map<(h, w, i, j) -> (i, j)>, affine_map<(h, w, i, j) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%x, %window : memref<9x9xi32>, memref<3x3xi32>) outs(%out : memref<7x7xi32>) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  }
  return
}
// CHECK-LABEL: func @buffers(
//  CHECK-NEXT:   linalg.generic {{.+}} -> (d0 + d2, d1 + d3)>

// -----
// With no columns the op reads nothing, so it is valid with rows that end after the image or start before it.
#window = affine_map<(h, w, i, j) -> (i, j)>
#result = affine_map<(h, w, i, j) -> (h, w)>
!image = tensor<?x?xi32>
func.func @perhaps_no_columns(%window: tensor<4x3xi32>) -> (!image, !image, !image) {
  %rows = util.unfoldable_constant 2 : index
  %columns = util.unfoldable_constant 0 : index
  %height = affine.apply affine_map<(d0) -> (d0 * 2 + 9)>(%rows)
  %width = affine.apply affine_map<(d0) -> (d0 + 2)>(%columns)
  %one = arith.constant 1 : i32
  %x = tensor.splat %one[%height, %width] : !image
  %init = tensor.empty(%rows, %columns) : !image
  %fits = linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (h * 2 + i * 3 + 1, w + j)>, #window, #result], iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %window : !image, tensor<4x3xi32>) outs(%init : !image) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> !image
  // expected-decline {{an empty result may have more rows than its image}}
  %after = linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (h * 2 + i * 3 + 2, w + j)>, #window, #result], iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %window : !image, tensor<4x3xi32>) outs(%init : !image) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> !image
  %before = linalg.generic {indexing_maps = [affine_map<(h, w, i, j) -> (h * 2 + i - 1, w + j)>, #window, #result], iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %window : !image, tensor<4x3xi32>) outs(%init : !image) {
  ^bb0(%pixel: i32, %unused: i32, %total: i32):
    %next = arith.addi %pixel, %total : i32
    linalg.yield %next : i32
  } -> !image
  return %fits, %after, %before : !image, !image, !image
}
// CHECK-LABEL: func @perhaps_no_columns(
//       CHECK:   linalg.generic {{.+}} -> (d0 * 2 + d2 * 3 + 1, d1)>
//       CHECK:   linalg.generic {{.+}} -> (d0 * 2 + d2 * 3 + 2, d1 + d3)>
//       CHECK:   linalg.generic {{.+}} -> (d0 * 2 + d2 - 1, d1 + d3)>

// -----
// One later axis that may be empty is enough. Where just the first may be, the op's own promise holds for it.
func.func @one_axis_may_be_empty(%x: tensor<1x?x9x?x1xf32>, %y: tensor<1x?x9x1xf32>, %a: tensor<1x?x7x?x1xf32>, %b: tensor<1x?x7x1xf32>)
    -> (tensor<1x?x7x?x1xf32>, tensor<1x?x7x1xf32>) {
  %cube = tensor.empty() : tensor<3x3x3xf32>
  %square = tensor.empty() : tensor<3x3xf32>
  %r = linalg.pooling_ndhwc_max ins(%x, %cube : tensor<1x?x9x?x1xf32>, tensor<3x3x3xf32>) outs(%a : tensor<1x?x7x?x1xf32>) -> tensor<1x?x7x?x1xf32>
  %s = linalg.pooling_nhwc_max ins(%y, %square : tensor<1x?x9x1xf32>, tensor<3x3xf32>) outs(%b : tensor<1x?x7x1xf32>) -> tensor<1x?x7x1xf32>
  return %r, %s : tensor<1x?x7x?x1xf32>, tensor<1x?x7x1xf32>
}
// CHECK-LABEL: func @one_axis_may_be_empty(
//       CHECK:   linalg.generic {{.+}} : tensor<1x?x9x?x1xf32>, tensor<3x3x3xf32>)
//       CHECK:   linalg.generic {{.+}} : tensor<1x?x9x1xf32>, tensor<3xf32>)
