// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills --record-target=cpu=znver5 --form-dot-products %s | filecheck %s

// Shifting a factor takes the sums of the other, so the larger one is shifted.
func.func @sums_smaller_left_factor(%a: tensor<1x4xi8>, %b: tensor<4x3xi8>, %init: tensor<1x3xi32>) -> tensor<1x3xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<1x4xi8>, tensor<4x3xi8>) outs(%init : tensor<1x3xi32>) -> tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}
// CHECK-LABEL: func.func @sums_smaller_left_factor(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<1x4xi8>, %[[B:[a-z0-9_]+]]: tensor<4x3xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<1x3xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : tensor<1x4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] : tensor<1x4xi8>,
//  CHECK-SAME:       tensor<1x4xi8>, tensor<1x4xi8>, tensor<1x4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1x1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]], %[[B]], %[[B]] : tensor<4x3xi8>,
//  CHECK-SAME:       tensor<4x3xi8>, tensor<4x3xi8>, tensor<4x3xi8>) outs(%{{[a-z0-9_]+}} : tensor<1x3xi32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_1]], %[[GENERIC_2]] : tensor<1x1xi32>,
//  CHECK-SAME:       tensor<1x3xi32>) outs(%[[INIT]] : tensor<1x3xi32>)
//       CHECK:   %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_3]], %[[GENERIC]] : tensor<1x3xi32>,
//  CHECK-SAME:       tensor<1xi32>) outs(%{{[a-z0-9_]+}} : tensor<1x3xi32>)
//       CHECK:   return %[[GENERIC_4]]

// -----
func.func @sums_smaller_right_factor(%a: tensor<3x4xi8>, %b: tensor<4x1xi8>, %init: tensor<3x1xi32>) -> tensor<3x1xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<3x4xi8>, tensor<4x1xi8>) outs(%init : tensor<3x1xi32>) -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}
// CHECK-LABEL: func.func @sums_smaller_right_factor(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3x4xi8>, %[[B:[a-z0-9_]+]]: tensor<4x1xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<3x1xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[B]] : tensor<4x1xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] : tensor<3x4xi8>,
//  CHECK-SAME:       tensor<3x4xi8>, tensor<3x4xi8>, tensor<3x4xi8>) outs(%{{[a-z0-9_]+}} : tensor<3x1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]], %[[B]], %[[B]] : tensor<4x1xi8>,
//  CHECK-SAME:       tensor<4x1xi8>, tensor<4x1xi8>, tensor<4x1xi8>) outs(%{{[a-z0-9_]+}} : tensor<1x1xi32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_1]], %[[GENERIC_2]] : tensor<3x1xi32>,
//  CHECK-SAME:       tensor<1x1xi32>) outs(%[[INIT]] : tensor<3x1xi32>)
//       CHECK:   %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_3]], %[[GENERIC]] : tensor<3x1xi32>,
//  CHECK-SAME:       tensor<1xi32>) outs(%{{[a-z0-9_]+}} : tensor<3x1xi32>)
//       CHECK:   return %[[GENERIC_4]]

// -----
// Both factors are summed anyway, so the smaller one is shifted.
func.func @shifts_smaller_right_factor(%a: tensor<3x4xi8>, %b: tensor<4x1xi8>, %p: i32, %q: i32, %init: tensor<3x1xi32>)
    -> tensor<3x1xi32> {
  %r = linalg.quantized_matmul
      ins(%a, %b, %p, %q : tensor<3x4xi8>, tensor<4x1xi8>, i32, i32) outs(%init : tensor<3x1xi32>) -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}
// CHECK-LABEL: func.func @shifts_smaller_right_factor(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3x4xi8>, %[[B:[a-z0-9_]+]]: tensor<4x1xi8>, %[[P:[a-z0-9_]+]]: i32,
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i32, %[[INIT:[a-z0-9_]+]]: tensor<3x1xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[B]] : tensor<4x1xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[A]] : tensor<3x4xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<3xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] : tensor<3x4xi8>,
//  CHECK-SAME:       tensor<3x4xi8>, tensor<3x4xi8>, tensor<3x4xi8>) outs(%{{[a-z0-9_]+}} : tensor<3x1xi32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]], %[[B]], %[[B]] : tensor<4x1xi8>,
//  CHECK-SAME:       tensor<4x1xi8>, tensor<4x1xi8>, tensor<4x1xi8>) outs(%{{[a-z0-9_]+}} : tensor<1x1xi32>)
//       CHECK:   %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_2]], %[[GENERIC_3]] : tensor<3x1xi32>,
//  CHECK-SAME:       tensor<1x1xi32>) outs(%[[INIT]] : tensor<3x1xi32>)
//       CHECK:     packed.dot si8 %{{[a-z0-9_]+}}, ui8 %{{[a-z0-9_]+}}
//       CHECK:   %[[GENERIC_5:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_4]], %[[P]], %[[Q]], %[[GENERIC]],
//  CHECK-SAME:       %[[GENERIC_1]] : tensor<3x1xi32>, i32, i32, tensor<1xi32>, tensor<3xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<3x1xi32>)
//       CHECK:   return %[[GENERIC_5]]

// -----
func.func @shifts_smaller_left_factor(%a: tensor<1x4xi8>, %b: tensor<4x3xi8>, %p: i32, %q: i32, %init: tensor<1x3xi32>)
    -> tensor<1x3xi32> {
  %r = linalg.quantized_matmul
      ins(%a, %b, %p, %q : tensor<1x4xi8>, tensor<4x3xi8>, i32, i32) outs(%init : tensor<1x3xi32>) -> tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}
// CHECK-LABEL: func.func @shifts_smaller_left_factor(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<1x4xi8>, %[[B:[a-z0-9_]+]]: tensor<4x3xi8>, %[[P:[a-z0-9_]+]]: i32,
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: i32, %[[INIT:[a-z0-9_]+]]: tensor<1x3xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[B]] : tensor<4x3xi8>) outs(%{{[a-z0-9_]+}} : tensor<3xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[A]] : tensor<1x4xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] : tensor<1x4xi8>,
//  CHECK-SAME:       tensor<1x4xi8>, tensor<1x4xi8>, tensor<1x4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1x1xi32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]], %[[B]], %[[B]] : tensor<4x3xi8>,
//  CHECK-SAME:       tensor<4x3xi8>, tensor<4x3xi8>, tensor<4x3xi8>) outs(%{{[a-z0-9_]+}} : tensor<1x3xi32>)
//       CHECK:   %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_2]], %[[GENERIC_3]] : tensor<1x1xi32>,
//  CHECK-SAME:       tensor<1x3xi32>) outs(%[[INIT]] : tensor<1x3xi32>)
//       CHECK:     packed.dot ui8 %{{[a-z0-9_]+}}, si8 %{{[a-z0-9_]+}}
//       CHECK:   %[[GENERIC_5:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_4]], %[[P]], %[[Q]], %[[GENERIC]],
//  CHECK-SAME:       %[[GENERIC_1]] : tensor<1x3xi32>, i32, i32, tensor<3xi32>, tensor<1xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1x3xi32>)
//       CHECK:   return %[[GENERIC_5]]

// -----
// Only the left factor is a byte, so both become pairs.
func.func @byte_and_short(%a: tensor<2xi8>, %b: tensor<2xi16>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.dot ins(%a, %b : tensor<2xi8>, tensor<2xi16>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @byte_and_short(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2xi8>, %[[B:[a-z0-9_]+]]: tensor<2xi16>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<2xi8>, tensor<2xi8>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]] : tensor<2xi16>, tensor<2xi16>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<1xi32>,
//  CHECK-SAME:       tensor<1xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:     packed.dot si16 %{{[a-z0-9_]+}}, si16 %{{[a-z0-9_]+}}
//       CHECK:   return %[[GENERIC_2]]

// -----
// The zero point of the filter takes the sum of each window of the image.
func.func @sums_of_windows(%x: tensor<3x4xi8>, %w: tensor<2x4xi8>, %point: i32, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k, c) -> (i + k, c)>, affine_map<(i, k, c) -> (k, c)>, affine_map<(i, k, c) -> (i)>],
      iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%x, %w : tensor<3x4xi8>, tensor<2x4xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %sum: i32):
    %lhs = arith.extui %a : i8 to i32
    %wide = arith.extsi %b : i8 to i32
    %rhs = arith.subi %wide, %point : i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @sums_of_windows(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x4xi8>, %[[W:[a-z0-9_]+]]: tensor<2x4xi8>,
//  CHECK-SAME:     %[[POINT:[a-z0-9_]+]]: i32, %[[INIT:[a-z0-9_]+]]: tensor<2xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %{{[a-z0-9_]+}} : tensor<3x4xi8>, tensor<2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]], %[[X]], %[[X]] : tensor<3x4xi8>,
//  CHECK-SAME:       tensor<3x4xi8>, tensor<3x4xi8>, tensor<3x4xi8>) outs(%{{[a-z0-9_]+}} : tensor<3x1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[W]], %[[W]], %[[W]], %[[W]] : tensor<2x4xi8>,
//  CHECK-SAME:       tensor<2x4xi8>, tensor<2x4xi8>, tensor<2x4xi8>) outs(%{{[a-z0-9_]+}} : tensor<2x1xi32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_1]], %[[GENERIC_2]] : tensor<3x1xi32>,
//  CHECK-SAME:       tensor<2x1xi32>) outs(%[[INIT]] : tensor<2xi32>)
//       CHECK:   %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_3]], %[[GENERIC]] : tensor<2xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   return %[[GENERIC_4]]

// -----
// Four terms fill a word, and five fill two badly.
func.func @groups_the_loop_that_fills_its_words(%a: tensor<4x5xi8>, %b: tensor<4x5xi8>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%a, %b : tensor<4x5xi8>, tensor<4x5xi8>) outs(%init : tensor<i32>) attrs = {tag} {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %lhs = arith.extui %x : i8 to i32
    %rhs = arith.extsi %y : i8 to i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @groups_the_loop_that_fills_its_words(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4x5xi8>, %[[B:[a-z0-9_]+]]: tensor<4x5xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] : tensor<4x5xi8>,
//  CHECK-SAME:       tensor<4x5xi8>, tensor<4x5xi8>, tensor<4x5xi8>) outs(%{{[a-z0-9_]+}} : tensor<1x5xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]], %[[B]], %[[B]] : tensor<4x5xi8>,
//  CHECK-SAME:       tensor<4x5xi8>, tensor<4x5xi8>, tensor<4x5xi8>) outs(%{{[a-z0-9_]+}} : tensor<1x5xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<1x5xi32>,
//  CHECK-SAME:       tensor<1x5xi32>) outs(%[[INIT]] : tensor<i32>) attrs =  {tag}
//       CHECK:   return %[[GENERIC_2]]

// -----
func.func @keeps_diagonal_factor(%a: tensor<4x4xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  // expected-decline {{no reduction loop of some length is an axis of both inputs}}
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k, k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %b : tensor<4x4xi8>, tensor<4xi8>) outs(%init : tensor<i32>) {
  ^bb0(%lhs: i8, %rhs: i8, %total: i32):
    %wide_lhs = arith.extsi %lhs : i8 to i32
    %wide_rhs = arith.extsi %rhs : i8 to i32
    %product = arith.muli %wide_lhs, %wide_rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_diagonal_factor(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4x4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : tensor<4x4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
// The words would leave the window without its extent.
func.func @keeps_window_that_only_a_shape_gives(%x: tensor<3x4xi8>, %w: tensor<4xi8>, %shape: tensor<2xi8>, %init: tensor<2xi32>)
    -> tensor<2xi32> {
  // expected-decline {{no reduction loop of some length is an axis of both inputs}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k, c) -> (i + k, c)>, affine_map<(i, k, c) -> (c)>, affine_map<(i, k, c) -> (k)>, affine_map<(i, k, c) -> (i)>],
      iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%x, %w, %shape : tensor<3x4xi8>, tensor<4xi8>, tensor<2xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%lhs: i8, %rhs: i8, %unused: i8, %total: i32):
    %wide_lhs = arith.extsi %lhs : i8 to i32
    %wide_rhs = arith.extsi %rhs : i8 to i32
    %product = arith.muli %wide_lhs, %wide_rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_window_that_only_a_shape_gives(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x4xi8>, %[[W:[a-z0-9_]+]]: tensor<4xi8>,
//  CHECK-SAME:     %[[SHAPE:[a-z0-9_]+]]: tensor<2xi8>, %[[INIT:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]], %[[SHAPE]] : tensor<3x4xi8>,
//  CHECK-SAME:       tensor<4xi8>, tensor<2xi8>) outs(%[[INIT]] : tensor<2xi32>)
//       CHECK:   return %[[R]]

// -----
// The spare half of the last word is a zero.
func.func @odd_number_of_floats(%a: tensor<3xbf16>, %b: tensor<3xbf16>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %b : tensor<3xbf16>, tensor<3xbf16>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @odd_number_of_floats(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3xbf16>, %[[B:[a-z0-9_]+]]: tensor<3xbf16>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : bf16
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[A]] low[0] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     tensor.yield %[[CST]] : bf16
//  CHECK-NEXT:   } : tensor<3xbf16> to tensor<4xbf16>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]] : tensor<4xbf16>,
//  CHECK-SAME:       tensor<4xbf16>) outs(%{{[a-z0-9_]+}} : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: bf16, %[[IN_1:[a-z0-9_]+]]: bf16, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN:.+]] = packed.join %[[IN]], %[[IN_1]] : bf16, bf16 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 0.000000e+00 : bf16
//  CHECK-NEXT:   %[[PADDED_1:.+]] = tensor.pad %[[B]] low[0] high[1] {
//  CHECK-NEXT:   ^bb0(%[[ARG3_1:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     tensor.yield %[[CST_1]] : bf16
//  CHECK-NEXT:   } : tensor<3xbf16> to tensor<4xbf16>
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[PADDED_1]], %[[PADDED_1]] : tensor<4xbf16>,
//  CHECK-SAME:       tensor<4xbf16>) outs(%{{[a-z0-9_]+}} : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_2:[a-z0-9_]+]]: bf16, %[[IN_3:[a-z0-9_]+]]: bf16, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[JOIN_1:.+]] = packed.join %[[IN_2]], %[[IN_3]] : bf16, bf16 to i32
//  CHECK-NEXT:     linalg.yield %[[JOIN_1]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<2xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%[[INIT]] : tensor<f32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_4:[a-z0-9_]+]]: i32, %[[IN_5:[a-z0-9_]+]]: i32, %[[OUT_2:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[DOT:.+]] = packed.dot bf16 %[[IN_4]], bf16 %[[IN_5]] : i32, i32 to f32
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[OUT_2]], %[[DOT]]
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:   } -> tensor<f32>
//  CHECK-NEXT:   return %[[GENERIC_2]]

// -----
func.func @keeps_sums_in_f64(%a: tensor<2xbf16>, %b: tensor<2xbf16>, %init: tensor<f64>) -> tensor<f64> {
  // expected-decline {{the sums need more than 32 bits}}
  %r = linalg.dot ins(%a, %b : tensor<2xbf16>, tensor<2xbf16>) outs(%init : tensor<f64>) -> tensor<f64>
  return %r : tensor<f64>
}
// CHECK-LABEL: func.func @keeps_sums_in_f64(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2xbf16>, %[[B:[a-z0-9_]+]]: tensor<2xbf16>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<f64>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : tensor<2xbf16>, tensor<2xbf16>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<f64>)
//       CHECK:   return %[[R]]

// -----
// 2^15 products of two bytes fit in 31 bits.
func.func @most_terms_of_a_wide_sum(%init: tensor<i64>) -> (tensor<i64>, tensor<i64>) {
  %minus_128_i8 = arith.constant -128 : i8
  %fits_empty = tensor.empty() : tensor<32768xi8>
  %fits = linalg.fill ins(%minus_128_i8 : i8) outs(%fits_empty : tensor<32768xi8>) -> tensor<32768xi8>
  %longer_empty = tensor.empty() : tensor<32769xi8>
  %longer = linalg.fill ins(%minus_128_i8 : i8) outs(%longer_empty : tensor<32769xi8>) -> tensor<32769xi8>
  %a = linalg.dot ins(%fits, %fits : tensor<32768xi8>, tensor<32768xi8>) outs(%init : tensor<i64>) -> tensor<i64>
  // expected-decline {{the sums need more than 32 bits}}
  %b = linalg.dot ins(%longer, %longer : tensor<32769xi8>, tensor<32769xi8>) outs(%init : tensor<i64>) -> tensor<i64>
  return %a, %b : tensor<i64>, tensor<i64>
}
// CHECK-LABEL: func.func @most_terms_of_a_wide_sum(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i64>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9_]+}} : tensor<32768xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<32768xi8>, tensor<32768xi8>, tensor<32768xi8>, tensor<32768xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<8192xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<32768xi8>, tensor<32768xi8>, tensor<32768xi8>, tensor<32768xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<8192xi32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_1]], %[[GENERIC_2]] : tensor<8192xi32>,
//  CHECK-SAME:       tensor<8192xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_3]], %[[GENERIC]], %[[INIT]]
//  CHECK-SAME:       : tensor<i32>, tensor<i32>, tensor<i64>) outs(%{{[a-z0-9_]+}} : tensor<i64>)
//       CHECK:   %[[GENERIC_5:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} : tensor<32769xi8>,
//  CHECK-SAME:       tensor<32769xi8>) outs(%[[INIT]] : tensor<i64>)
//       CHECK:   return %[[GENERIC_4]], %[[GENERIC_5]]

// -----
// The difference is taken in 32 bits and extended, as torch-mlir does. Only the low half of the sum is read.
func.func @wide_sum_that_is_truncated(%a: tensor<4xi8>, %b: tensor<4xi8>, %point: i32, %init: tensor<i64>, %narrow: tensor<i32>)
    -> tensor<i32> {
  %sums = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %b : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<i64>) {
  ^bb0(%x: i8, %y: i8, %sum: i64):
    %wide = arith.extui %x : i8 to i32
    %centred = arith.subi %wide, %point : i32
    %lhs = arith.extsi %centred : i32 to i64
    %rhs = arith.extsi %y : i8 to i64
    %p = arith.muli %lhs, %rhs : i64
    %s = arith.addi %sum, %p : i64
    linalg.yield %s : i64
  } -> tensor<i64>
  %r = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%sums : tensor<i64>) outs(%narrow : tensor<i32>) {
  ^bb0(%v: i64, %out: i32):
    %low = arith.trunci %v : i64 to i32
    linalg.yield %low : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @wide_sum_that_is_truncated(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[POINT:[a-z0-9_]+]]: i32,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i64>, %[[NARROW:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[B]] : tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] : tensor<4xi8>,
//  CHECK-SAME:       tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]], %[[B]], %[[B]] : tensor<4xi8>,
//  CHECK-SAME:       tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_1]], %[[GENERIC_2]] : tensor<1xi32>,
//  CHECK-SAME:       tensor<1xi32>) outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_3]], %[[GENERIC]], %[[INIT]]
//  CHECK-SAME:       : tensor<i32>, tensor<i32>, tensor<i64>) outs(%{{[a-z0-9_]+}} : tensor<i64>)
//       CHECK:   %[[GENERIC_5:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_4]] : tensor<i64>) outs(%[[NARROW]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   return %[[GENERIC_5]]

// -----
func.func @keeps_wide_sum_that_is_also_returned(%a: tensor<4xi8>, %b: tensor<4xi8>, %point: i32, %init: tensor<i64>, %narrow: tensor<i32>)
    -> (tensor<i32>, tensor<i64>) {
  // expected-decline {{the sums need more than 32 bits}}
  %sums = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %b : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<i64>) {
  ^bb0(%x: i8, %y: i8, %sum: i64):
    %wide = arith.extui %x : i8 to i32
    %centred = arith.subi %wide, %point : i32
    %lhs = arith.extsi %centred : i32 to i64
    %rhs = arith.extsi %y : i8 to i64
    %p = arith.muli %lhs, %rhs : i64
    %s = arith.addi %sum, %p : i64
    linalg.yield %s : i64
  } -> tensor<i64>
  %r = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%sums : tensor<i64>) outs(%narrow : tensor<i32>) {
  ^bb0(%v: i64, %out: i32):
    %low = arith.trunci %v : i64 to i32
    linalg.yield %low : i32
  } -> tensor<i32>
  return %r, %sums : tensor<i32>, tensor<i64>
}
// CHECK-LABEL: func.func @keeps_wide_sum_that_is_also_returned(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[POINT:[a-z0-9_]+]]: i32,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i64>, %[[NARROW:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[SUMS:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i64>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[SUMS]] : tensor<i64>) outs(%[[NARROW]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   return %[[R]], %[[SUMS]]

// -----
func.func @keeps_wide_sums_with_other_readers(%a: tensor<?xi8>, %b: tensor<?xi8>, %init: tensor<i64>, %narrow: tensor<i32>, %longer: tensor<i33>, %real: tensor<f32>)
    -> (tensor<i32>, tensor<i33>, tensor<f32>) {
  // expected-decline {{the sums need more than 32 bits}}
  %first = linalg.dot ins(%a, %b : tensor<?xi8>, tensor<?xi8>) outs(%init : tensor<i64>) -> tensor<i64>
  %low, %high = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>, affine_map<() -> ()>],
      iterator_types = []}
      ins(%first : tensor<i64>) outs(%narrow, %longer : tensor<i32>, tensor<i33>) {
  ^bb0(%v: i64, %out: i32, %out2: i33):
    %short = arith.trunci %v : i64 to i32
    %long = arith.trunci %v : i64 to i33
    linalg.yield %short, %long : i32, i33
  } -> (tensor<i32>, tensor<i33>)
  // expected-decline {{the sums need more than 32 bits}}
  %second = linalg.dot ins(%b, %a : tensor<?xi8>, tensor<?xi8>) outs(%init : tensor<i64>) -> tensor<i64>
  %number = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%second : tensor<i64>) outs(%real : tensor<f32>) {
  ^bb0(%v: i64, %out: f32):
    %f = arith.sitofp %v : i64 to f32
    linalg.yield %f : f32
  } -> tensor<f32>
  return %low, %high, %number : tensor<i32>, tensor<i33>, tensor<f32>
}
// CHECK-LABEL: func.func @keeps_wide_sums_with_other_readers(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<?xi8>, %[[B:[a-z0-9_]+]]: tensor<?xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i64>, %[[NARROW:[a-z0-9_]+]]: tensor<i32>,
//  CHECK-SAME:     %[[LONGER:[a-z0-9_]+]]: tensor<i33>, %[[REAL:[a-z0-9_]+]]: tensor<f32>)
//  CHECK-NEXT:   %[[FIRST:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i64>)
//       CHECK:   %[[LOW:.+]]:2 = linalg.generic {{.+}} ins(%[[FIRST]] : tensor<i64>) outs(%[[NARROW]],
//  CHECK-SAME:       %[[LONGER]] : tensor<i32>, tensor<i33>)
//       CHECK:   %[[SECOND:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[A]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i64>)
//       CHECK:   %[[NUMBER:.+]] = linalg.generic {{.+}} ins(%[[SECOND]] : tensor<i64>) outs(%[[REAL]]
//  CHECK-SAME:       : tensor<f32>)
//       CHECK:   return %[[LOW]]#0, %[[LOW]]#1, %[[NUMBER]]

// -----
// A row of these weights is a word as it is stored, and the old constant goes.
func.func @weights_that_are_words(%a: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %w = arith.constant dense<[1, 2, 3, -4]> : tensor<4xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %w : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<i32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %lhs = arith.extui %x : i8 to i32
    %rhs = arith.extsi %y : i8 to i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @weights_that_are_words(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] : tensor<4xi8>,
//  CHECK-SAME:       tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%[[EMPTY]] : tensor<1xi32>)
//       CHECK:   %[[CST:.+]] = arith.constant dense<-66911743> : tensor<1xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[CST]] : tensor<1xi32>,
//  CHECK-SAME:       tensor<1xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC_1]]

// -----
func.func @uniform_weights(%a: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %w = arith.constant dense<3> : tensor<4xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %w : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<i32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %lhs = arith.extui %x : i8 to i32
    %rhs = arith.extsi %y : i8 to i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @uniform_weights(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<3> : tensor<4xi8>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] : tensor<4xi8>,
//  CHECK-SAME:       tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[CST]], %[[CST]], %[[CST]], %[[CST]]
//  CHECK-SAME:       : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<1xi32>,
//  CHECK-SAME:       tensor<1xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC_2]]

// -----
func.func @weights_with_a_short_last_word(%a: tensor<7xi8>, %init: tensor<i32>) -> tensor<i32> {
  %w = arith.constant dense<[1, 2, 3, -4, 5, 6, 7]> : tensor<7xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %w : tensor<7xi8>, tensor<7xi8>) outs(%init : tensor<i32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %lhs = arith.extui %x : i8 to i32
    %rhs = arith.extsi %y : i8 to i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @weights_with_a_short_last_word(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<7xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[1, 2, 3, -4, 5, 6, 7]> : tensor<7xi8>
//  CHECK-NEXT:   %[[C0_I8:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[A]] low[0] high[1]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]], %[[PADDED]], %[[PADDED]]
//  CHECK-SAME:       : tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>) outs(%{{[a-z0-9_]+}} : tensor<2xi32>)
//       CHECK:   %[[C0_I8_1:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[PADDED_1:.+]] = tensor.pad %[[CST]] low[0] high[1]
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[PADDED_1]], %[[PADDED_1]], %[[PADDED_1]],
//  CHECK-SAME:       %[[PADDED_1]] : tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<2xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC_2]]

// -----
// The zero point cancels the shift, so the weights' words differ from their bytes.
func.func @shifted_weights(%a: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %c128_i32 = arith.constant 128 : i32
  %w = arith.constant dense<[1, 2, 3, -4]> : tensor<4xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %w : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<i32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %lhs = arith.extui %x : i8 to i32
    %wide = arith.extui %y : i8 to i32
    %rhs = arith.subi %wide, %c128_i32 : i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @shifted_weights(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C128_I32:.+]] = arith.constant 128 : i32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[1, 2, 3, -4]> : tensor<4xi8>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] : tensor<4xi8>,
//  CHECK-SAME:       tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[CST]], %[[CST]], %[[CST]], %[[CST]]
//  CHECK-SAME:       : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<1xi32>,
//  CHECK-SAME:       tensor<1xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC_2]]

// -----
// The spare part is padded with what the shift makes a zero.
func.func @shifted_factor_with_a_spare_part(%a: tensor<3xi8>, %b: tensor<3xi8>, %init: tensor<i32>) -> tensor<i32> {
  %c128_i32 = arith.constant 128 : i32
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %b : tensor<3xi8>, tensor<3xi8>) outs(%init : tensor<i32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %lhs = arith.extui %x : i8 to i32
    %wide = arith.extui %y : i8 to i32
    %rhs = arith.subi %wide, %c128_i32 : i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @shifted_factor_with_a_spare_part(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3xi8>, %[[B:[a-z0-9_]+]]: tensor<3xi8>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C128_I32:.+]] = arith.constant 128 : i32
//  CHECK-NEXT:   %[[C0_I8:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[A]] low[0] high[1]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]], %[[PADDED]], %[[PADDED]]
//  CHECK-SAME:       : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[C_128_I8:.+]] = arith.constant -128 : i8
//  CHECK-NEXT:   %[[PADDED_1:.+]] = tensor.pad %[[B]] low[0] high[1]
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[PADDED_1]], %[[PADDED_1]], %[[PADDED_1]],
//  CHECK-SAME:       %[[PADDED_1]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<1xi32>,
//  CHECK-SAME:       tensor<1xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC_2]]

// -----
// No instruction reads nibbles, so they are stored as bytes.
func.func @weights_of_four_bits(%a: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %w = arith.constant dense<[1, 2, 3, -4]> : tensor<4xi4>
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %w : tensor<4xi8>, tensor<4xi4>) outs(%init : tensor<i32>) {
  ^bb0(%x: i8, %y: i4, %sum: i32):
    %lhs = arith.extui %x : i8 to i32
    %rhs = arith.extsi %y : i4 to i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @weights_of_four_bits(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[1, 2, 3, -4]> : tensor<4xi4>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]], %[[A]], %[[A]] : tensor<4xi8>,
//  CHECK-SAME:       tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[CST]], %[[CST]], %[[CST]], %[[CST]]
//  CHECK-SAME:       : tensor<4xi4>, tensor<4xi4>, tensor<4xi4>, tensor<4xi4>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<1xi32>,
//  CHECK-SAME:       tensor<1xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC_2]]

// -----
// Shifting the weights would be free, but shifting the other factor cancels its zero point and needs no sums at all.
func.func @no_sums_before_few_shifts(%a: tensor<2xi8>, %init: tensor<i32>) -> tensor<i32> {
  %minus_128_i32 = arith.constant -128 : i32
  %w = arith.constant dense<[1, -4]> : tensor<2xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %w : tensor<2xi8>, tensor<2xi8>) outs(%init : tensor<i32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %wide = arith.extsi %x : i8 to i32
    %lhs = arith.subi %wide, %minus_128_i32 : i32
    %rhs = arith.extsi %y : i8 to i32
    %p = arith.muli %lhs, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @no_sums_before_few_shifts(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[A]] low[0] high[2]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]], %[[PADDED]], %[[PADDED]]
//  CHECK-SAME:       : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}} : tensor<1xi32>)
//       CHECK:   %[[PADDED_1:.+]] = tensor.pad %{{[a-z0-9_]+}} low[0] high[2]
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[PADDED_1]], %[[PADDED_1]], %[[PADDED_1]],
//  CHECK-SAME:       %[[PADDED_1]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<1xi32>,
//  CHECK-SAME:       tensor<1xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:     packed.dot ui8 %{{[a-z0-9_]+}}, si8 %{{[a-z0-9_]+}}
//       CHECK:   return %[[GENERIC_2]]

// -----
// Many columns are shifted as they are packed, which saves a copy of the rows.
func.func @keeps_rows_in_place(%a: tensor<130x4xi8>, %b: tensor<4x128xi8>, %init: tensor<130x128xi32>) -> tensor<130x128xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<130x4xi8>, tensor<4x128xi8>) outs(%init : tensor<130x128xi32>) -> tensor<130x128xi32>
  return %r : tensor<130x128xi32>
}
// CHECK-LABEL: func.func @keeps_rows_in_place(
//       CHECK:   packed.dot si8 %{{[a-z0-9_]+}}, ui8 %{{[a-z0-9_]+}}

// -----
// Summing the rows would take a second pass over them.
func.func @shifts_rows_of_few_columns(%a: tensor<130x4xi8>, %b: tensor<4x127xi8>, %init: tensor<130x127xi32>) -> tensor<130x127xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<130x4xi8>, tensor<4x127xi8>) outs(%init : tensor<130x127xi32>) -> tensor<130x127xi32>
  return %r : tensor<130x127xi32>
}
// CHECK-LABEL: func.func @shifts_rows_of_few_columns(
//       CHECK:   packed.dot ui8 %{{[a-z0-9_]+}}, si8 %{{[a-z0-9_]+}}

// -----
// The sums of weights cost nothing.
func.func @shifts_rows_for_weights(%a: tensor<130x4xi8>, %init: tensor<130x128xi32>) -> tensor<130x128xi32> {
  %b = arith.constant dense<3> : tensor<4x128xi8>
  %r = linalg.matmul ins(%a, %b : tensor<130x4xi8>, tensor<4x128xi8>) outs(%init : tensor<130x128xi32>) -> tensor<130x128xi32>
  return %r : tensor<130x128xi32>
}
// CHECK-LABEL: func.func @shifts_rows_for_weights(
//       CHECK:   packed.dot ui8 %{{[a-z0-9_]+}}, si8 %{{[a-z0-9_]+}}
